/* Parts of a JSON collider file, which reports, atlases and the generated layer hold too. */
#pragma once

#include "base/buffer.h"
#include "tmxcollider.h"

/* A building, "map", "materials" and a material's "properties". */
void tmxi_write_json_building(const tmxc_colliders *file, size_t index, tmxi_buffer *out);
void tmxi_write_json_map(const tmxc_colliders *colliders, tmxi_buffer *out);
void tmxi_write_json_materials(const tmxc_colliders *colliders, bool has_lines, tmxi_buffer *out);
void tmxi_write_json_properties(const tmxc_material *material, tmxi_buffer *out);

/* For a stitched world, a comma and the member "maps"; else nothing. */
void tmxi_write_json_maps(const tmxc_colliders *colliders, bool has_lines, tmxi_buffer *out);
