/* A game that has its files in an archive, and takes diagnostics as data. */
#include "unit.h"

typedef struct {
    const char *path, *text;
    uint64_t version;
} entry;

#define TILESET(shape)                                                                             \
    "<tileset name='rock' tilewidth='16' tileheight='16'><tile id='0' type='Ice'>"                 \
    "<objectgroup>" shape "</objectgroup></tile></tileset>"

static entry archive[] = {
    {"sets/rock.tsx", TILESET("<object template='./slab.tx' x='0' y='8'/>")},
    {"sets/slab.tx", "<template><object width='16' height='8'/></template>"},
    {"game.tiled-project", "{\"propertyTypes\": [{\"name\": \"Ice\", \"useAs\": [\"tile\"],"
                           "\"members\": [{\"name\": \"friction\", \"value\": 0.25}]}]}"},
    {"tmxcollider.json", "{\"ppm\": 1}"},
    {"levels/all.world", "{\"patterns\": [{\"regexp\": \"(c)(a)ve.*\"}]}"},
    {"levels/cave.tmx", "<map width='2' height='1' tilewidth='16' tileheight='16'>\n"
                        "<tileset firstgid='1' source='../sets/rock.tsx'/>\n"
                        "<layer name='Collision'><data encoding='csv'>1,1</data></layer>\n"
                        "<objectgroup name='Spots'><object id='7'><point/></object></objectgroup>"
                        "</map>"},
};

static const entry *look_up(const char *path) {
    for (size_t i = 0; i < sizeof archive / sizeof *archive; i++) {
        if (strcmp(archive[i].path, path) == 0) {
            return &archive[i];
        }
    }
    return NULL;
}

static bool find(void *user, const char *path, uint64_t *size, uint64_t *version) {
    (void)user;
    const entry *found = look_up(path);
    if (found) {
        *size = strlen(found->text);
        *version = found->version;
    }
    return found != NULL;
}

/* `user` is the path of a file that cannot be read, or NULL. */
static bool copy(void *user, const char *path, void *bytes, size_t size) {
    const entry *found = look_up(path);
    REQUIRE(found && size <= strlen(found->text));
    memcpy(bytes, found->text, size);
    return !user || strcmp(user, path) != 0;
}

static const char *list(void *user, const char *folder, size_t index) {
    (void)user;
    for (size_t i = 0; i < sizeof archive / sizeof *archive; i++) {
        const char *path = archive[i].path;
        const char *slash = strrchr(path, '/');
        size_t size = slash ? (size_t)(slash - path) : 0;
        if (strlen(folder) == size && strncmp(path, folder, size) == 0 && !index--) {
            return slash ? slash + 1 : path;
        }
    }
    return NULL;
}

static tmxc_context *open_archive(const char *unreadable) {
    tmxc_file_callbacks files = {
        .size = sizeof files, .user = (void *)unreadable, .find = find, .read = copy, .list = list};
    tmxc_context *context = tmxc_context_new_with(&files, NULL);
    REQUIRE(context);
    return context;
}

static tmxc_colliders *build(tmxc_context *context, const char *path, tmxc_error *error) {
    tmxc_map *map = tmxc_map_load(context, path, NULL, error);
    tmxc_colliders *colliders = map ? tmxc_build(map, NULL, error) : NULL;
    tmxc_map_free(map);
    return colliders;
}

static tmxc_diagnostic diagnostic_of(const tmxc_error *error) {
    tmxc_diagnostic diagnostic = {.size = sizeof diagnostic};
    tmxc_error_diagnostic(error, &diagnostic);
    assert_int_equal(diagnostic.level, TMXC_LEVEL_ERROR);
    return diagnostic;
}

static void every_kind_of_file_comes_from_the_archive(void **state) {
    (void)state;
    tmxc_context *context = open_archive(NULL);
    tmxc_world *world = tmxc_world_load_with(context, "./levels//all.world", NULL);
    REQUIRE(world && world->map_count == 1);
    tmxc_colliders *colliders = build(context, world->maps[0], NULL);
    REQUIRE(colliders && colliders->box_count == 1);
    const tmxc_box *box = colliders->boxes;
    assert_true(box->cx == 16 && box->cy == 12 && box->hw == 16 && box->hh == 4);
    assert_true(colliders->materials[0].friction == 0.25);
    tmxc_colliders_free(colliders);
    tmxc_world_free(world);
    tmxc_context_free(context);
}

