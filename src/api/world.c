/* The calls that find maps. */
#include "api/api.h"

#include <stdlib.h>

#include "tiled/identify.h"
#include "tiled/read/xml.h"
#include "tiled/world.h"

typedef struct {
    tmxc_world shown;
    tmxi_world model;
} whole_world;

tmxc_world *tmxc_world_load(const char *path, tmxc_error *error) {
    tmxi_xml_start_up();
    tmxc_error cause;
    whole_world *world = tmxi_allocate(1, sizeof *world);
    bool ok = world ? tmxi_world_read(&world->model, NULL, path, &cause) : tmxi_no_memory(&cause);
    tmxi_answer(ok, &cause, error);
    if (!ok) {
        tmxc_world_free((tmxc_world *)world);
        return NULL;
    }
    world->shown =
        (tmxc_world){.maps = world->model.maps.items, .map_count = world->model.maps.count};
    return &world->shown;
}

void tmxc_world_free(tmxc_world *world) {
    if (world) {
        tmxi_world_free(&((whole_world *)world)->model);
        free(world);
    }
}

bool tmxc_is_map(const char *path, bool *is_map, tmxc_error *error) {
    tmxc_error cause;
    return tmxi_answer(tmxi_is_map(NULL, path, false, is_map, &cause), &cause, error);
}
