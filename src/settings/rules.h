/* The items of the settings that pick tiles or objects, parsed. */
#pragma once

#include "settings/selector.h"

typedef struct {
    const char *setting;    /* Its name. */
    const char *text;       /* As it was given. */
    tmxi_selector selector; /* It has no terms in a layer's name, or in an item of group-by. */
    /* What group-by names: "class", "tile", "layer", or "property" with the name as its value. */
    const char *name, *value;
    tmxi_properties keys; /* Of a material, with its name. */
    unsigned sides; /* Of a material: a bit for each tmxi_direction, or 0 for all of a shape. */
    tmxi_object polygon; /* Of a tile shape. */
} tmxi_rule;

typedef TMXI_ARRAY(tmxi_rule) tmxi_rules;

typedef enum {
    TMXI_NAME_RULE,
    TMXI_SELECTOR_RULE,
    TMXI_CLASS_RULE,
    TMXI_PROPERTY_RULE,
    TMXI_TILES_RULE,
    TMXI_SHAPE_RULE,
    TMXI_MATERIAL_RULE,
    TMXI_GROUP_RULE
} tmxi_rule_syntax;

/* Fills a rule that has only its setting and text. Bad text is a TMXI_BAD_SETTING error. */
bool tmxi_rule_parse(tmxi_rule *rule, tmxi_rule_syntax syntax, tmxi_arena *arena,
                     tmxc_error *error);

/* Sets that error, and is false. */
bool tmxi_rule_refuse(const tmxi_rule *rule, const char *remedy, tmxc_error *error);
