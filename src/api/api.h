/* What stands behind the public header's opaque types, and how results cross to the caller. */
#ifndef TMXI_API_API_H
#define TMXI_API_API_H

#include "report/report.h"
#include "tmxcollider.h"

struct tmxc_context {
    tmxi_file_cache files;
};

struct tmxc_map {
    tmxi_map model;
    tmxc_context *context;
};

struct tmxc_settings {
    tmxi_settings values;
};

static inline const tmxi_settings *tmxi_flags(const tmxc_settings *settings) {
    return settings ? &settings->values : NULL;
}

/* Gives `ok`; if that is false, copies `cause` to the caller's error, which may be NULL. */
bool tmxi_answer(bool ok, const tmxc_error *cause, tmxc_error *error);

/* Likewise, and moves `buffer` into `text`, or frees it. */
bool tmxi_answer_text(bool ok, tmxi_buffer *buffer, tmxc_text *text, tmxc_error *cause,
                      tmxc_error *error);

/* Copies a caller's struct that begins with its size, which may be that of another version. */
bool tmxi_copy_sized(void *ours, size_t our_size, const void *theirs, tmxc_error *error);

/* The stages from a map to its colliders, with what they found on the way. */
typedef struct {
    tmxi_config config;
    tmxi_scene scene;
    tmxi_sources sources;
    tmxi_colliders *colliders;
    tmxi_stats stats[TMXI_CHOICES]; /* For a report. */
} tmxi_job;

/* Fills a zeroed job, which needs tmxi_job_free in any case. When it is only to be reported on, a
 * map without a source or with unreadable tilesets passes. */
bool tmxi_job_run(tmxi_job *job, const tmxc_map *map, const tmxc_settings *settings,
                  bool for_report, tmxc_error *error);
void tmxi_job_free(tmxi_job *job);

/* Its stages, in order. */
bool tmxi_job_start(tmxi_job *job, const tmxc_map *map, const tmxc_settings *settings,
                    bool for_report, tmxc_error *error);
bool tmxi_job_paint(tmxi_job *job);
bool tmxi_job_label(tmxi_job *job);
bool tmxi_job_shape(tmxi_job *job);
bool tmxi_job_assemble(tmxi_job *job);

/* The one that the settings ask for. */
tmxi_shape_options tmxi_job_shape_options(tmxi_job *job);

/* A map without layers, which must outlast the job on a caller's grid. */
typedef struct {
    tmxc_context context;
    tmxc_map map;
} tmxi_stand_in;

/* The first two stages, for a caller's grid. */
bool tmxi_job_paint_grid(tmxi_job *job, tmxi_stand_in *stand_in, const tmxc_grid *grid,
                         const tmxc_settings *settings, tmxc_error *error);

#endif
