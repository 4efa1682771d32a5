#include "base/direction.h"

#include "base/text.h"

const char *tmxi_direction_name(tmxi_direction direction) {
    static const char *const names[TMXI_DIRECTIONS] = {"up", "right", "down", "left"};
    return names[direction];
}

tmxi_direction tmxi_direction_named(const char *name) {
    tmxi_direction direction = 0;
    while (direction < TMXI_DIRECTIONS && !tmxi_is_word(name, tmxi_direction_name(direction))) {
        direction++;
    }
    return direction;
}

tmxi_point tmxi_direction_vector(tmxi_direction direction) {
    static const tmxi_point vectors[TMXI_DIRECTIONS] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    return vectors[direction];
}

tmxi_direction tmxi_direction_along(tmxi_point way, bool is_sideways) {
    if (is_sideways) {
        return way.x < 0 ? TMXI_LEFT : TMXI_RIGHT;
    }
    return way.y < 0 ? TMXI_UP : TMXI_DOWN;
}

tmxi_direction tmxi_direction_turned(tmxi_direction direction, const tmxi_affine *turn) {
    tmxi_point way = tmxi_quantize_point(
        tmxi_minus(tmxi_apply(turn, tmxi_direction_vector(direction)), turn->origin));
    bool is_sideways = fabs(way.x) == fabs(way.y) ? tmxi_direction_is_sideways(direction)
                                                  : fabs(way.x) > fabs(way.y);
    return tmxi_direction_along(way, is_sideways);
}
