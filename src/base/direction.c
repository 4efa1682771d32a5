#include "base/direction.h"

#include <stdio.h>

#include "base/closest.h"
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

bool tmxi_sides_read(const char *text, unsigned *sides, const char **nearest) {
    static const char *const names[TMXI_DIRECTIONS] = {"top", "right", "bottom", "left"};
    for (*sides = 0; text;) {
        char word[40];
        size_t size = strcspn(text, ",");
        snprintf(word, sizeof word, "%.*s", (int)(size < sizeof word ? size : sizeof word), text);
        tmxi_closest known = {.wanted = word};
        unsigned found = 0;
        for (tmxi_direction side = 0; side < TMXI_DIRECTIONS; side++) {
            found |= (unsigned)tmxi_is_word(word, names[side]) << side;
            tmxi_closest_add(&known, names[side], NULL);
        }
        if (!found || size >= sizeof word) {
            *nearest = tmxi_closest_best(&known).name;
            return false;
        }
        *sides |= found;
        text = text[size] ? text + size + 1 : NULL;
    }
    return true;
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
