/* The colours of a preview, and the legend that explains them. */
#pragma once

#include "render/backend.h"
#include "render/building_view.h"

#define TMXI_PAPER 0xFF15181EU
#define TMXI_INK 0xFFE8EBF0U
#define TMXI_PALE_INK 0xFFA3ABB8U
#define TMXI_TEXT_SIZE (40.0 / 3)

enum { TMXI_LINE_HEIGHT = 22 };

typedef struct {
    tmxi_colour colour; /* Of outlines and of the hatching. */
    unsigned hatch;
} tmxi_material_style;

tmxi_colour tmxi_building_colour(size_t index, uint32_t alpha);

/* The style of a material, by its index in the geometry. */
tmxi_material_style tmxi_material_style_at(const tmxi_geometry *geometry, size_t index);

/* Each contour is one point. */
void tmxi_mark_seams(tmxi_backend *backend, const tmxi_contours *contours, double width);

/* Cuts `text` to fit `room`, with three dots, and gives it as one printable line. */
const char *tmxi_text_within(tmxi_buffer *text, double room);

typedef struct {
    const tmxi_geometry *geometry;
    bool is_for_panes; /* Each pane has its own counts of shapes and seams. */
} tmxi_legend;

/* Gives the height that it takes at this width. Without a backend it draws nothing. */
double tmxi_legend_draw(const tmxi_legend *legend, tmxi_backend *backend, tmxi_contours *scratch,
                        tmxi_point corner, double width);
