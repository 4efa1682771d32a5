#include "tiled/project.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "tiled/json.h"

bool tmxi_project_read(const tmxi_map *map, cJSON **project, tmxi_error *error) {
    *project = NULL;
    char *nearest = NULL;
    if (!map->project && map->origin &&
        !tmxi_file_find_above(map->origin, "*.tiled-project", &nearest, error)) {
        return false;
    }
    const char *path = map->project ? map->project : nearest;
    tmxi_source source = {0};
    bool ok = !path || tmxi_source_read(&source, path, error);
    if (ok && path) {
        tmxi_json json = tmxi_json_at(&source, source.start, error);
        *project = tmxi_json_tree(&json);
        ok = tmxi_json_done(&json);
    }
    tmxi_source_free(&source);
    free(nearest);
    return ok;
}

static const cJSON *find_named(const cJSON *owner, const char *list_name, const char *name) {
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(owner, list_name);
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        if (tmxi_same(tmxi_json_text_of(item, "name"), name)) {
            return item;
        }
    }
    return NULL;
}

const cJSON *tmxi_project_member(const cJSON *project, const char *class_name, const char *member) {
    return find_named(find_named(project, "propertyTypes", class_name), "members", member);
}
