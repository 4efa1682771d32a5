/* The part of `info` on each layer. */
#include "report/report.h"

#include <inttypes.h>

#include "base/quote.h"
#include "base/text.h"

enum { MOST_TILES_SHOWN = 12, LONGEST_TILE_LIST = 80, NAME_COLUMN = 26 };

static const char *const kinds[] = {[TMXI_TILE_LAYER] = "tiles",
                                    [TMXI_OBJECT_LAYER] = "objects",
                                    [TMXI_IMAGE_LAYER] = "image",
                                    [TMXI_GROUP_LAYER] = "group",
                                    [TMXI_UNKNOWN_LAYER] = "unknown"};

typedef struct {
    const tmxi_layer *layer;
    const tmxi_source_layer *source; /* NULL unless something on it is solid. */
    const char *path;
    tmxi_point offset;
    const tmxi_tile_use *tiles;
    size_t tile_count;
    uint64_t cell_count;
} layer_facts;

void tmxi_put_name_column(tmxi_buffer *out, const char *name) {
    tmxi_put(out, "  ");
    tmxi_put_printable(out, name);
    int width = 0;
    for (; *name; width++) {
        tmxi_text_next(&name);
    }
    tmxi_put_format(out, "%*s", width < NAME_COLUMN ? NAME_COLUMN - width : 1, "");
}

void tmxi_put_json_or_null(tmxi_buffer *out, const char *before, const char *text) {
    tmxi_put(out, before);
    if (text) {
        tmxi_put_json_string(out, text);
    } else {
        tmxi_put(out, "null");
    }
}

static void put_solid_tiles(tmxi_buffer *out, const layer_facts *facts) {
    for (size_t i = 0; i < facts->tile_count && i < MOST_TILES_SHOWN; i++) {
        const tmxi_tile_use *tile = &facts->tiles[i];
        tmxi_put(out, "    tile ");
        tmxi_put_printable(out, tile->tileset);
        tmxi_put_format(out, ":%" PRIu32 " in %" PRIu64 " cell%s%s", tile->id, tile->cell_count,
                        tmxi_plural(tile->cell_count), tile->has_shapes ? ", with shapes" : "");
        if (tile->decision.why) {
            tmxi_put_format(out, ": %s, because %s",
                            tile->decision.is_solid ? "solid" : "not solid", tile->decision.why);
        }
        tmxi_put(out, "\n");
    }
    if (facts->tile_count > MOST_TILES_SHOWN) {
        tmxi_put_format(out, "    and %zu more, which --json lists\n",
                        facts->tile_count - MOST_TILES_SHOWN);
    }
}

/* In the form that the setting tiles takes. */
static void put_tile_list(tmxi_buffer *out, const layer_facts *facts) {
    const tmxi_tile_use *tiles = facts->tiles;
    size_t start = out->size;
    size_t next = 0;
    tmxi_put(out, "    tiles");
    for (; next < facts->tile_count && out->size - start < LONGEST_TILE_LIST; next++) {
        size_t first = next;
        bool goes_on = first && tiles[first].tileset == tiles[first - 1].tileset;
        tmxi_put(out, goes_on ? "" : " ");
        tmxi_put_printable(out, goes_on ? "" : tiles[first].tileset);
        tmxi_put_format(out, "%s%" PRIu32, goes_on ? "," : ":", tiles[first].id);
        while (next + 1 < facts->tile_count && tiles[next + 1].tileset == tiles[first].tileset &&
               tiles[next + 1].id == tiles[next].id + 1) {
            next++;
        }
        if (next > first) {
            tmxi_put_format(out, "-%" PRIu32, tiles[next].id);
        }
    }
    tmxi_put(out, next < facts->tile_count ? " ...\n" : "\n");
}

