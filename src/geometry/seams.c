/* Most corners are those of the ground's squares. Where no other shape is near, the four squares
 * around such a corner tell how it lies, for 64 corners at a time. The surface is asked about every
 * other point, once. */
#include "geometry/seams.h"

#include <stdlib.h>

#include "base/compiler.h"

enum { WORD = 64 };

#define NEXT_ROW ((uint64_t)1 << 32) /* Of a key. */

/* ---- The corners of squares ---- */

static tmxi_point point_of(const tmxi_seam_finder *finder, uint64_t key, uint64_t bits) {
    return tmxi_apply(
        &finder->surface.plane,
        (tmxi_point){(double)tmxi_key_x(key) + tmxi_lowest_bit(bits), tmxi_key_y(key)});
}

/* Shapes may bury a corner that the squares leave open, or continue a surface that they end. */
static void heed_shapes(tmxi_seam_finder *finder, tmxi_corner_word *word, uint64_t corners) {
    for (; finder->surface.tree.count && corners; corners &= corners - 1) {
        tmxi_point point = point_of(finder, word->key, corners);
        if (!tmxi_surface_has_shape_at(&finder->surface, point)) {
            continue;
        }
        tmxi_facing facing = tmxi_surface_at(&finder->surface, point);
        uint64_t bit = corners & ~(corners - 1);
        for (tmxi_facing each = 0; each < TMXI_FACINGS; each++) {
            word->straight[each] = (word->straight[each] & ~bit) | (each == facing ? bit : 0);
        }
    }
}

static bool add_word(tmxi_seam_finder *finder, uint64_t key) {
    if (tmxi_table_get(&finder->word_numbers, key)) {
        return true;
    }
    const tmxi_table *cells = &finder->surface.words;
    uint64_t up_right = tmxi_table_get(cells, key - NEXT_ROW);
    uint64_t down_right = tmxi_table_get(cells, key);
    uint64_t up_left = up_right << 1 | tmxi_table_get(cells, key - NEXT_ROW - WORD) >> (WORD - 1);
    uint64_t down_left = down_right << 1 | tmxi_table_get(cells, key - WORD) >> (WORD - 1);
    uint64_t known = up_left | up_right | down_left | down_right;
    /* Two opposite squares leave no gap of half a turn. */
    uint64_t open = known & ~(up_left & down_right) & ~(up_right & down_left);
    tmxi_corner_word word = {
        .key = key,
        .known = known,
        .straight = {[TMXI_FLOOR] = open & down_left & down_right,
                     [TMXI_WALL] = open & ((up_left & down_left) | (up_right & down_right)),
                     [TMXI_CEILING] = open & up_left & up_right}};
    heed_shapes(finder, &word, open);
    return !open || (TMXI_PUSH(finder->words, word) &&
                     tmxi_table_set(&finder->word_numbers, key, finder->words.count));
}

static bool add_words(tmxi_seam_finder *finder) {
    const tmxi_table *cells = &finder->surface.words;
    tmxi_pair *sorted = tmxi_table_sorted(cells);
    bool ok = sorted != NULL;
    for (size_t i = 0; ok && i < cells->count; i++) {
        uint64_t key = sorted[i].key;
        ok = add_word(finder, key) && add_word(finder, key + NEXT_ROW) &&
             (!(sorted[i].value >> (WORD - 1)) ||
              (add_word(finder, key + WORD) && add_word(finder, key + NEXT_ROW + WORD)));
    }
    free(sorted);
    return ok;
}

static void list(tmxi_seam_finder *finder, tmxi_point point) {
    finder->surface.failed |= finder->lists && !TMXI_PUSH(finder->found->points, point);
}

static void meet_bits(tmxi_seam_finder *finder, tmxi_corner_word *word, uint64_t bits) {
    bits &= word->unmet;
    word->unmet &= ~bits;
    for (tmxi_facing facing = 0; bits && facing < TMXI_FACINGS; facing++) {
        finder->found->counts[facing] += tmxi_count_bits(bits & word->straight[facing]);
    }
    for (; finder->lists && bits; bits &= bits - 1) {
        list(finder, point_of(finder, word->key, bits));
    }
}

