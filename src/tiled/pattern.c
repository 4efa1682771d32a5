/* Tiled's patterns are Perl's. They are rewritten as those of XML Schema, which libxml2 matches.
 * These always match a whole name, have no anchors, and give \d, \w and \s wider meanings. */
#include "tiled/pattern.h"

#include <errno.h>
#include <libxml/parser.h>
#include <libxml/xmlregexp.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/text.h"

#define REMEDY "; simplify it, or name the folder in place of the world"

#ifdef LIBXML_REGEXP_ENABLED

/* U+0080 and U+10FFFF. */
#define FIRST_OTHER "\xC2\x80"
#define LAST_OTHER "\xF4\x8F\xBF\xBF"

enum { ASCII = 128, MAX_DEPTH = 32, MAX_COUNT = 64, MAX_SIZE = 1 << 14 };

/* With counts written out. libxml2 compiles optional ones in cubic time. */
enum { MAX_ATOMS = 300 };

typedef struct {
    const char *at;
    tmxi_buffer out;
    int depth, captures, atoms;
    bool has_failed;
    const char *trouble; /* Where the first thing that cannot be rewritten begins. */
} rewriter;

static void give_up(rewriter *state) {
    state->trouble = state->has_failed ? state->trouble : state->at;
    state->has_failed = true;
}

static bool is_too_long(const rewriter *state) {
    return state->atoms > MAX_ATOMS || state->out.size > MAX_SIZE;
}

static void check_length(rewriter *state, const char *part) {
    if (!state->has_failed && is_too_long(state)) {
        state->trouble = part;
        state->has_failed = true;
    }
}

static bool take(rewriter *state, const char *text) {
    bool is_next = tmxi_starts_with(state->at, text);
    state->at += is_next ? strlen(text) : 0;
    return is_next;
}

/* The characters that one place matches. libxml2 misjudges whether a negated set overlaps another,
 * and then does not backtrack, so every set is written as what it holds. */
typedef struct {
    bool ascii[ASCII];
    bool has_all_others;
} character_set;

static void add_range(character_set *set, int32_t first, int32_t last) {
    for (; first <= last && first < ASCII; first++) {
        set->ascii[first] = true;
    }
}

/* Takes \d, \w, \s or their capitals. */
static bool take_class(rewriter *state, character_set *set) {
    static const char letters[] = "dDwWsS";
    static const char *const ranges[] = {"09", "09AZ__az", "  "};
    const char *letter = *state->at == '\\' && state->at[1] ? strchr(letters, state->at[1]) : NULL;
    if (!letter) {
        return false;
    }
    character_set named = {0};
    for (const char *range = ranges[(letter - letters) / 2]; *range; range += 2) {
        add_range(&named, range[0], range[1]);
    }
    bool is_negated = *letter < 'a';
    for (size_t code = 0; code < ASCII; code++) {
        set->ascii[code] |= named.ascii[code] != is_negated;
    }
    set->has_all_others |= is_negated;
    state->at += 2;
    return true;
}

/* Takes a character, which may be escaped. One beyond ASCII is written at once. */
static int32_t take_character(rewriter *state, bool must_be_ascii) {
    const char *start = state->at + (*state->at == '\\');
    const char *end = start;
    int32_t code = *start ? tmxi_text_next(&end) : TMXI_NOT_UTF8;
    bool is_letter = (code | 0x20) >= 'a' && (code | 0x20) <= 'z';
    if (code < ' ' || (must_be_ascii && code >= ASCII) ||
        (start != state->at && (is_letter || tmxi_is_digit(*start)))) {
        give_up(state);
        return 0;
    }
    tmxi_put_bytes(&state->out, start, code < ASCII ? 0 : (size_t)(end - start));
    state->at = end;
    return code;
}

static void take_range(rewriter *state, character_set *set, bool must_be_ascii) {
    int32_t first = take_character(state, must_be_ascii);
    int32_t last = first;
    if (!tmxi_starts_with(state->at, "-]") && take(state, "-")) {
        bool ends_beyond_ascii = state->at[*state->at == '\\'] & 0x80;
        tmxi_put(&state->out, first >= ASCII ? "-" : ends_beyond_ascii ? FIRST_OTHER "-" : "");
        last = take_character(state, must_be_ascii);
    }
    if (last < first) {
        give_up(state);
    }
    add_range(set, first, last);
}

static void take_brackets(rewriter *state, character_set *set) {
    bool is_negated = take(state, "^");
    do {
        if (tmxi_starts_with(state->at, "[:")) {
            give_up(state);
        } else if (!take_class(state, set)) {
            take_range(state, set, is_negated);
        }
    } while (!state->has_failed && !take(state, "]"));
    for (size_t code = 0; code < ASCII; code++) {
        set->ascii[code] = set->ascii[code] != is_negated;
    }
    set->has_all_others = set->has_all_others != is_negated;
}

