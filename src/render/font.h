/* A built-in stroke font, so that a PNG file looks the same whatever fonts a machine has. */
#pragma once

#include "render/contours.h"

/* A letter's advance, as a fraction of the font size. Most monospaced fonts have the same. */
#define TMXI_LETTER_WIDTH 0.6

/* `start` is on the baseline. Latin letters lose their accents, and other scripts become boxes. */
void tmxi_contours_text(tmxi_contours *contours, tmxi_point start, double size, const char *text);
