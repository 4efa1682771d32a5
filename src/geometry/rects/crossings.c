/* n chords can cross n * n / 4 times, so crossings are never listed. As in a segment tree, the
 * positions along a line are grouped into blocks of 1, 16, 256 and so on. Each of the other chords
 * is indexed under the few largest blocks that make it up, and a chord finds all that it crosses as
 * one range for each block size. */
#include "geometry/rects/crossings.h"

#include <stdlib.h>

enum { BLOCK_BITS = 4, BLOCK_SIZES = 32 / BLOCK_BITS };

/* The other chords, by blocks of one size. Key: the block, then the line. Value: the chord. */
typedef TMXI_ARRAY(tmxi_pair) block_index;

static uint64_t key_in(size_t size, uint64_t position, int32_t line) {
    return position >> size * BLOCK_BITS << 32 | tmxi_coordinate_key(line);
}

static bool index_chords(const tmxi_chords *others, block_index *indexes) {
    for (size_t i = 0; i < others->count; i++) {
        const tmxi_chord *chord = &others->items[i];
        uint64_t end = tmxi_coordinate_key(chord->to) + 1;
        for (uint64_t position = tmxi_coordinate_key(chord->from); position < end;) {
            size_t size = 0;
            uint64_t width = 1;
            while (position % (width << BLOCK_BITS) == 0 &&
                   position + (width << BLOCK_BITS) <= end) {
                size++;
                width <<= BLOCK_BITS;
            }
            if (!TMXI_PUSH(indexes[size], (tmxi_pair){key_in(size, position, chord->line), i})) {
                return false;
            }
            position += width;
        }
    }
    bool ok = true;
    for (size_t size = 0; ok && size < BLOCK_SIZES; size++) {
        /* The chords came in the order of their lines, and the sort keeps that. */
        ok = tmxi_sort(indexes[size].items, indexes[size].count, (uint64_t)UINT32_MAX << 32);
    }
    return ok;
}

static bool add_ranges(tmxi_crossings *graph, const block_index *indexes, const tmxi_chord *chord) {
    size_t base = 0;
    for (size_t size = 0; size < BLOCK_SIZES; base += indexes[size++].count) {
        const block_index *index = &indexes[size];
        uint64_t position = tmxi_coordinate_key(chord->line);
        size_t from =
            tmxi_pairs_find(index->items, index->count, key_in(size, position, chord->from));
        if (from == index->count) {
            continue;
        }
        size_t most = (size_t)(chord->to - chord->from) + 1; /* One on each grid line. */
        size_t count = tmxi_pairs_find(index->items + from,
                                       most < index->count - from ? most : index->count - from,
                                       key_in(size, position, chord->to + 1));
        tmxi_range range = {(uint32_t)(base + from), (uint32_t)(base + from + count)};
        if (count && !TMXI_PUSH(graph->ranges, range)) {
            return false;
        }
    }
    return TMXI_PUSH(graph->first_range, (uint32_t)graph->ranges.count);
}

bool tmxi_find_crossings(const tmxi_chords *chords, const tmxi_chords *others,
                         tmxi_crossings *found) {
    block_index indexes[BLOCK_SIZES] = {{0}};
    bool ok = index_chords(others, indexes) && TMXI_PUSH(found->first_range, 0);
    for (size_t i = 0; ok && i < chords->count; i++) {
        ok = add_ranges(found, indexes, &chords->items[i]);
    }
    for (size_t size = 0; size < BLOCK_SIZES; size++) {
        for (size_t i = 0; ok && i < indexes[size].count; i++) {
            ok = TMXI_PUSH(found->slots, (uint32_t)indexes[size].items[i].value);
        }
        free(indexes[size].items);
    }
    found->side = (tmxi_graph_side){.count = (uint32_t)chords->count,
                                    .slot_count = (uint32_t)found->slots.count,
                                    .slots = found->slots.items,
                                    .ranges = found->ranges.items,
                                    .first_range = found->first_range.items};
    return ok && found->slots.count < UINT32_MAX && found->ranges.count < UINT32_MAX;
}

void tmxi_crossings_free(tmxi_crossings *found) {
    free(found->slots.items);
    free(found->ranges.items);
    free(found->first_range.items);
}
