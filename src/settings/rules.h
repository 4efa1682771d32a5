/* The items of the settings that pick tiles or objects, taken apart. */
#ifndef TMXI_SETTINGS_RULES_H
#define TMXI_SETTINGS_RULES_H

#include "settings/settings.h"
#include "tiled/map.h"

typedef struct {
    const char *text; /* As it was given. */
    /* NAME[=VALUE] of a property, a class, or what group-by names: "class", "tile", "layer", or
     * "property" with the name as its value. */
    const char *name, *value;
    /* TILES. Both are NULL in a rule that has none, and `tileset` is for bare ids. */
    const char *tileset, *ids;
    /* The ids, sorted: the first of each range, with the highest last one so far. */
    tmxi_pair *ranges;
    size_t range_count;
    tmxi_properties keys; /* Of a material, with its name. */
    tmxi_object polygon;  /* Of a tile shape. */
    bool has_matched;
} tmxi_rule;

typedef struct {
    tmxi_rule *items;
    size_t count;
} tmxi_rules;

/* Fills a zeroed rule from an item of any list setting. Bad text is a TMXC_ERROR_USAGE error that
 * names no file. */
bool tmxi_rule_parse(tmxi_setting_id id, const char *text, tmxi_arena *arena, tmxi_rule *rule,
                     tmxc_error *error);

/* Whether its ids are bare, and so say nothing of which tileset they are in. */
bool tmxi_rule_is_bare(const tmxi_rule *rule);

/* Whether its TILES have any of the ids from `first` to `last` of a tileset. */
bool tmxi_rule_has_tiles(const tmxi_rule *rule, const char *tileset, uint32_t first, uint32_t last);

/* Whether a property, which may be NULL, is what the rule NAME[=VALUE] asks for. */
bool tmxi_rule_has_property(const tmxi_rule *rule, const tmxi_property *property);

#endif
