/* `info`. It decodes every tile layer, so it also finds damage that the other commands pass by. */
#include "output/report.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/quote.h"
#include "base/text.h"
#include "output/formats.h"
#include "solid/generated.h"
#include "solid/paint.h"

enum { NAME_COLUMN = 26, MOST_TILES_SHOWN = 12 };

static const char *const kinds[] = {[TMXI_TILE_LAYER] = "tiles",
                                    [TMXI_OBJECT_LAYER] = "objects",
                                    [TMXI_IMAGE_LAYER] = "image",
                                    [TMXI_GROUP_LAYER] = "group",
                                    [TMXI_UNKNOWN_LAYER] = "unknown"};

typedef struct {
    const tmxi_findings *findings;
    tmxi_buffer *out;
    const char **tileset_names; /* For each tileset of the map; NULL if it cannot be read. */
} reporter;

typedef struct {
    const tmxi_layer *layer;
    const char *path, *why;
    double offset_x, offset_y;
    tmxi_pair *tiles; /* Each gid in use, and its cells. */
    size_t tile_count;
    uint64_t cell_count;
} layer_facts;

/* A tile's tileset as people know it, and its id there. */
static const char *name_tile(const reporter *state, uint64_t gid, uint64_t *id) {
    const tmxi_map *map = state->findings->map;
    const tmxi_tileset *entry = tmxi_tileset_of(map, (uint32_t)gid);
    *id = entry ? gid - entry->first_gid : gid;
    if (!entry) {
        return "";
    }
    const char *name = state->tileset_names[entry - map->tilesets.items];
    return name ? name : entry->source;
}

static void put_name_column(tmxi_buffer *out, const char *name) {
    tmxi_put(out, "  ");
    tmxi_put_printable(out, name);
    int width = 0;
    for (; *name; width++) {
        tmxi_text_next(&name);
    }
    tmxi_put_format(out, "%*s", width < NAME_COLUMN ? NAME_COLUMN - width : 1, "");
}

static void put_solid_tiles(const reporter *state, const layer_facts *facts) {
    tmxi_buffer *out = state->out;
    tmxi_put_format(out, "    solid, because %s\n", facts->why);
    for (size_t i = 0; i < facts->tile_count && i < MOST_TILES_SHOWN; i++) {
        uint64_t id = 0;
        tmxi_put(out, "    tile ");
        tmxi_put_printable(out, name_tile(state, facts->tiles[i].key, &id));
        tmxi_put_format(out, ":%" PRIu64 " in %" PRIu64 " cell%s\n", id, facts->tiles[i].value,
                        tmxi_plural(facts->tiles[i].value));
    }
    if (facts->tile_count > MOST_TILES_SHOWN) {
        tmxi_put_format(out, "    and %zu more, which --json lists\n",
                        facts->tile_count - MOST_TILES_SHOWN);
    }
}

static void put_text_layer(const reporter *state, const layer_facts *facts) {
    tmxi_buffer *out = state->out;
    const tmxi_layer *layer = facts->layer;
    put_name_column(out, facts->path);
    if (layer->kind == TMXI_TILE_LAYER) {
        tmxi_put_format(out, "%" PRIu64 " painted cell%s, %zu kind%s of tile", facts->cell_count,
                        tmxi_plural(facts->cell_count), facts->tile_count,
                        tmxi_plural(facts->tile_count));
    } else if (layer->kind == TMXI_OBJECT_LAYER) {
        tmxi_put_format(out, "%zu object%s%s", layer->objects.count,
                        tmxi_plural(layer->objects.count),
                        tmxi_is_generated(layer) ? ", generated" : "");
    } else {
        tmxi_put(out, kinds[layer->kind]);
    }
    tmxi_put(out, layer->visible ? "" : ", hidden");
    if (facts->offset_x != 0 || facts->offset_y != 0) {
        tmxi_put(out, ", offset ");
        tmxi_put_number(out, facts->offset_x);
        tmxi_put(out, ",");
        tmxi_put_number(out, facts->offset_y);
    }
    tmxi_put(out, "\n");
    if (facts->why) {
        put_solid_tiles(state, facts);
    }
}

static void put_json_or_null(tmxi_buffer *out, const char *before, const char *text) {
    tmxi_put(out, before);
    if (text) {
        tmxi_put_json_string(out, text);
    } else {
        tmxi_put(out, "null");
    }
}

static void put_json_layer(const reporter *state, const layer_facts *facts) {
    tmxi_buffer *out = state->out;
    const tmxi_layer *layer = facts->layer;
    tmxi_put(out, layer == state->findings->map->first_layer ? "" : ", ");
    put_json_or_null(out, "{\"name\": ", layer->name);
    put_json_or_null(out, ", \"path\": ", facts->path);
    tmxi_put_format(out, ", \"kind\": \"%s\", \"visible\": %s, \"offset\": [", kinds[layer->kind],
                    layer->visible ? "true" : "false");
    tmxi_put_number(out, facts->offset_x);
    tmxi_put(out, ", ");
    tmxi_put_number(out, facts->offset_y);
    tmxi_put(out, "]");
    if (layer->kind == TMXI_OBJECT_LAYER) {
        tmxi_put_format(out, ", \"objectCount\": %zu, \"generated\": %s", layer->objects.count,
                        tmxi_is_generated(layer) ? "true" : "false");
    } else if (layer->kind == TMXI_TILE_LAYER) {
        put_json_or_null(
            out, facts->why ? ", \"solid\": true, \"why\": " : ", \"solid\": false, \"why\": ",
            facts->why);
        tmxi_put_format(out, ", \"cellCount\": %" PRIu64 ", \"tiles\": [", facts->cell_count);
        for (size_t i = 0; i < facts->tile_count; i++) {
            uint64_t id = 0;
            put_json_or_null(out, i ? ", {\"tileset\": " : "{\"tileset\": ",
                             name_tile(state, facts->tiles[i].key, &id));
            tmxi_put_format(out, ", \"id\": %" PRIu64 ", \"cellCount\": %" PRIu64 "}", id,
                            facts->tiles[i].value);
        }
        tmxi_put(out, "]");
    }
    tmxi_put(out, "}");
}

