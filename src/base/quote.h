/* Quoting and escaping users' text for each output format. */
#pragma once

#include "base/buffer.h"

/* Each writes the enclosing quotes too, and U+FFFD for a character that its format cannot hold. */
void tmxi_put_json_string(tmxi_buffer *buffer, const char *text);
void tmxi_put_xml_string(tmxi_buffer *buffer, const char *text);
void tmxi_put_lua_string(tmxi_buffer *buffer, const char *text);

/* The literal is pure ASCII, so it holds UTF-8 whatever source encoding the compiler assumes. */
void tmxi_put_c_string(tmxi_buffer *buffer, const char *text);

/* Prefixes an apostrophe to text that starts with one, or that a spreadsheet could evaluate. */
void tmxi_put_csv_string(tmxi_buffer *buffer, const char *text);

/* A JSON array of strings, on one line. */
void tmxi_put_json_strings(tmxi_buffer *buffer, const char *const *texts, size_t count);

/* For a terminal: no quotes, and no control characters. */
void tmxi_put_printable(tmxi_buffer *buffer, const char *text);
