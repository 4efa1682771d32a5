/* The workspace of one extraction, which never leaves this folder, and its look-ups. A function
 * that takes an extractor and gives false has set its error. */
#pragma once

#include "extract/extract.h"
#include "extract/materials.h"
#include "extract/tessellate.h"
#include "tiled/classes.h"
#include "tiled/tilesets.h"

typedef struct {
    const tmxi_map *map;
    const tmxi_options *options;
    bool is_survey;

    tmxi_solids *solids;
    tmxi_sources *sources;
    tmxc_error *error;

    tmxi_tilesets tilesets;
    tmxi_classes classes;
    tmxi_material_index materials;
    tmxi_tessellator tessellator;
    tmxi_dictionary warned;
    const tmxi_tileset *bare_tileset; /* The one that ids without a tileset's name belong to. */
    bool has_matched[TMXI_SETTING_COUNT][TMXI_MAX_RULES];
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

/* Each adds to `stack`, with the defaults of its class. */
bool tmxi_stack_class(tmxi_extractor *state, const char *name, tmxi_class_use use,
                      tmxi_property_stack *stack);
bool tmxi_stack_tile(tmxi_extractor *state, const tmxi_tile *tile, tmxi_property_stack *stack);
bool tmxi_stack_layer(tmxi_extractor *state, const tmxi_layer *layer, tmxi_property_stack *stack);

/* These two call tmxi_material_of and tmxi_tessellate. */
bool tmxi_find_material(tmxi_extractor *state, const tmxi_material_source *source, uint32_t *index);
bool tmxi_add_drawn_shape(tmxi_extractor *state, const tmxi_drawn_shape *drawn,
                          tmxi_shapes *shapes);
