#include "extract/map_cells.h"

#include "base/direction.h"
#include "extract/judge.h"
#include "extract/limits.h"

static bool paint_rect(tmxi_extractor *state, tmxi_rect cells, uint32_t tag,
                       tmxi_painting *painting, tmxi_paint_totals *so_far) {
    if (cells.width <= 0 || cells.height <= 0) {
        return true;
    }
    so_far->words += (uint64_t)cells.height * ((uint64_t)cells.width / 64 + 1);
    bool ok = tmxi_check_run_count(state->map, so_far->words, state->error);
    for (int32_t y = cells.y; ok && y < cells.y + cells.height; y++) {
        ok = tmxi_grid_paint(&painting->grid, cells.x, y, cells.width, tag) ||
             tmxi_no_memory(state->error);
    }
    return ok;
}

static void warn_of_infinite(const tmxi_extractor *state, const char *setting, const char *lost) {
    tmxi_warn(&state->map->reporter, TMXI_ABOUT(TMXI_NO_EDGES, .setting = setting),
              "the map is infinite, so %s; untick Infinite in its properties, or paint those walls",
              lost);
}

static bool asks_for_map(const tmxi_extractor *state) {
    bool asks = false;
    for (size_t i = 0; i < state->options->rules[TMXI_SOLID].count; i++) {
        tmxi_bound_rule *rule = &state->rules[TMXI_SOLID][i];
        if (rule->count == 1 && rule->terms->term->kind == TMXI_TERM_MAP) {
            asks = rule->has_matched = true;
        }
    }
    return asks;
}

/* Messages need a layer, and these cells have none. */
static tmxi_material_source source_of(const char *words) {
    static const tmxi_layer none = {.name = "@map"};
    return (tmxi_material_source){.owner = {.words = words, .layer = &none},
                                  .turn = tmxi_translate(0, 0)};
}

bool tmxi_paint_map_cells(tmxi_extractor *state, tmxi_painting *painting,
                          tmxi_paint_totals *so_far) {
    const tmxi_map *map = state->map;
    if (!asks_for_map(state)) {
        return true;
    }
    if (map->infinite) {
        warn_of_infinite(state, "solid", "@map has no cells");
        return true;
    }
    tmxi_thing cell = {0};
    tmxi_decision decision;
    if (!tmxi_judge(state, &cell, &(tmxi_decision){0}, &decision) ||
        !tmxi_explain(state, &cell, &decision)) {
        return false;
    }
    state->sources->fills_map = decision.is_solid;
    tmxi_tile_collider collider = {.is_separate = decision.more[TMXI_OF_BUILDING] != NULL};
    return !decision.is_solid ||
           (tmxi_check_map_size(map, "solid", state->error) &&
            tmxi_find_material_of(state, &cell, source_of("the map"), &collider.whole) &&
            (TMXI_PUSH(painting->colliders, collider) || tmxi_no_memory(state->error)) &&
            paint_rect(state, (tmxi_rect){0, 0, map->width, map->height}, TMXI_FIRST_COLLIDER,
                       painting, so_far));
}

bool tmxi_paint_border(tmxi_extractor *state, tmxi_painting *painting, tmxi_paint_totals *so_far) {
    const tmxi_map *map = state->map;
    const tmxi_lattice *lattice = &state->solids->layout.lattice;
    unsigned sides = (unsigned)state->options->border;
    if (sides && map->infinite) {
        warn_of_infinite(state, "border", "it gets no border");
    }
    if (!sides || map->infinite) {
        return true;
    }
    int32_t thickness[TMXI_DIRECTIONS];
    for (tmxi_direction side = 0; side < TMXI_DIRECTIONS; side++) {
        /* The diamonds of one line meet only at their tips, so it takes two lines to make a wall.
         */
        bool is_line = lattice->kind == TMXI_DIAMOND &&
                       lattice->has_columns == tmxi_direction_is_sideways(side);
        thickness[side] = sides >> side & 1 ? 1 + is_line : 0;
    }
    tmxi_material_source source = source_of("the border");
    uint32_t material = 0;
    state->sources->has_border = true;
    bool ok = tmxi_check_map_size(map, "border", state->error) &&
              tmxi_find_material(state, &source, &material);
    int32_t left = thickness[TMXI_LEFT];
    int32_t width = ok ? left + map->width + thickness[TMXI_RIGHT] : 0;
    const tmxi_rect walls[] = {{-left, -thickness[TMXI_UP], width, thickness[TMXI_UP]},
                               {-left, 0, left, map->height},
                               {map->width, 0, thickness[TMXI_RIGHT], map->height},
                               {-left, map->height, width, thickness[TMXI_DOWN]}};
    for (size_t i = 0; ok && i < TMXI_COUNT(walls); i++) {
        ok = paint_rect(state, walls[i], material, painting, so_far);
    }
    return ok && (tmxi_grid_normalize(&painting->grid) || tmxi_no_memory(state->error));
}
