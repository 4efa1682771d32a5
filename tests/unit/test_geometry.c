/* Labelling and merging, against a slow, literal version of each that visits single cells. */
#include "grids.h"

#include "geometry/grid/grid.h"
#include "geometry/grid/runs.h"

enum { MAX_CELLS = 200 * 40, HORIZONTAL = 0, VERTICAL, BEST, NONE, MODES };

typedef struct {
    int width, height;
    uint8_t cells[MAX_CELLS];
    int labels[MAX_CELLS]; /* From 1; 0 is empty. */
    int building_count;
} picture;

typedef struct {
    tmxc_rect rects[MAX_CELLS];
    int count;
} cover;

static void flood(picture *grid, int start, int connectivity) {
    static int stack[MAX_CELLS];
    int size = 0;
    grid->labels[stack[size++] = start] = ++grid->building_count;
    while (size) {
        int cell = stack[--size];
        for (int around = 0; around < 9; around++) {
            int x = cell % grid->width + around % 3 - 1;
            int y = cell / grid->width + around / 3 - 1;
            int next = y * grid->width + x;
            if ((connectivity == 8 || around % 2) && x >= 0 && x < grid->width && y >= 0 &&
                y < grid->height && grid->cells[next] && !grid->labels[next]) {
                grid->labels[stack[size++] = next] = grid->building_count;
            }
        }
    }
}

static void label_slowly(picture *grid, int connectivity) {
    int count = grid->width * grid->height;
    memset(grid->labels, 0, (size_t)count * sizeof(int));
    grid->building_count = 0;
    for (int cell = 0; cell < count; cell++) {
        if (grid->cells[cell] && !grid->labels[cell]) {
            flood(grid, cell, connectivity);
        }
    }
}

static bool is_free(const picture *grid, const uint8_t *free_cells, tmxc_rect rect) {
    bool all = rect.x + rect.width <= grid->width && rect.y + rect.height <= grid->height;
    for (int i = 0; all && i < rect.width * rect.height; i++) {
        all = free_cells[(rect.y + i / rect.width) * grid->width + rect.x + i % rect.width];
    }
    return all;
}

static void merge_slowly(const picture *grid, int mode, cover *result) {
    static uint8_t free_cells[MAX_CELLS];
    int count = grid->width * grid->height;
    memcpy(free_cells, grid->cells, (size_t)count);
    result->count = 0;
    for (int cell = 0; cell < count; cell++) {
        if (!free_cells[cell]) {
            continue;
        }
        tmxc_rect rect = {cell % grid->width, cell / grid->width, 1, 1};
        for (int turn = 0; turn < 2 && mode != NONE; turn++) {
            int32_t *side = (turn == 0) == (mode == HORIZONTAL) ? &rect.width : &rect.height;
            do {
                ++*side;
            } while (is_free(grid, free_cells, rect));
            --*side;
        }
        for (int y = rect.y; y < rect.y + rect.height; y++) {
            memset(&free_cells[y * grid->width + rect.x], 0, (size_t)rect.width);
        }
        result->rects[result->count++] = rect;
    }
}

static int rects_of(const picture *grid, const cover *all, int label, tmxc_rect *rects) {
    int count = 0;
    for (int i = 0; i < all->count; i++) {
        if (grid->labels[all->rects[i].y * grid->width + all->rects[i].x] == label) {
            rects[count++] = all->rects[i];
        }
    }
    return count;
}

static void check_building(const picture *grid, const tmxc_building *building, int label) {
    tmxc_rect corners = {INT32_MAX, INT32_MAX, 0, 0};
    uint64_t count = 0;
    char id[32] = "";
    for (int cell = 0; cell < grid->width * grid->height; cell++) {
        int x = cell % grid->width;
        int y = cell / grid->width;
        if (grid->labels[cell] == label) {
            if (!count++) {
                snprintf(id, sizeof id, "%d,%d", x, y);
                corners.y = y;
            }
            corners.x = x < corners.x ? x : corners.x;
            corners.width = x >= corners.width ? x + 1 : corners.width;
            corners.height = y + 1;
        }
    }
    tmxc_rect bounds = {corners.x, corners.y, corners.width - corners.x,
                        corners.height - corners.y};
    assert_string_equal(building->id, id);
    assert_int_equal(building->cell_count, count);
    assert_memory_equal(&building->bounds, &bounds, sizeof bounds);
}

