/* A page's frames as TexturePacker's JSON hash, with each building's place and colliders added. */
#include "render/atlas.h"

#include "base/path.h"
#include "base/quote.h"
#include "export/json.h"

/* Writes the text so far as a string, and frees it. */
static void put_taken(tmxi_buffer *out, tmxi_buffer *text, bool only_name) {
    const char *all = tmxi_buffer_text(text);
    tmxi_put_json_string(out, only_name ? tmxi_path_name(all) : all);
    out->failed |= text->failed;
    tmxi_buffer_free(text);
}

static void put_file_name(const tmxi_atlas *atlas, size_t page, bool is_json, tmxi_buffer *out) {
    tmxi_buffer path = {0};
    tmxi_atlas_put_path(atlas, page, is_json, &path);
    put_taken(out, &path, true);
}

static void put_frame(const tmxi_atlas *atlas, const tmxi_atlas_map *map, size_t index,
                      tmxi_rect rect, tmxi_buffer *out) {
    const tmxc_building *building = &map->colliders->buildings[index];
    tmxi_buffer name = {0};
    if (atlas->names_maps) {
        tmxi_put_format(&name, "%s/", map->name);
    }
    tmxi_put(&name, building->id);
    put_taken(out, &name, false);
    tmxi_put_format(out,
                    ": {\n    \"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, "
                    "\"rotated\": false, \"trimmed\": false,\n"
                    "    \"spriteSourceSize\": {\"x\": 0, \"y\": 0, \"w\": %d, \"h\": %d}, "
                    "\"sourceSize\": {\"w\": %d, \"h\": %d},\n    \"place\": {\"map\": ",
                    rect.x, rect.y, rect.width, rect.height, rect.width, rect.height, rect.width,
                    rect.height);
    tmxi_put_json_string(out, map->name);
    tmxi_put(out, ", \"x\": ");
    tmxi_put_number(out, map->frames->items[index].place.x);
    tmxi_put(out, ", \"y\": ");
    tmxi_put_number(out, map->frames->items[index].place.y);
    tmxi_put(out, "},\n    \"colliders\": ");
    tmxi_write_json_building(map->colliders, index, out);
    tmxi_put(out, "}");
}

static void put_map(const tmxi_atlas_map *map, tmxi_buffer *out) {
    const tmxc_colliders *colliders = map->colliders;
    tmxi_put_json_string(out, map->name);
    tmxi_put(out, ": {\"format\": \"tmxcollider\", \"version\": 1,\n      \"map\": ");
    tmxi_write_json_map(colliders, out);
    tmxi_put(out, ",\n      \"pixelsPerMeter\": ");
    tmxi_put_number(out, colliders->pixels_per_meter);
    tmxi_put_format(out, ", \"yUp\": %s", colliders->y_up ? "true" : "false");
    tmxi_put(out, ",\n      \"materials\": ");
    tmxi_write_json_materials(colliders, false, out);
    tmxi_put(out, "}");
}

static void put_meta(const tmxi_atlas *atlas, size_t page, tmxi_buffer *out) {
    tmxi_size size = atlas->pages.items[page];
    tmxi_put(out, "\"meta\": {\n  \"app\": \"tmxcollider\", \"version\": \"1\",\n  \"image\": ");
    put_file_name(atlas, page, false, out);
    tmxi_put_format(
        out, ", \"format\": \"RGBA8888\", \"size\": {\"w\": %d, \"h\": %d}, \"scale\": \"1\"",
        size.width, size.height);
    for (size_t other = 1; !page && other < atlas->pages.count; other++) {
        tmxi_put(out, other == 1 ? ",\n  \"related_multi_packs\": [" : ", ");
        put_file_name(atlas, other, true, out);
        tmxi_put(out, other + 1 == atlas->pages.count ? "]" : "");
    }
    tmxi_put(out, ",\n  \"maps\": {");
    for (size_t m = 0; m < atlas->map_count; m++) {
        tmxi_put(out, m ? ",\n    " : "\n    ");
        put_map(&atlas->maps[m], out);
    }
    tmxi_put(out, "\n  }\n}");
}

void tmxi_atlas_write_json(const tmxi_atlas *atlas, size_t page, tmxi_buffer *out) {
    const char *before = "\n  ";
    tmxi_put(out, "{\"frames\": {");
    for (size_t m = 0, next = 0; m < atlas->map_count; m++) {
        for (size_t i = 0; i < atlas->maps[m].frames->count; i++) {
            const tmxi_region *region = &atlas->regions.items[atlas->region_of.items[next++]];
            if (region->page == page) {
                tmxi_put(out, before);
                put_frame(atlas, &atlas->maps[m], i, region->rect, out);
                before = ",\n  ";
            }
        }
    }
    tmxi_put(out, "\n},\n");
    put_meta(atlas, page, out);
    tmxi_put(out, "}\n");
}
