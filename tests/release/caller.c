/* A game that was compiled against the header of release 0.1.0, and runs with today's shared
 * library. It calls every function of that header. test_release.py runs it in a copy of frozen/. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "frozen/tmxcollider.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))

static _Noreturn void fail(const char *condition, int line) {
    fprintf(stderr, "caller.c:%d: %s\n", line, condition);
    abort();
}

/* ---- Guarded memory ---- */

/* Each struct that the library gets has the release's size, and guard bytes after it. A library
 * that writes past the struct changes them, and one that reads past it gets nonsense. ASan sees
 * both by itself, so it runs with a GUARD_SIZE of 0. */
#ifndef GUARD_SIZE
#define GUARD_SIZE 256
#endif
enum { GUARD_BYTE = 0xA5, MAX_BLOCKS = 64 };

static struct {
    unsigned char *bytes;
    size_t size;
} blocks[MAX_BLOCKS];
static size_t block_count;

static void *guarded_copy(const void *value, size_t size) {
    CHECK(block_count < MAX_BLOCKS);
    unsigned char *bytes = malloc(size + GUARD_SIZE);
    CHECK(bytes);
    memset(bytes, GUARD_BYTE, size + GUARD_SIZE);
    blocks[block_count].bytes = bytes;
    blocks[block_count++].size = size;
    return memcpy(bytes, value, size);
}

#define GUARDED(type, ...) ((type *)guarded_copy(&(type){__VA_ARGS__}, sizeof(type)))
#define SIZED(type, ...) GUARDED(type, .size = sizeof(type), __VA_ARGS__)

static void check_guards_and_free(void) {
    for (size_t i = 0; i < block_count; i++) {
        for (size_t at = blocks[i].size; at < blocks[i].size + GUARD_SIZE; at++) {
            CHECK(blocks[i].bytes[at] == GUARD_BYTE);
        }
        free(blocks[i].bytes);
    }
}

/* ---- Helpers ---- */

static tmxc_error *error;
static tmxc_text *text;
static tmxc_context *context;

static bool equal(const char *a, const char *b) {
    return a && strcmp(a, b) == 0;
}

static bool is_rect(tmxc_rect rect, int32_t x, int32_t y, int32_t width, int32_t height) {
    return rect.x == x && rect.y == y && rect.width == width && rect.height == height;
}

/* These two free the text. */
static bool text_has(const char *part) {
    bool found = strlen(text->data) == text->size && strstr(text->data, part);
    tmxc_text_free(text);
    return found;
}

