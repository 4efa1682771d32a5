/* n chords can cross n * n / 4 times, so crossings are never listed. The places along a line are
 * grouped into blocks of 1, 16, 256 and so on. Each of the other chords is filed under the few
 * largest blocks that make it up, and a chord finds all that it crosses as one range for each block
 * size. */
#include "geometry/rects/crossings.h"

#include <stdlib.h>

enum { BLOCK_BITS = 4, BLOCK_SIZES = 32 / BLOCK_BITS };

/* The other chords, by blocks of one size. Key: the block, then the line. Value: the chord. */
typedef TMXI_ARRAY(tmxi_pair) shelf;

static uint64_t key_in(size_t size, uint64_t place, int32_t line) {
    return place >> size * BLOCK_BITS << 32 | tmxi_coordinate_key(line);
}

static bool file_chords(const tmxi_chords *others, shelf *shelves) {
    for (size_t i = 0; i < others->count; i++) {
        const tmxi_chord *chord = &others->items[i];
        uint64_t end = tmxi_coordinate_key(chord->to) + 1;
        for (uint64_t place = tmxi_coordinate_key(chord->from); place < end;) {
            size_t size = 0;
            uint64_t width = 1;
            while (place % (width << BLOCK_BITS) == 0 && place + (width << BLOCK_BITS) <= end) {
                size++;
                width <<= BLOCK_BITS;
            }
            if (!TMXI_PUSH(shelves[size], (tmxi_pair){key_in(size, place, chord->line), i})) {
                return false;
            }
            place += width;
        }
    }
    bool ok = true;
    for (size_t size = 0; ok && size < BLOCK_SIZES; size++) {
        /* The chords came in the order of their lines, and the sort keeps that. */
        ok = tmxi_sort(shelves[size].items, shelves[size].count, (uint64_t)UINT32_MAX << 32);
    }
    return ok;
}

static bool add_ranges(tmxi_crossings *graph, const shelf *shelves, const tmxi_chord *chord) {
    size_t base = 0;
    for (size_t size = 0; size < BLOCK_SIZES; base += shelves[size++].count) {
        const shelf *filed = &shelves[size];
        uint64_t place = tmxi_coordinate_key(chord->line);
        size_t from = tmxi_pairs_find(filed->items, filed->count, key_in(size, place, chord->from));
        if (from == filed->count) {
            continue;
        }
        size_t most = (size_t)(chord->to - chord->from) + 1; /* One on each grid line. */
        size_t count = tmxi_pairs_find(filed->items + from,
                                       most < filed->count - from ? most : filed->count - from,
                                       key_in(size, place, chord->to + 1));
        tmxi_range range = {(uint32_t)(base + from), (uint32_t)(base + from + count)};
        if (count && !TMXI_PUSH(graph->ranges, range)) {
            return false;
        }
    }
    return TMXI_PUSH(graph->first_range, (uint32_t)graph->ranges.count);
}

bool tmxi_find_crossings(const tmxi_chords *chords, const tmxi_chords *others,
                         tmxi_crossings *found) {
    shelf shelves[BLOCK_SIZES] = {{0}};
    bool ok = file_chords(others, shelves) && TMXI_PUSH(found->first_range, 0);
    for (size_t i = 0; ok && i < chords->count; i++) {
        ok = add_ranges(found, shelves, &chords->items[i]);
    }
    for (size_t size = 0; size < BLOCK_SIZES; size++) {
        for (size_t i = 0; ok && i < shelves[size].count; i++) {
            ok = TMXI_PUSH(found->slots, (uint32_t)shelves[size].items[i].value);
        }
        free(shelves[size].items);
    }
    found->side = (tmxi_side){.count = (uint32_t)chords->count,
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
