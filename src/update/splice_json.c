/* The generated layer in TMJ. The layout is copied from the map's "layers" array and the first
 * layer in it, which covers Tiled's own, any pretty-printer's and a minified file. */
#include "update/splice.h"

#include "base/quote.h"
#include "base/text.h"
#include "tiled/read/json.h"

enum { LAYER, IN_LAYER, IN_OBJECT, DEPTHS };

/* The white space and commas around the objects at one depth, and around the array they are in. */
typedef struct {
    const char *before_first, *between_items, *after_last;
    const char *before_member, *between_members, *before_brace;
} level;

typedef struct {
    const char *colon;
    level levels[DEPTHS];
} layout;

typedef struct {
    bool items_break, members_break, bracket_breaks;
    const char *item_step, *member_step, *item_comma, *inline_comma;
} json_style;

static size_t skip_space(const tmxi_splice *splice, size_t at) {
    return at + strspn(splice->bytes + at, " \t\r\n");
}

/* The line end and indentation of the line of `at`; on the first line, the line end at `other`. */
static const char *break_at(tmxi_splice *splice, size_t at, size_t other) {
    const char *line = tmxi_line_break_at(splice, at);
    if (*line) {
        return line;
    }
    line = tmxi_line_break_at(splice, other);
    return line[0] == '\r' ? (line[1] == '\n' ? "\r\n" : "\r") : "\n";
}

static json_style detect_style(tmxi_splice *splice, bool spaced) {
    const tmxi_map *map = splice->map;
    const tmxi_layer *first = map->first_layer;
    size_t brace = first ? first->span.start : map->span.start;
    size_t member = skip_space(splice, brace + 1);
    const char *brace_line = tmxi_line_break_at(splice, brace);
    json_style found = {.members_break = tmxi_starts_line(splice, member),
                        .member_step =
                            tmxi_indent_step(brace_line, tmxi_line_break_at(splice, member)),
                        .inline_comma = spaced ? ", " : ",",
                        .item_comma = ","};
    if (!first) {
        found.items_break = found.bracket_breaks = found.members_break;
        found.item_step = found.member_step;
        return found;
    }
    found.items_break = tmxi_starts_line(splice, brace);
    found.bracket_breaks = tmxi_starts_line(splice, map->json_layers.end - 1);
    found.item_step =
        tmxi_indent_step(tmxi_line_break_at(splice, map->json_layers.start), brace_line);
    if (tmxi_starts_with(splice->bytes + first->span.end, ", ")) {
        found.item_comma = ", "; /* Tiled ends such lines with a space. */
    }
    return found;
}

/* `outer` is the line break of the line where the array opens, and becomes that of the members.
 * `own` is the line break of an item, if known. */
static level make_level(tmxi_splice *splice, const json_style *style, const char **outer,
                        const char *own) {
    const char *item = own ? own : tmxi_splice_join(splice, *outer, style->item_step);
    const char *member = tmxi_splice_join(splice, item, style->member_step);
    level result = {.before_first = "",
                    .between_items = style->inline_comma,
                    .after_last = style->bracket_breaks ? *outer : "",
                    .before_member = "",
                    .between_members = style->inline_comma,
                    .before_brace = ""};
    if (style->items_break) {
        result.before_first = item;
        result.between_items = tmxi_splice_join(splice, style->item_comma, item);
    }
    if (style->members_break) {
        result.before_member = member;
        result.between_members = tmxi_splice_join(splice, ",", member);
        result.before_brace = item;
    }
    *outer = member;
    return result;
}

