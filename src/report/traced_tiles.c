#include "report/traced_tiles.h"

#include "base/text.h"
#include "tiled/files.h"
#include "tiled/placement.h"

static bool is_chosen(tmxi_rules chosen, const tmxi_tileset *tileset, uint32_t id) {
    for (size_t i = 0; i < chosen.count; i++) {
        const tmxi_selector *selector = &chosen.items[i].selector;
        if (tmxi_term_has_tiles(selector->count ? selector->terms : selector->as_tiles,
                                tileset->name, id, id)) {
            return true;
        }
    }
    return !chosen.count;
}

static void put_member(tmxi_buffer *out, const char *start, double value) {
    tmxi_put(out, start);
    tmxi_put_number(out, tmxi_quantize(value));
}

/* `from_image` is NULL unless the tileset's grid is isometric. */
static void put_shape(tmxi_buffer *out, const tmxi_object *shape, const tmxi_affine *from_image) {
    if (shape->shape == TMXI_RECTANGLE && !from_image) {
        put_member(out, "{\"x\": ", shape->x);
        put_member(out, ", \"y\": ", shape->y);
        put_member(out, ", \"width\": ", shape->width);
        put_member(out, ", \"height\": ", shape->height);
        tmxi_put(out, "}");
        return;
    }
    for (size_t i = 0; i < shape->point_count; i++) {
        tmxi_point at = from_image ? tmxi_apply(from_image, shape->points[i]) : shape->points[i];
        put_member(out, i ? "}, {\"x\": " : "{\"points\": [{\"x\": ", at.x);
        put_member(out, ", \"y\": ", at.y);
    }
    tmxi_put(out, "}]}");
}

static bool put_tile(tmxi_tracer *tracer, const tmxi_tileset *tileset, uint32_t id,
                     tmxi_buffer *out, tmxc_error *error) {
    tmxi_tracing tracing;
    tmxi_point size = {0, 0};
    bool is_isometric = tmxi_same(tileset->grid_orientation, "isometric");
    if (!tmxi_trace_tile(tracer, tileset, id, &tracing, error)) {
        return false;
    }
    if (is_isometric && !tmxi_tile_size(tracer->map, tileset, tmxi_tile_of(tileset, id), &size)) {
        return tmxi_no_memory(error);
    }
    tmxi_affine from_image = tmxi_inverse(tmxi_shape_projection(tileset, size));
    tmxi_put_format(out, "{\"id\": %u, \"shapes\": [", (unsigned)id);
    for (size_t i = 0; i < tracing.count; i++) {
        tmxi_put(out, i ? ", " : "");
        put_shape(out, &tracing.shapes[i], is_isometric ? &from_image : NULL);
    }
    tmxi_put(out, "]}");
    return true;
}

bool tmxi_report_traced_tiles(tmxi_tracer *tracer, const tmxi_tileset *tileset, tmxi_rules chosen,
                              tmxi_buffer *out, tmxc_error *error) {
    tmxi_canvas sheet = {0};
    if (tileset->has_image && !tmxi_image_store_open(&tracer->images, tracer->map, tileset->file,
                                                     tileset->image, &sheet, error)) {
        return tmxi_tracer_fail(tracer, tileset, error);
    }
    size_t count =
        tileset->has_image ? tmxi_count_sheet_tiles(tileset, sheet) : tileset->tiles.count;
    if (count > TMXI_MAX_TILES) {
        return TMXI_FAIL(error, TMXI_OVER_LIMIT, tracer->map->source.name,
                         "its image is over the limit of %d tiles; split it", TMXI_MAX_TILES);
    }
    tmxi_put(out, "{\"format\": \"tmxcollider-trace\", \"version\": 1, \"tiles\": [");
    size_t traced = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t id = tileset->has_image ? (uint32_t)i : tileset->tiles.items[i].id;
        if (is_chosen(chosen, tileset, id)) {
            tmxi_put(out, traced++ ? ", " : "");
            ok = put_tile(tracer, tileset, id, out, error);
        }
    }
    tmxi_put(out, "]}\n");
    return ok && (traced || !chosen.count ||
                  tmxi_rule_refuse(chosen.items, "name tiles that the tileset has", error));
}
