#include "tiled/project.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "tiled/read/json.h"

#define ANY_PROJECT "*.tiled-project"

enum { MAX_CLASSES = 10000 };

static bool check_classes(const char *path, const cJSON *project, tmxc_error *error) {
    const cJSON *types = cJSON_GetObjectItemCaseSensitive(project, "propertyTypes");
    if (cJSON_GetArraySize(types) > MAX_CLASSES) {
        return TMXI_FAIL(error, TMXI_OVER_LIMIT, path,
                         "the project is over the limit of %d custom types; remove some",
                         MAX_CLASSES);
    }
    for (const cJSON *type = types ? types->child : NULL; type; type = type->next) {
        if (cJSON_GetArraySize(cJSON_GetObjectItemCaseSensitive(type, "members")) >
            TMXI_MAX_PROPERTIES) {
            return TMXI_FAIL(error, TMXI_OVER_LIMIT, path,
                             "class \"%.200s\" is over the limit of %d members; remove some",
                             tmxi_json_text_of(type, "name"), TMXI_MAX_PROPERTIES);
        }
    }
    return true;
}

static bool read_file(const tmxi_vfs *vfs, const char *path, cJSON **project, tmxc_error *error) {
    tmxi_source source = {0};
    bool ok = tmxi_source_read(&source, vfs, path, error);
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

bool tmxi_project_read(const tmxi_map *map, const char *configured, tmxi_project *project,
                       tmxc_error *error) {
    const char *named = map->project ? map->project : configured;
    tmxi_found_file found = {.path = named ? tmxi_path_copy(named) : NULL};
    bool ok = named ? found.path || tmxi_no_memory(error)
                    : !map->origin ||
                          tmxi_vfs_find_above(map->vfs, map->origin, ANY_PROJECT, &found, error);
    *project = (tmxi_project){.path = found.path};
    tmxi_map_note_read(map, found.path);
    ok = ok && (!found.path || read_file(map->vfs, found.path, &project->tree, error));
    if (ok && found.has_rivals) {
        tmxi_warn(&map->reporter,
                  TMXI_ABOUT(TMXI_AMBIGUOUS_PROJECT, .advice = "; choose one with --project"),
                  "classes are read from %s, but other projects lie beside it", found.path);
    }
    return ok;
}

void tmxi_project_free(tmxi_project *project) {
    cJSON_Delete(project->tree);
    free(project->path);
}

static bool put_extensions(const char *path, tmxi_buffer *folder, tmxc_error *error) {
    if (!tmxi_text_matches(ANY_PROJECT, path, true)) {
        return TMXI_FAIL(error, TMXI_BAD_VALUE, path,
                         "no Tiled project is here; name a .tiled-project file");
    }
    cJSON *project = NULL;
    if (!read_file(NULL, path, &project, error)) {
        return false;
    }
    const char *named =
        cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(project, "extensionsPath"));
    bool ok = !named || *named ||
              TMXI_FAIL(error, TMXI_BAD_VALUE, path,
                        "the project has no extensions folder; set one in Tiled, under Project > "
                        "Project Properties");
    char *full = tmxi_path_beside(path, named ? named : "extensions");
    tmxi_put(folder, full ? full : "");
    folder->failed |= !full;
    free(full);
    cJSON_Delete(project);
    return ok;
}

bool tmxi_project_extensions(const char *path, tmxi_buffer *folder, tmxc_error *error) {
    tmxi_found_file nearest = {0};
    bool ok = true;
    if (tmxi_file_kind_of(path) == TMXI_FOLDER) {
        char *inside = tmxi_path_join(path, "any");
        ok = inside ? tmxi_vfs_find_above(NULL, inside, ANY_PROJECT, &nearest, error)
                    : tmxi_no_memory(error);
        free(inside);
    }
    ok = ok && put_extensions(nearest.path ? nearest.path : path, folder, error);
    free(nearest.path);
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
