/* The whole picture: a heading, panes over the map's art, and the legend. */
#ifndef TMXI_RENDER_PREVIEW_H
#define TMXI_RENDER_PREVIEW_H

#include "render/art.h"
#include "render/pane.h"

typedef struct {
    const char *name;  /* For messages. */
    const char *title; /* For the heading. */
    const tmxi_colliders *colliders;
    const tmxi_art *art;
    const tmxi_pane *panes;
    size_t pane_count;
    bool is_png;
    double scale;          /* 0 to have one chosen, which it then holds. */
    int32_t width, height; /* Results. */
} tmxi_preview;

bool tmxi_preview_write(tmxi_preview *preview, tmxi_buffer *out, tmxc_error *error);

#endif
