/* The public header, as a game would use it. */
#include "unit.h"

#include <locale.h>

static const char level[] =
    "<map orientation='orthogonal' width='3' height='2' tilewidth='16' tileheight='8'>"
    "<tileset firstgid='1' name='t'/>"
    "<layer name='Solid' offsetx='0.5'><data encoding='csv'>1,0,1,1,0,0</data></layer>"
    "<layer name='Collision'><data encoding='csv'>0,0,1,0,0,1</data></layer></map>";

static int open_context(void **state) {
    *state = tmxc_context_new(NULL);
    return *state == NULL;
}

static int close_context(void **state) {
    tmxc_context_free(*state);
    return 0;
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    fputs(text, file);
    fclose(file);
}

static void colliders_outlive_their_map_and_answer_for_cells(void **state) {
    tmxc_map *map = tmxc_map_parse(*state, level, strlen(level), NULL, NULL);
    REQUIRE(map);
    tmxc_colliders *colliders = tmxc_build(map, NULL, NULL);
    tmxc_map_free(map);
    REQUIRE(colliders && colliders->building_count == 3);
    assert_string_equal(colliders->buildings[1].id, "2,0");
    assert_string_equal(colliders->buildings[2].id, "2,0#2");
    assert_true(colliders->boxes[0].cx == 8.5 / 16 && colliders->boxes[0].hh == 0.5);
    assert_ptr_equal(tmxc_building_at(colliders, 0, 1), &colliders->buildings[0]);
    assert_ptr_equal(tmxc_building_at(colliders, 2, 0), &colliders->buildings[1]);
    assert_ptr_equal(tmxc_building_at(colliders, 2, 1), &colliders->buildings[2]);
    assert_null(tmxc_building_at(colliders, 1, 0));
    assert_null(tmxc_building_at(colliders, INT32_MIN, INT32_MAX));
    tmxc_colliders_free(colliders);
}

static void a_grid_has_a_stride_and_units(void **state) {
    (void)state;
    static const uint8_t cells[] = {0, 0, 9, 255, 7, 9};
    tmxc_grid grid = {sizeof grid, cells, 2, 2, .stride = 3, .tile_width = 32};
    tmxc_settings *settings = tmxc_settings_new(NULL);
    REQUIRE(settings && tmxc_settings_set(settings, "ppm", "16", NULL) &&
            tmxc_settings_set(settings, "y-up", "true", NULL));
    tmxc_colliders *colliders = tmxc_build_grid(&grid, settings, NULL);
    REQUIRE(colliders && colliders->box_count == 1);
    const tmxc_box *box = colliders->boxes;
    assert_true(box->cx == 2 && box->cy == 1 && box->hw == 2 && box->hh == 1);
    tmxc_colliders_free(colliders);
    tmxc_settings_free(settings);
}

typedef struct {
    tmxc_text expected;
    size_t size, calls, most_calls;
} receiver;

static bool receive(void *user, const char *bytes, size_t size) {
    receiver *state = user;
    REQUIRE(size && size <= state->expected.size - state->size);
    assert_memory_equal(bytes, state->expected.data + state->size, size);
    state->size += size;
    return ++state->calls < state->most_calls;
}

static void an_export_in_shapes_is_the_same_and_can_be_stopped(void **state) {
    (void)state;
    static uint8_t cells[300 * 300];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof cells; i++) {
        cells[i] = (uint8_t)random_below(&seed, 2);
    }
    tmxc_colliders *colliders =
        tmxc_build_grid(&(tmxc_grid){sizeof(tmxc_grid), cells, 300, 300}, NULL, NULL);
    REQUIRE(colliders);
    const char *format = NULL;
    for (size_t i = 0; (format = tmxc_format_at(i)); i++) {
        receiver all = {.most_calls = SIZE_MAX};
        REQUIRE(tmxc_export_for(colliders, format, "level", &all.expected, NULL));
        REQUIRE(tmxc_export_to(colliders, format, "level", receive, &all, NULL));
        assert_int_equal(all.size, all.expected.size);
        receiver some = {all.expected, .most_calls = 2};
        tmxc_error error;
        assert_false(tmxc_export_to(colliders, format, "level", receive, &some, &error));
        assert_true(some.calls == 2 && error.status == TMXC_ERROR_WRITE);
        tmxc_text_free(&all.expected);
    }
    tmxc_colliders_free(colliders);
}

