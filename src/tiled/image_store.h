/* The pixels of a map's images, each decoded once, and the part of them that is a tile's art. */
#pragma once

#include "base/canvas.h"
#include "tiled/map.h"

/* Zero is empty. */
typedef struct tmxi_image_store {
    /* NULL, or the store whose `images`, `by_version` and `pixels` serve this one too, so that the
     * maps of a world read an image once. */
    struct tmxi_image_store *keeper;
    TMXI_ARRAY(tmxi_canvas) images;
    tmxi_dictionary by_name; /* By path, file that names it and clear colour: an index, plus 1. */
    tmxi_table by_version;   /* Likewise, by the image file's version and the clear colour. */
    uint64_t pixels;         /* That their headers declare. */
    bool is_over_limit;      /* A call has failed because there are too many of those. */
} tmxi_image_store;

/* `file` is the tileset that names the image, or NULL for the map. An image file that cannot be
 * read fails the first time, and after that comes without pixels. */
bool tmxi_image_store_open(tmxi_image_store *store, const tmxi_map *map, const char *file,
                           tmxi_image_file named, tmxi_canvas *image, tmxc_error *error);

typedef struct {
    bool is_named; /* The tileset names an image for the tile. */
    tmxi_canvas image;
    tmxc_rect part; /* All 0 if the tile lies outside the image, or that has no pixels. */
} tmxi_tile_art;

/* An animated tile's is that of its first frame. */
bool tmxi_image_store_tile(tmxi_image_store *store, const tmxi_map *map,
                           const tmxi_tileset *tileset, uint32_t id, tmxi_tile_art *art,
                           tmxc_error *error);

/* How many tiles the image of a tileset holds. */
uint32_t tmxi_count_sheet_tiles(const tmxi_tileset *tileset, tmxi_canvas image);

void tmxi_image_store_free(tmxi_image_store *store);
