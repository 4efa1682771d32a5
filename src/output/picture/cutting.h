/* A frame's pixels, kept small until its page is drawn. */
#ifndef TMXI_OUTPUT_PICTURE_CUTTING_H
#define TMXI_OUTPUT_PICTURE_CUTTING_H

#include "output/picture/canvas.h"

/* free(cutting.codes) ends it. */
typedef struct {
    int32_t width, height;
    uint32_t *codes;
    size_t count;
    uint64_t hash;
} tmxi_cutting;

/* Takes the canvas's memory, and leaves the canvas empty. False when memory is out. */
bool tmxi_cutting_take(tmxi_cutting *cutting, tmxi_canvas *canvas);

bool tmxi_cuttings_same(const tmxi_cutting *one, const tmxi_cutting *other);
void tmxi_cutting_paste(const tmxi_cutting *cutting, tmxi_canvas *canvas, int32_t x, int32_t y);

#endif
