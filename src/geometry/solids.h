/* Solids: what collides in a level, as cells and shapes with materials, grouped into buildings. A
 * map or a bare grid leads here, and nothing after this knows which. */
#pragma once

#include "base/error.h"
#include "geometry/cell_layer.h"
#include "geometry/record.h"

#define TMXI_DEFAULT_MATERIAL "default"

/* The level's grid of cells, and where that lies on screen. */
typedef struct {
    const char *orientation;
    int32_t width, height;           /* Cells. They are no bounds if it is infinite. */
    int32_t tile_width, tile_height; /* Pixels. */
    bool infinite;
    tmxi_lattice lattice;
    tmxi_point anchor; /* The bottom-left corner of a tile's image in cell 0,0. */
    double bottom;     /* The level's lowest edge on screen; 0 if it is infinite. */
} tmxi_layout;

typedef struct {
    tmxc_material data;    /* Its name need not be unique. */
    const char *signature; /* Its properties and name as one text, which is unique. */
} tmxi_material;

typedef struct {
    const char *id;
    uint32_t layer, index; /* Its cell layer, and its place among the buildings of that. */
} tmxi_building_entry;

/* Zero is none. */
typedef struct {
    tmxi_layout layout;
    const char *source; /* Words that say what was solid. */
    tmxi_cell_layers layers;
    TMXI_ARRAY(tmxi_material) materials;
    TMXI_ARRAY(tmxi_collision_class) classes; /* One for each material. */
    /* Those of all layers: by first cell in reading order, and then the objects. */
    tmxi_building_entry *buildings;
    size_t building_count;
    uint64_t cell_count;
    const tmxc_placed_map *maps; /* Those of a stitched world. */
    size_t map_count;
    tmxi_records records; /* All of them, in the map's order. They are in the arena. */
    tmxi_arena arena;
} tmxi_solids;

/* The last step in making solids: finds, orders and names the buildings of the painted layers. With
 * `diagonal`, cells that touch at a corner are connected. `file` is for the error. */
bool tmxi_solids_label(tmxi_solids *solids, bool diagonal, const char *file, tmxc_error *error);

/* Fills zeroed solids from a grid whose defaults are filled in. False when memory is out. */
bool tmxi_solids_of_grid(const tmxc_grid *grid, bool diagonal, tmxi_solids *solids);

void tmxi_solids_free(tmxi_solids *solids);

static inline const tmxi_building *tmxi_building_at(const tmxi_solids *solids, size_t number) {
    tmxi_building_entry entry = solids->buildings[number];
    return &solids->layers.items[entry.layer].buildings.items[entry.index];
}

/* Whether text has the form of a building's id, such as "3,-4", "object:7" or "3,4#2". */
bool tmxi_is_building_id(const char *text);

/* The lowest number of a building that has a cell, or the count of buildings if none has it. */
size_t tmxi_building_of_cell(const tmxi_solids *solids, tmxi_cell cell);

/* The material that sets nothing. */
tmxc_material tmxi_default_material(void);
bool tmxi_material_is_default(const tmxc_material *material);
