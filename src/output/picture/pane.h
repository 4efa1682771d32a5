/* One view of a map's buildings: their cells, and the shapes that one recipe makes of them. */
#ifndef TMXI_OUTPUT_PICTURE_PANE_H
#define TMXI_OUTPUT_PICTURE_PANE_H

#include "output/picture/legend.h"

typedef struct {
    const char *name;
    tmxi_colliders *colliders; /* Or NULL, for the cells alone. */
    tmxi_tally tally;          /* Of its seams only. */
} tmxi_pane;

/* `sites` are those of `whole`, which has the cells and the same buildings. The view of `trace`
 * leads to the picture. */
void tmxi_pane_draw(const tmxi_pane *pane, const tmxi_colliders *whole, const tmxi_site *sites,
                    tmxi_pen *pen, tmxi_trace *trace);

#endif
