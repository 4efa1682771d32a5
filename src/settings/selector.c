#include "settings/selector.h"

#include "base/closest.h"
#include "base/number.h"
#include "base/text.h"

#define TILES_REMEDY "write its tiles as ids, such as 1,4-9; or as TILESET:1,4-9 or TILESET:*"
#define TERM_FORMS                                                                                 \
    "[TILESET:]IDS, @layer:NAME, @class:NAME, @name:NAME, @property:NAME[=VALUE], @terrain:NAME "  \
    "or @map"

const char *tmxi_term_word(tmxi_term_kind kind) {
    static const char *const words[] = {"layer", "class", "name", "property", "terrain", "map"};
    return words[kind];
}

char *tmxi_cut_at(char *mark) {
    if (mark) {
        *mark++ = '\0';
    }
    return mark;
}

char *tmxi_trim(char *text) {
    size_t size = strlen(text);
    while (size && text[size - 1] == ' ') {
        text[--size] = '\0';
    }
    return text + strspn(text, " ");
}

static bool read_id(const char **text, uint32_t *id) {
    *text += strspn(*text, " ");
    size_t size = strspn(*text, "0123456789");
    double number = 0;
    bool ok = tmxi_number_read(*text, size, &number) && number <= TMXI_GID_MASK;
    *id = ok ? (uint32_t)number : 0;
    *text += size;
    *text += strspn(*text, " ");
    return ok;
}

/* Reads "4" or "4-9", and the comma after it. */
static bool read_range(const char **text, uint32_t *first, uint32_t *last) {
    bool ok = read_id(text, first);
    *last = *first;
    if (ok && **text == '-') {
        ++*text;
        ok = read_id(text, last) && *first <= *last;
    }
    return ok && (!**text || (*(*text)++ == ',' && **text));
}

/* It cuts `text` up, and is false when memory is out. */
static bool read_tiles(char *text, tmxi_arena *arena, tmxi_term *term, bool *is_valid) {
    char *ids = tmxi_cut_at(strrchr(text, ':'));
    *term = (tmxi_term){.kind = TMXI_TERM_TILES,
                        .name = ids ? tmxi_trim(text) : NULL,
                        .value = tmxi_trim(ids ? ids : text)};
    const char *rest = term->value;
    term->ranges = tmxi_arena_allocate(arena, (strlen(rest) / 2 + 1) * sizeof(tmxi_pair));
    if (!term->ranges) {
        return false;
    }
    uint32_t first = 0;
    uint32_t last = UINT32_MAX;
    bool is_all = tmxi_same(rest, "*");
    do {
        *is_valid = is_all || read_range(&rest, &first, &last);
        term->ranges[term->range_count++] = (tmxi_pair){first, last};
    } while (*is_valid && *rest && !is_all);
    if (!tmxi_sort(term->ranges, term->range_count, UINT32_MAX)) {
        return false;
    }
    for (tmxi_pair *range = term->ranges + 1; range < term->ranges + term->range_count; range++) {
        range->value = range->value > range[-1].value ? range->value : range[-1].value;
    }
    return true;
}

bool tmxi_selector_parse_tiles(tmxi_selector *selector, const char *text, tmxi_arena *arena) {
    char *copy = tmxi_arena_text(arena, text);
    tmxi_term *term = tmxi_arena_allocate(arena, sizeof *term);
    bool is_valid = false;
    bool ok = copy && term && read_tiles(copy, arena, term, &is_valid);
    *selector = is_valid ? (tmxi_selector){.terms = term, .count = 1}
                         : (tmxi_selector){.fault = TILES_REMEDY};
    return ok;
}

static tmxi_candidate nearest_word(const char *word) {
    tmxi_closest words = {.wanted = word};
    for (tmxi_term_kind kind = 0; kind <= TMXI_TERM_MAP; kind++) {
        tmxi_closest_add(&words, tmxi_term_word(kind), NULL);
    }
    return tmxi_closest_best(&words);
}

/* `text` is what follows the `@`. What is wrong with it goes to `fault`. */
static void read_named(char *text, tmxi_term *term, tmxi_buffer *fault) {
    char *name = tmxi_cut_at(strchr(text, ':'));
    while (term->kind <= TMXI_TERM_MAP && !tmxi_is_word(text, tmxi_term_word(term->kind))) {
        term->kind++;
    }
    if (term->kind > TMXI_TERM_MAP) {
        tmxi_put_format(fault, "\"@%.40s\" is no term, and the nearest is @%s; write " TERM_FORMS,
                        text, nearest_word(text).name);
        return;
    }
    if (name && term->kind == TMXI_TERM_PROPERTY) {
        char *value = tmxi_cut_at(strchr(name, '='));
        term->value = value ? tmxi_trim(value) : NULL;
    }
    term->name = name ? tmxi_trim(name) : "";
    if (term->kind == TMXI_TERM_MAP && name) {
        tmxi_put(fault, "@map takes no name; write it alone");
    } else if (term->kind != TMXI_TERM_MAP && !*term->name) {
        const char *word = tmxi_term_word(term->kind);
        tmxi_put_format(fault, "@%s has no name; write @%s:NAME", word, word);
    }
}

