/* The binary-tree packer known from lightmaps. An item goes to the first free leaf that holds it,
 * which is cut in two: side by side if more width than height is to spare, else one above the
 * other. The first part is then cut the other way.
 *
 * That tree grows as deep as it has items, so only its leaves are kept, in order, in a B-tree. Each
 * block records the largest sizes within it. Areas only shrink, so those stay an upper bound, and
 * are recomputed only after they mislead a search. An item takes logarithmic time. */
#include "render/free_areas.h"

#include <string.h>

enum { BLOCK_SIZE = 32, MOST_STEPS = 32 };

typedef struct tmxi_area_block block;

typedef union {
    tmxi_rect area;
    block *child;
} entry;

struct tmxi_area_block {
    bool has_children;
    size_t count, step_count;
    entry entries[BLOCK_SIZE];
    tmxi_size steps[MOST_STEPS]; /* The largest sizes, by rising width and falling height. */
};

bool tmxi_free_areas_start(tmxi_free_areas *areas, size_t item_count) {
    /* An item adds one entry at most, and a split block takes half a block of them to fill. */
    areas->blocks = tmxi_allocate(item_count / (BLOCK_SIZE / 4) + 1, sizeof *areas->blocks);
    return areas->blocks != NULL;
}

void tmxi_free_areas_reset(tmxi_free_areas *areas, tmxi_size sheet) {
    areas->root = areas->blocks;
    areas->block_count = 1;
    areas->root->has_children = false;
    areas->root->count = 1;
    areas->root->entries[0].area = (tmxi_rect){0, 0, sheet.width, sheet.height};
    areas->root->step_count = 1;
    areas->root->steps[0] = sheet;
}

static size_t first_step_as_wide(const block *owner, int32_t width) {
    size_t index = 0;
    while (index < owner->step_count && owner->steps[index].width < width) {
        index++;
    }
    return index;
}

static bool may_hold(const block *owner, tmxi_size size) {
    size_t index = first_step_as_wide(owner, size.width);
    return index < owner->step_count && owner->steps[index].height >= size.height;
}

static void add_step(block *owner, tmxi_size size) {
    tmxi_size *steps = owner->steps;
    size_t end = first_step_as_wide(owner, size.width);
    if (end < owner->step_count && steps[end].height >= size.height) {
        return;
    }
    end += end < owner->step_count && steps[end].width == size.width;
    size_t start = end;
    while (start && steps[start - 1].height <= size.height) {
        start--;
    }
    if (start == end && owner->step_count == MOST_STEPS) { /* A neighbour grows to cover it. */
        if (start) {
            steps[start - 1].width = size.width;
        } else {
            steps[0].height = size.height;
        }
        return;
    }
    memmove(steps + start + 1, steps + end, (owner->step_count - end) * sizeof *steps);
    steps[start] = size;
    owner->step_count = owner->step_count + start + 1 - end;
}

static void recompute_steps(block *owner) {
    owner->step_count = 0;
    for (const entry *at = owner->entries; at < owner->entries + owner->count; at++) {
        if (!owner->has_children) {
            add_step(owner, (tmxi_size){at->area.width, at->area.height});
        }
        for (size_t i = 0; owner->has_children && i < at->child->step_count; i++) {
            add_step(owner, at->child->steps[i]);
        }
    }
}

/* Replaces one entry with `count` entries. */
static void replace(block *owner, size_t index, const entry *entries, size_t count) {
    entry *at = owner->entries + index;
    if (count != 1) {
        memmove(at + count, at + 1, (owner->count - index - 1) * sizeof *at);
    }
    for (size_t i = 0; i < count; i++) {
        at[i] = entries[i];
    }
    owner->count = owner->count + count - 1;
}

static void split_child(tmxi_free_areas *areas, block *owner, size_t index) {
    block *first = owner->entries[index].child;
    block *second = &areas->blocks[areas->block_count++];
    first->count = BLOCK_SIZE / 2;
    *second = *first;
    memcpy(second->entries, first->entries + first->count, second->count * sizeof(entry));
    replace(owner, index, (entry[]){{.child = first}, {.child = second}}, 2);
}

static void cut(block *owner, size_t index, tmxi_rect *item, tmxi_size least) {
    tmxi_rect area = owner->entries[index].area;
    item->x = area.x;
    item->y = area.y;
    tmxi_rect beside = {area.x + item->width, area.y, area.width - item->width, item->height};
    tmxi_rect below = {area.x, area.y + item->height, item->width, area.height - item->height};
    bool side_by_side = beside.width > below.height;
    tmxi_rect parts[2] = {side_by_side ? below : beside, side_by_side ? beside : below};
    if (side_by_side) {
        parts[1].height = area.height;
    } else {
        parts[1].width = area.width;
    }
    entry kept[2];
    size_t count = 0;
    for (size_t i = 0; i < 2; i++) {
        if (parts[i].width >= least.width && parts[i].height >= least.height) {
            kept[count++].area = parts[i];
        }
    }
    replace(owner, index, kept, count);
}

static bool take_from(tmxi_free_areas *areas, block *owner, tmxi_rect *item, tmxi_size least) {
    for (size_t i = 0; i < owner->count; i++) {
        const entry *at = &owner->entries[i];
        if (!owner->has_children) {
            if (at->area.width >= item->width && at->area.height >= item->height) {
                cut(owner, i, item, least);
                return true;
            }
        } else if (may_hold(at->child, (tmxi_size){item->width, item->height})) {
            if (take_from(areas, at->child, item, least)) {
                if (at->child->count == BLOCK_SIZE) {
                    split_child(areas, owner, i);
                }
                return true;
            }
            recompute_steps(at->child);
        }
    }
    return false;
}

bool tmxi_free_areas_take(tmxi_free_areas *areas, tmxi_rect *item, tmxi_size least) {
    if (!take_from(areas, areas->root, item, least)) {
        return false;
    }
    if (areas->root->count == BLOCK_SIZE) {
        block *root = &areas->blocks[areas->block_count++];
        *root = *areas->root;
        root->has_children = true;
        root->count = 1;
        root->entries[0].child = areas->root;
        areas->root = root;
        split_child(areas, root, 0);
    }
    return true;
}
