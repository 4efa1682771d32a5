/* Where properties come from. Each call adds to the bottom of a stack, with the defaults of classes
 * and the members of class-typed properties. */
#pragma once

#include "extract/extractor.h"

/* Its own properties and those of its templates, but not those of its class. */
bool tmxi_stack_object(tmxi_extractor *state, const tmxi_instance *instance,
                       tmxi_property_stack *stack);

/* The first class that is added gives the stack its class name. */
bool tmxi_stack_class(tmxi_extractor *state, const char *name, tmxi_class_use use,
                      tmxi_property_stack *stack);

/* Those two, for a tile's shape. */
bool tmxi_stack_shape(tmxi_extractor *state, const tmxi_instance *shape,
                      tmxi_property_stack *stack);

/* `tile` may be NULL. */
bool tmxi_stack_tile(tmxi_extractor *state, const tmxi_tile *tile, tmxi_property_stack *stack);

bool tmxi_stack_layer(tmxi_extractor *state, const tmxi_layer *layer, tmxi_property_stack *stack);

/* The layer, and then its groups from the inside out. A generated layer hands nothing down. */
bool tmxi_stack_layer_and_groups(tmxi_extractor *state, const tmxi_layer *layer,
                                 tmxi_property_stack *stack);

/* `tileset` may be NULL. */
bool tmxi_stack_tileset(tmxi_extractor *state, const tmxi_tileset *tileset,
                        tmxi_property_stack *stack);

/* All that lies under the shapes of a placed tile, in this order: the tile, the `defaults` of the
 * object that it is, the keys of its `material` rule, its layer, the groups, and its tileset. The
 * rule may be NULL. */
bool tmxi_stack_placed_tile(tmxi_extractor *state, const tmxi_tile_ref *tile,
                            const tmxi_layer *layer, const tmxi_property_stack *defaults,
                            const tmxi_rule *material, tmxi_property_stack *stack);
