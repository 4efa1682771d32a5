/* Selectors: the text by which a setting picks tiles, objects and shapes, such as
 * "@layer:Props & @class:door". extract/match.c tries them on a map. */
#pragma once

#include "tiled/map.h"

enum { TMXI_MAX_TERMS = 8 };

typedef enum {
    TMXI_TERM_LAYER,
    TMXI_TERM_CLASS,
    TMXI_TERM_NAME,
    TMXI_TERM_PROPERTY,
    TMXI_TERM_TERRAIN,
    TMXI_TERM_MAP,
    TMXI_TERM_TILES,
    TMXI_TERM_TILE_PROPERTY /* That of tile-property, which sees only a tile and its tileset. */
} tmxi_term_kind;

typedef struct {
    tmxi_term_kind kind;
    const char *name;  /* For tiles, that of the tileset, or NULL if the ids are bare. */
    const char *value; /* Of a property, or NULL for any that is not false. For tiles, the ids. */
    bool ignores_case; /* Even if something has the exact name. */
    /* The ids, sorted: the start of each range, with the highest end of any range up to it. */
    tmxi_pair *ranges;
    size_t range_count;
} tmxi_term;

/* A tileset's name may hold `&` or begin with `@`, so some text can be read in two ways, and only a
 * map can tell which is meant. */
typedef struct {
    const tmxi_term *terms; /* All must hold. */
    size_t count;
    const tmxi_term *as_tiles; /* The other reading, if there is one: all the text as TILES. */
    const char *fault; /* If that is the only reading: words for what is wrong with terms. */
} tmxi_selector;

/* These fill a zeroed selector, and are false when memory is out. If the text is not valid, the
 * selector has neither terms nor `as_tiles`, and its `fault` says why. Places in that are counted
 * from `column`. The second takes only TILES. */
bool tmxi_selector_parse(tmxi_selector *selector, const char *text, size_t column,
                         tmxi_arena *arena);
bool tmxi_selector_parse_tiles(tmxi_selector *selector, const char *text, tmxi_arena *arena);

/* The word after the `@` of a kind that has one. */
const char *tmxi_term_word(tmxi_term_kind kind);

/* Whether it has ids that say nothing of which tileset they are in. */
bool tmxi_term_is_bare(const tmxi_term *term);

/* Whether its TILES have any of the ids from `first` to `last` of a tileset. */
bool tmxi_term_has_tiles(const tmxi_term *term, const char *tileset, uint32_t first, uint32_t last);

/* Whether a property, which may be NULL, has the value that the term asks for. */
bool tmxi_term_has_value(const tmxi_term *term, const tmxi_property *property);

/* Ends the text at `mark`, which may be NULL, and gives what follows it, or NULL. */
char *tmxi_cut_at(char *mark);

/* Takes the spaces off both ends, in place. */
char *tmxi_trim(char *text);
