/* Listing a folder. */
#pragma once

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

/* Fills a zeroed listing, sorted bytewise by name and without names that begin with a dot. Call
 * tmxi_listing_free even after a failure. */
bool tmxi_folder_list(const char *folder, tmxi_listing *listing, tmxc_error *error);
void tmxi_listing_free(tmxi_listing *listing);

/* For building a listing by hand. Adding copies the name, and is false when out of memory. */
bool tmxi_listing_add(tmxi_listing *listing, tmxi_entry entry);
void tmxi_listing_sort(tmxi_listing *listing);

/* For a missing path: writes the path of an entry that matches its first missing part but for case,
 * which Windows and macOS would have accepted. Writes nothing if there is none. */
void tmxi_put_case_variant(tmxi_buffer *out, const char *path);
