#include "tiled/classes.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "tiled/files.h"
#include "tiled/object_types.h"
#include "tiled/project.h"
#include "tiled/read/json.h"
#include "tiled/read/read.h"

enum { MAX_FLAGS = 64 };

static const cJSON *first_of(const cJSON *owner, const char *list_name) {
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(owner, list_name);
    return list ? list->child : NULL;
}

static tmxi_property *add_value(const tmxi_reader *reader, const char *name, const cJSON *value,
                                tmxi_properties *list) {
    tmxi_property *property = tmxi_add_property(reader, list, 0);
    if (!property) {
        return NULL;
    }
    const char *text = cJSON_GetStringValue(value);
    char number[TMXI_NUMBER_SIZE + 1] = "";
    bool ok = true;
    property->is_compound = cJSON_IsObject(value) || cJSON_IsArray(value);
    if (cJSON_IsBool(value)) {
        property->type = TMXI_BOOL;
        text = cJSON_IsTrue(value) ? "true" : "false";
    } else if (value && cJSON_IsNumber(value) && isfinite(value->valuedouble)) {
        property->type = TMXI_FLOAT;
        tmxi_number_write(number, value->valuedouble);
        text = number;
    } else if (value && cJSON_IsObject(value)) {
        ok = tmxi_add_members(reader, property) != NULL;
        for (const cJSON *member = value->child; ok && member; member = member->next) {
            property->members->is_unlimited = true;
            ok = add_value(reader, member->string, member, property->members) != NULL;
        }
    }
    ok = ok && tmxi_keep_text(reader, &property->name, name) &&
         tmxi_keep_text(reader, &property->value, text);
    return ok ? property : NULL;
}

static bool read_member(const tmxi_reader *reader, const cJSON *member, tmxi_properties *members) {
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(member, "value");
    const char *text = cJSON_GetStringValue(value);
    /* Projects and object types files spell this key in different cases. */
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItem(member, "propertyType"));
    if (text && !*text && !type) {
        return true; /* That is what Tiled saves for a member that has no default. */
    }
    tmxi_property *property = add_value(reader, tmxi_json_text_of(member, "name"), value, members);
    return property && (!type || tmxi_keep_text(reader, &property->custom_type, type));
}

/* Of classes that share a name and a use, the first counts. */
static bool note_use(tmxi_classes *classes, const cJSON *type, tmxi_class_use use) {
    uint64_t *place = tmxi_dictionary_slot(&classes->places, use, tmxi_json_text_of(type, "name"));
    return place && (*place || (*place = classes->list.count));
}

static bool read_members(const tmxi_reader *reader, const cJSON *first, tmxi_classes *classes) {
    tmxi_properties members = {.is_unlimited = true}; /* tmxi_project_read has counted them. */
    bool ok = true;
    for (const cJSON *member = first; ok && member; member = member->next) {
        ok = read_member(reader, member, &members);
    }
    return ok && (TMXI_PUSH(classes->list, members) || tmxi_no_memory(reader->error));
}

/* The flag "" stands for the enum itself. */
static bool read_flags(const cJSON *type, tmxi_classes *classes) {
    uint64_t scope = tmxi_hash_text(0, tmxi_json_text_of(type, "name"));
    uint64_t *slot = tmxi_dictionary_slot(&classes->flags, scope, "");
    const cJSON *flag = first_of(type, "values");
    for (int bit = 0; slot && flag && bit < MAX_FLAGS; flag = flag->next, bit++) {
        if (cJSON_IsString(flag) &&
            (slot = tmxi_dictionary_slot(&classes->flags, scope, flag->valuestring))) {
            *slot = (uint64_t)1 << bit;
        }
    }
    return slot != NULL;
}

static bool read_custom_type(const tmxi_reader *reader, const cJSON *type, tmxi_classes *classes) {
    static const char *const uses[] = {[TMXI_FOR_TILE] = "tile",
                                       [TMXI_FOR_OBJECT] = "object",
                                       [TMXI_FOR_LAYER] = "layer",
                                       [TMXI_FOR_TILESET] = "tileset"};
    if (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(type, "valuesAsFlags"))) {
        return read_flags(type, classes) || tmxi_no_memory(reader->error);
    }
    if (!read_members(reader, first_of(type, "members"), classes)) {
        return false;
    }
    bool ok = note_use(classes, type, TMXI_FOR_PROPERTY);
    for (const cJSON *use = first_of(type, "useAs"); use; use = use->next) {
        for (tmxi_class_use i = 0; ok && cJSON_IsString(use) && i < TMXI_COUNT(uses); i++) {
            ok = !tmxi_same(use->valuestring, uses[i]) || note_use(classes, type, i);
        }
    }
    return ok || tmxi_no_memory(reader->error);
}

