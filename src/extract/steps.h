/* The steps of an extraction, in their order. Each has a file of its own. */
#pragma once

#include "extract/extractor.h"

/* layout.c: the map's grid. It fails for an unknown orientation, and for cells without an area. */
bool tmxi_layout_of(const tmxi_map *map, tmxi_layout *layout, tmxc_error *error);

/* sources.c: lists the map's layers, and gives a `why` to those that the settings choose. */
bool tmxi_choose_sources(tmxi_extractor *state);

/* detect.c: unless they chose layers or tiles, gives one to the layers that a rule finds. */
bool tmxi_detect_sources(tmxi_extractor *state);

/* sources.c: gives one to the other layers on which the setting solid may match. */
void tmxi_search_for_solid(tmxi_extractor *state);

/* objects.c: adds the areas of the objects that are clear to the extractor's clearing. */
bool tmxi_find_clear_objects(tmxi_extractor *state);

/* paint.c: adds the cells and tile shapes of the chosen tile layers, and notes their solid tiles.
 */
bool tmxi_paint_layers(tmxi_extractor *extractor);

/* objects.c: adds a layer with a building for each chosen object, in the map's order. */
bool tmxi_place_objects(tmxi_extractor *state);

/* unused_rules.c: warns of each item of the settings that has done nothing. A filter, or an item of
 * `ignore`, is let off if it could match something, though that is not placed. */
bool tmxi_warn_of_unused_rules(tmxi_extractor *state);

/* hints.c: advice on what is allowed, but is likely a mistake. */
bool tmxi_give_hints(tmxi_extractor *state);

/* left_out.c: names all that has a mark and was not taken, and counts the layers that it is on. It
 * comes last, since what it reads is not told to the map's owner. */
bool tmxi_name_left_out(tmxi_extractor *state, size_t *count);
