#include "geometry/polygon/one_way_slopes.h"

#include <stdlib.h>

#include "base/table.h"

typedef struct slope {
    tmxi_shape *shape;
    const tmxi_corner *corners;
    const tmxi_collision_class *kind;
    size_t first, sides; /* Its top: so many sides from that corner on. */
    struct slope *next;  /* The one whose top begins where this one ends. */
    bool follows;
} slope;

typedef TMXI_ARRAY(slope) slopes;

/* A corner, counted from the start of the top. */
static tmxi_point corner_of(const slope *item, size_t index) {
    return item->corners[(item->first + index) % item->shape->count].at;
}

static tmxi_point side_of(const slope *item, size_t index) {
    return tmxi_minus(corner_of(item, index + 1), corner_of(item, index));
}

/* Finds the sides that face the holding way. False unless one of them is slanted. */
static bool find_top(slope *item) {
    tmxi_point facing = tmxi_direction_vector(item->kind->facing);
    size_t count = item->shape->count;
    size_t first = 0;
    bool is_slanted = false;
    for (size_t i = 0; i < count; i++) {
        if (tmxi_cross(facing, side_of(item, i)) > TMXI_FLAT) {
            first = tmxi_cross(facing, side_of(item, i + count - 1)) > TMXI_FLAT ? first : i;
            is_slanted |= fabs(tmxi_dot(facing, side_of(item, i))) > TMXI_FLAT;
            item->sides++;
        }
    }
    item->first = first;
    return is_slanted;
}

static uint64_t hash_point(uint64_t hash, tmxi_point point) {
    return tmxi_hash(tmxi_hash(hash, tmxi_number_key(point.x)), tmxi_number_key(point.y));
}

/* Of the start or the end of a top: its class and place, and maybe its direction there. */
static uint64_t joint_key(const slope *item, bool is_end, bool with_direction) {
    uint64_t key = tmxi_hash(tmxi_hash(1, item->kind->filter), item->kind->facing);
    key = hash_point(key, corner_of(item, is_end ? item->sides : 0));
    tmxi_point way = side_of(item, is_end ? item->sides - 1 : 0);
    way = tmxi_times(way, 1 / (fabs(way.x) + fabs(way.y)));
    return with_direction ? hash_point(key, tmxi_quantize_point(way)) : key;
}

static bool link_slopes(const slopes *all, bool only_straight) {
    tmxi_table starts = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < all->count; i++) {
        ok = all->items[i].follows ||
             tmxi_table_set(&starts, joint_key(&all->items[i], false, only_straight), i + 1);
    }
    for (size_t i = 0; ok && i < all->count; i++) {
        slope *item = &all->items[i];
        uint64_t found = tmxi_table_get(&starts, joint_key(item, true, only_straight));
        if (found && !item->next && !all->items[found - 1].follows) {
            item->next = &all->items[found - 1];
            item->next->follows = true;
        }
    }
    tmxi_table_free(&starts);
    return ok;
}

static uint64_t cell_key_of(const slope *item) {
    return tmxi_cell_key(item->shape->cells.x, item->shape->cells.y);
}

/* Adds the chain of the run that begins with `head`, and removes its slopes. */
static bool chain_run(const slope *head, tmxi_shapes *chains) {
    const slope *first = head;
    size_t sides = 0;
    bool spans_cells = false;
    for (const slope *item = head; item; item = item->next) {
        first = cell_key_of(item) < cell_key_of(first) ? item : first;
        spans_cells |= cell_key_of(item) != cell_key_of(head);
        sides += item->sides;
    }
    if (!spans_cells) {
        return true;
    }
    tmxi_shape model = {.kind = TMXI_LINE,
                        .building = first->shape->building,
                        .material = head->shape->material,
                        .cells = first->shape->cells};
    tmxi_corner *corner = tmxi_shapes_add(chains, model, sides + 1);
    for (const slope *item = head; corner && item; item = item->next) {
        for (size_t i = 0; i < item->sides; i++) {
            *corner++ = (tmxi_corner){.at = corner_of(item, i), .material = item->shape->material};
        }
        corner->at = corner_of(item, item->sides);
        item->shape->count = 0;
    }
    return corner != NULL;
}

bool tmxi_chain_one_way_slopes(tmxi_shapes *shapes, const tmxi_collision_class *classes) {
    slopes all = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < shapes->list.count; i++) {
        tmxi_shape *shape = &shapes->list.items[i];
        slope item = {.shape = shape,
                      .corners = tmxi_corners_of(shapes, shape),
                      .kind = &classes[shape->material]};
        if (shape->kind == TMXI_CONVEX && shape->cells.width && item.kind->is_one_way &&
            !item.kind->is_sensor && find_top(&item)) {
            ok = TMXI_PUSH(all, item);
        }
    }
    /* Where two ramps cross, each goes straight on. */
    ok = ok && link_slopes(&all, true) && link_slopes(&all, false);
    tmxi_shapes chains = {0};
    for (size_t i = 0; ok && i < all.count; i++) {
        ok = all.items[i].follows || chain_run(&all.items[i], &chains);
    }
    tmxi_shapes_compact(shapes);
    ok = ok && tmxi_shapes_copy_all(shapes, &chains);
    tmxi_shapes_free(&chains);
    free(all.items);
    return ok;
}
