/* The part of `info` that compares the merges, chains and polygons on the map. */
#include "report/report.h"

#include <inttypes.h>

static void put_name(tmxi_buffer *out, size_t choice, int width) {
    size_t start = out->size;
    bool is_merge = choice < TMXI_MERGE_MODES;
    tmxi_put_choice(out, is_merge ? TMXI_MERGE : TMXI_SHAPE,
                    is_merge ? (int)choice : (int)tmxi_choice_style(choice));
    tmxi_put_format(out, "%*s", width ? width - (int)(out->size - start) : 0, "");
}

void tmxi_put_json_counts(tmxi_buffer *out, const tmxi_stats *stats) {
    static const char *const names[TMXI_KINDS] = {"box", "polygon", "circle", "chain"};
    for (size_t i = 0; i < TMXI_KINDS; i++) {
        tmxi_put_format(out, "%s\"%sCount\": %" PRIu64, i ? ", " : "", names[i], stats->shapes[i]);
    }
}

void tmxi_put_text_choices(const tmxi_findings *findings, tmxi_buffer *out) {
    tmxi_put(out, "Choices           seams on: floors   walls  ceilings\n");
    for (size_t choice = 0; choice < TMXI_CHOICES; choice++) {
        const tmxi_stats *stats = &findings->choices[choice];
        tmxi_put(out, choice < TMXI_MERGE_MODES ? "  --merge " : "  --shape ");
        put_name(out, choice, 16);
        const uint64_t *seams = stats->seams.counts;
        tmxi_put_format(out, "%8" PRIu64 " %7" PRIu64 " %9" PRIu64 "    ", seams[TMXI_FLOOR],
                        seams[TMXI_WALL], seams[TMXI_CEILING]);
        tmxi_put_shape_counts(out, stats->shapes);
        if (stats->chain_points) {
            tmxi_put_format(out, " of %" PRIu64 " points", stats->chain_points);
        }
        tmxi_put(out, "\n");
    }
}

void tmxi_put_json_choices(const tmxi_findings *findings, tmxi_buffer *out) {
    for (size_t choice = 0; choice < TMXI_CHOICES; choice++) {
        const tmxi_stats *stats = &findings->choices[choice];
        tmxi_put(out, choice ? ", \"" : "{\"");
        put_name(out, choice, 0);
        tmxi_put(out, "\": {");
        tmxi_put_json_counts(out, stats);
        const uint64_t *seams = stats->seams.counts;
        tmxi_put_format(out,
                        ", \"chainPointCount\": %" PRIu64 ", \"seams\": {\"floors\": %" PRIu64
                        ", \"walls\": %" PRIu64 ", \"ceilings\": %" PRIu64 "}}",
                        stats->chain_points, seams[TMXI_FLOOR], seams[TMXI_WALL],
                        seams[TMXI_CEILING]);
    }
    tmxi_put(out, "}");
}