static bool put_layers(const reporter *state, void (*put)(const reporter *, const layer_facts *),
                       tmxi_error *error) {
    const tmxi_map *map = state->findings->map;
    bool ok = true;
    for (const tmxi_layer *layer = map->first_layer; ok && layer; layer = layer->next) {
        tmxi_table tiles = {0};
        tmxi_buffer path = {0};
        tmxi_layer_path(layer, &path);
        ok = layer->kind != TMXI_TILE_LAYER || tmxi_count_tiles(map, layer, &tiles, error);
        layer_facts facts = {.layer = layer,
                             .path = tmxi_buffer_text(&path),
                             .why = tmxi_sources_why(state->findings->sources, layer),
                             .tiles = tmxi_table_sorted(&tiles),
                             .tile_count = tiles.count};
        ok = ok && ((facts.tiles && !path.failed) || tmxi_no_memory(error));
        if (ok) {
            for (size_t i = 0; i < facts.tile_count; i++) {
                facts.cell_count += facts.tiles[i].value;
            }
            tmxi_layer_offset(layer, &facts.offset_x, &facts.offset_y);
            put(state, &facts);
        }
        free(facts.tiles);
        tmxi_buffer_free(&path);
        tmxi_table_free(&tiles);
    }
    return ok;
}

static void put_text_tilesets(const reporter *state) {
    const tmxi_map *map = state->findings->map;
    tmxi_put(state->out, map->tilesets.count ? "Tilesets\n" : "");
    for (size_t i = 0; i < map->tilesets.count; i++) {
        const char *source = map->tilesets.items[i].source;
        put_name_column(state->out,
                        state->tileset_names[i] ? state->tileset_names[i] : "(cannot be read)");
        tmxi_put_printable(state->out, *source ? source : "in the map");
        tmxi_put(state->out, "\n");
    }
}

static bool put_text(const reporter *state, tmxi_error *error) {
    tmxi_buffer *out = state->out;
    const tmxc_colliders *found = state->findings->colliders;
    tmxi_put_printable(out, state->findings->map->source.name);
    tmxi_put_format(out, ": %s, ", found->orientation);
    if (found->infinite) {
        tmxi_put(out, "infinite, ");
    } else {
        tmxi_put_format(out, "%dx%d ", found->width, found->height);
    }
    tmxi_put_format(out, "cells of %dx%d pixels\nLayers\n", found->tile_width, found->tile_height);
    if (!put_layers(state, put_text_layer, error)) {
        return false;
    }
    put_text_tilesets(state);
    size_t without_settings = out->size;
    tmxi_put(out, "Settings\n");
    size_t with_heading = out->size;
    tmxi_list_settings(state->findings->config, false, "  ", out);
    out->size = out->size == with_heading ? without_settings : out->size;
    if (!state->findings->sources->layers.count) {
        tmxi_put(out, "Colliders\n  none: no layer is solid; name one \"Collision\", give one the "
                      "property solid = true, or choose with --layer\n");
        return true;
    }
    tmxi_put_format(out, "Colliders\n  %s\n", found->summary);
    return true;
}

static bool put_json(const reporter *state, tmxi_error *error) {
    tmxi_buffer *out = state->out;
    const tmxi_map *map = state->findings->map;
    const tmxc_colliders *found = state->findings->colliders;
    put_json_or_null(
        out, "{\"format\": \"tmxcollider-info\", \"version\": 1, \"file\": ", map->source.name);
    tmxi_put(out, ", \"map\": ");
    tmxi_write_json_map(found, out);
    put_json_or_null(out, ", \"rule\": ", state->findings->sources->rule);
    tmxi_put_format(out, ", \"cellCount\": %" PRIu64 ", \"buildingCount\": %zu, \"boxCount\": %zu",
                    found->cell_count, found->building_count, found->box_count);
    tmxi_put(out, ", \"tilesets\": [");
    for (size_t i = 0; i < map->tilesets.count; i++) {
        const tmxi_tileset *entry = &map->tilesets.items[i];
        put_json_or_null(out, i ? ", {\"name\": " : "{\"name\": ", state->tileset_names[i]);
        put_json_or_null(out, ", \"source\": ", *entry->source ? entry->source : NULL);
        tmxi_put_format(out, ", \"firstGid\": %" PRIu32 "}", entry->first_gid);
    }
    tmxi_put(out, "], \"layers\": [");
    bool ok = put_layers(state, put_json_layer, error);
    tmxi_put(out, "]}\n");
    return ok;
}

bool tmxi_report_map(const tmxi_findings *findings, tmxc_style style, tmxi_buffer *out,
                     tmxi_error *error) {
    const tmxi_map *map = findings->map;
    reporter state = {findings, out, tmxi_allocate(map->tilesets.count, sizeof(const char *))};
    bool ok = state.tileset_names || tmxi_no_memory(error);
    for (size_t i = 0; ok && i < map->tilesets.count; i++) {
        const tmxi_tileset *tileset =
            tmxi_tileset_open(findings->tilesets, map, &map->tilesets.items[i], error);
        state.tileset_names[i] = tileset ? tileset->name : NULL;
        ok = tileset || error->status != TMXI_MEMORY;
    }
    ok = ok && (style == TMXC_STYLE_JSON ? put_json(&state, error) : put_text(&state, error));
    free(state.tileset_names);
    return ok;
}
