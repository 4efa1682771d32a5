/* Which tiles of a layer the filters and the rules of detection choose. */
#pragma once

#include "extract/extractor.h"

/* Whether a setting picks tiles, which turns detection off. */
bool tmxi_has_tile_filter(const tmxi_options *options);

/* False if the settings choose layers or tiles themselves. */
bool tmxi_uses_detection(const tmxi_options *options);

/* Sets *used, for free(), to the gids on a tile layer in order, each with its number of cells.
 * There are as many as in the layer's `used_tiles`. The cells are decoded only once for this. */
bool tmxi_list_used_tiles(tmxi_extractor *state, tmxi_source_layer *source, tmxi_pair **used);

/* Whether a rule of detection finds a tile, and the settings let it be solid. */
bool tmxi_classify_tile(tmxi_extractor *state, const tmxi_source_layer *source,
                        const tmxi_tile_ref *tile, tmxi_detection rule, bool *is_found);

/* Once the sources are settled: what the filters and the detection make of a tile, and what comes
 * of that after tmxi_judge. */
bool tmxi_decide_tile(tmxi_extractor *state, const tmxi_source_layer *source,
                      const tmxi_tile_ref *tile, tmxi_decision *chosen, tmxi_decision *decision);
