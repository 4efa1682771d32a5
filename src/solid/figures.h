/* From a shape as Tiled holds it to pieces that Box2D holds. */
#ifndef TMXI_SOLID_FIGURES_H
#define TMXI_SOLID_FIGURES_H

#include "solid/scene.h"

typedef struct {
    const tmxi_object *object;
    tmxi_affine to_screen; /* From the coordinates that it is in, with its rotation. */
    bool snaps;            /* It is placed in cell 0,0, and its corners snap to the grid. */
    tmxi_piece model;
    const char *owner; /* Words for a warning. */
} tmxi_drawing;

/* Adds the pieces of a shape, and warns of what is left out. */
bool tmxi_draw(tmxi_scene *scene, const tmxi_drawing *drawing, tmxi_pieces *pieces);

#endif
