#include "geometry/tally.h"

#include <stdlib.h>

typedef struct {
    tmxi_runs whole; /* The whole cells that block, of any material. */
    tmxi_runs cover; /* Those, and the cells whose other shapes block. */
    tmxi_tally *tally;
    const tmxi_affine *plane;            /* To the screen, if the seams are listed. */
    size_t near_whole[4], near_cover[4]; /* For each of the four ways that a side can face. */
    bool failed;
} surfaces;

/* Diamonds, whose runs are single cells, are painted as the squares that they are at a slant. */
static bool paint(tmxi_grid *grid, const tmxi_lattice *lattice, tmxi_cell cell, int32_t length) {
    cell = lattice->kind == TMXI_DIAMOND ? tmxi_lattice_straighten(lattice, cell) : cell;
    return tmxi_grid_paint(grid, cell.x, cell.y, length, 0);
}

static tmxi_rect squares_of(const tmxi_lattice *lattice, const tmxi_pieces *pieces,
                            const tmxi_piece *piece) {
    if (lattice->kind != TMXI_DIAMOND) {
        return piece->cells;
    }
    tmxi_affine back = tmxi_inverse(lattice->plane);
    tmxi_point one = tmxi_apply(&back, tmxi_corners_of(pieces, piece)[0].at);
    tmxi_point other = tmxi_apply(&back, tmxi_corners_of(pieces, piece)[piece->count / 2].at);
    return (tmxi_rect){(int32_t)round(fmin(one.x, other.x)), (int32_t)round(fmin(one.y, other.y)),
                       (int32_t)round(fabs(one.x - other.x)),
                       (int32_t)round(fabs(one.y - other.y))};
}

static bool find_surfaces(const tmxi_sheet *sheet, const tmxi_recipe *recipe, surfaces *found) {
    const tmxi_role *roles = recipe->roles;
    tmxi_grid grid = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < sheet->whole.count; i++) {
        const tmxi_run *run = &sheet->whole.items[i];
        ok = !roles[run->material].blocks ||
             paint(&grid, recipe->lattice, (tmxi_cell){run->start, run->y}, run->end - run->start);
    }
    ok = ok && tmxi_grid_settle(&grid) && tmxi_grid_runs(&grid, &found->whole);
    for (size_t i = 0; ok && i < sheet->pieces.list.count; i++) {
        const tmxi_piece *piece = &sheet->pieces.list.items[i];
        ok = !roles[piece->material].blocks || piece->kind != TMXI_CONVEX ||
             paint(&grid, recipe->lattice, (tmxi_cell){piece->cells.x, piece->cells.y}, 1);
    }
    ok = ok && tmxi_grid_settle(&grid) && tmxi_grid_runs(&grid, &found->cover);
    tmxi_grid_free(&grid);
    return ok;
}

/* Whether the surface that a cell shows towards `out` goes on in the cell to its left, or above. */
static bool goes_on(surfaces *found, int32_t x, int32_t y, tmxi_cell out) {
    tmxi_cell before = {x - (out.y != 0), y - (out.x != 0)};
    size_t way = (out.x ? 2U : 0U) + (out.x + out.y > 0);
    size_t *near = &found->near_cover[way];
    return tmxi_run_near(&found->whole, before.x, before.y, &found->near_whole[way]) &&
           !tmxi_run_near(&found->cover, x + out.x, y + out.y, near) &&
           !tmxi_run_near(&found->cover, before.x + out.x, before.y + out.y, near);
}

/* The seam lies at the top or left end of the cell's side. */
static void count_seam(surfaces *found, int32_t x, int32_t y, tmxi_cell out) {
    if (!goes_on(found, x, y, out)) {
        return;
    }
    tmxi_tally *tally = found->tally;
    ++*(out.x ? &tally->wall_seams : out.y < 0 ? &tally->floor_seams : &tally->ceiling_seams);
    tmxi_point corner = {x + (out.x > 0), y + (out.y > 0)};
    found->failed |= found->plane && !TMXI_PUSH(tally->seams, tmxi_apply(found->plane, corner));
}

static void count_wall_seams(surfaces *found, tmxi_rect box) {
    count_seam(found, box.x, box.y, (tmxi_cell){-1, 0});
    count_seam(found, box.x + box.width - 1, box.y, (tmxi_cell){1, 0});
}

