/* Checks the `optimal` merge against brute force, and against a plain matching of all chords. */
#include "grids.h"

#include "geometry/rects/crossings.h"

static const char *const optimal[] = {"merge", "optimal", NULL};

/* Each solid cell is covered once, and no floor has a seam. Returns the number of boxes. */
static size_t check_boxes(const tmxc_grid *grid, const char *const *settings) {
    tmxc_colliders *colliders = build_with(grid, settings);
    size_t size = (size_t)grid->width * (size_t)grid->height;
    uint8_t *covered = calloc(size, 1);
    REQUIRE(covered);
    for (size_t i = 0; i < colliders->box_count; i++) {
        tmxc_rect box = colliders->boxes[i].cells;
        for (int y = box.y; y < box.y + box.height; y++) {
            for (int x = box.x; x < box.x + box.width; x++) {
                REQUIRE(is_solid(grid, x, y) && !covered[y * grid->width + x]++);
            }
        }
        REQUIRE(!is_solid(grid, box.x - 1, box.y) || is_solid(grid, box.x - 1, box.y - 1) ||
                is_solid(grid, box.x, box.y - 1));
    }
    REQUIRE(memcmp(covered, grid->cells, size) == 0);
    size_t count = colliders->box_count;
    free(covered);
    tmxc_colliders_free(colliders);
    return count;
}

/* Dynamic programming: tries each rectangle at the first cell, and looks up what it leaves. */
static void every_4x4_grid_agrees_with_brute_force(void **state) {
    (void)state;
    static uint8_t fewest[65536];
    for (uint32_t bits = 1; bits < 65536; bits++) {
        int first = 0;
        while (!(bits >> first & 1)) {
            first++;
        }
        fewest[bits] = 16;
        for (int width = 1; first % 4 + width <= 4; width++) {
            uint32_t box = 0;
            for (int row = first; row < 16; row += 4) {
                box |= ((1U << width) - 1) << row;
                if ((bits & box) == box && fewest[bits ^ box] + 1 < fewest[bits]) {
                    fewest[bits] = (uint8_t)(fewest[bits ^ box] + 1);
                }
            }
        }
        uint8_t cells[16];
        tmxc_grid grid = grid_of_bits(cells, bits);
        REQUIRE(check_boxes(&grid, optimal) == fewest[bits]);
    }
}

typedef struct {
    int line, from, to, mate, seen;
} chord;

typedef struct {
    chord items[MOST_RANDOM_CELLS];
    int count;
} chords;

static int solid_around(const tmxc_grid *grid, int x, int y) {
    return is_solid(grid, x - 1, y - 1) + is_solid(grid, x, y - 1) + is_solid(grid, x - 1, y) +
           is_solid(grid, x, y);
}

static void add_chord(const tmxc_grid *grid, int x, int y, int down, chords *found) {
    int length = 0;
    do {
        int cell_x = x + !down * length;
        int cell_y = y + down * length;
        if (!is_solid(grid, cell_x, cell_y) || !is_solid(grid, cell_x - down, cell_y - !down)) {
            return;
        }
        length++;
    } while (solid_around(grid, x + !down * length, y + down * length) != 3);
    int from = down ? y : x;
    found->items[found->count++] = (chord){down ? x : y, from, from + length, -1, -1};
}

static bool find_mate(const chords *down, chords *across, int index, int round) {
    const chord *own = &down->items[index];
    for (chord *other = across->items; other < across->items + across->count; other++) {
        if (other->seen != round && other->line >= own->from && other->line <= own->to &&
            own->line >= other->from && own->line <= other->to) {
            other->seen = round;
            if (other->mate < 0 || find_mate(down, across, other->mate, round)) {
                other->mate = index;
                return true;
            }
        }
    }
    return false;
}

/* Rectangles have four corners each. A cut adds four, but a chord takes two concave corners. */
static size_t count_slowly(const tmxc_grid *grid) {
    static chords across;
    static chords down;
    across.count = down.count = 0;
    int corners = 0;
    for (int y = 0; y <= grid->height; y++) {
        for (int x = 0; x <= grid->width; x++) {
            int around = solid_around(grid, x, y);
            bool is_pinch = around == 2 && is_solid(grid, x, y) == is_solid(grid, x - 1, y - 1);
            corners += is_pinch ? 2 : around % 2 * around;
            if (around == 3) {
                add_chord(grid, x, y, 0, &across);
                add_chord(grid, x, y, 1, &down);
            }
        }
    }
    int independent = across.count + down.count;
    for (int i = 0; i < down.count; i++) {
        independent -= find_mate(&down, &across, i, i);
    }
    return (size_t)(corners / 4 - independent);
}