/* False when memory is out. */
static bool read_term(char *text, tmxi_arena *arena, tmxi_term *term, tmxi_buffer *fault) {
    if (!*text) {
        tmxi_put(fault, "a term is missing; write " TERM_FORMS);
        return true;
    }
    if (*text == '@') {
        read_named(text + 1, term, fault);
        return true;
    }
    bool is_valid = false;
    if (!read_tiles(text, arena, term, &is_valid)) {
        return false;
    }
    if (!is_valid) {
        tmxi_candidate word = nearest_word(term->name ? term->name : term->value);
        bool lacks_sign = word.distance < 0.4;
        tmxi_put_format(fault, "\"%.40s\" is no list of ids; " TILES_REMEDY "; or write %s%s",
                        term->value, lacks_sign ? "@" : "a term such as @layer:NAME or @class:NAME",
                        lacks_sign ? word.name : "");
    }
    return true;
}

/* Copies the text up to the next `&` that is not `\&`, and gives where that is. */
static const char *copy_term(const char *text, char *copy) {
    for (; *text && *text != '&'; text++) {
        text += text[0] == '\\' && text[1] == '&';
        *copy++ = *text;
    }
    *copy = '\0';
    return text;
}

static bool parse_terms(tmxi_selector *selector, const char *text, size_t column,
                        tmxi_arena *arena) {
    tmxi_term *terms = tmxi_arena_allocate(arena, TMXI_MAX_TERMS * sizeof *terms);
    char *copies = tmxi_arena_allocate(arena, strlen(text) + 1);
    tmxi_buffer fault = {0};
    const char *start = text;
    size_t count = 0;
    bool ok = terms && copies;
    for (const char *next = text; ok && next && !fault.size && !fault.failed;) {
        start = next + strspn(next, " ");
        char *copy = copies + (start - text);
        const char *end = copy_term(start, copy);
        next = *end ? end + 1 : NULL;
        if (count == TMXI_MAX_TERMS) {
            tmxi_put_format(&fault, "it is over the limit of %d terms; remove some",
                            TMXI_MAX_TERMS);
        } else {
            ok = read_term(tmxi_trim(copy), arena, &terms[count++], &fault);
        }
    }
    ok = ok && !fault.failed;
    if (ok && fault.size) {
        tmxi_buffer words = {0};
        tmxi_put_format(&words, "at character %zu, %s", column + tmxi_count_characters(text, start),
                        tmxi_buffer_text(&fault));
        ok = (selector->fault = tmxi_arena_take(arena, &words)) != NULL;
    } else {
        *selector = (tmxi_selector){.terms = terms, .count = count};
    }
    tmxi_buffer_free(&fault);
    return ok;
}

bool tmxi_selector_parse(tmxi_selector *selector, const char *text, size_t column,
                         tmxi_arena *arena) {
    tmxi_selector whole = {0};
    if (!parse_terms(selector, text, column, arena) ||
        (strpbrk(text, "@&") && !tmxi_selector_parse_tiles(&whole, text, arena))) {
        return false;
    }
    if (whole.count && selector->fault && !strchr(text, '@')) {
        *selector = whole; /* Such as "Rocks & Trees:0", which can be nothing else. */
    } else {
        selector->as_tiles = whole.terms;
    }
    return true;
}

bool tmxi_term_is_bare(const tmxi_term *term) {
    return term->kind == TMXI_TERM_TILES && !term->name && *term->value != '*';
}

bool tmxi_term_has_tiles(const tmxi_term *term, const char *tileset, uint32_t first,
                         uint32_t last) {
    size_t after = tmxi_pairs_find(term->ranges, term->range_count, (uint64_t)last + 1);
    return after && term->ranges[after - 1].value >= first &&
           (!term->name || tmxi_text_matches(term->name, tileset, true));
}

bool tmxi_term_has_value(const tmxi_term *term, const tmxi_property *property) {
    if (!property) {
        return false;
    }
    double number = 0;
    double wanted = 0;
    bool is_number = tmxi_number_read(property->value, strlen(property->value), &number);
    if (!term->value) {
        return !tmxi_property_is_false(property);
    }
    if (is_number && tmxi_number_read(term->value, strlen(term->value), &wanted)) {
        return number == wanted;
    }
    return property->type == TMXI_BOOL ? tmxi_same_ignoring_case(property->value, term->value)
                                       : tmxi_same(property->value, term->value);
}
