#include "settings/settings.h"

#include <stdlib.h>

#include "base/closest.h"
#include "base/direction.h"
#include "base/number.h"
#include "base/quote.h"
#include "base/text.h"

enum { MAX_TEXT_SIZE = 1000 }; /* Text is a layer's name, which may gain a suffix. */

/* The start of a row: its name, its type, and what that type needs. */
#define ROW(flag, kind, words) .name = (flag), .type = TMXC_SETTING_##kind, .argument = (words)
#define LIST(flag, words, rule) ROW(flag, LIST, words), .syntax = TMXI_##rule##_RULE
#define VALUE(flag, kind, words, into)                                                             \
    ROW(flag, kind, words), .member = offsetof(tmxi_options, into)
#define SWITCH(flag, into) VALUE(flag, SWITCH, "", into), .default_value = "false"

static const tmxi_setting table[TMXI_SETTING_COUNT] = {
    [TMXI_LAYER] = {LIST("layer", "NAME", NAME), .default_words = "detected",
                    .help = "A tile layer that is solid, hidden or not. Group/Name and * work."},
    [TMXI_TILE_PROPERTY] =
        {LIST("tile-property", "NAME[=VALUE]", PROPERTY), .default_words = "any",
         .help = "Only tiles on which this property is not false or 0, or has this value."},
    [TMXI_TILE_CLASS] = {LIST("tile-class", "NAME", CLASS), .default_words = "any",
                         .help = "Only tiles of this class."},
    [TMXI_TILES] = {LIST("tiles", "TILES", TILES), .default_words = "all",
                    .help = "Only these tiles: ids such as 1,4-9, or TILESET:1,4-9, or TILESET:*."},
    [TMXI_IGNORE_TILES] = {LIST("ignore-tiles", "TILES", TILES), .default_words = "none",
                           .help = "These tiles are not solid."},
    [TMXI_OBJECTS] = {LIST("objects", "LAYER", NAME), .default_words = "none",
                      .help = "An object layer whose shapes and tile objects are solid too."},
    [TMXI_OBJECT_CLASS] =
        {LIST("object-class", "NAME", CLASS), .default_words = "any",
         .help = "Only objects of this class; from every object layer if none is named."},
    [TMXI_SOLID] = {LIST("solid", "SELECTOR", SELECTOR), .default_words = "none",
                    .help =
                        "These are solid too: terms joined by &, of [TILESET:]IDS, @layer:NAME, "
                        "@class:NAME, @name:NAME, @property:NAME[=VALUE], @terrain:NAME, @map."},
    [TMXI_IGNORE] = {LIST("ignore", "SELECTOR", SELECTOR), .default_words = "none",
                     .help = "These tiles, objects or shapes are left out, whatever chose them."},
    [TMXI_CLEAR] = {LIST("clear", "SELECTOR", SELECTOR), .default_words = "none",
                    .help = "These are walkable: their area is taken out of @map, and of what "
                            "blocks on lower layers."},
    [TMXI_BORDER] = {VALUE("border", TEXT, "all|none|SIDE,...", border), .has_sides = true,
                     .default_value = "none",
                     .help =
                         "Walls just outside a finite map: all, or some of left,right,top,bottom."},
    [TMXI_DETECT] = {VALUE("detect", CHOICE, "auto|layers|property|shapes|none|all", detect),
                     .default_value = "auto",
                     .help = "How to find what is solid when no layer or tile is chosen; all takes "
                             "whatever is marked as colliding."},
    [TMXI_ALLOW_EMPTY] = {SWITCH("allow-empty", allow_empty),
                          .help = "A map with no solid layer gives an empty result, not an error."},
    [TMXI_FULL_CELLS] = {SWITCH("full-cells", full_cells),
                         .help = "Ignore the shapes drawn in the Tile Collision Editor."},
    [TMXI_FILL_CLOSED_LINES] = {SWITCH("fill-closed-lines", fill_closed_lines),
                                .help =
                                    "A polyline that ends where it begins is a filled polygon."},
    [TMXI_SNAP] = {VALUE("snap", NUMBER, "PIXELS", snap), .default_value = "0.5", .most = 1e6,
                   .help = "Corners of tile shapes this close to a cell's edge move onto it."},
    [TMXI_TILE_SHAPE] =
        {LIST("tile-shape", "TILES=X,Y X,Y ...", SHAPE), .default_words = "none",
         .help =
             "A polygon in tile pixels, for tiles that have no shapes drawn: 4=0,16 16,0 16,16."},
    /* In the order of tmxi_trace_mode. */
    [TMXI_TRACE] = {VALUE("trace", CHOICE, "none|box|hull|outline", trace), .default_value = "none",
                    .help = "A solid tile that has no shapes drawn gets them from its art."},
    [TMXI_TRACE_ALPHA] = {VALUE("trace-alpha", NUMBER, "N", trace_alpha), .default_value = "128",
                          .least = 1, .most = 255,
                          .help =
                              "The least alpha, up to 255, of a pixel that is traced as solid."},
    [TMXI_TRACE_TOLERANCE] = {VALUE("trace-tolerance", NUMBER, "PIXELS", trace_tolerance),
                              .default_value = "1", .most = 1000,
                              .help = "How far a traced shape may stray from the art."},
    [TMXI_MATERIAL] =
        {LIST("material", "NAME=SELECTOR[;KEY=VALUE...]", MATERIAL), .default_words = "none",
         .help = "A material, such as ice=4,5;friction=0.02. The keys are "
                 "friction, restitution, density, sensor, oneway, category, mask, sides."},
    [TMXI_GROUP_BY] =
        {LIST("group-by", "class|tile|layer|property:NAME", GROUP), .default_words = "none",
         .help =
             "Cells that differ in class, tile, layer or property:NAME (* for any) do not merge."},
    [TMXI_JOIN] = {LIST("join", "SELECTOR", SELECTOR), .default_words = "none",
                   .help =
                       "These objects unite with each other, and with the cells that they touch."},
    [TMXI_SEPARATE] =
        {LIST("separate", "SELECTOR", SELECTOR), .default_words = "none",
         .help = "Each of these cells is a building of its own, as a breakable brick is."},
    /* In the order of tmxi_merge_mode. */
    [TMXI_MERGE] = {VALUE("merge", CHOICE, "horizontal|vertical|best|optimal|none", merge),
                    .default_value = "horizontal",
                    .help = "How cells are merged into boxes; optimal gives the fewest."},
    [TMXI_CONNECTIVITY] = {VALUE("connectivity", CHOICE, "4|8", connectivity), .default_value = "4",
                           .help = "With 8, cells that touch at a corner are one building."},
    /* In the order of tmxi_shape_style. */
    [TMXI_SHAPE] =
        {VALUE("shape", CHOICE, "boxes|chains|polygons", shape), .default_value = "boxes",
         .help = "Polygons are filled, and have no seams to catch on; chains are hollow outlines."},
    [TMXI_PPM] = {VALUE("ppm", NUMBER, "N", ppm), .default_words = "the tile width", .least = 1e-6,
                  .most = 1e6, .help = "Pixels per metre in collider files; 1 gives pixels."},
    [TMXI_Y_UP] = {SWITCH("y-up", y_up),
                   .help = "In collider files, y grows upward from the map's bottom edge."},
    [TMXI_OBJECT_DATA] = {SWITCH("object-data", object_data),
                          .help = "Collider files have the name, class and properties of each "
                                  "chosen object, and those without an area as points."},
    [TMXI_OBJECT_LAYER_NAME] =
        {VALUE("object-layer", TEXT, "NAME", object_layer), .default_value = "Colliders",
         .help = "The name of a new generated layer; among several, the one to use."},
    [TMXI_UPDATE_ON_SAVE] = {SWITCH("update-on-save", update_on_save),
                             .help =
                                 "Tiled updates the generated layer whenever it saves the map."},
    /* In the order of tmxi_importer. */
    [TMXI_IMPORTER] = {VALUE("importer", CHOICE, "none|yati|supertiled2unity", importer),
                       .default_value = "none",
                       .help = "The generated layer gets what this importer of Godot or Unity "
                               "needs for sensors, one-way platforms and chains."},
    [TMXI_READABLE_LAYER] = {SWITCH("readable-layer", readable_layer),
                             .help = "In the generated layer, shapes are named after their "
                                     "materials, and chains are drawn unfilled."},
};

