#include "extract/tile_shapes.h"

#include <stdio.h>

#include "base/path.h"
#include "base/text.h"
#include "extract/filters.h"
#include "extract/limits.h"
#include "extract/tessellate.h"
#include "geometry/cell_layer.h"
#include "tiled/placement.h"

typedef struct {
    tmxi_scene *scene;
    const tmxi_placed_tile *placed;
    const tmxi_tileset *tileset; /* A blank one if its own cannot be read. */
    tmxi_property_stack own;     /* The tile's, then its material's, then its layer's. */
    char owner[TMXI_TILE_NAME_SIZE + 8];
    tmxi_point size;
    tmxi_affine image_to_screen;
} drawer;

void tmxi_property_stack_add_instance(tmxi_property_stack *stack, const tmxi_instance *instance) {
    for (size_t i = 0; i < instance->list_count; i++) {
        tmxi_property_stack_add(stack, instance->properties[i]);
    }
}

static const char *find_reader(const tmxi_scene *scene) {
    const tmxi_rules *groups = &scene->rules[TMXI_GROUP_BY];
    for (size_t i = 0; i < groups->count; i++) {
        if (!tmxi_same(groups->items[i].name, "layer")) {
            return "the setting group-by";
        }
    }
    return NULL;
}

static bool find_property_stack(drawer *state) {
    tmxi_scene *scene = state->scene;
    const tmxi_placed_tile *placed = state->placed;
    const tmxi_rule *material = NULL;
    if (!tmxi_find_tile_rule(scene, &placed->tile, TMXI_MATERIAL, &material) ||
        !tmxi_scene_need_tileset(scene, &placed->tile, find_reader(scene))) {
        return false;
    }
    if (placed->tile.tile) {
        tmxi_property_stack_add(&state->own, &placed->tile.tile->properties);
    }
    tmxi_property_stack_add_all(&state->own, &placed->under);
    bool ok = tmxi_scene_add_tile(scene, &placed->tile, &state->own);
    tmxi_property_stack_add(&state->own, material ? &material->keys : NULL);
    return ok && tmxi_scene_add_layer(scene, placed->layer, &state->own);
}

/* `shape` is NULL for the tile as a whole. */
static bool find_material(const drawer *state, const tmxi_instance *shape, uint32_t *material) {
    tmxi_scene *scene = state->scene;
    const tmxi_placed_tile *placed = state->placed;
    tmxi_material_source source = {.stack = placed->over,
                                   .tile = state->owner + strlen("tile "),
                                   .layer = placed->layer,
                                   .owner = state->owner};
    if (shape) {
        tmxi_property_stack_add_instance(&source.stack, shape);
        if (!tmxi_scene_add_class(scene, shape->object.class_name, TMXI_FOR_OBJECT,
                                  &source.stack)) {
            return false;
        }
    }
    tmxi_buffer both = {0};
    const char *classes[] = {state->own.class_name, source.stack.class_name};
    if (classes[0] && classes[1] && !tmxi_same(classes[0], classes[1])) {
        tmxi_put_format(&both, "%s/%s", classes[0], classes[1]);
        source.stack.class_name = tmxi_buffer_text(&both);
    }
    tmxi_property_stack_add_all(&source.stack, &state->own);
    bool ok = both.failed ? tmxi_no_memory(scene->error)
                          : tmxi_limited_material(scene, &source, material);
    tmxi_buffer_free(&both);
    return ok;
}

/* Tilesets may share a name. For grouping, the later ones gain "#2" and so on. */
static bool name_tile(drawer *state) {
    tmxi_scene *scene = state->scene;
    const tmxi_tile_ref *tile = &state->placed->tile;
    unsigned number = 1;
    if (scene->rules[TMXI_GROUP_BY].count && tile->tileset &&
        !tmxi_scene_tileset_number(scene, tile->tileset, &number)) {
        return false;
    }
    snprintf(state->owner, sizeof state->owner, "tile %s", tile->name);
    if (number > 1) {
        snprintf(state->owner, sizeof state->owner, "tile %.200s#%u:%u", tile->tileset->name,
                 number, (unsigned)tile->id);
    }
    return true;
}

