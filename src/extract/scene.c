#include "extract/scene.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"

typedef struct tmxi_opened_tileset {
    const tmxi_tileset *content;
    const char *trouble; /* Why it has no content. */
} opened_tileset;

static bool parse_rules(tmxi_scene *scene, tmxi_setting_id id) {
    const tmxi_value *value = tmxi_config_value(scene->config, id);
    tmxi_rules *rules = &scene->rules[id];
    rules->items = tmxi_arena_allocate(&scene->arena, value->items.count * sizeof *rules->items);
    bool ok = rules->items || tmxi_no_memory(scene->error);
    for (; ok && rules->count < value->items.count; rules->count++) {
        ok = tmxi_rule_parse(id, value->items.items[rules->count], &scene->arena,
                             &rules->items[rules->count], scene->error);
    }
    return ok;
}

bool tmxi_scene_start(tmxi_scene *scene) {
    scene->full_cells = tmxi_config_is(scene->config, TMXI_FULL_CELLS, "true");
    scene->snap = tmxi_config_number(scene->config, TMXI_SNAP, 0);
    scene->metre = tmxi_config_number(scene->config, TMXI_PPM, scene->map->tile_width);
    bool ok = tmxi_layout_of(scene->map, &scene->layout, scene->error);
    for (tmxi_setting_id id = 0; ok && id < TMXI_SETTING_COUNT; id++) {
        ok = tmxi_setting_of(id)->type != TMXI_SETTING_LIST || parse_rules(scene, id);
    }
    return ok;
}

void tmxi_scene_free(tmxi_scene *scene) {
    tmxi_materials_free(&scene->materials);
    tmxi_clipper_free(&scene->clipper);
    tmxi_classes_free(&scene->classes);
    free(scene->opened.items);
    tmxi_table_free(&scene->opened_by_entry);
    tmxi_table_free(&scene->opened_by_version);
    tmxi_table_free(&scene->tileset_numbers);
    tmxi_table_free(&scene->namesakes);
    tmxi_table_free(&scene->said);
    tmxi_table_free(&scene->tile_sizes);
    tmxi_arena_free(&scene->arena);
}

bool tmxi_scene_check(tmxi_scene *scene, bool ok) {
    if (!ok && scene->clipper.is_missing) {
        return TMXI_FAIL(scene->error, TMXI_LIBRARY_MISSING, scene->map->source.name,
                         "the map's shapes need the library GEOS 3.10 or later, which is missing; "
                         "%s, or pass --full-cells",
                         TMXI_GEOS_REMEDY);
    }
    return ok || tmxi_no_memory(scene->error);
}

bool tmxi_scene_warn(tmxi_scene *scene, const char *format, ...) {
    char line[TMXI_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    tmxi_message_format(line, format, arguments);
    va_end(arguments);
    uint64_t *count = tmxi_table_place(&scene->said, tmxi_hash_text(0, line));
    if (count && !(*count)++) {
        tmxi_warn(&scene->map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT), "%s", line);
    }
    return count || tmxi_no_memory(scene->error);
}

bool tmxi_scene_excuse(tmxi_scene *scene, size_t offset, const char *reader, const char *outcome) {
    tmxc_error *error = scene->error;
    if (error->status == TMXC_ERROR_MEMORY) {
        return false;
    }
    if (scene->is_lenient || (scene->full_cells && !reader)) {
        return tmxi_scene_warn(scene, "%s; going on to %s", error->message, outcome);
    }
    if (reader) {
        return TMXI_FAIL_AT(
            error, TMXI_FILE_MISSING, &scene->map->source, offset,
            "%s; mend that: %s reads it, so --full-cells helps only with --layer and "
            "no such setting",
            error->message, reader);
    }
    return TMXI_FAIL_AT(error, TMXI_BAD_VALUE, &scene->map->source, offset,
                        "%s; mend that, or pass --full-cells to %s", error->message, outcome);
}

