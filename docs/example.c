/* Prints the boxes of the map that is named on the command line. */
#include <stdio.h>

#include <tmxcollider.h>

int main(int argc, char **argv) {
    tmxc_error error;
    tmxc_context *context = tmxc_context_new(&error);
    tmxc_map *map = context ? tmxc_map_load(context, argc > 1 ? argv[1] : "", NULL, &error) : NULL;
    tmxc_colliders *colliders = map ? tmxc_build(map, NULL, &error) : NULL;
    tmxc_map_free(map); /* The colliders stay valid. */
    tmxc_context_free(context);
    if (!colliders) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (size_t i = 0; i < colliders->box_count; i++) {
        const tmxc_box *box = &colliders->boxes[i];
        printf("%g %g %g %g\n", box->cx, box->cy, box->hw, box->hh);
    }
    tmxc_colliders_free(colliders);
    return 0;
}
