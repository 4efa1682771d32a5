/* Which tiles of a source layer are solid, and which rules of the settings apply to a tile. */
#pragma once

#include "extract/extractor.h"

/* Whether a setting picks tiles, which turns detection off. */
bool tmxi_has_tile_filter(const tmxi_options *options);

/* False if the settings choose layers or tiles themselves. */
bool tmxi_uses_detection(const tmxi_options *options);

/* Sets *used, for free(), to the gids on a tile layer in order, each with its number of cells.
 * There are as many as in the layer's `used_tiles`. The cells are decoded only once for this. */
bool tmxi_list_used_tiles(tmxi_extractor *state, tmxi_source_layer *source, tmxi_pair **used);

/* `rule` is the detection rule that won, or is being tried. */
bool tmxi_classify_tile(tmxi_extractor *state, const tmxi_source_layer *source,
                        const tmxi_tile_ref *tile, tmxi_detection rule, tmxi_decision *decision);

/* Whether an item of a setting names this class, which may be NULL. */
bool tmxi_class_is_chosen(tmxi_extractor *state, tmxi_setting_id id, const char *class_name);

/* Ids without a tileset's name are ambiguous once tiles of two tilesets have come by. Fails then,
 * if a setting from `first` to `last` has such ids. */
bool tmxi_check_bare_ids(tmxi_extractor *state, const tmxi_tile_ref *tile, tmxi_setting_id first,
                         tmxi_setting_id last);

/* Warns of each item that has matched nothing, and could match no tile of any tileset. */
bool tmxi_warn_of_unused_rules(tmxi_extractor *state);
