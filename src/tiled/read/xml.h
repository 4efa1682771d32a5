/* libxml2's SAX interface, with plain strings and byte offsets. No entity is expanded, and nothing
 * outside the source is loaded. */
#pragma once

#include "tiled/source.h"

enum { TMXI_XML_MAX_DEPTH = 256 };

typedef struct {
    const char *name, *value;
} tmxi_xml_attribute;

/* Valid during the call that receives it. */
typedef struct {
    const char *name;
    tmxi_span span; /* Of the start tag. */
    const tmxi_xml_attribute *attributes;
    size_t attribute_count;
} tmxi_xml_tag;

/* A callback that gives false has set the error, and ends the parse. */
typedef struct {
    bool (*open)(void *user, const tmxi_xml_tag *tag);
    /* Optional. `content` lies between the element's two tags. */
    bool (*close)(void *user, tmxi_span element, tmxi_span content);
    void (*text)(void *user, const char *text, size_t size); /* Optional. */
    void (*comment)(void *user, const char *text);           /* Optional. */
    void *user;
    /* Jump over the text at the start of <data> and <chunk>, which is most of a map's bytes. */
    bool skip_cells;
} tmxi_xml_handler;

/* Initialises libxml2. Safe to call again. */
void tmxi_xml_start_up(void);

/* Parses `span`, which holds a document or one whole element. */
bool tmxi_xml_parse(const tmxi_source *source, tmxi_span span, const tmxi_xml_handler *handler,
                    tmxc_error *error);

/* An attribute's value, or NULL. */
const char *tmxi_xml_value(const tmxi_xml_tag *tag, const char *name);
