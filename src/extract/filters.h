/* Which tiles of a source layer are solid. */
#ifndef TMXI_EXTRACT_FILTERS_H
#define TMXI_EXTRACT_FILTERS_H

#include "extract/scene.h"

/* The values of the setting detect, in its order, which is that in which the rules are tried. */
typedef enum {
    TMXI_BY_ANY_RULE,
    TMXI_BY_LAYERS,
    TMXI_BY_PROPERTY,
    TMXI_BY_SHAPES,
    TMXI_BY_NO_RULE
} tmxi_detection;

/* The setting's word for a rule that can win, or NULL. */
const char *tmxi_detection_name(tmxi_detection rule);

typedef struct {
    bool is_solid;
    const char *why; /* Words; NULL if it is solid just because its layer is. */
} tmxi_decision;

/* Whether a setting picks tiles, which turns detection off. */
bool tmxi_has_tile_filter(const tmxi_scene *scene);

/* `rule` is the detection rule that won, or is being tried. */
bool tmxi_classify_tile(tmxi_scene *scene, const tmxi_tile_ref *tile, tmxi_detection rule,
                        tmxi_decision *decision);

/* Sets *found to the last item of a setting that has this tile among its TILES, or to NULL. */
bool tmxi_find_tile_rule(tmxi_scene *scene, const tmxi_tile_ref *tile, tmxi_setting_id id,
                         const tmxi_rule **found);

/* Whether an item of a setting names this class, which may be NULL. */
bool tmxi_class_is_chosen(tmxi_scene *scene, tmxi_setting_id id, const char *class_name);

/* Warns of each item that has matched nothing, and could match no tile of any tileset. */
bool tmxi_warn_of_idle_rules(tmxi_scene *scene);

#endif
