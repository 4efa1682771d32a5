/* Quoting for the user's shell, for commands that a message suggests. */
#pragma once

#include "base/buffer.h"

/* Writes a space, then the word, in quotes if it needs them. */
void cli_put_word(tmxi_buffer *out, const char *word);
