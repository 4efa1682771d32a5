/* Materials: the distinct sets of a name, Box2D's keys, and the values of group-by. */
#ifndef TMXI_EXTRACT_MATERIALS_H
#define TMXI_EXTRACT_MATERIALS_H

#include "base/table.h"
#include "extract/property_stack.h"
#include "geometry/grid/runs.h"
#include "settings/rules.h"
#include "update/change.h"

#define TMXI_MATERIAL_PROPERTY "material" /* Holds a material's name. */
#define TMXI_DEFAULT_MATERIAL "default"

typedef enum {
    TMXI_FRICTION,
    TMXI_RESTITUTION,
    TMXI_DENSITY,
    TMXI_SENSOR,
    TMXI_ONE_WAY,
    TMXI_CATEGORY,
    TMXI_MASK,
    TMXI_KEY_COUNT
} tmxi_key;

const char *tmxi_key_name(tmxi_key key);
const char *tmxi_key_wants(tmxi_key key);  /* Words for its values. */
tmxi_key tmxi_key_named(const char *name); /* In any case. TMXI_KEY_COUNT if there is none. */

/* Writes a value in its one spelling, in up to TMXI_NUMBER_SIZE bytes and a NUL. False if it is no
 * value for that key. */
bool tmxi_key_spell(tmxi_key key, const char *text, char *spelling);

typedef struct {
    const char *name;                 /* Not yet unique. */
    const char *keys[TMXI_KEY_COUNT]; /* NULL for one that is not set, or is false. */
    tmxi_property_changes properties; /* Those keys in their order, then the group-by values. */
    const char *signature;
} tmxi_material;

/* Zero is none. */
typedef struct {
    TMXI_ARRAY(tmxi_material) list;
    TMXI_ARRAY(tmxi_collision_class) classes; /* For each of the list. */
    tmxi_table by_signature, by_filter, warned;
    tmxi_arena arena;
} tmxi_materials;

/* What a material is made from. */
typedef struct {
    tmxi_property_stack stack;
    const char *tile; /* "tileset:id", or NULL. */
    const tmxi_layer *layer;
    const char *owner; /* Words for a warning. */
} tmxi_material_source;

/* Finds or adds the material, and warns of values that are unfit. False when memory is out. */
bool tmxi_material_of(tmxi_materials *materials, const tmxi_map *map,
                      const tmxi_material_source *source, tmxi_rules groups, uint32_t *index);

/* A filter's bits; if it is not set, those that Box2D has by default. */
uint64_t tmxi_material_bits(const tmxi_material *material, tmxi_key key);

void tmxi_materials_free(tmxi_materials *materials);

#endif
