#include "geometry/polygon/clip.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/module.h"
#include "geometry/polygon/geos.h"

typedef GEOSGeometry *geometry;

/* GEOS passes on the text of each exception. Lack of memory has one of two, by the C++ library. */
static void note_failure(const char *message, void *user) {
    tmxi_clipper *clipper = user;
    if (strstr(message, "bad_alloc") || strstr(message, "bad allocation")) {
        clipper->status = TMXI_CLIP_NO_MEMORY;
    } else if (clipper->status == TMXI_CLIP_OK) {
        clipper->status = TMXI_CLIP_GAVE_UP;
        snprintf(clipper->reason, sizeof clipper->reason, "%s", message);
    }
}

/* Whether GEOS has reported no failure, and has given the result. */
static bool has_succeeded(tmxi_clipper *clipper, bool has_result) {
    if (!has_result) {
        note_failure("no result", clipper);
    }
    return clipper->status == TMXI_CLIP_OK;
}

static const tmxi_geos *load(tmxi_clipper *clipper) {
    if (clipper->geos) {
        return clipper->geos;
    }
    tmxi_geos found = {0};
    void *module = tmxi_module_open("geos_c", GEOS_CAPI_VERSION_MAJOR, TMXI_GEOS_FOLDER);
    bool ok = module != NULL;
#define FIND(name) ok = ok && tmxi_module_find(module, "GEOS" #name "_r", &found.GEOS##name);
    TMXI_GEOS_FUNCTIONS(FIND)
#undef FIND
    clipper->status = ok ? TMXI_CLIP_OK : TMXI_CLIP_MISSING;
    clipper->geos = ok ? tmxi_allocate(1, sizeof found) : NULL;
    if (clipper->geos) {
        found.context = found.GEOS_init();
        TMXI_GEOS(&found, Context_setErrorMessageHandler, note_failure, clipper);
        *clipper->geos = found;
    }
    return clipper->geos;
}

void tmxi_clipper_free(tmxi_clipper *clipper) {
    if (clipper->geos) {
        clipper->geos->GEOS_finish(clipper->geos->context);
        free(clipper->geos);
    }
    *clipper = (tmxi_clipper){0};
}

static void destroy(const tmxi_geos *geos, geometry geom) {
    if (geom) {
        TMXI_GEOS(geos, Geom_destroy, geom);
    }
}

/* ---- Conversion to GEOS. Each returns NULL on failure. ---- */

static geometry make_ring(const tmxi_geos *geos, const tmxi_corner *corners, size_t count) {
    GEOSCoordSequence *points = count >= 3 && count < INT_MAX
                                    ? TMXI_GEOS(geos, CoordSeq_create, (unsigned)count + 1, 2)
                                    : NULL;
    for (unsigned i = 0; points && i <= count; i++) {
        TMXI_GEOS(geos, CoordSeq_setXY, points, i, corners[i % count].at.x,
                  corners[i % count].at.y);
    }
    return points ? TMXI_GEOS(geos, Geom_createLinearRing, points) : NULL;
}

static bool all_made_or_destroy(const tmxi_geos *geos, geometry *parts, size_t count) {
    bool all = true;
    for (size_t i = 0; i < count; i++) {
        all &= parts[i] != NULL;
    }
    for (size_t i = 0; !all && i < count; i++) {
        destroy(geos, parts[i]);
    }
    return all;
}

/* Makes a polygon of an outer ring and its holes. `rings` is scratch space for `count` rings. */
static geometry make_polygon(const tmxi_geos *geos, const tmxi_shapes *shapes,
                             const tmxi_shape *first, size_t count, geometry *rings) {
    for (size_t i = 0; i < count; i++) {
        rings[i] = make_ring(geos, tmxi_corners_of(shapes, &first[i]), first[i].count);
    }
    return all_made_or_destroy(geos, rings, count)
               ? TMXI_GEOS(geos, Geom_createPolygon, rings[0], rings + 1, (unsigned)count - 1)
               : NULL;
}

/* Of convex shapes. The clipper must be loaded. */
static geometry make_collection(tmxi_clipper *clipper, const tmxi_shapes *shapes,
                                const tmxi_shape *first, size_t count) {
    const tmxi_geos *geos = clipper->geos;
    geometry *parts = count < INT_MAX ? tmxi_allocate(count, sizeof(geometry)) : NULL;
    if (!parts) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        geometry ring = NULL;
        parts[i] = make_polygon(geos, shapes, &first[i], 1, &ring);
    }
    geometry all = all_made_or_destroy(geos, parts, count)
                       ? TMXI_GEOS(geos, Geom_createCollection, GEOS_GEOMETRYCOLLECTION, parts,
                                   (unsigned)count)
                       : NULL;
    free(parts);
    has_succeeded(clipper, all != NULL);
    return all;
}