const tmxi_setting *tmxi_setting_of(tmxi_setting_id id) {
    return &table[id];
}

bool tmxi_setting_named(const char *name, tmxi_setting_id *id, tmxc_error *error) {
    return tmxi_setting_among(name, (const char *[]){NULL}, id, error);
}

bool tmxi_setting_among(const char *name, const char *const *keys, tmxi_setting_id *id,
                        tmxc_error *error) {
    for (*id = 0; *id < TMXI_SETTING_COUNT; ++*id) {
        if (tmxi_same(table[*id].name, name)) {
            return true;
        }
    }
    tmxi_closest known = {.wanted = name};
    for (; *keys; keys++) {
        tmxi_closest_add(&known, *keys, NULL);
    }
    for (size_t i = 0; i < TMXI_SETTING_COUNT; i++) {
        tmxi_closest_add(&known, table[i].name, NULL);
    }
    tmxi_buffer names = {0};
    tmxi_put_closest(&names, &known, "", "");
    tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_SETTING),
                   "there is no setting \"%.100s\"; use one of %s", name, tmxi_buffer_text(&names));
    tmxi_error_free_text(error, &names);
    return false;
}

void tmxi_put_choice(tmxi_buffer *out, tmxi_setting_id id, int index) {
    const char *choice = table[id].argument;
    while (index--) {
        choice += strcspn(choice, "|") + 1;
    }
    tmxi_put_bytes(out, choice, strcspn(choice, "|"));
}

