/* A preview: a heading, panes over the map's art, and the legend. */
#pragma once

#include "render/art.h"
#include "render/pane.h"

typedef struct {
    const char *name;              /* For messages. */
    const char *title;             /* For the heading. */
    const tmxi_geometry *geometry; /* The one that the settings give. */
    const tmxi_art *arts;          /* One for each map that is drawn. */
    size_t art_count;
    const tmxi_pane *panes;
    size_t pane_count;
    bool is_png;
    double scale; /* 0 to have one chosen. */
} tmxi_preview;

/* Writes the file into `out`, and sets the width, height and scale of `picture`. */
bool tmxi_preview_write(const tmxi_preview *preview, tmxi_buffer *out, tmxc_picture *picture,
                        tmxc_error *error);
