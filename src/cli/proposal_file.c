/* The project file that `init` writes. */
#include "cli/proposal.h"

#include "base/quote.h"

/* A glob that matches just this path. What a project file cannot spell becomes "?". */
static void put_glob(tmxi_buffer *out, const char *path) {
    tmxi_buffer glob = {0};
    tmxi_put(&glob, strchr(path, '/') ? "" : "./");
    while (*path) {
        const char *start = path;
        int32_t code = tmxi_text_next(&path);
        if (code == TMXI_NOT_UTF8 || code == '\\') {
            tmxi_put(&glob, "?");
        } else if (strchr("*?[", *start)) {
            tmxi_put_format(&glob, "[%c]", *start);
        } else {
            tmxi_put_bytes(&glob, start, (size_t)(path - start));
        }
    }
    tmxi_put_json_string(out, tmxi_buffer_text(&glob));
    out->failed |= glob.failed;
    tmxi_buffer_free(&glob);
}

static void put_member(tmxi_buffer *out, const char *key, const char *text) {
    if (text) {
        tmxi_put_format(out, "  \"%s\": ", key);
        tmxi_put_json_string(out, text);
        tmxi_put(out, ",\n");
    }
}

static void put_exclude(const cli_proposal *proposal, tmxi_buffer *out) {
    const cli_batch *batch = proposal->survey.batch;
    size_t count = proposal->has_packages && tmxi_same(proposal->maps, ".");
    tmxi_put(out, count ? "  \"exclude\": [\n    \"" CLI_PACKAGES "\"" : "");
    for (size_t i = 0; i < batch->maps.count; i++) {
        if (proposal->survey.findings[i].problem) {
            tmxi_put(out, count++ ? ",\n    " : "  \"exclude\": [\n    ");
            put_glob(out, batch->maps.items[i].relative);
        }
    }
    tmxi_put(out, count ? "\n  ],\n" : "");
}

static void put_setting(const cli_values *values, const tmxc_setting *setting, tmxi_buffer *out) {
    bool is_list = setting->type == TMXC_SETTING_LIST;
    size_t count = 0;
    for (size_t i = 0; i < values->count; i++) {
        const char *text = values->items[i].text;
        if (!tmxi_same(values->items[i].name, setting->name)) {
            continue;
        }
        tmxi_put_format(out, count++ ? ", " : "  \"%s\": %s", setting->name, is_list ? "[" : "");
        if (setting->type == TMXC_SETTING_SWITCH) {
            tmxi_put(out, cli_number_of(text) > 0 ? "true" : "false");
        } else if (setting->type == TMXC_SETTING_NUMBER) {
            tmxi_put_number(out, cli_number_of(text));
        } else {
            tmxi_put_json_string(out, text);
        }
    }
    tmxi_put(out, !count ? "" : is_list ? "],\n" : ",\n");
}

static void put_layers(unsigned guesses, tmxi_buffer *out) {
    const char *before = "\"layer\": [";
    for (size_t i = 0; cli_guess_at(i); i++) {
        if (guesses >> i & 1) {
            tmxi_put_format(out, "%s\"%s\"", before, cli_guess_at(i));
            before = ", ";
        }
    }
    tmxi_put(out, "]");
}

static size_t count_guessed(const cli_survey *survey, unsigned guesses) {
    size_t count = 0;
    for (size_t i = 0; i < survey->batch->maps.count; i++) {
        count += survey->findings[i].guesses == guesses;
    }
    return count;
}

static void put_override(const cli_survey *survey, unsigned guesses, tmxi_buffer *out) {
    const char *before = ", \"maps\": [\n      ";
    tmxi_put(out, "    {");
    put_layers(guesses, out);
    for (size_t i = 0; i < survey->batch->maps.count; i++) {
        if (survey->findings[i].guesses == guesses) {
            tmxi_put(out, before);
            put_glob(out, survey->batch->maps.items[i].relative);
            before = ",\n      ";
        }
    }
    tmxi_put(out, "\n    ]}");
}

/* Layers that all maps have are a setting of the file, so that new maps get it too. */
static void put_guesses(const cli_proposal *proposal, tmxi_buffer *out) {
    unsigned end = 1;
    for (size_t i = 0; cli_guess_at(i); i++) {
        end *= 2;
    }
    size_t overrides = 0;
    for (unsigned guesses = 1; guesses < end; guesses++) {
        size_t count = count_guessed(&proposal->survey, guesses);
        if (count == proposal->kept_count) {
            tmxi_put(out, "  ");
            put_layers(guesses, out);
            tmxi_put(out, ",\n");
        } else if (count) {
            tmxi_put(out, overrides++ ? ",\n" : "  \"overrides\": [\n");
            put_override(&proposal->survey, guesses, out);
        }
    }
    tmxi_put(out, overrides ? "\n  ],\n" : "");
}

void cli_put_project_file(const cli_proposal *proposal, tmxi_buffer *out) {
    tmxi_put(out, "{\n");
    put_member(out, "extends", proposal->extends);
    put_member(out, "project", proposal->tiled_project);
    tmxi_put(out, "  \"maps\": ");
    tmxi_put_json_strings(out, &proposal->maps, 1);
    tmxi_put(out, ",\n");
    put_exclude(proposal, out);
    tmxc_setting setting;
    for (size_t i = 0; tmxc_setting_at(i, &setting); i++) {
        put_setting(&proposal->survey.values, &setting, out);
    }
    put_guesses(proposal, out);
    if (cli_updates_maps(proposal)) {
        tmxi_put(out, "  \"outputs\": [{\"update\": true}]\n}\n");
    } else {
        tmxi_put_format(out, "  \"outputs\": [{\"to\": \"%s\"}]\n}\n", proposal->pattern);
    }
}
