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

tmxi_cell tmxi_lattice_to_doubled(const tmxi_lattice *lattice, tmxi_cell cell) {
    cell = swap_if(lattice->has_columns, cell);
    return (tmxi_cell){2 * cell.x + shift_of(lattice, cell.y), cell.y};
}

tmxi_cell tmxi_lattice_from_doubled(const tmxi_lattice *lattice, tmxi_cell doubled) {
    return swap_if(lattice->has_columns,
                   (tmxi_cell){(doubled.x - shift_of(lattice, doubled.y)) / 2, doubled.y});
}

tmxi_cell tmxi_lattice_corner_of(tmxi_cell doubled, size_t index) {
    static const tmxi_cell corners[] = {{1, 0}, {2, 1}, {2, 2}, {1, 3}, {0, 2}, {0, 1}};
    tmxi_cell corner = corners[index % TMXI_COUNT(corners)];
    return (tmxi_cell){doubled.x + corner.x, 2 * doubled.y + corner.y};
}

tmxi_point tmxi_lattice_point(const tmxi_lattice *lattice, tmxi_cell corner) {
    int32_t is_odd = corner.y % 2 != 0;
    double along = corner.x * lattice->half;
    double across_lines = (corner.y - is_odd) * lattice->step / 2 + is_odd * lattice->tip;
    return lattice->has_columns ? (tmxi_point){across_lines, along}
                                : (tmxi_point){along, across_lines};
}

size_t tmxi_lattice_neighbours(const tmxi_lattice *lattice, tmxi_cell cell, bool diagonal,
                               tmxi_cell *neighbours) {
    static const tmxi_cell steps[] = {{1, -1}, {2, 0},   {1, 1},  {-1, 1},
                                      {-2, 0}, {-1, -1}, {0, -2}, {0, 2}};
    tmxi_cell doubled = tmxi_lattice_to_doubled(lattice, cell);
    size_t count = 0;
    for (size_t i = 0; i < TMXI_COUNT(steps); i++) {
        if (lattice->kind == TMXI_HEXAGON ? steps[i].x != 0
                                          : diagonal || (steps[i].x && steps[i].y)) {
            neighbours[count++] = tmxi_lattice_from_doubled(
                lattice, (tmxi_cell){doubled.x + steps[i].x, doubled.y + steps[i].y});
        }
    }
    return count;
}

tmxi_cell tmxi_lattice_straighten(const tmxi_lattice *lattice, tmxi_cell cell) {
    tmxi_cell doubled = swap_if(lattice->has_columns, tmxi_lattice_to_doubled(lattice, cell));
    int64_t x = (int64_t)doubled.x - lattice->shifts_even;
    return (tmxi_cell){(int32_t)((doubled.y + x) / 2), (int32_t)((doubled.y - x) / 2)};
}

tmxi_cell tmxi_lattice_unstraighten(const tmxi_lattice *lattice, tmxi_cell square) {
    tmxi_cell doubled = {square.x - square.y + lattice->shifts_even, square.x + square.y};
    return tmxi_lattice_from_doubled(lattice, swap_if(lattice->has_columns, doubled));
}

size_t tmxi_lattice_outline(const tmxi_lattice *lattice, tmxi_cell cell, tmxi_point *corners) {
    if (lattice->kind == TMXI_HEXAGON) {
        tmxi_cell doubled = tmxi_lattice_to_doubled(lattice, cell);
        for (size_t i = 0; i < 6; i++) {
            corners[i] = tmxi_lattice_point(
                lattice, tmxi_lattice_corner_of(doubled, lattice->has_columns ? 6 - i : i));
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

tmxi_point tmxi_lattice_centre(const tmxi_lattice *lattice, tmxi_cell cell) {
    tmxi_point corners[TMXI_MOST_CELL_CORNERS];
    size_t count = tmxi_lattice_outline(lattice, cell, corners);
    return tmxi_times(tmxi_plus(corners[0], corners[count / 2]), 0.5);
}

static int32_t clamp_coordinate(double coordinate) {
    return (int32_t)fmax(-TMXI_MAX_COORDINATE, fmin(floor(coordinate), TMXI_MAX_COORDINATE - 1));
}

tmxi_cell tmxi_lattice_cell_at(const tmxi_lattice *lattice, tmxi_point point) {
    if (!tmxi_lattice_is_shifted(lattice)) {
        tmxi_affine inverse = tmxi_inverse(lattice->plane);
        point = tmxi_apply(&inverse, point);
        return (tmxi_cell){clamp_coordinate(point.x), clamp_coordinate(point.y)};
    }
    double along = (lattice->has_columns ? point.y : point.x) / lattice->half;
    double across_lines = lattice->has_columns ? point.x : point.y;
    int32_t line = clamp_coordinate(across_lines / lattice->step);
    double halves = along - shift_of(lattice, line);
    double off_centre = fabs(halves - 2 * floor(halves / 2) - 1);
    line -= across_lines - line * lattice->step <
            off_centre * lattice->tip; /* Beside the cell's tip. */
    return swap_if(lattice->has_columns,
                   (tmxi_cell){clamp_coordinate((along - shift_of(lattice, line)) / 2), line});
}