/* A map may reach one file by two paths, and it is then one tileset. False when memory is out. */
static bool read_tileset(tmxi_scene *scene, const tmxi_tileset *entry, opened_tileset *opened) {
    tmxc_error cause;
    opened->content = tmxi_tileset_open(scene->files, scene->map, entry, &cause);
    if (!opened->content) {
        return cause.status != TMXC_ERROR_MEMORY &&
               (opened->trouble = tmxi_arena_text(&scene->arena, cause.message));
    }
    uint64_t first = tmxi_table_get(&scene->opened_by_version, opened->content->version);
    opened->content = first ? scene->opened.items[first - 1].content : opened->content;
    return true;
}

static bool note_last_opened(const tmxi_scene *scene, tmxi_table *table, uint64_t key) {
    uint64_t *place = tmxi_table_place(table, key);
    return place && (*place = scene->opened.count);
}

/* The result lasts until the next call. */
static const opened_tileset *open_tileset(tmxi_scene *scene, const tmxi_tileset *entry) {
    uint64_t place = tmxi_table_get(&scene->opened_by_entry, (uintptr_t)entry);
    if (place) {
        return &scene->opened.items[place - 1];
    }
    opened_tileset opened = {0};
    if (!read_tileset(scene, entry, &opened) || !TMXI_PUSH(scene->opened, opened) ||
        !note_last_opened(scene, &scene->opened_by_entry, (uintptr_t)entry) ||
        (opened.content && opened.content->version &&
         !note_last_opened(scene, &scene->opened_by_version, opened.content->version))) {
        tmxi_no_memory(scene->error);
        return NULL;
    }
    return &scene->opened.items[scene->opened.count - 1];
}

bool tmxi_scene_tileset_number(tmxi_scene *scene, const tmxi_tileset *tileset, unsigned *number) {
    const tmxi_map *map = scene->map;
    uint64_t known = 0;
    while (!(known = tmxi_table_get(&scene->tileset_numbers, (uintptr_t)tileset)) &&
           scene->numbered_count < map->tilesets.count) {
        const opened_tileset *next =
            open_tileset(scene, &map->tilesets.items[scene->numbered_count++]);
        if (!next) {
            return false;
        }
        if (next->content) {
            uint64_t *count =
                tmxi_table_place(&scene->namesakes, tmxi_hash_text(0, next->content->name));
            uint64_t *own = count && ++*count ? tmxi_table_place(&scene->tileset_numbers,
                                                                 (uintptr_t)next->content)
                                              : NULL;
            if (!own) {
                return tmxi_no_memory(scene->error);
            }
            *own = *own ? *own : *count;
        }
    }
    /* One that only a template names comes after all of the map's. */
    known = known ? known : tmxi_table_get(&scene->namesakes, tmxi_hash_text(0, tileset->name)) + 1;
    *number = (unsigned)known;
    return true;
}

bool tmxi_scene_tile(tmxi_scene *scene, const tmxi_tileset *entry, uint32_t gid,
                     tmxi_tile_ref *tile) {
    gid &= TMXI_GID_MASK;
    entry = entry ? entry : tmxi_tileset_of(scene->map, gid);
    *tile = (tmxi_tile_ref){.id = gid};
    const char *name = "";
    if (entry && entry->first_gid <= gid) {
        const opened_tileset *opened = open_tileset(scene, entry);
        if (!opened) {
            return false;
        }
        tile->entry = entry;
        tile->tileset = opened->content;
        tile->id -= entry->first_gid;
        tile->tile = tile->tileset ? tmxi_tile_of(tile->tileset, tile->id) : NULL;
        name = tile->tileset ? tile->tileset->name : entry->source;
    }
    snprintf(tile->name, sizeof tile->name, "%.200s:%u", name, (unsigned)tile->id);
    return true;
}