static bool find_place(drawer *state) {
    const tmxi_map *map = state->scene->map;
    const tmxi_placed_tile *placed = state->placed;
    if (!tmxi_scene_tile_size(state->scene, state->tileset, placed->tile.tile, &state->size)) {
        return false;
    }
    tmxi_point shift =
        placed->object ? tmxi_layer_offset(placed->layer) : state->scene->layout.anchor;
    state->image_to_screen = tmxi_then(
        placed->object ? tmxi_tile_as_object(map, state->tileset, state->size, placed->object)
                       : tmxi_tile_in_cell(map, state->tileset, state->size, placed->gid),
        tmxi_move(shift.x, shift.y));
    return true;
}

static bool draw(const drawer *state, const tmxi_object *object, const tmxi_instance *instance,
                 tmxi_shapes *shapes) {
    tmxi_affine to_image =
        instance ? tmxi_shape_projection(state->tileset, state->size) : tmxi_move(0, 0);
    to_image = tmxi_then(to_image, tmxi_object_rotation(object, &to_image));
    tmxi_drawn_shape drawing = {.object = object,
                                .to_screen = tmxi_then(to_image, state->image_to_screen),
                                .snaps = !state->placed->object,
                                .model = {.building = state->placed->building},
                                .owner = state->owner};
    return find_material(state, instance, &drawing.model.material) &&
           tmxi_tessellate(state->scene, &drawing, shapes);
}

static bool draw_shape(const drawer *state, const tmxi_object *shape, tmxi_shapes *shapes) {
    tmxi_scene *scene = state->scene;
    const tmxi_tileset *entry = state->placed->tile.entry;
    tmxi_instance instance;
    if (tmxi_instance_open(scene->files, scene->map, state->tileset->file, shape, &instance,
                           scene->error)) {
        return draw(state, &instance.object, &instance, shapes);
    }
    if (scene->error->status != TMXC_ERROR_MEMORY) {
        tmxi_error_set(scene->error, TMXI_ABOUT(TMXI_TEMPLATE_UNREADABLE),
                       "template \"%.500s\" of %s%s%.500s cannot be read (%s)",
                       tmxi_path_name(shape->template_path), state->owner,
                       *entry->source ? " in " : "", tmxi_path_name(entry->source),
                       scene->error->message);
    }
    return tmxi_scene_excuse(scene, entry->file ? scene->map->span.start : entry->offset, NULL,
                             "do without that shape");
}

bool tmxi_add_tile_shapes(tmxi_scene *scene, const tmxi_placed_tile *placed, tmxi_shapes *shapes,
                          uint32_t *plain) {
    static const tmxi_tileset blank = {
        .grid_orientation = "", .object_alignment = "", .render_size = "", .fill_mode = ""};
    const tmxi_tile *tile = placed->tile.tile;
    drawer state = {.scene = scene,
                    .placed = placed,
                    .tileset = placed->tile.tileset ? placed->tile.tileset : &blank};
    const tmxi_rule *given = NULL;
    *plain = TMXI_SHAPED;
    if (!name_tile(&state) || !tmxi_find_tile_rule(scene, &placed->tile, TMXI_TILE_SHAPE, &given) ||
        !find_property_stack(&state)) {
        return false;
    }
    size_t count = tile && !scene->full_cells ? tile->shape_count : 0;
    if (!count && !given && !placed->object) {
        return find_material(&state, NULL, plain);
    }
    bool ok = find_place(&state);
    for (size_t i = 0; ok && i < count; i++) {
        ok = draw_shape(&state, &state.tileset->shapes.items[tile->first_shape + i], shapes);
    }
    tmxi_object image = {.width = state.size.x, .height = state.size.y};
    return ok && (count || draw(&state, given ? &given->polygon : &image, NULL, shapes));
}
