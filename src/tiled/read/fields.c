/* TMX attributes and TMJ members have the same names, so one table serves both. */
#include "tiled/read/read.h"

#include "base/number.h"
#include "base/text.h"

enum {
    INTEGER,
    UNSIGNED,
    NUMBER,
    ROTATION, /* A number that also sets its object's has_rotation. */
    COSMETIC, /* A number that only pictures need, so a bad one is ignored. */
    BOOLEAN,
    TEXT,
    FALLBACK, /* Text that is stored only while the member is still empty. */
    PATH      /* Text that is also added to the map's links. */
};

const tmxi_field tmxi_map_fields[] = {
    {.name = "orientation", .type = TEXT, .offset = offsetof(tmxi_map, orientation)},
    {.name = "width", .type = INTEGER, .offset = offsetof(tmxi_map, width)},
    {.name = "height", .type = INTEGER, .offset = offsetof(tmxi_map, height)},
    {.name = "tilewidth", .type = INTEGER, .offset = offsetof(tmxi_map, tile_width)},
    {.name = "tileheight", .type = INTEGER, .offset = offsetof(tmxi_map, tile_height)},
    {.name = "infinite", .type = BOOLEAN, .offset = offsetof(tmxi_map, infinite)},
    {.name = "renderorder", .type = TEXT, .offset = offsetof(tmxi_map, render_order)},
    {.name = "staggeraxis", .type = TEXT, .offset = offsetof(tmxi_map, stagger_axis)},
    {.name = "staggerindex", .type = TEXT, .offset = offsetof(tmxi_map, stagger_index)},
    {.name = "hexsidelength", .type = INTEGER, .offset = offsetof(tmxi_map, hex_side)},
    {.name = "skewx", .type = NUMBER, .offset = offsetof(tmxi_map, skew_x)},
    {.name = "skewy", .type = NUMBER, .offset = offsetof(tmxi_map, skew_y)},
    {.name = "nextlayerid", .type = INTEGER, .offset = offsetof(tmxi_map, next_layer_id)},
    {.name = "nextobjectid", .type = INTEGER, .offset = offsetof(tmxi_map, next_object_id)},
    {0}};

const tmxi_field tmxi_layer_fields[] = {
    {.name = "id", .type = INTEGER, .offset = offsetof(tmxi_layer, id)},
    {.name = "name", .type = TEXT, .offset = offsetof(tmxi_layer, name)},
    {.name = "class", .type = TEXT, .offset = offsetof(tmxi_layer, class_name)},
    {.name = "parallaxx", .type = NUMBER, .offset = offsetof(tmxi_layer, parallax_x)},
    {.name = "parallaxy", .type = NUMBER, .offset = offsetof(tmxi_layer, parallax_y)},
    {.name = "visible", .type = BOOLEAN, .offset = offsetof(tmxi_layer, visible)},
    {.name = "offsetx", .type = NUMBER, .offset = offsetof(tmxi_layer, offset_x)},
    {.name = "offsety", .type = NUMBER, .offset = offsetof(tmxi_layer, offset_y)},
    {.name = "x", .type = NUMBER, .offset = offsetof(tmxi_layer, shift_x)},
    {.name = "y", .type = NUMBER, .offset = offsetof(tmxi_layer, shift_y)},
    {.name = "width", .type = INTEGER, .offset = offsetof(tmxi_layer, width)},
    {.name = "height", .type = INTEGER, .offset = offsetof(tmxi_layer, height)},
    {.name = "startx", .type = INTEGER, .offset = offsetof(tmxi_layer, start_x)},
    {.name = "starty", .type = INTEGER, .offset = offsetof(tmxi_layer, start_y)},
    {.name = "encoding", .type = TEXT, .offset = offsetof(tmxi_layer, encoding)},
    {.name = "compression", .type = TEXT, .offset = offsetof(tmxi_layer, compression)},
    {.name = "opacity", .type = COSMETIC, .offset = offsetof(tmxi_layer, opacity)},
    {.name = "tintcolor", .type = TEXT, .offset = offsetof(tmxi_layer, tint)},
    {.name = "draworder", .type = TEXT, .offset = offsetof(tmxi_layer, draw_order)},
    {.name = "image", .type = PATH, .offset = offsetof(tmxi_layer, image.path)},
    {.name = "transparentcolor", .type = TEXT, .offset = offsetof(tmxi_layer, image.clear_colour)},
    {0}};

