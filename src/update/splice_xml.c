/* The generated layer in TMX, laid out like the rest of the file. */
#include "update/splice.h"

#include "base/quote.h"
#include "base/text.h"

enum { LAYER, IN_LAYER, IN_OBJECT, IN_PROPERTIES, DEPTHS };

/* What goes before a tag at each depth: a line end and indentation, or "" in a one-line file. */
typedef struct {
    const char *breaks[DEPTHS];
} layout;

static layout find_layout(tmxi_splice *splice) {
    const tmxi_map *map = splice->map;
    const tmxi_layer *layer = splice->change->layer;
    size_t example = map->last_child.end ? map->last_child.start : map->span.start;
    const char *outer = tmxi_line_break_at(splice, map->span.start);
    const char *inner = tmxi_line_break_at(splice, example);
    const char *step = map->last_child.end ? tmxi_indent_step(outer, inner) : " ";
    layout result = {.breaks = {"", "", "", ""}};
    example = layer ? layer->span.start : example;
    if (tmxi_starts_line(splice, example)) {
        result.breaks[LAYER] = tmxi_splice_join(splice, tmxi_line_break_at(splice, example),
                                                map->last_child.end ? "" : step);
        for (int depth = IN_LAYER; depth < DEPTHS; depth++) {
            result.breaks[depth] = tmxi_splice_join(splice, result.breaks[depth - 1], step);
        }
    }
    return result;
}

bool tmxi_find_attribute(const char *bytes, size_t at, const char *name, tmxi_span *value) {
    static const char space[] = " \t\r\n";
    at += strcspn(bytes + at, " \t\r\n/>");
    while (true) {
        size_t start = at + strspn(bytes + at, space);
        if (bytes[start] == '/' || bytes[start] == '>') {
            *value = (tmxi_span){at, at};
            return false;
        }
        size_t quote = start + strcspn(bytes + start, "\"'");
        *value = (tmxi_span){quote + 1, quote + 1};
        value->end += strcspn(bytes + value->start, bytes[quote] == '"' ? "\"" : "'");
        if (strcspn(bytes + start, " \t\r\n=") == strlen(name) &&
            tmxi_starts_with(bytes + start, name)) {
            return true;
        }
        at = value->end + 1;
    }
}

static void put_attribute(tmxi_buffer *out, const char *name, double value) {
    tmxi_put(out, " ");
    tmxi_put(out, name);
    tmxi_put(out, "=\"");
    tmxi_put_number(out, value);
    tmxi_put(out, "\"");
}

static void set_attribute(tmxi_splice *splice, size_t tag, const char *name, int32_t value) {
    tmxi_span place;
    bool exists = tmxi_find_attribute(splice->bytes, tag, name, &place);
    tmxi_edit_at(splice, place.start, place.end);
    if (exists) {
        tmxi_put_integer(&splice->text, value);
    } else {
        put_attribute(&splice->text, name, value);
    }
}

static void put_property(const tmxi_list *list, const tmxi_property_change *property) {
    tmxi_buffer *out = &list->splice->text;
    if (property->text.end) {
        tmxi_copy_property(list->splice, property);
        return;
    }
    tmxi_put(out, "<property name=");
    tmxi_put_xml_string(out, property->name);
    if (property->type != TMXI_STRING) {
        tmxi_put(out, " type=");
        tmxi_put_xml_string(out, tmxi_type_name(property->type));
    }
    tmxi_put(out, " value=");
    tmxi_put_xml_string(out, property->value);
    tmxi_put(out, "/>");
}

static void put_line(const tmxi_list *list, int depth, const char *text) {
    tmxi_put(&list->splice->text, ((const layout *)list->layout)->breaks[depth]);
    tmxi_put(&list->splice->text, text);
}

static void put_text_attribute(tmxi_buffer *out, const char *name, const char *text) {
    if (*text) {
        tmxi_put_format(out, " %s=", name);
        tmxi_put_xml_string(out, text);
    }
}