static void a_caller_stitches_maps_without_a_world_file(void **state) {
    (void)state;
    static const tmxc_placed_map places[] = {{"cave.tmx", -32, 16}, {"../levels/cave.tmx", 0, 16}};
    tmxc_context *context = open_archive(NULL);
    tmxc_error error;
    assert_null(tmxc_map_stitch(context, "levels/none.world", places, 0, NULL, &error));
    assert_int_equal(error.status, TMXC_ERROR_USAGE);
    tmxc_map *world = tmxc_map_stitch(context, "levels/none.world", places, 2, NULL, NULL);
    REQUIRE(world);
    assert_null(tmxc_plan_update_all(world, NULL, false, &error));
    assert_non_null(strstr(error.message, "does not take a stitched world"));
    assert_null(tmxc_cut_frames(world, "world", NULL, NULL, &error));
    assert_non_null(strstr(error.message, "does not take a stitched world"));
    tmxc_colliders *colliders = tmxc_build(world, NULL, NULL);
    tmxc_map_free(world);
    tmxc_context_free(context);
    REQUIRE(colliders && colliders->box_count == 1 && colliders->map_count == 2);
    assert_true(colliders->boxes->cx == 0 && colliders->boxes->hw == 32);
    assert_true(colliders->materials[0].friction == 0.25);
    assert_string_equal(colliders->maps[1].file, places[1].file);
    assert_ptr_equal(tmxc_building_at(colliders, -2, 1), colliders->buildings);
    tmxc_colliders_free(colliders);
}

static void a_tileset_is_read_again_when_its_version_changes(void **state) {
    (void)state;
    static const char *const texts[] = {TILESET("<object width='16' height='2'/>"),
                                        TILESET("<object width='16' height='6'/>")};
    static const struct {
        size_t text;
        uint64_t version;
        double half_height;
    } steps[] = {{0, 1, 1}, {1, 1, 1}, {1, 2, 3}};
    tmxc_context *context = open_archive(NULL);
    entry original = archive[0];
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        archive[0].text = texts[steps[i].text];
        archive[0].version = steps[i].version;
        tmxc_colliders *colliders = build(context, "levels/cave.tmx", NULL);
        REQUIRE(colliders && colliders->boxes[0].hh == steps[i].half_height);
        tmxc_colliders_free(colliders);
    }
    archive[0] = original;
    tmxc_context_free(context);
}

