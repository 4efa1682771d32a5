#include "geometry/stats.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/table.h"
#include "geometry/polygon/clip_error.h"

typedef struct {
    tmxi_runs whole; /* The whole cells that block, of any material. */
    tmxi_runs cover; /* Those, and the cells whose other shapes block. */
    tmxi_stats *stats;
    const tmxi_affine *plane;            /* To the screen, if the seams are listed. */
    size_t near_whole[4], near_cover[4]; /* For each of the four ways that a side can face. */
    /* Where blocking classes overlap, a box may end on another, and several may share a seam. */
    bool overlap;
    tmxi_table counted[4]; /* If they do: the cells with a seam so far, for each way. */
    bool failed;
} surfaces;

/* Diamonds, whose runs are single cells, are painted as the squares that they are at a slant. */
static bool paint(tmxi_grid *grid, const tmxi_lattice *lattice, tmxi_cell cell, int32_t length) {
    cell = lattice->kind == TMXI_DIAMOND ? tmxi_lattice_straighten(lattice, cell) : cell;
    return tmxi_grid_paint(grid, cell.x, cell.y, length, 0);
}

static tmxi_rect squares_of(const tmxi_lattice *lattice, const tmxi_shapes *shapes,
                            const tmxi_shape *shape) {
    if (lattice->kind != TMXI_DIAMOND) {
        return shape->cells;
    }
    tmxi_affine back = tmxi_inverse(lattice->plane);
    tmxi_point one = tmxi_apply(&back, tmxi_corners_of(shapes, shape)[0].at);
    tmxi_point other = tmxi_apply(&back, tmxi_corners_of(shapes, shape)[shape->count / 2].at);
    return (tmxi_rect){(int32_t)round(fmin(one.x, other.x)), (int32_t)round(fmin(one.y, other.y)),
                       (int32_t)round(fabs(one.x - other.x)),
                       (int32_t)round(fabs(one.y - other.y))};
}

static bool find_surfaces(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                          surfaces *found) {
    const tmxi_collision_class *classes = options->classes;
    tmxi_grid grid = {0};
    int64_t surplus = 0; /* Of painted cells over different ones. */
    bool ok = true;
    for (size_t i = 0; ok && i < layer->whole.count; i++) {
        const tmxi_run *run = &layer->whole.items[i];
        surplus += classes[run->material].blocks ? run->end - run->start : 0;
        ok = !classes[run->material].blocks ||
             paint(&grid, options->lattice, (tmxi_cell){run->start, run->y}, run->end - run->start);
    }
    ok = ok && tmxi_grid_normalize(&grid) && tmxi_grid_runs(&grid, &found->whole);
    for (size_t i = 0; i < found->whole.count; i++) {
        surplus -= found->whole.items[i].end - found->whole.items[i].start;
    }
    found->overlap = surplus > 0;
    for (size_t i = 0; ok && i < layer->shapes.list.count; i++) {
        const tmxi_shape *shape = &layer->shapes.list.items[i];
        ok = !classes[shape->material].blocks || shape->kind != TMXI_CONVEX ||
             paint(&grid, options->lattice, (tmxi_cell){shape->cells.x, shape->cells.y}, 1);
    }
    ok = ok && tmxi_grid_normalize(&grid) && tmxi_grid_runs(&grid, &found->cover);
    tmxi_grid_free(&grid);
    return ok;
}

static size_t way_of(tmxi_cell out) {
    return (out.x ? 2U : 0U) + (out.x + out.y > 0);
}

/* Whether the surface that a cell has on its side `out` continues in the cell to its left, or
 * above. */
static bool surface_continues(surfaces *found, int32_t x, int32_t y, tmxi_cell out) {
    tmxi_cell before = {x - (out.y != 0), y - (out.x != 0)};
    size_t way = way_of(out);
    size_t *near = &found->near_cover[way];
    return tmxi_run_near(&found->whole, before.x, before.y, &found->near_whole[way]) &&
           !tmxi_run_near(&found->cover, x + out.x, y + out.y, near) &&
           !tmxi_run_near(&found->cover, before.x + out.x, before.y + out.y, near);
}

/* Whether a cell is solid, and has no seam yet on its side `out`. */
static bool is_new_seam(surfaces *found, int32_t x, int32_t y, tmxi_cell out) {
    uint64_t *count = tmxi_table_slot(&found->counted[way_of(out)], tmxi_cell_key(x, y));
    found->failed |= !count;
    return count && !(*count)++ && tmxi_run_at(&found->whole, x, y);
}

/* The seam lies at the top or left end of the cell's side. */
static void count_seam(surfaces *found, int32_t x, int32_t y, tmxi_cell out) {
    if (!surface_continues(found, x, y, out) ||
        (found->overlap && !is_new_seam(found, x, y, out))) {
        return;
    }
    tmxi_stats *stats = found->stats;
    ++*(out.x ? &stats->wall_seams : out.y < 0 ? &stats->floor_seams : &stats->ceiling_seams);
    tmxi_point corner = {x + (out.x > 0), y + (out.y > 0)};
    found->failed |= found->plane && !TMXI_PUSH(stats->seams, tmxi_apply(found->plane, corner));
}

static void count_wall_seams(surfaces *found, tmxi_rect box) {
    count_seam(found, box.x, box.y, (tmxi_cell){-1, 0});
    count_seam(found, box.x + box.width - 1, box.y, (tmxi_cell){1, 0});
}

