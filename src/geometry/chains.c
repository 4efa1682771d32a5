/* A building of whole cells is traced on the lattice. One with other shapes too is covered with
 * convex pieces, which GEOS unites. */
#include "geometry/chains.h"

#include <stdlib.h>

#include "geometry/cover.h"
#include "geometry/fit.h"

static bool is_chained(const tmxi_pieces *pieces, const tmxi_piece *piece,
                       const tmxi_recipe *recipe) {
    return piece->kind == TMXI_CONVEX && recipe->roles[piece->material].blocks &&
           (piece->is_sliver || !tmxi_fit_is_fine(pieces, piece, recipe->metre));
}

/* Box2D v3 takes no loop of three points, so the longest side gets one in its middle. */
static bool add_loop(const tmxi_pieces *loops, const tmxi_piece *loop, tmxi_pieces *out) {
    if (loop->count != 3) {
        return tmxi_pieces_copy(out, loops, loop);
    }
    const tmxi_corner *corners = tmxi_corners_of(loops, loop);
    size_t longest = tmxi_ring_longest_side(corners, 3);
    tmxi_corner *added = tmxi_pieces_add(out, *loop, 4);
    if (!added) {
        return false;
    }
    for (size_t i = 0; i < 4; i++) {
        added[i] = corners[i > longest ? i - 1 : i];
    }
    added[longest + 1].at = tmxi_fix_point(
        tmxi_times(tmxi_plus(corners[longest].at, corners[(longest + 1) % 3].at), 0.5));
    return true;
}

/* Loops that are too small to hold are dropped, an outer one with its holes. */
static void fit_loops(tmxi_pieces *loops, double metre, tmxi_mishap *slivers) {
    bool has_outer = false;
    for (size_t i = 0; i < loops->list.count; i++) {
        tmxi_piece *loop = &loops->list.items[i];
        tmxi_corner *corners = tmxi_corners_of(loops, loop);
        loop->count = tmxi_fit(TMXI_LOOP, corners, loop->count, metre);
        if (!loop->is_hole) {
            has_outer = tmxi_ring_area(corners, loop->count) > TMXI_FLAT * TMXI_FLAT;
        }
        if (!has_outer && !loop->is_hole) {
            tmxi_mishap_note(slivers, corners->at);
        }
        if (!has_outer || (loop->is_hole && tmxi_fit_is_hairline(corners, loop->count, metre))) {
            loop->count = 0;
        }
    }
    tmxi_pieces_sweep(loops);
}

static bool outline_parts(const tmxi_pieces *parts, const tmxi_piece *first, size_t count,
                          const tmxi_recipe *recipe, double step, tmxi_pieces *loops,
                          tmxi_mishap *slivers, bool *are_sound) {
    tmxi_piece alone = {TMXI_LOOP, first->building, first->material, .first = first->first,
                        .count = first->count};
    tmxi_pieces_clear(loops);
    if (!(count == 1 ? tmxi_pieces_copy(loops, parts, &alone)
                     : tmxi_clip_union(recipe->clipper, parts, first, count, step, loops))) {
        return false;
    }
    *are_sound = loops->list.count > 0;
    fit_loops(loops, recipe->metre, slivers);
    return count == 1 || !loops->list.count ||
           tmxi_clip_are_sound(recipe->clipper, loops, are_sound);
}

/* To drop a corner that is too close to the next can make loops cross. Then the outline is made
 * again on a grid so coarse that no corner needs dropping, which also closes the narrow place. */
