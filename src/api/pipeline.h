/* The stages from a map or a grid to its geometry, run in order, and the owner of their results. */
#pragma once

#include "api/api.h"
#include "export/colliders.h"
#include "extract/extract.h"
#include "update/edits.h"
#include "update/stored.h"

/* Zero is new. Its members point to each other, so it must not move. */
typedef struct tmxi_pipeline {
    tmxi_colliders colliders; /* First, so that a pointer to them is a pointer to the whole. */
    const tmxi_map *map;      /* Or NULL. */
    bool is_for_update;       /* Then a designer's objects in the generated layer are no solids. */
    tmxi_config config;
    tmxi_stored stored;
    tmxi_options options;
    tmxi_edits edits;
    tmxi_solids solids;
    tmxi_sources sources;
    tmxi_geometry geometry;
    /* Of a stitched world: one for each map, which has run as far as its layout and sources. */
    struct tmxi_pipeline *parts;
    size_t part_count;
} tmxi_pipeline;

/* Stage 1, options. Without a map, `origin` is where to look for the project file, or NULL. */
bool tmxi_pipeline_configure(tmxi_pipeline *pipeline, const tmxc_map *map, const char *origin,
                             const tmxc_settings *settings, tmxc_error *error);

/* Stages 1 and 2, solids: of a map or a stitched world, or of a caller's grid. */
bool tmxi_pipeline_extract(tmxi_pipeline *pipeline, const tmxc_map *map,
                           const tmxc_settings *settings, bool is_survey, tmxc_error *error);
bool tmxi_pipeline_take_grid(tmxi_pipeline *pipeline, const tmxc_grid *grid,
                             const tmxc_settings *settings, tmxc_error *error);

/* Stage 3, geometry, with the shape options that the settings give. Seams are found only with a
 * comparison, which may be NULL. */
tmxi_shape_options tmxi_pipeline_shape_options(const tmxi_pipeline *pipeline,
                                               tmxi_comparison *comparison);
bool tmxi_pipeline_shape(tmxi_pipeline *pipeline, tmxi_comparison *comparison, tmxc_error *error);

/* Stage 3, and then the colliders in metres. */
bool tmxi_pipeline_export(tmxi_pipeline *pipeline, tmxc_error *error);

/* The first frees all that the colliders do not need, so that they can outlive the map. */
void tmxi_pipeline_trim(tmxi_pipeline *pipeline);
void tmxi_pipeline_free(tmxi_pipeline *pipeline);
