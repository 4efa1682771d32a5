/* What `init` tells the user. */
#include "cli/proposal.h"

#include "base/quote.h"
#include "cli/shell.h"

enum { MOST_SOURCES_SHOWN = 8 };

static void put_sources(const cli_proposal *proposal, tmxi_buffer *out) {
    const cli_survey *survey = &proposal->survey;
    tmxi_dictionary sources = {0}; /* By whether it is a guess, and its words: its maps. */
    for (size_t i = 0; i < survey->batch->maps.count; i++) {
        const cli_finding *finding = &survey->findings[i];
        uint64_t *count =
            finding->source ? tmxi_dictionary_slot(&sources, finding->guesses != 0, finding->source)
                            : &(uint64_t){0};
        out->failed |= !count;
        if (count) {
            ++*count;
        }
    }
    size_t unsaid = 0;
    for (size_t i = 0; i < sources.entries.count; i++) {
        const tmxi_dictionary_entry *source = &sources.entries.items[i];
        if (i >= MOST_SOURCES_SHOWN && !source->scope) {
            unsaid += (size_t)source->value;
            continue;
        }
        tmxi_put_format(out, "%s  %zu map%s: %s%s\n", i ? "" : "\nWhat is solid\n",
                        (size_t)source->value, tmxi_plural(source->value), source->key,
                        source->scope ? " (a guess by the name, since nothing is marked)" : "");
    }
    if (unsaid) {
        tmxi_put_format(out, "  %zu more map%s: other layers, which info shows\n", unsaid,
                        tmxi_plural(unsaid));
    }
    tmxi_put(out,
             proposal->takes_all_marks
                 ? "  Walls are marked in several ways, so \"detect\": \"all\" takes them all.\n"
                 : "");
    tmxi_dictionary_free(&sources);
}

static void put_line(tmxi_buffer *out, const char *file, size_t others, const char *words) {
    tmxi_put(out, "  ");
    tmxi_put_printable(out, file);
    if (others) {
        tmxi_put_format(out, ", and the like in %zu more", others);
    }
    tmxi_put_format(out, ": %s\n", words);
}

void cli_put_findings(const cli_proposal *proposal, tmxi_buffer *out) {
    const cli_survey *survey = &proposal->survey;
    const cli_batch *batch = survey->batch;
    size_t left_out = batch->maps.count - proposal->kept_count;
    tmxi_put_format(out, "Found %zu map%s.\n", batch->maps.count, tmxi_plural(batch->maps.count));
    put_sources(proposal, out);
    if (left_out) {
        tmxi_put_format(out, "\nLeft out: %zu map%s\n", left_out, tmxi_plural(left_out));
    }
    for (size_t i = 0; i < batch->maps.count; i++) {
        if (survey->findings[i].problem) {
            put_line(out, batch->maps.items[i].path, 0, survey->findings[i].problem);
        }
    }
    if (left_out && proposal->kept_count) {
        tmxi_put(out, "  To build one, mend it, or name its walls' layer \"Collision\", and take "
                      "it out of\n  \"exclude\".\n");
    }
    for (size_t i = 0; i < survey->remarks.count; i++) {
        const cli_remark *remark = &survey->remarks.items[i];
        tmxi_put(out, i ? "" : "\nWorth a look\n");
        put_line(out, remark->file, remark->map_count - 1, remark->message);
    }
}

static void put_loading(const cli_proposal *proposal, tmxi_buffer *out) {
    const cli_engine *engine = proposal->engine;
    if (engine->loader) {
        tmxi_put_format(out,
                        "\nCopy the loader %s into your game, from share/tmxcollider/loaders,\n"
                        "the npm package's loaders or the source's plugin folder.\n"
                        "It gives the shapes in %s. For level.tmx:\n\n",
                        engine->loader, engine->units);
    } else {
        tmxi_put_format(out, "\nIt needs no loader, and the shapes are in %s. For level.tmx:\n\n",
                        engine->units);
    }
    for (const char *at = engine->lines; *at; at++) {
        tmxi_put(out, at == engine->lines || at[-1] == '\n' ? "    " : "");
        tmxi_put_bytes(out, *at == '@' ? proposal->folder : at,
                       *at == '@' ? strlen(proposal->folder) : 1);
    }
}

void cli_put_next_steps(const cli_proposal *proposal, const char *path, tmxi_buffer *out) {
    const cli_arguments *arguments = proposal->survey.batch->arguments;
    const cli_engine *engine = proposal->engine;
    tmxi_put(out, "\nWrote ");
    tmxi_put_printable(out, path);
    tmxi_put_format(out, "%s%s", engine ? ", for " : "", engine ? engine->title : "");
    if (engine && proposal->is_engine_found) {
        tmxi_put_format(out, ", which %s shows", engine->telling_file);
    }
    tmxi_put_format(out, ". To make %s, run:\n\n   ",
                    cli_updates_maps(proposal) ? "a layer of colliders in each map"
                                               : proposal->pattern);
    cli_put_program(out, arguments->program);
    tmxi_put(out, " build");
    if (!tmxi_same(arguments->root, ".")) {
        cli_put_word(out, arguments->root);
    }
    tmxi_put(out, "\n");
    if (engine) {
        put_loading(proposal, out);
        return;
    }
    tmxi_put(out, "\nFor the shapes, format and loader that suit an engine, delete the file and "
                  "add\n--engine ");
    for (size_t i = 0; cli_engine_at(i); i++) {
        tmxi_put_format(out, "%s%s", i ? "|" : "", cli_engine_at(i)->name);
    }
    tmxi_put(out, ".\n");
}
