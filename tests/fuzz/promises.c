/* What tmxcollider.h promises of errors and colliders. */
#include "fuzz.h"

#include <cJSON.h>
#include <math.h>

void check_failure(const tmxc_error *error) {
    const char *message = error->message;
    EXPECT(error->status >= TMXC_ERROR_USAGE && error->status <= TMXC_ERROR_WRITE, message);
    EXPECT(*message && !strpbrk(message, "\r\n\x1b"), message);
    const char *what = strchr(message, ' '); /* After "file:line:". */
    EXPECT(!what || strstr(what, " libxml2 misplaced") != what, message);
}

void check_json(const tmxc_text *text) {
    cJSON *tree = cJSON_ParseWithOpts(text->data, NULL, true);
    EXPECT(tree && strlen(text->data) == text->size, text->data);
    cJSON_Delete(tree);
}

static double twice_the_area(const tmxc_point *points, size_t count) {
    double sum = 0;
    for (size_t i = 1; i + 1 < count; i++) {
        sum += (points[i].x - points[0].x) * (points[i + 1].y - points[0].y) -
               (points[i].y - points[0].y) * (points[i + 1].x - points[0].x);
    }
    return sum;
}

static void check_chain(const tmxc_chain *chain, size_t material_count, const char *id) {
    EXPECT(chain->point_count >= (chain->loop ? 4 : 2), id);
    EXPECT(chain->segment_count == chain->point_count - !chain->loop, id);
    for (size_t i = 0; i < chain->segment_count; i++) {
        EXPECT(chain->materials[i] < material_count, id);
    }
    double area = twice_the_area(chain->points, chain->point_count);
    EXPECT(isfinite(area) && (!chain->loop || (chain->hole ? area < 0 : area > 0)), id);
}

static void check_building(const tmxc_building *building, size_t material_count) {
    const char *id = building->id;
    for (size_t i = 0; i < building->box_count; i++) {
        const tmxc_box *box = &building->boxes[i];
        EXPECT(box->hw > 0 && box->hh > 0 && box->material < material_count, id);
        EXPECT(isfinite(box->cx + box->cy + box->hw + box->hh), id);
    }
    for (size_t i = 0; i < building->polygon_count; i++) {
        const tmxc_polygon *polygon = &building->polygons[i];
        EXPECT(polygon->point_count >= 3 && polygon->point_count <= 8, id);
        EXPECT(twice_the_area(polygon->points, polygon->point_count) > 0, id);
        EXPECT(polygon->material < material_count, id);
    }
    for (size_t i = 0; i < building->circle_count; i++) {
        const tmxc_circle *circle = &building->circles[i];
        EXPECT(circle->radius > 0 && circle->material < material_count, id);
        EXPECT(isfinite(circle->cx + circle->cy + circle->radius), id);
    }
    for (size_t i = 0; i < building->chain_count; i++) {
        check_chain(&building->chains[i], material_count, id);
    }
}

void check_colliders(const tmxc_colliders *colliders) {
    uint64_t cells = 0;
    size_t boxes = 0;
    for (size_t i = 0; i < colliders->building_count; i++) {
        check_building(&colliders->buildings[i], colliders->material_count);
        cells += colliders->buildings[i].cell_count;
        boxes += colliders->buildings[i].box_count;
    }
    EXPECT(cells == colliders->cell_count && boxes == colliders->box_count, colliders->summary);
}
