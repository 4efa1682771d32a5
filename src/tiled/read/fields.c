/* TMX attributes and TMJ members have the same names, so one table serves both. */
#include "tiled/read/read.h"

#include "base/number.h"
#include "base/text.h"

/* A ROTATION is an object's. A LOOK is a number that only pictures need, so a wrong one is passed
 * over. A SPARE is text that never replaces other text. A PATH is text that is also one of the
 * map's links. */
typedef enum { INTEGER, UNSIGNED, NUMBER, ROTATION, LOOK, SWITCH, TEXT, SPARE, PATH } field_type;

struct tmxi_field {
    const char *name;
    field_type type;
    size_t offset;
};

static const tmxi_field map_fields[] = {
    {"orientation", TEXT, offsetof(tmxi_map, orientation)},
    {"width", INTEGER, offsetof(tmxi_map, width)},
    {"height", INTEGER, offsetof(tmxi_map, height)},
    {"tilewidth", INTEGER, offsetof(tmxi_map, tile_width)},
    {"tileheight", INTEGER, offsetof(tmxi_map, tile_height)},
    {"infinite", SWITCH, offsetof(tmxi_map, infinite)},
    {"renderorder", TEXT, offsetof(tmxi_map, render_order)},
    {"staggeraxis", TEXT, offsetof(tmxi_map, stagger_axis)},
    {"staggerindex", TEXT, offsetof(tmxi_map, stagger_index)},
    {"hexsidelength", INTEGER, offsetof(tmxi_map, hex_side)},
    {"skewx", NUMBER, offsetof(tmxi_map, skew_x)},
    {"skewy", NUMBER, offsetof(tmxi_map, skew_y)},
    {"nextlayerid", INTEGER, offsetof(tmxi_map, next_layer_id)},
    {"nextobjectid", INTEGER, offsetof(tmxi_map, next_object_id)},
    {0}};

static const tmxi_field layer_fields[] = {
    {"id", INTEGER, offsetof(tmxi_layer, id)},
    {"name", TEXT, offsetof(tmxi_layer, name)},
    {"class", TEXT, offsetof(tmxi_layer, class_name)},
    {"parallaxx", NUMBER, offsetof(tmxi_layer, parallax_x)},
    {"parallaxy", NUMBER, offsetof(tmxi_layer, parallax_y)},
    {"visible", SWITCH, offsetof(tmxi_layer, visible)},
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
    {"opacity", LOOK, offsetof(tmxi_layer, opacity)},
    {"tintcolor", TEXT, offsetof(tmxi_layer, tint)},
    {"draworder", TEXT, offsetof(tmxi_layer, draw_order)},
    {"image", PATH, offsetof(tmxi_layer, image.path)},
    {"transparentcolor", TEXT, offsetof(tmxi_layer, image.clear_colour)},
    {0}};

static const tmxi_field chunk_fields[] = {{"x", INTEGER, offsetof(tmxi_chunk, x)},
                                          {"y", INTEGER, offsetof(tmxi_chunk, y)},
                                          {"width", INTEGER, offsetof(tmxi_chunk, width)},
                                          {"height", INTEGER, offsetof(tmxi_chunk, height)},
                                          {0}};

static const tmxi_field object_fields[] = {{"id", INTEGER, offsetof(tmxi_object, id)},
                                           {"x", NUMBER, offsetof(tmxi_object, x)},
                                           {"y", NUMBER, offsetof(tmxi_object, y)},
                                           {"width", NUMBER, offsetof(tmxi_object, width)},
                                           {"height", NUMBER, offsetof(tmxi_object, height)},
                                           {"rotation", ROTATION, offsetof(tmxi_object, rotation)},
                                           {"visible", SWITCH, offsetof(tmxi_object, visible)},
                                           {"gid", UNSIGNED, offsetof(tmxi_object, gid)},
                                           {"name", TEXT, offsetof(tmxi_object, name)},
                                           {"type", SPARE, offsetof(tmxi_object, class_name)},
                                           {"class", TEXT, offsetof(tmxi_object, class_name)},
                                           {"template", PATH, offsetof(tmxi_object, template_path)},
                                           {0}};

static const tmxi_field tileset_fields[] = {
    {"firstgid", UNSIGNED, offsetof(tmxi_tileset, first_gid)},
    {"source", PATH, offsetof(tmxi_tileset, source)},
    {"name", TEXT, offsetof(tmxi_tileset, name)},
    {"tilewidth", INTEGER, offsetof(tmxi_tileset, tile_width)},
    {"tileheight", INTEGER, offsetof(tmxi_tileset, tile_height)},
    {"tilecount", INTEGER, offsetof(tmxi_tileset, tile_count)},
    {"objectalignment", TEXT, offsetof(tmxi_tileset, object_alignment)},
    {"tilerendersize", TEXT, offsetof(tmxi_tileset, render_size)},
    {"fillmode", TEXT, offsetof(tmxi_tileset, fill_mode)},
    {"margin", LOOK, offsetof(tmxi_tileset, margin)},
    {"spacing", LOOK, offsetof(tmxi_tileset, spacing)},
    {"image", PATH, offsetof(tmxi_tileset, image.path)},
    {"transparentcolor", TEXT, offsetof(tmxi_tileset, image.clear_colour)},
    {0}};

static const tmxi_field tile_offset_fields[] = {
    {"x", NUMBER, offsetof(tmxi_tileset, tile_offset.x)},
    {"y", NUMBER, offsetof(tmxi_tileset, tile_offset.y)},
    {0}};

