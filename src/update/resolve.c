/* The file is taken apart into our map and theirs. They must have the same text but for the parts
 * that `update` writes, which are merged. */
#include "update/resolve.h"

#include "tiled/read/read_map.h"
#include "update/generated.h"
#include "update/merge.h"

typedef struct {
    const tmxi_map *whole; /* With the conflicts. */
    tmxi_conflicts conflicts;
    tmxi_map maps[TMXI_SIDE_COUNT];
    tmxi_sides sides;
    size_t at[TMXI_BASE];        /* In our text and theirs, how far the output has come. */
    size_t next_part[TMXI_BASE]; /* Likewise. */
    tmxi_buffer out;
    tmxc_error *error;
} resolver;

static bool refuse(const resolver *state, const char *words) {
    return TMXI_FAIL_AT(state->error, TMXI_MERGE_CONFLICT, &state->whole->source,
                        tmxi_conflict_at(&state->conflicts, state->at[TMXI_OURS]),
                        "%s; finish the merge by hand", words);
}

static bool read_side(resolver *state, tmxi_side side) {
    const tmxi_map *whole = state->whole;
    tmxi_buffer *text = &state->conflicts.texts[side];
    tmxi_map *map = &state->maps[side];
    *map = (tmxi_map){.path = whole->path,
                      .origin = whole->origin,
                      .project = whole->project,
                      .vfs = whole->vfs,
                      .files = whole->files};
    bool ok =
        tmxi_source_copy(&map->source, whole->source.name, text->data, text->size, state->error) &&
        tmxi_map_parse(map, state->error);
    tmxi_buffer_free(text);
    tmxi_generated_mark(map);
    state->sides.maps[side] = ok ? map : NULL;
    return ok;
}

/* The base only helps, and need not be whole: zdiff3 moves lines out of the conflicts. */
static bool read_sides(resolver *state) {
    if (!read_side(state, TMXI_OURS) || !read_side(state, TMXI_THEIRS)) {
        return state->error->status != TMXC_ERROR_MEMORY &&
               refuse(state, "one side of this git conflict is no whole map");
    }
    return (!state->conflicts.has_base || read_side(state, TMXI_BASE) ||
            state->error->status != TMXC_ERROR_MEMORY) &&
           tmxi_sides_survey(&state->sides, state->error);
}

/* The next part of a side; after the last, an empty one at the end. A layer that only this side has
 * added is `is_new`, and takes in the blank space and the comma before it. */
static tmxi_part next_part(const resolver *state, tmxi_side side, bool *is_new) {
    const tmxi_parts *parts = &state->sides.parts[side];
    const tmxi_source *source = &state->maps[side].source;
    tmxi_part part = {.span = {.start = source->bytes.size, .end = source->bytes.size}};
    part = state->next_part[side] < parts->count ? parts->items[state->next_part[side]] : part;
    *is_new = part.layer && !tmxi_counterpart(&state->sides, !side, part.layer) &&
              !tmxi_counterpart(&state->sides, TMXI_BASE, part.layer);
    if (*is_new) {
        size_t start = tmxi_source_back_over_space(source, part.span.start);
        part.span.start = start - (source->bytes.data[start - 1] == ',');
    }
    return part;
}

static void pass_part(resolver *state, tmxi_side side, const tmxi_part *part) {
    state->at[side] = part->span.end;
    state->next_part[side]++;
}

/* Copies the text that both sides have before their next parts. */
static void copy_shared_text(resolver *state, const tmxi_part parts[TMXI_BASE]) {
    size_t *at = state->at;
    const char *ours = state->maps[TMXI_OURS].source.bytes.data;
    const char *theirs = state->maps[TMXI_THEIRS].source.bytes.data;
    size_t start = at[TMXI_OURS];
    while (at[TMXI_OURS] < parts[TMXI_OURS].span.start &&
           at[TMXI_THEIRS] < parts[TMXI_THEIRS].span.start &&
           ours[at[TMXI_OURS]] == theirs[at[TMXI_THEIRS]]) {
        at[TMXI_OURS]++;
        at[TMXI_THEIRS]++;
    }
    tmxi_put_bytes(&state->out, ours + start, at[TMXI_OURS] - start);
}

static bool are_counterparts(const resolver *state, const tmxi_part parts[TMXI_BASE]) {
    const tmxi_layer *ours = parts[TMXI_OURS].layer;
    const tmxi_layer *theirs = parts[TMXI_THEIRS].layer;
    return parts[TMXI_OURS].kind == parts[TMXI_THEIRS].kind &&
           (ours && theirs ? tmxi_counterpart(&state->sides, TMXI_OURS, ours) == ours &&
                                 tmxi_counterpart(&state->sides, TMXI_THEIRS, ours) == theirs
                           : ours == theirs);
}

static bool merge_sides(resolver *state) {
    while (true) {
        bool is_new[TMXI_BASE];
        const tmxi_part parts[] = {next_part(state, TMXI_OURS, &is_new[TMXI_OURS]),
                                   next_part(state, TMXI_THEIRS, &is_new[TMXI_THEIRS])};
        copy_shared_text(state, parts);
        bool at_ours = state->at[TMXI_OURS] == parts[TMXI_OURS].span.start;
        bool at_theirs = state->at[TMXI_THEIRS] == parts[TMXI_THEIRS].span.start;
        tmxi_side side = at_ours && is_new[TMXI_OURS] ? TMXI_OURS : TMXI_THEIRS;
        const tmxi_span *span = &parts[side].span;
        if (is_new[side] && state->at[side] == span->start) {
            tmxi_put_bytes(&state->out, state->maps[side].source.bytes.data + span->start,
                           span->end - span->start);
            pass_part(state, side, &parts[side]);
            continue;
        }
        if (!at_ours || !at_theirs || !are_counterparts(state, parts)) {
            return refuse(state, "this git conflict is not only in the id counters and the "
                                 "generated layers");
        }
        if (state->next_part[TMXI_OURS] == state->sides.parts[TMXI_OURS].count) {
            return !state->out.failed || tmxi_no_memory(state->error);
        }
        if (!tmxi_merge_part(&state->sides, &parts[TMXI_OURS], &state->out, state->error)) {
            return false;
        }
        pass_part(state, TMXI_OURS, &parts[TMXI_OURS]);
        pass_part(state, TMXI_THEIRS, &parts[TMXI_THEIRS]);
    }
}

bool tmxi_resolve(tmxi_map *map, tmxi_source *conflicted, tmxc_error *error) {
    resolver state = {.whole = map, .error = error};
    bool ok = tmxi_conflicts_read(&map->source, &state.conflicts, error);
    bool has_conflicts = state.conflicts.starts.count > 0;
    ok = ok && (!has_conflicts || (read_sides(&state) && merge_sides(&state)));
    tmxi_sides_free(&state.sides);
    for (tmxi_side side = 0; side < TMXI_SIDE_COUNT; side++) {
        tmxi_map_free(&state.maps[side]);
    }
    tmxi_conflicts_free(&state.conflicts);
    if (ok && has_conflicts) {
        *conflicted = map->source;
        map->source = (tmxi_source){0};
        ok =
            tmxi_source_copy(&map->source, conflicted->name, state.out.data, state.out.size, error);
        map->source.recoded |= conflicted->recoded;
    }
    tmxi_buffer_free(&state.out);
    return ok;
}