static bool text_is_file(const char *path) {
    static char bytes[65536];
    FILE *file = fopen(path, "rb");
    CHECK(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    bool same = size == text->size && memcmp(bytes, text->data, size) == 0;
    tmxc_text_free(text);
    return same;
}

/* What the callbacks were given. */
typedef struct received {
    int warnings, hints;
    char text[16384];
} received;

static void on_warning(void *user, const char *message) {
    ((received *)user)->warnings += message[0] != '\0';
}

static void on_hint(void *user, const char *message) {
    ((received *)user)->hints += message[0] != '\0';
}

static bool on_bytes(void *user, const char *bytes, size_t size) {
    received *got = user;
    size_t used = strlen(got->text);
    CHECK(used + size < sizeof got->text);
    memcpy(got->text + used, bytes, size);
    got->text[used + size] = '\0';
    return true;
}

static void on_path(void *user, const char *path) {
    on_bytes(user, path, strlen(path));
}

static tmxc_map *load(const char *path) {
    tmxc_map *map = tmxc_map_load(context, path, NULL, error);
    CHECK(map);
    return map;
}

static tmxc_settings *settings_with(const char *name, const char *value) {
    tmxc_settings *settings = tmxc_settings_new(error);
    CHECK(settings && tmxc_settings_set(settings, name, value, error));
    return settings;
}

/* The last byte of each row lies outside the grid. */
static const tmxc_grid *small_grid(void) {
    static const uint8_t cells[] = {1, 0, 0, 1, 9, 1, 1, 0, 1, 9};
    return SIZED(tmxc_grid, .cells = cells, .width = 4, .height = 2, .stride = 5, .tile_width = 8,
                 .tile_height = 4);
}

/* ---- The calls ---- */

static void check_errors(void) {
    CHECK(!tmxc_map_load(context, "missing.tmx", NULL, error));
    CHECK(error->status == TMXC_ERROR_INPUT && strstr(error->message, "missing.tmx"));

    /* A message that is too long is cut short. */
    static char name[10000];
    memset(name, 'x', sizeof name - 1);
    tmxc_settings *settings = settings_with("merge", "best");
    CHECK(!tmxc_settings_set(settings, name, name, error) && error->status == TMXC_ERROR_USAGE);
    CHECK(memchr(error->message, '\0', sizeof error->message));
    CHECK(!tmxc_map_load(context, name, NULL, error) && error->status == TMXC_ERROR_INPUT);
    CHECK(memchr(error->message, '\0', sizeof error->message));
    tmxc_settings_free(settings);
}

static void check_tables(void) {
    const char *version = tmxc_version();
    CHECK(strspn(version, "0123456789") > 0 && strchr(version, '.') != strrchr(version, '.'));

    tmxc_setting *setting = GUARDED(tmxc_setting, .name = NULL);
    int found = 0;
    for (size_t i = 0; tmxc_setting_at(i, setting); i++) {
        CHECK(setting->help[0]);
        found += equal(setting->name, "layer") && setting->type == TMXC_SETTING_LIST;
        found += equal(setting->name, "y-up") && setting->type == TMXC_SETTING_SWITCH;
        found += equal(setting->name, "ppm") && setting->type == TMXC_SETTING_NUMBER;
        found += equal(setting->name, "object-layer") && setting->type == TMXC_SETTING_TEXT;
        found += equal(setting->name, "connectivity") && setting->type == TMXC_SETTING_CHOICE &&
                 equal(setting->argument, "4|8") && equal(setting->default_text, "4");
    }
    CHECK(found == 5);

    const char *formats[] = {"json", "lua", "c", "csv", "labels"};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        CHECK(equal(tmxc_format_at(i), formats[i]));
    }
    CHECK(!tmxc_format_at(1000));
    CHECK(equal(tmxc_format_of("a.HPP"), "c") && equal(tmxc_format_of("a.unknown"), "json"));
}

static void check_files(void) {
    tmxc_file_kind *kind = GUARDED(tmxc_file_kind, TMXC_FILE_OTHER);
    CHECK(tmxc_identify("layers/boxes.tmj", kind, error) && *kind == TMXC_FILE_MAP);
    CHECK(tmxc_identify("yard.world", kind, error) && *kind == TMXC_FILE_TILED);
    CHECK(tmxc_identify("colliders/boxes-tmx.json", kind, error) && *kind == TMXC_FILE_OTHER);

    bool is_map = false;
    CHECK(tmxc_is_map("layers/boxes.tmx", &is_map, error) && is_map);
    CHECK(tmxc_is_map("colliders/boxes-tmx.json", &is_map, error) && !is_map);

    tmxc_world *world = tmxc_world_load("yard.world", error);
    CHECK(world && world->map_count == 2 && strstr(world->maps[1], "chains.tmj"));
    tmxc_world_free(world);

    CHECK(tmxc_project_extensions("yard.tiled-project", text, error) && text_has("scripts"));
}

