/* Fits shapes to Box2D's limits. Those are in metres; `metre` is the pixels in one metre. */
#pragma once

#include "geometry/polygon/shape.h"

/* In pixels: Box2D v3 drops a corner closer than this to the line between its neighbours. */
double tmxi_fit_slack(double metre);

/* In pixels: it welds two corners of a polygon that are closer than this. */
double tmxi_fit_gap(double metre);

/* Whether a shape is too thin to be a part of a chain, or of a polygon. */
bool tmxi_fit_is_too_thin(const tmxi_shapes *shapes, const tmxi_shape *shape, double metre,
                          bool for_chain);

/* Whether Box2D takes a loop as it is, if it has no corner in a straight line. */
bool tmxi_fit_holds_loop(const tmxi_corner *corners, size_t count, double metre);

/* Drops, in place, the corners of an outline that no polygon could have. Returns how many are left.
 */
size_t tmxi_fit_outline(tmxi_corner *corners, size_t count, double metre);

/* Whether a hole is so narrow that the collision skins of its sides meet, or it has collapsed. */
bool tmxi_fit_is_hairline(const tmxi_corner *corners, size_t count, double metre);

/* The smallest power of two, in pixels, that is longer than a chain's shortest segment. */
double tmxi_fit_step(double metre);

/* Whether Box2D accepts a single whole cell unchanged. Cells are never altered to fit. */
bool tmxi_fit_holds_cells(const tmxi_lattice *lattice, bool as_chains, double metre);

/* Drops, in place, the corners that Box2D would drop or refuse. Returns how many are left, or 0 for
 * a sliver that Box2D cannot accept. A loop may be left with 3. */
size_t tmxi_fit(tmxi_shape_kind kind, tmxi_corner *corners, size_t count, double metre);
