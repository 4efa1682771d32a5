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

const tmxi_field tmxi_map_fields[] = {{"orientation", TEXT, offsetof(tmxi_map, orientation)},
                                      {"width", INTEGER, offsetof(tmxi_map, width)},
                                      {"height", INTEGER, offsetof(tmxi_map, height)},
                                      {"tilewidth", INTEGER, offsetof(tmxi_map, tile_width)},
                                      {"tileheight", INTEGER, offsetof(tmxi_map, tile_height)},
                                      {"infinite", BOOLEAN, offsetof(tmxi_map, infinite)},
                                      {"renderorder", TEXT, offsetof(tmxi_map, render_order)},
                                      {"staggeraxis", TEXT, offsetof(tmxi_map, stagger_axis)},
                                      {"staggerindex", TEXT, offsetof(tmxi_map, stagger_index)},
                                      {"hexsidelength", INTEGER, offsetof(tmxi_map, hex_side)},
                                      {"skewx", NUMBER, offsetof(tmxi_map, skew_x)},
                                      {"skewy", NUMBER, offsetof(tmxi_map, skew_y)},
                                      {"nextlayerid", INTEGER, offsetof(tmxi_map, next_layer_id)},
                                      {"nextobjectid", INTEGER, offsetof(tmxi_map, next_object_id)},
                                      {0}};

const tmxi_field tmxi_layer_fields[] = {
    {"id", INTEGER, offsetof(tmxi_layer, id)},
    {"name", TEXT, offsetof(tmxi_layer, name)},
    {"class", TEXT, offsetof(tmxi_layer, class_name)},
    {"parallaxx", NUMBER, offsetof(tmxi_layer, parallax_x)},
    {"parallaxy", NUMBER, offsetof(tmxi_layer, parallax_y)},
    {"visible", BOOLEAN, offsetof(tmxi_layer, visible)},
    {"offsetx", NUMBER, offsetof(tmxi_layer, offset_x)},
    {"offsety", NUMBER, offsetof(tmxi_layer, offset_y)},
    {"x", NUMBER, offsetof(tmxi_layer, shift_x)},
    {"y", NUMBER, offsetof(tmxi_layer, shift_y)},
    {"width", INTEGER, offsetof(tmxi_layer, width)},
    {"height", INTEGER, offsetof(tmxi_layer, height)},
    {"startx", INTEGER, offsetof(tmxi_layer, start_x)},
    {"starty", INTEGER, offsetof(tmxi_layer, start_y)},
    {"encoding", TEXT, offsetof(tmxi_layer, encoding)},
    {"compression", TEXT, offsetof(tmxi_layer, compression)},
    {"opacity", COSMETIC, offsetof(tmxi_layer, opacity)},
    {"tintcolor", TEXT, offsetof(tmxi_layer, tint)},
    {"draworder", TEXT, offsetof(tmxi_layer, draw_order)},
    {"image", PATH, offsetof(tmxi_layer, image.path)},
    {"transparentcolor", TEXT, offsetof(tmxi_layer, image.clear_colour)},
    {0}};

const tmxi_field tmxi_chunk_fields[] = {{"x", INTEGER, offsetof(tmxi_chunk, x)},
                                        {"y", INTEGER, offsetof(tmxi_chunk, y)},
                                        {"width", INTEGER, offsetof(tmxi_chunk, width)},
                                        {"height", INTEGER, offsetof(tmxi_chunk, height)},
                                        {0}};

