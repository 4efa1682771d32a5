#include "render/legend.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"
#include "render/font.h"

enum { SWATCH = 14, SWATCH_GAP = 8, ENTRY_GAP = 24, MOST_MATERIALS = 24 };

#define GREY 0xFF596273U

/* No red, which is for seams. Neighbours in the list are far apart in hue. */
tmxi_colour tmxi_building_colour(size_t index, uint32_t alpha) {
    static const tmxi_colour colours[] = {0x3D9BFF, 0xFF9F2E, 0x2ED9A3, 0xC77DFF,
                                          0xF5DE3B, 0x2ECFEF, 0xFF7AC8, 0x9BE040,
                                          0x7C7CFF, 0xFF8A65, 0xE14FE8};
    return alpha << 24 | colours[index % TMXI_COUNT(colours)];
}

/* The hatching tells materials apart even where their colours cannot. */
tmxi_material_style tmxi_material_style_at(const tmxi_geometry *geometry, size_t index) {
    static const tmxi_colour colours[] = {0xFF7DF3FF, 0xFFFFE45C, 0xFFFF9EE6, 0xFFA4FF7A,
                                          0xFFFFB36B, 0xFFC3B5FF, 0xFFFFFFFF};
    static const unsigned hatches[] = {
        TMXI_RISING,  TMXI_VERTICAL,   TMXI_RISING | TMXI_FALLING,
        TMXI_FALLING, TMXI_HORIZONTAL, TMXI_HORIZONTAL | TMXI_VERTICAL};
    return tmxi_material_is_default(&geometry->materials[index])
               ? (tmxi_material_style){.colour = TMXI_WHITE, .hatch = 0}
               : (tmxi_material_style){.colour = colours[index % TMXI_COUNT(colours)],
                                       .hatch = hatches[index % TMXI_COUNT(hatches)]};
}

void tmxi_mark_seams(tmxi_backend *backend, const tmxi_contours *contours, double width) {
    backend->stroke(backend, contours, TMXI_WHITE, width);
    backend->stroke(backend, contours, 0xFFFF1F3DU, width * 0.75);
}

static size_t letters_in(const char *text) {
    size_t count = 0;
    for (; *text; count++) {
        tmxi_text_next(&text);
    }
    return count;
}

const char *tmxi_text_within(tmxi_buffer *text, double room) {
    size_t most = (size_t)fmax(room / (TMXI_TEXT_SIZE * TMXI_LETTER_WIDTH) + 0.01, 4);
    if (!*tmxi_buffer_text(text)) {
        return "";
    }
    tmxi_text_make_printable(text->data);
    if (letters_in(text->data) > most) {
        const char *end = text->data;
        for (size_t i = 0; i < most - 3; i++) {
            tmxi_text_next(&end);
        }
        text->size = (size_t)(end - text->data);
        tmxi_put(text, "...");
    }
    return tmxi_buffer_text(text);
}

/* Entries are laid out from left to right, and wrap like text. */
typedef struct {
    tmxi_backend *backend;
    tmxi_contours *contours;
    tmxi_point corner, next;
    double width;
    tmxi_buffer words;
} flow;

/* Writes the words so far. Gives whether to draw, with the outline of their swatch as the contours.
 */
static bool add_entry(flow *state) {
    const char *words = tmxi_text_within(&state->words, state->width - SWATCH - SWATCH_GAP);
    double width =
        SWATCH + SWATCH_GAP + (double)letters_in(words) * TMXI_TEXT_SIZE * TMXI_LETTER_WIDTH;
    if (state->next.x > 0 && state->next.x + width > state->width) {
        state->next = (tmxi_point){0, state->next.y + TMXI_LINE_HEIGHT};
    }
    tmxi_point at = tmxi_plus(state->corner, state->next);
    state->next.x += round(width) + ENTRY_GAP;
    if (state->backend) {
        state->backend->text(state->backend, (tmxi_point){at.x + SWATCH + SWATCH_GAP, at.y + 16},
                             TMXI_TEXT_SIZE, TMXI_INK, words);
    }
    state->contours->failed |= state->words.failed;
    state->words.size = 0;
    state->contours->view = tmxi_translate(at.x, at.y + 4);
    tmxi_contours_clear(state->contours);
    tmxi_contours_box(state->contours, (tmxi_point){0.5, 0.5},
                      (tmxi_point){SWATCH - 1, SWATCH - 1});
    return state->backend != NULL;
}

