/* The collider file as a Lua table, with the keys of the JSON and indices that begin at 1.
 *
 * Each table in a function's text is one of its constants, of which LuaJIT allows 65,536. So a list
 * of many tables is written in parts, each a function of its own, which the file joins as it loads.
 */
#include "export/formats.h"

#include <stdio.h>

#include "base/quote.h"
#include "export/format_parts.h"
#include "export/format_record.h"

/* A part passes this only by having one item, which holds at most four lists that do not. That
 * leaves room for Lua 5.1, which also counts the numbers, to 262,143. */
enum { PART_TABLES = 4000 };

static const char join[] = "local function join(parts)\n"
                           "  local list, count = {}, 0\n"
                           "  for _, part in ipairs(parts) do\n"
                           "    for _, item in ipairs(part()) do\n"
                           "      count = count + 1\n"
                           "      list[count] = item\n"
                           "    end\n"
                           "  end\n"
                           "  return list\n"
                           "end\n\n";

/* An item of a list. */
typedef struct {
    const tmxc_colliders *file;
    const void *item;
} entry;

/* How a list of one kind is written. */
typedef struct {
    size_t item_size;
    size_t (*count_tables)(entry at); /* At least as many as are written for it. */
    void (*put)(tmxi_buffer *out, entry at);
    const char *before_item, *before_end; /* Line breaks, or "". */
} list_style;

static size_t count_tables(const tmxc_colliders *file, const list_style *style, const void *items,
                           size_t count) {
    size_t tables = 1;
    for (size_t i = 0; i < count; i++) {
        tables += style->count_tables((entry){file, (const char *)items + i * style->item_size});
    }
    return tables;
}

static bool needs_parts(const tmxc_colliders *file, const list_style *style, const void *items,
                        size_t count) {
    return count_tables(file, style, items, count) > PART_TABLES;
}

static void put_list(tmxi_buffer *out, const tmxc_colliders *file, const char *before,
                     const list_style *style, const void *items, size_t count) {
    bool has_parts = needs_parts(file, style, items, count);
    tmxi_put(out, before);
    tmxi_put(out, has_parts ? "join({function() return {" : "{");
    for (size_t i = 0, tables = 0; i < count; i++) {
        entry item = {file, (const char *)items + i * style->item_size};
        size_t own = has_parts ? style->count_tables(item) : 0;
        if (i && tables + own > PART_TABLES) {
            tmxi_put(out, style->before_end);
            tmxi_put(out, "} end, function() return {");
            tables = 0;
        } else if (i) {
            tmxi_put(out, *style->before_item ? "," : ", ");
        }
        tables += own;
        tmxi_put(out, style->before_item);
        style->put(out, item);
    }
    tmxi_put(out, count ? style->before_end : "");
    tmxi_put(out, has_parts ? "} end})" : "}");
}

static bool is_identifier(const char *name) {
    static const char keywords[] =
        " and break do else elseif end false for function global goto if "
        "in local nil not or repeat return then true until while ";
    size_t size = 0;
    while (tmxi_is_name_character(name[size])) {
        size++;
    }
    char word[16];
    snprintf(word, sizeof word, " %.12s ", name);
    return size && !name[size] && !tmxi_is_digit(*name) && !strstr(keywords, word);
}

static void put_key(tmxi_buffer *out, const char *name) {
    if (is_identifier(name)) {
        tmxi_put(out, name);
    } else {
        tmxi_put(out, "[");
        tmxi_put_lua_string(out, name);
        tmxi_put(out, "]");
    }
    tmxi_put(out, " = ");
}

static const tmxi_table_syntax syntax = {put_key, tmxi_put_lua_string};

static size_t object_tables(const tmxc_object *object) {
    return object ? 2 + tmxi_count_fields(object) : 0;
}

static size_t one_table(entry at) {
    (void)at;
    return 1;
}

static void put_point(tmxi_buffer *out, entry at) {
    const tmxc_point *point = at.item;
    tmxi_put_number_after(out, "{x = ", point->x);
    tmxi_put_number_after(out, ", y = ", point->y);
    tmxi_put(out, "}");
}

static const list_style points = {sizeof(tmxc_point), one_table, put_point, "", ""};

