/* What --check says: how an output differs, and the command that mends it. */
#include "cli/cli.h"

#include "base/os/file.h"
#include "base/os/system.h"
#include "base/quote.h"
#include "base/text.h"

/* ---- The difference ---- */

enum { LEAD = 16, EXCERPT = 48 };

static size_t line_size(const char *line) {
    size_t size = strcspn(line, "\n");
    return size - (size && line[size - 1] == '\r');
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line != '\0');
}

static uint64_t hash_line(const char *line) {
    uint64_t hash = 1;
    for (const char *end = line + line_size(line); line < end; line++) {
        hash = tmxi_hash(hash, (unsigned char)*line);
    }
    return hash;
}

/* Counts the lines that only one text has, wherever they stand, so a move counts as none. */
static void put_line_counts(tmxi_buffer *out, const char *old, const char *new) {
    tmxi_table spare = {0}; /* For each old line, 1 more than the times that it is left. */
    size_t removed = 0;
    size_t added = 0;
    for (; *old && !out->failed; old = next_line(old), removed++) {
        uint64_t *count = tmxi_table_place(&spare, hash_line(old));
        out->failed |= !count;
        if (count) {
            *count += *count ? 1 : 2;
        }
    }
    for (; *new && !out->failed; new = next_line(new)) {
        uint64_t hash = hash_line(new);
        uint64_t *count = tmxi_table_get(&spare, hash) > 1 ? tmxi_table_place(&spare, hash) : NULL;
        if (count) {
            --*count;
            removed--;
        } else {
            added++;
        }
    }
    tmxi_table_free(&spare);
    tmxi_put_format(out, "%zu line%s to add, %zu to remove", added, tmxi_plural(added), removed);
}

static size_t back_to_character(const char *line, size_t offset) {
    while (offset && (line[offset] & 0xC0) == 0x80) {
        offset--;
    }
    return offset;
}

/* The part of a line around `column`. */
static void put_excerpt(tmxi_buffer *out, const char *line, size_t column) {
    if (!*line) {
        tmxi_put(out, "nothing");
        return;
    }
    size_t size = line_size(line);
    size_t indent = strspn(line, " \t");
    size_t start = indent < column ? indent : column;
    bool is_cut = column - start > LEAD && size - start > EXCERPT;
    start = is_cut ? back_to_character(line, column - LEAD) : start;
    size_t end = size - start > EXCERPT ? back_to_character(line, start + EXCERPT) : size;
    tmxi_put_format(out, "'%s%.*s%s'", is_cut ? "..." : "", (int)(end > start ? end - start : 0),
                    line + start, end < size ? "..." : "");
}

static void put_text_difference(tmxi_buffer *out, const char *old, const char *new) {
    const char *old_line = old;
    const char *new_line = new;
    size_t number = 1;
    for (; *old_line && *new_line && line_size(old_line) == line_size(new_line) &&
           memcmp(old_line, new_line, line_size(old_line)) == 0;
         number++) {
        old_line = next_line(old_line);
        new_line = next_line(new_line);
    }
    if (!*old_line && !*new_line) {
        tmxi_put(out, "only the line ends differ");
        return;
    }
    size_t column = 0;
    for (size_t size = line_size(old_line);
         column < size && old_line[column] == new_line[column];) {
        column++;
    }
    column = column < line_size(new_line) ? column : line_size(new_line);
    put_line_counts(out, old_line, new_line);
    tmxi_put_format(out, "; line %zu has ", number);
    put_excerpt(out, old_line, column);
    tmxi_put(out, " in place of ");
    put_excerpt(out, new_line, column);
}

void cli_put_difference(tmxi_buffer *out, const char *path, const tmxc_text *text) {
    if (tmxi_file_kind_of(path) == TMXI_MISSING) {
        tmxi_put_format(out, "%s is missing", path);
        return;
    }
    tmxi_buffer old = {0};
    tmxc_error error;
    tmxi_put_format(out, "%s is stale (", path);
    if (!tmxi_file_read(path, &old, &error)) {
        tmxi_put(out, "it cannot be read");
        out->failed |= error.status == TMXC_ERROR_MEMORY;
    } else if (strlen(old.data) == old.size && strlen(text->data) == text->size) {
        put_text_difference(out, old.data, text->data);
    } else {
        tmxi_put_format(out, "its %zu bytes are not the %zu that it should hold", old.size,
                        text->size);
    }
    tmxi_put(out, ")");
    tmxi_buffer_free(&old);
}