/* False if no word knows that corner of the ground's squares. */
static bool meet_square(tmxi_seam_finder *finder, int32_t x, int32_t y) {
    uint64_t key = tmxi_cell_key(x, y);
    uint64_t number = tmxi_table_get(&finder->word_numbers, key - key % WORD);
    uint64_t bit = (uint64_t)1 << key % WORD;
    if (!number || !(finder->words.items[number - 1].known & bit)) {
        return false;
    }
    meet_bits(finder, &finder->words.items[number - 1], bit);
    return true;
}

/* ---- Any point ---- */

static bool meet_if_square(tmxi_seam_finder *finder, tmxi_point point) {
    const tmxi_surface *surface = &finder->surface;
    tmxi_point at = tmxi_apply(&surface->inverse, point);
    if (!finder->words.count || !(fabs(at.x) < INT32_MAX && fabs(at.y) < INT32_MAX)) {
        return false;
    }
    int32_t x = (int32_t)(at.x + copysign(0.5, at.x));
    int32_t y = (int32_t)(at.y + copysign(0.5, at.y));
    return fabs(at.x - x) <= surface->reach.x && fabs(at.y - y) <= surface->reach.y &&
           meet_square(finder, x, y);
}

/* Hexagons with tips have no straight stretch that is longer than a side. */
static bool has_tips(const tmxi_lattice *lattice) {
    return lattice->kind == TMXI_HEXAGON && lattice->tip > 0;
}

/* Of the spot, TMXI_TOUCHING wide, that is some steps from that of a point. */
static uint64_t spot_key(tmxi_point point, int right, int down) {
    return tmxi_hash(tmxi_hash(0, tmxi_number_key(round(point.x / TMXI_TOUCHING) + right)),
                     tmxi_number_key(round(point.y / TMXI_TOUCHING) + down));
}

static uint64_t entry_of(const tmxi_seam_finder *finder, tmxi_facing facing) {
    return finder->round * (TMXI_FACINGS + 1) + facing;
}

/* Two corners that meet may fall into neighbouring spots. */
static bool has_seam_beside(const tmxi_seam_finder *finder, tmxi_point point, tmxi_facing facing) {
    bool found = false;
    for (int i = 0; !found && i < 9; i++) {
        found = i != 4 && tmxi_table_get(&finder->points, spot_key(point, i % 3 - 1, i / 3 - 1)) ==
                              entry_of(finder, facing);
    }
    return found;
}

static void meet(tmxi_seam_finder *finder, tmxi_point point) {
    tmxi_surface *surface = &finder->surface;
    if (meet_if_square(finder, point) ||
        (has_tips(surface->lattice) && !tmxi_surface_has_shape_at(surface, point))) {
        return;
    }
    uint64_t *entry = tmxi_table_slot(&finder->points, spot_key(point, 0, 0));
    surface->failed |= !entry;
    if (!entry || *entry / (TMXI_FACINGS + 1) == finder->round) {
        return;
    }
    tmxi_facing facing =
        *entry ? (tmxi_facing)(*entry % (TMXI_FACINGS + 1)) : tmxi_surface_at(surface, point);
    *entry = entry_of(finder, facing);
    if (facing != TMXI_FACINGS && !has_seam_beside(finder, point, facing)) {
        finder->found->counts[facing]++;
        list(finder, point);
    }
}

static void meet_box(tmxi_seam_finder *finder, const tmxi_cell_layer *layer, tmxi_rect cells) {
    for (int corner = 0; corner < 4; corner++) {
        int32_t x = cells.x + corner % 2 * cells.width;
        int32_t y = cells.y + corner / 2 * cells.height;
        if (layer == finder->surface.ground) {
            meet_square(finder, x, y);
        } else {
            tmxi_point at = tmxi_apply(&finder->surface.lattice->plane, (tmxi_point){x, y});
            meet(finder, tmxi_plus(at, layer->offset));
        }
    }
}