static layout find_layout(tmxi_splice *splice) {
    const tmxi_map *map = splice->map;
    size_t colon = tmxi_source_back_over_space(&map->source, map->json_layers.start) - 1;
    bool spaced = splice->bytes[colon + 1] == ' ';
    layout result = {.colon = spaced ? ": " : ":"};
    if (spaced && splice->bytes[colon - 1] == ' ') {
        result.colon = " : ";
    }
    json_style style = detect_style(splice, spaced);
    const char *outer = break_at(splice, map->json_layers.start, map->json_layers.end);
    const tmxi_layer *layer = splice->change->layer;
    const char *own = layer ? break_at(splice, layer->span.start, layer->span.end) : NULL;
    /* Where a whole layer stands on one line, so does all that is in it. */
    for (int depth = LAYER; depth < DEPTHS; depth++) {
        result.levels[depth] = make_level(splice, &style, &outer, depth == LAYER ? own : NULL);
        style.items_break &= style.members_break;
        style.bracket_breaks &= style.members_break;
    }
    return result;
}

static const level *level_of(const tmxi_list *list) {
    return &((const layout *)list->layout)->levels[list->depth];
}

static tmxi_buffer *put_name(const tmxi_list *list, const char *before, const char *name) {
    tmxi_buffer *out = &list->splice->text;
    tmxi_put(out, before);
    tmxi_put_json_string(out, name);
    tmxi_put(out, ((const layout *)list->layout)->colon);
    return out;
}

static tmxi_buffer *put_first_member(const tmxi_list *list, const char *name) {
    tmxi_put(&list->splice->text, "{");
    return put_name(list, level_of(list)->before_member, name);
}

static tmxi_buffer *put_member(const tmxi_list *list, const char *name) {
    return put_name(list, level_of(list)->between_members, name);
}

static void put_brace(const tmxi_list *list) {
    tmxi_put(&list->splice->text, level_of(list)->before_brace);
    tmxi_put(&list->splice->text, "}");
}

void tmxi_put_json_value(tmxi_buffer *out, const tmxi_property_change *property) {
    if (property->value && property->type == TMXI_STRING) {
        tmxi_put_json_string(out, property->value);
    } else {
        tmxi_put(out, property->value ? property->value : "null");
    }
}

static void put_property(const tmxi_list *list, const tmxi_property_change *property) {
    if (list->keyed) {
        tmxi_put_json_value(put_name(list, "", property->name), property);
        return;
    }
    if (property->text.end && list->splice->bytes[property->text.start] == '{') {
        tmxi_copy_property(list->splice, property);
        return;
    }
    tmxi_put_json_string(put_first_member(list, "name"), property->name);
    tmxi_put_json_string(put_member(list, "type"), tmxi_type_name(property->type));
    tmxi_put_json_value(put_member(list, "value"), property);
    put_brace(list);
}

static void put_object(const tmxi_list *list, const tmxi_new_object *object);
static void change_object(const tmxi_list *list, const tmxi_object *object,
                          const tmxi_object_change *change);

/* Starts a list at the offset `at`, nested one level deeper than `outer`. */
static tmxi_list list_inside(const tmxi_list *outer, size_t at) {
    const level *inner = level_of(outer) + 1;
    return (tmxi_list){.splice = outer->splice,
                       .at = at,
                       .first = inner->before_first,
                       .between = inner->between_items,
                       .has_commas = true,
                       .put_property = put_property,
                       .put_object = put_object,
                       .change_object = change_object,
                       .layout = outer->layout,
                       .depth = outer->depth + 1};
}

static void put_bracket(const tmxi_list *list, bool has_item) {
    tmxi_put(&list->splice->text, has_item ? level_of(list)->after_last : "");
    tmxi_put(&list->splice->text, "]");
}

static void put_properties(const tmxi_list *owner, const tmxi_property_change *properties,
                           size_t count) {
    tmxi_buffer *out = put_member(owner, "properties");
    tmxi_list list = list_inside(owner, 0);
    tmxi_put(out, "[");
    for (size_t i = 0; i < count; i++) {
        tmxi_put(out, i ? list.between : list.first);
        put_property(&list, &properties[i]);
    }
    put_bracket(&list, count > 0);
}

