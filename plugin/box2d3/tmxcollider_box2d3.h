/* Loads a tmxcollider level into Box2D 3.1 or 3.2. C11 or C++; MIT licence; copy it into your game.
 *
 *     #include "town.h" // From: tmxcollider export town.tmx -o town.h
 *     #include "tmxcollider_box2d3.h"
 *
 *     char error[TMXCOLLIDER_ERROR_SIZE];
 *     if (!tmxcollider_add(world, &town_colliders, NULL, error)) ...
 *
 * A body's user data points to its building, and a shape's to its material; tmxcollider_hit_of has
 * the rest. With TMXCOLLIDER_FROM_LIBRARY defined, a level is the library's tmxc_colliders. */
#ifndef TMXCOLLIDER_BOX2D3_H
#define TMXCOLLIDER_BOX2D3_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <box2d/box2d.h>

#if defined(TMXCOLLIDER_FROM_LIBRARY)
#include <tmxcollider.h>
typedef tmxc_colliders tmxcollider_level;
typedef tmxc_building tmxcollider_building;
typedef tmxc_material tmxcollider_material;
typedef tmxc_box tmxcollider_box;
typedef tmxc_polygon tmxcollider_polygon;
typedef tmxc_circle tmxcollider_circle;
typedef tmxc_chain tmxcollider_chain;
typedef tmxc_point tmxcollider_point;
typedef tmxc_rect tmxcollider_rect;
typedef tmxc_object tmxcollider_object;
typedef tmxc_colliders tmxcollider_objects;
#elif !defined(TMXCOLLIDER_LEVEL_VERSION) || TMXCOLLIDER_LEVEL_VERSION != 1
#error "First include a level's header of version 1, or define TMXCOLLIDER_FROM_LIBRARY."
#endif

/* Box2D's headers give no version, but those of 3.1 lack this macro. */
#ifdef B2_NULL_INDEX
#define TMXCOLLIDER_BOX2D_3_2
#define TMXCOLLIDER_GET_MATERIAL b2Shape_GetUserMaterial
#define TMXCOLLIDER_SET_MATERIAL b2Shape_SetUserMaterial
typedef uint64_t tmxcollider_material_id;
#else
#define TMXCOLLIDER_GET_MATERIAL b2Shape_GetMaterial
#define TMXCOLLIDER_SET_MATERIAL b2Shape_SetMaterial
typedef int tmxcollider_material_id;
#endif

#define TMXCOLLIDER_BODY_NAME "tmxc"

enum {
    TMXCOLLIDER_ERROR_SIZE = 200,
    /* A shape's userMaterialId is the index of its material, with these flags. */
    TMXCOLLIDER_ONE_WAY = 1 << 30,
    TMXCOLLIDER_POSITIVE = 1 << 29,         /* It faces the way in which its axis grows. */
    TMXCOLLIDER_SIDEWAYS = 1 << 28,         /* That axis is x. */
    TMXCOLLIDER_Y_UP = TMXCOLLIDER_POSITIVE /* What that means for one that faces up. */
};

/* Whether a shape is on a body that this loader added, and that still has its name. A level's
 * sensors also report the level's own floors and walls, and this tells those from visitors. */
static inline bool tmxcollider_is_level_shape(b2ShapeId shape) {
    const char *name = b2Shape_IsValid(shape) ? b2Body_GetName(b2Shape_GetBody(shape)) : NULL;
    return name && strcmp(name, TMXCOLLIDER_BODY_NAME) == 0;
}

/* A one-way platform holds what it pushes the way that it faces: at its surface, or up to a quarter
 * of that one's size inside it unless it is on its way out. `normal` points from a to b. */
static inline bool tmxcollider_holds(b2ShapeId a, b2ShapeId b, b2Vec2 normal, float depth) {
    bool is_first = (TMXCOLLIDER_GET_MATERIAL(a) & TMXCOLLIDER_ONE_WAY) != 0;
    tmxcollider_material_id mark = TMXCOLLIDER_GET_MATERIAL(is_first ? a : b);
    if (!(mark & TMXCOLLIDER_ONE_WAY)) {
        return true;
    }
    float along = mark & TMXCOLLIDER_SIDEWAYS ? normal.x : normal.y;
    float push = is_first ? along : -along;
    b2Vec2 half = b2AABB_Extents(b2Shape_GetAABB(is_first ? b : a));
    float metre = b2GetLengthUnitsPerMeter();
    b2Vec2 parting = b2Sub(b2Body_GetLinearVelocity(b2Shape_GetBody(b)),
                           b2Body_GetLinearVelocity(b2Shape_GetBody(a)));
    float leeway = b2Dot(parting, normal) > metre ? 0 : b2MinFloat(half.x, half.y) / 2;
    return (mark & TMXCOLLIDER_POSITIVE ? push : -push) >= 0.4F && depth <= 0.02F * metre + leeway;
}