static void put_ending(tmxi_buffer *out, tmxc_rect cells, uint32_t material,
                       const tmxc_object *object) {
    if (cells.width) {
        tmxi_put_rect(out, ", cells = {", cells, "}");
    }
    tmxi_put_integer_after(out, ", material = ", (int64_t)material + 1);
    tmxi_put_object_member(out, &syntax, object);
    tmxi_put(out, "}");
}

static size_t box_tables(entry at) {
    return 2 + object_tables(TMXI_OBJECT_OF(at.file, box, boxes, at.item));
}

static void put_box(tmxi_buffer *out, entry at) {
    const tmxc_box *box = at.item;
    tmxi_put_number_after(out, "{cx = ", box->cx);
    tmxi_put_number_after(out, ", cy = ", box->cy);
    tmxi_put_number_after(out, ", hw = ", box->hw);
    tmxi_put_number_after(out, ", hh = ", box->hh);
    put_ending(out, box->cells, box->material, TMXI_OBJECT_OF(at.file, box, boxes, at.item));
}

static size_t polygon_tables(entry at) {
    return ((const tmxc_polygon *)at.item)->point_count + 3 +
           object_tables(TMXI_OBJECT_OF(at.file, polygon, polygons, at.item));
}

static void put_polygon(tmxi_buffer *out, entry at) {
    const tmxc_polygon *polygon = at.item;
    put_list(out, at.file, "{points = ", &points, polygon->points, polygon->point_count);
    put_ending(out, polygon->cells, polygon->material,
               TMXI_OBJECT_OF(at.file, polygon, polygons, at.item));
}

static size_t circle_tables(entry at) {
    return 1 + object_tables(TMXI_OBJECT_OF(at.file, circle, circles, at.item));
}

static void put_circle(tmxi_buffer *out, entry at) {
    const tmxc_circle *circle = at.item;
    tmxi_put_number_after(out, "{cx = ", circle->cx);
    tmxi_put_number_after(out, ", cy = ", circle->cy);
    tmxi_put_number_after(out, ", radius = ", circle->radius);
    put_ending(out, (tmxc_rect){0}, circle->material,
               TMXI_OBJECT_OF(at.file, circle, circles, at.item));
}

static size_t chain_tables(entry at) {
    return ((const tmxc_chain *)at.item)->point_count + 3 +
           object_tables(TMXI_OBJECT_OF(at.file, chain, chains, at.item));
}

static void put_chain(tmxi_buffer *out, entry at) {
    const tmxc_chain *chain = at.item;
    put_list(out, at.file, "{points = ", &points, chain->points, chain->point_count);
    tmxi_put_bool_after(out, ", loop = ", chain->loop);
    tmxi_put_bool_after(out, ", hole = ", chain->hole);
    for (size_t i = 0; i < chain->segment_count; i++) {
        tmxi_put_integer_after(out, i ? ", " : ", materials = {", (int64_t)chain->materials[i] + 1);
    }
    tmxi_put(out, "}");
    tmxi_put_object_member(out, &syntax, TMXI_OBJECT_OF(at.file, chain, chains, at.item));
    tmxi_put(out, "}");
}

#define SHAPE_LINES "\n        ", "\n      "
static const list_style boxes = {sizeof(tmxc_box), box_tables, put_box, SHAPE_LINES};
static const list_style polygons = {sizeof(tmxc_polygon), polygon_tables, put_polygon, SHAPE_LINES};
static const list_style circles = {sizeof(tmxc_circle), circle_tables, put_circle, SHAPE_LINES};
static const list_style chains = {sizeof(tmxc_chain), chain_tables, put_chain, SHAPE_LINES};

static size_t building_tables(entry at) {
    const tmxc_building *building = at.item;
    return 2 + object_tables(TMXI_OBJECT_OF(at.file, building, buildings, at.item)) +
           count_tables(at.file, &boxes, building->boxes, building->box_count) +
           count_tables(at.file, &polygons, building->polygons, building->polygon_count) +
           count_tables(at.file, &circles, building->circles, building->circle_count) +
           count_tables(at.file, &chains, building->chains, building->chain_count);
}