/* ---- The command ---- */

static bool is_plain(const char *word) {
    const char *plain = TMXI_THIS_PLATFORM == TMXI_WINDOWS ? "-_./:+\\" : "-_./:+=,@%";
    for (const char *at = word; *at; at++) {
        bool is_letter = (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z';
        if (!is_letter && !tmxi_is_digit(*at) && !strchr(plain, *at)) {
            return false;
        }
    }
    return *word != '\0';
}

/* As a Windows program takes its line apart: backslashes count double only before a quote. */
static void put_for_windows(tmxi_buffer *out, const char *word) {
    tmxi_put(out, "\"");
    for (const char *at = word; *at; at++) {
        char after = at[strspn(at, "\\")];
        tmxi_put(out, *at == '"' || (*at == '\\' && (after == '"' || !after)) ? "\\" : "");
        tmxi_put_bytes(out, at, 1);
    }
    tmxi_put(out, "\"");
}

/* What a terminal cannot show is left for printf to make. */
static void put_for_shell(tmxi_buffer *out, const char *word) {
    tmxi_put(out, "'");
    for (const char *at = word; *at;) {
        const char *start = at;
        int32_t code = tmxi_text_next(&at);
        if (code == '\'') {
            tmxi_put(out, "'\\''");
        } else if (code == '\n' || (code >= ' ' && (code < 0x7F || code >= 0xA0))) {
            tmxi_put_bytes(out, start, (size_t)(at - start));
        } else {
            tmxi_put(out, "'\"$(printf '");
            for (; start < at; start++) {
                tmxi_put_format(out, "\\%03o", (unsigned char)*start);
            }
            tmxi_put(out, "')\"'");
        }
    }
    tmxi_put(out, "'");
}

void cli_put_word(tmxi_buffer *out, const char *word) {
    tmxi_put(out, " ");
    if (is_plain(word)) {
        tmxi_put(out, word);
    } else if (TMXI_THIS_PLATFORM == TMXI_WINDOWS) {
        put_for_windows(out, word);
    } else {
        put_for_shell(out, word);
    }
}

/* A path must not pass for a flag, nor a brace in a target for a placeholder. */
static void put_path(tmxi_buffer *out, const char *path, bool is_target) {
    tmxi_buffer word = {0};
    tmxi_put(&word, *path == '-' ? "./" : "");
    for (; *path; path++) {
        tmxi_put(&word, is_target && *path == '{' ? "{" : "");
        tmxi_put_bytes(&word, path, 1);
    }
    cli_put_word(out, tmxi_buffer_text(&word));
    out->failed |= word.failed;
    tmxi_buffer_free(&word);
}

int cli_report_stale(cli_task *task, tmxi_buffer *what, const char *extra_flags) {
    const cli_arguments *arguments = task->arguments;
    tmxi_buffer line = {0}; /* A command with a part missing must not be shown. */
    tmxi_buffer *out = &line;
    tmxi_put_printable(out, task->path);
    tmxi_put(out, ": ");
    tmxi_put_printable(out, tmxi_buffer_text(what));
    out->failed |= what->failed;
    tmxi_buffer_free(what);
    tmxi_put(out, "; to mend it, run:");
    cli_put_word(out, arguments->program);
    cli_put_word(out, cli_command_at(arguments->command)->name);
    if (task->entry->is_piped) {
        tmxi_put(out, " -");
    } else {
        put_path(out, task->entry->path, false);
    }
    if (task->target) {
        tmxi_put(out, " -o");
        put_path(out, task->target, true);
    }
    tmxi_put_bytes(out, arguments->shared_flags.data, arguments->shared_flags.size);
    tmxi_put_format(out, "%s\n", extra_flags);
    int status = line.failed ? cli_log_no_memory(&task->log) : CLI_STALE;
    tmxi_put_bytes(&task->log, line.data, line.failed ? 0 : line.size);
    tmxi_buffer_free(&line);
    return status;
}
