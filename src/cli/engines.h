/* The engines that `init` knows, and what suits each. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *name;   /* For --engine. */
    const char *title;  /* For people. */
    const char *loader; /* Its path among the loaders; NULL if it needs none. */
    const char *shape;  /* The value of that setting. */
    const char *units;  /* Those that the loader gives the engine. */
    const char *ending; /* Of the collider files, which tells their format; or NULL. */
    /* Code that loads the map "level". Its one "@" stands for the folder of the collider files. */
    const char *lines;
    /* A game uses the engine if this file in its folder holds this text. NULL if nothing tells. */
    const char *telling_file, *telling_text;
    const char *merge; /* The value of that setting. NULL if the default suits. */
    /* In place of an ending: the value of that setting. The maps are updated, and the engine
     * imports them. */
    const char *importer;
} cli_engine;

const cli_engine *cli_engine_at(size_t index); /* NULL past the last. */