const tmxi_field tmxi_object_fields[] = {{"id", INTEGER, offsetof(tmxi_object, id)},
                                         {"x", NUMBER, offsetof(tmxi_object, x)},
                                         {"y", NUMBER, offsetof(tmxi_object, y)},
                                         {"width", NUMBER, offsetof(tmxi_object, width)},
                                         {"height", NUMBER, offsetof(tmxi_object, height)},
                                         {"rotation", ROTATION, offsetof(tmxi_object, rotation)},
                                         {"opacity", COSMETIC, offsetof(tmxi_object, opacity)},
                                         {"visible", BOOLEAN, offsetof(tmxi_object, visible)},
                                         {"gid", UNSIGNED, offsetof(tmxi_object, gid)},
                                         {"name", TEXT, offsetof(tmxi_object, name)},
                                         {"type", FALLBACK, offsetof(tmxi_object, class_name)},
                                         {"class", TEXT, offsetof(tmxi_object, class_name)},
                                         {"template", PATH, offsetof(tmxi_object, template_path)},
                                         {0}};

const tmxi_field tmxi_tileset_fields[] = {
    {"firstgid", UNSIGNED, offsetof(tmxi_tileset, first_gid)},
    {"class", TEXT, offsetof(tmxi_tileset, class_name)},
    {"source", PATH, offsetof(tmxi_tileset, source)},
    {"name", TEXT, offsetof(tmxi_tileset, name)},
    {"tilewidth", INTEGER, offsetof(tmxi_tileset, tile_width)},
    {"tileheight", INTEGER, offsetof(tmxi_tileset, tile_height)},
    {"tilecount", INTEGER, offsetof(tmxi_tileset, tile_count)},
    {"objectalignment", TEXT, offsetof(tmxi_tileset, object_alignment)},
    {"tilerendersize", TEXT, offsetof(tmxi_tileset, render_size)},
    {"fillmode", TEXT, offsetof(tmxi_tileset, fill_mode)},
    {"margin", COSMETIC, offsetof(tmxi_tileset, margin)},
    {"spacing", COSMETIC, offsetof(tmxi_tileset, spacing)},
    {"image", PATH, offsetof(tmxi_tileset, image.path)},
    {"transparentcolor", TEXT, offsetof(tmxi_tileset, image.clear_colour)},
    {0}};

const tmxi_field tmxi_grid_fields[] = {
    {"orientation", TEXT, offsetof(tmxi_tileset, grid_orientation)},
    {"width", INTEGER, offsetof(tmxi_tileset, grid_width)},
    {"height", INTEGER, offsetof(tmxi_tileset, grid_height)},
    {0}};

const tmxi_field tmxi_tile_fields[] = {{"id", UNSIGNED, offsetof(tmxi_tile, id)},
                                       {"type", FALLBACK, offsetof(tmxi_tile, class_name)},
                                       {"class", TEXT, offsetof(tmxi_tile, class_name)},
                                       {"x", COSMETIC, offsetof(tmxi_tile, corner.x)},
                                       {"y", COSMETIC, offsetof(tmxi_tile, corner.y)},
                                       {"width", INTEGER, offsetof(tmxi_tile, width)},
                                       {"height", INTEGER, offsetof(tmxi_tile, height)},
                                       {"image", PATH, offsetof(tmxi_tile, image)},
                                       {"imagewidth", INTEGER, offsetof(tmxi_tile, image_width)},
                                       {"imageheight", INTEGER, offsetof(tmxi_tile, image_height)},
                                       {0}};

const tmxi_field tmxi_tile_image_fields[] = {{"source", PATH, offsetof(tmxi_tile, image)},
                                             {"width", INTEGER, offsetof(tmxi_tile, image_width)},
                                             {"height", INTEGER, offsetof(tmxi_tile, image_height)},
                                             {0}};

const tmxi_field tmxi_image_fields[] = {{"source", PATH, offsetof(tmxi_image_file, path)},
                                        {"trans", TEXT, offsetof(tmxi_image_file, clear_colour)},
                                        {0}};

const tmxi_field tmxi_frame_fields[] = {{"tileid", COSMETIC, offsetof(tmxi_animation_frame, tile)},
                                        {0}};

const tmxi_field tmxi_point_fields[] = {
    {"x", NUMBER, offsetof(tmxi_point, x)}, {"y", NUMBER, offsetof(tmxi_point, y)}, {0}};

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