static void put_building(tmxi_buffer *out, entry at) {
    const tmxc_building *building = at.item;
    tmxi_put(out, "{id = ");
    tmxi_put_lua_string(out, building->id);
    tmxi_put_integer_after(out, ", cellCount = ", (int64_t)building->cell_count);
    tmxi_put_rect(out, ", bounds = {", building->bounds, "}");
    tmxi_put_object_member(out, &syntax, TMXI_OBJECT_OF(at.file, building, buildings, at.item));
    put_list(out, at.file, ",\n      boxes = ", &boxes, building->boxes, building->box_count);
    put_list(out, at.file, ",\n      polygons = ", &polygons, building->polygons,
             building->polygon_count);
    put_list(out, at.file, ", circles = ", &circles, building->circles, building->circle_count);
    put_list(out, at.file, ", chains = ", &chains, building->chains, building->chain_count);
    tmxi_put(out, "}");
}

static size_t material_tables(entry at) {
    return ((const tmxc_material *)at.item)->property_count + 2;
}

static void put_material(tmxi_buffer *out, entry at) {
    const tmxc_material *material = at.item;
    tmxi_put(out, "{name = ");
    tmxi_put_lua_string(out, material->name);
    tmxi_put(out, ", properties = {");
    for (size_t i = 0; i < material->property_count; i++) {
        const tmxc_property *property = &material->properties[i];
        tmxi_put(out, i ? ", " : "");
        put_key(out, property->name);
        (property->type == TMXC_VALUE_STRING ? tmxi_put_lua_string : tmxi_put)(out,
                                                                               property->value);
    }
    tmxi_put(out, "}}");
}

static void put_placed_map(tmxi_buffer *out, entry at) {
    const tmxc_placed_map *map = at.item;
    tmxi_put(out, "{file = ");
    tmxi_put_lua_string(out, map->file);
    tmxi_put_number_after(out, ", x = ", map->x);
    tmxi_put_number_after(out, ", y = ", map->y);
    tmxi_put(out, "}");
}

static size_t record_tables(entry at) {
    return object_tables(*(const tmxc_object *const *)at.item);
}

static void put_record(tmxi_buffer *out, entry at) {
    tmxi_put_record(out, &syntax, *(const tmxc_object *const *)at.item);
}

#define TOP_LINES "\n    ", "\n  "
static const list_style maps = {sizeof(tmxc_placed_map), one_table, put_placed_map, TOP_LINES};
static const list_style records = {sizeof(void *), record_tables, put_record, TOP_LINES};
static const list_style materials = {sizeof(tmxc_material), material_tables, put_material,
                                     TOP_LINES};
static const list_style buildings = {sizeof(tmxc_building), building_tables, put_building,
                                     TOP_LINES};

void tmxi_write_lua(const tmxc_colliders *colliders, tmxi_buffer *out) {
    tmxi_put(out, "-- Written by tmxcollider export. Change the map, not this file.\n");
    if (needs_parts(colliders, &maps, colliders->maps, colliders->map_count) ||
        needs_parts(colliders, &records, colliders->points, colliders->point_count) ||
        needs_parts(colliders, &materials, colliders->materials, colliders->material_count) ||
        needs_parts(colliders, &buildings, colliders->buildings, colliders->building_count)) {
        tmxi_put(out, join);
    }
    tmxi_put(out, "return {\n  format = \"tmxcollider\",\n  version = 1,\n  map = {orientation = ");
    tmxi_put_lua_string(out, colliders->orientation);
    tmxi_put_integer_after(out, ", width = ", colliders->width);
    tmxi_put_integer_after(out, ", height = ", colliders->height);
    tmxi_put_integer_after(out, ", tileWidth = ", colliders->tile_width);
    tmxi_put_integer_after(out, ", tileHeight = ", colliders->tile_height);
    tmxi_put(out, colliders->infinite ? ", infinite = true}" : "}");
    if (colliders->map_count) {
        put_list(out, colliders, ",\n  maps = ", &maps, colliders->maps, colliders->map_count);
    }
    tmxi_put_number_after(out, ",\n  pixelsPerMeter = ", colliders->pixels_per_meter);
    tmxi_put_bool_after(out, ",\n  yUp = ", colliders->y_up);
    put_list(out, colliders, ",\n  materials = ", &materials, colliders->materials,
             colliders->material_count);
    put_list(out, colliders, ",\n  buildings = ", &buildings, colliders->buildings,
             colliders->building_count);
    if (colliders->has_object_data) {
        put_list(out, colliders, ",\n  points = ", &records, colliders->points,
                 colliders->point_count);
    }
    tmxi_put(out, "\n}\n");
}
