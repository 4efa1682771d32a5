/* Reports for people and for scripts. As JSON, each is one line. */
#ifndef TMXI_OUTPUT_REPORT_H
#define TMXI_OUTPUT_REPORT_H

#include "solid/sources.h"
#include "tiled/tilesets.h"
#include "tmxcollider.h"

typedef struct {
    const tmxi_map *map;
    tmxi_tileset_cache *tilesets;
    const tmxi_config *config;
    const tmxi_sources *sources;
    const tmxc_colliders *colliders;
} tmxi_findings;

bool tmxi_report_map(const tmxi_findings *findings, tmxc_style style, tmxi_buffer *out,
                     tmxi_error *error);

void tmxi_report_settings(const tmxi_config *config, tmxc_style style, tmxi_buffer *out);

/* For each setting, or each that is not at its default: a line with its value and source. */
void tmxi_list_settings(const tmxi_config *config, bool with_defaults, const char *indent,
                        tmxi_buffer *out);

#endif