/* Each solid cell is covered once, no empty cell is, and no box spans two buildings. */
static void check_cover(const picture *grid, const tmxc_colliders *colliders) {
    static int owners[MAX_CELLS];
    int count = grid->width * grid->height;
    memset(owners, 0, (size_t)count * sizeof(int));
    assert_int_equal(colliders->building_count, grid->building_count);
    for (size_t b = 0; b < colliders->building_count; b++) {
        for (size_t i = 0; i < colliders->buildings[b].box_count; i++) {
            tmxc_rect rect = colliders->buildings[b].boxes[i].cells;
            REQUIRE(rect.x >= 0 && rect.width > 0 && rect.x + rect.width <= grid->width);
            REQUIRE(rect.y >= 0 && rect.height > 0 && rect.y + rect.height <= grid->height);
            for (int at = 0; at < rect.width * rect.height; at++) {
                int *owner =
                    &owners[(rect.y + at / rect.width) * grid->width + rect.x + at % rect.width];
                REQUIRE(!*owner);
                *owner = (int)b + 1;
            }
        }
    }
    for (int cell = 0; cell < count; cell++) {
        REQUIRE(owners[cell] == grid->labels[cell]);
        REQUIRE(tmxc_building_at(colliders, cell % grid->width, cell / grid->width) ==
                (owners[cell] ? &colliders->buildings[owners[cell] - 1] : NULL));
    }
}

static tmxc_colliders *build(const picture *grid, int mode, int connectivity) {
    static const char *const modes[] = {"horizontal", "vertical", "best", "none"};
    return build_with(&(tmxc_grid){sizeof(tmxc_grid), grid->cells, grid->width, grid->height},
                      (const char *const[]){"merge", modes[mode], "connectivity",
                                            connectivity == 8 ? "8" : "4", NULL});
}

static void check_grid(picture *grid, int connectivity) {
    static cover covers[MODES];
    static tmxc_rect rects[MAX_CELLS];
    label_slowly(grid, connectivity);
    for (int mode = 0; mode < MODES; mode++) {
        merge_slowly(grid, mode, &covers[mode]);
        tmxc_colliders *colliders = build(grid, mode, connectivity);
        check_cover(grid, colliders);
        for (int label = 1; label <= grid->building_count; label++) {
            const tmxc_building *building = &colliders->buildings[label - 1];
            int chosen = mode;
            if (mode == BEST) {
                int vertical = rects_of(grid, &covers[VERTICAL], label, rects);
                chosen = vertical < rects_of(grid, &covers[HORIZONTAL], label, rects);
                check_building(grid, building, label);
            }
            int count = rects_of(grid, &covers[chosen], label, rects);
            REQUIRE(building->box_count == (size_t)count);
            for (int i = 0; i < count; i++) {
                REQUIRE(memcmp(&building->boxes[i].cells, &rects[i], sizeof rects[i]) == 0);
            }
        }
        tmxc_colliders_free(colliders);
    }
}

static void every_4x4_grid(void **state) {
    (void)state;
    static picture grid = {.width = 4, .height = 4};
    for (uint32_t bits = 0; bits < 65536; bits++) {
        for (int cell = 0; cell < 16; cell++) {
            grid.cells[cell] = bits >> cell & 1;
        }
        check_grid(&grid, 4);
        check_grid(&grid, 8);
    }
}

static void random_grids_around_word_edges(void **state) {
    (void)state;
    static const int widths[] = {1, 2, 7, 31, 62, 63, 64, 65, 66, 127, 128, 129, 200};
    static picture grid;
    uint64_t seed = 1;
    for (int round = 0; round < 260; round++) {
        grid.width = widths[round % 13];
        grid.height = 1 + (int)random_below(&seed, 24);
        uint32_t density = round % 4 ? 10 + random_below(&seed, 90) : 98;
        for (int cell = 0; cell < grid.width * grid.height; cell++) {
            grid.cells[cell] = random_below(&seed, 100) < density;
        }
        check_grid(&grid, round % 3 ? 4 : 8);
    }
}

