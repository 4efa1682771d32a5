#include "extract/tile_shapes.h"

#include <stdio.h>

#include "base/path.h"
#include "base/text.h"
#include "extract/inherit.h"
#include "extract/judge.h"
#include "extract/sides.h"
#include "tiled/placement.h"

typedef struct {
    tmxi_extractor *extractor;
    const tmxi_placed_tile *placed;
    const tmxi_tileset *tileset; /* A blank one if its own cannot be read. */
    const tmxi_object *object;   /* Or NULL. */
    bool has_clear_shape;
    char words[TMXI_TILE_NAME_SIZE + 8];
    tmxi_owner owner;
    tmxi_point size;
    tmxi_affine image_to_screen;
} placer;

static const char *tileset_needed_by(const tmxi_extractor *extractor) {
    const tmxi_rules *groups = &extractor->options->rules[TMXI_GROUP_BY];
    for (size_t i = 0; i < groups->count; i++) {
        if (!tmxi_same(groups->items[i].name, "layer")) {
            return "the setting group-by";
        }
    }
    return NULL;
}

bool tmxi_find_material_of(tmxi_extractor *state, const tmxi_thing *thing,
                           tmxi_material_source source, uint32_t *material) {
    const tmxi_rule *rule = NULL;
    tmxi_property_stack under = {0};
    if (!tmxi_take_material_rule(state, thing, &rule) ||
        (thing->object && !tmxi_stack_object(state, thing->object, &source.stack)) ||
        !tmxi_stack_under(state, thing, rule, &under) ||
        (thing->shape && !tmxi_stack_shape(state, thing->shape, &source.stack))) {
        return false;
    }
    tmxi_buffer both = {0};
    const char *classes[] = {under.class_name, source.stack.class_name};
    if (classes[0] && classes[1] && !tmxi_same(classes[0], classes[1])) {
        tmxi_put_format(&both, "%s/%s", classes[0], classes[1]);
        source.stack.class_name = tmxi_buffer_text(&both);
    }
    tmxi_stack_add_all(&source.stack, &under);
    bool ok =
        both.failed ? tmxi_no_memory(state->error) : tmxi_find_material(state, &source, material);
    tmxi_buffer_free(&both);
    return ok;
}

static tmxi_affine turn_of(const placer *state) {
    return tmxi_then(tmxi_tile_flips(state->extractor->map, state->placed->gid),
                     tmxi_rotate(state->object ? state->object->rotation : 0));
}

/* `thing` is the tile, or one of its shapes. */
static bool find_material(const placer *state, const tmxi_thing *thing, uint32_t *material) {
    tmxi_material_source source = {.owner = state->owner, .turn = turn_of(state)};
    *material = TMXI_WALKABLE;
    return state->placed->wants_clear ||
           tmxi_find_material_of(state->extractor, thing, source, material);
}

/* Tilesets may share a name. For grouping, the later ones gain "#2" and so on. */
static bool name_tile(placer *state) {
    tmxi_extractor *extractor = state->extractor;
    const tmxi_tile_ref *tile = state->placed->thing.tile;
    uint64_t number = 1;
    if (extractor->options->rules[TMXI_GROUP_BY].count && tile->tileset &&
        !tmxi_tilesets_number(&extractor->tilesets, tile->tileset, &number, extractor->error)) {
        return false;
    }
    snprintf(state->words, sizeof state->words, "tile %s", tile->name);
    if (number > 1) {
        snprintf(state->words, sizeof state->words, "tile %.200s#%u:%u", tile->tileset->name,
                 (unsigned)number, (unsigned)tile->id);
    }
    const tmxi_object *object = state->object;
    state->owner = (tmxi_owner){.words = state->words,
                                .layer = state->placed->thing.layer,
                                .tile = state->words + strlen("tile "),
                                .object = object ? object->id : 0};
    return true;
}

static bool find_place(placer *state) {
    const tmxi_map *map = state->extractor->map;
    const tmxi_placed_tile *placed = state->placed;
    if (!tmxi_tilesets_tile_size(&state->extractor->tilesets, state->tileset,
                                 placed->thing.tile->tile, &state->size, state->extractor->error)) {
        return false;
    }
    tmxi_point shift = state->object ? tmxi_layer_offset(placed->thing.layer)
                                     : state->extractor->solids->layout.anchor;
    state->image_to_screen = tmxi_then(
        state->object ? tmxi_tile_as_object(map, state->tileset, state->size, state->object)
                      : tmxi_tile_in_cell(map, state->tileset, state->size, placed->gid),
        tmxi_translate(shift.x, shift.y));
    return true;
}

/* `thing` has a shape if `object` was drawn in Tiled. */
static bool add_shape(const placer *state, const tmxi_object *object, const tmxi_thing *thing,
                      tmxi_shapes *shapes) {
    tmxi_affine to_image =
        thing->shape ? tmxi_shape_projection(state->tileset, state->size) : tmxi_translate(0, 0);
    to_image = tmxi_then(to_image, tmxi_object_rotation(object, &to_image));
    tmxi_drawn_shape drawn = {.object = object,
                              .to_screen = tmxi_then(to_image, state->image_to_screen),
                              .snaps = !state->object,
                              .building = state->placed->building,
                              .owner = state->owner};
    return find_material(state, thing, &drawn.material) &&
           tmxi_add_shape_or_sides(state->extractor, thing, &drawn, shapes);
}

