/* Reports for people and for scripts. As JSON, each is one line. */
#ifndef TMXI_REPORT_REPORT_H
#define TMXI_REPORT_REPORT_H

#include "export/colliders.h"
#include "extract/sources.h"
#include "geometry/stats.h"

enum { TMXI_CHOICES = TMXI_MERGE_MODES + 1 }; /* Each merge, then chains. */

typedef struct {
    tmxi_scene *scene;
    const tmxi_sources *sources;
    const tmxc_colliders *colliders;
    const tmxi_stats *stats; /* For each choice. */
} tmxi_findings;

/* On failure it has set the scene's error. */
bool tmxi_report_map(const tmxi_findings *findings, tmxc_style style, tmxi_buffer *out);

/* Its parts, and what they share. */
bool tmxi_put_layer_reports(const tmxi_findings *findings, tmxc_style style, tmxi_buffer *out);
void tmxi_put_text_choices(const tmxi_findings *findings, tmxi_buffer *out);
void tmxi_put_json_choices(const tmxi_findings *findings, tmxi_buffer *out);
void tmxi_put_name_column(tmxi_buffer *out, const char *name);
void tmxi_put_json_or_null(tmxi_buffer *out, const char *before, const char *text);

void tmxi_report_settings(const tmxi_config *config, tmxc_style style, tmxi_buffer *out);

/* For each setting, or each that is not at its default: a line with its value and source. */
void tmxi_list_settings(const tmxi_config *config, bool with_defaults, const char *indent,
                        tmxi_buffer *out);

#endif