static bool unite(const tmxi_pieces *parts, const tmxi_piece *first, size_t count,
                  const tmxi_recipe *recipe, tmxi_shapes *shapes) {
    const double coarse = tmxi_fit_step(recipe->metre);
    const double steps[] = {1 / TMXI_STEPS_PER_PIXEL, coarse, 2 * coarse, 4 * coarse};
    tmxi_pieces loops = {0};
    tmxi_mishap slivers = {0};
    bool are_sound = false;
    bool ok = true;
    for (size_t i = 0; ok && !are_sound && i < TMXI_COUNT(steps); i++) {
        slivers = shapes->slivers;
        ok = outline_parts(parts, first, count, recipe, steps[i], &loops, &slivers, &are_sound);
    }
    for (size_t i = 0; ok && i < (are_sound ? loops.list.count : count); i++) {
        ok = are_sound ? add_loop(&loops, &loops.list.items[i], &shapes->pieces)
                       : tmxi_pieces_copy(&shapes->pieces, parts, &first[i]);
    }
    if (are_sound) {
        shapes->slivers = slivers;
    } else if (ok) {
        tmxi_mishap_note(&shapes->unchained, tmxi_corners_of(parts, first)->at);
    }
    tmxi_pieces_free(&loops);
    return ok;
}

static bool unite_groups(const tmxi_pieces *parts, const tmxi_recipe *recipe, tmxi_shapes *shapes) {
    size_t count = parts->list.count;
    tmxi_pair *order = tmxi_allocate(count, sizeof *order);
    tmxi_piece *sorted = tmxi_allocate(count, sizeof *sorted);
    bool ok = order && sorted;
    for (size_t i = 0; ok && i < count; i++) {
        const tmxi_piece *part = &parts->list.items[i];
        order[i] =
            (tmxi_pair){(uint64_t)part->building << 32 | recipe->roles[part->material].filter, i};
    }
    ok = ok && tmxi_sort(order, count, UINT64_MAX);
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        for (; end < count && order[end].key == order[first].key; end++) {
            sorted[end] = parts->list.items[order[end].value];
        }
        ok = unite(parts, sorted + first, end - first, recipe, shapes);
    }
    free(order);
    free(sorted);
    return ok;
}

static bool all_block(const tmxi_runs *runs, const tmxi_role *roles) {
    size_t done = 0;
    while (done < runs->count && roles[runs->items[done].material].blocks) {
        done += tmxi_runs_of(runs, runs->items[done].material).count;
    }
    return done == runs->count;
}

bool tmxi_make_chains(const tmxi_sheet *sheet, const tmxi_recipe *recipe, tmxi_shapes *shapes,
                      tmxi_runs *runs, tmxi_pieces *pieces) {
    const tmxi_pieces *placed = &sheet->pieces;
    if (!placed->list.count && all_block(&sheet->whole, recipe->roles)) {
        return tmxi_cover_with_loops(sheet, &sheet->whole, recipe, &shapes->pieces);
    }
    bool *is_mixed = tmxi_allocate(sheet->buildings.count, sizeof *is_mixed);
    tmxi_runs traced = {0};
    tmxi_runs covered = {0};
    bool ok = is_mixed != NULL;
    for (size_t i = 0; ok && i < placed->list.count; i++) {
        const tmxi_piece *piece = &placed->list.items[i];
        is_mixed[piece->building] |= is_chained(placed, piece, recipe);
    }
    for (size_t i = 0; ok && i < sheet->whole.count; i++) {
        tmxi_run run = sheet->whole.items[i];
        tmxi_runs *list = is_mixed[run.building] ? &covered : &traced;
        ok = TMXI_PUSH(*(recipe->roles[run.material].blocks ? list : runs), run);
    }
    tmxi_recipe plain = *recipe;
    plain.merge = TMXI_MERGE_HORIZONTAL;
    tmxi_pieces parts = {0};
    ok = ok && tmxi_cover_with_loops(sheet, &traced, recipe, &shapes->pieces) &&
         tmxi_cover_with_pieces(sheet, &covered, &plain, &parts);
    for (size_t i = 0; ok && i < placed->list.count; i++) {
        const tmxi_piece *piece = &placed->list.items[i];
        ok = tmxi_pieces_copy(is_chained(placed, piece, recipe) ? &parts : pieces, placed, piece);
    }
    ok = ok && unite_groups(&parts, recipe, shapes);
    tmxi_pieces_free(&parts);
    free(traced.items);
    free(covered.items);
    free(is_mixed);
    return ok;
}
