/* The colours of a preview, and the legend that explains them. */
#ifndef TMXI_OUTPUT_PICTURE_LEGEND_H
#define TMXI_OUTPUT_PICTURE_LEGEND_H

#include "geometry/tally.h"
#include "output/picture/pen.h"
#include "output/picture/site.h"

#define TMXI_PAPER 0xFF15181EU
#define TMXI_INK 0xFFE8EBF0U
#define TMXI_PALE_INK 0xFFA3ABB8U
#define TMXI_TEXT_SIZE (40.0 / 3)

enum { TMXI_LINE_HEIGHT = 22 };

typedef struct {
    tmxi_colour colour; /* Of outlines and of the hatching. */
    unsigned hatch;
} tmxi_drawn_look;

tmxi_colour tmxi_building_colour(size_t index, uint32_t alpha);

/* The look of a material, by its index in the colliders that the legend is of. */
tmxi_drawn_look tmxi_material_look(const tmxc_colliders *colliders, size_t index);

/* The trace is of dots. */
void tmxi_mark_seams(tmxi_pen *pen, const tmxi_trace *trace, double width);

/* Cuts `text` to fit `room`, with three dots, and gives it as one printable line. */
const char *tmxi_text_within(tmxi_buffer *text, double room);

typedef struct {
    const tmxi_colliders *colliders;
    const tmxi_tally *seams; /* NULL if they are not counted. */
    bool is_for_panes;       /* Each pane has its own counts of shapes and seams. */
} tmxi_legend;

/* Gives the height that it takes at this width. Without a pen it draws nothing. */
double tmxi_legend_draw(const tmxi_legend *legend, tmxi_pen *pen, tmxi_trace *scratch,
                        tmxi_point corner, double width);

#endif
