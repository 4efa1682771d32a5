/* The source goes to libxml2's push parser in pieces. A piece ends after anything that looks like a
 * <data> or <chunk> start tag. If the parser confirms the tag, the cell text after it is skipped.
 */
#include "tiled/read/xml.h"

#include <libxml/parser.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

enum { PIECE_SIZE = 1 << 16, FIELDS_PER_ATTRIBUTE = 5 };

/* libxml2 takes quadratic time over the attributes of a tag, and over the names in a file. */
enum { MAX_ATTRIBUTES = 256, MAX_NAMES = 100000 };

typedef struct {
    const tmxi_source *source;
    const tmxi_xml_handler *handler;
    tmxc_error *error;
    xmlParserCtxtPtr context;
    size_t unseen; /* How many bytes before the parser's position were skipped. */
    size_t cells_start;
    bool failed, at_end;
    size_t depth;
    tmxi_span open_tags[TMXI_XML_MAX_DEPTH];
    tmxi_buffer values;
    TMXI_ARRAY(tmxi_xml_attribute) attributes;
} parser;

void tmxi_xml_start_up(void) {
    xmlInitParser();
}

static size_t position(const parser *state) {
#if LIBXML_VERSION >= 21400
    unsigned long consumed = 0;
    xmlCtxtGetInputPosition(state->context, 0, NULL, NULL, NULL, &consumed);
#else
    long consumed = xmlByteConsumed(state->context);
#endif
    size_t offset = state->unseen + (consumed > 0 ? (size_t)consumed : 0);
    return offset < state->source->bytes.size ? offset : state->source->bytes.size;
}

static size_t tag_start_before(const parser *state, size_t offset) {
    while (offset && state->source->bytes.data[--offset] != '<') {
    }
    return offset;
}

static void check(parser *state, bool ok) {
    if (!ok) {
        state->failed = true;
        xmlStopParser(state->context);
    }
}

static bool refuse_attributes(const parser *state, size_t offset) {
    return TMXI_FAIL_AT(state->error, TMXI_OVER_LIMIT, state->source, offset,
                        "this element is over the limit of %d attributes; remove some",
                        MAX_ATTRIBUTES);
}

static bool check_names(const parser *state) {
    return xmlDictSize(state->context->dict) <= MAX_NAMES ||
           TMXI_FAIL_AT(state->error, TMXI_OVER_LIMIT, state->source, position(state),
                        "this is over the limit of %d different names of elements and "
                        "attributes; remove those that are not Tiled's",
                        MAX_NAMES);
}

/* With entity substitution off, libxml2 hands "&amp;" over as "&#38;". */
static char *copy_value(char *out, const char *at, const char *end) {
    while (at < end) {
        *out++ = *at;
        at += *at == '&' && end - at >= 5 && memcmp(at, "&#38;", 5) == 0 ? 5 : 1;
    }
    *out++ = '\0';
    return out;
}

static bool copy_attributes(parser *state, const xmlChar **fields, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count * FIELDS_PER_ATTRIBUTE; i += FIELDS_PER_ATTRIBUTE) {
        size += (size_t)(fields[i + 4] - fields[i + 3]) + 1;
    }
    state->attributes.count = 0;
    char *out = tmxi_buffer_room(&state->values, size);
    if (!out || !TMXI_RESERVE(state->attributes, count)) {
        return tmxi_no_memory(state->error);
    }
    for (size_t i = 0; i < count * FIELDS_PER_ATTRIBUTE; i += FIELDS_PER_ATTRIBUTE) {
        if (!fields[i + 1]) { /* An attribute with a namespace prefix is not Tiled's. */
            state->attributes.items[state->attributes.count++] =
                (tmxi_xml_attribute){.name = (const char *)fields[i], .value = out};
            out = copy_value(out, (const char *)fields[i + 3], (const char *)fields[i + 4]);
        }
    }
    return true;
}

static bool open_element(parser *state, const char *name) {
    const char *text = state->source->bytes.data;
    size_t end = position(state);
    tmxi_span span = {tag_start_before(state, end), end + (text[end] == '/' ? 2 : 1)};
    if (span.end > state->source->bytes.size || text[span.end - 1] != '>') {
        return true; /* A broken tag, which the parser reports next. */
    }
    if (state->depth == TMXI_XML_MAX_DEPTH) {
        return TMXI_FAIL_AT(state->error, TMXI_OVER_LIMIT, state->source, span.start,
                            "elements are nested more than %d deep; flatten them",
                            TMXI_XML_MAX_DEPTH);
    }
    state->open_tags[state->depth++] = span;
    if (text[end] == '>' && (tmxi_same(name, "data") || tmxi_same(name, "chunk"))) {
        state->cells_start = span.end;
    }
    tmxi_xml_tag tag = {.name = name,
                        .span = span,
                        .attributes = state->attributes.items,
                        .attribute_count = state->attributes.count};
    return state->handler->open(state->handler->user, &tag);
}