/* Tiled too opens a project whose object types file is missing or broken. */
static bool read_object_types(const tmxi_reader *reader, const tmxi_project *project,
                              tmxi_classes *classes) {
    const char *source = tmxi_json_text_of(project->tree, "objectTypesFile");
    if (!*source) {
        return true;
    }
    char *path = tmxi_locate(classes->map, project->path, source);
    tmxi_map_note_read(classes->map, path);
    cJSON *types = NULL;
    bool ok = path ? tmxi_object_types_read(classes->map->vfs, path, &types, reader->error)
                   : tmxi_no_memory(reader->error);
    for (const cJSON *type = ok ? types->child : NULL; ok && type; type = type->next) {
        ok =
            read_members(reader, first_of(type, "properties"), classes) &&
            ((note_use(classes, type, TMXI_FOR_TILE) && note_use(classes, type, TMXI_FOR_OBJECT)) ||
             tmxi_no_memory(reader->error));
    }
    if (!ok && reader->error->status != TMXC_ERROR_MEMORY) {
        ok = true;
        tmxi_warn(
            &classes->map->reporter, TMXI_ABOUT(TMXI_OBJECT_TYPES_UNREAD),
            "the project's object types file cannot be read (%s); going on without its defaults",
            reader->error->message);
    }
    cJSON_Delete(types);
    free(path);
    return ok;
}

static bool read_once(tmxi_classes *classes, tmxc_error *error) {
    if (classes->is_read) {
        return true;
    }
    tmxi_reader reader = {.arena = &classes->arena, .error = error};
    tmxi_project project;
    bool ok = tmxi_project_read(classes->map, classes->project, &project, error);
    classes->is_read = true;
    classes->has_project = project.path != NULL;
    for (const cJSON *type = first_of(project.tree, "propertyTypes"); ok && type;
         type = type->next) {
        ok = read_custom_type(&reader, type, classes);
    }
    ok = ok && read_object_types(&reader, &project, classes);
    tmxi_project_free(&project);
    return ok;
}

bool tmxi_class_defaults(tmxi_classes *classes, const char *name, tmxi_class_use use,
                         const tmxi_properties **defaults, tmxc_error *error) {
    bool ok = !*name || read_once(classes, error);
    uint64_t place = *name ? tmxi_dictionary_get(&classes->places, use, name) : 0;
    *defaults = place ? &classes->list.items[place - 1] : NULL;
    return ok;
}

bool tmxi_flags_to_bits(tmxi_classes *classes, const char *name, const char **value,
                        tmxc_error *error) {
    if (!read_once(classes, error)) {
        return false;
    }
    char *flags = tmxi_arena_text(&classes->arena, *value);
    uint64_t scope = tmxi_hash_text(0, name);
    uint64_t bits = 0;
    bool are_known = tmxi_dictionary_find(&classes->flags, scope, "") != NULL;
    for (char *flag = flags; are_known && flag && *flag;) {
        char *end = flag + strcspn(flag, ",");
        char *next = *end ? end + 1 : end;
        *end = '\0';
        are_known = tmxi_dictionary_find(&classes->flags, scope, flag) != NULL;
        bits |= tmxi_dictionary_get(&classes->flags, scope, flag);
        flag = next;
    }
    if (flags && are_known) {
        tmxi_buffer number = {0};
        tmxi_put_format(&number, "%" PRIu64, bits);
        *value = flags = tmxi_arena_take(&classes->arena, &number);
    }
    return flags || tmxi_no_memory(error);
}

void tmxi_classes_free(tmxi_classes *classes) {
    free(classes->list.items);
    tmxi_dictionary_free(&classes->places);
    tmxi_dictionary_free(&classes->flags);
    tmxi_arena_free(&classes->arena);
    *classes = (tmxi_classes){0};
}
