/* The part of `info` on each layer. */
#include "report/report.h"

#include <inttypes.h>

#include "base/quote.h"
#include "base/text.h"

enum { MOST_SHOWN = 12, LONGEST_TILE_LIST = 80, NAME_COLUMN = 26 };

static const char *const kinds[] = {[TMXI_TILE_LAYER] = "tiles",
                                    [TMXI_OBJECT_LAYER] = "objects",
                                    [TMXI_IMAGE_LAYER] = "image",
                                    [TMXI_GROUP_LAYER] = "group",
                                    [TMXI_UNKNOWN_LAYER] = "unknown"};

typedef struct {
    const tmxi_layer *layer;
    const tmxi_source_layer *source; /* NULL unless something on it is solid. */
    const tmxi_decision *decisions;  /* Of its objects; NULL if none was looked at. */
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

static void put_rule(tmxi_buffer *out, const char *before, const tmxi_rule *rule) {
    tmxi_put_format(out, "%s--%s '", before, rule->setting);
    tmxi_put_printable(out, rule->text);
    tmxi_put(out, "'");
}

static bool has_rule(const tmxi_decision *decision) {
    bool has = decision->rule != NULL;
    for (size_t i = 0; i < TMXI_MORE_RULES; i++) {
        has |= decision->more[i] != NULL;
    }
    return has;
}

static void put_decision(tmxi_buffer *out, const tmxi_decision *decision) {
    if (decision->why) {
        tmxi_put_format(out, ": %s, because %s",
                        decision->is_solid   ? "solid"
                        : decision->is_clear ? "walkable"
                                             : "not solid",
                        decision->why);
    }
    if (decision->rule) {
        put_rule(out, " (", decision->rule);
        tmxi_put(out, ")");
    }
    for (size_t i = 0; i < TMXI_MORE_RULES; i++) {
        if (decision->more[i]) {
            put_rule(out, i == TMXI_OF_SOME_SHAPES ? "; some shapes are left out by " : "; with ",
                     decision->more[i]);
        }
    }
    tmxi_put(out, "\n");
}

static void put_json_rule(tmxi_buffer *out, const tmxi_rule *rule) {
    tmxi_put_json_or_null(out, "{\"setting\": ", rule->setting);
    tmxi_put_json_or_null(out, ", \"text\": ", rule->text);
    tmxi_put(out, "}");
}

/* The last members of a tile or object. */
static void put_json_decision(tmxi_buffer *out, const tmxi_decision *decision) {
    tmxi_put_format(out, ", \"solid\": %s", decision->is_solid ? "true" : "false");
    tmxi_put_json_or_null(out, ", \"why\": ", decision->why);
    if (decision->rule) {
        tmxi_put(out, ", \"rule\": ");
        put_json_rule(out, decision->rule);
    }
    size_t count = 0;
    for (size_t i = 0; i < TMXI_MORE_RULES; i++) {
        if (decision->more[i]) {
            tmxi_put(out, count++ ? ", " : ", \"otherRules\": [");
            put_json_rule(out, decision->more[i]);
        }
    }
    tmxi_put(out, count ? "]}" : "}");
}

static void put_rest(tmxi_buffer *out, size_t rest) {
    if (rest) {
        tmxi_put_format(out, "    and %zu more, which --json lists\n", rest);
    }
}

static void put_solid_tile(tmxi_buffer *out, const tmxi_tile_use *tile) {
    tmxi_put(out, "    tile ");
    tmxi_put_printable(out, tile->tileset);
    tmxi_put_format(out, ":%" PRIu32 " in %" PRIu64 " cell%s%s", tile->id, tile->cell_count,
                    tmxi_plural(tile->cell_count), tile->has_shapes ? ", with shapes" : "");
    put_decision(out, &tile->decision);
}

/* Those that a rule has decided come first, since only a few are shown. */
static void put_solid_tiles(tmxi_buffer *out, const layer_facts *facts) {
    size_t shown = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < facts->tile_count && shown < MOST_SHOWN; i++) {
            if (has_rule(&facts->tiles[i].decision) == (pass == 0)) {
                put_solid_tile(out, &facts->tiles[i]);
                shown++;
            }
        }
    }
    put_rest(out, facts->tile_count - shown);
}

/* Only those that a rule has matched. */
static void put_objects(tmxi_buffer *out, const layer_facts *facts) {
    size_t count = 0;
    for (size_t i = 0; facts->decisions && i < facts->layer->objects.count; i++) {
        const tmxi_object *object = &facts->layer->objects.items[i];
        if (has_rule(&facts->decisions[i]) && count++ < MOST_SHOWN) {
            tmxi_put_format(out, "    object %d%s", object->id, *object->name ? " \"" : "");
            tmxi_put_printable(out, object->name);
            tmxi_put(out, *object->name ? "\"" : "");
            put_decision(out, &facts->decisions[i]);
        }
    }
    put_rest(out, count > MOST_SHOWN ? count - MOST_SHOWN : 0);
}

static bool has_ruled_tile(const layer_facts *facts) {
    bool has = false;
    for (size_t i = 0; !has && i < facts->tile_count; i++) {
        has = facts->tiles[i].decision.rule != NULL;
    }
    return has;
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
    }
    if (facts->source || has_ruled_tile(facts)) {
        put_solid_tiles(out, facts);
    } else if (facts->tile_count) {
        put_tile_list(out, facts);
    }
    put_objects(out, facts);
}

static void put_json_tiles(tmxi_buffer *out, const layer_facts *facts) {
    tmxi_put_format(out, ", \"cellCount\": %" PRIu64 ", \"tiles\": [", facts->cell_count);
    for (size_t i = 0; i < facts->tile_count; i++) {
        const tmxi_tile_use *tile = &facts->tiles[i];
        tmxi_put_json_or_null(out, i ? ", {\"tileset\": " : "{\"tileset\": ", tile->tileset);
        tmxi_put_format(out, ", \"id\": %" PRIu32 ", \"cellCount\": %" PRIu64 ", \"hasShapes\": %s",
                        tile->id, tile->cell_count, tile->has_shapes ? "true" : "false");
        put_json_decision(out, &tile->decision);
    }
    tmxi_put(out, "]");
}

static void put_json_objects(tmxi_buffer *out, const layer_facts *facts) {
    tmxi_put(out, ", \"objects\": [");
    for (size_t i = 0; i < facts->layer->objects.count; i++) {
        const tmxi_object *object = &facts->layer->objects.items[i];
        tmxi_put_format(out, "%s{\"id\": %d", i ? ", " : "", object->id);
        tmxi_put_json_or_null(out, ", \"name\": ", object->name);
        put_json_decision(out, facts->decisions ? &facts->decisions[i] : &(tmxi_decision){0});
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
        if (!layer->is_generated) {
            put_json_objects(out, facts);
        }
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
                             .decisions = source->decisions,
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
