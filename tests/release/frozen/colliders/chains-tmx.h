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

#ifndef TMXCOLLIDER_13D085D1AFF02EA2
#define TMXCOLLIDER_13D085D1AFF02EA2

static const tmxcollider_property chains_tmx_colliders_properties[] = {
    {"sensor", TMXCOLLIDER_BOOL, "true"},
    {"friction", TMXCOLLIDER_NUMBER, "0.02"},
};

static const tmxcollider_material chains_tmx_colliders_materials[] = {
    {"water", -1, -1, -1, true, false, UINT64_C(0x1), UINT64_C(0xFFFFFFFFFFFFFFFF), chains_tmx_colliders_properties + 0, 1},
    {"default", -1, -1, -1, false, false, UINT64_C(0x1), UINT64_C(0xFFFFFFFFFFFFFFFF), NULL, 0},
    {"ice", 0.02, -1, -1, false, false, UINT64_C(0x1), UINT64_C(0xFFFFFFFFFFFFFFFF), chains_tmx_colliders_properties + 1, 1},
};

static const tmxcollider_point chains_tmx_colliders_points[] = {
    {0, 5}, {0, 2}, {1, 2}, {1, 1}, {0, 1}, {0, 0}, {3, 0}, {3, 1}, {2, 1}, {2, 2}, {3, 2}, {3, 5},
    {1, 4}, {2, 4}, {2, 3}, {1, 3},
    {5, 5}, {5, 4}, {7, 4}, {7, 5},
    {8, 5}, {8, 4}, {9, 4}, {9, 5},
    {10, 5}, {10, 4}, {11, 4}, {11, 5},
    {7, 4}, {7, 2}, {6, 2}, {6, 1}, {8, 1}, {8, 4},
    {4, 3}, {4, 2}, {5, 2}, {5, 3},
    {9, 3}, {9, 2}, {10, 2}, {10, 3},
    {10, 2}, {10, 0}, {11, 0}, {11, 2},
    {8, 1}, {8, 0}, {9, 0}, {9, 1},
};

static const uint32_t chains_tmx_colliders_segments[] = {
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1,
    2, 2, 2, 2,
    1, 1, 1, 1,
    1, 1, 1, 1,
    1, 1, 1, 1, 1, 1,
    1, 1, 1, 1,
    1, 1, 1, 1,
    1, 1, 1, 1,
    1, 1, 1, 1,
};

static const tmxcollider_box chains_tmx_colliders_boxes[] = {
    {4, 0.5, 1, 0.5, {3, 4, 2, 1}, 0},
};

static const tmxcollider_chain chains_tmx_colliders_chains[] = {
    {chains_tmx_colliders_points + 0, 12, chains_tmx_colliders_segments + 0, 12, true, false},
    {chains_tmx_colliders_points + 12, 4, chains_tmx_colliders_segments + 12, 4, true, true},
    {chains_tmx_colliders_points + 16, 4, chains_tmx_colliders_segments + 16, 4, true, false},
    {chains_tmx_colliders_points + 20, 4, chains_tmx_colliders_segments + 20, 4, true, false},
    {chains_tmx_colliders_points + 24, 4, chains_tmx_colliders_segments + 24, 4, true, false},
    {chains_tmx_colliders_points + 28, 6, chains_tmx_colliders_segments + 28, 6, true, false},
    {chains_tmx_colliders_points + 34, 4, chains_tmx_colliders_segments + 34, 4, true, false},
    {chains_tmx_colliders_points + 38, 4, chains_tmx_colliders_segments + 38, 4, true, false},
    {chains_tmx_colliders_points + 42, 4, chains_tmx_colliders_segments + 42, 4, true, false},
    {chains_tmx_colliders_points + 46, 4, chains_tmx_colliders_segments + 46, 4, true, false},
};

static const tmxcollider_building chains_tmx_colliders_buildings[] = {
    {"0,0", 14, {0, 0, 5, 5}, chains_tmx_colliders_boxes + 0, 1, NULL, 0, NULL, 0, chains_tmx_colliders_chains + 0, 2},
    {"5,0", 2, {5, 0, 2, 1}, NULL, 0, NULL, 0, NULL, 0, chains_tmx_colliders_chains + 2, 1},
    {"8,0", 1, {8, 0, 1, 1}, NULL, 0, NULL, 0, NULL, 0, chains_tmx_colliders_chains + 3, 1},
    {"10,0", 1, {10, 0, 1, 1}, NULL, 0, NULL, 0, NULL, 0, chains_tmx_colliders_chains + 4, 1},
    {"7,1", 4, {6, 1, 2, 3}, NULL, 0, NULL, 0, NULL, 0, chains_tmx_colliders_chains + 5, 1},
    {"4,2", 1, {4, 2, 1, 1}, NULL, 0, NULL, 0, NULL, 0, chains_tmx_colliders_chains + 6, 1},
    {"9,2", 1, {9, 2, 1, 1}, NULL, 0, NULL, 0, NULL, 0, chains_tmx_colliders_chains + 7, 1},
    {"10,3", 2, {10, 3, 1, 2}, NULL, 0, NULL, 0, NULL, 0, chains_tmx_colliders_chains + 8, 1},
    {"8,4", 1, {8, 4, 1, 1}, NULL, 0, NULL, 0, NULL, 0, chains_tmx_colliders_chains + 9, 1},
};

TMXCOLLIDER_MAYBE_UNUSED static const tmxcollider_level chains_tmx_colliders = {
    "orthogonal", 11, 5, 16, 16, false, 16, true,
    chains_tmx_colliders_materials + 0, 3,
    chains_tmx_colliders_buildings + 0, 9,
};

#endif
