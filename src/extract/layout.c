#include "extract/steps.h"

#include "base/text.h"
#include "tiled/placement.h"

enum { ORTHOGONAL, ISOMETRIC, OBLIQUE, STAGGERED, HEXAGONAL, ORIENTATIONS };

static bool lay_out_rows(const tmxi_map *map, int orientation, tmxi_layout *layout,
                         tmxc_error *error) {
    double width = map->tile_width;
    double height = map->tile_height;
    tmxi_affine plane = {{width, 0}, {0, height}, tmxi_map_projection(map).origin};
    if (orientation == ISOMETRIC) {
        plane.across = (tmxi_point){width / 2, height / 2};
        plane.down = (tmxi_point){-width / 2, height / 2};
    } else if (orientation == OBLIQUE) {
        plane.across.y = map->skew_y;
        plane.down.x = map->skew_x;
    }
    bool is_upright = plane.across.y == 0 && plane.down.x == 0;
    layout->lattice =
        (tmxi_lattice){.kind = is_upright ? TMXI_UPRIGHT : TMXI_SLANTED, .plane = plane};
    layout->anchor = (tmxi_point){plane.origin.x + plane.down.x, height};
    layout->bottom = map->height * plane.down.y + fmax(0, map->width * plane.across.y);
    return tmxi_determinant(&plane) != 0 ||
           TMXI_FAIL_AT(error, TMXI_BAD_VALUE, &map->source, map->span.start,
                        "the map's skew flattens its cells to lines; lower skewx or skewy");
}

/* Tiled halves these sizes as whole numbers. */
static bool lay_out_shifted(const tmxi_map *map, int32_t side, tmxi_layout *layout,
                            tmxc_error *error) {
    bool has_columns = tmxi_same(map->stagger_axis, "x");
    int32_t half = (has_columns ? map->tile_height : map->tile_width) / 2;
    int32_t over = has_columns ? map->tile_width : map->tile_height;
    if (side < 0 || side > over) {
        return TMXI_FAIL_AT(error, TMXI_BAD_VALUE, &map->source, map->span.start,
                            "the map's hexsidelength is %d; make it from 0 to %d", side, over);
    }
    int32_t tip = (over - side) / 2;
    if (!half || !(tip + side)) {
        return TMXI_FAIL_AT(error, TMXI_BAD_VALUE, &map->source, map->span.start,
                            "a %s map's cells need a size of 2x2 or more; enlarge them",
                            map->orientation);
    }
    tmxi_lattice lattice =
        tmxi_lattice_shifted(has_columns, tmxi_same(map->stagger_index, "even"), half, tip, side);
    layout->lattice = lattice;
    layout->anchor = tmxi_lattice_top_left(&lattice, (tmxi_cell){0, 0});
    layout->anchor.y += has_columns ? 2 * lattice.half : lattice.step + lattice.tip;
    layout->bottom = has_columns ? (2.0 * map->height + (map->width > 1)) * lattice.half
                                 : map->height * lattice.step + lattice.tip;
    return true;
}

bool tmxi_layout_of(const tmxi_map *map, tmxi_layout *layout, tmxc_error *error) {
    static const char *const names[ORIENTATIONS] = {"orthogonal", "isometric", "oblique",
                                                    "staggered", "hexagonal"};
    int orientation = 0;
    while (orientation < ORIENTATIONS && !tmxi_same(map->orientation, names[orientation])) {
        orientation++;
    }
    if (orientation == ORIENTATIONS) {
        return TMXI_FAIL_AT(error, TMXI_BAD_VALUE, &map->source, map->span.start,
                            "the map's orientation is \"%.40s\"; make it orthogonal, isometric, "
                            "oblique, staggered or hexagonal",
                            map->orientation);
    }
    *layout = (tmxi_layout){.orientation = names[orientation],
                            .width = map->width,
                            .height = map->height,
                            .tile_width = map->tile_width,
                            .tile_height = map->tile_height,
                            .infinite = map->infinite};
    bool ok =
        orientation < STAGGERED
            ? lay_out_rows(map, orientation, layout, error)
            : lay_out_shifted(map, orientation == HEXAGONAL ? map->hex_side : 0, layout, error);
    layout->bottom = map->infinite ? 0 : layout->bottom;
    return ok;
}
