#include "cli/messages.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/quote.h"
#include "base/text.h"

/* The levels of tmxc_level, then two of our own. -q hides a summary, but not a notice. */
enum { LEVEL_ERROR, LEVEL_WARNING, LEVEL_HINT, LEVEL_SUMMARY, LEVEL_NOTICE };
static const char *const level_names[] = {"error", "warning", "hint", "info", "info"};

#define CODE_ROW(name, code, level, status, advice) {code, LEVEL_##level, status, advice},
static const struct {
    const char *text;
    int level, status;
    const char *advice;
} codes[] = {CLI_CODES(CODE_ROW)};

enum { MAX_MAPS_NAMED = 5 };

struct cli_line {
    const char *text;
    const char *file, *code, *key; /* Only for a warning. The key is its data without the file. */
    bool is_hint;
};

struct cli_warning {
    const char *file, *code;
    size_t number; /* Among the printed warnings of its file, from 1. */
    cli_words other_files;
};

static bool is_json, is_quiet;

void cli_configure_messages(bool json, bool quiet) {
    is_json = json;
    is_quiet = quiet;
}

static void put_member(tmxi_buffer *out, const char *key, const char *text) {
    if (text) {
        tmxi_put_format(out, ", \"%s\": ", key);
        tmxi_put_json_string(out, text);
    }
}

/* An object that lacks the file and its closing brace. */
static void put_json(tmxi_buffer *out, int level, const tmxc_diagnostic *about, tmxi_arena *arena) {
    tmxi_put_format(out, "{\"level\": \"%s\", \"code\": \"%s\"", level_names[level], about->code);
    put_member(out, "message", about->message);
    if (about->message[about->problem_size]) {
        const char *problem = tmxi_arena_bytes(arena, about->message, about->problem_size);
        put_member(out, "problem", problem);
        out->failed |= !problem;
    }
    put_member(out, "setting", about->setting);
    put_member(out, "layer", about->layer);
    put_member(out, "tile", about->tile);
    if (about->has_cell) {
        tmxi_put_format(out, ", \"cell\": [%d, %d]", about->cell_x, about->cell_y);
    }
    if (about->object) {
        tmxi_put_format(out, ", \"object\": %d", about->object);
    }
    if (about->line) {
        tmxi_put_format(out, ", \"line\": %zu", about->line);
    }
}

/* Every message comes through here. `other_files` may be NULL. */
static bool add(cli_log *log, int level, const tmxc_diagnostic *about,
                const cli_words *other_files) {
    log->warning_count += level == LEVEL_WARNING;
    if (log->is_out_of_memory || (is_quiet && (level == LEVEL_HINT || level == LEVEL_SUMMARY))) {
        return !cli_status(log);
    }
    struct cli_line line = {.is_hint = level == LEVEL_HINT};
    tmxi_buffer out = {0};
    bool ok = true;
    if (level == LEVEL_WARNING && about->file) {
        put_json(&out, level, about, &log->arena);
        ok = (line.key = tmxi_arena_take(&log->arena, &out)) &&
             (line.file = tmxi_arena_text(&log->arena, about->file));
        line.code = about->code; /* A string constant. */
    }
    if (is_json) {
        put_json(&out, level, about, &log->arena);
        put_member(&out, "file", about->file);
        if (other_files) {
            tmxi_put(&out, ", \"files\": ");
            tmxi_put_json_strings(&out, other_files->items, other_files->count);
        }
        tmxi_put(&out, "}");
    } else {
        tmxi_put_printable(&out, about->file ? about->file : "tmxcollider");
        tmxi_put_format(&out, about->file && about->line ? ":%zu: " : ": ", about->line);
        tmxi_put(&out, level == LEVEL_WARNING ? "warning: " : level == LEVEL_HINT ? "hint: " : "");
        tmxi_put(&out, about->message);
    }
    line.text = tmxi_arena_take(&log->arena, &out);
    if (cli_check_memory(log, ok && line.text && TMXI_PUSH(log->lines, line))) {
        log->hash = tmxi_hash_text(log->hash, line.text);
    }
    return !cli_status(log);
}

static bool say(cli_log *log, cli_code code, tmxc_diagnostic about) {
    log->status = cli_worst(log->status, codes[code].status);
    about.code = codes[code].text;
    return add(log, codes[code].level, &about, NULL);
}

bool cli_say_text(cli_log *log, cli_code code, const char *file, const char *message,
                  size_t problem_size) {
    return say(log, code,
               (tmxc_diagnostic){.message = message, .problem_size = problem_size, .file = file});
}

static bool TMXI_PRINTF(4, 0) say_formatted(cli_log *log, cli_code code, tmxc_path place,
                                            const char *format, va_list arguments) {
    char message[TMXI_MESSAGE_SIZE];
    tmxi_message_format(message, format, arguments);
    size_t size = strlen(message);
    snprintf(message + size, sizeof message - size, "%s", codes[code].advice);
    return say(
        log, code,
        (tmxc_diagnostic){
            .message = message, .problem_size = size, .file = place.file, .line = place.line});
}

bool cli_say(cli_log *log, cli_code code, const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool ok = say_formatted(log, code, (tmxc_path){.file = file}, format, arguments);
    va_end(arguments);
    return ok;
}

