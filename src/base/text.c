#include "base/text.h"

#include <utf8proc.h>

#include "base/compiler.h"

/* A longer grapheme cluster is split. Normalising a code point gives at most four. */
enum { MAX_CLUSTER = 32, MAX_NORMALISED = 4 * MAX_CLUSTER };

int32_t tmxi_text_next(const char **text) {
    int32_t code = (unsigned char)**text;
    /* strnlen keeps utf8proc from reading past the NUL. */
    utf8proc_ssize_t size =
        code < 0x80
            ? 1
            : utf8proc_iterate((const uint8_t *)*text, (utf8proc_ssize_t)strnlen(*text, 4), &code);
    *text += size > 0 ? size : 1;
    return size > 0 ? code : TMXI_NOT_UTF8;
}

size_t tmxi_count_characters(const char *from, const char *to) {
    size_t count = 0;
    for (; from < to; count++) {
        tmxi_text_next(&from);
    }
    return count;
}

size_t tmxi_text_valid_size(const char *text, size_t size) {
    const char *at = text;
    const char *end = text + size;
    while (at < end) {
        const char *start = at;
        if (end - at >= 8 && !(tmxi_load64(at) & 0x8080808080808080U)) {
            at += 8;
        } else if (tmxi_text_next(&at) == TMXI_NOT_UTF8) {
            return (size_t)(start - text);
        }
    }
    return size;
}

size_t tmxi_count_line_ends(const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    }
    return count;
}

void tmxi_text_make_printable(char *text) {
    while (*text) {
        const char *next = text;
        int32_t code = tmxi_text_next(&next);
        size_t size = (size_t)(next - text);
        if (code < ' ' || (code >= 0x7F && code < 0xA0)) {
            memset(text, '?', size);
        }
        text += size;
    }
}

/* The end of the grapheme cluster at `text`: a letter and its accents, for example. An ASCII byte
 * always starts a new one, so no cluster swallows a wildcard. An invalid byte stands alone. */
static const char *cluster_end(const char *text) {
    int32_t state = 0;
    int32_t last = tmxi_text_next(&text);
    for (int count = 1; count < MAX_CLUSTER && last != TMXI_NOT_UTF8 && *text & 0x80; count++) {
        const char *next = text;
        int32_t code = tmxi_text_next(&next);
        if (code == TMXI_NOT_UTF8 || utf8proc_grapheme_break_stateful(last, code, &state)) {
            break;
        }
        last = code;
        text = next;
    }
    return text;
}

/* Moves past one cluster and writes its NFD form, case-folded if asked, with a 0 after it. An
 * invalid byte becomes a negative number, which equals only the same byte. */
static void normalise_cluster(const char **text, bool ignore_case, int32_t *codes) {
    const char *start = *text;
    *text = cluster_end(start);
    utf8proc_ssize_t count =
        utf8proc_decompose((const uint8_t *)start, *text - start, codes, MAX_NORMALISED,
                           UTF8PROC_DECOMPOSE | (ignore_case ? UTF8PROC_CASEFOLD : 0));
    if (count < 1 || count > MAX_NORMALISED) {
        codes[0] = -(unsigned char)*start;
        count = 1;
    }
    codes[count] = 0;
}

static int ascii_key(char byte, bool ignore_case) {
    return ignore_case && byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

/* Orders the next cluster of each text, and moves past both. Neither text is at its end. */
static int compare_clusters(const char **one, const char **other, bool ignore_case) {
    if (!(((*one)[0] | (*one)[1] | (*other)[0] | (*other)[1]) & 0x80)) {
        return ascii_key(*(*one)++, ignore_case) - ascii_key(*(*other)++, ignore_case);
    }
    int32_t first[MAX_NORMALISED + 1];
    int32_t second[MAX_NORMALISED + 1];
    normalise_cluster(one, ignore_case, first);
    normalise_cluster(other, ignore_case, second);
    size_t i = 0;
    while (first[i] && first[i] == second[i]) {
        i++;
    }
    return first[i] - second[i];
}

int tmxi_compare_ignoring_case(const char *one, const char *other) {
    while (*one && *other) {
        int order = compare_clusters(&one, &other, true);
        if (order) {
            return order < 0 ? -1 : 1;
        }
    }
    return (*one != '\0') - (*other != '\0');
}

bool tmxi_same_ignoring_case(const char *one, const char *other) {
    /* Fast path: most names differ in their first ASCII letter. */
    bool may_start_alike = (*one | *other) & 0x80 || !((*one ^ *other) & ~0x20);
    return may_start_alike && tmxi_compare_ignoring_case(one, other) == 0;
}

/* Whether `code` is in the set, such as [a-z] or [!0-9], at *glob. Moves past the set. A bracket
 * that is never closed is a plain character. */
static bool is_in_set(const char **glob, int32_t code) {
    const char *at = *glob + 1;
    bool is_negated = *at == '!' || *at == '^';
    bool is_in = false;
    at += is_negated;
    for (const char *first = at; *at && *at != '/' && (at == first || *at != ']');) {
        int32_t least = tmxi_text_next(&at);
        int32_t most = least;
        if (*at == '-' && !strchr("/]", at[1])) {
            at++;
            most = tmxi_text_next(&at);
        }
        is_in |= code >= least && code <= most;
    }
    *glob = *at == ']' ? at + 1 : *glob + 1;
    return *at == ']' ? is_in != is_negated : code == '[';
}

/* Matches one element of a glob, other than a star, against one character. Moves past both. */
static bool matches_character(const char **glob, const char **text, unsigned flags) {
    if (flags & TMXI_GLOB_PATH) {
        int32_t code = tmxi_text_next(text);
        if (**glob == '[') {
            return is_in_set(glob, code);
        }
        int32_t wanted = tmxi_text_next(glob);
        return wanted == '?' || wanted == code;
    }
    if (flags & TMXI_GLOB_QUESTION && **glob == '?') {
        ++*glob;
        *text = cluster_end(*text);
        return true;
    }
    return compare_clusters(glob, text, flags & TMXI_GLOB_ANY_CASE) == 0;
}

/* A mismatch backtracks only to the latest star, so the time is at most quadratic. */
bool tmxi_glob_matches(const char *glob, const char *text, unsigned flags) {
    char end = flags & TMXI_GLOB_PATH ? '/' : '\0';
    const char *after_star = NULL;
    const char *star_end = NULL; /* The end of the text that the latest star covers. */
    while (*text && *text != end) {
        if (*glob == '*') {
            after_star = ++glob;
            star_end = text;
        } else if (!*glob || *glob == end || !matches_character(&glob, &text, flags)) {
            if (!after_star) {
                return false;
            }
            const char *any = "?"; /* The star takes one more character. */
            matches_character(&any, &star_end, flags | TMXI_GLOB_QUESTION);
            glob = after_star;
            text = star_end;
        }
    }
    glob += strspn(glob, "*");
    return !*glob || *glob == end;
}

const char *tmxi_after_word(const char *text, const char *word) {
    while (tmxi_is_space(*text)) {
        text++;
    }
    for (; *word; word++, text++) {
        if ((*text >= 'A' && *text <= 'Z' ? *text | 0x20 : *text) != *word) {
            return NULL;
        }
    }
    return text;
}

bool tmxi_is_word(const char *text, const char *word) {
    const char *rest = tmxi_after_word(text, word);
    return rest && !*tmxi_after_word(rest, "");
}
