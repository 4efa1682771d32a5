/* The text is a tmxcollider.json, flags as lines of NAME=VALUE, or a world. */
#include "fuzz.h"

static const char map[] =
    "<map tilewidth='16' tileheight='16' width='4' height='3'>"
    "<tileset firstgid='1' source='parts.tsx'/><tileset firstgid='20' name='plain'/>"
    "<layer name='Collision'><data encoding='csv'>1,2,3,4,5,6,7,8,1,1,0,1</data></layer>"
    "<group name='Group' offsetx='3'>"
    "<layer name='Art'><data encoding='csv'>20,21,0,0,0,22,22,0,0,0,0,1</data></layer></group>"
    "<objectgroup name='Things'><object id='1' class='Wall' x='90' width='9' height='9'/>"
    "<object id='2' x='64' y='4' width='26' height='9'/>"
    "<object id='3' name='dock' x='4' y='4' width='30' height='20' rotation='20'/>"
    "<object id='4' x='4' y='60'><polyline points='0,0 9,0 9,9 0,0'/></object>"
    "</objectgroup></map>";

static void try_flags(const char *text, size_t size, uint32_t choices) {
    char *lines = strndup(text, size);
    tmxc_settings *settings = tmxc_settings_new(NULL);
    for (char *name = strtok(lines, "\n"); name; name = strtok(NULL, "\n")) {
        char *value = strchr(name, '=');
        if (value) {
            *value++ = '\0';
        }
        tmxc_error error;
        if (!(value ? tmxc_settings_set(settings, name, value, &error)
                    : tmxc_settings_unset(settings, name, &error))) {
            check_failure(&error);
        }
    }
    try_map(map, strlen(map), settings, choices);
    tmxc_settings_free(settings);
    free(lines);
}

/* The world's first places, each with the same map. */
static void try_stitching(const char *path, const tmxc_world *world) {
    enum { MOST_MAPS = 8 };
    tmxc_placed_map places[MOST_MAPS];
    size_t count = world->map_count < MOST_MAPS ? world->map_count : MOST_MAPS;
    for (size_t i = 0; i < count; i++) {
        places[i] = (tmxc_placed_map){"part.tmx", world->places[i].x, world->places[i].y};
    }
    put_file("part.tmx", map, strlen(map));
    tmxc_error error;
    tmxc_context *context = tmxc_context_new(NULL);
    tmxc_map *stitched = tmxc_map_stitch(context, path, places, count, NULL, &error);
    tmxc_colliders *colliders = stitched ? tmxc_build(stitched, NULL, &error) : NULL;
    if (!colliders) {
        check_failure(&error);
    }
    tmxc_colliders_free(colliders);
    tmxc_map_free(stitched);
    tmxc_context_free(context);
    EXPECT(remove("part.tmx") == 0, "part.tmx");
}

static void try_world(const char *path) {
    tmxc_error error;
    tmxc_world *world = tmxc_world_load(path, &error);
    if (!world) {
        check_failure(&error);
    }
    for (size_t i = 0; world && i < world->map_count; i++) {
        bool is_map = false;
        EXPECT(tmxc_is_map(world->maps[i], &is_map, &error), error.message);
    }
    if (world && world->map_count) {
        try_stitching(path, world);
    }
    tmxc_world_free(world);
}

void fuzz(const char *text, size_t size, uint32_t choices) {
    enum { FILE_OF_SETTINGS, FLAGS, WORLD, KINDS };
    unsigned kind = choose(&choices, KINDS);
    if (kind == FLAGS) {
        try_flags(text, size, choices);
        return;
    }
    const char *file = kind == WORLD ? "fuzzed.world" : "tmxcollider.json";
    put_file(file, text, size);
    if (kind == WORLD) {
        try_world(file);
    } else {
        try_map(map, strlen(map), NULL, choices);
    }
    EXPECT(remove(file) == 0, file);
}
