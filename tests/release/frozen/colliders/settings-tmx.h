/* Written by tmxcollider export. Change the map, not this file. */
#ifndef TMXCOLLIDER_LEVEL_VERSION
#define TMXCOLLIDER_LEVEL_VERSION 1

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define TMXCOLLIDER_MAYBE_UNUSED __attribute__((unused))
#else
#define TMXCOLLIDER_MAYBE_UNUSED
#endif

/* Shapes are in metres. `cells` and `bounds` are in Tiled's cells, and all 0 if there are
 * none. A `material` is an index into the level's `materials`. */
typedef struct tmxcollider_rect {
    int32_t x, y, width, height;
} tmxcollider_rect;

typedef struct tmxcollider_point {
    double x, y;
} tmxcollider_point;

typedef struct tmxcollider_box {
    double cx, cy, hw, hh;
    tmxcollider_rect cells;
    uint32_t material;
} tmxcollider_box;

typedef struct tmxcollider_polygon {
    const tmxcollider_point *points;
    size_t point_count;
    tmxcollider_rect cells;
    uint32_t material;
} tmxcollider_polygon;

typedef struct tmxcollider_circle {
    double cx, cy, radius;
    uint32_t material;
} tmxcollider_circle;

typedef struct tmxcollider_chain {
    const tmxcollider_point *points;
    size_t point_count;
    const uint32_t *materials; /* Segment i starts at point i. */
    size_t segment_count;
    bool loop, hole;
} tmxcollider_chain;

typedef struct tmxcollider_building {
    const char *id;
    uint64_t cell_count;
    tmxcollider_rect bounds;
    const tmxcollider_box *boxes;
    size_t box_count;
    const tmxcollider_polygon *polygons;
    size_t polygon_count;
    const tmxcollider_circle *circles;
    size_t circle_count;
    const tmxcollider_chain *chains;
    size_t chain_count;
} tmxcollider_building;

typedef enum tmxcollider_value_type {
    TMXCOLLIDER_STRING,
    TMXCOLLIDER_BOOL,
    TMXCOLLIDER_NUMBER
} tmxcollider_value_type;

typedef struct tmxcollider_property {
    const char *name;
    tmxcollider_value_type type;
    const char *value; /* As text. */
} tmxcollider_property;

typedef struct tmxcollider_material {
    const char *name;
    double friction, restitution, density; /* -1 if not set. */
    bool sensor, one_way;
    uint64_t category, mask; /* 1 and all bits, if not set. */
    const tmxcollider_property *properties;
    size_t property_count;
} tmxcollider_material;

typedef struct tmxcollider_level {
    const char *orientation;
    int32_t width, height, tile_width, tile_height;
    bool infinite;
    double pixels_per_meter;
    bool y_up;
    const tmxcollider_material *materials;
    size_t material_count;
    const tmxcollider_building *buildings;
    size_t building_count;
} tmxcollider_level;

#elif TMXCOLLIDER_LEVEL_VERSION != 1
#error "These headers are of different versions; export them all again."
#endif

#ifndef TMXCOLLIDER_704D7E4AC6C1D3F2
#define TMXCOLLIDER_704D7E4AC6C1D3F2

static const tmxcollider_property settings_tmx_colliders_properties[] = {
    {"class", TMXCOLLIDER_STRING, "Wall"},
    {"sensor", TMXCOLLIDER_BOOL, "true"},
    {"class", TMXCOLLIDER_STRING, "Water"},
    {"friction", TMXCOLLIDER_NUMBER, "0.02"},
    {"class", TMXCOLLIDER_STRING, "Ice"},
    {"friction", TMXCOLLIDER_NUMBER, "0.9"},
    {"restitution", TMXCOLLIDER_NUMBER, "0.1"},
    {"density", TMXCOLLIDER_NUMBER, "2"},
    {"category", TMXCOLLIDER_STRING, "2"},
    {"mask", TMXCOLLIDER_STRING, "65534"},
    {"class", TMXCOLLIDER_STRING, "Wall"},
    {"surface", TMXCOLLIDER_STRING, "mud"},
    {"class", TMXCOLLIDER_STRING, "Crate"},
};