/* Teeth that are joined only in the last row are the worst case for union-find. */
static void a_wide_comb_is_one_building(void **state) {
    (void)state;
    enum { WIDTH = 400001 };
    static uint8_t cells[3][WIDTH];
    for (int x = 0; x < WIDTH; x++) {
        cells[0][x] = cells[1][x] = x % 2 == 0;
        cells[2][x] = 1;
    }
    tmxc_colliders *colliders =
        tmxc_build_grid(&(tmxc_grid){sizeof(tmxc_grid), &cells[0][0], WIDTH, 3}, NULL, NULL);
    REQUIRE(colliders);
    assert_int_equal(colliders->building_count, 1);
    assert_int_equal(colliders->box_count, WIDTH);
    tmxc_colliders_free(colliders);
}

static void the_last_stroke_on_a_cell_wins_in_any_order(void **state) {
    (void)state;
    enum { REACH = 150, ROWS = 6 };
    uint64_t seed = 2;
    for (int round = 0; round < 200; round++) {
        uint8_t cells[ROWS][2 * REACH] = {{0}}; /* A tag, plus 1. */
        tmxi_grid grid = {0};
        for (int stroke = 0; stroke < 40; stroke++) {
            int y = (int)random_below(&seed, ROWS);
            int x = (int)random_below(&seed, 2 * REACH);
            int length = 1 + (int)random_below(&seed, (uint32_t)(2 * REACH - x));
            uint32_t tag = random_below(&seed, 4) - 1; /* Or TMXI_ERASED. */
            memset(&cells[y][x], (uint8_t)(tag + 1), (size_t)length);
            REQUIRE(tmxi_grid_paint(&grid, x - REACH, y - ROWS / 2, length, tag));
        }
        tmxi_runs runs = {0};
        tmxi_runs tagged = {0};
        REQUIRE(tmxi_grid_normalize(&grid) && tmxi_grid_runs(&grid, &runs));
        for (int cell = 0; cell < ROWS * 2 * REACH; cell++) {
            int x = cell % (2 * REACH);
            int y = cell / (2 * REACH);
            const tmxi_run *run = tmxi_run_at(&runs, x - REACH, y - ROWS / 2);
            REQUIRE((run != NULL) == (cells[y][x] != 0));
            REQUIRE(tmxi_grid_tag_at(&grid, 0, x - REACH, y - ROWS / 2) + 1 == cells[y][x]);
            REQUIRE(!run || !tmxi_run_at(&runs, run->end, run->y));
        }
        REQUIRE(tmxi_grid_tagged_runs(&grid, &tagged));
        for (int cell = 0; cell < 3 * ROWS * 2 * REACH; cell++) {
            int x = cell % (2 * REACH);
            int y = cell / (2 * REACH) % ROWS;
            tmxi_runs own = tmxi_runs_of(&tagged, (uint32_t)(cell / (ROWS * 2 * REACH)));
            const tmxi_run *run = tmxi_run_at(&own, x - REACH, y - ROWS / 2);
            REQUIRE((run != NULL) == (cells[y][x] == 1 + cell / (ROWS * 2 * REACH)));
            REQUIRE(!run || !tmxi_run_at(&own, run->end, run->y));
        }
        free(runs.items);
        free(tagged.items);
        tmxi_grid_free(&grid);
    }
}

static void a_run_is_found_from_anywhere(void **state) {
    (void)state;
    tmxi_run items[60];
    for (int32_t i = 0; i < 60; i++) {
        items[i] = (tmxi_run){i / 6 * 2, i % 6 * 3, i % 6 * 3 + 2};
    }
    tmxi_runs runs = {items, 60, 0};
    for (size_t start = 0; start <= runs.count; start++) {
        for (int32_t cell = 0; cell < 22 * 20; cell++) {
            int32_t x = cell % 20 - 1;
            int32_t y = cell / 20 - 1;
            bool is_solid = x >= 0 && x < 18 && x % 3 < 2 && y >= 0 && y < 20 && y % 2 == 0;
            size_t near = start;
            assert_ptr_equal(tmxi_run_near(&runs, x, y, &near),
                             is_solid ? &items[y * 3 + x / 3] : NULL);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_is_found_from_anywhere),
        cmocka_unit_test(every_4x4_grid),
        cmocka_unit_test(random_grids_around_word_edges),
        cmocka_unit_test(a_wide_comb_is_one_building),
        cmocka_unit_test(the_last_stroke_on_a_cell_wins_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
