/* Rectangles of cells. One without a width or a height is empty. */
#pragma once

#include "tmxcollider.h"

typedef tmxc_rect tmxi_rect;

/* The smallest rectangle around both. A side that would be too long is cut short. */
tmxi_rect tmxi_rect_union(tmxi_rect one, tmxi_rect other);

/* The cells that are in both; all 0 if there are none. */
tmxi_rect tmxi_rect_common(tmxi_rect one, tmxi_rect other);
