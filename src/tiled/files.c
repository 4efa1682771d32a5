#include "tiled/files.h"

#include <stdlib.h>

#include "base/image.h"
#include "base/path.h"
#include "base/text.h"

/* A map that was saved on Windows by another tool may have backslashes in its paths. */
static char *path_from(const char *map_path, const char *source, bool cancel_dots) {
    char *relative = tmxi_path_copy(source);
    if (!relative) {
        return NULL;
    }
    tmxi_path_use_slashes(relative);
    char *path = tmxi_path_beside(map_path ? map_path : "", relative);
    free(relative);
    if (path && cancel_dots) {
        tmxi_path_cancel_dots(path);
    }
    return path;
}

/* Tiled writes a scratch copy's paths for the copy's own folder; a plain copy keeps the origin's.
 * And where the map's folder is a link, Tiled reads ".." otherwise than the system does. */
char *tmxi_locate(const tmxi_map *map, const char *file, const char *source) {
    const char *starts[] = {file ? file : map->path ? map->path : map->origin, map->origin};
    for (int attempt = 0; attempt < (map->origin && !file ? 4 : 2); attempt++) {
        char *path = path_from(starts[attempt / 2], source, attempt % 2 == 0);
        if (!path || tmxi_vfs_kind_of(map->vfs, path) != TMXI_MISSING) {
            return path;
        }
        free(path);
    }
    return path_from(starts[0], source, true);
}

static const tmxi_cached_file *open_file(const tmxi_map *map, const char *file, const char *source,
                                         bool is_template, tmxc_error *error) {
    char *path = tmxi_locate(map, file, source);
    if (!path) {
        tmxi_no_memory(error);
        return NULL;
    }
    tmxi_map_note_read(map, path);
    const tmxi_cached_file *cached = tmxi_file_cache_get(map->files, path, is_template, error);
    free(path);
    return cached;
}

const tmxi_tileset *tmxi_tileset_open(const tmxi_map *map, const tmxi_tileset *entry,
                                      tmxc_error *error) {
    static const tmxi_tileset built_in = {.is_built_in = true,
                                          .name = "Tiled",
                                          .class_name = "",
                                          .source = "",
                                          .image = {.path = "", .clear_colour = ""},
                                          .grid_orientation = "",
                                          .object_alignment = "",
                                          .render_size = "",
                                          .fill_mode = ""};
    if (!*entry->source) {
        return entry;
    }
    if (tmxi_starts_with(entry->source, ":/") || tmxi_starts_with(entry->source, "qrc:/")) {
        return &built_in;
    }
    const tmxi_cached_file *cached = open_file(map, entry->file, entry->source, false, error);
    return cached ? &cached->tileset : NULL;
}

static void inherit(tmxi_instance *instance, const tmxi_cached_file *template) {
    tmxi_object *object = &instance->object;
    const tmxi_object *base = template->objects.items;
    object->name = *object->name ? object->name : base->name;
    object->class_name = *object->class_name ? object->class_name : base->class_name;
    object->opacity = object->opacity >= 0 ? object->opacity : base->opacity;
    if (object->width <= 0 || object->height <= 0) {
        object->width = base->width;
        object->height = base->height;
    }
    if (!object->has_rotation) {
        object->rotation = base->rotation;
        object->has_rotation = base->has_rotation;
    }
    if (object->shape == TMXI_RECTANGLE) {
        object->shape = base->shape;
        object->points = base->points;
        object->point_count = base->point_count;
    }
    if (!object->gid && base->gid) {
        object->gid = base->gid;
        instance->entry = &template->tileset;
    }
    instance->properties[instance->list_count++] = &base->properties;
}

bool tmxi_instance_open(const tmxi_map *map, const char *file, const tmxi_object *object,
                        tmxi_instance *instance, tmxc_error *error) {
    *instance = (tmxi_instance){
        .object = *object, .properties = {&object->properties}, .list_count = 1, .entry = NULL};
    while (*object->template_path) {
        if (instance->list_count > TMXI_MAX_TEMPLATES) {
            return TMXI_FAIL(error, TMXI_TEMPLATE_UNREADABLE, file,
                             "more than %d templates are made from each other; detach one",
                             TMXI_MAX_TEMPLATES);
        }
        const tmxi_cached_file *template = open_file(map, file, object->template_path, true, error);
        if (!template) {
            return false;
        }
        object = template->objects.items;
        file = template->tileset.file;
        if (object->gid && !template->tileset.source) {
            return TMXI_FAIL(error, TMXI_TEMPLATE_UNREADABLE, file,
                             "the template is a tile, but names no tileset; save it again in "
                             "Tiled");
        }
        inherit(instance, template);
    }
    return true;
}

bool tmxi_tile_size(const tmxi_map *map, const tmxi_tileset *tileset, const tmxi_tile *tile,
                    tmxi_point *size) {
    int32_t sizes[][2] = {{0, 0},
                          {0, 0},
                          {tileset->tile_width, tileset->tile_height},
                          {map->tile_width, map->tile_height}};
    bool ok = true;
    if (tile && !tileset->has_image) {
        sizes[0][0] = tile->width;
        sizes[0][1] = tile->height;
        sizes[1][0] = tile->image_width;
        sizes[1][1] = tile->image_height;
        if (*tile->image && (tile->width <= 0 || tile->height <= 0)) {
            char *path = tmxi_locate(map, tileset->file, tile->image);
            tmxi_map_note_read(map, path);
            ok = path && tmxi_image_measure(map->vfs, path, &sizes[0][0], &sizes[0][1]);
            free(path);
        }
    }
    size_t first = 0;
    while (first + 1 < TMXI_COUNT(sizes) && (sizes[first][0] <= 0 || sizes[first][1] <= 0)) {
        first++;
    }
    *size = (tmxi_point){sizes[first][0], sizes[first][1]};
    return ok;
}
