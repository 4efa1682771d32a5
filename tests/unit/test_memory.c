/* Fails each of the library's allocations in turn. The linker sends its calls here. */
#include "unit.h"

static long allocations_left = -1;

static bool is_denied(void) {
    return allocations_left >= 0 && allocations_left-- == 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);

void *__wrap_calloc(size_t count, size_t size) {
    return is_denied() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    return is_denied() ? NULL : __real_realloc(memory, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

enum { EXPORT, REPORT, FIRST_UPDATE, PLAN, SECOND_UPDATE, TEXTS };

static bool update(const tmxc_map *map, const tmxc_settings *settings, tmxc_text *plan_text,
                   tmxc_text *text, tmxc_error *error) {
    tmxc_plan *plan = tmxc_plan_update(map, settings, false, error);
    bool ok = plan && (!plan_text || tmxc_plan_json(plan, plan_text, error)) &&
              tmxc_plan_apply(plan, text, error);
    tmxc_plan_free(plan);
    return ok;
}

static bool do_everything(const char *path, tmxc_text texts[TEXTS], tmxc_error *error) {
    tmxc_map_options options = {sizeof options, path};
    tmxc_context *context = tmxc_context_new(error);
    tmxc_settings *settings = context ? tmxc_settings_new(error) : NULL;
    tmxc_map *map = settings && tmxc_settings_set(settings, "material", "m=*:0;mask=2", error) &&
                            tmxc_settings_set(settings, "group-by", "layer", error) &&
                            tmxc_settings_set(settings, "merge", "best", error) &&
                            tmxc_settings_set(settings, "objects", "*", error) &&
                            (!strstr(path, "caves.tmx") ||
                             tmxc_settings_set(settings, "layer", "*/*", error)) &&
                            tmxc_settings_set(settings, "allow-empty", "true", error)
                        ? tmxc_map_load(context, path, NULL, error)
                        : NULL;
    tmxc_colliders *colliders = map ? tmxc_build(map, settings, error) : NULL;
    tmxc_map *again = NULL;
    bool ok = colliders && tmxc_export(colliders, NULL, &texts[EXPORT], error) &&
              tmxc_report_map(map, settings, TMXC_STYLE_TEXT, &texts[REPORT], error) &&
              update(map, settings, NULL, &texts[FIRST_UPDATE], error) &&
              (again = tmxc_map_parse(context, texts[FIRST_UPDATE].data, texts[FIRST_UPDATE].size,
                                      &options, error)) &&
              tmxc_settings_set(settings, "merge", "optimal", error) &&
              tmxc_settings_set(settings, "shape", "chains", error) &&
              update(again, settings, &texts[PLAN], &texts[SECOND_UPDATE], error);
    tmxc_map_free(again);
    tmxc_colliders_free(colliders);
    tmxc_map_free(map);
    tmxc_settings_free(settings);
    tmxc_context_free(context);
    return ok;
}

/* Either the result is the right one, or the error says that memory ran out. */
static void fail_each_allocation(void **state) {
    char path[4096];
    path_below(path, "TMXCOLLIDER_MAPS", *state);
    tmxc_text right[TEXTS] = {{0}};
    tmxc_error error;
    REQUIRE(do_everything(path, right, &error));
    long failures = 0;
    for (bool reached = true; reached; failures++) {
        tmxc_text texts[TEXTS] = {{0}};
        allocations_left = failures;
        bool ok = do_everything(path, texts, &error);
        reached = allocations_left < 0;
        allocations_left = -1;
        if (!ok && error.status != TMXC_ERROR_MEMORY) {
            fail_msg("allocation %ld: %s", failures, error.message);
        }
        for (int i = 0; i < TEXTS; i++) {
            if (texts[i].data) {
                assert_string_equal(texts[i].data, right[i].data);
            }
            tmxc_text_free(&texts[i]);
        }
    }
    assert_true(failures > 100);
    for (int i = 0; i < TEXTS; i++) {
        tmxc_text_free(&right[i]);
    }
}

static uint64_t digest(uint64_t sum, const char *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        sum = sum * 1099511628211U ^ (unsigned char)data[i];
    }
    return sum;
}

static void ignore_image(void *user, const char *path) {
    (void)user, (void)path;
}

/* Returns a digest of the files, or 0. */
static uint64_t draw(const tmxc_map *map, const tmxc_settings *settings, int kind,
                     tmxc_error *error) {
    const char *layers[] = {"Solid"};
    if (kind < 2) {
        tmxc_preview_options options = {sizeof options, .png = kind, .compare = !kind, .title = ""};
        tmxc_picture *picture = tmxc_preview(map, settings, &options, error);
        uint64_t sum = picture ? digest(1, picture->data, picture->size) : 0;
        tmxc_picture_free(picture);
        return sum;
    }
    tmxc_atlas_options options = {sizeof options, false, layers, 1, .page_width = 8};
    tmxc_frames *frames = tmxc_map_images(map, ignore_image, NULL, error)
                              ? tmxc_cut_frames(map, "art", settings, &options, error)
                              : NULL;
    tmxc_atlas *atlas = frames ? tmxc_pack_atlas(&frames, 1, "art.png", &options, error) : NULL;
    uint64_t sum = atlas != NULL;
    for (size_t i = 0; atlas && i < atlas->file_count; i++) {
        sum = digest(sum, atlas->files[i].data, atlas->files[i].size);
    }
    tmxc_atlas_free(atlas);
    tmxc_frames_free(frames);
    return sum;
}

static void fail_each_allocation_of_pictures(void **state) {
    (void)state;
    char path[4096];
    path_below(path, "TMXCOLLIDER_MAPS", "../tests/unit/maps/art.tmx");
    tmxc_context *context = tmxc_context_new(NULL);
    tmxc_settings *settings = tmxc_settings_new(NULL);
    tmxc_map *map = tmxc_map_load(context, path, NULL, NULL);
    REQUIRE(map && tmxc_settings_set(settings, "objects", "Things", NULL) &&
            tmxc_settings_set(settings, "layer", "Solid", NULL));
    for (int kind = 0; kind < 3; kind++) {
        tmxc_error error;
        uint64_t right = draw(map, settings, kind, &error);
        REQUIRE(right);
        long failures = 0;
        for (bool reached = true; reached; failures++) {
            allocations_left = failures;
            uint64_t sum = draw(map, settings, kind, &error);
            reached = allocations_left < 0;
            allocations_left = -1;
            if (sum ? sum != right : error.status != TMXC_ERROR_MEMORY) {
                fail_msg("kind %d, allocation %ld: %s", kind, failures, error.message);
            }
        }
        assert_true(failures > 100);
    }
    tmxc_map_free(map);
    tmxc_settings_free(settings);
    tmxc_context_free(context);
}

/* Each returns a digest of its results, or 0. */

static uint64_t take_text(uint64_t sum, bool ok, tmxc_text *text) {
    sum = ok ? digest(sum, text->data, text->size) : 0;
    tmxc_text_free(text);
    return sum;
}

static const uint8_t cells[] = {1, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 1, 1, 1};
static const tmxc_grid grid = {sizeof grid, cells, 5, 3};

static uint64_t export_grid(tmxc_error *error) {
    tmxc_colliders *colliders = tmxc_build_grid(&grid, NULL, error);
    uint64_t sum = colliders != NULL;
    for (size_t i = 0; sum && tmxc_format_at(i); i++) {
        tmxc_text text;
        sum = take_text(sum, tmxc_export_for(colliders, tmxc_format_at(i), "a.h", &text, error),
                        &text);
    }
    tmxc_colliders_free(colliders);
    return sum;
}

static uint64_t preview_grid(tmxc_error *error) {
    tmxc_picture *picture = tmxc_preview_grid(&grid, NULL, NULL, error);
    uint64_t sum = picture ? digest(1, picture->data, picture->size) : 0;
    tmxc_picture_free(picture);
    return sum;
}

static uint64_t pack(tmxc_error *error) {
    tmxc_pack_item items[12];
    uint64_t seed = 1;
    for (size_t i = 0; i < 12; i++) {
        items[i].width = (int32_t)random_below(&seed, 30);
        items[i].height = (int32_t)random_below(&seed, 30);
    }
    uint64_t sum = tmxc_pack(items, 12, NULL, NULL, error);
    for (size_t i = 0; sum && i < 12; i++) {
        sum = (sum * 1009 + (uint64_t)items[i].x) * 1009 + (uint64_t)items[i].y;
    }
    return sum;
}

static uint64_t look_at_files(tmxc_error *error) {
    char path[4096];
    path_below(path, "TMXCOLLIDER_MAPS", "../tests/unit/maps/hexagons.tmj");
    tmxc_file_kind kind = TMXC_FILE_OTHER;
    bool is_map = false;
    if (!tmxc_identify(path, &kind, error) || !tmxc_is_map(path, &is_map, error)) {
        return 0;
    }
    REQUIRE(kind == TMXC_FILE_MAP && is_map);
    tmxc_text text;
    uint64_t sum =
        take_text(1, tmxc_report_settings(NULL, path, NULL, TMXC_STYLE_JSON, &text, error), &text);
    path_below(path, "TMXCOLLIDER_MAPS", "../tests/unit/maps");
    return sum ? take_text(sum, tmxc_project_extensions(path, &text, error), &text) : 0;
}

static void fail_each_allocation_without_a_map(void **state) {
    (void)state;
    uint64_t (*const jobs[])(tmxc_error *) = {export_grid, preview_grid, pack, look_at_files};
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        tmxc_error error;
        uint64_t right = jobs[i](&error);
        REQUIRE(right);
        long failures = 0;
        for (bool reached = true; reached; failures++) {
            allocations_left = failures;
            uint64_t sum = jobs[i](&error);
            reached = allocations_left < 0;
            allocations_left = -1;
            if (sum ? sum != right : error.status != TMXC_ERROR_MEMORY) {
                fail_msg("job %zu, allocation %ld: %s", i, failures, error.message);
            }
        }
        assert_true(failures > 5);
    }
}

