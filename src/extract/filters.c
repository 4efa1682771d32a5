#include "extract/filters.h"

#include "base/closest.h"
#include "base/text.h"
#include "extract/inherit.h"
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

static bool names_class(const tmxi_rule *rule, const char *class_name) {
    return class_name && tmxi_text_matches(rule->name, class_name, true);
}

bool tmxi_class_is_chosen(tmxi_extractor *state, tmxi_setting_id id, const char *class_name) {
    bool is_chosen = false;
    for (size_t i = 0; i < state->options->rules[id].count; i++) {
        if (names_class(&state->options->rules[id].items[i], class_name)) {
            is_chosen = state->has_matched[id][i] = true;
        }
    }
    return is_chosen;
}

static bool has_chosen_property(tmxi_extractor *state, const tmxi_property_stack *stack) {
    bool is_chosen = false;
    for (size_t i = 0; i < state->options->rules[TMXI_TILE_PROPERTY].count; i++) {
        const tmxi_rule *rule = &state->options->rules[TMXI_TILE_PROPERTY].items[i];
        if (tmxi_rule_has_property(rule, tmxi_stack_find(stack, rule->name))) {
            is_chosen = state->has_matched[TMXI_TILE_PROPERTY][i] = true;
        }
    }
    return is_chosen;
}

static void decide(tmxi_decision *decision, bool passes, const char *why, const char *why_not) {
    *decision = (tmxi_decision){.is_solid = passes, .why = passes ? why : why_not};
}

static bool classify_by_id(tmxi_extractor *state, const tmxi_tile_ref *tile,
                           tmxi_decision *decision) {
    const tmxi_rule *ignored = NULL;
    const tmxi_rule *chosen = NULL;
    if (!tmxi_find_tile_rule(state, tile, TMXI_IGNORE_TILES, &ignored) ||
        !tmxi_find_tile_rule(state, tile, TMXI_TILES, &chosen)) {
        return false;
    }
    decide(decision, !ignored, NULL, "ignore-tiles names it");
    if (!ignored && state->options->rules[TMXI_TILES].count) {
        decide(decision, chosen, "the tiles setting names it", "the tiles setting leaves it out");
    }
    return true;
}

static bool stack_for_filters(tmxi_extractor *state, const tmxi_tile_ref *tile,
                              tmxi_property_stack *stack) {
    return tmxi_stack_tile(state, tile->tile, stack) &&
           tmxi_stack_tileset(state, tile->tileset, stack);
}