static size_t end_of_holes(const tmxi_shapes *loops, size_t outer) {
    while (++outer < loops->list.count && loops->list.items[outer].is_hole) {
    }
    return outer;
}

/* ---- Conversion from GEOS ---- */

static bool add_ring(const tmxi_geos *geos, const GEOSGeometry *ring, tmxi_shape model,
                     tmxi_shapes *out) {
    const GEOSCoordSequence *points = ring ? TMXI_GEOS(geos, Geom_getCoordSeq, ring) : NULL;
    unsigned size = 0;
    if (!points || !TMXI_GEOS(geos, CoordSeq_getSize, points, &size) || size < 4) {
        return true;
    }
    size_t count = size - 1; /* The last is the first again. */
    tmxi_corner *corners = tmxi_shapes_add(out, model, count);
    if (!corners) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        TMXI_GEOS(geos, CoordSeq_getXY, points, i, &corners[i].at.x, &corners[i].at.y);
        corners[i].at = tmxi_quantize_point(corners[i].at);
    }
    if ((tmxi_ring_area(corners, count) < 0) != model.is_hole) {
        tmxi_ring_reverse(corners, count, true);
    }
    tmxi_ring_start_at_top(corners, count);
    return true;
}

/* `geom` is a polygon, or a collection of them. */
static bool add_polygons(const tmxi_geos *geos, const GEOSGeometry *geom, tmxi_shape model,
                         tmxi_shapes *out) {
    int count = TMXI_GEOS(geos, GetNumGeometries, geom);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const GEOSGeometry *polygon = TMXI_GEOS(geos, GetGeometryN, geom, i);
        if (!polygon || TMXI_GEOS(geos, GeomTypeId, polygon) != GEOS_POLYGON) {
            continue;
        }
        model.is_hole = false;
        ok = add_ring(geos, TMXI_GEOS(geos, GetExteriorRing, polygon), model, out);
        model.is_hole = true;
        for (int hole = 0; ok && hole < TMXI_GEOS(geos, GetNumInteriorRings, polygon); hole++) {
            ok = add_ring(geos, TMXI_GEOS(geos, GetInteriorRingN, polygon, hole), model, out);
        }
    }
    return ok;
}

/* ---- The materials of an outline ---- */

typedef struct {
    const tmxi_shapes *shapes;
    tmxi_point point;
    const tmxi_shape *best;
    double depth; /* Of the point in `best`, but not above 0. */
} point_query;

static void keep_deepest(void *item, void *user) {
    point_query *state = user;
    const tmxi_shape *shape = item;
    double depth =
        fmin(0, tmxi_ring_depth(tmxi_corners_of(state->shapes, shape), shape->count, state->point));
    if (!state->best || depth > state->depth || (depth == state->depth && shape > state->best)) {
        state->best = shape;
        state->depth = depth;
    }
}

/* The union keeps a corner wherever a shape begins or ends, so sampling just inside a segment's
 * midpoint finds the material of all of it. */
static bool find_material(const tmxi_geos *geos, GEOSSTRtree *tree, const tmxi_shapes *shapes,
                          double step, tmxi_corner *from, tmxi_point to) {
    tmxi_point delta = tmxi_minus(to, from->at);
    tmxi_point inward =
        tmxi_times((tmxi_point){-delta.y, delta.x},
                   fmax(TMXI_FLAT / 10, step) / fmax(tmxi_distance(from->at, to), TMXI_FLAT));
    point_query state = {.shapes = shapes,
                         .point = tmxi_plus(tmxi_plus(from->at, tmxi_times(delta, 0.5)), inward)};
    geometry point = TMXI_GEOS(geos, Geom_createPointFromXY, state.point.x, state.point.y);
    if (!point) {
        return false;
    }
    TMXI_GEOS(geos, STRtree_query, tree, point, keep_deepest, &state);
    destroy(geos, point);
    from->material = state.best ? state.best->material : from->material;
    return true;
}

static bool find_materials(const tmxi_geos *geos, const GEOSGeometry *all,
                           const tmxi_shapes *shapes, const tmxi_shape *first, double step,
                           tmxi_shapes *loops, size_t first_loop) {
    enum { NODE_SIZE = 10 };
    GEOSSTRtree *tree = TMXI_GEOS(geos, STRtree_create, NODE_SIZE);
    if (!tree) {
        return false;
    }
    for (int i = 0; i < TMXI_GEOS(geos, GetNumGeometries, all); i++) {
        TMXI_GEOS(geos, STRtree_insert, tree, TMXI_GEOS(geos, GetGeometryN, all, i),
                  (void *)&first[i]);
    }
    bool ok = true;
    for (size_t l = first_loop; ok && l < loops->list.count; l++) {
        tmxi_corner *corners = tmxi_corners_of(loops, &loops->list.items[l]);
        size_t count = loops->list.items[l].count;
        for (size_t i = 0; ok && i < count; i++) {
            ok = find_material(geos, tree, shapes, step, &corners[i], corners[(i + 1) % count].at);
        }
    }
    TMXI_GEOS(geos, STRtree_destroy, tree);
    return ok;
}

