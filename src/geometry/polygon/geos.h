/* The GEOS functions that clip.c calls, as pointers that are looked up at run time. */
#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#define TMXI_GEOS_FUNCTIONS(F)                                                                     \
    F(_init)                                                                                       \
    F(_finish)                                                                                     \
    F(ConstrainedDelaunayTriangulation)                                                            \
    F(Context_setErrorMessageHandler)                                                              \
    F(CoordSeq_create)                                                                             \
    F(CoordSeq_getSize)                                                                            \
    F(CoordSeq_getXY)                                                                              \
    F(CoordSeq_setXY)                                                                              \
    F(Difference)                                                                                  \
    F(Geom_createCollection)                                                                       \
    F(Geom_createLinearRing)                                                                       \
    F(Geom_createPointFromXY)                                                                      \
    F(Geom_createPolygon)                                                                          \
    F(Geom_destroy)                                                                                \
    F(Geom_getCoordSeq)                                                                            \
    F(Geom_setPrecision)                                                                           \
    F(GeomTypeId)                                                                                  \
    F(GetExteriorRing)                                                                             \
    F(GetGeometryN)                                                                                \
    F(GetInteriorRingN)                                                                            \
    F(GetNumGeometries)                                                                            \
    F(GetNumInteriorRings)                                                                         \
    F(isValid)                                                                                     \
    F(MakeValid)                                                                                   \
    F(STRtree_create)                                                                              \
    F(STRtree_destroy)                                                                             \
    F(STRtree_insert)                                                                              \
    F(STRtree_query)                                                                               \
    F(UnaryUnion)

typedef struct tmxi_geos {
    GEOSContextHandle_t context;
#define TMXI_GEOS_MEMBER(name) __typeof__(GEOS##name##_r) *GEOS##name;
    TMXI_GEOS_FUNCTIONS(TMXI_GEOS_MEMBER)
#undef TMXI_GEOS_MEMBER
} tmxi_geos;

/* TMXI_GEOS(geos, MakeValid, shape) stands for GEOSMakeValid_r(context, shape). */
#define TMXI_GEOS(geos, name, ...) (geos)->GEOS##name((geos)->context, __VA_ARGS__)
