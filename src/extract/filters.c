#include "extract/filters.h"

#include <stdio.h>

#include "base/text.h"

const char *tmxi_detection_name(tmxi_detection rule) {
    static const char *const names[] = {NULL, "layers", "property", "shapes", NULL};
    return names[rule];
}

bool tmxi_has_tile_filter(const tmxi_scene *scene) {
    return scene->rules[TMXI_TILE_PROPERTY].count || scene->rules[TMXI_TILE_CLASS].count ||
           scene->rules[TMXI_TILES].count;
}

static bool need_for(tmxi_scene *scene, const tmxi_tile_ref *tile, tmxi_setting_id id) {
    char reader[40];
    snprintf(reader, sizeof reader, "the setting %s", tmxi_setting_of(id)->name);
    return tmxi_scene_need_tileset(scene, tile, reader);
}

bool tmxi_find_tile_rule(tmxi_scene *scene, const tmxi_tile_ref *tile, tmxi_setting_id id,
                         const tmxi_rule **found) {
    *found = NULL;
    for (size_t i = 0; i < scene->rules[id].count; i++) {
        tmxi_rule *rule = &scene->rules[id].items[i];
        if (rule->tileset && !need_for(scene, tile, id)) {
            return false;
        }
        if (tmxi_rule_has_tiles(rule, tile->tileset ? tile->tileset->name : "", tile->id,
                                tile->id)) {
            rule->has_matched = true;
            *found = rule;
        }
    }
    return true;
}

static bool names_class(const tmxi_rule *rule, const char *class_name) {
    return class_name && tmxi_text_matches(rule->name, class_name, true);
}

bool tmxi_class_is_chosen(tmxi_scene *scene, tmxi_setting_id id, const char *class_name) {
    bool is_chosen = false;
    for (size_t i = 0; i < scene->rules[id].count; i++) {
        if (names_class(&scene->rules[id].items[i], class_name)) {
            is_chosen = scene->rules[id].items[i].has_matched = true;
        }
    }
    return is_chosen;
}

static bool has_chosen_property(tmxi_scene *scene, const tmxi_property_stack *stack) {
    bool is_chosen = false;
    for (size_t i = 0; i < scene->rules[TMXI_TILE_PROPERTY].count; i++) {
        tmxi_rule *rule = &scene->rules[TMXI_TILE_PROPERTY].items[i];
        if (tmxi_rule_has_property(rule, tmxi_property_stack_find(stack, rule->name))) {
            is_chosen = rule->has_matched = true;
        }
    }
    return is_chosen;
}

static void decide(tmxi_decision *decision, bool passes, const char *why, const char *why_not) {
    *decision = (tmxi_decision){.is_solid = passes, .why = passes ? why : why_not};
}

static bool classify_by_id(tmxi_scene *scene, const tmxi_tile_ref *tile, tmxi_decision *decision) {
    const tmxi_rule *ignored = NULL;
    const tmxi_rule *chosen = NULL;
    if (!tmxi_find_tile_rule(scene, tile, TMXI_IGNORE_TILES, &ignored) ||
        !tmxi_find_tile_rule(scene, tile, TMXI_TILES, &chosen)) {
        return false;
    }
    decide(decision, !ignored, NULL, "ignore-tiles names it");
    if (!ignored && scene->rules[TMXI_TILES].count) {
        decide(decision, chosen, "the tiles setting names it", "the tiles setting leaves it out");
    }
    return true;
}

bool tmxi_classify_tile(tmxi_scene *scene, const tmxi_tile_ref *tile, tmxi_detection rule,
                        tmxi_decision *decision) {
    bool by_class = scene->rules[TMXI_TILE_CLASS].count;
    bool by_property = scene->rules[TMXI_TILE_PROPERTY].count;
    bool detects = rule == TMXI_BY_PROPERTY || rule == TMXI_BY_SHAPES;
    if (!classify_by_id(scene, tile, decision)) {
        return false;
    }
    if (!decision->is_solid || !(by_class || by_property || detects)) {
        return true;
    }
    tmxi_property_stack stack = {0};
    if (!(detects ? tmxi_scene_need_tileset(scene, tile, "detection")
                  : need_for(scene, tile, by_class ? TMXI_TILE_CLASS : TMXI_TILE_PROPERTY)) ||
        !tmxi_scene_add_tile(scene, tile, &stack)) {
        return false;
    }
    if (by_class) {
        decide(decision, tmxi_class_is_chosen(scene, TMXI_TILE_CLASS, stack.class_name),
               "tile-class names its class", "tile-class does not name its class");
    }
    if (by_property && decision->is_solid) {
        decide(decision, has_chosen_property(scene, &stack), "it has what tile-property asks for",
               "it lacks what tile-property asks for");
    }
    if (rule == TMXI_BY_PROPERTY) {
        decide(decision, tmxi_property_stack_find_mark(&stack, true), "a property of it says so",
               "no property of it says so");
    } else if (rule == TMXI_BY_SHAPES) {
        decide(decision, tile->tile && tile->tile->shape_count, "it has collision shapes",
               "it has no collision shapes");
    }
    return true;
}

