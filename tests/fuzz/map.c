/* The targets tmx and tmj, which differ in their seeds: the text is a map. */
#include "fuzz.h"

void fuzz(const char *text, size_t size, uint32_t choices) {
    tmxc_settings *settings = choose_settings(&choices);
    try_map(text, size, settings, choices);
    tmxc_settings_free(settings);
}
