#include "tiled/identify.h"

#include <stdlib.h>

#include "base/os/file.h"
#include "base/path.h"
#include "base/text.h"
#include "tiled/source.h"

enum { GLANCE_SIZE = 4096 };

/* What the markup of a file, or of its start, gives away. */
typedef struct {
    tmxc_file_kind kind; /* What it might be. */
    bool is_map;         /* Beyond doubt. */
    bool is_ours;        /* It is a collider file. */
    bool is_unfinished;
} clues;

/* `words` are short, and each has a space on both sides. */
static bool is_among(const char *name, size_t size, const char *words) {
    char word[32] = " ";
    if (size > sizeof word - 3) {
        return false;
    }
    memcpy(word + 1, name, size);
    word[size + 1] = ' ';
    return strstr(words, word) != NULL;
}

/* A value in quotes may hold a ">". NULL if the tag is unfinished. */
static const char *end_of_tag(const char *at) {
    while ((at = strpbrk(at, "\"'>")) && *at != '>' && (at = strchr(at + 1, *at))) {
        at++;
    }
    return at;
}

/* Other programs have a <map> too, but theirs has no tiles. */
static clues read_root(const char *name) {
    size_t size = strcspn(name, " \t\r\n/>");
    const char *end = end_of_tag(name);
    clues found = {.is_unfinished = !end};
    if (is_among(name, size, " map ")) {
        const char *tiles = strstr(name, "tilewidth");
        found.kind = TMXC_FILE_MAP;
        found.is_map = tiles && (!end || tiles < end);
    } else if (is_among(name, size, " tileset template ")) {
        found.kind = TMXC_FILE_TILED;
    }
    return found;
}

/* By the first element. */
static clues read_xml(const char *at) {
    while (at && (at = strchr(at, '<'))) {
        if (tmxi_starts_with(at, "<!--")) {
            at = strstr(at, "-->");
        } else if (*++at && !strchr("?!< ", *at)) {
            return read_root(at);
        }
    }
    return (clues){.is_unfinished = true};
}

typedef struct {
    clues found;
    bool has_layers, has_tile_size;
    int map_words;
} json_search;

static void weigh_member(json_search *search, const char *name, size_t size) {
    clues *found = &search->found;
    if (is_among(name, size, " layers tilesets infinite compressionlevel ")) {
        found->kind = TMXC_FILE_MAP;
    } else if (found->kind != TMXC_FILE_MAP &&
               is_among(name, size,
                        " tilewidth tilecount tiledversion imagewidth object maps patterns "
                        "propertyTypes extensionsPath ")) {
        found->kind = TMXC_FILE_TILED;
    }
    search->has_layers |= is_among(name, size, " layers ");
    search->has_tile_size |= is_among(name, size, " tilewidth tileheight ");
    search->map_words += is_among(name, size,
                                  " tilesets infinite compressionlevel nextlayerid nextobjectid "
                                  "orientation renderorder ");
    /* Animations and other editors' levels have "layers" too. */
    found->is_map = search->map_words >= 3 ||
                    (search->has_layers && (search->map_words || search->has_tile_size));
}

static bool is_our_output(const char *text) {
    const char *start = "{\"format\":\"tmxcollider";
    for (; *start && *text && (*text == *start || tmxi_is_space(*text)); text++) {
        start += *text == *start;
    }
    return !*start;
}

/* By the names of the outermost members. */
static clues read_json(const char *at) {
    if (is_our_output(at)) {
        return (clues){.is_ours = true};
    }
    json_search search = {{0}};
    long depth = 0;
    for (; !search.found.is_map && (at = strpbrk(at, "\"[]{}/")); at++) {
        if (*at == '/') {
            const char *after = tmxi_skip_json_comments(at);
            at = after > at ? after - 1 : at;
            continue;
        }
        if (*at != '"') {
            depth += *at == '[' || *at == '{' ? 1 : -1;
            continue;
        }
        const char *name = ++at;
        while (*at && *at != '"') {
            at += *at == '\\' && at[1] ? 2 : 1;
        }
        if (!*at) {
            break;
        }
        if (depth == 1 && at[1 + strspn(at + 1, " \t\r\n")] == ':') {
            weigh_member(&search, name, (size_t)(at - name));
        }
    }
    search.found.is_unfinished = depth != 0;
    return search.found;
}

static void keep_ascii(tmxi_buffer *bytes) {
    size_t size = 0;
    for (size_t i = 0; i < bytes->size; i++) {
        bytes->data[size] = bytes->data[i];
        size += bytes->data[i] && !(bytes->data[i] & 0x80);
    }
    bytes->data[bytes->size = size] = '\0';
}

/* Ends a source that was just filled, or not if `is_filled` is false. */
static bool read_source(tmxi_source *source, bool is_filled, clues *found, tmxc_error *error) {
    /* A file in an encoding that cannot be read still has its markup in ASCII. */
    bool ok = is_filled || (error->status == TMXC_ERROR_INPUT && source->name);
    if (ok && !is_filled) {
        keep_ascii(&source->bytes);
    }
    if (ok) {
        const char *text = source->bytes.data + source->start;
        if (tmxi_starts_with(text, "<<<<<<<")) {
            text += strcspn(text, "\r\n");
        }
        text = tmxi_skip_space(text, source->bytes.data + source->bytes.size);
        text = tmxi_skip_json_comments(text);
        if (*text == '<' || *text == '{') {
            *found = *text == '<' ? read_xml(text) : read_json(text);
        } else {
            *found = (clues){.is_unfinished = !*text};
        }
    }
    tmxi_source_free(source);
    return ok;
}

/* The start of a file nearly always tells, so a large one is seldom read whole. */
static bool read_clues(const tmxi_vfs *vfs, const char *path, clues *found, tmxc_error *error) {
    char head[GLANCE_SIZE];
    size_t size = tmxi_vfs_read_head(vfs, path, head, sizeof head);
    tmxi_source source = {0};
    if (!read_source(&source, tmxi_source_copy(&source, path, head, size, error), found, error)) {
        return false;
    }
    bool is_settled = found->is_map || !found->is_unfinished || (size && size < sizeof head);
    return is_settled ||
           read_source(&source, tmxi_source_read(&source, vfs, path, error), found, error);
}

/* By the path that saving would use: "new/../a.tmx" leads nowhere until its folder is made. */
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
    *is_map = is_named_so ? !found.is_ours
                          : found.is_map || (found.kind == TMXC_FILE_MAP && found.is_unfinished);
    return true;
}