static void fail_each_allocation_of_a_world(void **state) {
    (void)state;
    char path[4096];
    path_below(path, "TMXCOLLIDER_MAPS", "../tests/unit/maps/small.world");
    long failures = 0;
    for (bool reached = true; reached; failures++) {
        tmxc_error error;
        allocations_left = failures;
        tmxc_world *world = tmxc_world_load(path, &error);
        reached = allocations_left < 0;
        allocations_left = -1;
        assert_int_equal(error.status, world ? TMXC_OK : TMXC_ERROR_MEMORY);
        if (world) {
            REQUIRE(world->map_count == 2);
            assert_non_null(strstr(world->maps[0], "/hill.tmx"));
            assert_non_null(strstr(world->maps[1], "/hexagons.tmj"));
        }
        tmxc_world_free(world);
    }
    assert_true(failures > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        {"finite_tmx", fail_each_allocation, NULL, NULL, "town.tmx"},
        {"infinite_tmx", fail_each_allocation, NULL, NULL, "caves.tmx"},
        {"tmj", fail_each_allocation, NULL, NULL, "platformer.tmj"},
        {"slopes", fail_each_allocation, NULL, NULL, "../tests/unit/maps/hill.tmx"},
        {"objects", fail_each_allocation, NULL, NULL, "../tests/unit/maps/hexagons.tmj"},
        cmocka_unit_test(fail_each_allocation_of_pictures),
        cmocka_unit_test(fail_each_allocation_without_a_map),
        cmocka_unit_test(fail_each_allocation_of_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
