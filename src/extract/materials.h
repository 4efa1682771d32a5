/* Materials: the distinct combinations of a name, Box2D's keys, and the values of group-by. */
#pragma once

#include "extract/property_stack.h"
#include "geometry/solids.h"
#include "settings/settings.h"

/* The tile or object that a shape or material comes from, for messages. */
typedef struct {
    const char *words;
    const tmxi_layer *layer;
    const char *tile; /* "tileset:id", or NULL. */
    int32_t object;
} tmxi_owner;

/* Those members of a tmxi_subject. */
#define TMXI_OF(owner) .layer = (owner).layer->name, .tile = (owner).tile, .object = (owner).object

typedef struct {
    tmxi_property_stack stack;
    tmxi_owner owner;
    tmxi_affine turn; /* The flips and the rotation of the owner. */
} tmxi_material_source;

/* Zero is empty. */
typedef struct {
    tmxi_dictionary by_signature; /* An index into the solids' materials, plus 1. */
    tmxi_table filters;           /* By the hash of a category and mask: its number, plus 1. */
    tmxi_dictionary warned;
    bool has_group[TMXI_MAX_RULES]; /* For each item of group-by: whether anything had it. */
} tmxi_material_index;

/* Finds a material among those of the solids, or adds it, and warns of values that are not valid.
 */
bool tmxi_material_of(tmxi_material_index *known, const tmxi_map *map,
                      const tmxi_material_source *source, tmxi_rules groups, tmxi_solids *solids,
                      uint32_t *index, tmxc_error *error);

/* Likewise for material `number` of other solids, whose texts must last as long as `solids`. */
bool tmxi_material_adopt(tmxi_material_index *known, const tmxi_map *world,
                         const tmxi_solids *other, size_t number, tmxi_solids *solids,
                         uint32_t *index, tmxc_error *error);

void tmxi_material_index_free(tmxi_material_index *known);
