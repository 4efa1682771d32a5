#include "extract/limits.h"

/* A material is written on each of its objects. Each filter's chains are a pass over the map. */
enum { MAX_MATERIAL_SIZE = 4096, MAX_FILTERS = 1000 };

/* Cutting a polygon up takes quadratic time, and each crossing adds a part. */
enum { MAX_POLYGON_POINTS = 10000, MAX_CROSSINGS = 1000, MAX_POINTS_DRAWN = 1 << 22 };

enum { MAX_POINTS_PLACED = 50000000 };

bool tmxi_limited_material(tmxi_scene *scene, const tmxi_material_source *source, uint32_t *index) {
    tmxi_materials *materials = &scene->materials;
    if (!tmxi_material_of(materials, scene->map, source, scene->rules[TMXI_GROUP_BY], index)) {
        return tmxi_no_memory(scene->error);
    }
    if (strlen(materials->list.items[*index].signature) > MAX_MATERIAL_SIZE) {
        return TMXI_FAIL_AT(scene->error, TMXI_OVER_LIMIT, &scene->map->source,
                            source->layer->span.start,
                            "the material of %s is over the limit of %d bytes; shorten its name, "
                            "or group by fewer or shorter properties",
                            source->owner, MAX_MATERIAL_SIZE);
    }
    return materials->by_filter.count <= MAX_FILTERS ||
           TMXI_FAIL_AT(scene->error, TMXI_OVER_LIMIT, &scene->map->source,
                        source->layer->span.start,
                        "with %s, the map is over the limit of %d pairs of category and mask; let "
                        "more things share one",
                        source->owner, MAX_FILTERS);
}

/* Whether `one` and `other` lie on different sides of the line through `from` and `to`. */
static bool are_parted(tmxi_point from, tmxi_point to, tmxi_point one, tmxi_point other) {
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
           are_parted(from, to, one, other) && are_parted(one, other, from, to);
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

bool tmxi_check_outline(tmxi_scene *scene, const char *owner, const tmxi_shapes *outline) {
    const char *file = scene->map->source.name;
    size_t count = outline->corners.count;
    bool is_polygon = outline->list.count && outline->list.items->kind == TMXI_LOOP;
    if (is_polygon && count > MAX_POLYGON_POINTS) {
        return TMXI_FAIL(scene->error, TMXI_OVER_LIMIT, file,
                         "%s has a polygon of %zu points, over the limit of %d; simplify or "
                         "split it",
                         owner, count, MAX_POLYGON_POINTS);
    }
    if (is_polygon && is_tangled(outline->corners.items, count)) {
        return TMXI_FAIL(scene->error, TMXI_OVER_LIMIT, file,
                         "%s has a polygon that crosses itself more than %d times; redraw it",
                         owner, MAX_CROSSINGS);
    }
    scene->points_drawn += count ? count : 1;
    return scene->points_drawn <= MAX_POINTS_DRAWN ||
           TMXI_FAIL(scene->error, TMXI_OVER_LIMIT, file,
                     "with %s, the shapes of objects and tiles are over the limit of %d "
                     "points; simplify them, or split the map",
                     owner, MAX_POINTS_DRAWN);
}

static bool refuse_shapes(tmxi_scene *scene, const char *things, const char *remedy) {
    return TMXI_FAIL(scene->error, TMXI_OVER_LIMIT, scene->map->source.name,
                     "what is solid is over the limit of %d %s; %s", TMXI_MAX_RUNS, things, remedy);
}

bool tmxi_refuse_runs(tmxi_scene *scene) {
    return refuse_shapes(scene, "runs of cells", "choose fewer layers, or split the map");
}

bool tmxi_check_runs(tmxi_scene *scene, const tmxi_cell_layers *cell_layers) {
    bool is_shifted = tmxi_lattice_is_shifted(&scene->layout.lattice);
    bool is_unmerged = is_shifted || tmxi_config_is(scene->config, TMXI_MERGE, "none");
    uint64_t count = 0;
    /* Most maps are too small to be worth counting. */
    for (size_t s = 0; scene->map->cell_count > TMXI_MAX_RUNS && s < cell_layers->count; s++) {
        const tmxi_grid *grid = &cell_layers->items[s].grid;
        for (size_t i = 0; i < grid->words.count; i++) {
            uint64_t bits = grid->words.items[i].bits;
            count += tmxi_count_bits(is_unmerged ? bits : bits & ~(bits << 1));
        }
    }
    if (count <= TMXI_MAX_RUNS) {
        return true;
    }
    return is_unmerged ? refuse_shapes(scene, "cells that are not merged",
                                       is_shifted ? "split the map" : "choose another --merge")
                       : tmxi_refuse_runs(scene);
}

bool tmxi_check_placed(tmxi_scene *scene, const tmxi_layer *layer, uint64_t points) {
    return (scene->points_placed += points) <= MAX_POINTS_PLACED ||
           TMXI_FAIL_AT(scene->error, TMXI_OVER_LIMIT, &scene->map->source, layer->span.start,
                        "with layer \"%.200s\", the tile shapes in all cells are over the limit of "
                        "%d points; simplify them, split the map, or pass --full-cells",
                        layer->name, MAX_POINTS_PLACED);
}
