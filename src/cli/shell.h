/* Quoting for the user's shell, for commands that a message suggests. */
#pragma once

#include "base/buffer.h"

/* Writes a space, then the word, in quotes if it needs them. */
void cli_put_word(tmxi_buffer *out, const char *word);

/* Likewise for the program's own name. In the npm package that is ready as it is, and may be two
 * words: "npx tmxcollider". */
void cli_put_program(tmxi_buffer *out, const char *program);
