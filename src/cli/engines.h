/* The engines that have a loader, and what suits each. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *name;   /* For --engine. */
    const char *title;  /* For people. */
    const char *loader; /* Its path among the loaders. */
    const char *shape;  /* The value of that setting. */
    const char *units;  /* Those that the loader gives the engine. */
    const char *ending; /* Of the collider files, which tells their format. */
    /* Code that loads the map "level". Its one "@" stands for the folder of the collider files. */
    const char *lines;
    /* A game uses the engine if this file in its folder holds this text. NULL if nothing tells. */
    const char *telling_file, *telling_text;
    const char *merge; /* The value of that setting. NULL if the default suits. */
} cli_engine;

const cli_engine *cli_engine_at(size_t index); /* NULL past the last. */
