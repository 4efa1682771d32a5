/* `info`. */
#include "report/report.h"

#include <inttypes.h>

#include "base/quote.h"
#include "export/json.h"

static void put_tilesets(const tmxi_findings *findings, tmxc_style style, tmxi_buffer *out) {
    for (size_t i = 0; i < findings->map->tilesets.count; i++) {
        const tmxi_tileset *entry = &findings->map->tilesets.items[i];
        const char *name = findings->sources->tileset_names.items[i];
        if (style == TMXC_STYLE_JSON) {
            tmxi_put_json_or_null(out, i ? ", {\"name\": " : "{\"name\": ", name);
            tmxi_put_json_or_null(out, ", \"source\": ", *entry->source ? entry->source : NULL);
            tmxi_put_format(out, ", \"firstGid\": %" PRIu32 "}", entry->first_gid);
        } else {
            tmxi_put(out, i ? "" : "Tilesets\n");
            tmxi_put_name_column(out, name ? name : "(cannot be read)");
            tmxi_put_printable(out, *entry->source ? entry->source : "in the map");
            tmxi_put(out, "\n");
        }
    }
}

static void put_text_materials(const tmxc_colliders *found, tmxi_buffer *out) {
    if (found->material_count == 1 && tmxi_material_is_default(found->materials)) {
        return;
    }
    tmxi_put(out, "Materials\n");
    for (size_t i = 0; i < found->material_count; i++) {
        tmxi_put_name_column(out, found->materials[i].name);
        tmxi_write_json_properties(&found->materials[i], out);
        tmxi_put(out, "\n");
    }
}

static void put_text_maps(const tmxi_findings *findings, tmxi_buffer *out) {
    for (size_t i = 0; i < findings->header.map_count; i++) {
        const tmxc_placed_map *map = &findings->header.maps[i];
        tmxi_put_name_column(out, map->file);
        tmxi_put(out, "at ");
        tmxi_put_number(out, map->x);
        tmxi_put(out, ",");
        tmxi_put_number(out, map->y);
        tmxi_put_format(out, ": %s\n", findings->map_sources[i]);
    }
}

static void put_text(const tmxi_findings *findings, tmxi_buffer *out) {
    const tmxc_colliders *found = &findings->header;
    tmxi_put_printable(out, findings->map->source.name);
    tmxi_put_format(out, ": %s, ", found->orientation);
    if (found->infinite) {
        tmxi_put(out, "infinite, ");
    } else {
        tmxi_put_format(out, "%dx%d ", found->width, found->height);
    }
    tmxi_put_format(out, "cells of %dx%d pixels\n%s\n", found->tile_width, found->tile_height,
                    found->map_count ? "Maps" : "Layers");
    put_text_maps(findings, out);
    tmxi_put_layer_reports(findings->sources, TMXC_STYLE_TEXT, out);
    put_tilesets(findings, TMXC_STYLE_TEXT, out);
    size_t without_settings = out->size;
    tmxi_put(out, "Settings\n");
    size_t with_heading = out->size;
    tmxi_list_settings(findings->config, false, "  ", out);
    out->size = out->size == with_heading ? without_settings : out->size;
    bool has_source = found->map_count > 0;
    for (size_t i = 0; i < findings->sources->layers.count; i++) {
        has_source |= findings->sources->layers.items[i].why != NULL;
    }
    if (!has_source) {
        tmxi_put(out,
                 "Colliders\n  none: no layer is solid; name one \"Collision\", give tiles the "
                 "property collides = true, or choose with --layer or --objects\n");
        return;
    }
    put_text_materials(found, out);
    tmxi_put_format(out, "Colliders\n  %s\n", found->summary);
    tmxi_put_text_choices(findings, out);
}

static void put_json(const tmxi_findings *findings, tmxi_buffer *out) {
    const tmxc_colliders *found = &findings->header;
    tmxi_put_json_or_null(out, "{\"format\": \"tmxcollider-info\", \"version\": 1, \"file\": ",
                          findings->map->source.name);
    tmxi_put(out, ", \"map\": ");
    tmxi_write_json_map(found, out);
    tmxi_write_json_maps(found, false, out);
    tmxi_put_json_or_null(out, ", \"rule\": ", tmxi_detection_name(findings->sources->rule));
    tmxi_put_format(out, ", \"cellCount\": %" PRIu64 ", \"buildingCount\": %zu, ",
                    found->cell_count, found->building_count);
    tmxi_put_json_counts(out, findings->chosen);
    tmxi_put(out, ", \"choices\": ");
    tmxi_put_json_choices(findings, out);
    tmxi_put(out, ", \"materials\": ");
    tmxi_write_json_materials(found, false, out);
    tmxi_put(out, ", \"tilesets\": [");
    put_tilesets(findings, TMXC_STYLE_JSON, out);
    tmxi_put(out, "], \"settings\": [");
    tmxi_list_json_settings(findings->config, out);
    tmxi_put(out, "], \"layers\": [");
    tmxi_put_layer_reports(findings->sources, TMXC_STYLE_JSON, out);
    tmxi_put(out, "]}\n");
}

void tmxi_report_map(const tmxi_findings *findings, tmxc_style style, tmxi_buffer *out) {
    (style == TMXC_STYLE_JSON ? put_json : put_text)(findings, out);
}