/* -1 for text that is none of the choices. */
static int choice_index(const tmxi_setting *setting, const char *text) {
    const char *choice = setting->argument;
    for (int index = 0; *choice; index++) {
        size_t size = strcspn(choice, "|");
        if (strlen(text) == size && strncmp(choice, text, size) == 0) {
            return index;
        }
        choice += size + (choice[size] != '\0');
    }
    return -1;
}

static bool has_control_character(const char *text) {
    while ((unsigned char)*text >= ' ') {
        text++;
    }
    return *text != '\0';
}

static bool refuse(const tmxi_setting *setting, const char *text, const char *remedy,
                   const char *more, tmxc_error *error) {
    return TMXI_FAIL_ABOUT(error, TMXI_ABOUT(TMXI_BAD_SETTING, .setting = setting->name),
                           "%s is \"%.100s\"%s%s", setting->name, text, remedy, more);
}

static bool read_number(const tmxi_setting *setting, const char *text, double *number,
                        tmxc_error *error) {
    if (tmxi_number_read(text, strlen(text), number) && *number >= setting->least &&
        *number <= setting->most) {
        return true;
    }
    char range[3 * TMXI_NUMBER_SIZE] = "";
    size_t size = tmxi_number_write(range, setting->least);
    memcpy(range + size, " to ", sizeof " to ");
    tmxi_number_write(range + strlen(range), setting->most);
    return refuse(setting, text, "; make it a number from ", range, error);
}

static bool read_border(const tmxi_setting *setting, const char *text, double *number,
                        tmxc_error *error) {
    unsigned sides = tmxi_is_word(text, "all") ? (1U << TMXI_DIRECTIONS) - 1 : 0;
    const char *nearest = NULL;
    bool ok = sides || tmxi_is_word(text, "none") || tmxi_sides_read(text, &sides, &nearest);
    *number = sides;
    return ok || refuse(setting, text,
                        "; make it all, none, or some of left,right,top,bottom: the nearest is ",
                        nearest, error);
}

