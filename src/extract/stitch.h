/* Stitching: the solids of a world's maps become those of one infinite map. */
#pragma once

#include "geometry/solids.h"
#include "settings/settings.h"
#include "tiled/map.h"

typedef struct {
    const tmxi_map *map;
    tmxc_placed_map place;
    bool has_border;
    /* Not yet labelled. Stitching takes their memory, and leaves only `layout` and `source`. */
    tmxi_solids *solids;
} tmxi_part;

/* The layout of a world of these maps, of which there is one at least: an infinite map with the
 * cells that most of them have. It fails if a map's own layout is not valid. */
bool tmxi_stitched_layout(const tmxi_part *parts, size_t count, tmxi_layout *layout,
                          tmxc_error *error);

/* Fills `solids`, which are zero but for their layout, and are then ready to be labelled. `world`
 * stands for the world file in messages. */
bool tmxi_stitch(const tmxi_map *world, const tmxi_options *options, const tmxi_part *parts,
                 size_t count, tmxi_solids *solids, tmxc_error *error);