static void check_map_options(void) {
    static const char tmx[] =
        "<map width='2' height='1' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' name='a' tilewidth='8' tileheight='8'><image source='art.png'/>"
        "<tile id='0' type='Ice'/>"
        "<tile id='1'><properties><property name='collides' type='bool' value='false'/>"
        "<property name='density' value='heavy'/></properties></tile></tileset>"
        "<layer name='Solid'><data encoding='csv'>1,2</data></layer></map>";
    static received got;
    const tmxc_map_options *options =
        SIZED(tmxc_map_options, .origin = "levels/a.tmx", .project = "yard.tiled-project",
              .warn = on_warning, .warn_user = &got, .hint = on_hint, .read = on_path);
    tmxc_map *map = tmxc_map_parse(context, tmx, sizeof tmx - 1, options, error);
    CHECK(map);
    tmxc_colliders *colliders = tmxc_build(map, NULL, error);
    CHECK(colliders && colliders->cell_count == 2);
    CHECK(colliders->materials[0].friction == 0.25); /* From the class in the Tiled project. */
    CHECK(got.warnings > 0 && got.hints > 0 && strstr(got.text, "yard.tiled-project"));

    CHECK(equal(tmxc_map_link_at(map, 0), "art.png") && !tmxc_map_link_at(map, 1));
    CHECK(tmxc_map_images(map, on_path, &got, error) && strstr(got.text, "levels/art.png"));
    tmxc_colliders_free(colliders);
    tmxc_map_free(map);
}

/* Reads items past the first of each array, which are misplaced if their struct has grown. */
static void check_colliders(void) {
    tmxc_map *map = load("layers/settings.tmx");
    tmxc_colliders *all = tmxc_build(map, NULL, error);
    tmxc_map_free(map);
    CHECK(all && equal(all->orientation, "orthogonal") && all->width == 11 && all->height == 5);
    CHECK(all->tile_width == 16 && all->tile_height == 16 && !all->infinite);
    CHECK(all->pixels_per_meter == 32 && all->y_up && all->cell_count == 23);
    CHECK(strstr(all->source, "Collision") && strstr(all->summary, "23"));
    CHECK(all->material_count == 5 && all->building_count == 8 && all->box_count == 13);
    CHECK(all->polygon_count == 2 && all->circle_count == 1 && all->chain_count == 1);

    const tmxc_material *mud = &all->materials[3];
    CHECK(equal(mud->name, "mud Wall surface=mud") && !mud->sensor && !mud->one_way);
    CHECK(mud->friction == 0.9 && mud->restitution == 0.1 && mud->density == 2);
    CHECK(mud->category == 2 && mud->mask == 0xFFFE && mud->property_count == 7);
    CHECK(equal(mud->properties[2].name, "density") && equal(mud->properties[2].value, "2"));
    CHECK(mud->properties[2].type == TMXC_VALUE_NUMBER);
    CHECK(mud->properties[6].type == TMXC_VALUE_STRING && equal(mud->properties[6].value, "mud"));
    const tmxc_material *water = &all->materials[1];
    CHECK(water->sensor && water->friction == -1 && water->properties[0].type == TMXC_VALUE_BOOL);

    const tmxc_building *building = &all->buildings[1];
    CHECK(equal(building->id, "5,0") && building->cell_count == 7);
    CHECK(is_rect(building->bounds, 5, 0, 4, 5));
    CHECK(building->offset_x == 0 && building->offset_y == 0);
    CHECK(building->boxes == &all->boxes[7] && building->box_count == 4);
    CHECK(tmxc_building_at(all, 7, 2) == building && !tmxc_building_at(all, 1, 1));

    const tmxc_box *box = &building->boxes[2];
    CHECK(box->cx == 3.5 && box->cy == 0.75 && box->hw == 0.5 && box->hh == 0.25);
    CHECK(is_rect(box->cells, 6, 3, 2, 1) && box->material == 3);

    const tmxc_polygon *polygon = &all->polygons[1];
    CHECK(all->buildings[6].polygons == polygon && all->buildings[6].polygon_count == 1);
    CHECK(polygon->point_count == 3 && polygon->points[1].x == 7.5 && polygon->points[1].y == 1.75);
    CHECK(is_rect(polygon->cells, 0, 0, 0, 0) && polygon->material == 4);

    const tmxc_circle *circle = all->circles;
    CHECK(all->buildings[5].circles == circle && all->buildings[5].circle_count == 1);
    CHECK(circle->cx == 6.5 && circle->cy == 1 && circle->radius == 0.25 && circle->material == 4);

    const tmxc_chain *line = all->chains;
    CHECK(all->buildings[7].chains == line && all->buildings[7].chain_count == 1);
    CHECK(line->point_count == 3 && line->segment_count == 2 && !line->loop && !line->hole);
    CHECK(line->points[2].x == 7.5 && line->materials[1] == 4);

    CHECK(tmxc_export(all, NULL, text, error) && text_is_file("colliders/settings-tmx.json"));
    CHECK(tmxc_export_for(all, "c", "settings-tmx.h", text, error));
    CHECK(text_is_file("colliders/settings-tmx.h"));
    static received got;
    CHECK(tmxc_export_to(all, "lua", NULL, on_bytes, &got, error));
    CHECK(tmxc_export(all, "lua", text, error) && equal(text->data, got.text));
    CHECK(text_is_file("colliders/settings-tmx.lua"));
    tmxc_colliders_free(all);
}

