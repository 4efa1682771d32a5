#include "base/plane.h"

tmxi_affine tmxi_move(double x, double y) {
    return (tmxi_affine){{1, 0}, {0, 1}, {x, y}};
}

tmxi_affine tmxi_scale(double x, double y) {
    return (tmxi_affine){{x, 0}, {0, y}, {0, 0}};
}

tmxi_affine tmxi_turn(double degrees) {
    static const tmxi_point quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    degrees = fmod(degrees, 360);
    tmxi_point way = quarters[(int)(degrees / 90 + 4) % 4];
    if (fmod(degrees, 90) != 0) {
        way = (tmxi_point){cos(degrees * TMXI_PI / 180), sin(degrees * TMXI_PI / 180)};
    }
    return (tmxi_affine){way, {-way.y, way.x}, {0, 0}};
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
    return tmxi_then(tmxi_move(-map.origin.x, -map.origin.y), linear);
}
