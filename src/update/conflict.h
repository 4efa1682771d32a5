/* Reading git's conflict markers, in the styles merge, diff3 and zdiff3. */
#pragma once

#include "base/sort.h"
#include "tiled/source.h"

/* The versions of a file in a merge. The base is the one from which both branches started. */
typedef enum { TMXI_OURS, TMXI_THEIRS, TMXI_BASE, TMXI_SIDE_COUNT } tmxi_side;

/* Zero is none. */
typedef struct {
    tmxi_buffer texts[TMXI_SIDE_COUNT]; /* The file, with that side's lines in each conflict. */
    bool has_base;                      /* Every conflict shows it. */
    TMXI_ARRAY(tmxi_pair) starts;       /* Of each conflict: in our text, and in the file. */
} tmxi_conflicts;

/* Fills zeroed conflicts in one pass. They need tmxi_conflicts_free in any case. */
bool tmxi_conflicts_read(const tmxi_source *source, tmxi_conflicts *conflicts, tmxc_error *error);
void tmxi_conflicts_free(tmxi_conflicts *conflicts);

/* Where in the file the last conflict begins that is not after `offset` of our text; or else the
 * first. There must be one. */
size_t tmxi_conflict_at(const tmxi_conflicts *conflicts, size_t offset);