static void check_stored_settings(void) {
    tmxc_map *map = load("layers/chains.tmx");
    tmxc_settings *settings = settings_with("ppm", "1");
    CHECK(tmxc_settings_unset(settings, "y-up", error));
    tmxc_colliders *all = tmxc_build(map, settings, error);
    CHECK(all && !all->y_up && all->pixels_per_meter == 1 && all->chain_count == 10);
    CHECK(all->chains[1].loop && all->chains[1].hole && all->chains[1].segment_count == 4);
    tmxc_colliders_free(all);

    CHECK(tmxc_report_map(map, settings, TMXC_STYLE_JSON, text, error));
    CHECK(text_has("\"cellCount\": 27"));
    CHECK(tmxc_report_map(map, settings, TMXC_STYLE_TEXT, text, error) && text->data[0] != '{');
    CHECK(text_has("Collision"));
    CHECK(tmxc_report_settings(NULL, "project/a.tmx", NULL, TMXC_STYLE_JSON, text, error));
    CHECK(text_has("\"value\": \"Physics\""));

    tmxc_settings_reset(settings);
    all = tmxc_build(map, settings, error);
    CHECK(all && all->chain_count == 0 && all->box_count == 16);
    tmxc_colliders_free(all);
    tmxc_settings_free(settings);
    tmxc_map_free(map);
}

static void check_grid(void) {
    tmxc_colliders *all = tmxc_build_grid(small_grid(), NULL, error);
    CHECK(all && all->cell_count == 5 && all->building_count == 2 && all->box_count == 3);
    CHECK(all->tile_width == 8 && all->tile_height == 4 && equal(all->buildings[1].id, "3,0"));
    CHECK(is_rect(all->boxes[2].cells, 3, 0, 1, 2) && all->boxes[2].cy == 0.5);
    tmxc_colliders_free(all);
}

static void check_plans(void) {
    tmxc_map *map = load("layers/edited.tmx");
    tmxc_plan *plan = tmxc_plan_update(map, NULL, false, error);
    CHECK(plan && plan->up_to_date && plan->kept == 16 && equal(plan->layer_name, "My walls"));
    CHECK(tmxc_plan_apply(plan, text, error) && text_is_file("layers/edited.tmx"));
    tmxc_plan_free(plan);

    /* Another merge removes the box that a designer has named. */
    tmxc_settings *settings = settings_with("merge", "none");
    CHECK(!tmxc_plan_update(map, settings, false, error) && error->status == TMXC_ERROR_WRITE);
    plan = tmxc_plan_update(map, settings, true, error);
    CHECK(plan && !plan->up_to_date && !plan->adds_layer && plan->changes_settings);
    CHECK(plan->kept == 8 && plan->changed == 0 && plan->added == 19 && plan->removed == 8);
    CHECK(plan->colliders->box_count == 27);
    CHECK(tmxc_plan_json(plan, text, error) && text_has("\"firstNewId\": 91"));
    CHECK(tmxc_plan_apply(plan, text, error) && tmxc_plan_save(plan, error));
    CHECK(text_is_file("layers/edited.tmx"));
    tmxc_plan_free(plan);
    tmxc_settings_free(settings);
    tmxc_map_free(map);
}

