/* Lawson's flips. A diagonal is flipped if the circle around one of its triangles holds the far
 * corner of the other. The four sides around it are then looked at again. */
#include "geometry/partition/mesh.h"

#include <stdlib.h>

/* Whether `point` is inside the circle around a clockwise triangle by more than rounding could
 * explain. So each flip is a true gain, and the flips come to an end. */
static bool is_in_circle(tmxi_vertex one, tmxi_vertex two, tmxi_vertex three, tmxi_vertex point) {
    const tmxi_point ways[] = {tmxi_vertex_way(point, one), tmxi_vertex_way(point, two),
                               tmxi_vertex_way(point, three)};
    double sum = 0;
    double size = 0;
    for (int i = 0; i < 3; i++) {
        tmxi_point next = ways[(i + 1) % 3];
        tmxi_point last = ways[(i + 2) % 3];
        double lift = tmxi_dot(ways[i], ways[i]);
        sum += lift * tmxi_cross(next, last);
        size += lift * (fabs(next.x * last.y) + fabs(next.y * last.x));
    }
    return sum > 1e-14 * size;
}

static bool should_flip(const tmxi_mesh *mesh, uint32_t edge) {
    const tmxi_half_edge *edges = mesh->edges.items;
    return is_in_circle(tmxi_mesh_start(mesh, edge), tmxi_mesh_start(mesh, edge ^ 1),
                        tmxi_mesh_start(mesh, edges[edge].previous),
                        tmxi_mesh_start(mesh, edges[edge ^ 1].previous));
}

/* `sides` are those of the two triangles, clockwise from the end of `edge`. */
static void flip(tmxi_mesh *mesh, uint32_t edge, const uint32_t sides[4]) {
    for (uint32_t half = 0; half < 2; half++) {
        uint32_t in = sides[half ? 3 : 1];
        uint32_t out = sides[half ? 0 : 2];
        mesh->edges.items[edge ^ half].from = mesh->edges.items[sides[half ? 1 : 3]].from;
        tmxi_mesh_link(mesh, edge ^ half, in);
        tmxi_mesh_link(mesh, in, out);
        tmxi_mesh_link(mesh, out, edge ^ half);
    }
}

bool tmxi_mesh_improve(tmxi_mesh *mesh) {
    const tmxi_half_edge *edges = mesh->edges.items;
    size_t diagonals = mesh->edges.count / 2;
    uint32_t *waiting = tmxi_allocate(diagonals, sizeof *waiting);
    bool *is_settled = tmxi_allocate(diagonals, sizeof *is_settled);
    bool ok = waiting && is_settled;
    for (uint32_t next = mesh->first_diagonal; ok && next < mesh->edges.count; next += 2) {
        size_t count = 0;
        waiting[count++] = next;
        while (count) {
            uint32_t edge = waiting[--count];
            is_settled[edge / 2] = true;
            if (!should_flip(mesh, edge)) {
                continue;
            }
            const uint32_t sides[] = {edges[edge].next, edges[edge].previous, edges[edge ^ 1].next,
                                      edges[edge ^ 1].previous};
            flip(mesh, edge, sides);
            for (size_t i = 0; i < TMXI_COUNT(sides); i++) {
                if (is_settled[sides[i] / 2]) {
                    is_settled[sides[i] / 2] = false;
                    waiting[count++] = sides[i];
                }
            }
        }
    }
    free(waiting);
    free(is_settled);
    return ok;
}