static bool could_match(tmxi_scene *scene, tmxi_setting_id id, const tmxi_rule *rule,
                        const tmxi_tileset *tileset, bool *could) {
    /* Older files do not count their tiles. */
    uint32_t last = tileset->tile_count > 0 ? (uint32_t)tileset->tile_count - 1 : TMXI_GID_MASK;
    *could = rule->ids && (tileset->has_image || !tileset->tiles.count) &&
             tmxi_rule_has_tiles(rule, tileset->name, 0, last);
    for (size_t i = 0; !*could && i < tileset->tiles.count; i++) {
        tmxi_tile_ref tile = {.tile = &tileset->tiles.items[i]};
        tmxi_property_stack stack = {0};
        if (rule->ids) {
            *could = tmxi_rule_has_tiles(rule, tileset->name, tile.tile->id, tile.tile->id);
        } else if (!tmxi_scene_add_tile(scene, &tile, &stack)) {
            return false;
        } else {
            *could =
                id == TMXI_TILE_CLASS
                    ? names_class(rule, stack.class_name)
                    : tmxi_rule_has_property(rule, tmxi_property_stack_find(&stack, rule->name));
        }
    }
    return true;
}

static bool warn_if_idle(tmxi_scene *scene, tmxi_setting_id id, const tmxi_rule *rule) {
    const tmxi_map *map = scene->map;
    tmxi_buffer names = {0};
    bool could = rule->has_matched;
    bool ok = true;
    for (size_t i = 0; ok && !could && i < map->tilesets.count; i++) {
        tmxi_tile_ref first;
        ok = tmxi_scene_tile(scene, &map->tilesets.items[i], map->tilesets.items[i].first_gid,
                             &first);
        bool is_meant = !tmxi_rule_is_bare(rule) || !scene->bare_tileset ||
                        scene->bare_tileset == first.tileset;
        if (ok && first.tileset && is_meant) {
            ok = could_match(scene, id, rule, first.tileset, &could);
            tmxi_put_format(&names, "%s\"%.100s\"", names.size ? ", " : "", first.tileset->name);
        }
    }
    const char *list = tmxi_buffer_text(&names);
    ok = ok && (!names.failed || tmxi_no_memory(scene->error));
    if (ok && !could) {
        tmxi_warn(&map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT),
                  "%s \"%.100s\" matches no tile of any tileset%s%.1000s%s; check it with "
                  "tmxcollider info",
                  tmxi_setting_of(id)->name, rule->text, names.size ? " (" : "", list,
                  names.size ? ")" : "");
    }
    tmxi_buffer_free(&names);
    return ok;
}

bool tmxi_warn_of_idle_rules(tmxi_scene *scene) {
    static const tmxi_setting_id ids[] = {TMXI_TILE_PROPERTY, TMXI_TILE_CLASS, TMXI_TILES,
                                          TMXI_IGNORE_TILES,  TMXI_TILE_SHAPE, TMXI_MATERIAL};
    bool ok = true;
    for (size_t s = 0; s < TMXI_COUNT(ids); s++) {
        for (size_t i = 0; ok && i < scene->rules[ids[s]].count; i++) {
            ok = warn_if_idle(scene, ids[s], &scene->rules[ids[s]].items[i]);
        }
    }
    for (size_t i = 0; ok && scene->materials.list.count && i < scene->rules[TMXI_GROUP_BY].count;
         i++) {
        const tmxi_rule *rule = &scene->rules[TMXI_GROUP_BY].items[i];
        if (rule->value && !rule->has_matched) {
            tmxi_warn(&scene->map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT),
                      "nothing solid has the property of group-by \"%.100s\"", rule->text);
        }
    }
    for (size_t i = 0; ok && i < scene->rules[TMXI_OBJECT_CLASS].count; i++) {
        const tmxi_rule *rule = &scene->rules[TMXI_OBJECT_CLASS].items[i];
        if (!rule->has_matched) {
            tmxi_warn(&scene->map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT),
                      "object-class \"%.100s\" matches no object", rule->text);
        }
    }
    return ok;
}