static const tmxcollider_material settings_tmx_colliders_materials[] = {
    {"Wall", -1, -1, -1, false, false, UINT64_C(0x1), UINT64_C(0xFFFFFFFFFFFFFFFF), settings_tmx_colliders_properties + 0, 1},
    {"water Water", -1, -1, -1, true, false, UINT64_C(0x1), UINT64_C(0xFFFFFFFFFFFFFFFF), settings_tmx_colliders_properties + 1, 2},
    {"ice Ice", 0.02, -1, -1, false, false, UINT64_C(0x1), UINT64_C(0xFFFFFFFFFFFFFFFF), settings_tmx_colliders_properties + 3, 2},
    {"mud Wall surface=mud", 0.9, 0.1, 2, false, false, UINT64_C(0x2), UINT64_C(0xFFFE), settings_tmx_colliders_properties + 5, 7},
    {"Crate", -1, -1, -1, false, false, UINT64_C(0x1), UINT64_C(0xFFFFFFFFFFFFFFFF), settings_tmx_colliders_properties + 12, 1},
};

static const tmxcollider_point settings_tmx_colliders_points[] = {
    {5.5, 2.5}, {5, 2}, {5.5, 2},
    {8, 2.25}, {7.5, 1.75}, {8, 1.75},
    {8.5, 1.25}, {8, 1}, {7.5, 1.25},
};

static const uint32_t settings_tmx_colliders_segments[] = {
    4, 4,
};

static const tmxcollider_box settings_tmx_colliders_boxes[] = {
    {0.25, 1.75, 0.25, 0.75, {0, 0, 1, 3}, 0},
    {1, 2.25, 0.5, 0.25, {1, 0, 2, 1}, 0},
    {1.25, 1.5, 0.25, 0.5, {2, 1, 1, 2}, 0},
    {0.75, 0.75, 0.25, 0.75, {1, 2, 1, 3}, 0},
    {0.25, 0.25, 0.25, 0.25, {0, 4, 1, 1}, 0},
    {1.25, 0.25, 0.25, 0.25, {2, 4, 1, 1}, 0},
    {2, 0.25, 0.5, 0.25, {3, 4, 2, 1}, 1},
    {3, 2.25, 0.5, 0.25, {5, 0, 2, 1}, 2},
    {3.75, 1.5, 0.25, 0.5, {7, 1, 1, 2}, 0},
    {3.5, 0.75, 0.5, 0.25, {6, 3, 2, 1}, 3},
    {4.25, 0.25, 0.25, 0.25, {8, 4, 1, 1}, 0},
    {2.25, 1.125, 0.25, 0.125, {0, 0, 0, 0}, 0},
    {6.625, 2.0625, 0.375, 0.1875, {0, 0, 0, 0}, 4},
};

static const tmxcollider_polygon settings_tmx_colliders_polygons[] = {
    {settings_tmx_colliders_points + 0, 3, {0, 0, 0, 0}, 0},
    {settings_tmx_colliders_points + 3, 3, {0, 0, 0, 0}, 4},
};

static const tmxcollider_circle settings_tmx_colliders_circles[] = {
    {6.5, 1, 0.25, 4},
};

static const tmxcollider_chain settings_tmx_colliders_chains[] = {
    {settings_tmx_colliders_points + 6, 3, settings_tmx_colliders_segments + 0, 2, false, false},
};

static const tmxcollider_building settings_tmx_colliders_buildings[] = {
    {"0,0", 14, {0, 0, 5, 5}, settings_tmx_colliders_boxes + 0, 7, NULL, 0, NULL, 0, NULL, 0},
    {"5,0", 7, {5, 0, 4, 5}, settings_tmx_colliders_boxes + 7, 4, NULL, 0, NULL, 0, NULL, 0},
    {"10,0", 1, {10, 0, 1, 1}, NULL, 0, settings_tmx_colliders_polygons + 0, 1, NULL, 0, NULL, 0},
    {"4,2", 1, {4, 2, 1, 1}, settings_tmx_colliders_boxes + 11, 1, NULL, 0, NULL, 0, NULL, 0},
    {"object:1", 0, {12, 0, 2, 2}, settings_tmx_colliders_boxes + 12, 1, NULL, 0, NULL, 0, NULL, 0},
    {"object:2", 0, {12, 2, 2, 2}, NULL, 0, NULL, 0, settings_tmx_colliders_circles + 0, 1, NULL, 0},
    {"object:3", 0, {15, 0, 1, 2}, NULL, 0, settings_tmx_colliders_polygons + 1, 1, NULL, 0, NULL, 0},
    {"object:4", 0, {15, 2, 2, 1}, NULL, 0, NULL, 0, NULL, 0, settings_tmx_colliders_chains + 0, 1},
};

TMXCOLLIDER_MAYBE_UNUSED static const tmxcollider_level settings_tmx_colliders = {
    "orthogonal", 11, 5, 16, 16, false, 32, true,
    settings_tmx_colliders_materials + 0, 5,
    settings_tmx_colliders_buildings + 0, 8,
};

#endif