static void end_set(tmxi_buffer *out, const character_set *set) {
    for (int code = ' '; code < ASCII; code++) {
        if (set->ascii[code]) {
            tmxi_put_format(out, "%s%c", strchr("\\-[]^", code) ? "\\" : "", code);
        }
    }
    /* No name that is tried has a tab, but a set may not be empty. */
    tmxi_put(out, set->has_all_others ? FIRST_OTHER "-" LAST_OTHER "]" : "\\t]");
}

static void put_set(rewriter *state) {
    character_set set = {0};
    tmxi_put(&state->out, "[");
    if (take(state, "[")) {
        take_brackets(state, &set);
    } else if (!take_class(state, &set)) {
        int32_t code = take_character(state, false);
        add_range(&set, code, code);
    }
    end_set(&state->out, &set);
}

static void put_choices(rewriter *state);

static void put_group(rewriter *state) {
    if (take(state, "?P<") || take(state, "?<")) {
        size_t size = strcspn(state->at, ">=!");
        state->at += size;
        if (!size || !take(state, ">")) {
            give_up(state);
        }
        state->captures++;
    } else if (!take(state, "?:")) {
        state->captures++;
    }
    if (++state->depth > MAX_DEPTH) {
        give_up(state);
    }
    tmxi_put(&state->out, "(");
    put_choices(state);
    tmxi_put(&state->out, ")");
    state->depth--;
    if (!take(state, ")")) {
        give_up(state);
    }
}

/* Reads {N}, {N,} or {N,M}. Any other brace is a plain character. `most` is -1 for no limit. */
static bool take_counts(rewriter *state, long *least, long *most) {
    if (state->at[0] != '{' || !tmxi_is_digit(state->at[1])) {
        return false;
    }
    char *end = NULL;
    *least = *most = strtol(state->at + 1, &end, 10);
    if (*end == ',') {
        *most = tmxi_is_digit(*++end) ? strtol(end, &end, 10) : -1;
    }
    if (*end != '}') {
        return false;
    }
    if (*least > MAX_COUNT || *most > MAX_COUNT || (*most >= 0 && *most < *least)) {
        give_up(state);
    }
    state->at = end + 1;
    return true;
}

static bool take_repeat(rewriter *state, long *least, long *most) {
    *least = *state->at == '+';
    *most = *state->at == '?' ? 1 : -1;
    return take(state, "*") || take(state, "+") || take(state, "?") ||
           take_counts(state, least, most);
}

static void put_atom(rewriter *state) {
    const char *start = state->at;
    long count = 0;
    if (take(state, ".")) {
        tmxi_put(&state->out, ".");
    } else if (take(state, "(")) {
        put_group(state);
    } else if (strchr("^$", *start) || take_repeat(state, &count, &count)) {
        state->at = start;
        give_up(state);
    } else {
        put_set(state);
    }
}

/* Counts are written out, because libxml2's counters go wrong when it backtracks. */
static void put_repeated(rewriter *state) {
    size_t start = state->out.size;
    int before = state->atoms++;
    const char *part = state->at;
    put_atom(state);
    check_length(state, part);
    long least = 0;
    long most = 0;
    if (state->has_failed || state->out.failed || !take_repeat(state, &least, &most)) {
        return;
    }
    take(state, "?"); /* A lazy repeat matches the same names. */
    tmxi_buffer atom = {0};
    tmxi_put_bytes(&atom, state->out.data + start, state->out.size - start);
    state->out.size = start;
    int atoms = state->atoms - before;
    state->atoms = before;
    for (long i = 0; !state->has_failed && i < (most < 0 ? least + 1 : most); i++) {
        tmxi_put(&state->out, tmxi_buffer_text(&atom));
        tmxi_put(&state->out, i < least ? "" : most < 0 ? "*" : "?");
        state->atoms += atoms;
        check_length(state, part);
    }
    state->out.failed |= atom.failed;
    tmxi_buffer_free(&atom);
}

static bool is_at_end_anchor(const rewriter *state) {
    return !state->depth && *state->at == '$' && (!state->at[1] || state->at[1] == '|');
}

