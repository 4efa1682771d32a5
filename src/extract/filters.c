#include "extract/filters.h"

#include "extract/inherit.h"
#include "extract/judge.h"
#include "extract/marks.h"
#include "settings/material_keys.h"
#include "tiled/animation.h"
#include "tiled/cells/cells.h"

bool tmxi_has_tile_filter(const tmxi_options *options) {
    return options->rules[TMXI_TILE_PROPERTY].count || options->rules[TMXI_TILE_CLASS].count ||
           options->rules[TMXI_TILES].count;
}

bool tmxi_uses_detection(const tmxi_options *options) {
    return !tmxi_has_tile_filter(options) && !options->rules[TMXI_LAYER].count;
}

bool tmxi_list_used_tiles(tmxi_extractor *state, tmxi_source_layer *source, tmxi_pair **used) {
    *used = NULL;
    source->is_counted = source->is_counted || tmxi_count_tiles(state->map, source->layer,
                                                                &source->used_tiles, state->error);
    return source->is_counted &&
           ((*used = tmxi_table_sorted(&source->used_tiles)) || tmxi_no_memory(state->error));
}

static void decide(tmxi_decision *decision, bool passes, const char *why, const char *why_not) {
    *decision = (tmxi_decision){.is_solid = passes, .why = passes ? why : why_not};
}

static bool apply_filters(tmxi_extractor *state, const tmxi_thing *thing, tmxi_decision *decision) {
    static const struct {
        tmxi_setting_id id;
        const char *why, *why_not;
    } filters[] = {
        {TMXI_TILES, "the tiles setting names it", "the tiles setting leaves it out"},
        {TMXI_TILE_CLASS, "tile-class names its class", "tile-class does not name its class"},
        {TMXI_TILE_PROPERTY, "it has what tile-property asks for",
         "it lacks what tile-property asks for"}};
    bool ok = true;
    for (size_t i = 0; ok && decision->is_solid && i < TMXI_COUNT(filters); i++) {
        const tmxi_rule *rule = NULL;
        if (state->options->rules[filters[i].id].count) {
            ok = tmxi_find_rule(state, filters[i].id, thing, &rule);
            decide(decision, rule, filters[i].why, filters[i].why_not);
            decision->rule = rule;
        }
    }
    return ok;
}

static bool classify_by_rule(tmxi_extractor *state, const tmxi_source_layer *source,
                             const tmxi_tile_ref *tile, tmxi_detection rule,
                             tmxi_decision *decision) {
    if (!tmxi_detection_name(rule) || rule == TMXI_BY_LAYERS) {
        return true;
    }
    bool is_layer_marked = rule == TMXI_BY_ALL_MARKS && source->mark.is_solid;
    if (!tmxi_require_tileset(state, tile, is_layer_marked ? NULL : "detection")) {
        return false;
    }
    bool ok = true;
    if (rule == TMXI_BY_ALL_MARKS) {
        ok = tmxi_mark_tile(state, source, tile, decision);
        decision->why = decision->why ? decision->why : "nothing marks it";
    } else if (rule == TMXI_BY_PROPERTY) {
        tmxi_property_stack stack = {0};
        ok = tmxi_stack_tile(state, tile->tile, &stack);
        decide(decision, tmxi_find_solid_property(&stack, true), "a property of it says so",
               "no property of it says so");
    } else {
        bool has_shapes = false;
        ok = tmxi_has_collision_shapes(state, source->layer, tile, &has_shapes);
        decide(decision, has_shapes, "it has collision shapes", "it has no collision shapes");
    }
    return ok;
}

/* Whether a frame has shapes, a mark or a material's key that its animated tile has not. */
static bool has_more(const tmxi_tile *frame, const tmxi_property_stack *of_frame,
                     const tmxi_tile *tile, const tmxi_property_stack *of_tile) {
    bool has = (frame->shape_count && !tile->shape_count) ||
               (tmxi_nearest_mark(of_frame) > 0 && !tmxi_nearest_mark(of_tile));
    for (tmxi_key key = 0; !has && key < TMXI_KEY_COUNT; key++) {
        has = tmxi_stack_find(of_frame, tmxi_key_name(key)) &&
              !tmxi_stack_find(of_tile, tmxi_key_name(key));
    }
    return has;
}

static bool note_frames(tmxi_extractor *state, const tmxi_tile_ref *tile) {
    tmxi_property_stack of_tile = {0};
    if (!tile->tile || !tile->tile->frame_count) {
        return true;
    }
    bool ok = tmxi_stack_tile(state, tile->tile, &of_tile);
    for (size_t i = 0; ok && i < tile->tile->frame_count; i++) {
        const tmxi_tile *frame = tmxi_frame_of(tile->tileset, tile->tile, i);
        tmxi_property_stack of_frame = {0};
        tmxi_stack_add(&of_frame, frame ? &frame->properties : NULL);
        if (frame && has_more(frame, &of_frame, tile->tile, &of_tile)) {
            return tmxi_dictionary_slot(&state->frames_differ, 0, tile->name) ||
                   tmxi_no_memory(state->error);
        }
    }
    return ok;
}

/* What `ignore-tiles` names stays out, as with `ignore`. */
static bool choose_tile(tmxi_extractor *state, const tmxi_source_layer *source,
                        const tmxi_thing *thing, tmxi_detection rule, bool is_source,
                        tmxi_decision *chosen) {
    *chosen = (tmxi_decision){.is_solid = is_source};
    if (!tmxi_find_rule(state, TMXI_IGNORE_TILES, thing, &chosen->rule)) {
        return false;
    }
    if (chosen->rule || !is_source) {
        chosen->is_solid = false;
        chosen->why = chosen->rule ? "ignore-tiles names it" : "no rule matches it";
        return true;
    }
    return note_frames(state, thing->tile) && apply_filters(state, thing, chosen) &&
           (!chosen->is_solid || classify_by_rule(state, source, thing->tile, rule, chosen));
}

static bool classify(tmxi_extractor *state, const tmxi_source_layer *source,
                     const tmxi_tile_ref *tile, tmxi_detection rule, bool is_source,
                     tmxi_decision *chosen, tmxi_decision *decision) {
    tmxi_thing thing = {.layer = source->layer, .tile = tile};
    if (tile->tileset && tile->tileset->is_built_in) {
        *decision = *chosen = (tmxi_decision){.why = "it is one of Tiled's own"};
        return true;
    }
    return choose_tile(state, source, &thing, rule, is_source, chosen) &&
           tmxi_judge(state, &thing, chosen, decision);
}

bool tmxi_classify_tile(tmxi_extractor *state, const tmxi_source_layer *source,
                        const tmxi_tile_ref *tile, tmxi_detection rule, bool *is_found) {
    tmxi_decision chosen;
    tmxi_decision decision;
    bool ok = classify(state, source, tile, rule, true, &chosen, &decision);
    *is_found = ok && chosen.is_solid && decision.is_solid;
    return ok;
}

bool tmxi_decide_tile(tmxi_extractor *state, const tmxi_source_layer *source,
                      const tmxi_tile_ref *tile, tmxi_decision *chosen, tmxi_decision *decision) {
    return classify(state, source, tile, state->sources->rule,
                    source->why && !source->is_only_for_solid, chosen, decision);
}
