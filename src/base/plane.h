/* 2D points, affine transforms and bounding boxes. y grows downward. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define TMXI_PI 3.14159265358979323846

/* Coordinates are rounded to this grid, so that two ways of computing a vertex agree. */
#define TMXI_STEPS_PER_PIXEL 1e6

typedef struct {
    double x, y;
} tmxi_point;

/* An affine transform. It maps x,y to origin + x * across + y * down. */
typedef struct {
    tmxi_point across, down, origin;
} tmxi_affine;

static inline tmxi_point tmxi_plus(tmxi_point one, tmxi_point other) {
    return (tmxi_point){one.x + other.x, one.y + other.y};
}

static inline tmxi_point tmxi_minus(tmxi_point one, tmxi_point other) {
    return (tmxi_point){one.x - other.x, one.y - other.y};
}

static inline tmxi_point tmxi_times(tmxi_point point, double factor) {
    return (tmxi_point){point.x * factor, point.y * factor};
}

static inline double tmxi_dot(tmxi_point one, tmxi_point other) {
    return one.x * other.x + one.y * other.y;
}

/* Positive if `other` points to the right of `one`, as seen on screen. */
static inline double tmxi_cross(tmxi_point one, tmxi_point other) {
    return one.x * other.y - one.y * other.x;
}

static inline double tmxi_distance(tmxi_point one, tmxi_point other) {
    tmxi_point delta = tmxi_minus(other, one);
    return sqrt(tmxi_dot(delta, delta)); /* Unlike hypot, sqrt rounds alike on every machine. */
}

static inline bool tmxi_same_point(tmxi_point one, tmxi_point other) {
    return one.x == other.x && one.y == other.y;
}

/* Reading order: by y, then by x. */
static inline bool tmxi_point_precedes(tmxi_point one, tmxi_point other) {
    return one.y < other.y || (one.y == other.y && one.x < other.x);
}

static inline double tmxi_quantize(double pixels) {
    bool is_exact = !(fabs(pixels) < 1e9) || pixels == (double)(long)pixels;
    return (is_exact ? pixels : round(pixels * TMXI_STEPS_PER_PIXEL) / TMXI_STEPS_PER_PIXEL) + 0.0;
}

static inline tmxi_point tmxi_quantize_point(tmxi_point point) {
    return (tmxi_point){tmxi_quantize(point.x), tmxi_quantize(point.y)};
}

static inline tmxi_point tmxi_apply(const tmxi_affine *map, tmxi_point point) {
    return tmxi_plus(tmxi_plus(tmxi_times(map->across, point.x), tmxi_times(map->down, point.y)),
                     map->origin);
}

/* The factor by which areas grow. It is negative if the transform mirrors. */
static inline double tmxi_determinant(const tmxi_affine *map) {
    return tmxi_cross(map->across, map->down);
}

tmxi_affine tmxi_translate(double x, double y);
tmxi_affine tmxi_scale(double x, double y);
tmxi_affine tmxi_rotate(double degrees); /* Clockwise. Quarter turns are exact. */
tmxi_affine tmxi_then(tmxi_affine first, tmxi_affine second);
tmxi_affine tmxi_inverse(tmxi_affine map); /* The determinant must not be 0. */

/* An axis-aligned bounding box. Start from TMXI_NO_BOUNDS, and add points. */
typedef struct {
    tmxi_point least, most;
} tmxi_bounds;

#define TMXI_NO_BOUNDS ((tmxi_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* Whether they overlap or touch. */
static inline bool tmxi_bounds_meet(tmxi_bounds one, tmxi_bounds other) {
    return one.least.x <= other.most.x && other.least.x <= one.most.x &&
           one.least.y <= other.most.y && other.least.y <= one.most.y;
}

static inline void tmxi_bounds_add(tmxi_bounds *bounds, tmxi_point point) {
    bounds->least.x = point.x < bounds->least.x ? point.x : bounds->least.x;
    bounds->least.y = point.y < bounds->least.y ? point.y : bounds->least.y;
    bounds->most.x = point.x > bounds->most.x ? point.x : bounds->most.x;
    bounds->most.y = point.y > bounds->most.y ? point.y : bounds->most.y;
}

/* Adds the four corners of `other`, transformed by `map`, unless it is empty. */
void tmxi_bounds_add_all(tmxi_bounds *bounds, tmxi_bounds other, tmxi_affine map);
