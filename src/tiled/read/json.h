/* A cursor over JSON text. cJSON parses all but the simplest values, and the cursor steps over the
 * punctuation between them. That gives values byte offsets, and keeps cell arrays out of cJSON.
 * After a failure every call does nothing, so a reader need only check `failed` once. */
#pragma once

#include <cJSON.h>

#include "tiled/source.h"

typedef struct {
    const tmxi_source *source;
    tmxc_error *error;
    size_t at;
    size_t entry_start; /* Where the latest member or item began. */
    bool failed;
    tmxi_buffer key, scalar;
} tmxi_json;

tmxi_json tmxi_json_at(const tmxi_source *source, size_t offset, tmxc_error *error);

/* Frees a cursor's buffers. False if any call on it failed. */
bool tmxi_json_done(tmxi_json *json);

/* Fails unless only white space is left. */
void tmxi_json_expect_end(tmxi_json *json);

/* Marks the cursor as failed unless `ok`, for a call that has set the error. Returns `ok`. */
static inline bool tmxi_json_check(tmxi_json *json, bool ok) {
    json->failed |= !ok;
    return ok;
}

/* Sets the error, with the line of `offset`, and marks the cursor as failed. */
#define TMXI_JSON_FAIL(json, code, offset, ...)                                                    \
    tmxi_json_check(json, TMXI_FAIL_AT((json)->error, code, (json)->source, offset, __VA_ARGS__))

/* Moves to the next value and gives its first byte. */
char tmxi_json_peek(tmxi_json *json);

/* Enters an object ('{') or an array ('['). A null is skipped, and returns false. */
bool tmxi_json_enter(tmxi_json *json, char bracket);

/* Each moves to the next value of the entered object or array, which the caller must then consume.
 * At the closing bracket they step out, and return NULL or false. The key is valid until the next
 * member is read, even a nested one. */
const char *tmxi_json_member(tmxi_json *json);
bool tmxi_json_item(tmxi_json *json);

/* Consumes a value as a tree, which the caller frees with cJSON_Delete. NULL on failure. */
cJSON *tmxi_json_tree(tmxi_json *json);
void tmxi_json_skip(tmxi_json *json);

/* Consumes a value. Returns a string, number or boolean as text, until the next call; else NULL. */
const char *tmxi_json_scalar(tmxi_json *json);

/* Skips a string or an array of numbers without parsing it, and returns the span inside its quotes
 * or brackets. For a null the span is absent. */
tmxi_span tmxi_json_skip_cells(tmxi_json *json);

/* A member of a tree as a string, or "". */
const char *tmxi_json_text_of(const cJSON *object, const char *key);
