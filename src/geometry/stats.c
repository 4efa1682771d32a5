#include "geometry/stats.h"

#include <inttypes.h>

#include "geometry/polygon/clip_error.h"

void tmxi_comparison_free(tmxi_comparison *comparison) {
    tmxi_seam_finder_free(&comparison->seams);
    tmxi_joins_free(&comparison->joins);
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
    tmxi_cell_layer without_cells = *layer;
    without_cells.whole = (tmxi_runs){0};
    const tmxi_cell_layer *to_make = layer;
    if (options->merge == TMXI_MERGE_NONE && options->style == TMXI_MAKES_BOXES) {
        /* One shape for each cell might not fit in memory, so those are only counted. */
        bool are_boxes =
            lattice->kind == TMXI_UPRIGHT || (lattice->kind == TMXI_HEXAGON && lattice->tip == 0);
        for (size_t i = 0; i < layer->whole.count; i++) {
            stats->shapes[are_boxes ? TMXI_BOXES : TMXI_POLYGONS] +=
                (uint64_t)(layer->whole.items[i].end - layer->whole.items[i].start);
        }
        to_make = &without_cells;
        if (!tmxi_seams_add_cells(options->seams, layer, options->classes)) {
            return false;
        }
    }
    tmxi_layer_shapes made = {0};
    bool ok = tmxi_layer_shapes_make(to_make, options, &made) &&
              tmxi_seams_add(options->seams, layer, options->classes, &made);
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
    bool ok = tmxi_seams_begin(options.seams, solids, &stats->seams);
    for (size_t i = 0; ok && i < solids->layers.count; i++) {
        ok = add_layer(&solids->layers.items[i], &options, stats);
    }
    ok = ok || tmxi_clipper_fail(&clipper, (tmxi_subject){.file = file}, "a building", error);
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
