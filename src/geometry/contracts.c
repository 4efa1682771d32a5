#include "geometry/contracts.h"

#include "geometry/polygon/join.h"

bool tmxi_solids_are_valid(const tmxi_solids *solids) {
    size_t materials = solids->materials.count;
    uint64_t cells = 0;
    bool ok = solids->classes.count == materials;
    for (size_t number = 0; number < solids->layers.count; number++) {
        const tmxi_cell_layer *layer = &solids->layers.items[number];
        for (size_t i = 0; i < layer->cells.count; i++) {
            const tmxi_run *run = &layer->cells.items[i];
            ok &= run->start < run->end && run->building < layer->buildings.count &&
                  (!i || run[-1].y < run->y || (run[-1].y == run->y && run[-1].end <= run->start));
            cells += (uint64_t)(run->end - run->start);
        }
        for (size_t i = 0; i < layer->whole.count; i++) {
            const tmxi_run *run = &layer->whole.items[i];
            ok &= run->material < materials && (!i || run[-1].material <= run->material);
        }
        for (size_t i = 0; i < layer->shapes.list.count; i++) {
            const tmxi_shape *shape = &layer->shapes.list.items[i];
            ok &= shape->material < materials && shape->building < layer->buildings.count;
        }
    }
    return ok && cells == solids->cell_count;
}

static bool is_valid(const tmxi_collider *collider, tmxi_collider_kind kind, size_t materials) {
    size_t count = collider->point_count;
    if (kind != TMXI_CHAINS) {
        return collider->material < materials &&
               (kind == TMXI_POLYGONS ? count >= 3 && count <= TMXI_MOST_CORNERS
                                      : !count && collider->size.x > 0 && collider->size.y > 0);
    }
    bool ok = count >= (collider->segment_count == count ? 4 : 2);
    for (size_t i = 0; i < collider->segment_count; i++) {
        ok &= tmxi_segment_material(collider, i) < materials;
    }
    return ok;
}

bool tmxi_geometry_is_valid(const tmxi_geometry *geometry) {
    bool ok = geometry->material_count > 0;
    for (size_t building = 0, next = 0; building < geometry->solids->building_count; building++) {
        for (tmxi_collider_kind kind = 0; kind < TMXI_KINDS; kind++) {
            for (; next < tmxi_first_collider(geometry, building, kind + 1); next++) {
                tmxi_collider collider = tmxi_collider_at(geometry, building, next);
                ok &= is_valid(&collider, kind, geometry->material_count);
            }
        }
    }
    return ok;
}
