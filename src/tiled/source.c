#include "tiled/source.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "tiled/read/encoding.h"

static bool prepare(tmxi_source *source, const char *name, tmxc_error *error) {
    source->name = tmxi_path_copy(name);
    tmxi_buffer_text(&source->bytes);
    if (!source->name || source->bytes.failed) {
        return tmxi_no_memory(error);
    }
    if (!tmxi_recode(source, error)) {
        return false;
    }
    const char *text = source->bytes.data;
    const char *start = text;
    while (tmxi_starts_with(start, TMXI_BOM)) { /* Scripts sometimes add a second one. */
        start += strlen(TMXI_BOM);
    }
    source->start = (size_t)(tmxi_skip_space(start, text + source->bytes.size) - text);
    return true;
}

bool tmxi_source_read(tmxi_source *source, const tmxi_vfs *vfs, const char *path,
                      tmxc_error *error) {
    return tmxi_vfs_read(vfs, path, &source->bytes, error) && prepare(source, path, error);
}

bool tmxi_source_copy(tmxi_source *source, const char *name, const void *bytes, size_t size,
                      tmxc_error *error) {
    if (size > TMXI_MAX_FILE_SIZE) {
        return tmxi_file_too_large(name, error);
    }
    tmxi_put_bytes(&source->bytes, bytes, size);
    return prepare(source, name, error);
}

void tmxi_source_free(tmxi_source *source) {
    free(source->name);
    tmxi_buffer_free(&source->bytes);
    *source = (tmxi_source){0};
}

size_t tmxi_source_line(const tmxi_source *source, size_t offset) {
    return 1 + tmxi_count_line_ends(source->bytes.data,
                                    offset < source->bytes.size ? offset : source->bytes.size);
}

size_t tmxi_source_back_over_space(const tmxi_source *source, size_t offset) {
    while (offset && tmxi_is_space(source->bytes.data[offset - 1])) {
        offset--;
    }
    return offset;
}

static bool find_conflict_marker(const tmxi_source *source, size_t *offset) {
    const char *text = source->bytes.data;
    for (const char *line = text + source->start; line; line = strpbrk(line, "\r\n")) {
        line += strspn(line, "\r\n");
        if (tmxi_starts_with(line, "<<<<<<<") || tmxi_starts_with(line, ">>>>>>>")) {
            *offset = (size_t)(line - text);
            return true;
        }
    }
    return false;
}

const char *tmxi_skip_json_comments(const char *at) {
    while (tmxi_starts_with(at, "//") || tmxi_starts_with(at, "/*")) {
        const char *end = at[1] == '/' ? strpbrk(at, "\r\n") : strstr(at + 2, "*/");
        at = end ? end + (*end == '*' ? 2 : 0) : at + strlen(at);
        at += strspn(at, " \t\r\n");
    }
    return at;
}

/* A message for a common hand-editing mistake at `offset`, or NULL. */
static const char *explain_json(const tmxi_source *source, size_t offset) {
    const char *text = source->bytes.data;
    if (*tmxi_skip_json_comments(text + source->start) != '{') {
        return NULL;
    }
    if (tmxi_skip_json_comments(text + offset) != text + offset) {
        return "JSON cannot hold comments; remove this one";
    }
    return text[offset] == '\\' ? "JSON cannot hold a single backslash; write \\\\, or / in a path"
                                : NULL;
}

void tmxi_source_syntax_error(tmxc_error *error, const tmxi_source *source, size_t offset,
                              const char *what) {
    size_t end = tmxi_source_back_over_space(source, source->bytes.size);
    if (find_conflict_marker(source, &offset)) {
        const char *advice =
            ", or run update --resolve if only the id counters and the generated layers conflict";
        tmxi_error_set(error,
                       TMXI_ABOUT(TMXI_MERGE_CONFLICT, TMXI_AT(source, offset),
                                  .advice = source->can_resolve ? advice : NULL),
                       "this is a git conflict marker; finish the merge, then run again");
    } else if (source->start >= end) {
        tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_SYNTAX, TMXI_AT(source, 0)),
                       "the file is empty; restore it, or save it again");
    } else if (offset >= end) {
        tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_SYNTAX, TMXI_AT(source, end)),
                       "the file is cut off here; restore it, or save it again");
    } else {
        const char *cause = explain_json(source, offset);
        tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_SYNTAX, TMXI_AT(source, offset)), "%s",
                       cause ? cause : what);
    }
}
