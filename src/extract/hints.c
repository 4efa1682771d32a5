#include "extract/hints.h"

#include <stdlib.h>

#include "base/text.h"
#include "geometry/cell_layer.h"
#include "update/generated.h"

enum { MOST_LISTED = 6 };

typedef struct {
    tmxi_buffer text;
    size_t count;
} tile_list;

static void add_tile(tile_list *list, const tmxi_tile_ref *tile) {
    if (list->count <= MOST_LISTED) {
        tmxi_put_format(&list->text, "%s%s", list->count ? ", " : "",
                        list->count < MOST_LISTED ? tile->name : "...");
    }
    list->count++;
}

static bool is_named_for_collision(const tmxi_layer *layer) {
    return tmxi_is_named_solid(layer) || tmxi_text_matches("*collision*", layer->name, true) ||
           tmxi_text_matches("*collider*", layer->name, true);
}

/* Many kinds of tile on a visible layer are art. A few, or any on a layer that is only there for
 * collision, are markers, and each may mean something else. */
static bool may_hold_markers(const tmxi_scene *scene, const tmxi_sources *sources,
                             const tmxi_source_layer *source) {
    enum { FEW = 4 };
    static const tmxi_setting_id telling_apart[] = {TMXI_IGNORE_TILES, TMXI_TILE_SHAPE,
                                                    TMXI_MATERIAL, TMXI_GROUP_BY};
    bool are_told_apart = tmxi_has_tile_filter(scene) || sources->rule == TMXI_BY_PROPERTY ||
                          sources->rule == TMXI_BY_SHAPES;
    for (size_t i = 0; i < TMXI_COUNT(telling_apart); i++) {
        are_told_apart |= scene->rules[telling_apart[i]].count > 0;
    }
    return !are_told_apart &&
           (source->solid_tiles.count <= FEW || !tmxi_layer_is_visible(source->layer) ||
            tmxi_text_matches("*collision*", source->layer->name, true));
}

static bool hint_at_tiles(tmxi_scene *scene, const tmxi_sources *sources,
                          const tmxi_source_layer *source) {
    tmxi_pair *used = tmxi_table_sorted(&source->solid_tiles);
    tile_list denying = {0};
    tile_list alike = {0};
    const char *denial = NULL;
    uint64_t material = 0;
    bool ok = used || tmxi_no_memory(scene->error);
    for (size_t i = 0; ok && i < source->solid_tiles.count; i++) {
        tmxi_tile_ref tile;
        tmxi_property_stack stack = {0};
        ok = tmxi_scene_tile(scene, NULL, (uint32_t)used[i].key, &tile) &&
             tmxi_scene_add_tile(scene, &tile, &stack);
        const tmxi_property *property = tmxi_property_stack_find_mark(&stack, false);
        if (ok && property && !tmxi_property_stack_find_mark(&stack, true)) {
            denial = denial ? denial : property->name;
            add_tile(&denying, &tile);
        }
        if (ok && used[i].value <= TMXI_SHAPED && !(tile.tile && tile.tile->shape_count) &&
            (!material || material == used[i].value)) {
            material = used[i].value;
            add_tile(&alike, &tile);
        }
    }
    ok = ok && ((!denying.text.failed && !alike.text.failed) || tmxi_no_memory(scene->error));
    if (ok && denial && !scene->rules[TMXI_TILE_PROPERTY].count) {
        tmxi_hint(&scene->map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT),
                  "on layer \"%.200s\", tiles that say %s = false are solid (%s); to leave them "
                  "out, name them with --ignore-tiles",
                  source->layer->name, denial, tmxi_buffer_text(&denying.text));
    } else if (ok && alike.count > 1 && may_hold_markers(scene, sources, source)) {
        tmxi_hint(&scene->map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT),
                  "on layer \"%.200s\", %zu kinds of tile are merged as one (%s); if they differ, "
                  "use --ignore-tiles, --material or --group-by tile",
                  source->layer->name, alike.count, tmxi_buffer_text(&alike.text));
    }
    free(used);
    tmxi_buffer_free(&denying.text);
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

bool tmxi_give_hints(tmxi_scene *scene, const tmxi_sources *sources) {
    bool ok = true;
    for (const tmxi_layer *layer = scene->map->first_layer; ok && layer; layer = layer->next) {
        const tmxi_source_layer *source = tmxi_source_of(sources, layer);
        if (!source && layer->objects.count && !tmxi_is_generated(layer) &&
            is_named_for_collision(layer)) {
            tmxi_hint(&scene->map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT),
                      "the object layer \"%.200s\" is left out; to take it too, name it with "
                      "--objects",
                      layer->name);
        }
        if (tmxi_source_counts(source) && has_parallax(layer)) {
            tmxi_hint(&scene->map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT),
                      "layer \"%.200s\" has parallax, so its art moves with the view and its "
                      "colliders do not; set its parallax to 1, or leave it out",
                      layer->name);
        }
        ok = !source || hint_at_tiles(scene, sources, source);
    }
    for (size_t i = 0; ok && i < scene->materials.list.count; i++) {
        const tmxi_material *material = &scene->materials.list.items[i];
        if (!tmxi_material_bits(material, TMXI_CATEGORY) ||
            !tmxi_material_bits(material, TMXI_MASK)) {
            tmxi_hint(&scene->map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT),
                      "material \"%.200s\" has a category or mask of 0, so it collides with "
                      "nothing; set its bits, or remove that property",
                      material->name);
        }
    }
    return ok;
}