bool cli_say_at(cli_log *log, cli_code code, const tmxc_path *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool ok = say_formatted(log, code, place ? *place : (tmxc_path){0}, format, arguments);
    va_end(arguments);
    return ok;
}

bool cli_passes_strict(cli_log *log, bool is_strict, const char *file) {
    size_t count = log->warning_count;
    if (is_strict && count) {
        cli_say(log, CLI_STRICT, file, "it has %zu warning%s, so nothing is written", count,
                tmxi_plural(count));
    }
    return !cli_status(log);
}

void cli_say_diagnostic(cli_log *log, const tmxc_diagnostic *diagnostic) {
    add(log, (int)diagnostic->level, diagnostic, NULL);
}

bool cli_fail(cli_log *log, const tmxc_error *error) {
    if (cli_check_memory(log, error->status != TMXC_ERROR_MEMORY)) {
        tmxc_diagnostic diagnostic = {.size = sizeof diagnostic};
        tmxc_error_diagnostic(error, &diagnostic);
        if (!diagnostic.file) { /* A very long path is only in the whole message. */
            diagnostic.problem_size += (size_t)(diagnostic.message - error->message);
            diagnostic.message = error->message;
        }
        log->status = cli_worst(log->status, (int)error->status);
        cli_say_diagnostic(log, &diagnostic);
    }
    return false;
}

/* Records a warning, and gives whether another map had it first. */
static bool is_repeat(cli_log *log, cli_warnings *printed, const struct cli_line *line) {
    const char *file = tmxi_arena_text(&printed->indices.arena, line->file);
    uint64_t *index = tmxi_dictionary_slot(&printed->indices, 0, line->key);
    if (!cli_check_memory(log, file && index && TMXI_RESERVE(printed->list, 1))) {
        return false;
    }
    if (!*index) {
        struct cli_warning *next = &printed->list.items[printed->list.count];
        size_t before = printed->list.count && tmxi_same(next[-1].file, file) ? next[-1].number : 0;
        *next = (struct cli_warning){.file = file, .code = line->code, .number = before + 1};
        *index = ++printed->list.count;
    }
    struct cli_warning *first = &printed->list.items[*index - 1];
    cli_words *others = &first->other_files;
    bool is_listed = others->count && tmxi_same(others->items[others->count - 1], file);
    return !tmxi_same(first->file, file) &&
           (is_listed || cli_check_memory(log, TMXI_PUSH(*others, file)));
}

/* A hint about a project file is the same line for each of its maps. */
static bool is_repeated_hint(cli_log *log, cli_warnings *printed, const struct cli_line *line) {
    uint64_t *count = tmxi_dictionary_slot(&printed->indices, 1, line->text);
    return cli_check_memory(log, count) && (*count)++;
}

void cli_say_repeats(cli_log *log, cli_warnings *printed) {
    for (size_t i = 0; i < printed->list.count; i++) {
        const struct cli_warning *warning = &printed->list.items[i];
        const cli_words *others = &warning->other_files;
        tmxi_buffer words = {0};
        for (size_t j = 0; j < others->count && j < MAX_MAPS_NAMED; j++) {
            tmxi_put_format(&words, j ? ", " : "its warning %zu (%s) also applies to ",
                            warning->number, warning->code);
            tmxi_put_printable(&words, others->items[j]);
        }
        if (others->count > MAX_MAPS_NAMED) {
            tmxi_put_format(&words, " and %zu more", others->count - MAX_MAPS_NAMED);
        }
        if (others->count && cli_check_memory(log, *tmxi_buffer_text(&words))) {
            tmxc_diagnostic about = {.code = codes[CLI_REPEATED].text,
                                     .message = words.data,
                                     .problem_size = words.size,
                                     .file = warning->file};
            add(log, codes[CLI_REPEATED].level, &about, others);
        }
        tmxi_buffer_free(&words);
        free(others->items);
    }
    free(printed->list.items);
    tmxi_dictionary_free(&printed->indices);
}

int cli_flush(cli_log *log, cli_warnings *printed) {
    for (size_t i = 0; i < log->lines.count; i++) {
        const struct cli_line *line = &log->lines.items[i];
        bool is_known = printed && (line->is_hint ? is_repeated_hint(log, printed, line)
                                                  : line->key && is_repeat(log, printed, line));
        if (!is_known) {
            fprintf(stderr, "%s\n", line->text);
        }
    }
    if (log->is_out_of_memory) { /* This line must need no memory. */
        tmxc_error error;
        tmxi_no_memory(&error);
        fprintf(stderr,
                is_json
                    ? "{\"level\": \"error\", \"code\": \"out-of-memory\", \"message\": \"%s\"}\n"
                    : "tmxcollider: %s\n",
                error.message);
    }
    fflush(stderr); /* Windows buffers it, if it is a pipe. */
    return cli_discard(log);
}

int cli_discard(cli_log *log) {
    free(log->lines.items);
    tmxi_arena_free(&log->arena);
    *log = (cli_log){.hash = log->hash, .status = cli_status(log)};
    return log->status;
}

bool cli_print(cli_log *log, const char *data, size_t size) {
    return (fwrite(data, 1, size, stdout) == size && fflush(stdout) == 0) ||
           cli_say(log, CLI_WRITE_FAILED, NULL,
                   "cannot write to standard output (%s); check where it leads", strerror(errno));
}