static void put_points(const tmxi_list *owner, const tmxi_object_geometry *geometry) {
    tmxi_buffer *out = put_member(owner, tmxi_object_shape_name(geometry->shape));
    tmxi_list list = list_inside(owner, 0);
    tmxi_put(out, "[");
    for (size_t i = 0; i < geometry->point_count; i++) {
        tmxi_put(out, i ? list.between : list.first);
        tmxi_put_number(put_first_member(&list, "x"), geometry->points[i].x);
        tmxi_put_number(put_member(&list, "y"), geometry->points[i].y);
        put_brace(&list);
    }
    put_bracket(&list, true);
}

static tmxi_span find_member(tmxi_splice *splice, size_t object, const char *name) {
    tmxi_json json = tmxi_json_at(&splice->map->source, object, splice->error);
    tmxi_span found = {0};
    tmxi_json_enter(&json, '{');
    for (const char *key; (key = tmxi_json_member(&json));) {
        size_t start = json.at;
        tmxi_json_skip(&json);
        found = tmxi_same(key, name) ? (tmxi_span){start, json.at} : found;
    }
    splice->text.failed |= !tmxi_json_done(&json); /* It parsed before: only memory can fail. */
    return found;
}

static void put_object(const tmxi_list *list, const tmxi_new_object *object) {
    const tmxi_object *source = object->source;
    const tmxi_object_geometry *geometry = &object->geometry;
    bool is_ellipse = geometry->shape == TMXI_ELLIPSE;
    if (is_ellipse) {
        tmxi_put(put_first_member(list, "ellipse"), "true");
    }
    tmxi_put_number((is_ellipse ? put_member : put_first_member)(list, "height"), geometry->height);
    tmxi_put_integer(put_member(list, "id"), object->id);
    tmxi_put_json_string(put_member(list, "name"), object->name);
    if (source && source->opacity >= 0) {
        tmxi_put_number(put_member(list, "opacity"), source->opacity);
    }
    if (geometry->point_count) {
        put_points(list, geometry);
    }
    tmxi_property_changes properties = tmxi_all_properties(list->splice, object);
    put_properties(list, properties.items, properties.count);
    tmxi_put(put_member(list, "rotation"), "0");
    /* Tiled 1.9 has another name for the member. */
    bool is_class = source && find_member(list->splice, source->span.start, "class").end;
    tmxi_put_json_string(put_member(list, is_class ? "class" : "type"),
                         source ? source->class_name : "");
    tmxi_put(put_member(list, "visible"), !source || source->visible ? "true" : "false");
    tmxi_put_number(put_member(list, "width"), geometry->width);
    tmxi_put_number(put_member(list, "x"), geometry->x);
    tmxi_put_number(put_member(list, "y"), geometry->y);
    put_brace(list);
}

/* Begins an edit that gives the member `name` a new value: in place of `value`, or, if that is
 * absent, as a new member after the one that ends at `after`. Returns the edit's offset. */
static size_t set_member(const tmxi_list *list, const char *name, tmxi_span value, size_t after,
                         const char *comma) {
    if (value.end) {
        tmxi_edit_at(list->splice, value.start, value.end);
        return value.start;
    }
    tmxi_edit_at(list->splice, after, after);
    put_name(list, comma, name);
    return after;
}

static void edit_properties(const tmxi_list *owner, const tmxi_properties *old,
                            const tmxi_property_change *changes, size_t count) {
    tmxi_list list = list_inside(owner, old->json_list.start + 1);
    list.keyed = owner->splice->bytes[old->json_list.start] == '{';
    tmxi_list_edit_properties(&list, old, changes, count);
}

static void change_object(const tmxi_list *list, const tmxi_object *object,
                          const tmxi_object_change *change) {
    if (change->new_id) {
        set_member(list, "id", find_member(list->splice, object->span.start, "id"),
                   object->properties.json_list.end, level_of(list)->between_members);
        tmxi_put_integer(&list->splice->text, change->new_id);
    }
    if (change->properties.count) {
        edit_properties(list, &object->properties, change->properties.items,
                        change->properties.count);
    }
}

