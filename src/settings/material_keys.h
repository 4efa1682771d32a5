/* The keys of a material that Box2D knows, and the one spelling of their values. */
#pragma once

#include "base/direction.h"
#include "tmxcollider.h"

#define TMXI_MATERIAL_PROPERTY "material" /* Holds a material's name. */
/* What a one-way material has beside `oneway`, unless it faces up on screen. */
#define TMXI_DIRECTION_PROPERTY "onewayDirection"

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
const char *tmxi_key_expects(tmxi_key key); /* Words for its valid values. */
tmxi_key tmxi_key_named(const char *name);  /* In any case. TMXI_KEY_COUNT if there is none. */

/* Writes a value in its one spelling, in up to TMXI_NUMBER_SIZE bytes and a NUL. False if it is not
 * valid for that key. */
bool tmxi_key_spell(tmxi_key key, const char *text, char *spelling);

/* Sets the member of a material that a key stands for, from its spelling. */
void tmxi_key_apply(tmxi_key key, const char *spelling, tmxc_material *material);

/* The way that a one-way material's holding side faces on screen. */
tmxi_direction tmxi_material_direction(const tmxc_material *material);

/* Whether an engine with 32 filter bits can hold a category or mask. One that has all the upper
 * bits means "and everything else", and loses nothing. */
static inline bool tmxi_filter_fits_32_bits(uint64_t bits) {
    return bits >> 32 == 0 || bits >> 32 == UINT32_MAX;
}
