#include "tiled/read/json.h"

#include <errno.h>

#include "base/text.h"

tmxi_json tmxi_json_at(const tmxi_source *source, size_t offset, tmxc_error *error) {
    return (tmxi_json){.source = source, .error = error, .at = offset};
}

bool tmxi_json_done(tmxi_json *json) {
    tmxi_buffer_free(&json->key);
    tmxi_buffer_free(&json->scalar);
    return !json->failed;
}

static void fail(tmxi_json *json, size_t offset, const char *what) {
    if (json->failed) {
        return;
    }
    const char *text = json->source->bytes.data;
    size_t size = json->source->bytes.size;
    size_t before = tmxi_source_back_over_space(json->source, offset);
    if (text[offset] == '/' || text[offset] == '#') {
        what = "JSON cannot hold comments; remove this one";
    } else if ((text[offset] == '}' || text[offset] == ']') && before && text[before - 1] == ',') {
        what = "JSON allows no comma after the last item; remove it";
        offset = before - 1;
    } else if (size && text[size - 1] != '}' && !strchr(text + offset, '\n')) {
        offset = SIZE_MAX; /* An unclosed last line: report the file as cut off. */
    }
    tmxi_source_syntax_error(json->error, json->source, offset, what);
    json->failed = true;
}

char tmxi_json_peek(tmxi_json *json) {
    const char *text = json->source->bytes.data;
    size_t at = json->at;
    while (tmxi_is_space(text[at])) {
        at++;
    }
    json->at = at;
    return (char)(json->failed ? '\0' : text[at]);
}

void tmxi_json_expect_end(tmxi_json *json) {
    tmxi_json_peek(json);
    if (!json->failed && json->at < json->source->bytes.size) {
        tmxi_source_syntax_error(json->error, json->source, json->at,
                                 "text follows the end of the JSON; remove it");
        json->failed = true;
    }
}

bool tmxi_json_enter(tmxi_json *json, char bracket) {
    char first = tmxi_json_peek(json);
    if (first == bracket) {
        json->at++;
    } else if (first == 'n') {
        tmxi_json_skip(json);
    } else {
        fail(json, json->at,
             bracket == '{' ? "an object in { } belongs here; mend the line, or restore the file"
                            : "a list in [ ] belongs here; mend the line, or restore the file");
    }
    return first == bracket;
}

static bool next_entry(tmxi_json *json, char opener, char closer) {
    bool is_first = json->source->bytes.data[json->at - 1] == opener; /* No value ends with one. */
    char next = tmxi_json_peek(json);
    if (next == closer) {
        json->at++;
        return false;
    }
    if (!is_first && next == ',') {
        json->at++;
        tmxi_json_peek(json);
    } else if (!is_first) {
        fail(json, json->at, "broken JSON: a comma or a bracket is missing before this; add it");
    }
    json->entry_start = json->at;
    return !json->failed;
}

bool tmxi_json_item(tmxi_json *json) {
    return next_entry(json, '[', ']');
}

