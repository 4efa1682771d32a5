#include "extract/objects.h"

#include <stdio.h>

#include "base/path.h"
#include "extract/limits.h"
#include "extract/tessellate.h"
#include "extract/tile_shapes.h"
#include "tiled/placement.h"

static bool draw_plain(tmxi_scene *scene, const tmxi_placed_tile *placed, tmxi_shapes *shapes) {
    const tmxi_object *object = placed->object;
    char owner[TMXI_TILE_NAME_SIZE];
    snprintf(owner, sizeof owner, "object %d of layer \"%.200s\"", object->id, placed->layer->name);
    tmxi_material_source source = {
        .stack = placed->over, .tile = NULL, .layer = placed->layer, .owner = owner};
    tmxi_property_stack_add_all(&source.stack, &placed->under);
    tmxi_point offset = tmxi_layer_offset(placed->layer);
    tmxi_affine projection = tmxi_map_projection(scene->map);
    tmxi_affine turned = tmxi_then(projection, tmxi_object_rotation(object, &projection));
    tmxi_drawn_shape drawing = {.object = object,
                                .to_screen = tmxi_then(turned, tmxi_move(offset.x, offset.y)),
                                .snaps = false,
                                .model = {.building = placed->building},
                                .owner = owner};
    return tmxi_scene_add_layer(scene, placed->layer, &source.stack) &&
           tmxi_limited_material(scene, &source, &drawing.model.material) &&
           tmxi_tessellate(scene, &drawing, shapes);
}

/* The rows and columns that the shapes from `first` on reach into. */
static tmxi_rect find_bounds(const tmxi_lattice *lattice, const tmxi_shapes *shapes, size_t first) {
    tmxi_cell least = {INT32_MAX, INT32_MAX};
    tmxi_cell most = {INT32_MIN, INT32_MIN};
    for (size_t p = first; p < shapes->list.count; p++) {
        const tmxi_shape *shape = &shapes->list.items[p];
        const tmxi_corner *corners = tmxi_corners_of(shapes, shape);
        tmxi_point low;
        tmxi_point high;
        tmxi_ring_bounds(corners, shape->count, &low, &high);
        tmxi_point middle = tmxi_times(tmxi_plus(low, high), 0.5);
        bool is_circle = shape->kind == TMXI_CIRCLE;
        for (size_t i = 0; i < (is_circle ? 4 : shape->count); i++) {
            tmxi_point at = is_circle ? (tmxi_point){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y}
                                      : corners[i].at;
            /* A corner on the edge between two cells counts for the one that the shape is in. */
            tmxi_cell cell = tmxi_lattice_cell_at(
                lattice, tmxi_plus(at, tmxi_times(tmxi_minus(middle, at), 1e-6)));
            least = (tmxi_cell){cell.x < least.x ? cell.x : least.x,
                                cell.y < least.y ? cell.y : least.y};
            most =
                (tmxi_cell){cell.x > most.x ? cell.x : most.x, cell.y > most.y ? cell.y : most.y};
        }
    }
    return (tmxi_rect){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

static const char *class_reader(const tmxi_scene *scene, const tmxi_object *object) {
    return scene->rules[TMXI_OBJECT_CLASS].count && !*object->class_name
               ? "the setting object-class"
               : NULL;
}

static bool is_left_out(tmxi_scene *scene, const char *class_name) {
    return scene->rules[TMXI_OBJECT_CLASS].count &&
           !tmxi_class_is_chosen(scene, TMXI_OBJECT_CLASS, *class_name ? class_name : NULL);
}

static bool draw_instance(tmxi_scene *scene, const tmxi_layer *layer, const tmxi_instance *instance,
                          tmxi_cell_layer *cell_layer) {
    const tmxi_object *object = &instance->object;
    tmxi_placed_tile placed = {.layer = layer,
                               .object = object,
                               .gid = object->gid,
                               .building = (uint32_t)cell_layer->buildings.count};
    bool is_tile = object->gid & TMXI_GID_MASK;
    const char *reader = class_reader(scene, object);
    if (is_tile && (!tmxi_scene_tile(scene, instance->entry, object->gid, &placed.tile) ||
                    (reader && !tmxi_scene_need_tileset(scene, &placed.tile, reader)))) {
        return false;
    }
    bool inherits = !*object->class_name && placed.tile.tile;
    const char *class_name = inherits ? placed.tile.tile->class_name : object->class_name;
    if (is_left_out(scene, class_name)) {
        return true;
    }
    tmxi_property_stack_add_instance(&placed.over, instance);
    uint32_t unused = 0;
    return tmxi_scene_add_class(scene, class_name, TMXI_FOR_OBJECT, &placed.under) &&
           (is_tile ? tmxi_scene_check_bare(scene, &placed.tile, TMXI_TILE_SHAPE, TMXI_MATERIAL) &&
                          tmxi_add_tile_shapes(scene, &placed, &cell_layer->shapes, &unused)
                    : draw_plain(scene, &placed, &cell_layer->shapes));
}

static bool place_object(tmxi_scene *scene, const tmxi_layer *layer, const tmxi_object *object,
                         tmxi_cell_layer *cell_layer) {
    if (*object->class_name && is_left_out(scene, object->class_name)) {
        return true;
    }
    tmxi_instance instance;
    if (!tmxi_instance_open(scene->files, scene->map, NULL, object, &instance, scene->error)) {
        if (scene->error->status != TMXC_ERROR_MEMORY) {
            tmxi_error_set(scene->error, TMXI_ABOUT(TMXI_TEMPLATE_UNREADABLE),
                           "template \"%.500s\" cannot be read (%s)",
                           tmxi_path_name(object->template_path), scene->error->message);
        }
        return tmxi_scene_excuse(scene, object->span.start, class_reader(scene, object),
                                 "leave out its objects");
    }
    size_t first = cell_layer->shapes.list.count;
    if (!draw_instance(scene, layer, &instance, cell_layer)) {
        return false;
    }
    if (cell_layer->shapes.list.count == first) {
        return true;
    }
    tmxi_building building = {.bounds =
                                  find_bounds(&scene->layout.lattice, &cell_layer->shapes, first),
                              .object_id = object->id};
    return (TMXI_PUSH(cell_layer->buildings, building) || tmxi_no_memory(scene->error)) &&
           (object->id ||
            tmxi_scene_warn(scene,
                            "objects of layer \"%.200s\" have no ids, so their buildings' ids will "
                            "change when Tiled gives them some; save the map in Tiled once",
                            layer->name));
}

bool tmxi_place_objects(tmxi_scene *scene, tmxi_sources *sources, tmxi_cell_layers *cell_layers) {
    if (!TMXI_PUSH(*cell_layers, (tmxi_cell_layer){.holds_objects = true})) {
        return tmxi_no_memory(scene->error);
    }
    tmxi_cell_layer *cell_layer = &cell_layers->items[cell_layers->count - 1];
    bool ok = true;
    for (size_t s = 0; s < sources->layers.count; s++) {
        tmxi_source_layer *source = &sources->layers.items[s];
        size_t before = cell_layer->buildings.count;
        for (size_t i = 0; ok && i < source->layer->objects.count; i++) {
            tmxi_source_object placed = {.layer = source->layer,
                                         .object = &source->layer->objects.items[i]};
            ok = place_object(scene, placed.layer, placed.object, cell_layer) &&
                 (sources->objects.count == cell_layer->buildings.count ||
                  TMXI_PUSH(sources->objects, placed) || tmxi_no_memory(scene->error));
        }
        source->object_count = cell_layer->buildings.count - before;
    }
    return ok;
}
