#include "geometry/grid/rect.h"

static int64_t least(int64_t one, int64_t other) {
    return one < other ? one : other;
}

static int64_t most(int64_t one, int64_t other) {
    return one > other ? one : other;
}

/* `start` chooses between the two left or top edges, and `end` between the others. */
static tmxi_rect between(tmxi_rect one, tmxi_rect other, int64_t (*start)(int64_t, int64_t),
                         int64_t (*end)(int64_t, int64_t)) {
    int64_t left = start(one.x, other.x);
    int64_t top = start(one.y, other.y);
    int64_t width = end((int64_t)one.x + one.width, (int64_t)other.x + other.width) - left;
    int64_t height = end((int64_t)one.y + one.height, (int64_t)other.y + other.height) - top;
    if (width <= 0 || height <= 0) {
        return (tmxi_rect){0};
    }
    return (tmxi_rect){(int32_t)left, (int32_t)top, (int32_t)least(width, INT32_MAX),
                       (int32_t)least(height, INT32_MAX)};
}

tmxi_rect tmxi_rect_union(tmxi_rect one, tmxi_rect other) {
    if (!one.width || !one.height) {
        return other;
    }
    return other.width && other.height ? between(one, other, least, most) : one;
}

tmxi_rect tmxi_rect_common(tmxi_rect one, tmxi_rect other) {
    return between(one, other, most, least);
}
