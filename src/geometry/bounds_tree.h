/* A packed R-tree: finds which of many bounding boxes hold a point, or meet another box. */
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "base/plane.h"

typedef struct {
    tmxi_bounds bounds;
    uint32_t first, count; /* Its children. A leaf has none, and `first` is the caller's number. */
} tmxi_tree_node;

/* Zero is empty. Push the leaves, then build it. Release it with free(tree.items). */
typedef TMXI_ARRAY(tmxi_tree_node) tmxi_bounds_tree;

/* False when out of memory. */
bool tmxi_bounds_tree_build(tmxi_bounds_tree *tree);

enum { TMXI_TREE_FANOUT = 4, TMXI_TREE_DEPTH = 17 };

/* A search in progress. */
typedef struct {
    const tmxi_tree_node *nodes;
    tmxi_bounds within;
    uint32_t waiting[TMXI_TREE_FANOUT * TMXI_TREE_DEPTH];
    size_t count;
} tmxi_tree_search;

void tmxi_tree_search_within(tmxi_tree_search *search, const tmxi_bounds_tree *tree,
                             tmxi_bounds within);

static inline void tmxi_tree_search_start(tmxi_tree_search *search, const tmxi_bounds_tree *tree,
                                          tmxi_point point) {
    tmxi_tree_search_within(search, tree, (tmxi_bounds){point, point});
}

/* Gives the number of one more leaf that meets what is sought. False when there is none. */
bool tmxi_tree_search_next(tmxi_tree_search *search, uint32_t *number);
