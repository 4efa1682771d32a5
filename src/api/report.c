/* The calls that give reports. */
#include "report/report.h"

#include <stdlib.h>

#include "api/pipeline.h"

static bool compare_choices(const tmxi_pipeline *pipeline, tmxi_stats *choices, tmxc_error *error) {
    bool ok = true;
    for (size_t choice = 0; ok && choice < TMXI_CHOICES; choice++) {
        tmxi_shape_options options = tmxi_pipeline_shape_options(pipeline);
        options.style = choice == TMXI_MERGE_MODES ? TMXI_MAKES_CHAINS : TMXI_MAKES_BOXES;
        options.merge = choice < TMXI_MERGE_MODES ? (tmxi_merge_mode)choice : options.merge;
        ok = tmxi_stats_of(&pipeline->solids, options, pipeline->map->source.name, &choices[choice],
                           error);
    }
    return ok;
}

bool tmxc_report_map(const tmxc_map *map, const tmxc_settings *settings, tmxc_style style,
                     tmxc_text *text, tmxc_error *error) {
    tmxi_pipeline pipeline = {0};
    tmxi_findings findings = {.map = &map->model,
                              .config = &pipeline.config,
                              .sources = &pipeline.sources,
                              .chosen = &pipeline.geometry.stats};
    const char **map_sources = tmxi_allocate(map->parts.count, sizeof *map_sources);
    tmxi_buffer out = {0};
    tmxc_error cause;
    bool ok = (map_sources || tmxi_no_memory(&cause)) &&
              tmxi_pipeline_extract(&pipeline, map, settings, true, &cause) &&
              compare_choices(&pipeline, findings.choices, &cause) &&
              tmxi_pipeline_shape(&pipeline, false, &cause);
    for (size_t i = 0; ok && i < pipeline.part_count; i++) {
        map_sources[i] = pipeline.parts[i].solids.source;
    }
    if (ok) {
        findings.map_sources = map_sources;
        findings.header = tmxi_colliders_header(&pipeline.geometry);
        findings.has_seams = tmxi_counts_seams(&pipeline.solids.layout.lattice);
        tmxi_report_map(&findings, style, &out);
    }
    free(map_sources);
    tmxi_pipeline_free(&pipeline);
    return tmxi_answer_text(ok, &out, text, &cause, error);
}

bool tmxc_report_settings(const tmxc_map *map, const char *origin, const tmxc_settings *settings,
                          tmxc_style style, tmxc_text *text, tmxc_error *error) {
    tmxi_pipeline pipeline = {0};
    tmxi_buffer out = {0};
    tmxc_error cause;
    bool ok = tmxi_pipeline_configure(&pipeline, map, origin && *origin ? origin : NULL, settings,
                                      &cause);
    if (ok) {
        tmxi_report_settings(&pipeline.config, style, &out);
    }
    tmxi_pipeline_free(&pipeline);
    return tmxi_answer_text(ok, &out, text, &cause, error);
}
