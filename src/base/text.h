/* UTF-8 text: checking, comparing and matching, the same in every locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { TMXI_NOT_UTF8 = -1 };

static inline bool tmxi_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* Whether a character may stand in an ASCII identifier, though a digit may not begin one. */
static inline bool tmxi_is_name_character(int32_t code) {
    return code == '_' || (code >= '0' && code <= '9') || (code >= 'a' && code <= 'z') ||
           (code >= 'A' && code <= 'Z');
}

static inline bool tmxi_is_space(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static inline const char *tmxi_skip_space(const char *at, const char *end) {
    while (at < end && tmxi_is_space(*at)) {
        at++;
    }
    return at;
}

static inline bool tmxi_same(const char *one, const char *other) {
    return one[0] == other[0] && strcmp(one, other) == 0;
}

static inline bool tmxi_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* "s", unless `count` is 1. */
static inline const char *tmxi_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* Decodes one code point and moves past it. An invalid byte is skipped, and gives TMXI_NOT_UTF8. */
int32_t tmxi_text_next(const char **text);

/* The code points from `from` up to `to`. */
size_t tmxi_count_characters(const char *from, const char *to);

/* The offset of the first byte that is not UTF-8, or `size`. text[size] is a NUL. */
size_t tmxi_text_valid_size(const char *text, size_t size);

/* The line ends in `size` bytes: LF, CRLF or a lone CR. text[size] may be read. */
size_t tmxi_count_line_ends(const char *text, size_t size);

/* Puts '?' in place of control characters and broken UTF-8. */
void tmxi_text_make_printable(char *text);

/* For the words that tmxcollider itself knows, given in lower-case ASCII. The text may be in any
 * case, and have spaces around it. The first gives what follows the word, or NULL. */
const char *tmxi_after_word(const char *text, const char *word);
bool tmxi_is_word(const char *text, const char *word);

/* These use Unicode case folding, treat NFC and NFD as equal, and never allocate. */
int tmxi_compare_ignoring_case(const char *one, const char *other);
bool tmxi_same_ignoring_case(const char *one, const char *other);

enum {
    TMXI_GLOB_ANY_CASE = 1,
    TMXI_GLOB_QUESTION = 2, /* `?` matches any one character. */
    /* For one component of a path: glob and text end at a slash, `?` and sets such as [a-z] work,
     * and code points are compared as they are. */
    TMXI_GLOB_PATH = 4
};

/* `*` matches any run of characters. A character is a grapheme cluster, in NFC or NFD alike. */
bool tmxi_glob_matches(const char *glob, const char *text, unsigned flags);

/* For the names in a map, which may hold `?` and `[`: only `*` is special. */
static inline bool tmxi_text_matches(const char *pattern, const char *text, bool ignore_case) {
    return tmxi_glob_matches(pattern, text, ignore_case ? TMXI_GLOB_ANY_CASE : 0);
}
