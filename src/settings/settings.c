#include "settings/settings.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/quote.h"
#include "base/text.h"
#include "settings/rules.h"

/* A list is gone through for each tile. Text is a layer's name, which may gain a suffix. */
enum { MAX_ITEMS = 1000, MAX_TEXT_SIZE = 1000 };

static const tmxi_setting table[TMXI_SETTING_COUNT] = {
    [TMXI_LAYER] = {.name = "layer",
                    .type = TMXI_SETTING_LIST,
                    .argument = "NAME",
                    .default_words = "detected",
                    .help = "A tile layer that is solid, hidden or not. Group/Name and * work."},
    [TMXI_TILE_PROPERTY] =
        {.name = "tile-property",
         .type = TMXI_SETTING_LIST,
         .argument = "NAME[=VALUE]",
         .default_words = "any",
         .help = "Only tiles on which this property is not false or 0, or has this value."},
    [TMXI_TILE_CLASS] = {.name = "tile-class",
                         .type = TMXI_SETTING_LIST,
                         .argument = "NAME",
                         .default_words = "any",
                         .help = "Only tiles of this class."},
    [TMXI_TILES] = {.name = "tiles",
                    .type = TMXI_SETTING_LIST,
                    .argument = "TILES",
                    .default_words = "all",
                    .help = "Only these tiles: ids such as 1,4-9, or TILESET:1,4-9, or TILESET:*."},
    [TMXI_IGNORE_TILES] = {.name = "ignore-tiles",
                           .type = TMXI_SETTING_LIST,
                           .argument = "TILES",
                           .default_words = "none",
                           .help = "These tiles are not solid."},
    [TMXI_OBJECTS] = {.name = "objects",
                      .type = TMXI_SETTING_LIST,
                      .argument = "LAYER",
                      .default_words = "none",
                      .help = "An object layer whose shapes and tile objects are solid too."},
    [TMXI_OBJECT_CLASS] =
        {.name = "object-class",
         .type = TMXI_SETTING_LIST,
         .argument = "NAME",
         .default_words = "any",
         .help = "Only objects of this class; from every object layer if none is named."},
    [TMXI_DETECT] = {.name = "detect",
                     .type = TMXI_SETTING_CHOICE,
                     .argument = "auto|layers|property|shapes|none",
                     .default_value = "auto",
                     .help = "How to find what is solid when no layer or tile is chosen."},
    [TMXI_ALLOW_EMPTY] = {.name = "allow-empty",
                          .type = TMXI_SETTING_SWITCH,
                          .argument = "",
                          .default_value = "false",
                          .help = "A map with no solid layer gives an empty result, not an error."},
    [TMXI_FULL_CELLS] = {.name = "full-cells",
                         .type = TMXI_SETTING_SWITCH,
                         .argument = "",
                         .default_value = "false",
                         .help = "Ignore the shapes drawn in the Tile Collision Editor."},
    [TMXI_SNAP] = {.name = "snap",
                   .type = TMXI_SETTING_NUMBER,
                   .argument = "PIXELS",
                   .default_value = "0.5",
                   .help = "Corners of tile shapes this close to a cell's edge move onto it.",
                   .most = 1e6},
    [TMXI_TILE_SHAPE] =
        {.name = "tile-shape",
         .type = TMXI_SETTING_LIST,
         .argument = "TILES=X,Y X,Y ...",
         .default_words = "none",
         .help =
             "A polygon in tile pixels, for tiles that have no shapes drawn: 4=0,16 16,0 16,16."},
    [TMXI_MATERIAL] = {.name = "material",
                       .type = TMXI_SETTING_LIST,
                       .argument = "NAME=TILES[;KEY=VALUE...]",
                       .default_words = "none",
                       .help = "A material for tiles: ice=4,5;friction=0.02. The keys are "
                               "friction, restitution, density, sensor, "
                               "oneway, category, mask."},
    [TMXI_GROUP_BY] =
        {.name = "group-by",
         .type = TMXI_SETTING_LIST,
         .argument = "class|tile|layer|property:NAME",
         .default_words = "none",
         .help = "Cells that differ in class, tile, layer or property:NAME do not merge."},
    /* In the order of tmxi_merge_mode. */
    [TMXI_MERGE] = {.name = "merge",
                    .type = TMXI_SETTING_CHOICE,
                    .argument = "horizontal|vertical|best|optimal|none",
                    .default_value = "horizontal",
                    .help = "How cells are merged into boxes; optimal gives the fewest."},
    [TMXI_CONNECTIVITY] = {.name = "connectivity",
                           .type = TMXI_SETTING_CHOICE,
                           .argument = "4|8",
                           .default_value = "4",
                           .help = "With 8, cells that touch at a corner are one building."},
    [TMXI_SHAPE] = {.name = "shape",
                    .type = TMXI_SETTING_CHOICE,
                    .argument = "boxes|chains",
                    .default_value = "boxes",
                    .help = "Filled pieces, or outlines, which have no seams to catch on."},
    [TMXI_PPM] = {.name = "ppm",
                  .type = TMXI_SETTING_NUMBER,
                  .argument = "N",
                  .default_words = "the tile width",
                  .help = "Pixels per metre in collider files; 1 gives pixels.",
                  .least = 1e-6,
                  .most = 1e6},
    [TMXI_Y_UP] = {.name = "y-up",
                   .type = TMXI_SETTING_SWITCH,
                   .argument = "",
                   .default_value = "false",
                   .help = "In collider files, y grows upward from the map's bottom edge."},
    [TMXI_OBJECT_LAYER_NAME] = {.name = "object-layer",
                                .type = TMXI_SETTING_TEXT,
                                .argument = "NAME",
                                .default_value = "Colliders",
                                .help = "The name of a new generated layer; among several, the one "
                                        "to use."},
    [TMXI_UPDATE_ON_SAVE] = {.name = "update-on-save",
                             .type = TMXI_SETTING_SWITCH,
                             .argument = "",
                             .default_value = "false",
                             .help =
                                 "Tiled updates the generated layer whenever it saves the map."},
};

