/* The report stage: `info` and `settings`, for people and for scripts. As JSON, each is one line.
 */
#pragma once

#include "extract/extract.h"
#include "geometry/stats.h"
#include "settings/config.h"

enum { TMXI_CHOICES = TMXI_MERGE_MODES + 2 }; /* Each merge of boxes, then chains and polygons. */

static inline tmxi_shape_style tmxi_choice_style(size_t choice) {
    return choice < TMXI_MERGE_MODES    ? TMXI_MAKES_BOXES
           : choice == TMXI_MERGE_MODES ? TMXI_MAKES_CHAINS
                                        : TMXI_MAKES_POLYGONS;
}

typedef struct {
    const tmxi_map *map;
    const tmxi_config *config;
    const tmxi_sources *sources; /* Of a survey. */
    const char *const
        *map_sources;         /* For each map of a stitched world: what was solid, in words. */
    tmxc_colliders header;    /* The map, the materials, the totals and the summary. */
    const tmxi_stats *chosen; /* The shapes that the settings give. */
    tmxi_stats choices[TMXI_CHOICES];
} tmxi_findings;

void tmxi_report_map(const tmxi_findings *findings, tmxc_style style, tmxi_buffer *out);
void tmxi_report_settings(const tmxi_config *config, tmxc_style style, tmxi_buffer *out);

/* The parts of a map's report, and what they share. */
void tmxi_put_layer_reports(const tmxi_sources *sources, tmxc_style style, tmxi_buffer *out);
void tmxi_put_text_choices(const tmxi_findings *findings, tmxi_buffer *out);
void tmxi_put_json_choices(const tmxi_findings *findings, tmxi_buffer *out);
void tmxi_put_json_counts(tmxi_buffer *out, const tmxi_stats *stats);
void tmxi_put_name_column(tmxi_buffer *out, const char *name);
void tmxi_put_json_or_null(tmxi_buffer *out, const char *before, const char *text);

/* For each setting, or each that is not at its default: a line with its value and source. */
void tmxi_list_settings(const tmxi_config *config, bool with_defaults, const char *indent,
                        tmxi_buffer *out);

/* Likewise as the items of a JSON array, without those at their defaults. */
void tmxi_list_json_settings(const tmxi_config *config, tmxi_buffer *out);
