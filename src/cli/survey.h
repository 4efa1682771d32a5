/* For `init`: tries settings on every map of a folder, and notes what comes of each. */
#pragma once

#include "cli/batch.h"

typedef struct {
    const char *problem; /* Why it gives no colliders, or NULL. */
    const char *source;  /* What is solid in it, in words. */
    int32_t tile_width;
    unsigned guesses; /* A bit for each cli_guess_at that is taken, since nothing has a mark. */
} cli_finding;

/* The first warning or hint of a code. */
typedef struct {
    const char *code, *file, *message;
    size_t map_count, last_map;
} cli_remark;

/* Set its first three members, and zero the rest. */
typedef struct {
    cli_batch *batch;          /* It has the maps, the log and the memory. */
    const char *tiled_project; /* Or NULL. */
    cli_values values;         /* The settings to try. */
    cli_finding *findings;     /* One for each map. */
    TMXI_ARRAY(cli_remark) remarks;
    size_t current;
} cli_survey;

/* The names that level designers give to a layer of walls. NULL past the last. */
const char *cli_guess_at(size_t index);

/* Replaces the findings and remarks. `guesses` allows those names. */
bool cli_survey_maps(cli_survey *survey, bool guesses);

/* NULL if no map has that code. */
const cli_remark *cli_survey_remark(const cli_survey *survey, const char *code);