/* Checks a value, and sets the `number` that a tmxi_value has for it. */
static bool read_value(const tmxi_setting *setting, const char *text, double *number,
                       tmxc_error *error) {
    switch (setting->type) {
    case TMXC_SETTING_SWITCH:
        *number = tmxi_same_ignoring_case(text, "true") || tmxi_same(text, "1");
        return *number > 0 || tmxi_same_ignoring_case(text, "false") || tmxi_same(text, "0") ||
               refuse(setting, text, "; make it true or false", "", error);
    case TMXC_SETTING_CHOICE:
        *number = choice_index(setting, text);
        return *number >= 0 || refuse(setting, text, "; make it one of ", setting->argument, error);
    case TMXC_SETTING_NUMBER:
        return read_number(setting, text, number, error);
    default:
        if (tmxi_text_valid_size(text, strlen(text)) < strlen(text)) {
            return refuse(setting, text, ", which is not UTF-8; write it so", "", error);
        }
        if (setting->type == TMXC_SETTING_TEXT && strlen(text) > MAX_TEXT_SIZE) {
            return TMXI_FAIL(error, TMXI_BAD_SETTING, NULL,
                             "%s is \"%.40s...\", over the limit of %d bytes; shorten it",
                             setting->name, text, MAX_TEXT_SIZE);
        }
        if (setting->type == TMXC_SETTING_TEXT && (!*text || has_control_character(text))) {
            return refuse(setting, text, "; make it one line of text", "", error);
        }
        return !setting->has_sides || read_border(setting, text, number, error);
    }
}

bool tmxi_settings_put(tmxi_settings *settings, tmxi_setting_id id, const char *text,
                       tmxc_error *error) {
    const tmxi_setting *setting = &table[id];
    tmxi_value *value = &settings->values[id];
    double number = 0;
    if (!read_value(setting, text, &number, error)) {
        return false;
    }
    if (value->items.count == TMXI_MAX_RULES) {
        return TMXI_FAIL(error, TMXI_BAD_SETTING, NULL,
                         "%s is over the limit of %d items; join or remove some", setting->name,
                         TMXI_MAX_RULES);
    }
    char digits[TMXI_NUMBER_SIZE + 1] = "";
    tmxi_number_write(digits, number);
    text = setting->type == TMXC_SETTING_NUMBER ? digits : text;
    text = setting->type != TMXC_SETTING_SWITCH ? text : number > 0 ? "true" : "false";
    tmxi_rule rule = {.setting = setting->name, .text = tmxi_arena_text(&settings->arena, text)};
    if (!rule.text || !TMXI_RESERVE(value->items, 1)) {
        return tmxi_no_memory(error);
    }
    if (setting->type != TMXC_SETTING_LIST) {
        value->items.count = 0;
    } else if (!tmxi_rule_parse(&rule, setting->syntax, &settings->arena, error) ||
               !(TMXI_PUSH(value->rules, rule) || tmxi_no_memory(error))) {
        return false;
    }
    value->items.items[value->items.count++] = rule.text;
    value->number = number;
    value->is_set = true;
    return true;
}

void tmxi_settings_clear(tmxi_settings *settings, tmxi_setting_id id) {
    free(settings->values[id].items.items);
    free(settings->values[id].rules.items);
    settings->values[id] = (tmxi_value){0};
}

void tmxi_settings_free(tmxi_settings *settings) {
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        tmxi_settings_clear(settings, id);
    }
    tmxi_arena_free(&settings->arena);
    *settings = (tmxi_settings){0};
}

bool tmxi_values_equal(const tmxi_value *one, const tmxi_value *other) {
    bool equal = one->is_set == other->is_set && one->items.count == other->items.count;
    for (size_t i = 0; equal && i < one->items.count; i++) {
        equal = tmxi_same(one->items.items[i], other->items.items[i]);
    }
    return equal;
}

void tmxi_put_value(tmxi_buffer *buffer, tmxi_setting_id id, const tmxi_value *value) {
    if (table[id].type == TMXC_SETTING_LIST) {
        tmxi_put_json_strings(buffer, value->items.items, value->items.count);
    } else {
        tmxi_put(buffer, value->items.items[0]);
    }
}