static void check_packing(void) {
    const tmxc_pack_item given[] = {
        {.width = 10, .height = 10}, {.width = 30, .height = 20}, {.width = 99, .height = 1}};
    tmxc_pack_item *items = guarded_copy(given, sizeof given);
    tmxc_extent *used = GUARDED(tmxc_extent, .width = 0);
    const tmxc_pack_options *options =
        SIZED(tmxc_pack_options, .width = 64, .height = 32, .padding = 2, .sort = TMXC_SORT_AREA,
              .reversed = true, .fixed_sheet = true, .power_of_two = true);
    CHECK(tmxc_pack(items, 3, options, used, error));
    CHECK(items[0].fits && items[0].x == 0 && items[0].y == 0);
    CHECK(items[1].fits && items[1].x == 12 && items[1].y == 0 && items[1].width == 30);
    CHECK(!items[2].fits && items[2].x == -1 && items[2].y == -1);
    CHECK(used->width == 64 && used->height == 32);
}

static void check_previews(void) {
    static const char *const layers[] = {"Props"};
    tmxc_map *map = load("layers/boxes.tmx");
    const tmxc_preview_options *options =
        SIZED(tmxc_preview_options, .compare = true, .no_art = true, .scale = 2, .title = "A yard",
              .art_layers = layers, .art_layer_count = 1);
    tmxc_picture *picture = tmxc_preview(map, NULL, options, error);
    CHECK(picture && picture->size == strlen(picture->data) && picture->summary[0]);
    CHECK(strstr(picture->data, "<title>A yard</title>") && strstr(picture->data, "vertical"));
    CHECK(picture->scale == 2 && picture->width > 2 * 176 && picture->height > 2 * 80);
    tmxc_picture_free(picture);
    tmxc_map_free(map);

    options = SIZED(tmxc_preview_options, .png = true, .scale = 3);
    picture = tmxc_preview_grid(small_grid(), NULL, options, error);
    CHECK(picture && picture->size > 24 && memcmp(picture->data, "\x89PNG", 4) == 0);
    const unsigned char *header = (const unsigned char *)picture->data;
    CHECK(picture->scale == 3 && picture->width == header[18] * 256 + header[19]);
    CHECK(picture->height == header[22] * 256 + header[23]);
    tmxc_picture_free(picture);
}

static void check_atlas(void) {
    tmxc_map *map = load("layers/boxes.tmx");
    const tmxc_atlas_options *options =
        SIZED(tmxc_atlas_options, .mask = true, .page_width = 256, .page_height = 128, .padding = 1,
              .sort = TMXC_SORT_HEIGHT, .power_of_two = true, .long_names = true);
    tmxc_frames *frames = tmxc_cut_frames(map, "yard", NULL, options, error);
    tmxc_map_free(map);
    CHECK(frames && strstr(tmxc_frames_summary(frames), "27"));
    tmxc_atlas *atlas = tmxc_pack_atlas(&frames, 1, "sheet.png", options, error);
    CHECK(atlas && atlas->frame_count == 9 && atlas->file_count == 2 && atlas->summary[0]);
    const tmxc_file *png = &atlas->files[0], *json = &atlas->files[1];
    CHECK(equal(png->path, "sheet.png") && memcmp(png->data, "\x89PNG", 4) == 0);
    CHECK(equal(json->path, "sheet.json") && json->size == strlen(json->data));
    CHECK(strstr(json->data, "\"yard/5,0\"") && strstr(json->data, "{\"w\": 128, \"h\": 128}"));
    tmxc_atlas_free(atlas);
    tmxc_frames_free(frames);
}

int main(void) {
    error = GUARDED(tmxc_error, .status = TMXC_OK);
    text = GUARDED(tmxc_text, .data = NULL);
    context = tmxc_context_new(error);
    CHECK(context);
    check_errors();
    check_tables();
    check_files();
    check_map_options();
    check_colliders();
    check_stored_settings();
    check_grid();
    check_plans();
    check_packing();
    check_previews();
    check_atlas();
    tmxc_context_free(context);
    check_guards_and_free();
    puts("done");
    return 0;
}
