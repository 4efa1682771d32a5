/* The names in a folder. */
#ifndef TMXI_BASE_OS_FOLDER_H
#define TMXI_BASE_OS_FOLDER_H

#include "base/arena.h"
#include "base/array.h"
#include "base/os/file.h"

typedef struct {
    const char *name;
    tmxi_file_kind kind; /* Of what a link leads to. */
    bool is_link;
} tmxi_entry;

typedef struct {
    TMXI_ARRAY(tmxi_entry) entries;
    tmxi_arena arena;
} tmxi_listing;

/* Fills a zeroed listing, which needs tmxi_listing_free in any case, in the order of the names'
 * bytes. Names that begin with a dot are left out. */
bool tmxi_folder_list(const char *folder, tmxi_listing *listing, tmxc_error *error);
void tmxi_listing_free(tmxi_listing *listing);

/* The steps of filling one. The first copies the name, and is false when memory is out. */
bool tmxi_listing_add(tmxi_listing *listing, tmxi_entry entry);
void tmxi_listing_sort(tmxi_listing *listing);

/* For a path that is missing: writes the file or folder that Windows and macOS would take its first
 * missing part for, whose name differs only in case; or nothing. */
void tmxi_put_case_variant(tmxi_buffer *out, const char *path);

#endif
