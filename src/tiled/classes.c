#include "tiled/classes.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "tiled/project.h"
#include "tiled/read/json.h"
#include "tiled/read/read.h"

static const cJSON *first_of(const cJSON *owner, const char *list_name) {
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(owner, list_name);
    return list ? list->child : NULL;
}

static bool read_member(const tmxi_reader *reader, const cJSON *member, tmxi_properties *members) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(member, "value");
    const char *text = cJSON_GetStringValue(value);
    if (text && !*text) {
        return true; /* That is what Tiled saves for a member that has no default. */
    }
    tmxi_property *property = tmxi_add_property(reader, members, 0);
    if (!property) {
        return false;
    }
    char number[TMXI_NUMBER_SIZE + 1] = "";
    property->is_compound = cJSON_IsObject(value) || cJSON_IsArray(value);
    if (cJSON_IsBool(value)) {
        property->type = TMXI_BOOL;
        text = cJSON_IsTrue(value) ? "true" : "false";
    } else if (value && cJSON_IsNumber(value) && isfinite(value->valuedouble)) {
        property->type = TMXI_FLOAT;
        tmxi_number_write(number, value->valuedouble);
        text = number;
    }
    return tmxi_keep_text(reader, &property->name, tmxi_json_text_of(member, "name")) &&
           tmxi_keep_text(reader, &property->value, text);
}

/* Of classes that share a name and a use, the first counts. */
static bool note_use(tmxi_classes *classes, const char *name, tmxi_class_use use) {
    uint64_t *place = tmxi_dictionary_slot(&classes->places, use, name);
    return place && (*place || (*place = classes->list.count));
}

static bool read_class(const tmxi_reader *reader, const cJSON *type, tmxi_classes *classes) {
    static const char *const uses[] = {
        [TMXI_FOR_TILE] = "tile", [TMXI_FOR_OBJECT] = "object", [TMXI_FOR_LAYER] = "layer"};
    tmxi_properties members = {.is_unlimited = true}; /* tmxi_project_read has counted them. */
    bool ok = true;
    for (const cJSON *member = first_of(type, "members"); ok && member; member = member->next) {
        ok = read_member(reader, member, &members);
    }
    if (!ok) {
        return false;
    }
    ok = TMXI_PUSH(classes->list, members);
    for (const cJSON *use = first_of(type, "useAs"); use; use = use->next) {
        for (tmxi_class_use i = 0; ok && cJSON_IsString(use) && i < TMXI_COUNT(uses); i++) {
            ok = !tmxi_same(use->valuestring, uses[i]) ||
                 note_use(classes, tmxi_json_text_of(type, "name"), i);
        }
    }
    return ok || tmxi_no_memory(reader->error);
}

bool tmxi_class_defaults(tmxi_classes *classes, const tmxi_map *map, const char *name,
                         tmxi_class_use use, const tmxi_properties **defaults, tmxc_error *error) {
    bool ok = true;
    if (*name && !classes->is_read) {
        tmxi_reader reader = {.arena = &classes->arena, .error = error};
        cJSON *project = NULL;
        classes->is_read = true;
        ok = tmxi_project_read(map, &project, error);
        if (*tmxi_json_text_of(project, "objectTypesFile")) {
            tmxi_warn(&map->reporter, TMXI_ABOUT(TMXI_OBJECT_TYPES_UNREAD),
                      "the defaults in the project's object types file are not read; to use "
                      "them, open the project in Tiled 1.9 or later, which makes them classes");
        }
        for (const cJSON *type = first_of(project, "propertyTypes"); ok && type;
             type = type->next) {
            ok = read_class(&reader, type, classes);
        }
        cJSON_Delete(project);
    }
    uint64_t place = *name ? tmxi_dictionary_get(&classes->places, use, name) : 0;
    *defaults = place ? &classes->list.items[place - 1] : NULL;
    return ok;
}

void tmxi_classes_free(tmxi_classes *classes) {
    free(classes->list.items);
    tmxi_dictionary_free(&classes->places);
    tmxi_arena_free(&classes->arena);
    *classes = (tmxi_classes){0};
}