static void random_grids_have_the_fewest_boxes_and_whole_floors(void **state) {
    (void)state;
    static uint8_t cells[MOST_RANDOM_CELLS];
    uint64_t seed = 3;
    for (int round = 0; round < 150; round++) {
        tmxc_grid grid = random_grid(cells, &seed);
        size_t count = check_boxes(&grid, optimal);
        assert_int_equal(count, count_slowly(&grid));
        REQUIRE(count <= check_boxes(&grid, (const char *const[]){NULL}));
    }
}

static void of_equal_choices_it_takes_the_horizontal_chords(void **state) {
    (void)state;
    static const uint8_t plus[] = {0, 1, 0, 1, 1, 1, 0, 1, 0};
    tmxc_colliders *colliders = build_with(&(tmxc_grid){sizeof(tmxc_grid), plus, 3, 3}, optimal);
    REQUIRE(colliders->box_count == 3);
    assert_memory_equal(&colliders->boxes[1].cells, (&(tmxc_rect){0, 1, 3, 1}), sizeof(tmxc_rect));
    tmxc_colliders_free(colliders);
}

/* With a notch in every other cell of its edge, each of 2,000 chords crosses 1,000 others. */
static void a_hall_in_which_all_chords_cross(void **state) {
    (void)state;
    enum { SIZE = 1003 };
    static uint8_t cells[SIZE][SIZE];
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            bool is_edge = x % (SIZE - 1) == 0 || y % (SIZE - 1) == 0;
            cells[y][x] = !is_edge || (x + y) % 2;
        }
    }
    /* A strip for each of the 1,001 inner rows, and 501 teeth on the top and on the bottom. */
    assert_int_equal(
        check_boxes(&(tmxc_grid){sizeof(tmxc_grid), &cells[0][0], SIZE, SIZE}, optimal),
        1001 + 2 * 501);
}

/* The set is unique, so it must not matter which kind of phase finds the matching. */
static void either_kind_of_phase_gives_the_same_set(void **state) {
    (void)state;
    enum { COUNT = 300 };
    static tmxi_chord items[2][COUNT];
    uint64_t seed = 5;
    for (int round = 0; round < 200; round++) {
        for (int i = 0; i < 2 * COUNT; i++) {
            int32_t from = (int32_t)random_below(&seed, COUNT) - COUNT / 2;
            items[i % 2][i / 2] =
                (tmxi_chord){i / 2 - COUNT / 2, from,
                             from + 1 + (int32_t)random_below(&seed, i % 23 ? 70 : 600)};
        }
        tmxi_chords lists[] = {{items[0], COUNT}, {items[1], COUNT}};
        tmxi_crossings left = {0};
        tmxi_crossings right = {0};
        bool chosen[3][COUNT];
        REQUIRE(tmxi_find_crossings(&lists[0], &lists[1], &left) &&
                tmxi_find_crossings(&lists[1], &lists[0], &right) &&
                tmxi_independent_set(&left.side, &right.side, 0, chosen[0]) &&
                tmxi_independent_set(&left.side, &right.side, 1, chosen[1]) &&
                tmxi_independent_set(&left.side, &right.side, UINT32_MAX, chosen[2]));
        assert_memory_equal(chosen[0], chosen[1], COUNT);
        assert_memory_equal(chosen[0], chosen[2], COUNT);
        tmxi_crossings_free(&left);
        tmxi_crossings_free(&right);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_4x4_grid_agrees_with_brute_force),
        cmocka_unit_test(random_grids_have_the_fewest_boxes_and_whole_floors),
        cmocka_unit_test(of_equal_choices_it_takes_the_horizontal_chords),
        cmocka_unit_test(either_kind_of_phase_gives_the_same_set),
        cmocka_unit_test(a_hall_in_which_all_chords_cross),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
