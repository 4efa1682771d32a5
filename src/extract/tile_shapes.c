#include "extract/tile_shapes.h"

#include <stdio.h>

#include "base/path.h"
#include "base/text.h"
#include "extract/inherit.h"
#include "extract/marks.h"
#include "tiled/placement.h"

typedef struct {
    tmxi_extractor *extractor;
    const tmxi_placed_tile *placed;
    const tmxi_tileset *tileset; /* A blank one if its own cannot be read. */
    tmxi_property_stack own;     /* The tile's, and all that it inherits. */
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

static bool stack_properties(placer *state) {
    tmxi_extractor *extractor = state->extractor;
    const tmxi_placed_tile *placed = state->placed;
    const tmxi_rule *material = NULL;
    if (!tmxi_find_tile_rule(extractor, &placed->tile, TMXI_MATERIAL, &material) ||
        !tmxi_require_tileset(extractor, &placed->tile, tileset_needed_by(extractor))) {
        return false;
    }
    if (material) {
        extractor->is_material_used[material - extractor->options->rules[TMXI_MATERIAL].items] =
            true;
    }
    return tmxi_stack_placed_tile(extractor, &placed->tile, placed->layer, &placed->under, material,
                                  &state->own);
}

static tmxi_affine turn_of(const placer *state) {
    const tmxi_placed_tile *placed = state->placed;
    return tmxi_then(tmxi_tile_flips(state->extractor->map, placed->gid),
                     tmxi_rotate(placed->object ? placed->object->rotation : 0));
}

/* `shape` has the properties of one shape, or is NULL for the tile as a whole. */
static bool find_material(const placer *state, const tmxi_property_stack *shape,
                          uint32_t *material) {
    tmxi_extractor *extractor = state->extractor;
    tmxi_material_source source = {
        .stack = state->placed->over, .owner = state->owner, .turn = turn_of(state)};
    if (shape) {
        tmxi_stack_add_all(&source.stack, shape);
    }
    tmxi_buffer both = {0};
    const char *classes[] = {state->own.class_name, source.stack.class_name};
    if (classes[0] && classes[1] && !tmxi_same(classes[0], classes[1])) {
        tmxi_put_format(&both, "%s/%s", classes[0], classes[1]);
        source.stack.class_name = tmxi_buffer_text(&both);
    }
    tmxi_stack_add_all(&source.stack, &state->own);
    bool ok = both.failed ? tmxi_no_memory(extractor->error)
                          : tmxi_find_material(extractor, &source, material);
    tmxi_buffer_free(&both);
    return ok;
}

/* Tilesets may share a name. For grouping, the later ones gain "#2" and so on. */
static bool name_tile(placer *state) {
    tmxi_extractor *extractor = state->extractor;
    const tmxi_tile_ref *tile = &state->placed->tile;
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
    const tmxi_object *object = state->placed->object;
    state->owner = (tmxi_owner){.words = state->words,
                                .layer = state->placed->layer,
                                .tile = state->words + strlen("tile "),
                                .object = object ? object->id : 0};
    return true;
}

static bool find_place(placer *state) {
    const tmxi_map *map = state->extractor->map;
    const tmxi_placed_tile *placed = state->placed;
    if (!tmxi_tilesets_tile_size(&state->extractor->tilesets, state->tileset, placed->tile.tile,
                                 &state->size, state->extractor->error)) {
        return false;
    }
    tmxi_point shift =
        placed->object ? tmxi_layer_offset(placed->layer) : state->extractor->solids->layout.anchor;
    state->image_to_screen = tmxi_then(
        placed->object ? tmxi_tile_as_object(map, state->tileset, state->size, placed->object)
                       : tmxi_tile_in_cell(map, state->tileset, state->size, placed->gid),
        tmxi_translate(shift.x, shift.y));
    return true;
}

/* `stack` has the properties of a shape that was drawn in Tiled, and is NULL for any other. */
static bool add_shape(const placer *state, const tmxi_object *object,
                      const tmxi_property_stack *stack, tmxi_shapes *shapes) {
    tmxi_affine to_image =
        stack ? tmxi_shape_projection(state->tileset, state->size) : tmxi_translate(0, 0);
    to_image = tmxi_then(to_image, tmxi_object_rotation(object, &to_image));
    tmxi_drawn_shape drawn = {.object = object,
                              .to_screen = tmxi_then(to_image, state->image_to_screen),
                              .snaps = !state->placed->object,
                              .building = state->placed->building,
                              .owner = state->owner};
    return find_material(state, stack, &drawn.material) &&
           tmxi_add_drawn_shape(state->extractor, &drawn, shapes);
}

static bool add_tile_shape(const placer *state, const tmxi_object *shape, tmxi_shapes *shapes) {
    tmxi_extractor *extractor = state->extractor;
    const tmxi_tileset *entry = state->placed->tile.entry;
    tmxi_instance instance;
    if (tmxi_instance_open(extractor->map, state->tileset->file, shape, &instance,
                           extractor->error)) {
        tmxi_property_stack stack = {0};
        bool collides = false;
        return tmxi_stack_object(extractor, &instance, &stack) &&
               tmxi_stack_class(extractor, instance.object.class_name, TMXI_FOR_OBJECT, &stack) &&
               tmxi_shape_collides(extractor, &state->placed->tile, &stack, &state->own,
                                   &collides) &&
               (!collides || add_shape(state, &instance.object, &stack, shapes));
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

bool tmxi_add_tile_shapes(tmxi_extractor *extractor, const tmxi_placed_tile *placed,
                          tmxi_shapes *shapes, uint32_t *tag) {
    static const tmxi_tileset blank = {
        .grid_orientation = "", .object_alignment = "", .render_size = "", .fill_mode = ""};
    const tmxi_tile *tile = placed->tile.tile;
    placer state = {.extractor = extractor,
                    .placed = placed,
                    .tileset = placed->tile.tileset ? placed->tile.tileset : &blank};
    const tmxi_rule *given = NULL;
    *tag = TMXI_SHAPED;
    if (!name_tile(&state) ||
        !tmxi_find_tile_rule(extractor, &placed->tile, TMXI_TILE_SHAPE, &given) ||
        !stack_properties(&state)) {
        return false;
    }
    size_t count = tile && !extractor->options->full_cells ? tile->shape_count : 0;
    if (!count && !given && !placed->object) {
        return find_material(&state, NULL, tag);
    }
    bool ok = find_place(&state);
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_tile_shape(&state, &state.tileset->shapes.items[tile->first_shape + i], shapes);
    }
    tmxi_object image = {.width = state.size.x, .height = state.size.y};
    return ok && (count || add_shape(&state, given ? &given->polygon : &image, NULL, shapes));
}
