/* The calls that give reports. */
#include "report/report.h"

#include <stdlib.h>

#include "api/pipeline.h"

/* Makes the shapes that the settings give, and counts those of the other choices. */
static bool compare_choices(tmxi_pipeline *pipeline, tmxi_stats *choices, tmxc_error *error) {
    tmxi_comparison comparison = {0};
    tmxi_shape_options chosen = tmxi_pipeline_shape_options(pipeline, &comparison);
    bool ok = tmxi_pipeline_shape(pipeline, &comparison, error);
    for (size_t choice = 0; ok && choice < TMXI_CHOICES; choice++) {
        tmxi_shape_options options = chosen;
        options.style = tmxi_choice_style(choice);
        options.merge = choice < TMXI_MERGE_MODES ? (tmxi_merge_mode)choice : chosen.merge;
        if (options.style == chosen.style && options.merge == chosen.merge) {
            choices[choice] = pipeline->geometry.stats;
        } else {
            ok = tmxi_stats_of(&pipeline->solids, options, pipeline->map->source.name,
                               &choices[choice], error);
        }
    }
    tmxi_comparison_free(&comparison);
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
              compare_choices(&pipeline, findings.choices, &cause);
    for (size_t i = 0; ok && i < pipeline.part_count; i++) {
        map_sources[i] = pipeline.parts[i].solids.source;
    }
    if (ok) {
        findings.map_sources = map_sources;
        findings.header = tmxi_colliders_header(&pipeline.geometry);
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
