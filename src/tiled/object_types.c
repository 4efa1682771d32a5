#include "tiled/object_types.h"

#include "base/number.h"
#include "base/text.h"
#include "tiled/read/json.h"
#include "tiled/read/xml.h"

/* The depths of the elements. Deeper ones come in pairs: <properties>, and a member's <property>.
 */
enum { TYPE_DEPTH = 2, PROPERTY_DEPTH = 3 };

typedef struct {
    cJSON *into[TMXI_XML_MAX_DEPTH + 1]; /* For each open element: where its children go. */
    size_t depth;
    tmxc_error *error;
} converter;

static const char *attribute(const tmxi_xml_tag *tag, const char *name) {
    const char *text = tmxi_xml_value(tag, name);
    return text ? text : "";
}

static cJSON *add_value(cJSON *owner, const char *key, const char *type, const char *text) {
    double number = 0;
    if (tmxi_same(type, "class")) {
        return cJSON_AddObjectToObject(owner, key);
    }
    if (tmxi_same(type, "bool") && *text) {
        return cJSON_AddBoolToObject(owner, key, tmxi_same(text, "true"));
    }
    if ((tmxi_same(type, "int") || tmxi_same(type, "float")) &&
        tmxi_number_read(text, strlen(text), &number)) {
        return cJSON_AddNumberToObject(owner, key, number);
    }
    return cJSON_AddStringToObject(owner, key, text);
}

static cJSON *add_named(cJSON *list, const tmxi_xml_tag *tag) {
    cJSON *item = cJSON_CreateObject();
    return cJSON_AddItemToArray(list, item) &&
                   cJSON_AddStringToObject(item, "name", attribute(tag, "name"))
               ? item
               : NULL;
}

static bool on_open(void *user, const tmxi_xml_tag *tag) {
    converter *state = user;
    cJSON *outer = state->into[state->depth++];
    cJSON *inner = outer;
    const char *type = attribute(tag, "type");
    if (state->depth == TYPE_DEPTH) {
        inner = add_named(outer, tag);
        inner = inner ? cJSON_AddArrayToObject(inner, "properties") : NULL;
    } else if (state->depth == PROPERTY_DEPTH) {
        const char *custom_type = tmxi_xml_value(tag, "propertytype");
        cJSON *property = add_named(outer, tag);
        bool ok = property &&
                  (!custom_type || cJSON_AddStringToObject(property, "propertytype", custom_type));
        inner = ok ? add_value(property, "value", type, attribute(tag, "default")) : NULL;
    } else if (tmxi_same(tag->name, "property") && cJSON_IsObject(outer)) {
        inner = add_value(outer, attribute(tag, "name"), type, attribute(tag, "value"));
    }
    state->into[state->depth] = inner;
    return inner || tmxi_no_memory(state->error);
}

static bool on_close(void *user, tmxi_span element, tmxi_span content) {
    (void)element;
    (void)content;
    ((converter *)user)->depth--;
    return true;
}

static bool parse(const tmxi_source *source, cJSON **types, tmxc_error *error) {
    tmxi_json json = tmxi_json_at(source, source->start, error);
    if (tmxi_json_peek(&json) == '[') {
        *types = tmxi_json_tree(&json);
        tmxi_json_expect_end(&json);
        return tmxi_json_done(&json);
    }
    converter state = {.into = { *types = cJSON_CreateArray()}, .error = error};
    tmxi_xml_handler handler = {.open = on_open, .close = on_close, .user = &state};
    return *types ? tmxi_xml_parse(source, (tmxi_span){source->start, source->bytes.size}, &handler,
                                   error)
                  : tmxi_no_memory(error);
}

bool tmxi_object_types_read(const tmxi_vfs *vfs, const char *path, cJSON **types,
                            tmxc_error *error) {
    tmxi_source source = {0};
    bool ok = tmxi_source_read(&source, vfs, path, error) && parse(&source, types, error);
    tmxi_source_free(&source);
    return ok;
}
