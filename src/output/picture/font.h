/* Text as lines to stroke, so that a PNG file looks the same whatever fonts a machine has. */
#ifndef TMXI_OUTPUT_PICTURE_FONT_H
#define TMXI_OUTPUT_PICTURE_FONT_H

#include "output/picture/trace.h"

/* From one letter to the next, in font sizes. Most fonts of fixed width have the same. */
#define TMXI_LETTER_WIDTH 0.6

/* `start` is on the baseline. Latin letters lose their accents, and other scripts become boxes. */
void tmxi_trace_text(tmxi_trace *trace, tmxi_point start, double size, const char *text);

#endif
