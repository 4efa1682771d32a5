/* The images of one map, read when first needed, and the sprites that show its tiles. */
#ifndef TMXI_OUTPUT_PICTURE_GALLERY_H
#define TMXI_OUTPUT_PICTURE_GALLERY_H

#include "output/picture/sprite.h"
#include "solid/scene.h"

/* Zero but for its first two members, it is empty. */
typedef struct {
    tmxi_scene *scene;
    bool is_strict; /* What cannot be read is an error; otherwise its sprites show nothing. */
    TMXI_ARRAY(tmxi_canvas) images;
    tmxi_table places;  /* By the hash of a path and a clear colour: an index, plus 1. */
    tmxi_table files;   /* Likewise, by a file's stamp in place of its path. */
    uint64_t pixels;    /* That their headers declare. */
    tmxi_table lacking; /* The hashes of the reasons why things are left out. */
    tmxi_error first_lack;
} tmxi_gallery;

/* Each gives a sprite with its layer's offset, tint and opacity: a tile in cell 0,0, an object, or
 * the image of an image layer. */
bool tmxi_gallery_tile(tmxi_gallery *gallery, const tmxi_layer *layer, uint32_t gid,
                       tmxi_sprite *sprite);
bool tmxi_gallery_object(tmxi_gallery *gallery, const tmxi_layer *layer, const tmxi_object *object,
                         tmxi_sprite *sprite);
bool tmxi_gallery_backdrop(tmxi_gallery *gallery, const tmxi_layer *layer, tmxi_sprite *sprite);

/* Gives one warning for all that was left out. */
void tmxi_gallery_warn(const tmxi_gallery *gallery);

void tmxi_gallery_free(tmxi_gallery *gallery);

#endif