static void add_buildings(flow *state, const tmxi_solids *solids) {
    tmxi_put_format(&state->words, "%zu building%s, %" PRIu64 " solid cell%s",
                    solids->building_count, tmxi_plural(solids->building_count), solids->cell_count,
                    tmxi_plural(solids->cell_count));
    bool draws = add_entry(state);
    for (size_t i = 0; draws && i < 4; i++) {
        double half = SWATCH / 2.0;
        tmxi_contours_clear(state->contours);
        tmxi_contours_box(state->contours, (tmxi_point){i & 1 ? half : 0, i & 2 ? half : 0},
                          (tmxi_point){half, half});
        state->backend->fill(state->backend, state->contours, tmxi_building_colour(i, 255), 0);
    }
}

static void add_style(flow *state, tmxi_material_style style) {
    if (add_entry(state)) {
        state->backend->fill(state->backend, state->contours, GREY, 0);
        if (style.hatch) {
            state->backend->fill(state->backend, state->contours, style.colour, style.hatch);
        }
        state->backend->stroke(state->backend, state->contours, style.colour, 1);
    }
}

/* The filled shapes of a material, and its segments of chains. */
static void count_shapes(const tmxi_geometry *geometry, size_t material, size_t counts[2]) {
    for (size_t building = 0, i = 0; building < geometry->solids->building_count; building++) {
        for (; i < tmxi_first_collider(geometry, building, TMXI_CHAINS); i++) {
            counts[0] += tmxi_collider_at(geometry, building, i).material == material;
        }
        for (; i < tmxi_first_collider(geometry, building, TMXI_KINDS); i++) {
            tmxi_collider chain = tmxi_collider_at(geometry, building, i);
            for (size_t segment = 0; segment < chain.segment_count; segment++) {
                counts[1] += tmxi_segment_material(&chain, segment) == material;
            }
        }
    }
}

static void add_materials(flow *state, const tmxi_legend *legend) {
    static const char *const names[] = {"shape", "segment"};
    const tmxi_geometry *geometry = legend->geometry;
    for (size_t i = 0; i < geometry->material_count && i < MOST_MATERIALS; i++) {
        size_t counts[2] = {0, 0};
        if (!legend->is_for_panes) {
            count_shapes(geometry, i, counts);
        }
        tmxi_put(&state->words, geometry->materials[i].name);
        for (size_t kind = 0; kind < 2; kind++) {
            if (counts[kind]) {
                tmxi_put_format(&state->words, "%s %zu %s%s", kind && counts[0] ? "," : ":",
                                counts[kind], names[kind], tmxi_plural(counts[kind]));
            }
        }
        add_style(state, tmxi_material_style_at(geometry, i));
    }
    if (geometry->material_count > MOST_MATERIALS) {
        tmxi_put_format(&state->words, "and %zu more", geometry->material_count - MOST_MATERIALS);
        add_entry(state);
    }
}

static void add_seams(flow *state, const tmxi_legend *legend) {
    const tmxi_seams *seams = &legend->geometry->stats.seams;
    size_t count = seams->points.count;
    if (legend->is_for_panes) {
        tmxi_put(&state->words, "seam, where a body may snag");
    } else {
        tmxi_put_format(&state->words, "%zu seam%s", count, tmxi_plural(count));
    }
    if (count && !legend->is_for_panes) {
        tmxi_put_format(&state->words, ": %" PRIu64 " floor, %" PRIu64 " wall, %" PRIu64 " ceiling",
                        seams->counts[TMXI_FLOOR], seams->counts[TMXI_WALL],
                        seams->counts[TMXI_CEILING]);
    }
    if (add_entry(state)) {
        tmxi_contours_clear(state->contours);
        tmxi_contours_line(state->contours, false, &(tmxi_point){SWATCH / 2.0, SWATCH / 2.0}, 1);
        tmxi_mark_seams(state->backend, state->contours, 10);
    }
}

double tmxi_legend_draw(const tmxi_legend *legend, tmxi_backend *backend, tmxi_contours *scratch,
                        tmxi_point corner, double width) {
    const tmxi_geometry *geometry = legend->geometry;
    flow state = {.backend = backend, .contours = scratch, .corner = corner, .width = width};
    bool has_materials =
        geometry->material_count > 1 || !tmxi_material_is_default(geometry->materials);
    add_buildings(&state, geometry->solids);
    if (!legend->is_for_panes) {
        tmxi_put_shape_counts(&state.words, geometry->stats.shapes);
        add_style(&state, (tmxi_material_style){.colour = TMXI_WHITE, .hatch = 0});
    }
    add_seams(&state, legend);
    if (has_materials) {
        state.next.x = width; /* They begin a line. */
        add_materials(&state, legend);
    }
    tmxi_buffer_free(&state.words);
    return state.next.y + TMXI_LINE_HEIGHT;
}
