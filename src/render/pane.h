/* One view of a map's buildings: their cells, and the shapes that one set of options makes of them.
 */
#ifndef TMXI_RENDER_PANE_H
#define TMXI_RENDER_PANE_H

#include "render/legend.h"

typedef struct {
    const char *name;
    tmxi_colliders *colliders; /* Or NULL, for the cells alone. */
    tmxi_stats stats;          /* Of its seams only. */
} tmxi_pane;

/* `views` are those of `whole`, which has the cells and the same buildings. The view of `contours`
 * leads to the picture. */
void tmxi_pane_draw(const tmxi_pane *pane, const tmxi_colliders *whole,
                    const tmxi_building_view *views, tmxi_backend *backend,
                    tmxi_contours *contours);

#endif
