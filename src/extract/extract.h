/* The extract stage: from a map and options to its solids, and an account of where they came from.
 */
#pragma once

#include "geometry/solids.h"
#include "settings/settings.h"

/* What a rule may do beside deciding whether a thing is solid. */
enum { TMXI_OF_SOME_SHAPES, TMXI_OF_MATERIAL, TMXI_OF_BUILDING, TMXI_MORE_RULES };

typedef struct {
    bool is_solid;
    bool is_empty;         /* It would be solid, but has no area, or none is left. */
    bool is_clear;         /* Its area is walkable; if it is solid too, that of some shapes. */
    const char *why;       /* Words; NULL if it is solid just because its layer is. */
    const tmxi_rule *rule; /* The item of a setting that decided, or NULL. */
    const tmxi_rule *more[TMXI_MORE_RULES];
} tmxi_decision;

typedef struct {
    const char *tileset; /* Its name, or its file if that cannot be read. */
    uint32_t id;
    uint64_t cell_count;
    bool has_shapes;
    tmxi_decision decision;
} tmxi_tile_use;

typedef struct {
    const tmxi_layer *layer;
    const char *why;        /* Words; NULL for a layer that is no source. */
    bool is_searched;       /* It was not chosen itself, but may hold tiles or objects that are. */
    bool is_chosen;         /* The settings name it, or search it. */
    bool is_only_for_solid; /* It is searched, and only for what the setting solid matches. */
    bool is_named_solid;    /* Its name is one that the rule `layers` knows. */
    bool has_marked_name;   /* Its name is a mark. */
    tmxi_decision mark;     /* The nearest of its own and its groups'. */
    bool is_counted;        /* Then the next has its gids; in a survey, with their cell counts. */
    tmxi_table used_tiles;
    tmxi_table solid_tiles;          /* By gid: the tag of the cells that it paints, plus 1. */
    bool has_drawn_shapes;           /* One of those has collision shapes in its tileset. */
    size_t object_count;             /* Of those that are buildings. */
    TMXI_ARRAY(tmxi_tile_use) tiles; /* Only in a survey: all that are painted on it, by gid. */
    tmxi_decision *decisions;        /* For each object, or NULL if none was looked at. */
} tmxi_source_layer;

typedef struct {
    const tmxi_layer *layer;
    const tmxi_object *object;
} tmxi_source_object;

/* Zero is none. It points into the map. */
typedef struct {
    TMXI_ARRAY(tmxi_source_layer) layers;   /* One for each layer of the map, in its order. */
    tmxi_detection rule;                    /* The one that won. */
    TMXI_ARRAY(tmxi_source_object) objects; /* A building's `object` is its place here. */
    bool fills_map, has_border;             /* The cells that no layer has. */
    /* Only in a survey. NULL for one that cannot be read. */
    TMXI_ARRAY(const char *) tileset_names;
} tmxi_sources;

/* Fills zeroed `solids` and `sources`, which need freeing in any case. The solids are not yet
 * labelled. A survey is for a report: it reads every tile layer, and passes a map that has nothing
 * solid or has unreadable tilesets. What a designer drew on the layer `generated` is taken too,
 * unless that is NULL. `edits` are objects of that layer which only get records: the last ones. */
bool tmxi_extract(const tmxi_map *map, const tmxi_options *options, const tmxi_layer *generated,
                  const tmxi_objects *edits, bool is_survey, tmxi_solids *solids,
                  tmxi_sources *sources, tmxc_error *error);
void tmxi_sources_free(tmxi_sources *sources);

#define TMXI_BUILDING_PROPERTY "building"

/* For an object of a generated layer: its building if we made it, or NULL if a designer did. */
const char *tmxi_building_of(const tmxi_object *object);

/* False for a layer that is no source, and for a searched one on which nothing was found. */
static inline bool tmxi_source_is_used(const tmxi_source_layer *source) {
    return source->why &&
           (!source->is_searched || source->solid_tiles.count || source->object_count);
}

/* The setting's word for a rule that can win, or NULL. */
static inline const char *tmxi_detection_name(tmxi_detection rule) {
    static const char *const names[] = {NULL, "layers", "property", "shapes", NULL, "all"};
    return names[rule];
}
