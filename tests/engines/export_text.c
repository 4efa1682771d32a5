/* export_text FORMAT TEXT exports a box whose every name is TEXT. A map's names lose their control
 * characters and broken UTF-8 as it is read, but a caller of the library may set any. */
#include <stdio.h>

#include "tmxcollider.h"

int main(int count, char **words) {
    if (count != 3) {
        return 2;
    }
    tmxc_property property = {words[2], TMXC_VALUE_STRING, words[2]};
    tmxc_material material = {words[2], -1, -1, -1, false, false, 1, UINT64_MAX, &property, 1};
    tmxc_box box = {.hw = 1, .hh = 1};
    tmxc_building building = {.id = words[2], .boxes = &box, .box_count = 1};
    tmxc_colliders colliders = {.orientation = "orthogonal",
                                .materials = &material,
                                .material_count = 1,
                                .buildings = &building,
                                .building_count = 1};
    tmxc_text text;
    tmxc_error error;
    if (!tmxc_export(&colliders, words[1], &text, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return (int)error.status;
    }
    fwrite(text.data, 1, text.size, stdout);
    tmxc_text_free(&text);
    return 0;
}