const tmxi_field tmxi_chunk_fields[] = {
    {.name = "x", .type = INTEGER, .offset = offsetof(tmxi_chunk, x)},
    {.name = "y", .type = INTEGER, .offset = offsetof(tmxi_chunk, y)},
    {.name = "width", .type = INTEGER, .offset = offsetof(tmxi_chunk, width)},
    {.name = "height", .type = INTEGER, .offset = offsetof(tmxi_chunk, height)},
    {0}};

const tmxi_field tmxi_object_fields[] = {
    {.name = "id", .type = INTEGER, .offset = offsetof(tmxi_object, id)},
    {.name = "x", .type = NUMBER, .offset = offsetof(tmxi_object, x)},
    {.name = "y", .type = NUMBER, .offset = offsetof(tmxi_object, y)},
    {.name = "width", .type = NUMBER, .offset = offsetof(tmxi_object, width)},
    {.name = "height", .type = NUMBER, .offset = offsetof(tmxi_object, height)},
    {.name = "rotation", .type = ROTATION, .offset = offsetof(tmxi_object, rotation)},
    {.name = "visible", .type = BOOLEAN, .offset = offsetof(tmxi_object, visible)},
    {.name = "gid", .type = UNSIGNED, .offset = offsetof(tmxi_object, gid)},
    {.name = "name", .type = TEXT, .offset = offsetof(tmxi_object, name)},
    {.name = "type", .type = FALLBACK, .offset = offsetof(tmxi_object, class_name)},
    {.name = "class", .type = TEXT, .offset = offsetof(tmxi_object, class_name)},
    {.name = "template", .type = PATH, .offset = offsetof(tmxi_object, template_path)},
    {0}};

const tmxi_field tmxi_tileset_fields[] = {
    {.name = "firstgid", .type = UNSIGNED, .offset = offsetof(tmxi_tileset, first_gid)},
    {.name = "source", .type = PATH, .offset = offsetof(tmxi_tileset, source)},
    {.name = "name", .type = TEXT, .offset = offsetof(tmxi_tileset, name)},
    {.name = "tilewidth", .type = INTEGER, .offset = offsetof(tmxi_tileset, tile_width)},
    {.name = "tileheight", .type = INTEGER, .offset = offsetof(tmxi_tileset, tile_height)},
    {.name = "tilecount", .type = INTEGER, .offset = offsetof(tmxi_tileset, tile_count)},
    {.name = "objectalignment", .type = TEXT, .offset = offsetof(tmxi_tileset, object_alignment)},
    {.name = "tilerendersize", .type = TEXT, .offset = offsetof(tmxi_tileset, render_size)},
    {.name = "fillmode", .type = TEXT, .offset = offsetof(tmxi_tileset, fill_mode)},
    {.name = "margin", .type = COSMETIC, .offset = offsetof(tmxi_tileset, margin)},
    {.name = "spacing", .type = COSMETIC, .offset = offsetof(tmxi_tileset, spacing)},
    {.name = "image", .type = PATH, .offset = offsetof(tmxi_tileset, image.path)},
    {.name = "transparentcolor",
     .type = TEXT,
     .offset = offsetof(tmxi_tileset, image.clear_colour)},
    {0}};

const tmxi_field tmxi_grid_fields[] = {
    {.name = "orientation", .type = TEXT, .offset = offsetof(tmxi_tileset, grid_orientation)},
    {.name = "width", .type = INTEGER, .offset = offsetof(tmxi_tileset, grid_width)},
    {.name = "height", .type = INTEGER, .offset = offsetof(tmxi_tileset, grid_height)},
    {0}};

const tmxi_field tmxi_tile_fields[] = {
    {.name = "id", .type = UNSIGNED, .offset = offsetof(tmxi_tile, id)},
    {.name = "type", .type = FALLBACK, .offset = offsetof(tmxi_tile, class_name)},
    {.name = "class", .type = TEXT, .offset = offsetof(tmxi_tile, class_name)},
    {.name = "x", .type = COSMETIC, .offset = offsetof(tmxi_tile, corner.x)},
    {.name = "y", .type = COSMETIC, .offset = offsetof(tmxi_tile, corner.y)},
    {.name = "width", .type = INTEGER, .offset = offsetof(tmxi_tile, width)},
    {.name = "height", .type = INTEGER, .offset = offsetof(tmxi_tile, height)},
    {.name = "image", .type = PATH, .offset = offsetof(tmxi_tile, image)},
    {.name = "imagewidth", .type = INTEGER, .offset = offsetof(tmxi_tile, image_width)},
    {.name = "imageheight", .type = INTEGER, .offset = offsetof(tmxi_tile, image_height)},
    {0}};