static void put_choices(rewriter *state) {
    for (bool is_first = true; !state->has_failed && (is_first || take(state, "|"));) {
        tmxi_put(&state->out, is_first ? "" : "|");
        state->atoms += !is_first;
        check_length(state, state->at - !is_first);
        is_first = false;
        tmxi_put(&state->out, state->depth || take(state, "^") ? "" : ".*");
        while (!state->has_failed && *state->at && !strchr("|)", *state->at) &&
               !is_at_end_anchor(state)) {
            put_repeated(state);
        }
        tmxi_put(&state->out, state->depth || take(state, "$") ? "" : ".*");
        /* This matches nothing. Without it, libxml2 lets a last repeat follow the other choices. */
        tmxi_put(&state->out, "\\t?");
    }
}

#if LIBXML_VERSION >= 21200
static void ignore_problem(void *user, const xmlError *problem) {
#else
static void ignore_problem(void *user, xmlError *problem) {
#endif
    (void)user, (void)problem;
}

/* libxml2 would print its errors. The handler that stops this is the calling thread's own. */
static xmlRegexp *compile_quietly(const char *text, bool *is_out_of_memory) {
    xmlStructuredErrorFunc handler = xmlStructuredError;
    void *handler_user = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(NULL, ignore_problem);
    errno = 0;
    xmlRegexp *compiled = xmlRegexpCompile((const xmlChar *)text);
    *is_out_of_memory = errno == ENOMEM;
    if (*is_out_of_memory) { /* It may give a pattern with parts missing. */
        xmlRegFreeRegexp(compiled);
        compiled = NULL;
    }
    xmlSetStructuredErrorFunc(handler_user, handler);
    return compiled;
}

tmxi_pattern *tmxi_pattern_new(const char *text, tmxc_error *error) {
    rewriter state = {.at = text};
    put_choices(&state);
    if (*state.at) {
        give_up(&state);
    }
    const char *rewritten = tmxi_buffer_text(&state.out);
    xmlRegexp *compiled = NULL;
    if (state.out.failed) {
        tmxi_no_memory(error);
    } else if (state.has_failed && !*state.trouble) {
        tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_VALUE), "is unfinished; close its brackets");
    } else if (state.has_failed && is_too_long(&state)) {
        tmxi_error_set(error, TMXI_ABOUT(TMXI_OVER_LIMIT),
                       "is over the limit of %d parts or %d bytes from \"%.20s\" on, once its "
                       "counts and sets are written out" REMEDY,
                       MAX_ATOMS, MAX_SIZE, state.trouble);
    } else if (state.has_failed) {
        tmxi_error_set(error, TMXI_ABOUT(TMXI_LIBRARY_MISSING),
                       "cannot be read from \"%.20s\" on" REMEDY, state.trouble);
    } else if (state.captures != 2) {
        tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_VALUE),
                       "has %d capture%s, so Tiled ignores it; give it one for x and one for y",
                       state.captures, tmxi_plural((uint64_t)state.captures));
    } else if (!(compiled = compile_quietly(rewritten, &state.out.failed))) {
        if (state.out.failed) {
            tmxi_no_memory(error);
        } else {
            tmxi_error_set(error, TMXI_ABOUT(TMXI_LIBRARY_MISSING), "cannot be read" REMEDY);
        }
    }
    tmxi_buffer_free(&state.out);
    return (tmxi_pattern *)compiled;
}

void tmxi_pattern_free(tmxi_pattern *pattern) {
    xmlRegFreeRegexp((xmlRegexp *)pattern);
}

bool tmxi_pattern_match(tmxi_pattern *pattern, const char *name, bool *matches, tmxc_error *error) {
    bool is_text = true; /* libxml2 prints an error for what XML cannot hold. */
    for (const char *at = name; *at && is_text;) {
        int32_t code = tmxi_text_next(&at);
        is_text = code >= ' ' && code != 0xFFFE && code != 0xFFFF;
    }
    errno = 0;
    int answer = is_text ? xmlRegexpExec((xmlRegexp *)pattern, (const xmlChar *)name) : 0;
    if (answer <= 0 && errno == ENOMEM) {
        return tmxi_no_memory(error);
    }
    *matches = answer > 0;
    return answer >= 0 || TMXI_FAIL(error, TMXI_LIBRARY_MISSING, NULL,
                                    "a pattern takes too long on the name \"%s\"" REMEDY, name);
}

#else

tmxi_pattern *tmxi_pattern_new(const char *text, tmxc_error *error) {
    (void)text;
    tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_VALUE),
                   "needs a libxml2 that is built with regular expressions; install one, or name "
                   "the folder in place of the world");
    return NULL;
}

void tmxi_pattern_free(tmxi_pattern *pattern) {
    (void)pattern;
}

bool tmxi_pattern_match(tmxi_pattern *pattern, const char *name, bool *matches, tmxc_error *error) {
    (void)pattern, (void)name, (void)error;
    *matches = false;
    return true;
}

#endif
