/* A text file in memory, as UTF-8, and errors that name a line of it. */
#pragma once

#include "base/vfs.h"

/* Byte offsets into a source; `end` is past the last byte. An `end` of 0 means "absent". */
typedef struct {
    size_t start, end;
} tmxi_span;

typedef struct {
    char *name;        /* For messages. */
    tmxi_buffer bytes; /* Followed by a NUL. */
    size_t start;      /* The first byte after a byte order mark and blank space. */
    bool recoded;    /* `bytes` were converted from another encoding, and differ from the file's. */
    bool ascii_only; /* The file declares an encoding other than UTF-8, and holds only ASCII. */
    bool can_resolve; /* It is a map whose git conflicts `update` has not been asked to mend. */
} tmxi_source;

/* Each fills a zeroed source, which needs tmxi_source_free whether or not the call succeeds. */
bool tmxi_source_read(tmxi_source *source, const tmxi_vfs *vfs, const char *path,
                      tmxc_error *error);
bool tmxi_source_copy(tmxi_source *source, const char *name, const void *bytes, size_t size,
                      tmxc_error *error);
void tmxi_source_free(tmxi_source *source);

static inline bool tmxi_source_is_json(const tmxi_source *source) {
    return source->bytes.data[source->start] == '{';
}

/* "<" and a NUL is refused: libxml2 would take it for UTF-16 or UTF-32, and print errors. */
static inline bool tmxi_source_is_xml(const tmxi_source *source) {
    const char *text = source->bytes.data + source->start;
    return text[0] == '<' && text[1];
}

/* Lines count from 1. They are counted only when a message needs one. */
size_t tmxi_source_line(const tmxi_source *source, size_t offset);

/* The offset at which the blank space before `offset` begins. */
size_t tmxi_source_back_over_space(const tmxi_source *source, size_t offset);

/* The members of a tmxi_subject for a place in a source. */
#define TMXI_AT(source, offset) .file = (source)->name, .line = tmxi_source_line(source, offset)
#define TMXI_FAIL_AT(error, code, source, offset, ...)                                             \
    TMXI_FAIL_ABOUT(error, TMXI_ABOUT(code, TMXI_AT(source, offset)), __VA_ARGS__)

/* Skips any JavaScript-style comments at `at`, and the white space after them. */
const char *tmxi_skip_json_comments(const char *at);

/* Reports broken XML or JSON. A known cause, such as a git conflict or a cut-off file, is named in
 * place of `what`. */
void tmxi_source_syntax_error(tmxc_error *error, const tmxi_source *source, size_t offset,
                              const char *what);
