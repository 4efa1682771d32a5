/* Which tiles of a source layer are solid, and which rules of the settings apply to a tile. */
#pragma once

#include "extract/extractor.h"

/* Whether a setting picks tiles, which turns detection off. */
bool tmxi_has_tile_filter(const tmxi_options *options);

/* `rule` is the detection rule that won, or is being tried. */
bool tmxi_classify_tile(tmxi_extractor *state, const tmxi_tile_ref *tile, tmxi_detection rule,
                        tmxi_decision *decision);

/* Sets *found to the last item of a setting that has this tile among its TILES, or to NULL. */
bool tmxi_find_tile_rule(tmxi_extractor *state, const tmxi_tile_ref *tile, tmxi_setting_id id,
                         const tmxi_rule **found);

/* Whether an item of a setting names this class, which may be NULL. */
bool tmxi_class_is_chosen(tmxi_extractor *state, tmxi_setting_id id, const char *class_name);

/* Ids without a tileset's name are ambiguous once tiles of two tilesets have come by. Fails then,
 * if a setting from `first` to `last` has such ids. */
bool tmxi_check_bare_ids(tmxi_extractor *state, const tmxi_tile_ref *tile, tmxi_setting_id first,
                         tmxi_setting_id last);

/* Warns of each item that has matched nothing, and could match no tile of any tileset. */
bool tmxi_warn_of_unused_rules(tmxi_extractor *state);
