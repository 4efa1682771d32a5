/* The formats of collider files. */
#ifndef TMXI_EXPORT_FORMATS_H
#define TMXI_EXPORT_FORMATS_H

#include "base/buffer.h"
#include "base/error.h"
#include "tmxcollider.h"

/* `path` is that of the file to be, or of its map, or "". Nothing is written to it. */
typedef struct {
    const char *name;
    const char *endings[2]; /* Of the file names that stand for it. The second may be NULL. */
    /* It has one of these: the second if it declares names. */
    void (*write)(const tmxc_colliders *colliders, tmxi_buffer *out);
    void (*write_for)(const tmxc_colliders *colliders, const char *path, tmxi_buffer *out);
    /* Whether the format can hold these colliders. NULL if it can hold any. */
    bool (*check)(const tmxc_colliders *colliders, const char *path, tmxc_error *error);
} tmxi_format;

/* NULL past the last. The first is the default. */
const tmxi_format *tmxi_format_at(size_t index);

/* The format with the longest ending that the path has, in any case; or the default. */
const tmxi_format *tmxi_format_of(const char *path);

/* Fails with TMXC_ERROR_USAGE, listing the names that exist. */
const tmxi_format *tmxi_format_named(const char *name, tmxc_error *error);

void tmxi_write_json(const tmxc_colliders *colliders, tmxi_buffer *out);
void tmxi_write_lua(const tmxc_colliders *colliders, tmxi_buffer *out);
void tmxi_write_c(const tmxc_colliders *colliders, const char *path, tmxi_buffer *out);
void tmxi_write_csv(const tmxc_colliders *colliders, tmxi_buffer *out);
void tmxi_write_labels(const tmxc_colliders *colliders, tmxi_buffer *out);
bool tmxi_check_labels(const tmxc_colliders *colliders, const char *path, tmxc_error *error);

/* Parts of a JSON collider file: a building, "map", "materials" and a material's "properties". */
void tmxi_write_json_building(const tmxc_building *building, tmxi_buffer *out);
void tmxi_write_json_map(const tmxc_colliders *colliders, tmxi_buffer *out);
void tmxi_write_json_materials(const tmxc_colliders *colliders, bool has_lines, tmxi_buffer *out);
void tmxi_write_json_properties(const tmxc_material *material, tmxi_buffer *out);

#endif
