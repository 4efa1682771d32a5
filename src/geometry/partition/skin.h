/* No cut may end on a side of an outline. So the corners that face a very long side are all tied to
 * its two ends, by triangles too thin for Box2D. A skin mends that. It is a flat trapezium along
 * the side, and cuts may end anywhere on its back, which lies inside the solid. */
#pragma once

#include "geometry/polygon/shape.h"

typedef struct {
    double length; /* Longer sides get a skin. Both are in pixels. */
    double depth;
} tmxi_skin;

/* Adds the skins of `count` rings to `pieces`, and the rings of what is left to `rest`. If the area
 * is thinner than its skins, those rings cross. */
bool tmxi_peel_skins(const tmxi_shapes *shapes, const tmxi_shape *rings, size_t count,
                     tmxi_skin skin, tmxi_shapes *pieces, tmxi_shapes *rest);