/* Writes a whole array of the new objects, as part of an edit at `at`. */
static void put_objects(const tmxi_list *layers, size_t at) {
    tmxi_list list = list_inside(layers, at);
    tmxi_put(&list.splice->text, "[");
    tmxi_list_edit_objects(&list);
    put_bracket(&list, list.has_item);
}

static void edit_layer(const tmxi_list *layers, const tmxi_layer *layer) {
    const tmxi_layer_change *change = layers->splice->change;
    edit_properties(layers, &layer->properties, change->properties.items, change->properties.count);
    if (layer->objects.count) {
        tmxi_list list = list_inside(layers, layer->json_objects.start + 1);
        tmxi_list_edit_objects(&list);
        if (!list.has_item) {
            tmxi_edit_at(list.splice, list.at, layer->json_objects.end - 1);
        }
    } else if (change->added.count) {
        put_objects(layers,
                    set_member(layers, "objects", layer->json_objects,
                               layer->properties.json_list.end, level_of(layers)->between_members));
    }
}

/* Tiled hides a JSON layer that lacks "visible" or "opacity", so every member is written. */
static void add_layer(const tmxi_list *layers) {
    tmxi_splice *splice = layers->splice;
    const tmxi_layer_change *change = splice->change;
    bool is_only = !splice->map->first_layer;
    size_t bracket = splice->map->json_layers.end - 1;
    size_t at = tmxi_source_back_over_space(&splice->map->source, bracket);
    tmxi_edit_at(splice, at, is_only ? bracket : at);
    tmxi_put(&splice->text,
             is_only ? level_of(layers)->before_first : level_of(layers)->between_items);
    tmxi_put_json_string(put_first_member(layers, "color"), change->color);
    tmxi_put(put_member(layers, "draworder"), "\"topdown\"");
    tmxi_put_integer(put_member(layers, "id"), change->id);
    tmxi_put_json_string(put_member(layers, "name"), change->name);
    put_member(layers, "objects");
    put_objects(layers, at);
    tmxi_put(put_member(layers, "opacity"), "1");
    put_properties(layers, change->properties.items, change->properties.count);
    tmxi_put(put_member(layers, "type"), "\"objectgroup\"");
    tmxi_put(put_member(layers, "visible"), "true");
    tmxi_put(put_member(layers, "x"), "0");
    tmxi_put(put_member(layers, "y"), "0");
    put_brace(layers);
    tmxi_put(&splice->text, is_only ? level_of(layers)->after_last : "");
}

static void set_counters(const tmxi_list *layers, const char *colon) {
    tmxi_splice *splice = layers->splice;
    const tmxi_map *map = splice->map;
    size_t key = map->json_layers.start;
    for (int quotes = 0; quotes < 2; quotes += splice->bytes[--key] == '"') {
    }
    const char *comma = strchr(colon, ' ') ? ", " : ",";
    if (tmxi_starts_line(splice, key)) {
        comma = tmxi_splice_join(splice, ",", tmxi_line_break_at(splice, key));
    }
    set_member(layers, "nextlayerid", map->json_next_layer_id, map->json_layers.end, comma);
    tmxi_put_integer(&splice->text, splice->change->next_layer_id);
    set_member(layers, "nextobjectid", map->json_next_object_id, map->json_layers.end, comma);
    tmxi_put_integer(&splice->text, splice->change->next_object_id);
}

void tmxi_splice_json(tmxi_splice *splice, bool sets_counters) {
    layout lines = find_layout(splice);
    tmxi_list layers = {.splice = splice, .layout = &lines, .depth = LAYER};
    if (splice->change->layer) {
        edit_layer(&layers, splice->change->layer);
    } else {
        add_layer(&layers);
    }
    if (sets_counters) {
        set_counters(&layers, lines.colon);
    }
}