static void put_object(const tmxi_list *list, const tmxi_new_object *object) {
    tmxi_buffer *out = &list->splice->text;
    tmxi_put(out, "<object");
    put_attribute(out, "id", object->id);
    const tmxi_object *source = object->source;
    put_text_attribute(out, "name", object->name);
    if (source) { /* Tiled 1.9 has another name for the attribute. */
        tmxi_span unused;
        bool is_class =
            tmxi_find_attribute(list->splice->bytes, source->span.start, "class", &unused);
        put_text_attribute(out, is_class ? "class" : "type", source->class_name);
    }
    const tmxi_object_geometry *geometry = &object->geometry;
    put_attribute(out, "x", geometry->x);
    put_attribute(out, "y", geometry->y);
    if (!geometry->point_count) {
        put_attribute(out, "width", geometry->width);
        put_attribute(out, "height", geometry->height);
    }
    if (source && source->opacity >= 0) {
        put_attribute(out, "opacity", source->opacity);
    }
    tmxi_put(out, source && !source->visible ? " visible=\"0\">" : ">");
    put_line(list, IN_OBJECT, "<properties>");
    tmxi_property_changes properties = tmxi_all_properties(list->splice, object);
    for (size_t i = 0; i < properties.count; i++) {
        put_line(list, IN_PROPERTIES, "");
        put_property(list, &properties.items[i]);
    }
    put_line(list, IN_OBJECT, "</properties>");
    if (geometry->shape != TMXI_RECTANGLE) {
        put_line(list, IN_OBJECT, "<");
        tmxi_put(out, tmxi_object_shape_name(geometry->shape));
        for (size_t i = 0; i < geometry->point_count; i++) {
            tmxi_put(out, i ? " " : " points=\"");
            tmxi_put_number(out, geometry->points[i].x);
            tmxi_put(out, ",");
            tmxi_put_number(out, geometry->points[i].y);
        }
        tmxi_put(out, geometry->point_count ? "\"/>" : "/>");
    }
    put_line(list, IN_LAYER, "</object>");
}

static tmxi_list list_at(tmxi_splice *splice, const layout *lines, int depth, size_t at);

static void change_object(const tmxi_list *list, const tmxi_object *object,
                          const tmxi_object_change *change) {
    if (change->new_id) {
        set_attribute(list->splice, object->span.start, "id", change->new_id);
    }
    if (change->properties.count) {
        tmxi_list properties = list_at(list->splice, list->layout, IN_PROPERTIES,
                                       object->properties.first->span.start);
        tmxi_list_edit_properties(&properties, &object->properties, change->properties.items,
                                  change->properties.count);
    }
}

/* A list whose first item goes before the white space that leads to `at`. */
static tmxi_list list_at(tmxi_splice *splice, const layout *lines, int depth, size_t at) {
    return (tmxi_list){.splice = splice,
                       .at = tmxi_source_back_over_space(&splice->map->source, at),
                       .first = lines->breaks[depth],
                       .between = lines->breaks[depth],
                       .put_property = put_property,
                       .put_object = put_object,
                       .change_object = change_object,
                       .layout = lines};
}

static size_t last_tag_of(const tmxi_splice *splice, tmxi_span element) {
    size_t at = element.end;
    while (splice->bytes[--at] != '<') {
    }
    return at;
}

static void add_layer(tmxi_splice *splice, const layout *lines) {
    const tmxi_layer_change *change = splice->change;
    tmxi_span map = splice->map->span;
    tmxi_buffer *out = &splice->text;
    bool is_self_closing = last_tag_of(splice, map) == map.start; /* <map .../> */
    tmxi_list list = list_at(splice, lines, IN_OBJECT, last_tag_of(splice, map));
    list.at = is_self_closing ? map.end - 2 : list.at;
    tmxi_edit_at(splice, list.at, is_self_closing ? map.end : list.at);
    tmxi_put(out, is_self_closing ? ">" : "");
    put_line(&list, LAYER, "<objectgroup color=");
    tmxi_put_xml_string(out, change->color);
    put_attribute(out, "id", change->id);
    tmxi_put(out, " name=");
    tmxi_put_xml_string(out, change->name);
    tmxi_put(out, ">");
    put_line(&list, IN_LAYER, "<properties>");
    tmxi_list_edit_properties(&list, &(tmxi_properties){0}, change->properties.items,
                              change->properties.count);
    put_line(&list, IN_LAYER, "</properties>");
    list.first = list.between = lines->breaks[IN_LAYER];
    tmxi_list_edit_objects(&list);
    put_line(&list, LAYER, "</objectgroup>");
    if (is_self_closing) {
        tmxi_put(out, tmxi_line_break_at(splice, map.start));
        tmxi_put(out, "</map>");
    }
}

/* A generated layer has its marker property, so it has a first property and an end tag. */
static void edit_layer(tmxi_splice *splice, const layout *lines, const tmxi_layer *layer) {
    const tmxi_layer_change *change = splice->change;
    tmxi_list list = list_at(splice, lines, IN_OBJECT, layer->properties.first->span.start);
    tmxi_list_edit_properties(&list, &layer->properties, change->properties.items,
                              change->properties.count);
    list = list_at(splice, lines, IN_LAYER,
                   layer->objects.count ? layer->objects.items[0].span.start
                                        : last_tag_of(splice, layer->span));
    tmxi_list_edit_objects(&list);
}

void tmxi_splice_xml(tmxi_splice *splice, bool sets_counters) {
    const tmxi_layer_change *change = splice->change;
    layout lines = find_layout(splice);
    if (sets_counters) {
        set_attribute(splice, splice->map->span.start, "nextlayerid", change->next_layer_id);
        set_attribute(splice, splice->map->span.start, "nextobjectid", change->next_object_id);
    }
    if (change->layer) {
        edit_layer(splice, &lines, change->layer);
    } else {
        add_layer(splice, &lines);
    }
}