static void on_open(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                    int namespace_count, const xmlChar **namespaces, int attribute_count,
                    int default_count, const xmlChar **attributes) {
    (void)uri, (void)namespaces, (void)default_count;
    parser *state = user;
    if (!state->failed) {
        size_t count = (size_t)attribute_count + (size_t)namespace_count;
        check(state, (count <= MAX_ATTRIBUTES ||
                      refuse_attributes(state, tag_start_before(state, position(state)))) &&
                         check_names(state) &&
                         copy_attributes(state, attributes, (size_t)attribute_count) &&
                         open_element(state, prefix ? "" : (const char *)name));
    }
}

static void on_close(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    parser *state = user;
    if (state->failed || !state->depth) {
        return;
    }
    tmxi_span tag = state->open_tags[--state->depth];
    size_t end = position(state);
    tmxi_span content = {tag.end, end > tag.end ? tag_start_before(state, end) : tag.end};
    if (state->source->bytes.data[end - 1] != '>') {
        check(state, TMXI_FAIL_AT(state->error, TMXI_BAD_SYNTAX, state->source, tag.start,
                                  "libxml2 misplaced this element; please report it as a fault"));
    } else if (state->handler->close) {
        check(state,
              state->handler->close(state->handler->user, (tmxi_span){tag.start, end}, content));
    }
}

static void on_text(void *user, const xmlChar *text, int size) {
    const parser *state = user;
    if (!state->failed && state->handler->text) {
        state->handler->text(state->handler->user, (const char *)text, (size_t)size);
    }
}

static void on_comment(void *user, const xmlChar *text) {
    const parser *state = user;
    if (state->handler->comment && text) {
        state->handler->comment(state->handler->user, (const char *)text);
    }
}

static void on_instruction(void *user, const xmlChar *target, const xmlChar *text) {
    (void)target, (void)text;
    parser *state = user;
    check(state, state->failed || check_names(state));
}

/* Early versions of Tiled wrote a bare DOCTYPE line. Only one with definitions is refused. */
static void on_doctype(void *user, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id) {
    (void)name, (void)public_id, (void)system_id;
    parser *state = user;
    size_t at = position(state);
    if (!state->failed && state->source->bytes.data[at] == '[') {
        check(state, TMXI_FAIL_AT(state->error, TMXI_BAD_SYNTAX, state->source, at,
                                  "a DOCTYPE with definitions of its own is not read; remove it"));
    }
}

/* Versions of libxml2 give invalid UTF-8 different codes, so look at the bytes too. */
static bool is_invalid_utf8(const parser *state, const xmlError *problem) {
    const char *at = state->source->bytes.data + position(state);
    return problem->code == XML_ERR_INVALID_ENCODING || tmxi_text_next(&at) == TMXI_NOT_UTF8;
}

static void describe(const parser *state, const xmlError *problem, char *what, size_t size) {
    const char *message = problem->message ? problem->message : "";
    if (problem->code == XML_ERR_TAG_NAME_MISMATCH && state->depth) {
        /* The line in libxml2's own message leaves out the cell text that it was not fed. */
        snprintf(what, size, "this tag does not close the <%.40s> of line %zu; mend the XML",
                 problem->str1 ? problem->str1 : "",
                 tmxi_source_line(state->source, state->open_tags[state->depth - 1].start));
    } else if (is_invalid_utf8(state, problem)) {
        snprintf(what, size, "this text is not UTF-8; save the file as UTF-8");
    } else {
        snprintf(what, size, "broken XML (%.*s); mend the line, or restore the file",
                 (int)strcspn(message, "\n"), message);
    }
}

