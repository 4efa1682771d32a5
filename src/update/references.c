/* The readers note every property that says it is of type "object". Inside a class value, TMJ does
 * not say: only the Tiled project knows which members are objects. */
#include "update/references.h"

#include "base/number.h"
#include "base/text.h"
#include "tiled/project.h"
#include "tiled/read/json.h"

typedef struct {
    const cJSON *project;
    tmxi_table *referred;
    size_t offset;
} reference_search;

static bool add_first(tmxi_table *referred, int32_t id, size_t offset) {
    return tmxi_table_get(referred, (uint64_t)id) || tmxi_table_set(referred, (uint64_t)id, offset);
}

static bool search_property(const reference_search *state, const cJSON *property);

static bool search_value(const reference_search *state, const cJSON *value, const char *type,
                         const char *class_name) {
    if (value && tmxi_same(type, "object") &&
        tmxi_number_is_whole(value->valuedouble, 1, INT32_MAX)) {
        return add_first(state->referred, (int32_t)value->valuedouble, state->offset);
    }
    bool ok = true;
    for (const cJSON *part = value ? value->child : NULL; ok && part; part = part->next) {
        if (part->string) {
            const cJSON *member = tmxi_project_member(state->project, class_name, part->string);
            ok = search_value(state, part, tmxi_json_text_of(member, "type"),
                              tmxi_json_text_of(member, "propertyType"));
        } else {
            ok = search_property(state, part); /* An item of a list carries its own type. */
        }
    }
    return ok;
}

static bool search_property(const reference_search *state, const cJSON *property) {
    return search_value(state, cJSON_GetObjectItemCaseSensitive(property, "value"),
                        tmxi_json_text_of(property, "type"),
                        tmxi_json_text_of(property, "propertytype"));
}

bool tmxi_find_references(const tmxi_map *map, const char *project_path, tmxi_table *referred,
                          tmxc_error *error) {
    for (size_t i = 0; i < map->references.count; i++) {
        if (!add_first(referred, map->references.items[i].id, map->references.items[i].offset)) {
            return tmxi_no_memory(error);
        }
    }
    tmxi_project project = {0};
    bool ok = !map->json_compounds.count || tmxi_project_read(map, project_path, &project, error);
    for (size_t i = 0; ok && i < map->json_compounds.count; i++) {
        reference_search state = {
            .project = project.tree, .referred = referred, .offset = map->json_compounds.items[i]};
        tmxi_json json = tmxi_json_at(&map->source, state.offset, error);
        cJSON *property = tmxi_json_tree(&json);
        ok = tmxi_json_done(&json) && (search_property(&state, property) || tmxi_no_memory(error));
        cJSON_Delete(property);
    }
    tmxi_project_free(&project);
    return ok;
}
