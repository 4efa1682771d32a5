/* A list of names for a message: all of a short one, and of a long one those closest to the name
 * that was asked for. */
#pragma once

#include "base/buffer.h"

enum { TMXI_SHORT_LIST = 8, TMXI_CLOSEST_SHOWN = 4 };

typedef struct {
    const char *name;
    const void *owner; /* The caller's own. May be NULL. */
    double distance;   /* From 0 for the same name, to 1. */
} tmxi_candidate;

/* Set `wanted`, and zero the rest. It allocates nothing, and does not copy the names. */
typedef struct {
    const char *wanted;
    size_t count; /* Of all names that were added. */
    /* A short list in the order of adding; of a long one, the closest first. */
    tmxi_candidate kept[TMXI_SHORT_LIST + 1];
} tmxi_closest;

void tmxi_closest_add(tmxi_closest *list, const char *name, const void *owner);

/* The closest name of a list that is not empty. */
tmxi_candidate tmxi_closest_best(const tmxi_closest *list);

/* Writes "a, b, c", or "a, b, c, d and 20 more", with `before` and `after` around each name. */
void tmxi_put_closest(tmxi_buffer *out, const tmxi_closest *list, const char *before,
                      const char *after);