static void put_text_layer(tmxi_buffer *out, const layer_facts *facts) {
    const tmxi_layer *layer = facts->layer;
    tmxi_put_name_column(out, facts->path);
    if (layer->kind == TMXI_TILE_LAYER) {
        tmxi_put_format(out, "%" PRIu64 " painted cell%s, %zu kind%s of tile", facts->cell_count,
                        tmxi_plural(facts->cell_count), facts->tile_count,
                        tmxi_plural(facts->tile_count));
    } else if (layer->kind == TMXI_OBJECT_LAYER) {
        tmxi_put_format(out, "%zu object%s%s", layer->objects.count,
                        tmxi_plural(layer->objects.count),
                        layer->is_generated ? ", generated" : "");
    } else {
        tmxi_put(out, kinds[layer->kind]);
    }
    tmxi_put(out, layer->visible ? "" : ", hidden");
    if (facts->offset.x != 0 || facts->offset.y != 0) {
        tmxi_put(out, ", offset ");
        tmxi_put_number(out, facts->offset.x);
        tmxi_put(out, ",");
        tmxi_put_number(out, facts->offset.y);
    }
    tmxi_put(out, "\n");
    if (facts->source) {
        if (layer->kind == TMXI_OBJECT_LAYER) {
            tmxi_put_format(out, "    %zu solid, because %s\n", facts->source->object_count,
                            facts->source->why);
        } else {
            tmxi_put_format(out, "    solid, because %s\n", facts->source->why);
        }
        put_solid_tiles(out, facts);
    } else if (facts->tile_count) {
        put_tile_list(out, facts);
    }
}

static void put_json_tiles(tmxi_buffer *out, const layer_facts *facts) {
    tmxi_put_format(out, ", \"cellCount\": %" PRIu64 ", \"tiles\": [", facts->cell_count);
    for (size_t i = 0; i < facts->tile_count; i++) {
        const tmxi_tile_use *tile = &facts->tiles[i];
        tmxi_put_json_or_null(out, i ? ", {\"tileset\": " : "{\"tileset\": ", tile->tileset);
        tmxi_put_format(out,
                        ", \"id\": %" PRIu32 ", \"cellCount\": %" PRIu64
                        ", \"hasShapes\": %s, \"solid\": %s",
                        tile->id, tile->cell_count, tile->has_shapes ? "true" : "false",
                        tile->decision.is_solid ? "true" : "false");
        tmxi_put_json_or_null(out, ", \"why\": ", tile->decision.why);
        tmxi_put(out, "}");
    }
    tmxi_put(out, "]");
}

static void put_json_layer(tmxi_buffer *out, const layer_facts *facts) {
    const tmxi_layer *layer = facts->layer;
    tmxi_put_json_or_null(out, "{\"name\": ", layer->name);
    tmxi_put_json_or_null(out, ", \"path\": ", facts->path);
    tmxi_put_format(out, ", \"kind\": \"%s\", \"visible\": %s, \"offset\": [", kinds[layer->kind],
                    layer->visible ? "true" : "false");
    tmxi_put_number(out, facts->offset.x);
    tmxi_put(out, ", ");
    tmxi_put_number(out, facts->offset.y);
    tmxi_put(out, "]");
    if (layer->kind == TMXI_OBJECT_LAYER || layer->kind == TMXI_TILE_LAYER) {
        tmxi_put_format(out, ", \"solid\": %s", facts->source ? "true" : "false");
        tmxi_put_json_or_null(out, ", \"why\": ", facts->source ? facts->source->why : NULL);
    }
    if (layer->kind == TMXI_OBJECT_LAYER) {
        tmxi_put_format(out, ", \"objectCount\": %zu, \"generated\": %s", layer->objects.count,
                        layer->is_generated ? "true" : "false");
    } else if (layer->kind == TMXI_TILE_LAYER) {
        put_json_tiles(out, facts);
    }
    tmxi_put(out, "}");
}

void tmxi_put_layer_reports(const tmxi_sources *sources, tmxc_style style, tmxi_buffer *out) {
    for (size_t i = 0; i < sources->layers.count; i++) {
        const tmxi_source_layer *source = &sources->layers.items[i];
        tmxi_buffer path = {0};
        tmxi_layer_path(source->layer, &path);
        layer_facts facts = {.layer = source->layer,
                             .source = tmxi_source_is_used(source) ? source : NULL,
                             .path = tmxi_buffer_text(&path),
                             .offset = tmxi_layer_offset(source->layer),
                             .tiles = source->tiles.items,
                             .tile_count = source->tiles.count};
        for (size_t tile = 0; tile < facts.tile_count; tile++) {
            facts.cell_count += facts.tiles[tile].cell_count;
        }
        tmxi_put(out, style == TMXC_STYLE_JSON && i ? ", " : "");
        (style == TMXC_STYLE_JSON ? put_json_layer : put_text_layer)(out, &facts);
        out->failed |= path.failed;
        tmxi_buffer_free(&path);
    }
}
