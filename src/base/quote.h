/* Users' text, written so that it stays text. */
#ifndef TMXI_BASE_QUOTE_H
#define TMXI_BASE_QUOTE_H

#include "base/buffer.h"

/* Each writes the quotes too, and U+FFFD for what its format cannot hold. */
void tmxi_put_json_string(tmxi_buffer *buffer, const char *text);
void tmxi_put_xml_string(tmxi_buffer *buffer, const char *text);
void tmxi_put_lua_string(tmxi_buffer *buffer, const char *text);

/* Likewise. It is all ASCII, so it holds UTF-8 whatever the compiler takes its source to be. */
void tmxi_put_c_string(tmxi_buffer *buffer, const char *text);

/* Likewise. If a spreadsheet could take the text for a formula, or it
 * begins with an apostrophe, an apostrophe goes before it. */
void tmxi_put_csv_string(tmxi_buffer *buffer, const char *text);

/* A JSON array of strings, on one line. */
void tmxi_put_json_strings(tmxi_buffer *buffer, const char *const *texts, size_t count);

/* For a terminal: no quotes, and no control characters. */
void tmxi_put_printable(tmxi_buffer *buffer, const char *text);

#endif
