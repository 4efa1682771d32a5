/* The workspace of one extraction, which never leaves this folder, and its look-ups. A function
 * that takes an extractor and gives false has set its error. */
#pragma once

#include "extract/extract.h"
#include "extract/materials.h"
#include "extract/tessellate.h"
#include "extract/tracer.h"
#include "geometry/clearing.h"
#include "tiled/classes.h"
#include "tiled/tilesets.h"

/* Names for a message, of which only the first few are written out. Zero is none. */
typedef struct {
    tmxi_buffer text;
    size_t count;
} tmxi_name_list;

void tmxi_name_list_add(tmxi_name_list *list, const char *name);

/* A term of a selector, with what it means in this map. */
typedef struct {
    const tmxi_term *term;
    bool *layers;               /* Of @layer: whether it has each layer, */
    bool has_layer;             /* and any. */
    bool knows_case, has_exact; /* Whether something has its name in the very same case. */
} tmxi_bound_term;

typedef struct {
    tmxi_bound_term *terms;
    size_t count;
    const char *fault;                /* That of its selector, unless the text is TILES here. */
    const tmxi_tileset *bare_tileset; /* The one that its bare ids belong to. */
    bool has_matched;
    bool has_won; /* Of a material: it was the last to match something solid. */
} tmxi_bound_rule;

typedef struct {
    const tmxi_map *map;
    const tmxi_options *options;
    bool is_survey;
    const tmxi_layer *generated; /* The layer whose designer's objects are taken, or NULL. */
    const tmxi_objects *edits;

    tmxi_solids *solids;
    tmxi_sources *sources;
    tmxc_error *error;

    tmxi_tilesets tilesets;
    tmxi_classes classes;
    tmxi_material_index materials;
    tmxi_tessellator tessellator;
    tmxi_tracer tracer;
    tmxi_clearing clearing;
    tmxi_table
        flattened; /* inherit.c: by the address of a list's first property, that of its copy. */
    tmxi_dictionary object_marks; /* marks.c: by all that an object inherits from, its mark. */
    tmxi_bound_rule *rules[TMXI_SETTING_COUNT]; /* match.c: one for each of the options'. */
    tmxi_dictionary names[TMXI_TERM_MAP];       /* names.c: for each kind of term. */
    bool has_names[TMXI_TERM_MAP];
    size_t record_bytes; /* records.c: so far, for a limit. */
    tmxi_arena arena;

    /* What is noted along the way, for messages. */
    tmxi_dictionary warned;
    const char *first_class;                    /* The first that was looked up, or NULL. */
    tmxi_dictionary lose_shapes, frames_differ; /* The names of tiles. */
} tmxi_extractor;

void tmxi_extractor_free(tmxi_extractor *state);

static inline bool tmxi_find_tile(tmxi_extractor *state, const tmxi_tileset *entry, uint32_t gid,
                                  tmxi_tile_ref *tile) {
    return tmxi_tilesets_find(&state->tilesets, entry, gid, tile, state->error);
}

/* A tileset or template that cannot be read. */
typedef struct {
    tmxi_code code;
    size_t offset;         /* Of the place in the map that names it. */
    const char *needed_by; /* The setting that needs it; NULL if only shapes and materials do. */
    const char *fallback;  /* Words for what happens without it. */
} tmxi_unreadable;

/* The extractor's error says why it cannot be read. In a survey, or with full-cells if no setting
 * needs it, that becomes a warning and the call gives true. Otherwise the error gains a remedy. */
bool tmxi_tolerate(tmxi_extractor *state, tmxi_unreadable file);

/* True if the tile's tileset was read, or else if tmxi_tolerate lets the work go on without it. */
bool tmxi_require_tileset(tmxi_extractor *state, const tmxi_tile_ref *tile, const char *needed_by);

/* The same for a setting that needs the tileset. */
bool tmxi_require_for(tmxi_extractor *state, const tmxi_tile_ref *tile, tmxi_setting_id id);

/* Like tmxi_instance_open, but an object whose template cannot be read, or may not be read now, is
 * taken by itself, and is not `is_whole`. */
bool tmxi_try_instance(tmxi_extractor *state, const char *file, const tmxi_object *object,
                       tmxi_instance *instance, bool *is_whole);

/* These two call tmxi_material_of and tmxi_tessellate. */
bool tmxi_find_material(tmxi_extractor *state, const tmxi_material_source *source, uint32_t *index);
bool tmxi_add_drawn_shape(tmxi_extractor *state, const tmxi_drawn_shape *drawn,
                          tmxi_shapes *shapes);

/* `layer` is NULL for the map's own cells. */
tmxi_floor tmxi_floor_of(const tmxi_layer *layer);

/* Calls tmxi_clearing_cut. Without a grid, the shapes are an object's, and have its layer's offset.
 */
bool tmxi_take_out_clear(tmxi_extractor *state, const tmxi_layer *layer, tmxi_grid *grid,
                         tmxi_shapes *shapes, size_t first);
