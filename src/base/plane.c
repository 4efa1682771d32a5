#include "base/plane.h"

tmxi_affine tmxi_translate(double x, double y) {
    return (tmxi_affine){{1, 0}, {0, 1}, {x, y}};
}

tmxi_affine tmxi_scale(double x, double y) {
    return (tmxi_affine){{x, 0}, {0, y}, {0, 0}};
}

/* Taylor's series, for up to an eighth of a turn. The C library's cos and sin differ in their last
 * bit from one system to the next. */
static tmxi_point cosine_and_sine(double radians) {
    tmxi_point sum = {1, 1};
    for (int power = 18; power > 0; power -= 2) {
        sum.x = 1 - sum.x * radians * radians / (power * (power - 1));
        sum.y = 1 - sum.y * radians * radians / (power * (power + 1));
    }
    return (tmxi_point){sum.x, sum.y * radians};
}

tmxi_affine tmxi_rotate(double degrees) {
    degrees = fmod(degrees, 360);
    int quarters = (int)round(degrees / 90);
    tmxi_point direction = cosine_and_sine((degrees - 90 * quarters) * TMXI_PI / 180);
    for (int i = 0; i < (quarters + 4) % 4; i++) {
        direction = (tmxi_point){0 - direction.y, direction.x};
    }
    return (tmxi_affine){direction, {-direction.y, direction.x}, {0, 0}};
}

tmxi_affine tmxi_then(tmxi_affine first, tmxi_affine second) {
    tmxi_affine linear = {second.across, second.down, {0, 0}};
    return (tmxi_affine){tmxi_apply(&linear, first.across), tmxi_apply(&linear, first.down),
                         tmxi_apply(&second, first.origin)};
}

tmxi_affine tmxi_inverse(tmxi_affine map) {
    double area = tmxi_determinant(&map);
    tmxi_affine linear = {{map.down.y / area, -map.across.y / area},
                          {-map.down.x / area, map.across.x / area},
                          {0, 0}};
    return tmxi_then(tmxi_translate(-map.origin.x, -map.origin.y), linear);
}

void tmxi_bounds_add_all(tmxi_bounds *bounds, tmxi_bounds other, tmxi_affine map) {
    for (int i = 0; i < 4 && other.least.x <= other.most.x; i++) {
        tmxi_point corner = {(i & 1 ? other.most : other.least).x,
                             (i & 2 ? other.most : other.least).y};
        tmxi_bounds_add(bounds, tmxi_apply(&map, corner));
    }
}
