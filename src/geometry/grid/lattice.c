#include "geometry/grid/lattice.h"

tmxi_lattice tmxi_lattice_shifted(bool has_columns, bool shifts_even, double half, double tip,
                                  double side) {
    tmxi_lattice lattice = {.kind = side > 0 ? TMXI_HEXAGON : TMXI_DIAMOND,
                            .has_columns = has_columns,
                            .shifts_even = shifts_even,
                            .half = half,
                            .step = tip + side,
                            .tip = tip};
    if (lattice.kind == TMXI_HEXAGON) {
        lattice.plane =
            has_columns ? tmxi_scale(lattice.step, 2 * half) : tmxi_scale(2 * half, lattice.step);
    } else {
        tmxi_point reach = has_columns ? (tmxi_point){tip, half} : (tmxi_point){half, tip};
        lattice.plane = (tmxi_affine){reach, {-reach.x, reach.y}, {(shifts_even + 1) * reach.x, 0}};
    }
    return lattice;
}

static tmxi_cell swap_if(bool swaps, tmxi_cell cell) {
    return swaps ? (tmxi_cell){cell.y, cell.x} : cell;
}

static int32_t shift_of(const tmxi_lattice *lattice, int32_t line) {
    return (line % 2 != 0) != lattice->shifts_even;
}

tmxi_cell tmxi_lattice_spot(const tmxi_lattice *lattice, tmxi_cell cell) {
    cell = swap_if(lattice->has_columns, cell);
    return (tmxi_cell){2 * cell.x + shift_of(lattice, cell.y), cell.y};
}

tmxi_cell tmxi_lattice_cell_of(const tmxi_lattice *lattice, tmxi_cell spot) {
    return swap_if(lattice->has_columns,
                   (tmxi_cell){(spot.x - shift_of(lattice, spot.y)) / 2, spot.y});
}

tmxi_cell tmxi_lattice_corner_of(tmxi_cell spot, size_t index) {
    static const tmxi_cell corners[] = {{1, 0}, {2, 1}, {2, 2}, {1, 3}, {0, 2}, {0, 1}};
    tmxi_cell corner = corners[index % TMXI_COUNT(corners)];
    return (tmxi_cell){spot.x + corner.x, 2 * spot.y + corner.y};
}

tmxi_point tmxi_lattice_point(const tmxi_lattice *lattice, tmxi_cell corner) {
    int32_t is_odd = corner.y % 2 != 0;
    double along = corner.x * lattice->half;
    double over = (corner.y - is_odd) * lattice->step / 2 + is_odd * lattice->tip;
    return lattice->has_columns ? (tmxi_point){over, along} : (tmxi_point){along, over};
}

size_t tmxi_lattice_neighbours(const tmxi_lattice *lattice, tmxi_cell cell, bool diagonal,
                               tmxi_cell *neighbours) {
    static const tmxi_cell ways[] = {{1, -1}, {2, 0},   {1, 1},  {-1, 1},
                                     {-2, 0}, {-1, -1}, {0, -2}, {0, 2}};
    tmxi_cell spot = tmxi_lattice_spot(lattice, cell);
    size_t count = 0;
    for (size_t i = 0; i < TMXI_COUNT(ways); i++) {
        if (lattice->kind == TMXI_HEXAGON ? ways[i].x != 0 : diagonal || (ways[i].x && ways[i].y)) {
            neighbours[count++] =
                tmxi_lattice_cell_of(lattice, (tmxi_cell){spot.x + ways[i].x, spot.y + ways[i].y});
        }
    }
    return count;
}

tmxi_cell tmxi_lattice_straighten(const tmxi_lattice *lattice, tmxi_cell cell) {
    tmxi_cell spot = swap_if(lattice->has_columns, tmxi_lattice_spot(lattice, cell));
    int64_t x = (int64_t)spot.x - lattice->shifts_even;
    return (tmxi_cell){(int32_t)((spot.y + x) / 2), (int32_t)((spot.y - x) / 2)};
}

tmxi_cell tmxi_lattice_unstraighten(const tmxi_lattice *lattice, tmxi_cell square) {
    tmxi_cell spot = {square.x - square.y + lattice->shifts_even, square.x + square.y};
    return tmxi_lattice_cell_of(lattice, swap_if(lattice->has_columns, spot));
}

size_t tmxi_lattice_outline(const tmxi_lattice *lattice, tmxi_cell cell, tmxi_point *corners) {
    if (lattice->kind == TMXI_HEXAGON) {
        tmxi_cell spot = tmxi_lattice_spot(lattice, cell);
        for (size_t i = 0; i < 6; i++) {
            corners[i] = tmxi_lattice_point(
                lattice, tmxi_lattice_corner_of(spot, lattice->has_columns ? 6 - i : i));
        }
        return 6;
    }
    static const tmxi_point square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    cell = lattice->kind == TMXI_DIAMOND ? tmxi_lattice_straighten(lattice, cell) : cell;
    for (size_t i = 0; i < 4; i++) {
        tmxi_point corner = square[tmxi_determinant(&lattice->plane) < 0 ? 3 - i : i];
        corners[i] =
            tmxi_apply(&lattice->plane, (tmxi_point){cell.x + corner.x, cell.y + corner.y});
    }
    return 4;
}

tmxi_point tmxi_lattice_top_left(const tmxi_lattice *lattice, tmxi_cell cell) {
    tmxi_point corners[TMXI_MOST_CELL_CORNERS];
    size_t count = tmxi_lattice_outline(lattice, cell, corners);
    tmxi_bounds bounds = TMXI_NO_BOUNDS;
    for (size_t i = 0; i < count; i++) {
        tmxi_bounds_add(&bounds, corners[i]);
    }
    return bounds.least;
}

static int32_t within_reach(double coordinate) {
    return (int32_t)fmax(-TMXI_MAX_COORDINATE, fmin(floor(coordinate), TMXI_MAX_COORDINATE - 1));
}

tmxi_cell tmxi_lattice_cell_at(const tmxi_lattice *lattice, tmxi_point point) {
    if (!tmxi_lattice_is_shifted(lattice)) {
        tmxi_affine back = tmxi_inverse(lattice->plane);
        point = tmxi_apply(&back, point);
        return (tmxi_cell){within_reach(point.x), within_reach(point.y)};
    }
    double along = (lattice->has_columns ? point.y : point.x) / lattice->half;
    double over = lattice->has_columns ? point.x : point.y;
    int32_t line = within_reach(over / lattice->step);
    double halves = along - shift_of(lattice, line);
    double off_centre = fabs(halves - 2 * floor(halves / 2) - 1);
    line -= over - line * lattice->step < off_centre * lattice->tip; /* Beside the cell's tip. */
    return swap_if(lattice->has_columns,
                   (tmxi_cell){within_reach((along - shift_of(lattice, line)) / 2), line});
}
