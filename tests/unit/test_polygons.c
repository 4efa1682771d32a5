/* Checks the polygons of whole cells. Their sides must add up to the outline, which makes the cover
 * exact, and no corner may lie inside a straight stretch of it. */
#include "grids.h"

#include <math.h>

typedef struct {
    const tmxc_grid *grid;
    double scale; /* From metres to cells. */
    /* For each cell, the area that the pieces have in it, less that of the cells to its left. */
    double *cover;
} check;

/* Adds, to each cell in the rows that a side crosses, the signed area between the two. */
static void add_side(const check *state, tmxc_point from, tmxc_point to) {
    double sign = to.y < from.y ? 1 : -1;
    tmxc_point top = to.y < from.y ? to : from;
    tmxc_point bottom = to.y < from.y ? from : to;
    double slant = (bottom.x - top.x) / (bottom.y - top.y);
    for (int row = (int)top.y; row < bottom.y && top.y < bottom.y; row++) {
        double *cover = state->cover + (size_t)row * (size_t)(state->grid->width + 2);
        double upper = fmax(row, top.y);
        double lower = fmin(row + 1, bottom.y);
        double left = top.x + ((slant < 0 ? lower : upper) - top.y) * slant;
        double right = top.x + ((slant < 0 ? upper : lower) - top.y) * slant;
        for (int column = (int)left; column <= (int)right; column++) {
            double start = fmax(left, column);
            double end = fmin(right, column + 1);
            double height = (lower - upper) * (right > left ? (end - start) / (right - left) : 1);
            double share = (start + end) / 2 - column;
            cover[column] += sign * height * (1 - share);
            cover[column + 1] += sign * height * share;
        }
    }
}

static bool is_inside_a_stretch(const tmxc_grid *grid, tmxc_point point) {
    bool around[2][2];
    for (int i = 0; i < 4; i++) {
        around[i / 2][i % 2] = is_solid(grid, (int)floor(point.x + (i % 2 ? 1e-6 : -1e-6)),
                                        (int)floor(point.y + (i / 2 ? 1e-6 : -1e-6)));
    }
    return around[0][0] != around[1][1] && around[0][1] != around[1][0];
}

/* The limits are those of Box2D v3, in metres. */
static void check_piece(const check *state, const tmxc_point *points, size_t count) {
    REQUIRE(count >= 3 && count <= 8);
    for (size_t i = 0; i < count; i++) {
        tmxc_point before = points[(i + count - 1) % count];
        tmxc_point at = points[i];
        tmxc_point after = points[(i + 1) % count];
        double turn =
            (at.x - before.x) * (after.y - before.y) - (at.y - before.y) * (after.x - before.x);
        REQUIRE(turn > 0.01 * hypot(after.x - before.x, after.y - before.y));
        REQUIRE(hypot(after.x - at.x, after.y - at.y) > 0.02);
        tmxc_point from = {at.x * state->scale, at.y * state->scale};
        REQUIRE(!is_inside_a_stretch(state->grid, from));
        add_side(state, from, (tmxc_point){after.x * state->scale, after.y * state->scale});
    }
}

/* `ppm` is a power of two, since a cell is a pixel. Returns the number of pieces. */
static size_t check_polygons(const tmxc_grid *grid, const char *ppm, bool diagonal) {
    tmxc_colliders *colliders =
        build_with(grid, (const char *const[]){"shape", "polygons", "ppm", ppm, "connectivity",
                                               diagonal ? "8" : "4", NULL});
    size_t stride = (size_t)grid->width + 2;
    check state = {grid, colliders->pixels_per_meter,
                   calloc(stride * (size_t)grid->height, sizeof(double))};
    REQUIRE(state.cover && !colliders->chain_count);
    for (size_t i = 0; i < colliders->polygon_count; i++) {
        check_piece(&state, colliders->polygons[i].points, colliders->polygons[i].point_count);
    }
    for (size_t i = 0; i < colliders->box_count; i++) {
        tmxc_box box = colliders->boxes[i];
        const tmxc_point points[] = {{box.cx - box.hw, box.cy - box.hh},
                                     {box.cx + box.hw, box.cy - box.hh},
                                     {box.cx + box.hw, box.cy + box.hh},
                                     {box.cx - box.hw, box.cy + box.hh}};
        check_piece(&state, points, 4);
        REQUIRE(!box.cells.width || (box.cells.x == points[0].x * state.scale &&
                                     box.cells.height == 2 * box.hh * state.scale));
    }
    for (int y = 0; y < grid->height; y++) {
        double covered = 0;
        for (int x = 0; x < grid->width; x++) {
            covered += state.cover[(size_t)y * stride + (size_t)x];
            REQUIRE(fabs(covered - is_solid(grid, x, y)) < 1e-8);
        }
    }
    size_t count = colliders->box_count + colliders->polygon_count;
    free(state.cover);
    tmxc_colliders_free(colliders);
    return count;
}

static void every_4x4_grid(void **state) {
    (void)state;
    for (uint32_t bits = 0; bits < 65536; bits++) {
        uint8_t cells[16];
        tmxc_grid grid = grid_of_bits(cells, bits);
        check_polygons(&grid, "1", bits % 3 == 0);
    }
}

static void random_grids(void **state) {
    (void)state;
    static const char *const scales[] = {"1", "0.25", "2", "4", "8"};
    static uint8_t cells[MOST_RANDOM_CELLS];
    uint64_t seed = 16;
    for (int round = 0; round < 400; round++) {
        tmxc_grid grid = random_grid(cells, &seed);
        check_polygons(&grid, scales[round % 5], round % 3 == 0);
    }
}

/* A band whose two sides each step at random, or never. It lies along either axis. */
static void long_walls(void **state) {
    (void)state;
    enum { LONGEST = 20000, ACROSS = 9 };
    static const uint32_t stretches[] = {2, 30, 700, 5000, UINT32_MAX};
    static uint8_t cells[LONGEST * ACROSS];
    uint64_t seed = 7;
    for (int round = 0; round < 150; round++) {
        int length = 100 + (int)random_below(&seed, round % 7 ? 2000 : LONGEST - 100);
        bool is_upright = round % 2;
        int sides[] = {4, 5};
        for (int along = 0; along < length; along++) {
            if (!random_below(&seed, stretches[round % 5])) {
                sides[0] = (int)random_below(&seed, 5);
            }
            if (!random_below(&seed, stretches[round / 5 % 5])) {
                sides[1] = 5 + (int)random_below(&seed, 5);
            }
            for (int across = 0; across < ACROSS; across++) {
                cells[is_upright ? along * ACROSS + across : across * length + along] =
                    across >= sides[0] && across < sides[1];
            }
        }
        tmxc_grid grid = {sizeof grid, cells, is_upright ? ACROSS : length,
                          is_upright ? length : ACROSS};
        check_polygons(&grid, round % 3 ? "1" : "4", false);
    }
}

static void posts_stand_on_one_floor(void **state) {
    (void)state;
    enum { POSTS = 3000, WIDTH = 2 * POSTS + 1 };
    static uint8_t cells[2 * WIDTH];
    for (int cell = 0; cell < 2 * WIDTH; cell++) {
        cells[cell] = cell >= WIDTH || cell % 2;
    }
    tmxc_grid grid = {sizeof grid, cells, WIDTH, 2};
    REQUIRE(check_polygons(&grid, "1", false) == POSTS + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_4x4_grid),
        cmocka_unit_test(random_grids),
        cmocka_unit_test(long_walls),
        cmocka_unit_test(posts_stand_on_one_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