bool tmxi_clip_union(tmxi_clipper *clipper, const tmxi_shapes *shapes, const tmxi_shape *first,
                     size_t count, double step, tmxi_shapes *loops) {
    const tmxi_geos *geos = load(clipper);
    geometry all = geos ? make_collection(clipper, shapes, first, count) : NULL;
    if (!all) {
        return false;
    }
    bool is_mixed = false;
    for (size_t i = 0; i < count; i++) {
        is_mixed |= first[i].material != first->material;
    }
    /* A union on the grid would round at every stage, which takes many times as long. */
    geometry exact = TMXI_GEOS(geos, UnaryUnion, all);
    geometry united = exact ? TMXI_GEOS(geos, Geom_setPrecision, exact, step, 0) : NULL;
    destroy(geos, exact);
    size_t first_loop = loops->list.count;
    bool ok = has_succeeded(clipper, united != NULL) &&
              add_polygons(geos, united,
                           (tmxi_shape){.kind = TMXI_LOOP,
                                        .building = first->building,
                                        .material = first->material},
                           loops) &&
              (!is_mixed || find_materials(geos, all, shapes, first, step, loops, first_loop));
    destroy(geos, united);
    destroy(geos, all);
    return ok && clipper->status == TMXI_CLIP_OK;
}

bool tmxi_clip_difference(tmxi_clipper *clipper, const tmxi_shapes *shapes, tmxi_shapes *loops) {
    const tmxi_geos *geos = load(clipper);
    const tmxi_shape *first = shapes->list.items;
    geometry others =
        geos ? make_collection(clipper, shapes, first + 1, shapes->list.count - 1) : NULL;
    if (!others) {
        return false;
    }
    geometry ring = NULL;
    geometry united = TMXI_GEOS(geos, UnaryUnion, others);
    geometry own = united ? make_polygon(geos, shapes, first, 1, &ring) : NULL;
    geometry left = own ? TMXI_GEOS(geos, Difference, own, united) : NULL;
    tmxi_shape model = {
        .kind = TMXI_LOOP, .building = first->building, .material = first->material};
    bool ok = has_succeeded(clipper, left != NULL) && add_polygons(geos, left, model, loops);
    destroy(geos, left);
    destroy(geos, own);
    destroy(geos, united);
    destroy(geos, others);
    return ok && clipper->status == TMXI_CLIP_OK;
}

bool tmxi_clip_triangles(tmxi_clipper *clipper, const tmxi_shapes *loops, tmxi_shapes *triangles) {
    const tmxi_geos *geos = load(clipper);
    geometry *rings = geos ? tmxi_allocate(loops->list.count, sizeof(geometry)) : NULL;
    bool ok = rings != NULL;
    for (size_t first = 0, end = 0; ok && first < loops->list.count; first = end) {
        end = end_of_holes(loops, first);
        tmxi_shape model = loops->list.items[first];
        model.kind = TMXI_CONVEX;
        geometry drawn = make_polygon(geos, loops, &loops->list.items[first], end - first, rings);
        geometry valid = drawn ? TMXI_GEOS(geos, MakeValid, drawn) : NULL;
        geometry mesh = valid ? TMXI_GEOS(geos, ConstrainedDelaunayTriangulation, valid) : NULL;
        ok = has_succeeded(clipper, mesh != NULL) && add_polygons(geos, mesh, model, triangles);
        destroy(geos, mesh);
        destroy(geos, valid);
        destroy(geos, drawn);
    }
    free(rings);
    return ok && clipper->status == TMXI_CLIP_OK;
}

bool tmxi_clip_are_valid(tmxi_clipper *clipper, const tmxi_shapes *loops, bool *are_sound) {
    const tmxi_geos *geos = load(clipper);
    geometry *parts = geos ? tmxi_allocate(loops->list.count, 2 * sizeof(geometry)) : NULL;
    if (!parts) {
        return false;
    }
    unsigned count = 0;
    for (size_t first = 0, end = 0; first < loops->list.count; first = end) {
        end = end_of_holes(loops, first);
        parts[count++] = make_polygon(geos, loops, &loops->list.items[first], end - first,
                                      parts + loops->list.count);
    }
    geometry all = all_made_or_destroy(geos, parts, count)
                       ? TMXI_GEOS(geos, Geom_createCollection, GEOS_MULTIPOLYGON, parts, count)
                       : NULL;
    *are_sound = all && TMXI_GEOS(geos, isValid, all) == 1;
    bool ok = has_succeeded(clipper, all != NULL);
    destroy(geos, all);
    free(parts);
    return ok;
}