static void wrong_calls_are_errors(void **state) {
    tmxc_error error;
    tmxc_text text;
    assert_null(tmxc_build_grid(&(tmxc_grid){.width = 1}, NULL, &error));
    assert_int_equal(error.status, TMXC_ERROR_USAGE);
    assert_null(tmxc_build_grid(&(tmxc_grid){sizeof(tmxc_grid), NULL, 1, 1}, NULL, &error));
    assert_null(tmxc_build_grid(&(tmxc_grid){sizeof(tmxc_grid), NULL, -1, 0}, NULL, NULL));
    tmxc_colliders *empty = tmxc_build_grid(&(tmxc_grid){sizeof(tmxc_grid)}, NULL, &error);
    REQUIRE(empty && !empty->box_count && error.status == TMXC_OK);
    assert_false(tmxc_export(empty, "doc", &text, &error));
    assert_null(text.data);
    tmxc_colliders_free(empty);
    tmxc_map_options options = {sizeof options, .origin = "levels/1.tmx"};
    assert_null(tmxc_map_parse(*state, level, 120, &options, &error));
    assert_string_equal(error.message,
                        "levels/1.tmx:1: the file is cut off here; restore it, or save it again");
}

static void a_map_in_memory_is_updated_in_memory(void **state) {
    tmxc_map *map = tmxc_map_parse(*state, level, strlen(level), NULL, NULL);
    tmxc_plan *plan = map ? tmxc_plan_update(map, NULL, false, NULL) : NULL;
    tmxc_text text = {0};
    tmxc_error error;
    REQUIRE(plan && plan->adds_layer && plan->added == 3 && tmxc_plan_apply(plan, &text, NULL));
    assert_false(tmxc_plan_save(plan, &error));
    assert_int_equal(error.status, TMXC_ERROR_USAGE);
    tmxc_plan_free(plan);
    tmxc_map_free(map);
    map = tmxc_map_parse(*state, text.data, text.size, NULL, NULL);
    plan = map ? tmxc_plan_update(map, NULL, false, NULL) : NULL;
    REQUIRE(plan && plan->up_to_date && plan->kept == 3);
    tmxc_plan_free(plan);
    tmxc_map_free(map);
    tmxc_text_free(&text);
}

static void a_map_saved_by_someone_else_meanwhile_is_left_alone(void **state) {
    char path[4096];
    write_file(path_below(path, "TMXCOLLIDER_BUILD", "raced.tmx"), level);
    tmxc_map *map = tmxc_map_load(*state, path, NULL, NULL);
    tmxc_plan *plan = map ? tmxc_plan_update(map, NULL, false, NULL) : NULL;
    REQUIRE(plan);
    char edited[sizeof level];
    memcpy(edited, level, sizeof level);
    edited[strcspn(edited, "3")] = '4'; /* The same size, and maybe the same time. */
    write_file(path, edited);
    tmxc_error error;
    assert_false(tmxc_plan_save(plan, &error));
    assert_int_equal(error.status, TMXC_ERROR_WRITE);
    assert_non_null(strstr(error.message, "changed after it was read"));
    write_file(path, level);
    assert_true(tmxc_plan_save(plan, &error));
    tmxc_plan_free(plan);
    tmxc_map_free(map);
    remove(path);
}

static void count_warning(void *user, const char *message) {
    *(int *)user += strstr(message, ": warning: ") != NULL;
}

static void a_changed_tileset_is_read_again(void **state) {
    static const char text[] = "<map width='1' height='1' tilewidth='8' tileheight='8'>"
                               "<tileset firstgid='1' source='changing.tsx'/>"
                               "<layer name='Solid'><data encoding='csv'>1</data></layer></map>";
    char origin[4096];
    char tileset[4096];
    int warnings = 0;
    tmxc_map_options options = {sizeof options, path_below(origin, "TMXCOLLIDER_BUILD", "a.tmx"),
                                .warn = count_warning, .warn_user = &warnings};
    tmxc_map *map = tmxc_map_parse(*state, text, strlen(text), &options, NULL);
    REQUIRE(map);
    write_file(path_below(tileset, "TMXCOLLIDER_BUILD", "changing.tsx"), "<tileset/>");
    tmxc_colliders_free(tmxc_build(map, NULL, NULL));
    assert_int_equal(warnings, 0);
    write_file(tileset, "<tileset><tile><objectgroup><object/></objectgroup></tile></tileset>");
    tmxc_colliders_free(tmxc_build(map, NULL, NULL));
    assert_int_equal(warnings, 2); /* The shape is left out, and so is the tile. */
    tmxc_map_free(map);
    remove(tileset);
}

static void note_name(void *user, const char *path) {
    char *names = user;
    size_t size = strlen(names);
    snprintf(names + size, 256 - size, "%s", strrchr(path, '/'));
}

