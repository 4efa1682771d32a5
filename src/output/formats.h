/* The formats of collider files. */
#ifndef TMXI_OUTPUT_FORMATS_H
#define TMXI_OUTPUT_FORMATS_H

#include "base/buffer.h"
#include "tmxcollider.h"

typedef struct {
    const char *name;
    void (*write)(const tmxc_colliders *colliders, tmxi_buffer *out);
} tmxi_format;

/* NULL past the last. The first is the default. */
const tmxi_format *tmxi_format_at(size_t index);

void tmxi_write_json(const tmxc_colliders *colliders, tmxi_buffer *out);

/* The values of "map", of "materials" and of a material's "properties" in a JSON collider file. */
void tmxi_write_json_map(const tmxc_colliders *colliders, tmxi_buffer *out);
void tmxi_write_json_materials(const tmxc_colliders *colliders, bool has_lines, tmxi_buffer *out);
void tmxi_write_json_properties(const tmxc_material *material, tmxi_buffer *out);

#endif
