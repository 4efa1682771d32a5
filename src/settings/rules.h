/* The items of the settings that pick tiles or objects, parsed. */
#pragma once

#include "tiled/map.h"

typedef struct {
    const char *text; /* As it was given. */
    /* NAME[=VALUE] of a property, a class, or what group-by names: "class", "tile", "layer", or
     * "property" with the name as its value. */
    const char *name, *value;
    /* TILES. Both are NULL in a rule that has none, and `tileset` is for bare ids. */
    const char *tileset, *ids;
    /* The ids, sorted: the start of each range, with the highest end of any range up to it. */
    tmxi_pair *ranges;
    size_t range_count;
    tmxi_properties keys; /* Of a material, with its name. */
    tmxi_object polygon;  /* Of a tile shape. */

} tmxi_rule;

typedef TMXI_ARRAY(tmxi_rule) tmxi_rules;

typedef enum {
    TMXI_NAME_RULE,
    TMXI_PROPERTY_RULE,
    TMXI_TILES_RULE,
    TMXI_SHAPE_RULE,
    TMXI_MATERIAL_RULE,
    TMXI_GROUP_RULE
} tmxi_rule_syntax;

/* Fills a rule that has only its text, an item of `setting`. Bad text is a TMXI_BAD_SETTING error.
 */
bool tmxi_rule_parse(tmxi_rule *rule, tmxi_rule_syntax syntax, const char *setting,
                     tmxi_arena *arena, tmxc_error *error);

/* Whether its ids are bare, and so say nothing of which tileset they are in. */
bool tmxi_rule_is_bare(const tmxi_rule *rule);

/* Whether its TILES have any of the ids from `first` to `last` of a tileset. */
bool tmxi_rule_has_tiles(const tmxi_rule *rule, const char *tileset, uint32_t first, uint32_t last);

/* Whether a property, which may be NULL, is what the rule NAME[=VALUE] asks for. */
bool tmxi_rule_has_property(const tmxi_rule *rule, const tmxi_property *property);
