/* One pane of a preview: the buildings' cells, and one geometry that was made of them. */
#pragma once

#include "render/legend.h"

typedef struct {
    const char *name;
    const tmxi_geometry *geometry; /* Or NULL, for the cells alone. */
} tmxi_pane;

/* `views` are those of `chosen`, which gives the materials their styles. `contours` is scratch
 * space, whose transform leads to the picture. */
void tmxi_pane_draw(const tmxi_pane *pane, const tmxi_geometry *chosen,
                    const tmxi_building_view *views, tmxi_backend *backend,
                    tmxi_contours *contours);
