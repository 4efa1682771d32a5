#include "extract/limits.h"

#include "geometry/rects/merge.h"
#include "tiled/cells/cells.h"

/* Cutting a polygon up takes quadratic time, and each crossing adds a part. */
enum { MAX_POLYGON_POINTS = 10000, MAX_CROSSINGS = 1000, MAX_POINTS_DRAWN = 1 << 22 };

enum { MAX_POINTS_PLACED = 50000000 };

/* Whether `one` and `other` lie on different sides of the line through `from` and `to`. */
static bool are_on_opposite_sides(tmxi_point from, tmxi_point to, tmxi_point one,
                                  tmxi_point other) {
    tmxi_point way = tmxi_minus(to, from);
    return tmxi_cross(way, tmxi_minus(one, from)) * tmxi_cross(way, tmxi_minus(other, from)) < 0;
}

static bool overlap(double from, double to, double one, double other) {
    return (from >= one || from >= other || to >= one || to >= other) &&
           (from <= one || from <= other || to <= one || to <= other);
}

/* The first test keeps rounding from crossing two sides that lie along one line. */
static bool cross(tmxi_point from, tmxi_point to, tmxi_point one, tmxi_point other) {
    return overlap(from.x, to.x, one.x, other.x) && overlap(from.y, to.y, one.y, other.y) &&
           are_on_opposite_sides(from, to, one, other) &&
           are_on_opposite_sides(one, other, from, to);
}

static bool is_tangled(const tmxi_corner *corners, size_t count) {
    size_t crossings = 0;
    for (size_t i = 2; count * count / 2 > MAX_CROSSINGS && i < count; i++) {
        tmxi_point to = corners[(i + 1) % count].at;
        for (size_t j = 1; j < i; j++) {
            crossings += cross(corners[i].at, to, corners[j - 1].at, corners[j].at);
        }
        if (crossings > MAX_CROSSINGS) {
            return true;
        }
    }
    return false;
}

bool tmxi_check_outline(const tmxi_map *map, tmxi_owner owner, const tmxi_shapes *outline,
                        uint64_t *total, tmxc_error *error) {
    const tmxi_subject *subject =
        TMXI_ABOUT(TMXI_OVER_LIMIT, .file = map->source.name, TMXI_OF(owner));
    size_t count = outline->corners.count;
    bool is_polygon = outline->list.count && outline->list.items->kind == TMXI_LOOP;
    if (is_polygon && count > MAX_POLYGON_POINTS) {
        return TMXI_FAIL_ABOUT(
            error, subject,
            "%s has a polygon of %zu points, over the limit of %d; simplify or split it",
            owner.words, count, MAX_POLYGON_POINTS);
    }
    if (is_polygon && is_tangled(outline->corners.items, count)) {
        return TMXI_FAIL_ABOUT(error, subject,
                               "%s has a polygon that crosses itself more than %d times; redraw it",
                               owner.words, MAX_CROSSINGS);
    }
    return (*total += count ? count : 1) <= MAX_POINTS_DRAWN ||
           TMXI_FAIL_ABOUT(error, subject,
                           "with %s, the shapes of objects and tiles are over the limit of %d "
                           "points; simplify them, or split the map",
                           owner.words, MAX_POINTS_DRAWN);
}

bool tmxi_check_run_count(const tmxi_map *map, uint64_t count, tmxc_error *error) {
    return count <= TMXI_MAX_RUNS || TMXI_FAIL(error, TMXI_OVER_LIMIT, map->source.name,
                                               "what is solid is over the limit of %d runs of "
                                               "cells; choose fewer layers, or split the map",
                                               TMXI_MAX_RUNS);
}

