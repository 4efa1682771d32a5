#include "tiled/identify.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "tiled/read/json.h"
#include "tiled/read/xml.h"

enum { HEAD_SIZE = 4096 };

/* What a file, or its first bytes, says about its kind. */
typedef struct {
    tmxc_file_kind kind; /* The likely kind. */
    bool is_map;         /* It is certainly a map. */
    bool is_collider_file;
    bool is_cut_off;
} clues;

/* Other programs have a <map> element too, but without a tile size. Stops the parser. */
static bool read_root(void *user, const tmxi_xml_tag *tag) {
    clues *found = user;
    *found = (clues){0};
    if (tmxi_same(tag->name, "map")) {
        *found = (clues){.kind = TMXC_FILE_MAP, .is_map = tmxi_xml_value(tag, "tilewidth")};
    } else if (tmxi_same(tag->name, "tileset") || tmxi_same(tag->name, "template")) {
        found->kind = TMXC_FILE_TILED;
    }
    return false;
}

/* The root element decides. If damage, such as a git conflict, keeps the parser from reaching it,
 * any of Tiled's root tags in the text counts. */
static bool read_xml(const tmxi_source *source, size_t start, clues *found, tmxc_error *error) {
    const char *text = source->bytes.data + start;
    const char *map = strstr(text, "<map");
    *found = (clues){.is_cut_off = !map || !strchr(map, '>')};
    if (map && strchr(" \t\r\n/>", map[strlen("<map")])) {
        found->kind = TMXC_FILE_MAP;
        found->is_map = strstr(map, "tilewidth");
    } else if (strstr(text, "<tileset") || strstr(text, "<template")) {
        found->kind = TMXC_FILE_TILED;
    }
    tmxc_error cause = {0};
    tmxi_xml_start_up();
    tmxi_xml_parse(source, (tmxi_span){.start = start, .end = source->bytes.size},
                   &(tmxi_xml_handler){.open = read_root, .user = found}, &cause);
    return cause.status != TMXC_ERROR_MEMORY || tmxi_no_memory(error);
}

/* Whether the text of `span` is in `words`, which has a space before and after each. */
static bool is_among(const tmxi_source *source, tmxi_span span, const char *words) {
    char word[32];
    int size = (int)(span.end - span.start);
    return size < (int)sizeof word - 2 &&
           snprintf(word, sizeof word, " %.*s ", size, source->bytes.data + span.start) &&
           strstr(words, word);
}

/* The top-level keys decide. The cursor is used only for tokens, so that comments, conflict markers
 * and other damage do not end the search, and large values are not parsed. */
static clues read_json(const tmxi_source *source, size_t start) {
    const char *text = source->bytes.data;
    tmxc_error ignored;
    tmxi_json json = tmxi_json_at(source, start, &ignored);
    clues found = {0};
    bool has_layers = false;
    bool has_tile_size = false;
    bool has_width = false;
    int map_keys = 0;
    long depth = 0;
    while (!found.is_map && !json.failed && text[json.at += strcspn(text + json.at, "\"[]{}/")]) {
        const char *at = text + json.at;
        if (*at != '"') {
            const char *after = tmxi_skip_json_comments(at);
            json.at += after > at ? (size_t)(after - at) : 1;
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
            continue;
        }
        tmxi_span key = tmxi_json_skip_cells(&json); /* It takes any string without decoding it. */
        if (depth != 1 || tmxi_json_peek(&json) != ':') {
            continue;
        }
        json.at++;
        if (is_among(source, key, " format ") && tmxi_json_peek(&json) &&
            tmxi_starts_with(text + json.at, "\"tmxcollider")) {
            return (clues){.is_collider_file = true};
        }
        if (is_among(source, key, " layers tilesets infinite compressionlevel ")) {
            found.kind = TMXC_FILE_MAP;
        } else if (found.kind != TMXC_FILE_MAP &&
                   is_among(source, key,
                            " tilewidth tilecount tiledversion imagewidth object maps patterns "
                            "propertyTypes extensionsPath ")) {
            found.kind = TMXC_FILE_TILED;
        }
        has_layers |= is_among(source, key, " layers ");
        has_tile_size |= is_among(source, key, " tilewidth tileheight ");
        has_width |= is_among(source, key, " width ");
        map_keys += is_among(source, key,
                             " tilesets infinite compressionlevel nextlayerid nextobjectid "
                             "orientation renderorder ");
        /* Sprite editors and other level editors write "layers" too, some with "tilesets" or with a
         * tile size. So one more key is not enough. */
        int signs = map_keys + has_tile_size + (has_tile_size && has_width);
        found.is_map = map_keys >= 3 || (has_layers && signs >= 2);
    }
    found.is_cut_off = depth != 0;
    return found;
}

