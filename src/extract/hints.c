#include "extract/steps.h"

#include <stdlib.h>

#include "base/text.h"
#include "extract/filters.h"
#include "extract/inherit.h"
#include "extract/marks.h"

/* Many kinds of tile on a visible layer are art. A few, or any on a layer that is only there for
 * collision, are markers, and each may mean something else. */
static bool may_hold_markers(const tmxi_extractor *state, const tmxi_source_layer *source) {
    enum { FEW = 4 };
    static const tmxi_setting_id telling_apart[] = {
        TMXI_IGNORE_TILES, TMXI_TILE_SHAPE, TMXI_MATERIAL, TMXI_GROUP_BY,
        TMXI_IGNORE,       TMXI_CLEAR,      TMXI_SEPARATE};
    bool are_told_apart = tmxi_has_tile_filter(state->options) || source->is_only_for_solid ||
                          state->sources->rule == TMXI_BY_PROPERTY ||
                          state->sources->rule == TMXI_BY_SHAPES ||
                          (state->sources->rule == TMXI_BY_ALL_MARKS && !source->mark.is_solid);
    for (size_t i = 0; i < TMXI_COUNT(telling_apart); i++) {
        are_told_apart |= state->options->rules[telling_apart[i]].count > 0;
    }
    return !are_told_apart &&
           (source->solid_tiles.count <= FEW || !tmxi_layer_is_visible(source->layer) ||
            tmxi_text_matches("*collision*", source->layer->name, true));
}

static bool hint_at_tiles(tmxi_extractor *state, const tmxi_source_layer *source) {
    tmxi_pair *used = tmxi_table_sorted(&source->solid_tiles);
    tmxi_name_list marked_false = {0};
    tmxi_name_list alike = {0};
    const char *mark = NULL;
    uint64_t material = 0;
    bool ok = used || tmxi_no_memory(state->error);
    for (size_t i = 0; ok && i < source->solid_tiles.count; i++) {
        tmxi_tile_ref tile;
        tmxi_property_stack stack = {0};
        ok = tmxi_find_tile(state, NULL, (uint32_t)used[i].key, &tile) &&
             tmxi_stack_tile(state, tile.tile, &stack);
        const tmxi_property *property = tmxi_find_solid_property(&stack, false);
        if (ok && property && !tmxi_find_solid_property(&stack, true)) {
            mark = mark ? mark : property->name;
            tmxi_name_list_add(&marked_false, tile.name);
        }
        if (ok && used[i].value <= TMXI_SHAPED && !(tile.tile && tile.tile->shape_count) &&
            (!material || material == used[i].value)) {
            material = used[i].value;
            tmxi_name_list_add(&alike, tile.name);
        }
    }
    ok = ok && ((!marked_false.text.failed && !alike.text.failed) || tmxi_no_memory(state->error));
    if (ok && mark && !state->options->rules[TMXI_TILE_PROPERTY].count) {
        tmxi_hint(&state->map->reporter,
                  TMXI_ABOUT(TMXI_FALSE_MARK, .layer = source->layer->name,
                             .setting = "ignore-tiles",
                             .advice = "; to leave them out, name them with --ignore-tiles"),
                  "on layer \"%.200s\", tiles that say %s = false are solid (%s)",
                  source->layer->name, mark, tmxi_buffer_text(&marked_false.text));
    } else if (ok && alike.count > 1 && may_hold_markers(state, source)) {
        tmxi_hint(
            &state->map->reporter,
            TMXI_ABOUT(TMXI_MIXED_TILES, .layer = source->layer->name, .setting = "ignore-tiles",
                       .advice =
                           "; if they differ, use --ignore-tiles, --material or --group-by tile"),
            "on layer \"%.200s\", %zu kinds of tile are merged as one (%s)", source->layer->name,
            alike.count, tmxi_buffer_text(&alike.text));
    }
    free(used);
    tmxi_buffer_free(&marked_false.text);
    tmxi_buffer_free(&alike.text);
    return ok;
}

static bool has_parallax(const tmxi_layer *layer) {
    tmxi_point factor = {1, 1};
    for (; layer; layer = layer->group) {
        factor = (tmxi_point){factor.x * layer->parallax_x, factor.y * layer->parallax_y};
    }
    return factor.x != 1 || factor.y != 1;
}

static bool hint_at_noted(const tmxi_extractor *state, const tmxi_dictionary *tiles,
                          tmxi_subject about, const char *fact, const char *remedy) {
    tmxi_name_list names = {0};
    for (size_t i = 0; i < tiles->entries.count; i++) {
        tmxi_name_list_add(&names, tiles->entries.items[i].key);
    }
    const char *list = names.count ? tmxi_buffer_text(&names.text) : NULL;
    bool ok = !names.text.failed || tmxi_no_memory(state->error);
    if (ok && list) {
        about.tile = tiles->entries.items[0].key;
        tmxi_hint(&state->map->reporter, &about, "%s (%s); %s", fact, list, remedy);
    }
    tmxi_buffer_free(&names.text);
    return ok;
}

bool tmxi_give_hints(tmxi_extractor *state) {
    const tmxi_reporter *reporter = &state->map->reporter;
    if (state->first_class && !state->classes.has_project) {
        tmxi_hint(reporter,
                  TMXI_ABOUT(TMXI_CLASS_WITHOUT_PROJECT, .setting = "project",
                             .advice = ", or pass --project"),
                  "no Tiled project lies in or above the map's folder, so the class or enum "
                  "\"%.200s\" has no defaults; "
                  "if a project defines it, name that as \"project\" in tmxcollider.json",
                  state->first_class);
    }
    bool ok =
        hint_at_noted(
            state, &state->lose_shapes, *TMXI_ABOUT(TMXI_NOT_A_COLLIDER),
            "shapes for navigation or light, or with a false mark, are left out of some tiles",
            "to keep one, change its class or its mark, or make it a sensor") &&
        hint_at_noted(state, &state->frames_differ, *TMXI_ABOUT(TMXI_FRAMES_DIFFER),
                      "the frames of some animated tiles differ in shapes or properties, so those "
                      "do not count",
                      "set them on the animated tile itself") &&
        hint_at_noted(state, &state->tessellator.hollow,
                      *TMXI_ABOUT(TMXI_CLOSED_LINE, .setting = "fill-closed-lines",
                                  .advice = ", or pass --fill-closed-lines"),
                      "some tiles have a polyline that ends where it begins, and is hollow",
                      "to fill it, redraw it as a polygon");
    for (size_t i = 0; ok && i < state->sources->layers.count; i++) {
        const tmxi_source_layer *source = &state->sources->layers.items[i];
        const tmxi_layer *layer = source->layer;
        if (tmxi_source_is_used(source) && has_parallax(layer)) {
            tmxi_hint(reporter, TMXI_ABOUT(TMXI_PARALLAX, .layer = layer->name),
                      "layer \"%.200s\" has parallax, so its art moves with the view and its "
                      "colliders do not; set its parallax to 1, or leave it out",
                      layer->name);
        }
        ok = !source->why || hint_at_tiles(state, source);
    }
    for (size_t i = 0; ok && i < state->solids->materials.count; i++) {
        const tmxc_material *material = &state->solids->materials.items[i].data;
        if (!material->category || !material->mask) {
            tmxi_hint(reporter, TMXI_ABOUT(TMXI_EMPTY_FILTER),
                      "material \"%.200s\" has a category or mask of 0, so it collides with "
                      "nothing; set its bits, or remove that property",
                      material->name);
        }
    }
    return ok;
}
