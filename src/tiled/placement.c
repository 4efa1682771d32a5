#include "tiled/placement.h"

#include "base/text.h"

#define MIRRORS_X 0x80000000U
#define MIRRORS_Y 0x40000000U
#define SWAPS_OR_TURNS_60 0x20000000U
#define TURNS_120 0x10000000U

/* Tiled halves `span` with integer division. */
static tmxi_affine isometric(double width, double height, double span) {
    double slant = width / (2 * height);
    return (tmxi_affine){{slant, 0.5}, {-slant, 0.5}, {floor(span / 2), 0}};
}

tmxi_affine tmxi_map_projection(const tmxi_map *map) {
    if (tmxi_same(map->orientation, "isometric")) {
        return isometric(map->tile_width, map->tile_height, (double)map->height * map->tile_width);
    }
    tmxi_affine projection = tmxi_translate(0, 0);
    if (tmxi_same(map->orientation, "oblique")) {
        projection.across.y = map->skew_y / map->tile_width;
        projection.down.x = map->skew_x / map->tile_height;
    }
    return projection;
}

tmxi_affine tmxi_shape_projection(const tmxi_tileset *tileset, tmxi_point image_size) {
    if (!tmxi_same(tileset->grid_orientation, "isometric") || tileset->grid_width <= 0 ||
        tileset->grid_height <= 0) {
        return tmxi_translate(0, 0);
    }
    return tmxi_then(isometric(tileset->grid_width, tileset->grid_height, tileset->grid_width),
                     tmxi_translate(0, image_size.y - tileset->grid_height));
}

tmxi_affine tmxi_object_rotation(const tmxi_object *object, const tmxi_affine *projection) {
    tmxi_point pivot = tmxi_apply(projection, (tmxi_point){object->x, object->y});
    return tmxi_then(tmxi_then(tmxi_translate(-pivot.x, -pivot.y), tmxi_rotate(object->rotation)),
                     tmxi_translate(pivot.x, pivot.y));
}

static bool swaps_axes(const tmxi_map *map, uint32_t gid) {
    return gid & SWAPS_OR_TURNS_60 && !tmxi_same(map->orientation, "hexagonal");
}

tmxi_affine tmxi_tile_flips(const tmxi_map *map, uint32_t gid) {
    tmxi_affine mirror = tmxi_scale(gid & MIRRORS_X ? -1 : 1, gid & MIRRORS_Y ? -1 : 1);
    if (tmxi_same(map->orientation, "hexagonal")) {
        return tmxi_then(
            mirror, tmxi_rotate((gid & SWAPS_OR_TURNS_60 ? 60 : 0) + (gid & TURNS_120 ? 120 : 0)));
    }
    return swaps_axes(map, gid) ? tmxi_then((tmxi_affine){{0, 1}, {1, 0}, {0, 0}}, mirror) : mirror;
}

/* Fits a tile's image into a box whose top-left corner is at 0,0. The image is scaled, mirrored and
 * rotated about its centre; the tileset's offset is only scaled. */
static tmxi_affine tile_in_box(const tmxi_map *map, const tmxi_tileset *tileset, tmxi_point image,
                               tmxi_point box, uint32_t gid) {
    tmxi_point scale = {box.x / image.x, box.y / image.y};
    if (tmxi_same(tileset->fill_mode, "preserve-aspect-fit")) {
        scale.x = scale.y = fmin(scale.x, scale.y);
    }
    tmxi_point centre = {box.x / 2 + tileset->tile_offset.x * scale.x,
                         box.y / 2 + tileset->tile_offset.y * scale.y};
    tmxi_affine transform =
        tmxi_then(tmxi_translate(-image.x / 2, -image.y / 2), tmxi_scale(scale.x, scale.y));
    if (swaps_axes(map, gid)) {
        double shift = (box.y - box.x) / 2; /* The bottom-left corner stays where it is. */
        centre = tmxi_plus(centre, (tmxi_point){shift, shift});
    }
    transform = tmxi_then(transform, tmxi_tile_flips(map, gid));
    return tmxi_then(transform, tmxi_translate(centre.x, centre.y));
}

tmxi_affine tmxi_tile_in_cell(const tmxi_map *map, const tmxi_tileset *tileset,
                              tmxi_point image_size, uint32_t gid) {
    tmxi_point box = tmxi_same(tileset->render_size, "grid")
                         ? (tmxi_point){map->tile_width, map->tile_height}
                         : image_size;
    return tmxi_then(tile_in_box(map, tileset, image_size, box, gid), tmxi_translate(0, -box.y));
}

/* A tile object's anchor within its box, in half widths and half heights. */
static tmxi_point alignment_of(const tmxi_map *map, const tmxi_tileset *tileset) {
    static const char *const names[3][3] = {{"topleft", "top", "topright"},
                                            {"left", "center", "right"},
                                            {"bottomleft", "bottom", "bottomright"}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (tmxi_same(tileset->object_alignment, names[row][column])) {
                return (tmxi_point){column, row};
            }
        }
    }
    return (tmxi_point){tmxi_same(map->orientation, "isometric"), 2};
}

tmxi_affine tmxi_tile_as_object(const tmxi_map *map, const tmxi_tileset *tileset,
                                tmxi_point image_size, const tmxi_object *object) {
    tmxi_point box = {object->width != 0 ? object->width : image_size.x,
                      object->height != 0 ? object->height : image_size.y};
    tmxi_affine projection = tmxi_map_projection(map);
    tmxi_point place = tmxi_apply(&projection, (tmxi_point){object->x, object->y});
    tmxi_point halves = alignment_of(map, tileset);
    tmxi_affine to_place =
        tmxi_translate(place.x - halves.x * box.x / 2, place.y - halves.y * box.y / 2);
    return tmxi_then(tmxi_then(tile_in_box(map, tileset, image_size, box, object->gid), to_place),
                     tmxi_object_rotation(object, &projection));
}
