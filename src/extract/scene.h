/* What the stages of this folder share while they work on one map, and their view of its tiles. */
#ifndef TMXI_EXTRACT_SCENE_H
#define TMXI_EXTRACT_SCENE_H

#include "extract/layout.h"
#include "extract/materials.h"
#include "geometry/polygon/clip.h"
#include "settings/config.h"
#include "tiled/classes.h"

/* Every function that takes a scene and gives false has set its error. */
typedef struct {
    const tmxi_map *map;
    tmxi_file_cache *files;
    const tmxi_config *config;
    bool is_lenient; /* For a report: what cannot be read is only warned of. */
    tmxc_error *error;

    tmxi_layout layout;
    bool full_cells;
    double snap, metre; /* Pixels. */
    tmxi_rules rules[TMXI_SETTING_COUNT];
    tmxi_materials materials;
    tmxi_clipper clipper;

    tmxi_classes classes;
    TMXI_ARRAY(struct tmxi_opened_tileset) opened;
    tmxi_table opened_by_entry, opened_by_version; /* An index, plus 1. */
    tmxi_table tileset_numbers, namesakes;         /* By address, and by the hash of a name. */
    size_t numbered_count;                         /* The map's first entries are in those. */
    const tmxi_tileset *bare_tileset;              /* The one that bare ids are taken to be of. */
    tmxi_table said, tile_sizes;
    uint64_t points_drawn, points_placed, words_painted; /* For limits.c. */
    tmxi_arena arena;
} tmxi_scene;

/* Completes a scene that has its first five members. It needs tmxi_scene_free in any case. */
bool tmxi_scene_start(tmxi_scene *scene);
void tmxi_scene_free(tmxi_scene *scene);

/* For geometry, which fails for want of memory or of GEOS. Gives `ok`. */
bool tmxi_scene_check(tmxi_scene *scene, bool ok);

/* Warns, unless it has said the same before. */
bool tmxi_scene_warn(tmxi_scene *scene, const char *format, ...) TMXI_PRINTF(2, 3);

/* For a file that cannot be read, with the error saying why. `reader` is the setting that cannot do
 * without the file, or NULL if only shapes and materials need it. Gives whether to go on. */
bool tmxi_scene_excuse(tmxi_scene *scene, size_t offset, const char *reader, const char *outcome);

enum { TMXI_TILE_NAME_SIZE = 240 };

typedef struct {
    const tmxi_tileset *entry;   /* NULL if no tileset has its gid. */
    const tmxi_tileset *tileset; /* NULL if that cannot be read. */
    const tmxi_tile *tile;       /* NULL if the tileset says nothing of it. */
    uint32_t id;
    char name[TMXI_TILE_NAME_SIZE]; /* "tileset:id" */
} tmxi_tile_ref;

/* `entry` is NULL for a gid of the map. A tileset that cannot be read is no failure here. */
bool tmxi_scene_tile(tmxi_scene *scene, const tmxi_tileset *entry, uint32_t gid,
                     tmxi_tile_ref *tile);

/* Here it is, unless it is excused. */
bool tmxi_scene_need_tileset(tmxi_scene *scene, const tmxi_tile_ref *tile, const char *reader);

/* Tilesets may share a name. The map's first of each name is number 1, and so on. */
bool tmxi_scene_tileset_number(tmxi_scene *scene, const tmxi_tileset *tileset, unsigned *number);

/* The size of its image, which is measured once. */
bool tmxi_scene_tile_size(tmxi_scene *scene, const tmxi_tileset *tileset, const tmxi_tile *tile,
                          tmxi_point *size);

/* Fails if a setting from `first` to `last` has bare ids, and an earlier tile was of another
 * tileset. */
bool tmxi_scene_check_bare(tmxi_scene *scene, const tmxi_tile_ref *tile, tmxi_setting_id first,
                           tmxi_setting_id last);

/* Each adds to `stack`, with the defaults of its class. */
bool tmxi_scene_add_class(tmxi_scene *scene, const char *name, tmxi_class_use use,
                          tmxi_property_stack *stack);
bool tmxi_scene_add_tile(tmxi_scene *scene, const tmxi_tile_ref *tile, tmxi_property_stack *stack);
bool tmxi_scene_add_layer(tmxi_scene *scene, const tmxi_layer *layer, tmxi_property_stack *stack);

#endif
