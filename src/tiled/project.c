#include "tiled/project.h"

#include <stdlib.h>

#include "base/os/file.h"
#include "base/path.h"
#include "base/text.h"
#include "tiled/read/json.h"

#define ANY_PROJECT "*.tiled-project"

enum { MAX_CLASSES = 10000 };

static bool check_classes(const char *path, const cJSON *project, tmxi_error *error) {
    const cJSON *types = cJSON_GetObjectItemCaseSensitive(project, "propertyTypes");
    if (cJSON_GetArraySize(types) > MAX_CLASSES) {
        return TMXI_FAIL(error, TMXI_INPUT,
                         "%s: the project is over the limit of %d custom types; remove some", path,
                         MAX_CLASSES);
    }
    for (const cJSON *type = types ? types->child : NULL; type; type = type->next) {
        if (cJSON_GetArraySize(cJSON_GetObjectItemCaseSensitive(type, "members")) >
            TMXI_MAX_PROPERTIES) {
            return TMXI_FAIL(error, TMXI_INPUT,
                             "%s: class \"%.200s\" is over the limit of %d members; remove some",
                             path, tmxi_json_text_of(type, "name"), TMXI_MAX_PROPERTIES);
        }
    }
    return true;
}

static bool read_file(const char *path, cJSON **project, tmxi_error *error) {
    tmxi_source source = {0};
    bool ok = tmxi_source_read(&source, path, error);
    if (ok) {
        tmxi_json json = tmxi_json_at(&source, source.start, error);
        *project = tmxi_json_tree(&json);
        tmxi_json_expect_end(&json);
        ok = tmxi_json_done(&json) && check_classes(path, *project, error);
    }
    if (!ok) {
        cJSON_Delete(*project);
        *project = NULL;
    }
    tmxi_source_free(&source);
    return ok;
}

bool tmxi_project_read(const tmxi_map *map, cJSON **project, tmxi_error *error) {
    *project = NULL;
    if (map->project) {
        tmxi_map_note_read(map, map->project);
        return read_file(map->project, project, error);
    }
    char *nearest = NULL;
    bool ok = !map->origin || tmxi_file_find_above(map->origin, ANY_PROJECT, &nearest, error);
    tmxi_map_note_read(map, nearest);
    ok = ok && (!nearest || read_file(nearest, project, error));
    char *folder = ok && nearest ? tmxi_path_folder(nearest) : NULL;
    if (folder && tmxi_file_count_matching(folder, ANY_PROJECT) > 1) {
        tmxi_map_warn(map,
                      "classes are read from %s, but other projects lie beside it; choose one "
                      "with --project",
                      nearest);
    }
    free(folder);
    free(nearest);
    return ok;
}

static bool put_extensions(const char *path, tmxi_buffer *folder, tmxi_error *error) {
    if (!tmxi_text_matches(ANY_PROJECT, path, true)) {
        return TMXI_FAIL(error, TMXI_INPUT,
                         "%s: no Tiled project is here; name a .tiled-project file", path);
    }
    cJSON *project = NULL;
    if (!read_file(path, &project, error)) {
        return false;
    }
    const char *named =
        cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(project, "extensionsPath"));
    bool ok =
        !named || *named ||
        TMXI_FAIL(error, TMXI_INPUT,
                  "%s: the project has no extensions folder; set one in Tiled, under Project > "
                  "Project Properties",
                  path);
    char *full = tmxi_path_beside(path, named ? named : "extensions");
    tmxi_put(folder, full ? full : "");
    folder->failed |= !full;
    free(full);
    cJSON_Delete(project);
    return ok;
}

bool tmxi_project_extensions(const char *path, tmxi_buffer *folder, tmxi_error *error) {
    char *nearest = NULL;
    bool ok = true;
    if (tmxi_file_kind_of(path) == TMXI_FOLDER) {
        char *inside = tmxi_path_join(path, "any");
        ok = inside ? tmxi_file_find_above(inside, ANY_PROJECT, &nearest, error)
                    : tmxi_no_memory(error);
        free(inside);
    }
    ok = ok && put_extensions(nearest ? nearest : path, folder, error);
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