static const tmxi_field grid_fields[] = {
    {"orientation", TEXT, offsetof(tmxi_tileset, grid_orientation)},
    {"width", INTEGER, offsetof(tmxi_tileset, grid_width)},
    {"height", INTEGER, offsetof(tmxi_tileset, grid_height)},
    {0}};

static const tmxi_field tile_fields[] = {
    {"id", UNSIGNED, offsetof(tmxi_tile, id)},
    {"type", SPARE, offsetof(tmxi_tile, class_name)},
    {"class", TEXT, offsetof(tmxi_tile, class_name)},
    {"x", LOOK, offsetof(tmxi_tile, corner.x)},
    {"y", LOOK, offsetof(tmxi_tile, corner.y)},
    {"width", INTEGER, offsetof(tmxi_tile, width)},
    {"height", INTEGER, offsetof(tmxi_tile, height)},
    {"image", PATH, offsetof(tmxi_tile, image)},
    {"imagewidth", INTEGER, offsetof(tmxi_tile, image_width)},
    {"imageheight", INTEGER, offsetof(tmxi_tile, image_height)},
    {0}};

static const tmxi_field tile_image_fields[] = {
    {"source", PATH, offsetof(tmxi_tile, image)},
    {"width", INTEGER, offsetof(tmxi_tile, image_width)},
    {"height", INTEGER, offsetof(tmxi_tile, image_height)},
    {0}};

static const tmxi_field image_fields[] = {{"source", PATH, offsetof(tmxi_image_file, path)},
                                          {"trans", TEXT, offsetof(tmxi_image_file, clear_colour)},
                                          {0}};

static const tmxi_field frame_fields[] = {{"tileid", LOOK, offsetof(tmxi_tile, first_frame)}, {0}};

static const tmxi_field point_fields[] = {
    {"x", NUMBER, offsetof(tmxi_point, x)}, {"y", NUMBER, offsetof(tmxi_point, y)}, {0}};

const tmxi_field *tmxi_field_find(tmxi_field_set set, const char *name) {
    static const tmxi_field *const sets[] = {[TMXI_MAP_FIELDS] = map_fields,
                                             [TMXI_LAYER_FIELDS] = layer_fields,
                                             [TMXI_CHUNK_FIELDS] = chunk_fields,
                                             [TMXI_OBJECT_FIELDS] = object_fields,
                                             [TMXI_TILESET_FIELDS] = tileset_fields,
                                             [TMXI_TILE_OFFSET_FIELDS] = tile_offset_fields,
                                             [TMXI_GRID_FIELDS] = grid_fields,
                                             [TMXI_TILE_FIELDS] = tile_fields,
                                             [TMXI_TILE_IMAGE_FIELDS] = tile_image_fields,
                                             [TMXI_IMAGE_FIELDS] = image_fields,
                                             [TMXI_FRAME_FIELDS] = frame_fields,
                                             [TMXI_POINT_FIELDS] = point_fields};
    for (const tmxi_field *field = sets[set]; field->name; field++) {
        if (tmxi_same(field->name, name)) {
            return field;
        }
    }
    return NULL;
}

/* Gives NULL, or what the text should have been. */
static const char *store_number(field_type type, void *place, const char *text) {
    double number = 0;
    bool is_number = tmxi_number_read(text, strlen(text), &number);
    if (type == SWITCH) {
        bool is_true = tmxi_same_ignoring_case(text, "true");
        *(bool *)place = is_true || number != 0;
        return is_number || is_true || tmxi_same_ignoring_case(text, "false") ? NULL : "0 or 1";
    }
    if (type == LOOK) {
        *(double *)place =
            is_number && number >= 0 && number <= INT32_MAX ? number : *(double *)place;
        return NULL;
    }
    if (type == NUMBER || type == ROTATION) {
        *(double *)place = number;
        return is_number && fabs(number) <= TMXI_LARGEST_NUMBER ? NULL : "a number such as 12.5";
    }
    /* A gid with its top flag set is negative in tools that have only signed numbers. */
    if (!is_number ||
        !tmxi_number_is_whole(number, -INT32_MAX, type == UNSIGNED ? UINT32_MAX : INT32_MAX)) {
        return "a whole number that fits in 32 bits";
    }
    *(uint32_t *)place = (uint32_t)(int64_t)number;
    return NULL;
}

bool tmxi_field_store(const tmxi_reader *reader, const tmxi_field *field, void *target,
                      const char *text, size_t offset) {
    void *place = (char *)target + field->offset;
    if (!*text || (field->type == SPARE && **(const char **)place)) {
        return true;
    }
    if (field->type == ROTATION) {
        ((tmxi_object *)target)->has_rotation = true;
    }
    if ((field->type == TEXT || field->type == SPARE) && strlen(text) > TMXI_MAX_NAME_SIZE) {
        return TMXI_FAIL_AT(reader->error, reader->source, offset,
                            "%s is \"%.40s...\", over the limit of %d bytes; shorten it",
                            field->name, text, TMXI_MAX_NAME_SIZE);
    }
    if (field->type >= TEXT) {
        return (field->type < PATH || tmxi_add_link(reader, text)) &&
               tmxi_keep_text(reader, place, text);
    }
    const char *wanted = store_number(field->type, place, text);
    return !wanted || TMXI_FAIL_AT(reader->error, reader->source, offset,
                                   "%s is \"%.40s\"; make it %s", field->name, text, wanted);
}
