/* The stages by themselves, with no map and no settings. */
#include "unit.h"

#include "geometry/contracts.h"

enum { SIDE = 12, ROUNDS = 200 };

static const tmxi_reporter silent = {.file = "grid"};

static tmxi_solids random_solids(uint64_t *seed) {
    uint8_t cells[SIDE * SIDE] = {1};
    for (size_t i = 1; i < sizeof cells; i++) {
        cells[i] = random_below(seed, 5) < 3;
    }
    tmxc_grid grid = {.cells = cells,
                      .width = SIDE,
                      .height = SIDE,
                      .stride = SIDE,
                      .tile_width = 16,
                      .tile_height = 8};
    tmxi_solids solids = {0};
    REQUIRE(tmxi_solids_of_grid(&grid, random_below(seed, 2), &solids));
    return solids;
}

/* In square pixels. A hole counts against it. */
static double area_of(const tmxi_geometry *geometry, size_t building) {
    double area = 0;
    for (size_t i = tmxi_first_collider(geometry, building, TMXI_BOXES);
         i < tmxi_first_collider(geometry, building, TMXI_KINDS); i++) {
        tmxi_collider collider = tmxi_collider_at(geometry, building, i);
        area += collider.size.x * collider.size.y;
        for (size_t point = 0; point < collider.point_count; point++) {
            area += tmxi_cross(tmxi_collider_point(&collider, point),
                               tmxi_collider_point(&collider, point + 1)) /
                    2;
        }
    }
    return area;
}

static void one_set_of_solids_serves_every_choice(void **state) {
    (void)state;
    uint64_t seed = 14;
    for (int round = 0; round < ROUNDS; round++) {
        tmxi_solids solids = random_solids(&seed);
        for (int choice = 0; choice <= TMXI_MERGE_MODES; choice++) {
            tmxi_seam_finder seams = {0};
            tmxi_shape_options options = {.merge = (tmxi_merge_mode)(choice % TMXI_MERGE_MODES),
                                          .style = choice == TMXI_MERGE_MODES ? TMXI_MAKES_CHAINS
                                                                              : TMXI_MAKES_BOXES,
                                          .metre = 16,
                                          .seams = &seams};
            tmxi_geometry geometry;
            tmxi_stats stats = {0};
            tmxc_error error;
            REQUIRE(tmxi_geometry_make(&solids, options, &silent, &geometry, &error) &&
                    tmxi_stats_of(&solids, options, NULL, &stats, &error));
            assert_true(tmxi_solids_are_valid(&solids) && tmxi_geometry_is_valid(&geometry));
            assert_memory_equal(stats.shapes, geometry.stats.shapes, sizeof stats.shapes);
            assert_memory_equal(stats.seams.counts, geometry.stats.seams.counts,
                                sizeof stats.seams.counts);
            tmxi_seam_finder_free(&seams);
            for (size_t i = 0; i < solids.building_count; i++) {
                assert_true(area_of(&geometry, i) ==
                            (double)tmxi_building_at(&solids, i)->cell_count * 16 * 8);
            }
            tmxi_geometry_free(&geometry);
        }
        tmxi_solids_free(&solids);
    }
}

static void the_contracts_notice_a_fault(void **state) {
    (void)state;
    uint64_t seed = 1;
    tmxi_solids solids = random_solids(&seed);
    tmxi_geometry geometry;
    tmxc_error error;
    REQUIRE(
        tmxi_geometry_make(&solids, (tmxi_shape_options){.metre = 16}, &silent, &geometry, &error));
    geometry.layers[0].boxes.items[0].cells.width = 0;
    assert_false(tmxi_geometry_is_valid(&geometry));
    solids.layers.items[0].cells.items[0].y = SIDE;
    assert_false(tmxi_solids_are_valid(&solids));
    tmxi_geometry_free(&geometry);
    tmxi_solids_free(&solids);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_set_of_solids_serves_every_choice),
        cmocka_unit_test(the_contracts_notice_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
