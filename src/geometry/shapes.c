#include "geometry/shapes.h"

#include <stdlib.h>

#include "geometry/chains.h"
#include "geometry/cover.h"
#include "geometry/fit.h"
#include "geometry/join.h"
#include "geometry/slopes.h"

/* Fills `left` with the runs that remain when the strokes of `taken` are painted over them. */
static bool leave_out(const tmxi_sheet *sheet, const tmxi_runs *runs, const tmxi_lattice *lattice,
                      tmxi_grid *taken, tmxi_runs *left) {
    tmxi_grid grid = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < runs->count; i++) {
        const tmxi_run *run = &runs->items[i];
        ok = tmxi_grid_paint(&grid, run->start, run->y, run->end - run->start, run->material);
    }
    ok = ok && tmxi_grid_absorb(&grid, taken) && tmxi_grid_settle(&grid) &&
         tmxi_sheet_runs(sheet, lattice, &grid, left);
    tmxi_grid_free(&grid);
    return ok;
}

static bool join_pieces(tmxi_pieces *pieces, const tmxi_runs *runs, const tmxi_recipe *recipe,
                        tmxi_grid *taken) {
    if (!tmxi_pieces_order(pieces) ||
        (recipe->lattice->kind == TMXI_UPRIGHT && !tmxi_join_slopes(pieces, runs, recipe, taken)) ||
        !tmxi_join_convex(pieces, recipe->roles)) {
        return false;
    }
    for (size_t i = 0; i < pieces->list.count; i++) { /* Some turn out to be boxes. */
        tmxi_piece *piece = &pieces->list.items[i];
        if (piece->kind == TMXI_CONVEX) {
            piece->count =
                tmxi_ring_straighten(tmxi_corners_of(pieces, piece), piece->count, true, TMXI_FLAT);
        }
    }
    return tmxi_join_boxes(pieces, recipe->roles) && tmxi_join_lines(pieces);
}

static bool fill(const tmxi_sheet *sheet, const tmxi_runs *runs, tmxi_pieces *pieces,
                 const tmxi_recipe *recipe, tmxi_shapes *shapes) {
    tmxi_grid taken = {0};
    tmxi_runs left = {0};
    bool ok = !pieces->list.count || recipe->merge == TMXI_MERGE_NONE ||
              join_pieces(pieces, runs, recipe, &taken);
    if (ok && taken.words.count) {
        ok = leave_out(sheet, runs, recipe->lattice, &taken, &left);
        runs = &left;
    }
    ok = ok && tmxi_pieces_copy_all(&shapes->pieces, pieces) &&
         (recipe->lattice->kind == TMXI_UPRIGHT
              ? tmxi_merge(runs, recipe->roles, sheet->buildings.count, recipe->merge,
                           &shapes->boxes)
              : tmxi_cover_with_pieces(sheet, runs, recipe, &shapes->pieces));
    tmxi_grid_free(&taken);
    free(left.items);
    return ok;
}

/* Whole cells stay exact, and loops were fitted when they were made. */
static void finish(tmxi_shapes *shapes, double metre) {
    for (size_t i = 0; i < shapes->pieces.list.count; i++) {
        tmxi_piece *piece = &shapes->pieces.list.items[i];
        tmxi_corner *corners = tmxi_corners_of(&shapes->pieces, piece);
        if (piece->kind != TMXI_LOOP) {
            piece->count = piece->is_whole
                               ? tmxi_ring_straighten(corners, piece->count, true, TMXI_FLAT)
                               : tmxi_fit(piece->kind, corners, piece->count, metre);
        }
        if (!piece->count && !piece->is_sliver) {
            tmxi_mishap_note(&shapes->slivers, corners->at);
        } else if (piece->kind != TMXI_LINE) {
            tmxi_ring_start_at_top(corners, piece->count);
        }
    }
}

bool tmxi_shapes_make(const tmxi_sheet *sheet, const tmxi_recipe *recipe, tmxi_shapes *shapes) {
    tmxi_runs runs = {0};
    tmxi_pieces pieces = {0};
    bool ok = (recipe->makes_chains ? tmxi_make_chains(sheet, recipe, shapes, &runs, &pieces)
                                    : tmxi_pieces_copy_all(&pieces, &sheet->pieces)) &&
              fill(sheet, recipe->makes_chains ? &runs : &sheet->whole, &pieces, recipe, shapes);
    free(runs.items);
    tmxi_pieces_free(&pieces);
    if (ok) {
        finish(shapes, recipe->metre);
    }
    return ok && tmxi_pieces_order(&shapes->pieces);
}

void tmxi_shapes_free(tmxi_shapes *shapes) {
    free(shapes->boxes.items);
    tmxi_pieces_free(&shapes->pieces);
    *shapes = (tmxi_shapes){0};
}
