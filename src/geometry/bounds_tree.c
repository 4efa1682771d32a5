/* The leaves are sorted along a Z-order curve. Each level groups those of the level before, and the
 * last node is the root. */
#include "geometry/bounds_tree.h"

#include "base/sort.h"

/* Moves each bit to twice its place. */
static uint64_t spread(uint32_t value) {
    uint64_t bits = value;
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFFU;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

static uint64_t spread_middle(double least, double most) {
    double pixels = fmax(INT32_MIN, fmin((least + most) / 2, INT32_MAX));
    return spread((uint32_t)tmxi_coordinate_key((int32_t)pixels));
}

static uint64_t z_order(const void *node) {
    tmxi_bounds box = ((const tmxi_tree_node *)node)->bounds;
    return spread_middle(box.least.y, box.most.y) << 1 | spread_middle(box.least.x, box.most.x);
}

bool tmxi_bounds_tree_build(tmxi_bounds_tree *tree) {
    bool ok = tree->count < UINT32_MAX / 2 && TMXI_SORT(*tree, z_order);
    for (size_t next = 0, level_end = tree->count; ok && tree->count - next > 1;) {
        tmxi_tree_node parent = {.bounds = TMXI_NO_BOUNDS, .first = (uint32_t)next};
        for (; parent.count < TMXI_TREE_FANOUT && next < level_end; parent.count++, next++) {
            tmxi_bounds_add(&parent.bounds, tree->items[next].bounds.least);
            tmxi_bounds_add(&parent.bounds, tree->items[next].bounds.most);
        }
        ok = TMXI_PUSH(*tree, parent);
        level_end = next == level_end ? tree->count : level_end;
    }
    return ok;
}

static void consider(tmxi_tree_search *search, uint32_t first, uint32_t count) {
    tmxi_bounds within = search->within;
    size_t waiting = search->count;
    for (uint32_t i = first; i < first + count; i++) {
        const tmxi_bounds *box = &search->nodes[i].bounds;
        search->waiting[waiting] = i;
        waiting += (size_t)((box->least.x <= within.most.x) & (within.least.x <= box->most.x) &
                            (box->least.y <= within.most.y) & (within.least.y <= box->most.y));
    }
    search->count = waiting;
}

void tmxi_tree_search_within(tmxi_tree_search *search, const tmxi_bounds_tree *tree,
                             tmxi_bounds within) {
    search->nodes = tree->items;
    search->within = within;
    search->count = 0;
    if (tree->count) {
        consider(search, (uint32_t)tree->count - 1, 1);
    }
}

bool tmxi_tree_search_next(tmxi_tree_search *search, uint32_t *number) {
    while (search->count) {
        const tmxi_tree_node *node = &search->nodes[search->waiting[--search->count]];
        if (!node->count) {
            *number = node->first;
            return true;
        }
        consider(search, node->first, node->count);
    }
    return false;
}
