/* The part of `info` that compares the merges and chains on the map. */
#include "report/report.h"

#include <inttypes.h>

static void put_name(tmxi_buffer *out, size_t choice, int width) {
    const char *name = "chains";
    if (choice < TMXI_MERGE_MODES) {
        for (name = tmxi_setting_of(TMXI_MERGE)->argument; choice--;) {
            name += strcspn(name, "|") + 1;
        }
    }
    tmxi_put_format(out, "%-*.*s", width, (int)strcspn(name, "|"), name);
}

void tmxi_put_text_choices(const tmxi_findings *findings, tmxi_buffer *out) {
    bool has_seams = tmxi_counts_seams(&findings->scene->layout.lattice);
    tmxi_put(out,
             has_seams ? "Choices           seams on: floors   walls  ceilings\n" : "Choices\n");
    for (size_t choice = 0; choice < TMXI_CHOICES; choice++) {
        const tmxi_stats *stats = &findings->stats[choice];
        tmxi_put(out, choice < TMXI_MERGE_MODES ? "  --merge " : "  --shape ");
        put_name(out, choice, 16);
        if (has_seams) {
            tmxi_put_format(out, "%8" PRIu64 " %7" PRIu64 " %9" PRIu64 "  ", stats->floor_seams,
                            stats->wall_seams, stats->ceiling_seams);
        }
        tmxi_put(out, "  ");
        tmxi_put_shape_counts(out, stats->boxes, stats->polygons, stats->circles, stats->chains);
        if (stats->chains) {
            tmxi_put_format(out, " of %" PRIu64 " points", stats->chain_points);
        }
        tmxi_put(out, "\n");
    }
}

void tmxi_put_json_choices(const tmxi_findings *findings, tmxi_buffer *out) {
    for (size_t choice = 0; choice < TMXI_CHOICES; choice++) {
        const tmxi_stats *stats = &findings->stats[choice];
        tmxi_put(out, choice ? ", \"" : "{\"");
        put_name(out, choice, 0);
        tmxi_put_format(out,
                        "\": {\"boxCount\": %" PRIu64 ", \"polygonCount\": %" PRIu64
                        ", \"circleCount\": %" PRIu64 ", \"chainCount\": %" PRIu64
                        ", \"chainPointCount\": %" PRIu64 ", \"seams\": ",
                        stats->boxes, stats->polygons, stats->circles, stats->chains,
                        stats->chain_points);
        if (!tmxi_counts_seams(&findings->scene->layout.lattice)) {
            tmxi_put(out, "null}");
        } else {
            tmxi_put_format(out,
                            "{\"floors\": %" PRIu64 ", \"walls\": %" PRIu64
                            ", \"ceilings\": %" PRIu64 "}}",
                            stats->floor_seams, stats->wall_seams, stats->ceiling_seams);
        }
    }
    tmxi_put(out, "}");
}
