/* Keeping shapes within what Box2D holds. Its limits are in metres; `metre` is one, in pixels. */
#ifndef TMXI_GEOMETRY_POLYGON_FIT_H
#define TMXI_GEOMETRY_POLYGON_FIT_H

#include "geometry/polygon/shape.h"

/* Box2D v3 drops a polygon's corner that stands out less than this, in pixels. */
double tmxi_fit_slack(double metre);

/* Whether a shape is too fine for its outline to be a chain. */
bool tmxi_fit_is_fine(const tmxi_shapes *shapes, const tmxi_shape *shape, double metre);

/* Whether a hole is so narrow that the skins of its sides meet, or is no hole any more. */
bool tmxi_fit_is_hairline(const tmxi_corner *corners, size_t count, double metre);

/* A power of two of pixels, that is long enough for a chain's segment. */
double tmxi_fit_step(double metre);

/* Whether Box2D holds a single whole cell as it is. Cells are never altered to fit. */
bool tmxi_fit_holds_cells(const tmxi_lattice *lattice, bool as_chains, double metre);

/* Drops the corners that Box2D would drop or refuse, in place. Gives the number that are left, or 0
 * if the shape is a sliver that cannot be held. A loop may be left with 3. */
size_t tmxi_fit(tmxi_shape_kind kind, tmxi_corner *corners, size_t count, double metre);

#endif
