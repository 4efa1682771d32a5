#include "update/conflict.h"

#include <stdlib.h>

#include "base/text.h"

enum { MIN_MARKER_SIZE = 7 };

#define SHARED TMXI_SIDE_COUNT /* In place of a side, between conflicts. */

typedef struct {
    tmxi_conflicts *conflicts;
    tmxi_side side;
    size_t marker_size; /* Of the open conflict. One that is nested in its base has longer ones. */
    size_t base_count;
} reader;

static bool is_marker(reader *state, const char *line) {
    if (!*line || !strchr("<|=>", *line)) {
        return false;
    }
    size_t size = strspn(line, (char[]){*line, '\0'});
    if (size < MIN_MARKER_SIZE || (line[size] && !tmxi_is_space(line[size]))) {
        return false;
    }
    if (state->side != SHARED) {
        return size == state->marker_size;
    }
    state->marker_size = size;
    return *line == '<' || *line == '>'; /* The others may underline a heading in a property. */
}

/* Moves to the side that a marker begins. False if it cannot come next. */
static bool follow_marker(reader *state, char marker) {
    tmxi_side last = state->side;
    switch (marker) {
    case '<':
        state->side = TMXI_OURS;
        return last == SHARED;
    case '|':
        state->side = TMXI_BASE;
        state->base_count++;
        return last == TMXI_OURS;
    case '=':
        state->side = TMXI_THEIRS;
        return last != TMXI_THEIRS;
    default:
        state->side = SHARED;
        return last == TMXI_THEIRS;
    }
}

static void keep_text(const reader *state, const char *text, size_t size) {
    for (tmxi_side side = 0; side < TMXI_SIDE_COUNT; side++) {
        if (state->side == side || state->side == SHARED) {
            tmxi_put_bytes(&state->conflicts->texts[side], text, size);
        }
    }
}

static bool refuse(const tmxi_source *source, size_t offset, tmxc_error *error) {
    return TMXI_FAIL_AT(error, TMXI_MERGE_CONFLICT, source, offset,
                        "this git conflict marker lacks its partners; finish the merge by hand");
}

bool tmxi_conflicts_read(const tmxi_source *source, tmxi_conflicts *conflicts, tmxc_error *error) {
    reader state = {.conflicts = conflicts, .side = SHARED};
    const char *text = source->bytes.data;
    size_t size = source->bytes.size;
    size_t kept = 0;
    for (size_t at = 0, next = 0; at < size; at = next) {
        const char *line_end = memchr(text + at, '\n', size - at);
        next = line_end ? (size_t)(line_end - text) + 1 : size;
        if (!is_marker(&state, text + at)) {
            continue;
        }
        keep_text(&state, text + kept, at - kept);
        kept = next;
        if (!follow_marker(&state, text[at])) {
            return refuse(source, at, error);
        }
        if (state.side == TMXI_OURS &&
            !TMXI_PUSH(conflicts->starts,
                       (tmxi_pair){.key = conflicts->texts[TMXI_OURS].size, .value = at})) {
            return tmxi_no_memory(error);
        }
    }
    if (state.side != SHARED) {
        return refuse(source, tmxi_conflict_at(conflicts, SIZE_MAX), error);
    }
    keep_text(&state, text + kept, conflicts->starts.count ? size - kept : 0);
    conflicts->has_base = state.base_count == conflicts->starts.count;
    return !(conflicts->texts[TMXI_OURS].failed || conflicts->texts[TMXI_THEIRS].failed ||
             conflicts->texts[TMXI_BASE].failed) ||
           tmxi_no_memory(error);
}

void tmxi_conflicts_free(tmxi_conflicts *conflicts) {
    for (tmxi_side side = 0; side < TMXI_SIDE_COUNT; side++) {
        tmxi_buffer_free(&conflicts->texts[side]);
    }
    free(conflicts->starts.items);
}

size_t tmxi_conflict_at(const tmxi_conflicts *conflicts, size_t offset) {
    size_t found = 0;
    for (size_t i = 0; i < conflicts->starts.count; i++) {
        const tmxi_pair *start = &conflicts->starts.items[i];
        found = !i || start->key <= offset ? (size_t)start->value : found;
    }
    return found;
}