/* A chain glides over its own points where it runs straight on. */
static void meet_shape(tmxi_seam_finder *finder, const tmxi_shape *shape,
                       const tmxi_corner *corners, tmxi_point offset) {
    for (size_t i = 0, last = shape->count - 1; i < shape->count; i++) {
        if (shape->kind == TMXI_CONVEX || (shape->kind == TMXI_LINE && (!i || i == last)) ||
            tmxi_turns_at(corners[i ? i - 1 : last].at, corners[i].at,
                          corners[i < last ? i + 1 : 0].at)) {
            meet(finder, tmxi_plus(corners[i].at, offset));
        }
    }
}

bool tmxi_seams_begin(tmxi_seam_finder *finder, const tmxi_solids *solids, tmxi_seams *found) {
    finder->found = found;
    bool ok = finder->round++ || !solids->layers.count ||
              (tmxi_surface_make(solids, &finder->surface) &&
               (solids->layout.lattice.kind == TMXI_HEXAGON || add_words(finder)));
    for (size_t i = 0; i < finder->words.count; i++) {
        tmxi_corner_word *word = &finder->words.items[i];
        word->unmet =
            word->straight[TMXI_FLOOR] | word->straight[TMXI_WALL] | word->straight[TMXI_CEILING];
    }
    return ok && !finder->surface.failed;
}

bool tmxi_seams_add(tmxi_seam_finder *finder, const tmxi_cell_layer *layer,
                    const tmxi_collision_class *classes, const tmxi_layer_shapes *made) {
    for (size_t i = 0; i < made->boxes.count; i++) {
        if (classes[made->boxes.items[i].material].blocks) {
            meet_box(finder, layer, made->boxes.items[i].cells);
        }
    }
    for (size_t i = 0; i < made->shapes.list.count; i++) {
        const tmxi_shape *shape = &made->shapes.list.items[i];
        if (classes[shape->material].blocks && shape->kind != TMXI_CIRCLE) {
            meet_shape(finder, shape, tmxi_corners_of(&made->shapes, shape), layer->offset);
        }
    }
    return !finder->surface.failed;
}

static void meet_run(tmxi_seam_finder *finder, const tmxi_run *run, tmxi_point offset) {
    for (int32_t x = run->start; x < run->end; x++) {
        tmxi_point points[TMXI_MOST_CELL_CORNERS];
        tmxi_corner corners[TMXI_MOST_CELL_CORNERS];
        size_t count =
            tmxi_lattice_outline(finder->surface.lattice, (tmxi_cell){x, run->y}, points);
        for (size_t i = 0; i < count; i++) {
            corners[i].at = points[i];
        }
        /* As a loop, because a hexagon without tips has only four corners. */
        meet_shape(finder, &(tmxi_shape){.kind = TMXI_LOOP, .count = count}, corners, offset);
    }
}

bool tmxi_seams_add_cells(tmxi_seam_finder *finder, const tmxi_cell_layer *layer,
                          const tmxi_collision_class *classes) {
    const tmxi_surface *surface = &finder->surface;
    if (layer == surface->ground && surface->lattice->kind != TMXI_HEXAGON) {
        for (size_t i = 0; i < finder->words.count; i++) {
            meet_bits(finder, &finder->words.items[i], UINT64_MAX);
        }
    } else if (surface->tree.count || !has_tips(surface->lattice)) {
        for (size_t i = 0; i < layer->whole.count; i++) {
            if (classes[layer->whole.items[i].material].blocks) {
                meet_run(finder, &layer->whole.items[i], layer->offset);
            }
        }
    }
    return !surface->failed;
}

void tmxi_seam_finder_free(tmxi_seam_finder *finder) {
    tmxi_surface_free(&finder->surface);
    free(finder->words.items);
    tmxi_table_free(&finder->word_numbers);
    tmxi_table_free(&finder->points);
}