static inline float tmxcollider_depth(const b2Manifold *manifold) {
    float depth = 0;
    for (int i = 0; i < manifold->pointCount; i++) {
        depth = b2MaxFloat(depth, -manifold->points[i].separation);
    }
    return depth;
}

#ifdef TMXCOLLIDER_BOX2D_3_2
static inline void tmxcollider_pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold *manifold,
                                         void *context) {
    (void)context;
    if (!tmxcollider_holds(a, b, manifold->normal, tmxcollider_depth(manifold))) {
        manifold->pointCount = 0;
    }
}

/* For a fast body, at the moment when it first touches. */
static inline bool tmxcollider_pre_continuous(b2ShapeId a, b2ShapeId b, b2Pos point, b2Vec2 normal,
                                              void *context) {
    (void)point;
    (void)context;
    return tmxcollider_holds(a, b, normal, 0);
}

static inline void tmxcollider_set_callbacks(b2WorldId world) {
    b2World_SetPreSolveCallback(world, tmxcollider_pre_solve, tmxcollider_pre_continuous, NULL);
}
#else
static inline bool tmxcollider_pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold *manifold,
                                         void *context) {
    (void)context;
    return tmxcollider_holds(a, b, manifold->normal, tmxcollider_depth(manifold));
}

static inline void tmxcollider_set_callbacks(b2WorldId world) {
    b2World_SetPreSolveCallback(world, tmxcollider_pre_solve, NULL);
}
#endif

static inline b2Vec2 tmxcollider_vector(double x, double y) {
    b2Vec2 vector = {(float)x, (float)y};
    return vector;
}

static inline b2Vec2 tmxcollider_point_at(const tmxcollider_point *points, size_t at) {
    return tmxcollider_vector(points[at].x, points[at].y);
}

static inline b2Hull tmxcollider_hull(const tmxcollider_point *points, size_t count) {
    b2Vec2 corners[B2_MAX_POLYGON_VERTICES] = {{0, 0}};
    for (size_t at = 0; at < count && at < B2_MAX_POLYGON_VERTICES; at++) {
        corners[at] = tmxcollider_point_at(points, at);
    }
    return b2ComputeHull(corners, (int)count);
}

/* What a shape was made from. All is NULL for one that is no level's. */
typedef struct tmxcollider_hit {
    const tmxcollider_building *building;
    const tmxcollider_material *material;
    tmxcollider_rect cells;     /* All 0 unless the shape is just those cells. */
    const tmxcollider_box *box; /* Only one of these four is not NULL. */
    const tmxcollider_polygon *polygon;
    const tmxcollider_circle *circle;
    const tmxcollider_chain *chain;
} tmxcollider_hit;

static inline bool tmxcollider_is_at(b2Vec2 point, double x, double y) {
    return point.x == (float)x && point.y == (float)y;
}

static inline void tmxcollider_find_filled(tmxcollider_hit *hit, b2Polygon made,
                                           uint32_t material) {
    const tmxcollider_building *building = hit->building;
    for (size_t i = 0; i < building->polygon_count; i++) {
        const tmxcollider_polygon *polygon = &building->polygons[i];
        int shared = 0;
        for (size_t at = 0; polygon->material == material && at < polygon->point_count; at++) {
            for (int other = 0; other < made.count; other++) {
                shared += tmxcollider_is_at(made.vertices[other], polygon->points[at].x,
                                            polygon->points[at].y);
            }
        }
        if (shared == made.count && shared == (int)polygon->point_count) {
            hit->polygon = polygon;
            hit->cells = polygon->cells;
            return;
        }
    }
    for (size_t i = 0; i < building->box_count; i++) {
        const tmxcollider_box *box = &building->boxes[i];
        if (box->material == material && tmxcollider_is_at(made.centroid, box->cx, box->cy) &&
            tmxcollider_is_at(made.vertices[2], (float)box->cx + (float)box->hw,
                              (float)box->cy + (float)box->hh)) {
            hit->box = box;
            hit->cells = box->cells;
            return;
        }
    }
}

