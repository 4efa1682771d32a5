#include "tiled/identify.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "tiled/source.h"

static tmxi_tiled_kind kind_named(const char *name, size_t size, const char *maps,
                                  const char *others) {
    char word[32] = " ";
    if (size > sizeof word - 3) {
        return TMXI_NOT_TILED;
    }
    memcpy(word + 1, name, size);
    word[size + 1] = ' ';
    if (strstr(maps, word)) {
        return TMXI_TILED_MAP;
    }
    return strstr(others, word) ? TMXI_TILED_OTHER : TMXI_NOT_TILED;
}

/* By the name of the first element. */
static tmxi_tiled_kind identify_xml(const char *at) {
    while (at && (at = strchr(at, '<'))) {
        if (tmxi_starts_with(at, "<!--")) {
            at = strstr(at, "-->");
        } else if (*++at && !strchr("?!< ", *at)) {
            return kind_named(at, strcspn(at, " \t\r\n/>"), " map ", " tileset template ");
        }
    }
    return TMXI_NOT_TILED;
}

/* By the names of the outermost members. */
static tmxi_tiled_kind identify_json(const char *at) {
    tmxi_tiled_kind kind = TMXI_NOT_TILED;
    for (long depth = 0; kind != TMXI_TILED_MAP && (at = strpbrk(at, "\"[]{}")); at++) {
        if (*at != '"') {
            depth += *at == '[' || *at == '{' ? 1 : -1;
            continue;
        }
        const char *name = ++at;
        for (; *at != '"'; at += *at == '\\' && at[1] ? 2 : 1) {
            if (!*at) {
                return kind;
            }
        }
        if (depth == 1 && at[1 + strspn(at + 1, " \t\r\n")] == ':') {
            tmxi_tiled_kind named =
                kind_named(name, (size_t)(at - name), " layers tilesets infinite compressionlevel ",
                           " tilewidth tilecount tiledversion imagewidth object maps patterns "
                           "propertyTypes extensionsPath ");
            kind = named == TMXI_NOT_TILED ? kind : named;
        }
    }
    return kind;
}

static bool identify_file(const char *path, tmxi_tiled_kind *kind, tmxi_error *error) {
    if (tmxi_file_kind_of(path) != TMXI_FILE) {
        return true;
    }
    tmxi_source source = {0};
    /* A file in an encoding that cannot be read still has its markup in ASCII. */
    bool ok =
        tmxi_source_read(&source, path, error) || (error->status == TMXI_INPUT && source.name);
    if (ok) {
        const char *text = source.bytes.data + source.start;
        if (tmxi_starts_with(text, "<<<<<<<")) {
            text += strcspn(text, "\n");
        }
        text = tmxi_skip_space(text, source.bytes.data + source.bytes.size);
        if (*text == '<' || *text == '{') {
            *kind = *text == '<' ? identify_xml(text) : identify_json(text);
        }
    }
    tmxi_source_free(&source);
    return ok;
}

/* By the path that saving would use: "new/../a.tmx" leads nowhere until its folder is made. */
bool tmxi_identify(const char *path, tmxi_tiled_kind *kind, tmxi_error *error) {
    *kind = TMXI_NOT_TILED;
    char *real = tmxi_file_real_path(path);
    bool ok = real ? identify_file(real, kind, error) : tmxi_no_memory(error);
    free(real);
    return ok;
}
