/* What the formats `labels` and `grid` share: JSON with a number for each cell, and a row of cells
 * a line. Unlike every other output they grow with the bounding box, so that has a limit. */
#pragma once

#include "base/error.h"

/* Every cell of a building, and all of a finite map. */
tmxc_rect tmxi_rows_extent(const tmxc_colliders *colliders);

/* `format` is its name, for the message. */
bool tmxi_rows_check(const char *format, const tmxc_colliders *colliders, tmxc_rect extent,
                     const char *path, tmxc_error *error);

/* The file's start, with its map and extent. */
void tmxi_rows_put_head(const char *format, const tmxc_colliders *colliders, tmxc_rect extent,
                        tmxi_buffer *out);

/* Fills a zeroed row with the numbers of `cells`. False when memory is out. */
typedef bool tmxi_row_painter(void *user, tmxc_rect cells, uint32_t *row);

/* The file's end: its rows, from the top. */
void tmxi_rows_put(tmxc_rect extent, tmxi_row_painter *paint, void *user, tmxi_buffer *out);