bool tmxi_check_map_size(const tmxi_map *map, const char *setting, tmxc_error *error) {
    return (map->width > 0 && map->height > 0 &&
            (int64_t)map->width * map->height <= TMXI_MAX_LAYER_CELLS) ||
           TMXI_FAIL_ABOUT(
               error,
               TMXI_ABOUT(TMXI_OVER_LIMIT, TMXI_AT(&map->source, map->span.start),
                          .setting = setting),
               "the map is %dx%d cells, and the setting %s needs from 1 to %d; resize it",
               map->width, map->height, setting, TMXI_MAX_LAYER_CELLS);
}

bool tmxi_check_runs(const tmxi_map *map, const tmxi_options *options, const tmxi_solids *solids,
                     tmxc_error *error) {
    bool is_shifted = tmxi_lattice_is_shifted(&solids->layout.lattice);
    bool is_unmerged = is_shifted || options->merge == TMXI_MERGE_NONE;
    uint64_t count = 0;
    uint64_t most =
        map->cell_count + 5 * (uint64_t)fmin(fabs((double)map->width * map->height), 1e9);
    /* Most maps are too small to be worth counting, even if they are filled and walled in. */
    for (size_t layer = 0; most > TMXI_MAX_RUNS && layer < solids->layers.count; layer++) {
        const tmxi_grid *grid = &solids->layers.items[layer].grid;
        for (size_t i = 0; i < grid->words.count; i++) {
            uint64_t bits = grid->words.items[i].bits;
            uint32_t tag = grid->words.items[i].tag;
            bool is_in_columns =
                tag != TMXI_SHAPED && !tmxi_joins_sideways(&solids->classes.items[tag]);
            count += tmxi_count_bits(is_unmerged || is_in_columns ||
                                             solids->layers.items[layer].is_separate
                                         ? bits
                                         : bits & ~(bits << 1));
        }
    }
    if (is_unmerged && count > TMXI_MAX_RUNS) {
        return TMXI_FAIL_ABOUT(error,
                               TMXI_ABOUT(TMXI_OVER_LIMIT, .file = map->source.name,
                                          .setting = is_shifted ? NULL : "merge",
                                          .advice = is_shifted ? NULL : "; choose another --merge"),
                               "what is solid is over the limit of %d cells that are not merged%s",
                               TMXI_MAX_RUNS, is_shifted ? "; split the map" : "");
    }
    return tmxi_check_run_count(map, count, error);
}

bool tmxi_check_world(const tmxi_map *world, const tmxi_solids *added, tmxi_world_totals *totals,
                      tmxc_error *error) {
    for (size_t i = 0; i < added->layers.count; i++) {
        const tmxi_cell_layer *layer = &added->layers.items[i];
        totals->words += layer->grid.words.count;
        totals->points += layer->shapes.corners.count;
        totals->layers += !tmxi_same_point(layer->offset, (tmxi_point){0, 0});
    }
    bool has_too_many_points = totals->points > MAX_POINTS_PLACED;
    if (has_too_many_points || totals->layers > TMXI_MAX_LAYERS) {
        return TMXI_FAIL(error, TMXI_OVER_LIMIT, world->source.name,
                         "its maps together are over the limit of %d %s; split the world",
                         has_too_many_points ? MAX_POINTS_PLACED : TMXI_MAX_LAYERS,
                         has_too_many_points ? "points in shapes" : "solid layers with offsets");
    }
    return tmxi_check_run_count(world, totals->words, error);
}

bool tmxi_check_placed(const tmxi_map *map, const tmxi_layer *layer, uint64_t points,
                       tmxc_error *error) {
    return points <= MAX_POINTS_PLACED ||
           TMXI_FAIL_ABOUT(error,
                           TMXI_ABOUT(TMXI_OVER_LIMIT, TMXI_AT(&map->source, layer->span.start),
                                      .layer = layer->name, .setting = "full-cells",
                                      .advice = ", or pass --full-cells"),
                           "with layer \"%.200s\", the tile shapes in all cells are over the limit "
                           "of %d points; simplify them, split the map",
                           layer->name, MAX_POINTS_PLACED);
}