/* Whether cJSON stopped at its nesting limit, which it does not report. */
static bool is_too_deep(const char *at, const char *end) {
    long depth = 0;
    for (bool is_quoted = false; at < end; at++) {
        is_quoted ^= *at == '"';
        depth += is_quoted ? 0 : (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        at += *at == '\\';
    }
    return depth >= CJSON_NESTING_LIMIT && (*end == '[' || *end == '{');
}

cJSON *tmxi_json_tree(tmxi_json *json) {
    tmxi_json_peek(json);
    if (json->failed) {
        return NULL;
    }
    const char *text = json->source->bytes.data;
    const char *end = text + json->at;
    errno = 0;
    /* The length includes the NUL, so that an error at the very end is reported there. */
    cJSON *tree =
        cJSON_ParseWithLengthOpts(end, json->source->bytes.size - json->at + 1, &end, false);
    size_t stop = (size_t)(end - text);
    if (!tree && errno == ENOMEM) {
        tmxi_json_check(json, tmxi_no_memory(json->error));
    } else if (!tree && is_too_deep(text + json->at, end)) {
        TMXI_JSON_FAIL(json, TMXI_OVER_LIMIT, stop,
                       "values are nested more than %d deep; flatten them", CJSON_NESTING_LIMIT);
    } else if (!tree) {
        /* Where a name belongs, cJSON stops one byte after what stands there. */
        size_t before = stop ? tmxi_source_back_over_space(json->source, stop - 1) : 0;
        bool is_late = before && strchr(",{", text[before - 1]) && strchr("}/", text[stop - 1]);
        fail(json, stop - is_late, "broken JSON; mend the line, or restore the file");
    } else if ((json->at += tmxi_text_valid_size(text + json->at, stop - json->at)) < stop) {
        TMXI_JSON_FAIL(json, TMXI_BAD_ENCODING, json->at,
                       "this text is not UTF-8; save the file as UTF-8");
        cJSON_Delete(tree);
        return NULL;
    }
    return tree;
}

void tmxi_json_skip(tmxi_json *json) {
    cJSON_Delete(tmxi_json_tree(json));
}

/* A fast path: returns the end of an ASCII string without escapes or of a short integer, else `at`.
 * Those are nearly all of an object layer, and cJSON would allocate twice for each. */
static const char *end_of_plain(const char *at) {
    const char *end = at;
    if (*at == '"') {
        while (*++end >= ' ' && *end <= '~' && *end != '"' && *end != '\\') {
        }
        return *end == '"' ? end + 1 : at;
    }
    while (tmxi_is_digit(*end) && end - at < 16) {
        end++;
    }
    return *end == ',' || tmxi_is_space(*end) ? end : at;
}

/* A number keeps the text that it has in the file, because cJSON's own forms of it lose digits. */
static const char *take_scalar(tmxi_json *json, tmxi_buffer *text) {
    bool is_string = tmxi_json_peek(json) == '"';
    const char *bytes = json->source->bytes.data;
    size_t start = json->at;
    json->at = json->failed ? start : (size_t)(end_of_plain(bytes + start) - bytes);
    cJSON *value = json->at == start ? tmxi_json_tree(json) : NULL;
    bool is_scalar = value ? cJSON_IsString(value) || cJSON_IsNumber(value) || cJSON_IsBool(value)
                           : !json->failed;
    text->size = 0;
    if (value && cJSON_IsString(value)) {
        tmxi_put(text, value->valuestring);
    } else if (is_scalar) {
        tmxi_put_bytes(text, bytes + start + is_string, json->at - start - (is_string ? 2 : 0));
    }
    cJSON_Delete(value);
    const char *result = tmxi_buffer_text(text);
    if (text->failed) {
        tmxi_json_check(json, tmxi_no_memory(json->error));
    }
    return is_scalar && !json->failed ? result : NULL;
}

const char *tmxi_json_scalar(tmxi_json *json) {
    return take_scalar(json, &json->scalar);
}

const char *tmxi_json_member(tmxi_json *json) {
    if (!next_entry(json, '{', '}')) {
        return NULL;
    }
    if (tmxi_json_peek(json) != '"') {
        fail(json, json->at, "broken JSON: a name in double quotes belongs here; mend the line");
    }
    const char *key = take_scalar(json, &json->key);
    if (tmxi_json_peek(json) != ':') {
        fail(json, json->at, "broken JSON: a colon is missing before this; add it");
        return NULL;
    }
    json->at++;
    tmxi_json_peek(json);
    return key;
}

static const char *closing_quote(const char *at, const char *end) {
    for (; (at = memchr(at, '"', (size_t)(end - at))); at++) {
        const char *escapes = at;
        while (escapes[-1] == '\\') {
            escapes--;
        }
        if ((at - escapes) % 2 == 0) {
            return at;
        }
    }
    return end;
}

/* The first byte that cannot be in a list of numbers. This finds a lost bracket or a conflict
 * marker in any layer; the numbers themselves are checked if the layer is decoded. */
static const char *end_of_numbers(const char *at, const char *end) {
    enum { BLOCK = 128 };
    for (unsigned char other = 0; end - at >= BLOCK; at += BLOCK) {
        for (int i = 0; i < BLOCK; i++) { /* Without a branch, so that it is vectorised. */
            other |= (unsigned char)(((unsigned char)at[i] > '9') | (at[i] == '"'));
        }
        if (other) {
            break;
        }
    }
    return at + strspn(at, "0123456789, \r\n\t.+-eE");
}

tmxi_span tmxi_json_skip_cells(tmxi_json *json) {
    char first = tmxi_json_peek(json);
    if (first != '"' && !tmxi_json_enter(json, '[')) {
        return (tmxi_span){0};
    }
    const char *text = json->source->bytes.data;
    const char *end = text + json->source->bytes.size;
    const char *start = text + json->at + (first == '"');
    const char *close = first == '"' ? closing_quote(start, end) : end_of_numbers(start, end);
    json->at = (size_t)(close - text);
    if (*close != (first == '"' ? '"' : ']')) {
        fail(json, json->at, "the cell data holds something that is not a tile number; mend it");
        return (tmxi_span){0};
    }
    return (tmxi_span){(size_t)(start - text), json->at++};
}

const char *tmxi_json_text_of(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return text ? text : "";
}
