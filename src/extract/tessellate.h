/* From a shape as Tiled holds it to shapes that Box2D holds. */
#ifndef TMXI_EXTRACT_TESSELLATE_H
#define TMXI_EXTRACT_TESSELLATE_H

#include "extract/scene.h"

typedef struct {
    const tmxi_object *object;
    tmxi_affine to_screen; /* From the coordinates that it is in, with its rotation. */
    bool snaps;            /* It is placed in cell 0,0, and its corners snap to the grid. */
    tmxi_shape model;
    const char *owner; /* Words for a warning. */
} tmxi_drawn_shape;

/* Adds the shapes of a shape, and warns of what is left out. */
bool tmxi_tessellate(tmxi_scene *scene, const tmxi_drawn_shape *drawing, tmxi_shapes *shapes);

#endif
