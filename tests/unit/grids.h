/* Grids for the tests of merging and outlines. */
#ifndef TESTS_GRIDS_H
#define TESTS_GRIDS_H

#include "unit.h"

static inline bool is_solid(const tmxc_grid *grid, int x, int y) {
    return x >= 0 && x < grid->width && y >= 0 && y < grid->height &&
           grid->cells[(size_t)y * (size_t)grid->width + (size_t)x];
}

/* `settings` is names and values in turn, up to a NULL. */
static inline tmxc_colliders *build_with(const tmxc_grid *grid, const char *const *settings) {
    tmxc_settings *given = tmxc_settings_new(NULL);
    for (; *settings; settings += 2) {
        REQUIRE(given && tmxc_settings_set(given, settings[0], settings[1], NULL));
    }
    tmxc_colliders *colliders = tmxc_build_grid(grid, given, NULL);
    tmxc_settings_free(given);
    REQUIRE(colliders);
    return colliders;
}

static inline tmxc_grid grid_of_bits(uint8_t cells[16], uint32_t bits) {
    for (int cell = 0; cell < 16; cell++) {
        cells[cell] = bits >> cell & 1;
    }
    return (tmxc_grid){sizeof(tmxc_grid), cells, 4, 4};
}

enum { MOST_RANDOM_CELLS = 300 * 40 };

/* Thin noise has small buildings, and dense noise has long chords and many holes. */
static inline tmxc_grid random_grid(uint8_t cells[MOST_RANDOM_CELLS], uint64_t *seed) {
    static const uint32_t densities[] = {300, 500, 600, 750, 900, 970, 995};
    tmxc_grid grid = {sizeof grid, cells,
                      1 + (int)random_below(seed, random_below(seed, 2) ? 300 : 30),
                      1 + (int)random_below(seed, 40)};
    uint32_t density = densities[random_below(seed, 7)];
    for (int cell = 0; cell < grid.width * grid.height; cell++) {
        cells[cell] = random_below(seed, 1000) < density;
    }
    return grid;
}

#endif