/* They take the place of all its shapes: those of its cell, or as an object, of its image. */
static bool add_sides(placer *state, unsigned sides, tmxi_shapes *shapes) {
    const tmxi_thing *thing = &state->placed->thing;
    if (state->object) {
        return find_place(state) &&
               add_shape(state, &(tmxi_object){.width = state->size.x, .height = state->size.y},
                         thing, shapes);
    }
    tmxi_affine flips = turn_of(state);
    tmxi_drawn_shape drawn = {.owner = state->owner};
    return find_material(state, thing, &drawn.material) &&
           tmxi_add_cell_sides(state->extractor, sides, &flips, drawn, shapes);
}

static bool add_tile_shape(placer *state, const tmxi_object *shape, tmxi_shapes *shapes) {
    tmxi_extractor *extractor = state->extractor;
    const tmxi_tileset *entry = state->placed->thing.tile->entry;
    tmxi_instance instance;
    if (tmxi_instance_open(extractor->map, state->tileset->file, shape, &instance,
                           extractor->error)) {
        tmxi_thing part = state->placed->thing;
        tmxi_decision decision;
        part.shape = &instance;
        if (!tmxi_judge_shape(extractor, &part, &state->placed->chosen, &decision)) {
            return false;
        }
        state->has_clear_shape |= decision.is_clear;
        return !(state->placed->wants_clear ? decision.is_clear : decision.is_solid) ||
               add_shape(state, &instance.object, &part, shapes);
    }
    if (extractor->error->status != TMXC_ERROR_MEMORY) {
        tmxi_error_set(extractor->error, TMXI_ABOUT(TMXI_TEMPLATE_UNREADABLE),
                       "template \"%.500s\" of %s%s%.500s cannot be read (%s)",
                       tmxi_path_name(shape->template_path), state->words,
                       *entry->source ? " in " : "", tmxi_path_name(entry->source),
                       extractor->error->message);
    }
    size_t offset = entry->file ? extractor->map->span.start : entry->offset;
    return tmxi_tolerate(extractor, (tmxi_unreadable){.code = TMXI_TEMPLATE_UNREADABLE,
                                                      .offset = offset,
                                                      .fallback = "do without that shape"});
}

/* Leaves `tracing` empty for a tile that stays whole. A survey goes on without an image. */
static bool trace_art(const placer *state, tmxi_tracing *tracing) {
    tmxi_extractor *extractor = state->extractor;
    const tmxi_tile_ref *tile = state->placed->thing.tile;
    if (!extractor->options->trace || extractor->options->full_cells ||
        state->placed->wants_clear || !tile->tileset) {
        return true;
    }
    tmxc_error *error = extractor->error;
    if (!tmxi_trace_tile(&extractor->tracer, tile->tileset, tile->id, tracing, error)) {
        tmxc_diagnostic cause = {.size = sizeof cause};
        tmxc_error_diagnostic(error, &cause);
        return extractor->is_survey && error->status != TMXC_ERROR_MEMORY &&
               (tmxi_warn_once(&extractor->map->reporter, &extractor->warned,
                               TMXI_ABOUT(TMXI_ART_UNREADABLE, .setting = "trace"),
                               "%s; going on with whole cells", cause.message) ||
                tmxi_no_memory(error));
    }
    tracing->count = tracing->is_full ? 0 : tracing->count;
    return true;
}

bool tmxi_add_tile_shapes(tmxi_extractor *extractor, const tmxi_placed_tile *placed,
                          tmxi_shapes *shapes, uint32_t *tag) {
    static const tmxi_tileset blank = {
        .grid_orientation = "", .object_alignment = "", .render_size = "", .fill_mode = ""};
    const tmxi_thing *thing = &placed->thing;
    placer state = {.extractor = extractor,
                    .placed = placed,
                    .tileset = thing->tile->tileset ? thing->tile->tileset : &blank,
                    .object = thing->object ? &thing->object->object : NULL};
    const tmxi_rule *given = NULL;
    *tag = TMXI_SHAPED;
    if (!name_tile(&state) || !tmxi_find_rule(extractor, TMXI_TILE_SHAPE, thing, &given) ||
        !tmxi_require_tileset(extractor, thing->tile, tileset_needed_by(extractor))) {
        return false;
    }
    unsigned sides = 0;
    if (!placed->wants_clear && !tmxi_find_sides(extractor, thing, &sides)) {
        return false;
    }
    if (sides) {
        return add_sides(&state, sides, shapes);
    }
    size_t count = extractor->options->full_cells ? 0 : tmxi_count_shapes(thing);
    tmxi_tracing tracing = {0};
    bool ok = (count || given || trace_art(&state, &tracing)) &&
              (!(count || given || tracing.count || state.object) || find_place(&state));
    for (size_t i = 0; ok && i < tracing.count; i++) {
        ok = add_shape(&state, &tracing.shapes[i], thing, shapes);
    }
    for (size_t i = 0; ok && i < count; i++) {
        size_t index = thing->tile->tile->first_shape + i;
        ok = add_tile_shape(&state, &state.tileset->shapes.items[index], shapes);
    }
    /* A clear tile whose shapes are all for something else is walkable as a whole. */
    if (!ok || tracing.count || (count && (!placed->wants_clear || state.has_clear_shape))) {
        return ok;
    }
    tmxi_object image = {.width = state.size.x, .height = state.size.y};
    return given || state.object
               ? add_shape(&state, given ? &given->polygon : &image, thing, shapes)
               : find_material(&state, thing, tag);
}
