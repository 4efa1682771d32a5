/* A cursor over JSON text. cJSON parses each value but the plainest; the cursor steps over the
 * punctuation between them, which is how values get byte offsets and how cell arrays stay out of
 * cJSON. After a failure every call does nothing, so a reader checks `failed` once. */
#ifndef TMXI_TILED_READ_JSON_H
#define TMXI_TILED_READ_JSON_H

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

/* Ends a cursor, and tells whether all went well. */
bool tmxi_json_done(tmxi_json *json);

/* Fails unless only blank space is left. */
void tmxi_json_expect_end(tmxi_json *json);

/* Marks the cursor as failed unless `ok`; the error is already set. Gives `ok`. */
bool tmxi_json_check(tmxi_json *json, bool ok);

/* Sets the error, with the line of `offset`, and marks the cursor as failed. */
#define TMXI_JSON_FAIL(json, code, offset, ...)                                                    \
    tmxi_json_check(json, TMXI_FAIL_AT((json)->error, code, (json)->source, offset, __VA_ARGS__))

/* Moves to the next value and gives its first byte. */
char tmxi_json_peek(tmxi_json *json);

/* Enters an object ('{') or an array ('['). A null is passed over and gives false. */
bool tmxi_json_enter(tmxi_json *json, char bracket);

/* Each moves to the next value inside what was entered, which the caller must then take; or leaves
 * it and gives NULL or false. The key lasts until the next member, a nested one too. */
const char *tmxi_json_member(tmxi_json *json);
bool tmxi_json_item(tmxi_json *json);

/* Takes a value as a tree, for cJSON_Delete. NULL on failure. */
cJSON *tmxi_json_tree(tmxi_json *json);
void tmxi_json_skip(tmxi_json *json);

/* Takes a string, number or boolean as text, which lasts until the next call. NULL for others. */
const char *tmxi_json_scalar(tmxi_json *json);

/* Takes a string or an array of numbers without parsing it, and gives what lies inside. A null
 * gives an absent span. */
tmxi_span tmxi_json_skip_cells(tmxi_json *json);

/* A member of a tree as a string, or "". */
const char *tmxi_json_text_of(const cJSON *object, const char *key);

#endif