static void count_seams(surfaces *found, tmxi_rect box) {
    count_seam(found, box.x, box.y, (tmxi_cell){0, -1});
    count_seam(found, box.x, box.y + box.height - 1, (tmxi_cell){0, 1});
    count_wall_seams(found, box);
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

static bool count_all_seams(const tmxi_sheet *sheet, const tmxi_recipe *recipe,
                            const tmxi_shapes *shapes, const tmxi_affine *plane,
                            tmxi_tally *tally) {
    if (recipe->makes_chains || !tmxi_counts_seams(recipe->lattice)) {
        return true;
    }
    surfaces found = {.tally = tally, .plane = plane};
    bool ok = find_surfaces(sheet, recipe, &found);
    if (recipe->merge == TMXI_MERGE_NONE && !plane) { /* Their boxes were not made. */
        ok = ok && count_between_cells(&found, -1, &tally->floor_seams) &&
             count_between_cells(&found, 1, &tally->ceiling_seams);
        for (size_t i = 0; ok && i < found.whole.count; i++) {
            tmxi_run run = found.whole.items[i];
            count_wall_seams(&found, (tmxi_rect){run.start, run.y, run.end - run.start, 1});
        }
    }
    for (size_t i = 0; ok && i < shapes->boxes.count; i++) {
        if (recipe->roles[shapes->boxes.items[i].material].blocks) {
            count_seams(&found, shapes->boxes.items[i].cells);
        }
    }
    for (size_t i = 0; ok && i < shapes->pieces.list.count; i++) {
        const tmxi_piece *piece = &shapes->pieces.list.items[i];
        if (piece->is_whole && recipe->roles[piece->material].blocks) {
            count_seams(&found, squares_of(recipe->lattice, &shapes->pieces, piece));
        }
    }
    free(found.whole.items);
    free(found.cover.items);
    return ok && !found.failed;
}

bool tmxi_find_seams(const tmxi_sheet *sheet, const tmxi_recipe *recipe, const tmxi_shapes *shapes,
                     tmxi_tally *tally) {
    tmxi_affine plane =
        tmxi_then(recipe->lattice->plane, tmxi_move(sheet->offset.x, sheet->offset.y));
    return count_all_seams(sheet, recipe, shapes, &plane, tally);
}

static void count_shapes(const tmxi_shapes *shapes, tmxi_tally *tally) {
    tally->boxes += shapes->boxes.count;
    for (size_t i = 0; i < shapes->pieces.list.count; i++) {
        const tmxi_piece *piece = &shapes->pieces.list.items[i];
        if (piece->kind == TMXI_CONVEX) {
            ++*(tmxi_piece_is_box(&shapes->pieces, piece) ? &tally->boxes : &tally->polygons);
        } else if (piece->kind == TMXI_CIRCLE) {
            tally->circles++;
        } else {
            tally->chains++;
            tally->chain_points += piece->count;
        }
    }
}

bool tmxi_tally_sheet(const tmxi_sheet *sheet, const tmxi_recipe *recipe, tmxi_tally *tally) {
    const tmxi_lattice *lattice = recipe->lattice;
    tmxi_sheet to_make = *sheet;
    if (recipe->merge == TMXI_MERGE_NONE && !recipe->makes_chains) {
        /* A shape a cell is only counted, for it might not fit in memory. */
        bool are_boxes =
            lattice->kind == TMXI_UPRIGHT || (lattice->kind == TMXI_HEXAGON && lattice->tip == 0);
        for (size_t i = 0; i < sheet->whole.count; i++) {
            *(are_boxes ? &tally->boxes : &tally->polygons) +=
                (uint64_t)(sheet->whole.items[i].end - sheet->whole.items[i].start);
        }
        to_make.whole = (tmxi_runs){0};
    }
    tmxi_shapes shapes = {0};
    bool ok = tmxi_shapes_make(&to_make, recipe, &shapes) &&
              count_all_seams(sheet, recipe, &shapes, NULL, tally);
    if (ok) {
        count_shapes(&shapes, tally);
    }
    tmxi_shapes_free(&shapes);
    return ok;
}