static inline void tmxcollider_find_chain(tmxcollider_hit *hit, b2Segment made, uint32_t material) {
    for (size_t i = 0; i < hit->building->chain_count; i++) {
        const tmxcollider_chain *chain = &hit->building->chains[i];
        for (size_t at = 0; at < chain->segment_count; at++) {
            tmxcollider_point end = chain->points[(at + 1) % chain->point_count];
            if (chain->materials[at] == material && tmxcollider_is_at(made.point2, end.x, end.y) &&
                tmxcollider_is_at(made.point1, chain->points[at].x, chain->points[at].y)) {
                hit->chain = chain;
                return;
            }
        }
    }
}

/* The loader keeps no memory, so this looks through the shapes of the building. */
static inline tmxcollider_hit tmxcollider_hit_of(b2ShapeId shape) {
    tmxcollider_hit hit = {NULL, NULL, {0, 0, 0, 0}, NULL, NULL, NULL, NULL};
    if (!tmxcollider_is_level_shape(shape)) {
        return hit;
    }
    hit.building = (const tmxcollider_building *)b2Body_GetUserData(b2Shape_GetBody(shape));
    hit.material = (const tmxcollider_material *)b2Shape_GetUserData(shape);
    uint32_t material = (uint32_t)TMXCOLLIDER_GET_MATERIAL(shape) & (TMXCOLLIDER_SIDEWAYS - 1);
    b2ShapeType type = b2Shape_GetType(shape);
    if (type == b2_polygonShape) {
        tmxcollider_find_filled(&hit, b2Shape_GetPolygon(shape), material);
    } else if (type == b2_segmentShape) {
        tmxcollider_find_chain(&hit, b2Shape_GetSegment(shape), material);
    } else if (type == b2_chainSegmentShape) {
        tmxcollider_find_chain(&hit, b2Shape_GetChainSegment(shape).segment, material);
    }
    for (size_t i = 0; type == b2_circleShape && i < hit.building->circle_count; i++) {
        const tmxcollider_circle *circle = &hit.building->circles[i];
        b2Circle made = b2Shape_GetCircle(shape);
        if (circle->material == material && made.radius == (float)circle->radius &&
            tmxcollider_is_at(made.center, circle->cx, circle->cy)) {
            hit.circle = circle;
        }
    }
    return hit;
}

#if defined(TMXCOLLIDER_HAS_OBJECTS) || defined(TMXCOLLIDER_FROM_LIBRARY)
/* With --object-data: the shape's own record, or else its building's. NULL if `all` has none. */
static inline const tmxcollider_object *tmxcollider_object_of(const tmxcollider_objects *all,
                                                              tmxcollider_hit hit) {
    size_t at = ((uintptr_t)hit.building - (uintptr_t)all->buildings) / sizeof *hit.building;
    if (at >= all->building_count) {
        return NULL;
    }
    const tmxcollider_object *own =
        hit.box && all->box_objects           ? all->box_objects[hit.box - all->boxes]
        : hit.polygon && all->polygon_objects ? all->polygon_objects[hit.polygon - all->polygons]
        : hit.circle && all->circle_objects   ? all->circle_objects[hit.circle - all->circles]
        : hit.chain && all->chain_objects     ? all->chain_objects[hit.chain - all->chains]
                                              : NULL;
    return own || !all->building_objects ? own : all->building_objects[at];
}
#endif

static inline double tmxcollider_reach(double reach, b2Vec2 origin, const tmxcollider_point *points,
                                       size_t count) {
    for (size_t at = 0; at < count; at++) {
        reach = fmax(reach, fmax(fabs(origin.x + points[at].x), fabs(origin.y + points[at].y)));
    }
    return reach;
}

