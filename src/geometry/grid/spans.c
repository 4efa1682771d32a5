#include "geometry/grid/spans.h"

#include "base/compiler.h"

static void seek(tmxi_span_search *search, int32_t y) {
    uint64_t key = tmxi_cell_key(search->within.x, y) & ~(uint64_t)63;
    search->next = tmxi_grid_find(search->grid, key, search->next);
}

tmxi_span_search tmxi_spans_within(const tmxi_grid *grid, const tmxi_lattice *lattice,
                                   tmxi_rect within, uint64_t *work) {
    tmxi_span_search search = {.grid = grid,
                               .within = within,
                               .gives_cells = tmxi_lattice_is_shifted(lattice),
                               .work = work};
    seek(&search, within.y);
    ++*work;
    return search;
}

static bool next_word(tmxi_span_search *search) {
    tmxi_rect within = search->within;
    while (!search->bits && search->next < search->grid->words.count) {
        const tmxi_word *word = &search->grid->words.items[search->next];
        int32_t y = tmxi_key_y(word->key);
        int64_t first = (int64_t)within.x - tmxi_key_x(word->key);
        int64_t end = first + within.width;
        ++*search->work;
        if ((int64_t)y - within.y >= within.height) {
            return false;
        }
        if (first >= 64 || end <= 0) {
            seek(search, y + (end <= 0));
            continue;
        }
        search->bits = word->bits & tmxi_low_bits(end < 64 ? (unsigned)end : 64) &
                       (first > 0 ? ~tmxi_low_bits((unsigned)first) : UINT64_MAX);
        search->next++;
    }
    return search->bits != 0;
}

bool tmxi_next_span(tmxi_span_search *search, tmxi_run *span) {
    if (!next_word(search)) {
        return false;
    }
    const tmxi_word *word = &search->grid->words.items[search->next - 1];
    unsigned first = tmxi_lowest_bit(search->bits);
    uint64_t gaps = ~(search->bits >> first);
    unsigned count = search->gives_cells ? 1 : gaps ? tmxi_lowest_bit(gaps) : 64;
    search->bits &= ~(tmxi_low_bits(count) << first);
    int32_t x = tmxi_key_x(word->key + first);
    *span = (tmxi_run){
        .y = tmxi_key_y(word->key), .start = x, .end = x + (int32_t)count, .material = word->tag};
    return true;
}
