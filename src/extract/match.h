/* Tries the selectors of the settings on the things of a map. */
#pragma once

#include "extract/extractor.h"

/* A tile in a cell, an object, or one shape of either's tile. With only a layer it stands for all
 * that is on the layer, and with nothing, for a bare cell of the map. */
typedef struct {
    const tmxi_layer *layer;
    const tmxi_tile_ref *tile;
    const tmxi_instance *object, *shape;
} tmxi_thing;

/* Settles what each selector means in this map. It comes before the other calls. */
bool tmxi_bind_rules(tmxi_extractor *state);

/* Sets *found to the last item of a setting that matches, or to NULL, and notes those that do. */
bool tmxi_find_rule(tmxi_extractor *state, tmxi_setting_id id, const tmxi_thing *thing,
                    const tmxi_rule **found);

/* The same for a tile or an object, or failing that, for any shape of its tile. */
bool tmxi_find_rule_within(tmxi_extractor *state, tmxi_setting_id id, const tmxi_thing *thing,
                           const tmxi_rule **found);

/* The same for the material of something solid. */
bool tmxi_take_material_rule(tmxi_extractor *state, const tmxi_thing *thing,
                             const tmxi_rule **found);

/* False if no item of a setting can match anything on a layer, which then need not be read. */
bool tmxi_may_match(const tmxi_extractor *state, tmxi_setting_id id, const tmxi_layer *layer);

bool tmxi_term_holds(tmxi_extractor *state, tmxi_setting_id id, tmxi_bound_term *bound,
                     const tmxi_thing *thing, bool *holds);

/* Ids without a tileset's name are ambiguous once the other terms of their selector have held for
 * tiles of two tilesets. Fails then, if the selector is in one of `settings`, a bit for each id. */
bool tmxi_check_bare_ids(tmxi_extractor *state, const tmxi_thing *thing, uint64_t settings);

#define TMXI_BIT(id) ((uint64_t)1 << (id))

/* If the thing's object is a tile, fills `tile`, and gives the thing that. */
bool tmxi_find_object_tile(tmxi_extractor *state, tmxi_thing *thing, tmxi_tile_ref *tile);

/* How many shapes were drawn for the tile of a thing. */
static inline size_t tmxi_count_shapes(const tmxi_thing *thing) {
    return thing->tile && thing->tile->tile ? thing->tile->tile->shape_count : 0;
}

/* Sets *part to one of those, which `shape` holds. */
bool tmxi_open_shape(tmxi_extractor *state, const tmxi_thing *thing, size_t index,
                     tmxi_instance *shape, tmxi_thing *part);

/* The class of a tile or object; a tile object without one has its tile's. */
const char *tmxi_class_of(const tmxi_thing *thing);

/* Adds all that lies under the own properties of a thing's object and shape, with the keys of a
 * material's rule, which may be NULL. */
bool tmxi_stack_under(tmxi_extractor *state, const tmxi_thing *thing, const tmxi_rule *material,
                      tmxi_property_stack *stack);
