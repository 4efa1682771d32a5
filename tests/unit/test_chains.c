/* Checks the outlines of whole cells against the cells on both sides of every step. */
#include "grids.h"

typedef struct {
    const tmxc_grid *grid;
    const tmxc_colliders *colliders;
    size_t visits[2 * MOST_RANDOM_CELLS + 2]; /* For each grid point, the last loop through it. */
    size_t loop, steps;
} walk;

static int sign(double value) {
    return (value > 0) - (value < 0);
}

/* In the numbers written, the solid side is a quarter turn from +x towards +y. */
static const tmxc_building *beside(const walk *state, int x, int y, int dx, int dy, int side) {
    int column = x + (dx - side * dy - 1) / 2;
    int row = y + (dy + side * dx - 1) / 2;
    return tmxc_building_at(state->colliders, column,
                            state->colliders->y_up ? state->grid->height - 1 - row : row);
}

/* Returns the loop's area. */
static double check_loop(walk *state, const tmxc_building *building, const tmxc_chain *chain) {
    size_t count = chain->point_count;
    REQUIRE(chain->loop && count >= 4 && chain->segment_count == count);
    double area = 0;
    state->loop++;
    for (size_t i = 0; i < count; i++) {
        tmxc_point from = chain->points[i];
        tmxc_point to = chain->points[(i + 1) % count];
        int dx = sign(to.x - from.x);
        int dy = sign(to.y - from.y);
        REQUIRE(!dx != !dy && !dx != (chain->points[(i + 2) % count].x == to.x));
        for (int x = (int)from.x, y = (int)from.y; x != to.x || y != to.y; x += dx, y += dy) {
            size_t *visit = &state->visits[y * (state->grid->width + 1) + x];
            REQUIRE(*visit != state->loop);
            *visit = state->loop;
            REQUIRE(beside(state, x, y, dx, dy, 1) == building && !beside(state, x, y, dx, dy, -1));
            state->steps++;
        }
        area += (from.x * to.y - to.x * from.y) / 2;
    }
    REQUIRE(chain->hole == (area < 0));
    return area;
}

static void check_chains(const tmxc_grid *grid, bool y_up, bool diagonal) {
    static walk state;
    tmxc_colliders *colliders =
        build_with(grid, (const char *const[]){"shape", "chains", "y-up", y_up ? "true" : "false",
                                               "connectivity", diagonal ? "8" : "4", NULL});
    state.grid = grid;
    state.colliders = colliders;
    state.steps = 0;
    for (size_t b = 0; b < colliders->building_count; b++) {
        const tmxc_building *building = &colliders->buildings[b];
        double area = 0;
        for (size_t i = 0; i < building->chain_count; i++) {
            area += check_loop(&state, building, &building->chains[i]);
        }
        REQUIRE(area == (double)building->cell_count && !building->box_count);
    }
    size_t edges = 0;
    for (int y = 0; y <= grid->height; y++) {
        for (int x = 0; x <= grid->width; x++) {
            edges += is_solid(grid, x, y) != is_solid(grid, x - 1, y);
            edges += is_solid(grid, x, y) != is_solid(grid, x, y - 1);
        }
    }
    REQUIRE(state.steps == edges);
    tmxc_colliders_free(colliders);
}

static void every_4x4_grid(void **state) {
    (void)state;
    for (uint32_t bits = 0; bits < 65536; bits++) {
        uint8_t cells[16];
        tmxc_grid grid = grid_of_bits(cells, bits);
        check_chains(&grid, bits % 3 == 0, bits % 5 == 0);
    }
}

static void random_grids(void **state) {
    (void)state;
    static uint8_t cells[MOST_RANDOM_CELLS];
    uint64_t seed = 4;
    for (int round = 0; round < 300; round++) {
        tmxc_grid grid = random_grid(cells, &seed);
        check_chains(&grid, round % 2, round % 3 == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_4x4_grid),
        cmocka_unit_test(random_grids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