const tmxi_field tmxi_tile_image_fields[] = {
    {.name = "source", .type = PATH, .offset = offsetof(tmxi_tile, image)},
    {.name = "width", .type = INTEGER, .offset = offsetof(tmxi_tile, image_width)},
    {.name = "height", .type = INTEGER, .offset = offsetof(tmxi_tile, image_height)},
    {0}};

const tmxi_field tmxi_image_fields[] = {
    {.name = "source", .type = PATH, .offset = offsetof(tmxi_image_file, path)},
    {.name = "trans", .type = TEXT, .offset = offsetof(tmxi_image_file, clear_colour)},
    {0}};

const tmxi_field tmxi_frame_fields[] = {
    {.name = "tileid", .type = COSMETIC, .offset = offsetof(tmxi_tile, first_frame)}, {0}};

const tmxi_field tmxi_point_fields[] = {
    {.name = "x", .type = NUMBER, .offset = offsetof(tmxi_point, x)},
    {.name = "y", .type = NUMBER, .offset = offsetof(tmxi_point, y)},
    {0}};

const tmxi_field *tmxi_field_find(const tmxi_field *set, const char *name) {
    for (const tmxi_field *field = set; field->name; field++) {
        if (tmxi_same(field->name, name)) {
            return field;
        }
    }
    return NULL;
}

/* Returns NULL on success, or else a description of what the text should have been. */
static const char *store_number(int type, void *member, const char *text) {
    double number = 0;
    bool is_number = tmxi_number_read(text, strlen(text), &number);
    if (type == BOOLEAN) {
        bool is_true = tmxi_same_ignoring_case(text, "true");
        *(bool *)member = is_true || number != 0;
        return is_number || is_true || tmxi_same_ignoring_case(text, "false") ? NULL : "0 or 1";
    }
    if (type == COSMETIC) {
        *(double *)member =
            is_number && number >= 0 && number <= INT32_MAX ? number : *(double *)member;
        return NULL;
    }
    if (type == NUMBER || type == ROTATION) {
        *(double *)member = number;
        return is_number && fabs(number) <= TMXI_LARGEST_NUMBER ? NULL : "a number such as 12.5";
    }
    /* A gid with its top flag set is negative in tools that have only signed numbers. */
    if (!is_number ||
        !tmxi_number_is_whole(number, -INT32_MAX, type == UNSIGNED ? UINT32_MAX : INT32_MAX)) {
        return "a whole number that fits in 32 bits";
    }
    *(uint32_t *)member = (uint32_t)(int64_t)number;
    return NULL;
}

bool tmxi_field_store(const tmxi_reader *reader, const tmxi_field *field, void *target,
                      const char *text, size_t offset) {
    void *member = (char *)target + field->offset;
    if (!*text || (field->type == FALLBACK && **(const char **)member)) {
        return true;
    }
    if (field->type == ROTATION) {
        ((tmxi_object *)target)->has_rotation = true;
    }
    if ((field->type == TEXT || field->type == FALLBACK) && strlen(text) > TMXI_MAX_NAME_SIZE) {
        return TMXI_FAIL_AT(reader->error, TMXI_OVER_LIMIT, reader->source, offset,
                            "%s is \"%.40s...\", over the limit of %d bytes; shorten it",
                            field->name, text, TMXI_MAX_NAME_SIZE);
    }
    if (field->type >= TEXT) {
        bool is_link = field->type == PATH && reader->map;
        return tmxi_keep_text(reader, member, text) &&
               (!is_link || TMXI_PUSH(reader->map->links, *(const char **)member) ||
                tmxi_no_memory(reader->error));
    }
    const char *expected = store_number(field->type, member, text);
    return !expected || TMXI_FAIL_AT(reader->error, TMXI_BAD_VALUE, reader->source, offset,
                                     "%s is \"%.40s\"; make it %s", field->name, text, expected);
}
