/* What the markers of the templates stand for. Each writes whole lines. */
#pragma once

#include "base/buffer.h"

/* ---- man.c ---- */

void help_man_title(tmxi_buffer *out);
void help_man_synopsis(tmxi_buffer *out);
void help_man_commands(tmxi_buffer *out);
void help_man_options(tmxi_buffer *out);
void help_man_settings(tmxi_buffer *out);

/* ---- shells.c ---- */

void help_bash_words(tmxi_buffer *out);
void help_bash_values(tmxi_buffer *out);
void help_zsh_commands(tmxi_buffer *out);
void help_zsh_flags(tmxi_buffer *out);
void help_fish(tmxi_buffer *out);
