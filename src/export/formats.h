/* The formats of collider files. */
#pragma once

#include "base/error.h"

/* NULL past the last. The first is the default. */
const char *tmxi_format_name_at(size_t index);

/* The format with the longest ending that the path has, in any case; or the default. */
const char *tmxi_format_name_of(const char *path);

/* `path` is that of the file to be, or of its map, or "": a format may make names from it, and
 * nothing is written to it. When memory runs out, `out` has failed. */
bool tmxi_format_write(const char *name, const tmxc_colliders *colliders, const char *path,
                       tmxi_buffer *out, tmxc_error *error);

/* The writers, for the table in formats.c. */
void tmxi_write_json(const tmxc_colliders *colliders, tmxi_buffer *out);
void tmxi_write_lua(const tmxc_colliders *colliders, tmxi_buffer *out);
void tmxi_write_c(const tmxc_colliders *colliders, const char *path, tmxi_buffer *out);
void tmxi_write_csv(const tmxc_colliders *colliders, tmxi_buffer *out);
bool tmxi_write_labels(const tmxc_colliders *colliders, const char *path, tmxi_buffer *out,
                       tmxc_error *error);
bool tmxi_write_grid(const tmxc_colliders *colliders, const char *path, tmxi_buffer *out,
                     tmxc_error *error);
bool tmxi_write_tscn(const tmxc_colliders *colliders, const char *path, tmxi_buffer *out,
                     tmxc_error *error);