#if LIBXML_VERSION >= 21200
static void on_problem(void *user, const xmlError *problem) {
#else
static void on_problem(void *user, xmlError *problem) {
#endif
    parser *state = user;
    /* Under an external DTD an undeclared entity may be only a warning, but its text is lost. */
    bool is_error = problem->level >= XML_ERR_ERROR || problem->code == XML_WAR_UNDECLARED_ENTITY;
    if (state->failed || !is_error || problem->domain == XML_FROM_NAMESPACE) {
        return;
    }
    state->failed = true;
    if (problem->code == XML_ERR_NO_MEMORY || !state->context) {
        tmxi_no_memory(state->error);
        return;
    }
    char what[256];
    describe(state, problem, what, sizeof what);
    size_t at = position(state);
    const char *text = state->source->bytes.data;
    bool cut_off =
        state->at_end && (state->depth || !state->open_tags[0].end) && !strstr(text + at, "</");
    tmxi_source_syntax_error(state->error, state->source, cut_off ? SIZE_MAX : at, what);
}

static size_t piece_end(const char *text, size_t start, size_t limit) {
    const char *end = text + limit;
    for (const char *at = text + start; (at = memchr(at, '<', (size_t)(end - at))); at++) {
        if ((at[1] == 'd' && tmxi_starts_with(at, "<data")) ||
            (at[1] == 'c' && tmxi_starts_with(at, "<chunk"))) {
            const char *close = memchr(at, '>', (size_t)(end - at));
            return close ? (size_t)(close + 1 - text) : limit;
        }
    }
    return limit;
}

/* Counts each tag's attributes before a large piece is parsed, since a tag with very many would
 * take libxml2 minutes. */
static bool check_tags(const parser *state, size_t start, size_t end) {
    const char *text = state->source->bytes.data;
    size_t tag = SIZE_MAX;
    size_t count = 0;
    char quote = '\0';
    for (size_t at = start; at < end && count <= MAX_ATTRIBUTES; at++) {
        if (text[at] == '<') {
            tag = text[at + 1] == '!' || text[at + 1] == '?' ? SIZE_MAX : at;
            count = 0;
            quote = '\0';
        } else if (quote) {
            quote = (char)(text[at] == quote ? '\0' : quote);
        } else if (text[at] == '>') {
            tag = SIZE_MAX;
        } else if (tag != SIZE_MAX && (text[at] == '"' || text[at] == '\'')) {
            quote = text[at];
            count++;
        }
    }
    return count <= MAX_ATTRIBUTES || refuse_attributes(state, tag);
}

static void feed(parser *state, tmxi_span span) {
    const char *text = state->source->bytes.data;
    for (size_t at = span.start; at < span.end && !state->failed;) {
        /* The parser rescans an unfinished comment or CDATA on each piece, so pieces grow. */
        size_t waiting = at - position(state);
        size_t size = waiting > PIECE_SIZE ? waiting : PIECE_SIZE;
        size_t end = span.end - at > size ? at + size : span.end;
        if (state->handler->skip_cells && waiting <= PIECE_SIZE) {
            end = piece_end(text, at, end);
        }
        if (waiting > PIECE_SIZE && !check_tags(state, at - waiting, end)) {
            state->failed = true;
            return;
        }
        xmlParseChunk(state->context, text + at, (int)(end - at), 0);
        at = end;
        if (state->handler->skip_cells && !state->failed && state->cells_start == at &&
            position(state) == at) {
            const char *next = memchr(text + at, '<', span.end - at);
            at = next ? (size_t)(next - text) : span.end;
            state->unseen += at - end;
        }
    }
    state->at_end = true;
    if (!state->failed && xmlParseChunk(state->context, NULL, 0, 1) != 0 && !state->failed &&
        !state->context->wellFormed) {
        tmxi_source_syntax_error(state->error, state->source, position(state),
                                 "broken XML; mend the line, or restore the file");
        state->failed = true;
    }
}

bool tmxi_xml_parse(const tmxi_source *source, tmxi_span span, const tmxi_xml_handler *handler,
                    tmxc_error *error) {
    xmlSAXHandler sax = {.initialized = XML_SAX2_MAGIC,
                         .startElementNs = on_open,
                         .endElementNs = on_close,
                         .characters = on_text,
                         .ignorableWhitespace = on_text,
                         .cdataBlock = on_text,
                         .comment = on_comment,
                         .processingInstruction = on_instruction,
                         .internalSubset = on_doctype,
                         .serror = on_problem};
    parser state = {.source = source, .handler = handler, .error = error, .unseen = span.start};
    state.context = xmlCreatePushParserCtxt(&sax, &state, NULL, 0, NULL);
    if (!state.context) {
        return tmxi_no_memory(error);
    }
    /* HUGE lifts the 10 MB limit on text. This file enforces the other limits it lifts. */
    xmlCtxtUseOptions(state.context, XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
    feed(&state, span);
    xmlFreeParserCtxt(state.context);
    tmxi_buffer_free(&state.values);
    free(state.attributes.items);
    return !state.failed;
}

const char *tmxi_xml_value(const tmxi_xml_tag *tag, const char *name) {
    for (size_t i = 0; i < tag->attribute_count; i++) {
        if (tmxi_same(tag->attributes[i].name, name)) {
            return tag->attributes[i].value;
        }
    }
    return NULL;
}
