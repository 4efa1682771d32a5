#include "tiled/animation.h"

#include "base/text.h"

const tmxi_tile *tmxi_frame_of(const tmxi_tileset *tileset, const tmxi_tile *tile, size_t index) {
    return tmxi_tile_of(tileset, (uint32_t)tileset->frames.items[tile->first_frame + index].tile);
}

static bool same_lists(const tmxi_properties *one, const tmxi_properties *other);

static bool has_same(const tmxi_properties *list, const tmxi_property *property) {
    static const tmxi_properties none;
    const tmxi_property *twin = tmxi_property_find(list, property->name);
    return twin && tmxi_same(twin->value, property->value) &&
           same_lists(twin->members ? twin->members : &none,
                      property->members ? property->members : &none);
}

static bool same_lists(const tmxi_properties *one, const tmxi_properties *other) {
    const tmxi_property *property = one->first;
    while (property && has_same(other, property)) {
        property = property->next;
    }
    return !property && one->count == other->count;
}

static bool same_shape(const tmxi_object *one, const tmxi_object *other) {
    bool same = one->shape == other->shape && one->x == other->x && one->y == other->y &&
                one->width == other->width && one->height == other->height &&
                one->rotation == other->rotation && one->point_count == other->point_count &&
                tmxi_same(one->class_name, other->class_name) &&
                tmxi_same(one->template_path, other->template_path);
    for (size_t i = 0; same && i < one->point_count; i++) {
        same = one->points[i].x == other->points[i].x && one->points[i].y == other->points[i].y;
    }
    return same && same_lists(&one->properties, &other->properties);
}

static bool same_shapes(const tmxi_tileset *tileset, const tmxi_tile *one, const tmxi_tile *other) {
    bool same = one->shape_count == other->shape_count;
    for (size_t i = 0; same && i < one->shape_count; i++) {
        same = same_shape(&tileset->shapes.items[one->first_shape + i],
                          &tileset->shapes.items[other->first_shape + i]);
    }
    return same && same_lists(&one->group_properties, &other->group_properties);
}

const tmxi_tile *tmxi_with_frames(const tmxi_tileset *tileset, const tmxi_tile *tile,
                                  tmxi_arena *arena) {
    const tmxi_tile *first = tmxi_frame_of(tileset, tile, 0);
    bool share_shapes = !tile->shape_count;
    bool share_class = !*tile->class_name;
    for (size_t i = 0; i < tile->frame_count; i++) {
        const tmxi_tile *frame = tmxi_frame_of(tileset, tile, i);
        if (!frame) {
            return tile;
        }
        share_shapes = share_shapes && same_shapes(tileset, first, frame);
        share_class = share_class && tmxi_same(first->class_name, frame->class_name);
    }
    tmxi_tile *copy = tmxi_arena_allocate(arena, sizeof *copy);
    tmxi_properties *shared = tmxi_arena_allocate(arena, sizeof *shared);
    if (!copy || !shared) {
        return NULL;
    }
    *copy = *tile;
    copy->frame_properties = shared;
    copy->frame_class = share_class ? first->class_name : NULL;
    if (share_shapes && first->shape_count) {
        copy->first_shape = first->first_shape;
        copy->shape_count = first->shape_count;
        copy->group_properties = first->group_properties;
    }
    for (const tmxi_property *property = first->properties.first; property;
         property = property->next) {
        size_t count = 1;
        while (count < tile->frame_count &&
               has_same(&tmxi_frame_of(tileset, tile, count)->properties, property)) {
            count++;
        }
        if (count == tile->frame_count && !tmxi_property_append(shared, property, arena)) {
            return NULL;
        }
    }
    return copy;
}