bool tmxi_scene_need_tileset(tmxi_scene *scene, const tmxi_tile_ref *tile, const char *reader) {
    if (tile->tileset) {
        return true;
    }
    const tmxi_tileset *entry = tile->entry;
    const opened_tileset *opened = entry ? open_tileset(scene, entry) : NULL;
    if (opened) {
        tmxi_error_set(scene->error, TMXI_ABOUT(TMXI_BAD_VALUE),
                       "tileset \"%.500s\" cannot be read (%s)", tmxi_path_name(entry->source),
                       opened->trouble);
    } else {
        tmxi_error_set(scene->error, TMXI_ABOUT(TMXI_BAD_VALUE),
                       "the solid tile %u belongs to no tileset of the map (add the tileset)",
                       (unsigned)tile->id);
    }
    return tmxi_scene_excuse(scene, entry && !entry->file ? entry->offset : scene->map->span.start,
                             reader, "take its tiles as whole cells");
}

bool tmxi_scene_tile_size(tmxi_scene *scene, const tmxi_tileset *tileset, const tmxi_tile *tile,
                          tmxi_point *size) {
    uint64_t key = tile ? (uintptr_t)tile : (uintptr_t)tileset;
    uint64_t known = tmxi_table_get(&scene->tile_sizes, key);
    *size = (tmxi_point){(double)(known >> 32), (double)(known & UINT32_MAX)};
    if (known) {
        return true;
    }
    uint64_t *place = tmxi_tile_size(scene->map, tileset, tile, size)
                          ? tmxi_table_place(&scene->tile_sizes, key)
                          : NULL;
    if (place) {
        *place = (uint64_t)size->x << 32 | (uint64_t)size->y;
    }
    return place || tmxi_no_memory(scene->error);
}

bool tmxi_scene_check_bare(tmxi_scene *scene, const tmxi_tile_ref *tile, tmxi_setting_id first,
                           tmxi_setting_id last) {
    const tmxi_tileset *own = tile->tileset ? tile->tileset : tile->entry;
    const tmxi_tileset *other = scene->bare_tileset =
        scene->bare_tileset ? scene->bare_tileset : own;
    for (tmxi_setting_id id = first; own && own != other && id <= last; id++) {
        for (size_t i = 0; i < scene->rules[id].count; i++) {
            const tmxi_rule *rule = &scene->rules[id].items[i];
            if (tmxi_rule_is_bare(rule)) {
                const char *name = *other->source ? other->source : other->name;
                return TMXI_FAIL(
                    scene->error, TMXI_BAD_VALUE, scene->map->source.name,
                    "%s is \"%.100s\", but the source layers use several tilesets, "
                    "such as \"%.200s\" and \"%.200s\"; say which, as in %.200s:%.100s",
                    tmxi_setting_of(id)->name, rule->text, name,
                    *own->source ? own->source : own->name, name, rule->ids);
            }
        }
    }
    return true;
}

bool tmxi_scene_add_class(tmxi_scene *scene, const char *name, tmxi_class_use use,
                          tmxi_property_stack *stack) {
    const tmxi_properties *defaults = NULL;
    bool ok = tmxi_class_defaults(&scene->classes, scene->map, name, use, &defaults, scene->error);
    tmxi_property_stack_add(stack, defaults);
    stack->class_name = stack->class_name || !*name ? stack->class_name : name;
    return ok;
}

bool tmxi_scene_add_tile(tmxi_scene *scene, const tmxi_tile_ref *tile, tmxi_property_stack *stack) {
    if (!tile->tile) {
        return true;
    }
    tmxi_property_stack_add(stack, &tile->tile->properties);
    tmxi_property_stack_add(stack, &tile->tile->group_properties);
    return tmxi_scene_add_class(scene, tile->tile->class_name, TMXI_FOR_TILE, stack);
}

bool tmxi_scene_add_layer(tmxi_scene *scene, const tmxi_layer *layer, tmxi_property_stack *stack) {
    const char *class_name = stack->class_name; /* A layer's class is not that of what is on it. */
    tmxi_property_stack_add(stack, &layer->properties);
    bool ok = tmxi_scene_add_class(scene, layer->class_name, TMXI_FOR_LAYER, stack);
    stack->class_name = class_name;
    return ok;
}