static void count_seams(surfaces *found, tmxi_rect box) {
    count_seam(found, box.x, box.y, (tmxi_cell){0, -1});
    count_seam(found, box.x, box.y + box.height - 1, (tmxi_cell){0, 1});
    count_wall_seams(found, box);
    if (found->overlap) {
        count_seam(found, box.x + box.width, box.y, (tmxi_cell){0, -1});
        count_seam(found, box.x + box.width, box.y + box.height - 1, (tmxi_cell){0, 1});
        count_wall_seams(found, (tmxi_rect){box.x, box.y + box.height, box.width, 1});
    }
}

static bool count_between_cells(const surfaces *found, int dy, uint64_t *seams) {
    tmxi_runs bare = {0};
    bool ok = tmxi_runs_uncovered(&found->whole, &found->cover, dy, &bare);
    for (size_t i = 0; ok && i < bare.count; i++) {
        *seams += (uint64_t)(bare.items[i].end - bare.items[i].start) - 1;
    }
    free(bare.items);
    return ok;
}

static bool count_all_seams(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                            const tmxi_layer_shapes *made, const tmxi_affine *plane,
                            tmxi_stats *stats) {
    if (options->style == TMXI_MAKES_CHAINS || !tmxi_counts_seams(options->lattice)) {
        return true;
    }
    surfaces found = {.stats = stats, .plane = plane};
    bool ok = find_surfaces(layer, options, &found);
    if (options->merge == TMXI_MERGE_NONE && !plane) { /* Their boxes were not made. */
        ok = ok && count_between_cells(&found, -1, &stats->floor_seams) &&
             count_between_cells(&found, 1, &stats->ceiling_seams);
        for (size_t i = 0; ok && i < found.whole.count; i++) {
            tmxi_run run = found.whole.items[i];
            count_wall_seams(&found, (tmxi_rect){run.start, run.y, run.end - run.start, 1});
        }
    }
    for (size_t i = 0; ok && i < made->boxes.count; i++) {
        if (options->classes[made->boxes.items[i].material].blocks) {
            count_seams(&found, made->boxes.items[i].cells);
        }
    }
    for (size_t i = 0; ok && i < made->shapes.list.count; i++) {
        const tmxi_shape *shape = &made->shapes.list.items[i];
        if (shape->is_whole && options->classes[shape->material].blocks) {
            count_seams(&found, squares_of(options->lattice, &made->shapes, shape));
        }
    }
    free(found.whole.items);
    free(found.cover.items);
    for (size_t way = 0; way < TMXI_COUNT(found.counted); way++) {
        tmxi_table_free(&found.counted[way]);
    }
    return ok && !found.failed;
}

bool tmxi_stats_list_seams(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                           const tmxi_layer_shapes *made, tmxi_stats *stats) {
    tmxi_affine plane =
        tmxi_then(options->lattice->plane, tmxi_translate(layer->offset.x, layer->offset.y));
    return count_all_seams(layer, options, made, &plane, stats);
}

void tmxi_stats_count_shapes(const tmxi_layer_shapes *made, tmxi_stats *stats) {
    stats->shapes[TMXI_BOXES] += made->boxes.count;
    for (size_t i = 0; i < made->shapes.list.count; i++) {
        tmxi_collider_kind kind = tmxi_kind_of(&made->shapes, &made->shapes.list.items[i]);
        stats->shapes[kind]++;
        stats->chain_points += kind == TMXI_CHAINS ? made->shapes.list.items[i].count : 0;
    }
}

static bool add_layer(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                      tmxi_stats *stats) {
    const tmxi_lattice *lattice = options->lattice;
    tmxi_cell_layer to_make = *layer;
    if (options->merge == TMXI_MERGE_NONE && options->style == TMXI_MAKES_BOXES) {
        /* One shape for each cell might not fit in memory, so those are only counted. */
        bool are_boxes =
            lattice->kind == TMXI_UPRIGHT || (lattice->kind == TMXI_HEXAGON && lattice->tip == 0);
        for (size_t i = 0; i < layer->whole.count; i++) {
            stats->shapes[are_boxes ? TMXI_BOXES : TMXI_POLYGONS] +=
                (uint64_t)(layer->whole.items[i].end - layer->whole.items[i].start);
        }
        to_make.whole = (tmxi_runs){0};
    }
    tmxi_layer_shapes made = {0};
    bool ok = tmxi_layer_shapes_make(&to_make, options, &made) &&
              count_all_seams(layer, options, &made, NULL, stats);
    if (ok) {
        tmxi_stats_count_shapes(&made, stats);
    }
    tmxi_layer_shapes_free(&made);
    return ok;
}

bool tmxi_stats_of(const tmxi_solids *solids, tmxi_shape_options options, const char *file,
                   tmxi_stats *stats, tmxc_error *error) {
    tmxi_clipper clipper = {0};
    options.lattice = &solids->layout.lattice;
    options.classes = solids->classes.items;
    options.clipper = &clipper;
    bool ok = true;
    for (size_t i = 0; ok && i < solids->layers.count; i++) {
        ok = add_layer(&solids->layers.items[i], &options, stats) ||
             tmxi_clipper_fail(&clipper, (tmxi_subject){.file = file}, "a building", error);
    }
    tmxi_clipper_free(&clipper);
    return ok;
}

void tmxi_put_shape_counts(tmxi_buffer *out, const uint64_t counts[TMXI_KINDS]) {
    static const char *const names[TMXI_KINDS][2] = {
        {"box", "boxes"}, {"polygon", "polygons"}, {"circle", "circles"}, {"chain", "chains"}};
    const char *before = "";
    for (size_t i = 0; i < TMXI_KINDS; i++) {
        if (counts[i]) {
            tmxi_put_format(out, "%s%" PRIu64 " %s", before, counts[i], names[i][counts[i] != 1]);
            before = ", ";
        }
    }
    tmxi_put(out, *before ? "" : "0 boxes");
}