/* Examines and frees a source. `is_loaded` is the result of the call that filled it. */
static bool read_source(tmxi_source *source, bool is_loaded, clues *found, tmxc_error *error) {
    bool ok = is_loaded || (error->status == TMXC_ERROR_INPUT && source->name);
    if (ok) {
        /* All the markup is ASCII. Dropping the rest makes a wrong encoding harmless. */
        char *text = source->bytes.data;
        size_t size = 0;
        for (size_t i = source->start; i < source->bytes.size; i++) {
            text[size] = text[i];
            size += text[i] && !(text[i] & 0x80);
        }
        text[source->bytes.size = size] = '\0';
        source->start = 0;
        const char *at = text + (tmxi_starts_with(text, "<<<<<<<") ? strcspn(text, "\r\n") : 0);
        at = tmxi_skip_json_comments(tmxi_skip_space(at, text + size));
        *found = *at == '{' ? read_json(source, (size_t)(at - text)) : (clues){.is_cut_off = !*at};
        ok = *at != '<' || read_xml(source, (size_t)(at - text), found, error);
    }
    tmxi_source_free(source);
    return ok;
}

/* The first bytes nearly always decide, so a large file is seldom read whole. */
static bool read_clues(const tmxi_vfs *vfs, const char *path, clues *found, tmxc_error *error) {
    char head[HEAD_SIZE];
    size_t size = tmxi_vfs_read_head(vfs, path, head, sizeof head);
    tmxi_source source = {0};
    if (!read_source(&source, tmxi_source_copy(&source, path, head, size, error), found, error)) {
        return false;
    }
    bool is_settled = found->is_map || !found->is_cut_off || (size && size < sizeof head);
    return is_settled ||
           read_source(&source, tmxi_source_read(&source, vfs, path, error), found, error);
}

/* The path is resolved as saving resolves it: "new/../a.tmx" is a.tmx even before "new" exists. */
bool tmxi_identify(const char *path, tmxc_file_kind *kind, tmxc_error *error) {
    clues found = {0};
    char *real = tmxi_file_real_path(path);
    bool ok = real ? tmxi_file_kind_of(real) != TMXI_FILE || read_clues(NULL, real, &found, error)
                   : tmxi_no_memory(error);
    free(real);
    *kind = found.is_map ? TMXC_FILE_MAP : found.kind;
    return ok;
}

static bool has_extension(const char *path, const char *one, const char *other) {
    return tmxi_path_has_extension(path, one) || tmxi_path_has_extension(path, other);
}

bool tmxi_is_map(const tmxi_vfs *vfs, const char *path, bool of_any_name, bool *is_map,
                 tmxc_error *error) {
    bool is_named_so = has_extension(path, "tmx", "tmj");
    *is_map = is_named_so;
    if ((!is_named_so && !of_any_name && !has_extension(path, "json", "xml")) ||
        tmxi_vfs_kind_of(vfs, path) != TMXI_FILE) {
        return true;
    }
    clues found = {0};
    if (!read_clues(vfs, path, &found, error)) {
        return false;
    }
    *is_map = is_named_so ? !found.is_collider_file
                          : found.is_map || (found.kind == TMXC_FILE_MAP && found.is_cut_off);
    return true;
}