const tmxi_setting *tmxi_setting_of(tmxi_setting_id id) {
    return &table[id];
}

bool tmxi_setting_named(const char *name, tmxi_setting_id *id, tmxc_error *error) {
    for (*id = 0; *id < TMXI_SETTING_COUNT; ++*id) {
        if (tmxi_same(table[*id].name, name)) {
            return true;
        }
    }
    tmxi_buffer names = {0};
    for (size_t i = 0; i < TMXI_SETTING_COUNT; i++) {
        tmxi_put_format(&names, "%s%s", i ? ", " : "", table[i].name);
    }
    tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_SETTING),
                   "there is no setting \"%.100s\"; use one of %s", name, tmxi_buffer_text(&names));
    tmxi_error_free_text(error, &names);
    return false;
}

int tmxi_choice_index(const tmxi_setting *setting, const char *text) {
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

static bool spell_number(const tmxi_setting *setting, const char *text, char *spelling,
                         tmxc_error *error) {
    double number = 0;
    if (tmxi_number_read(text, strlen(text), &number) && number >= setting->least &&
        number <= setting->most) {
        tmxi_number_write(spelling, number);
        return true;
    }
    char least[TMXI_NUMBER_SIZE + 1] = "";
    char most[TMXI_NUMBER_SIZE + 1] = "";
    tmxi_number_write(least, setting->least);
    tmxi_number_write(most, setting->most);
    return TMXI_FAIL(error, TMXI_BAD_SETTING, NULL,
                     "%s is \"%.100s\"; make it a number from %s to %s", setting->name, text, least,
                     most);
}

static bool check_item(tmxi_setting_id id, const char *text, tmxc_error *error) {
    tmxi_arena arena = {0};
    bool ok = tmxi_rule_parse(id, text, &arena, &(tmxi_rule){0}, error);
    tmxi_arena_free(&arena);
    return ok;
}

/* Checks *text, and may point it to its usual spelling, for which `spare` is zeroed room. */
static bool check(const tmxi_setting *setting, const char **text, char *spare, tmxc_error *error) {
    const char *given = *text;
    switch (setting->type) {
    case TMXI_SETTING_SWITCH:
        *text = tmxi_same_ignoring_case(given, "true") || tmxi_same(given, "1") ? "true" : "false";
        return tmxi_same_ignoring_case(given, *text) || tmxi_same(given, "1") ||
               tmxi_same(given, "0") ||
               TMXI_FAIL(error, TMXI_BAD_SETTING, NULL, "%s is \"%.100s\"; make it true or false",
                         setting->name, given);
    case TMXI_SETTING_CHOICE:
        return tmxi_choice_index(setting, given) >= 0 ||
               TMXI_FAIL(error, TMXI_BAD_SETTING, NULL, "%s is \"%.100s\"; make it one of %s",
                         setting->name, given, setting->argument);
    case TMXI_SETTING_NUMBER:
        *text = spare;
        return spell_number(setting, given, spare, error);
    default:
        if (tmxi_text_valid_size(given, strlen(given)) < strlen(given)) {
            return TMXI_FAIL(error, TMXI_BAD_SETTING, NULL,
                             "%s is \"%.100s\", which is not UTF-8; write it so", setting->name,
                             given);
        }
        if (setting->type == TMXI_SETTING_TEXT && strlen(given) > MAX_TEXT_SIZE) {
            return TMXI_FAIL(error, TMXI_BAD_SETTING, NULL,
                             "%s is \"%.40s...\", over the limit of %d bytes; shorten it",
                             setting->name, given, MAX_TEXT_SIZE);
        }
        return setting->type == TMXI_SETTING_LIST || (*given && !has_control_character(given)) ||
               TMXI_FAIL(error, TMXI_BAD_SETTING, NULL,
                         "%s is \"%.100s\"; make it one line of text", setting->name, given);
    }
}

bool tmxi_settings_put(tmxi_settings *settings, tmxi_setting_id id, const char *text,
                       tmxc_error *error) {
    char spare[TMXI_NUMBER_SIZE + 1] = "";
    if (!check(&table[id], &text, spare, error) ||
        (table[id].type == TMXI_SETTING_LIST && !check_item(id, text, error))) {
        return false;
    }
    tmxi_value *value = &settings->values[id];
    if (value->items.count == MAX_ITEMS) {
        return TMXI_FAIL(error, TMXI_BAD_SETTING, NULL,
                         "%s is over the limit of %d items; join or remove some", table[id].name,
                         MAX_ITEMS);
    }
    const char *copy = tmxi_arena_text(&settings->arena, text);
    if (!copy || !TMXI_RESERVE(value->items, 1)) {
        return tmxi_no_memory(error);
    }
    if (table[id].type != TMXI_SETTING_LIST) {
        value->items.count = 0;
    }
    value->items.items[value->items.count++] = copy;
    value->is_set = true;
    return true;
}

void tmxi_settings_free(tmxi_settings *settings) {
    for (size_t id = 0; id < TMXI_SETTING_COUNT; id++) {
        free(settings->values[id].items.items);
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
    if (table[id].type == TMXI_SETTING_LIST) {
        tmxi_put_json_strings(buffer, value->items.items, value->items.count);
    } else {
        tmxi_put(buffer, value->items.items[0]);
    }
}