/* Why Box2D would assert on a building, or alter it; or NULL. */
static inline const char *tmxcollider_fault(const tmxcollider_building *building, b2Vec2 origin) {
    float metre = b2GetLengthUnitsPerMeter();
    double reach = fmaxf(fabsf(origin.x), fabsf(origin.y));
    bool fits = true;
    for (size_t i = 0; i < building->box_count; i++) {
        reach = fmax(reach, fabs(origin.x + building->boxes[i].cx) + building->boxes[i].hw);
        reach = fmax(reach, fabs(origin.y + building->boxes[i].cy) + building->boxes[i].hh);
    }
    for (size_t i = 0; i < building->polygon_count; i++) {
        size_t count = building->polygons[i].point_count;
        reach = tmxcollider_reach(reach, origin, building->polygons[i].points, count);
        fits = fits && tmxcollider_hull(building->polygons[i].points, count).count == (int)count;
    }
    for (size_t i = 0; i < building->circle_count; i++) {
        double centre = fmax(fabs(origin.x + building->circles[i].cx),
                             fabs(origin.y + building->circles[i].cy));
        reach = fmax(reach, centre + building->circles[i].radius);
    }
    for (size_t i = 0; i < building->chain_count; i++) {
        const tmxcollider_chain *chain = &building->chains[i];
        reach = tmxcollider_reach(reach, origin, chain->points, chain->point_count);
        for (size_t at = 0; fits && at < chain->segment_count; at++) {
            fits = b2Distance(tmxcollider_point_at(chain->points, at),
                              tmxcollider_point_at(chain->points, (at + 1) % chain->point_count)) >
                   0.005F * metre;
        }
    }
    if (reach >= 100000.0 * metre) {
        return "is past Box2D's 100 km; export with a higher --ppm, or move it";
    }
    return fits ? NULL : "has an edge too short for Box2D; export with a lower --ppm";
}

static inline int tmxcollider_one_way_flags(const tmxcollider_material *material, bool y_up) {
    char way = 'u'; /* The first letter of up, down, left or right. */
    for (size_t i = 0; i < material->property_count; i++) {
        if (strcmp(material->properties[i].name, "onewayDirection") == 0) {
            way = *material->properties[i].value;
        }
    }
    return TMXCOLLIDER_ONE_WAY | (way == 'l' || way == 'r' ? TMXCOLLIDER_SIDEWAYS : 0) |
           (way == 'r' || way == (y_up ? 'u' : 'd') ? TMXCOLLIDER_POSITIVE : 0);
}

static inline b2ShapeDef tmxcollider_shape(const tmxcollider_level *level, uint32_t index) {
    const tmxcollider_material *material = &level->materials[index];
    b2ShapeDef made = b2DefaultShapeDef();
    made.userData = (void *)material;
    made.material.friction =
        material->friction < 0 ? made.material.friction : (float)material->friction;
    made.material.restitution =
        material->restitution < 0 ? made.material.restitution : (float)material->restitution;
    made.material.userMaterialId = (tmxcollider_material_id)index;
    if (material->one_way) {
        made.material.userMaterialId |=
            (tmxcollider_material_id)tmxcollider_one_way_flags(material, level->y_up);
    }
    made.density = material->density < 0 ? made.density : (float)material->density;
    made.filter.categoryBits = material->category;
    made.filter.maskBits = material->mask;
    made.isSensor = material->sensor;
    made.enableSensorEvents = true;
    made.enablePreSolveEvents = material->one_way;
    return made;
}

/* `points` and `segments` are room for the longest chain. */
static inline void tmxcollider_add_chain(b2BodyId body, const tmxcollider_level *level,
                                         const tmxcollider_chain *chain, b2Vec2 *points,
                                         b2ShapeId *segments) {
    for (size_t at = 0; at < chain->point_count; at++) {
        points[at] = tmxcollider_point_at(chain->points, at);
    }
    if (chain->loop) {
        b2ChainDef loop = b2DefaultChainDef();
        loop.points = points;
        loop.count = (int)chain->point_count;
        loop.filter = tmxcollider_shape(level, chain->materials[0]).filter; /* It has only one. */
        loop.isLoop = loop.enableSensorEvents = true;
        b2Chain_GetSegments(b2CreateChain(body, &loop), segments, loop.count);
    }
    for (size_t at = 0; at < chain->segment_count; at++) {
        b2ShapeDef shape = tmxcollider_shape(level, chain->materials[at]);
        if (chain->loop) {
            b2Shape_SetFriction(segments[at], shape.material.friction);
            b2Shape_SetRestitution(segments[at], shape.material.restitution);
            TMXCOLLIDER_SET_MATERIAL(segments[at], shape.material.userMaterialId);
            b2Shape_SetUserData(segments[at], shape.userData);
        } else { /* A polyline has no inside, so it blocks from both sides. */
            b2Segment segment = {points[at], points[at + 1]};
            b2CreateSegmentShape(body, &shape, &segment);
        }
    }
}