/* The sample's files, under paths that the disk does not have. */
static bool read_sample(void *user, const char *path, void *bytes, size_t size) {
    (void)user;
    char real[4096];
    FILE *file = strncmp(path, "pak/", 4)
                     ? NULL
                     : fopen(path_below(real, "TMXCOLLIDER_MAPS", path + 4), "rb");
    bool ok = file && fread(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && ok;
}

static bool find_sample(void *user, const char *path, uint64_t *size, uint64_t *version) {
    static char bytes[1 << 16];
    (void)version;
    for (uint64_t step = sizeof bytes / 2; step; step /= 2) {
        *size += read_sample(user, path, bytes, *size + step) ? step : 0;
    }
    return *size > 0;
}

static void art_comes_through_the_callbacks(void **state) {
    (void)state;
    char path[4096];
    tmxc_file_callbacks files = {.size = sizeof files, .find = find_sample, .read = read_sample};
    const char *paths[] = {"pak/courtyard.tmx",
                           path_below(path, "TMXCOLLIDER_MAPS", "courtyard.tmx")};
    tmxc_picture *pictures[2];
    for (size_t i = 0; i < 2; i++) {
        tmxc_context *context = tmxc_context_new_with(i ? NULL : &files, NULL);
        tmxc_map *map = tmxc_map_load(context, paths[i], NULL, NULL);
        REQUIRE(map && (pictures[i] = tmxc_preview(map, NULL, NULL, NULL)));
        tmxc_map_free(map);
        tmxc_context_free(context);
    }
    assert_non_null(strstr(pictures[0]->data, "<image"));
    assert_string_equal(pictures[0]->data, pictures[1]->data);
    tmxc_picture_free(pictures[0]);
    tmxc_picture_free(pictures[1]);
}

static void the_disk_is_neither_read_nor_written(void **state) {
    (void)state;
    char path[4096];
    tmxc_error error;
    tmxc_context *context = open_archive(NULL);
    assert_null(build(context, path_below(path, "TMXCOLLIDER_MAPS", "town.tmx"), &error));
    assert_string_equal(diagnostic_of(&error).code, "file-missing");
    tmxc_map *map = tmxc_map_load(context, "levels/cave.tmx", NULL, NULL);
    tmxc_plan *plan = map ? tmxc_plan_update(map, NULL, false, NULL) : NULL;
    REQUIRE(plan && !tmxc_plan_save(plan, &error));
    assert_int_equal(error.status, TMXC_ERROR_USAGE);
    tmxc_plan_free(plan);
    tmxc_map_free(map);
    tmxc_context_free(context);
    assert_null(tmxc_context_new_with(
        &(tmxc_file_callbacks){.size = sizeof(tmxc_file_callbacks), .find = find}, &error));
    assert_int_equal(error.status, TMXC_ERROR_USAGE);
}

static void an_error_holds_its_diagnostic(void **state) {
    (void)state;
    tmxc_error error;
    tmxc_context *context = open_archive("sets/rock.tsx");
    assert_null(build(context, "levels/cave.tmx", &error));
    tmxc_context_free(context);
    tmxc_error copied = error;
    memset(&error, 0, sizeof error);
    tmxc_diagnostic diagnostic = diagnostic_of(&copied);
    assert_string_equal(diagnostic.code, "tileset-unreadable");
    assert_string_equal(diagnostic.file, "levels/cave.tmx");
    assert_int_equal(diagnostic.line, 2);
    assert_string_equal(diagnostic.setting, "full-cells");
    assert_string_equal(copied.message + strlen("levels/cave.tmx:2: "), diagnostic.message);
    assert_string_equal(diagnostic.message + diagnostic.problem_size,
                        ", or pass --full-cells to take its tiles as whole cells");
}

static void a_message_of_any_length_keeps_its_code(void **state) {
    (void)state;
    static char path[6000];
    tmxc_context *context = open_archive(NULL);
    for (size_t size = 1000; size < sizeof path; size += 37) {
        tmxc_error error;
        memset(path, 'a', size);
        assert_null(build(context, path, &error));
        tmxc_diagnostic diagnostic = diagnostic_of(&error);
        assert_string_equal(diagnostic.code, "file-missing");
        assert_true(diagnostic.problem_size == strlen(diagnostic.message));
        assert_true(diagnostic.file ? strlen(diagnostic.file) == size : size > 1900);
    }
    tmxc_context_free(context);
}

static void check_warning(void *count, const tmxc_diagnostic *diagnostic) {
    ++*(int *)count;
    assert_int_equal(diagnostic->level, TMXC_LEVEL_WARNING);
    assert_string_equal(diagnostic->code, "shape-dropped");
    assert_string_equal(diagnostic->file, "levels/cave.tmx");
    assert_string_equal(diagnostic->layer, "Spots");
    assert_int_equal(diagnostic->object, 7);
    assert_null(diagnostic->tile);
}

static void check_line(void *count, const char *line) {
    *(int *)count += 10;
    assert_non_null(strstr(line, "levels/cave.tmx: warning: object 7 of layer \"Spots\": "));
}

static void a_warning_comes_as_data_and_as_a_line(void **state) {
    (void)state;
    int count = 0;
    tmxc_map_options options = {.size = sizeof options,
                                .warn = check_line,
                                .warn_user = &count,
                                .diagnostic = check_warning};
    tmxc_context *context = open_archive(NULL);
    tmxc_map *map = tmxc_map_load(context, "levels/cave.tmx", &options, NULL);
    tmxc_settings *settings = tmxc_settings_new(NULL);
    REQUIRE(map && settings && tmxc_settings_set(settings, "objects", "Spots", NULL));
    tmxc_colliders_free(tmxc_build(map, settings, NULL));
    assert_int_equal(count, 11);
    tmxc_settings_free(settings);
    tmxc_map_free(map);
    tmxc_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_file_comes_from_the_archive),
        cmocka_unit_test(a_caller_stitches_maps_without_a_world_file),
        cmocka_unit_test(a_tileset_is_read_again_when_its_version_changes),
        cmocka_unit_test(art_comes_through_the_callbacks),
        cmocka_unit_test(the_disk_is_neither_read_nor_written),
        cmocka_unit_test(an_error_holds_its_diagnostic),
        cmocka_unit_test(a_message_of_any_length_keeps_its_code),
        cmocka_unit_test(a_warning_comes_as_data_and_as_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