static bool classify_by_filters(tmxi_extractor *state, const tmxi_tile_ref *tile,
                                tmxi_decision *decision) {
    bool by_class = state->options->rules[TMXI_TILE_CLASS].count;
    bool by_property = state->options->rules[TMXI_TILE_PROPERTY].count;
    tmxi_property_stack stack = {0};
    if ((by_class || by_property) &&
        (!tmxi_require_for(state, tile, by_class ? TMXI_TILE_CLASS : TMXI_TILE_PROPERTY) ||
         !stack_for_filters(state, tile, &stack))) {
        return false;
    }
    if (by_class) {
        decide(decision, tmxi_class_is_chosen(state, TMXI_TILE_CLASS, stack.class_name),
               "tile-class names its class", "tile-class does not name its class");
    }
    if (by_property && decision->is_solid) {
        decide(decision, has_chosen_property(state, &stack), "it has what tile-property asks for",
               "it lacks what tile-property asks for");
    }
    return true;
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

bool tmxi_classify_tile(tmxi_extractor *state, const tmxi_source_layer *source,
                        const tmxi_tile_ref *tile, tmxi_detection rule, tmxi_decision *decision) {
    if (tile->tileset && tile->tileset->is_built_in) {
        decide(decision, false, NULL, "it is one of Tiled's own");
        return true;
    }
    if (!classify_by_id(state, tile, decision)) {
        return false;
    }
    bool ok = !decision->is_solid ||
              (note_frames(state, tile) && classify_by_filters(state, tile, decision) &&
               classify_by_rule(state, source, tile, rule, decision));
    if (ok && decision->is_solid && tile->tile && tile->tile->shape_count &&
        !state->options->full_cells) {
        bool has_shapes = false;
        ok = tmxi_has_collision_shapes(state, source->layer, tile, &has_shapes);
        decide(decision, has_shapes, decision->why, "none of its shapes is for collision");
    }
    return ok;
}

bool tmxi_check_bare_ids(tmxi_extractor *state, const tmxi_tile_ref *tile, tmxi_setting_id first,
                         tmxi_setting_id last) {
    const tmxi_tileset *own = tile->tileset ? tile->tileset : tile->entry;
    const tmxi_tileset *other = state->bare_tileset =
        state->bare_tileset ? state->bare_tileset : own;
    for (tmxi_setting_id id = first; own && own != other && id <= last; id++) {
        for (size_t i = 0; i < state->options->rules[id].count; i++) {
            const tmxi_rule *rule = &state->options->rules[id].items[i];
            const char *setting = tmxi_setting_of(id)->name;
            const char *name = *other->source ? other->source : other->name;
            if (tmxi_rule_is_bare(rule)) {
                return TMXI_FAIL_ABOUT(
                    state->error,
                    TMXI_ABOUT(TMXI_AMBIGUOUS_TILES, .file = state->map->source.name,
                               .setting = setting),
                    "%s is \"%.100s\", but the source layers use several tilesets, such as "
                    "\"%.200s\" and \"%.200s\"; say which, as in %.200s:%.100s",
                    setting, rule->text, name, *own->source ? own->source : own->name, name,
                    rule->ids);
            }
        }
    }
    return true;
}

static bool could_match(tmxi_extractor *state, tmxi_setting_id id, const tmxi_rule *rule,
                        const tmxi_tile_ref *first, bool *could) {
    const tmxi_tileset *tileset = first->tileset;
    /* Older files do not count their tiles. */
    uint32_t last = tileset->tile_count > 0 ? (uint32_t)tileset->tile_count - 1 : TMXI_GID_MASK;
    *could = rule->ids && (tileset->has_image || !tileset->tiles.count) &&
             tmxi_rule_has_tiles(rule, tileset->name, 0, last);
    for (size_t i = 0; !*could && i < tileset->tiles.count; i++) {
        const tmxi_tile *tile = &tileset->tiles.items[i];
        tmxi_tile_ref whole;
        tmxi_property_stack stack = {0};
        if (rule->ids) {
            *could = tmxi_rule_has_tiles(rule, tileset->name, tile->id, tile->id);
        } else if (!tmxi_find_tile(state, first->entry, first->entry->first_gid + tile->id,
                                   &whole) ||
                   !stack_for_filters(state, &whole, &stack)) {
            return false;
        } else {
            *could = id == TMXI_TILE_CLASS
                         ? names_class(rule, stack.class_name)
                         : tmxi_rule_has_property(rule, tmxi_stack_find(&stack, rule->name));
        }
    }
    return true;
}

static bool warn_if_unused(tmxi_extractor *state, tmxi_setting_id id, const tmxi_rule *rule) {
    const tmxi_map *map = state->map;
    tmxi_closest tilesets = {.wanted = rule->tileset ? rule->tileset : rule->text};
    bool could = false;
    bool ok = true;
    for (size_t i = 0; ok && !could && i < map->tilesets.count; i++) {
        tmxi_tile_ref first;
        ok = tmxi_find_tile(state, &map->tilesets.items[i], map->tilesets.items[i].first_gid,
                            &first);
        bool is_meant = !tmxi_rule_is_bare(rule) || !state->bare_tileset ||
                        state->bare_tileset == first.tileset;
        if (ok && first.tileset && is_meant) {
            ok = could_match(state, id, rule, &first, &could);
            tmxi_closest_add(&tilesets, first.tileset->name, NULL);
        }
    }
    tmxi_buffer names = {0};
    tmxi_put_closest(&names, &tilesets, "\"", "\"");
    const char *list = tmxi_buffer_text(&names);
    ok = ok && (!names.failed || tmxi_no_memory(state->error));
    if (ok && !could) {
        tmxi_warn(&map->reporter,
                  TMXI_ABOUT(TMXI_RULE_UNUSED, .setting = tmxi_setting_of(id)->name,
                             .advice = "; check it with tmxcollider info"),
                  "%s \"%.100s\" matches no tile of any tileset%s%.1000s%s",
                  tmxi_setting_of(id)->name, rule->text, names.size ? " (" : "", list,
                  names.size ? ")" : "");
    }
    if (ok && could && id == TMXI_MATERIAL) {
        tmxi_warn(&map->reporter,
                  TMXI_ABOUT(TMXI_RULE_UNUSED, .setting = tmxi_setting_of(id)->name,
                             .advice = "; check it with tmxcollider info"),
                  "material \"%.100s\" reaches nothing: no solid tile is among its tiles, or a "
                  "later material has them",
                  rule->text);
    }
    tmxi_buffer_free(&names);
    return ok;
}

bool tmxi_warn_of_unused_rules(tmxi_extractor *state) {
    static const tmxi_setting_id ids[] = {TMXI_TILE_PROPERTY, TMXI_TILE_CLASS, TMXI_TILES,
                                          TMXI_IGNORE_TILES,  TMXI_TILE_SHAPE, TMXI_MATERIAL};
    bool ok = true;
    for (size_t s = 0; s < TMXI_COUNT(ids); s++) {
        for (size_t i = 0; ok && i < state->options->rules[ids[s]].count; i++) {
            ok = (ids[s] == TMXI_MATERIAL ? state->is_material_used
                                          : state->has_matched[ids[s]])[i] ||
                 warn_if_unused(state, ids[s], &state->options->rules[ids[s]].items[i]);
        }
    }
    for (size_t i = 0;
         ok && state->solids->materials.count && i < state->options->rules[TMXI_GROUP_BY].count;
         i++) {
        const tmxi_rule *rule = &state->options->rules[TMXI_GROUP_BY].items[i];
        if (rule->value && !state->materials.has_group[i]) {
            tmxi_warn(&state->map->reporter, TMXI_ABOUT(TMXI_RULE_UNUSED, .setting = "group-by"),
                      "nothing solid has the property of group-by \"%.100s\"", rule->text);
        }
    }
    for (size_t i = 0; ok && i < state->options->rules[TMXI_OBJECT_CLASS].count; i++) {
        const tmxi_rule *rule = &state->options->rules[TMXI_OBJECT_CLASS].items[i];
        if (!state->has_matched[TMXI_OBJECT_CLASS][i]) {
            tmxi_warn(&state->map->reporter,
                      TMXI_ABOUT(TMXI_RULE_UNUSED, .setting = "object-class"),
                      "object-class \"%.100s\" matches no object", rule->text);
        }
    }
    return ok;
}
