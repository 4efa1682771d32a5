/* Where Tiled draws things. Screen coordinates are pixels, without any layer's offset. */
#pragma once

#include "tiled/map.h"

/* Transforms the coordinates of the map's objects to the screen. */
tmxi_affine tmxi_map_projection(const tmxi_map *map);

/* Transforms the coordinates of a tile's collision shapes to the pixels of its image. */
tmxi_affine tmxi_shape_projection(const tmxi_tileset *tileset, tmxi_point image_size);

/* An object's rotation, which is about its own position and comes after the projection. */
tmxi_affine tmxi_object_rotation(const tmxi_object *object, const tmxi_affine *projection);

/* How a gid's flags mirror and turn its tile, about 0,0. */
tmxi_affine tmxi_tile_flips(const tmxi_map *map, uint32_t gid);

/* Each transforms the pixels of a tile's image to the screen: in a cell whose bottom-left anchor is
 * at 0,0, or as an object. The gid's flags give the flips. */
tmxi_affine tmxi_tile_in_cell(const tmxi_map *map, const tmxi_tileset *tileset,
                              tmxi_point image_size, uint32_t gid);
tmxi_affine tmxi_tile_as_object(const tmxi_map *map, const tmxi_tileset *tileset,
                                tmxi_point image_size, const tmxi_object *object);