static inline void tmxcollider_add_filled(b2BodyId body, const tmxcollider_level *level,
                                          const tmxcollider_building *building) {
    for (size_t i = 0; i < building->box_count; i++) {
        b2ShapeDef shape = tmxcollider_shape(level, building->boxes[i].material);
        b2Polygon box = b2MakeOffsetBox(
            (float)building->boxes[i].hw, (float)building->boxes[i].hh,
            tmxcollider_vector(building->boxes[i].cx, building->boxes[i].cy), b2Rot_identity);
        b2CreatePolygonShape(body, &shape, &box);
    }
    for (size_t i = 0; i < building->polygon_count; i++) {
        b2ShapeDef shape = tmxcollider_shape(level, building->polygons[i].material);
        b2Hull hull =
            tmxcollider_hull(building->polygons[i].points, building->polygons[i].point_count);
        b2Polygon polygon = b2MakePolygon(&hull, 0);
        b2CreatePolygonShape(body, &shape, &polygon);
    }
    for (size_t i = 0; i < building->circle_count; i++) {
        b2ShapeDef shape = tmxcollider_shape(level, building->circles[i].material);
        b2Circle circle = {tmxcollider_vector(building->circles[i].cx, building->circles[i].cy),
                           (float)building->circles[i].radius};
        b2CreateCircleShape(body, &shape, &circle);
    }
}

/* Adds a static body for each building, with the level's 0,0 at `origin`, and puts them into
 * `bodies` unless that is NULL. If it gives false, it has added nothing, and `error` says why. The
 * level must outlive the use of its user data.
 *
 * A level with one-way platforms sets the world's pre-solve callback. If the game has one of its
 * own, set it afterwards, and call tmxcollider_pre_solve from it; with Box2D 3.2, likewise
 * tmxcollider_pre_continuous. */
static inline bool tmxcollider_add_at(b2WorldId world, const tmxcollider_level *level,
                                      b2Vec2 origin, b2BodyId *bodies,
                                      char error[TMXCOLLIDER_ERROR_SIZE]) {
    size_t longest = 1;
    for (size_t b = 0; b < level->building_count; b++) {
        const tmxcollider_building *building = &level->buildings[b];
        const char *fault = tmxcollider_fault(building, origin);
        if (fault) {
            snprintf(error, TMXCOLLIDER_ERROR_SIZE, "building %.80s %s", building->id, fault);
            return false;
        }
        for (size_t i = 0; i < building->chain_count; i++) {
            longest = building->chains[i].point_count > longest ? building->chains[i].point_count
                                                                : longest;
        }
    }
    b2Vec2 *points = (b2Vec2 *)calloc(longest, sizeof *points);
    b2ShapeId *segments = (b2ShapeId *)calloc(longest, sizeof *segments);
    bool ok = points && segments;
    snprintf(error, TMXCOLLIDER_ERROR_SIZE, "%s", ok ? "" : "out of memory");
    for (size_t b = 0; ok && b < level->building_count; b++) {
        const tmxcollider_building *building = &level->buildings[b];
        b2BodyDef definition = b2DefaultBodyDef();
        definition.position.x = origin.x;
        definition.position.y = origin.y;
        definition.userData = (void *)building;
        definition.name = TMXCOLLIDER_BODY_NAME;
        b2BodyId body = b2CreateBody(world, &definition);
        tmxcollider_add_filled(body, level, building);
        for (size_t i = 0; i < building->chain_count; i++) {
            tmxcollider_add_chain(body, level, &building->chains[i], points, segments);
        }
        if (bodies) {
            bodies[b] = body;
        }
    }
    for (size_t i = 0; ok && i < level->material_count; i++) {
        if (level->materials[i].one_way) {
            tmxcollider_set_callbacks(world);
        }
    }
    free(points);
    free(segments);
    return ok;
}

static inline bool tmxcollider_add(b2WorldId world, const tmxcollider_level *level,
                                   b2BodyId *bodies, char error[TMXCOLLIDER_ERROR_SIZE]) {
    return tmxcollider_add_at(world, level, tmxcollider_vector(0, 0), bodies, error);
}

#endif