static void the_caller_hears_of_each_file_even_from_the_cache(void **state) {
    char path[4096];
    path_below(path, "TMXCOLLIDER_MAPS", "slopes.tmx");
    for (int round = 0; round < 2; round++) {
        char names[256] = "";
        tmxc_map_options options = {sizeof options, .warn_user = names, .read = note_name};
        tmxc_map *map = tmxc_map_load(*state, path, &options, NULL);
        REQUIRE(map);
        tmxc_colliders_free(tmxc_build(map, NULL, NULL));
        tmxc_map_free(map);
        assert_string_equal(names, "/slopes.tmx/slopes.tsx");
    }
}

static void every_kind_of_shape_and_its_material_outlive_the_map(void **state) {
    char path[4096];
    tmxc_settings *settings = tmxc_settings_new(NULL);
    tmxc_map *map =
        tmxc_map_load(*state, path_below(path, "TMXCOLLIDER_MAPS", "slopes.tmx"), NULL, NULL);
    tmxc_colliders *filled = map ? tmxc_build(map, NULL, NULL) : NULL;
    REQUIRE(filled && settings && tmxc_settings_set(settings, "shape", "chains", NULL) &&
            tmxc_settings_set(settings, "material", "all=*;category=6", NULL));
    tmxc_colliders *outlined = tmxc_build(map, settings, NULL);
    tmxc_settings_free(settings);
    tmxc_map_free(map);
    REQUIRE(outlined && filled->polygon_count == 5 && filled->material_count == 4);

    const tmxc_building *ground = tmxc_building_at(filled, 0, 19);
    REQUIRE(ground->polygon_count == 4 && ground->polygons == filled->polygons + 1);
    REQUIRE(ground->polygons->point_count == 3 && ground->polygons->points[2].x == 5);
    REQUIRE(ground->circle_count == 2 && ground->circles->radius == 0.5);
    const tmxc_material *ice = &filled->materials[3];
    assert_string_equal(ice->name, "ice");
    REQUIRE(ice->friction == 0.02 && ice->density == -1 && ice->category == 1 &&
            ice->mask == UINT64_MAX);
    REQUIRE(ice->property_count == 1 && ice->properties->type == TMXC_VALUE_NUMBER);
    assert_string_equal(ice->properties->value, "0.02");
    REQUIRE(filled->materials[1].one_way && filled->materials[2].sensor && !ice->sensor);

    const tmxc_chain *roof = outlined->chains;
    REQUIRE(outlined->chain_count == 3 && roof->loop && !roof->hole && roof->segment_count == 4);
    REQUIRE(outlined->materials[roof->materials[3]].category == 6);
    tmxc_colliders_free(filled);
    tmxc_colliders_free(outlined);
}

#ifdef HAVE_COMMA_LOCALE
static void a_decimal_comma_in_the_locale_changes_nothing(void **state) {
    static const char text[] =
        "{\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"tilesets\":[{}],\"layers\":[{"
        "\"name\":\"Solid\",\"offsetx\":0.5000000000000000000001,\"data\":[1]}]}";
    char folder[4096];
    setenv("LOCPATH", path_below(folder, "TMXCOLLIDER_BUILD", "tests"), 1);
    REQUIRE(setlocale(LC_NUMERIC, "comma"));
    unsetenv("LOCPATH");
    assert_string_equal(localeconv()->decimal_point, ",");
    tmxc_settings *settings = tmxc_settings_new(NULL);
    tmxc_map *map = tmxc_map_parse(*state, text, strlen(text), NULL, NULL);
    REQUIRE(map && settings && tmxc_settings_set(settings, "ppm", "1.5", NULL));
    tmxc_colliders *colliders = tmxc_build(map, settings, NULL);
    tmxc_text file = {0};
    REQUIRE(colliders && tmxc_export(colliders, NULL, &file, NULL));
    setlocale(LC_NUMERIC, "C");
    assert_non_null(strstr(file.data, "{\"cx\": 3, \"cy\": 2.6666666666666665, "));
    tmxc_text_free(&file);
    tmxc_colliders_free(colliders);
    tmxc_map_free(map);
    tmxc_settings_free(settings);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colliders_outlive_their_map_and_answer_for_cells),
        cmocka_unit_test(a_grid_has_a_stride_and_units),
        cmocka_unit_test(an_export_in_shapes_is_the_same_and_can_be_stopped),
        cmocka_unit_test(wrong_calls_are_errors),
        cmocka_unit_test(a_map_in_memory_is_updated_in_memory),
        cmocka_unit_test(a_map_saved_by_someone_else_meanwhile_is_left_alone),
        cmocka_unit_test(a_changed_tileset_is_read_again),
        cmocka_unit_test(the_caller_hears_of_each_file_even_from_the_cache),
        cmocka_unit_test(every_kind_of_shape_and_its_material_outlive_the_map),
#ifdef HAVE_COMMA_LOCALE
        cmocka_unit_test(a_decimal_comma_in_the_locale_changes_nothing),
#endif
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
