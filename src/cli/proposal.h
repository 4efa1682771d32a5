/* What `init` has chosen for a folder, and its two forms: the project file, and words for people.
 */
#pragma once

#include "cli/engines.h"
#include "cli/survey.h"

/* Paths are from the folder. */
typedef struct {
    cli_survey survey;
    const cli_engine *engine;            /* Or NULL. */
    bool is_engine_found;                /* By the files of the game, not by --engine. */
    bool takes_all_marks;                /* Because the usual detection would leave some out. */
    bool has_packages;                   /* There is a node_modules to pass over. */
    const char *extends, *tiled_project; /* Or NULL. */
    const char *maps;                    /* The folder that holds all of them. */
    const char *folder, *pattern;        /* Of the collider files. */
    size_t kept_count;
} cli_proposal;

#define CLI_PACKAGES "node_modules"

/* Whether the output is the maps' generated layer, and not collider files. */
static inline bool cli_updates_maps(const cli_proposal *proposal) {
    return proposal->engine && proposal->engine->importer;
}

void cli_put_project_file(const cli_proposal *proposal, tmxi_buffer *out);

/* What is solid in the maps, which are left out and why, and what is worth a look. */
void cli_put_findings(const cli_proposal *proposal, tmxi_buffer *out);

/* What to do now that the file is written to `path`. */
void cli_put_next_steps(const cli_proposal *proposal, const char *path, tmxi_buffer *out);
