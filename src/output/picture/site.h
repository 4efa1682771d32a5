/* The cells and shapes of a building as lines, in the screen's pixels. */
#ifndef TMXI_OUTPUT_PICTURE_SITE_H
#define TMXI_OUTPUT_PICTURE_SITE_H

#include "output/colliders.h"
#include "output/picture/trace.h"

/* A building with its cells. */
typedef struct {
    const tmxi_colliders *colliders;
    const tmxc_building *building;
    const tmxi_run *runs;
    size_t run_count;
} tmxi_site;

/* The site of each building. free() ends it; NULL when memory is out. */
tmxi_site *tmxi_sites_of(const tmxi_colliders *colliders);

/* With `each`, every cell has an outline of its own. */
void tmxi_trace_cells(tmxi_trace *trace, const tmxi_site *site, bool each);

/* A building's shapes are counted through its boxes, polygons, circles and chains. */
size_t tmxi_site_shapes(const tmxi_site *site);

/* Of a shape that is no chain. */
uint32_t tmxi_site_material(const tmxi_site *site, size_t index);

/* A hole is wound the other way than all else. */
void tmxi_trace_shape(tmxi_trace *trace, const tmxi_site *site, size_t index);
void tmxi_trace_shapes(tmxi_trace *trace, const tmxi_site *site);

/* Adds the segments of one material from `*next` on, moves past them, and gives the material. */
uint32_t tmxi_trace_segments(tmxi_trace *trace, const tmxi_site *site, const tmxc_chain *chain,
                             size_t *next);

#endif
