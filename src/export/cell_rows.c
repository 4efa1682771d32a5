#include "export/cell_rows.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/array.h"
#include "export/format_parts.h"
#include "export/json.h"
#include "geometry/grid/rect.h"

/* A longer side in an infinite map is taken for a stray chunk, far from the rest. */
enum { MOST_CELLS = 8192 * 8192, LONGEST_INFINITE_SIDE = 65536 };

tmxc_rect tmxi_rows_extent(const tmxc_colliders *colliders) {
    tmxc_rect extent = {0};
    if (!colliders->infinite && colliders->width && colliders->height) {
        extent = (tmxc_rect){0, 0, colliders->width, colliders->height};
    }
    for (size_t i = 0; i < colliders->building_count; i++) {
        if (colliders->buildings[i].cell_count) {
            extent = tmxi_rect_union(extent, colliders->buildings[i].bounds);
        }
    }
    return extent;
}

bool tmxi_rows_check(const char *format, const tmxc_colliders *colliders, tmxc_rect extent,
                     const char *path, tmxc_error *error) {
    bool is_long = colliders->infinite &&
                   (extent.width > LONGEST_INFINITE_SIDE || extent.height > LONGEST_INFINITE_SIDE);
    return (!is_long && (int64_t)extent.width * extent.height <= MOST_CELLS) ||
           TMXI_FAIL(error, TMXI_OVER_LIMIT, *path ? path : NULL,
                     "the format %s would have %" PRId32 "x%" PRId32 " cells from %" PRId32
                     ",%" PRId32 ", and the limit is %d cells%s; erase stray tiles, split the map, "
                     "or read the \"cells\" of a collider file",
                     format, extent.width, extent.height, extent.x, extent.y,
                     is_long ? LONGEST_INFINITE_SIDE : MOST_CELLS, is_long ? " a side" : "");
}

void tmxi_rows_put_head(const char *format, const tmxc_colliders *colliders, tmxc_rect extent,
                        tmxi_buffer *out) {
    tmxi_put_format(out,
                    "{\n  \"format\": \"tmxcollider-%s\",\n  \"version\": 1,\n  \"map\": ", format);
    tmxi_write_json_map(colliders, out);
    tmxi_write_json_maps(colliders, true, out);
    tmxi_put_integer_after(out, ",\n  \"x\": ", extent.x);
    tmxi_put_integer_after(out, ", \"y\": ", extent.y);
    tmxi_put_integer_after(out, ", \"width\": ", extent.width);
    tmxi_put_integer_after(out, ", \"height\": ", extent.height);
}

void tmxi_rows_put(tmxc_rect extent, tmxi_row_painter *paint, void *user, tmxi_buffer *out) {
    uint32_t *row = tmxi_allocate((size_t)extent.width, sizeof *row);
    bool ok = row != NULL;
    tmxi_put(out, ",\n  \"rows\": [");
    for (int32_t y = 0; ok && y < extent.height; y++) {
        ok = paint(user, (tmxc_rect){extent.x, extent.y + y, extent.width, 1}, row);
        tmxi_put(out, y ? ",\n    [" : "\n    [");
        for (int32_t x = 0; ok && x < extent.width; x++) {
            tmxi_put_integer(out, row[x]);
            tmxi_put_bytes(out, x + 1 < extent.width ? "," : "]", 1);
            row[x] = 0;
        }
    }
    tmxi_put(out, extent.height ? "\n  ]\n}\n" : "]\n}\n");
    out->failed |= !ok;
    free(row);
}
