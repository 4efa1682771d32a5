/* `info`. */
#include "report/report.h"

#include <inttypes.h>

#include "base/quote.h"
#include "base/text.h"
#include "export/formats.h"

enum { NAME_COLUMN = 26 };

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

static bool put_tilesets(tmxi_scene *scene, tmxc_style style, tmxi_buffer *out) {
    for (size_t i = 0; i < scene->map->tilesets.count; i++) {
        const tmxi_tileset *entry = &scene->map->tilesets.items[i];
        tmxi_tile_ref first;
        if (!tmxi_scene_tile(scene, entry, entry->first_gid, &first)) {
            return false;
        }
        const char *name = first.tileset ? first.tileset->name : NULL;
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
    return true;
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

static bool put_text(const tmxi_findings *findings, tmxi_buffer *out) {
    const tmxc_colliders *found = findings->colliders;
    tmxi_put_printable(out, findings->scene->map->source.name);
    tmxi_put_format(out, ": %s, ", found->orientation);
    if (found->infinite) {
        tmxi_put(out, "infinite, ");
    } else {
        tmxi_put_format(out, "%dx%d ", found->width, found->height);
    }
    tmxi_put_format(out, "cells of %dx%d pixels\nLayers\n", found->tile_width, found->tile_height);
    if (!tmxi_put_layer_reports(findings, TMXC_STYLE_TEXT, out) ||
        !put_tilesets(findings->scene, TMXC_STYLE_TEXT, out)) {
        return false;
    }
    size_t without_settings = out->size;
    tmxi_put(out, "Settings\n");
    size_t with_heading = out->size;
    tmxi_list_settings(findings->scene->config, false, "  ", out);
    out->size = out->size == with_heading ? without_settings : out->size;
    if (!findings->sources->layers.count) {
        tmxi_put(out,
                 "Colliders\n  none: no layer is solid; name one \"Collision\", give tiles the "
                 "property collides = true, or choose with --layer or --objects\n");
        return true;
    }
    put_text_materials(found, out);
    tmxi_put_format(out, "Colliders\n  %s\n", found->summary);
    tmxi_put_text_choices(findings, out);
    return true;
}

static bool put_json(const tmxi_findings *findings, tmxi_buffer *out) {
    const tmxc_colliders *found = findings->colliders;
    tmxi_put_json_or_null(out, "{\"format\": \"tmxcollider-info\", \"version\": 1, \"file\": ",
                          findings->scene->map->source.name);
    tmxi_put(out, ", \"map\": ");
    tmxi_write_json_map(found, out);
    tmxi_put_json_or_null(out, ", \"rule\": ", tmxi_detection_name(findings->sources->rule));
    tmxi_put_format(
        out,
        ", \"cellCount\": %" PRIu64 ", \"buildingCount\": %zu, \"boxCount\": %zu, "
        "\"polygonCount\": %zu, \"circleCount\": %zu, \"chainCount\": %zu, \"choices\": ",
        found->cell_count, found->building_count, found->box_count, found->polygon_count,
        found->circle_count, found->chain_count);
    tmxi_put_json_choices(findings, out);
    tmxi_put(out, ", \"materials\": ");
    tmxi_write_json_materials(found, false, out);
    tmxi_put(out, ", \"tilesets\": [");
    bool ok = put_tilesets(findings->scene, TMXC_STYLE_JSON, out);
    tmxi_put(out, "], \"layers\": [");
    ok = ok && tmxi_put_layer_reports(findings, TMXC_STYLE_JSON, out);
    tmxi_put(out, "]}\n");
    return ok;
}

bool tmxi_report_map(const tmxi_findings *findings, tmxc_style style, tmxi_buffer *out) {
    return style == TMXC_STYLE_JSON ? put_json(findings, out) : put_text(findings, out);
}
