/* What the generated layer needs so that an engine's importer of Tiled maps reads it rightly. */
#pragma once

#include "extract/extract.h"
#include "geometry/geometry.h"

/* YATI fills a polygon unless this is 1. */
#define TMXI_BUILD_MODE_PROPERTY "build_mode"

/* In the layer's record of materials, the name under which that property stands. */
#define TMXI_EVERY_CHAIN ""

/* Whether YATI takes a collision filter from this property. */
bool tmxi_is_yati_filter(const char *property);

/* Replaces the materials of `geometry`, a shallow copy, by ones in `arena` that have the importer's
 * properties too. False when memory is out. */
bool tmxi_importer_adapt(tmxi_importer importer, tmxi_geometry *geometry, tmxi_arena *arena);

/* Warns of what the importer cannot express, and of what would collide twice. `generated` may be
 * NULL. */
void tmxi_importer_warn(tmxi_importer importer, const tmxi_map *map, const tmxi_layer *generated,
                        const tmxi_sources *sources, const tmxi_geometry *geometry);
