#include "cli/stale.h"

#include "base/os/file.h"
#include "base/quote.h"
#include "cli/shell.h"

/* The bytes of a line that are shown: before its first difference, and in all. */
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
    tmxi_table unmatched = {0}; /* By an old line's hash: its copies without a match, plus 1. */
    size_t removed = 0;
    size_t added = 0;
    for (; *old && !out->failed; old = next_line(old), removed++) {
        uint64_t hash = hash_line(old);
        uint64_t count = tmxi_table_get(&unmatched, hash);
        out->failed |= !tmxi_table_set(&unmatched, hash, count ? count + 1 : 2);
    }
    for (; *new && !out->failed; new = next_line(new)) {
        uint64_t hash = hash_line(new);
        uint64_t count = tmxi_table_get(&unmatched, hash);
        out->failed |= count > 1 && !tmxi_table_set(&unmatched, hash, count - 1);
        removed -= count > 1;
        added += count <= 1;
    }
    tmxi_table_free(&unmatched);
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

/* Escapes a leading "-", which would be a flag, and in a target "{", which would be a placeholder.
 */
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

static void put_operands(tmxi_buffer *out, const cli_task *task) {
    const char *root = task->arguments->root;
    if (task->maps->is_piped) {
        tmxi_put(out, " -");
    } else if (!root || !tmxi_same(root, ".")) {
        put_path(out, root ? root : task->path, false);
    }
    if (task->target && !root) {
        tmxi_put(out, " -o");
        put_path(out, task->target, true);
    }
}

void cli_report_stale(cli_task *task, tmxi_buffer *problem, const char *extra_flags) {
    const cli_arguments *arguments = task->arguments;
    tmxi_buffer out = {0};
    tmxi_put_printable(&out, tmxi_buffer_text(problem));
    size_t problem_size = out.size;
    tmxi_put(&out, "; to mend it, run:");
    cli_put_program(&out, arguments->program);
    cli_put_word(&out, cli_command_at(arguments->command)->name);
    put_operands(&out, task);
    tmxi_put_bytes(&out, arguments->shared_flags.data, arguments->shared_flags.size);
    tmxi_put(&out, extra_flags);
    if (cli_check_memory(&task->log, *tmxi_buffer_text(&out) && !problem->failed)) {
        cli_say_text(&task->log, CLI_STALE_OUTPUT, task->path, out.data, problem_size);
    }
    tmxi_buffer_free(problem);
    tmxi_buffer_free(&out);
}
