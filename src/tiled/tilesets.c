#include "tiled/tilesets.h"

#include <stdio.h>
#include <stdlib.h>

#include "tiled/animation.h"

typedef struct tmxi_opened_tileset {
    const tmxi_tileset *content;
    const char *failure;
} opened_tileset;

static bool open_tileset(tmxi_tilesets *tilesets, const tmxi_tileset *entry,
                         opened_tileset *opened) {
    uint64_t known = tmxi_table_get(&tilesets->by_entry, (uintptr_t)entry);
    if (known) {
        *opened = tilesets->opened.items[known - 1];
        return true;
    }
    if (tilesets->is_closed && *entry->source) {
        *opened = (opened_tileset){.failure = ""};
        return true;
    }
    tmxc_error cause;
    *opened = (opened_tileset){.content = tmxi_tileset_open(tilesets->map, entry, &cause)};
    if (!opened->content &&
        (cause.status == TMXC_ERROR_MEMORY ||
         !(opened->failure = tmxi_arena_text(&tilesets->arena, cause.message)))) {
        return false;
    }
    /* A map may reach one file by two paths, and it is then one tileset. */
    uint64_t version = opened->content ? opened->content->version : 0;
    if ((known = tmxi_table_get(&tilesets->by_version, version))) {
        *opened = tilesets->opened.items[known - 1];
    }
    return TMXI_PUSH(tilesets->opened, *opened) &&
           tmxi_table_set(&tilesets->by_entry, (uintptr_t)entry, tilesets->opened.count) &&
           (!version || tmxi_table_set(&tilesets->by_version, version, tilesets->opened.count));
}

static bool add_frames(tmxi_tilesets *tilesets, tmxi_tile_ref *ref) {
    uint64_t *address = tmxi_table_slot(&tilesets->animated, (uintptr_t)ref->tile);
    if (address && *address) {
        memcpy(&ref->tile, address, sizeof(void *));
    } else if (address) {
        ref->tile = tmxi_with_frames(ref->tileset, ref->tile, &tilesets->arena);
        memcpy(address, &ref->tile, sizeof(void *));
    }
    return address && ref->tile;
}

bool tmxi_tilesets_find(tmxi_tilesets *tilesets, const tmxi_tileset *entry, uint32_t gid,
                        tmxi_tile_ref *tile, tmxc_error *error) {
    gid &= TMXI_GID_MASK;
    entry = entry ? entry : tmxi_tileset_of(tilesets->map, gid);
    *tile = (tmxi_tile_ref){.id = gid};
    const char *name = "";
    if (entry && entry->first_gid <= gid) {
        opened_tileset opened;
        if (!open_tileset(tilesets, entry, &opened)) {
            return tmxi_no_memory(error);
        }
        tile->entry = entry;
        tile->tileset = opened.content;
        tile->failure = opened.failure;
        tile->id -= entry->first_gid;
        tile->tile = tile->tileset ? tmxi_tile_of(tile->tileset, tile->id) : NULL;
        name = tile->tileset ? tile->tileset->name : entry->source;
        if (tile->tile && tile->tile->frame_count && !add_frames(tilesets, tile)) {
            return tmxi_no_memory(error);
        }
    }
    snprintf(tile->name, sizeof tile->name, "%.200s:%u", name, (unsigned)tile->id);
    return true;
}

static bool number_next(tmxi_tilesets *tilesets) {
    opened_tileset next;
    if (!open_tileset(tilesets, &tilesets->map->tilesets.items[tilesets->numbered++], &next)) {
        return false;
    }
    if (!next.content) {
        return true;
    }
    uint64_t *count = tmxi_dictionary_slot(&tilesets->name_counts, 0, next.content->name);
    uint64_t key = (uintptr_t)next.content;
    return count && ++*count &&
           (tmxi_table_get(&tilesets->numbers, key) ||
            tmxi_table_set(&tilesets->numbers, key, *count));
}

bool tmxi_tilesets_number(tmxi_tilesets *tilesets, const tmxi_tileset *tileset, uint64_t *number,
                          tmxc_error *error) {
    while (!(*number = tmxi_table_get(&tilesets->numbers, (uintptr_t)tileset))) {
        if (tilesets->numbered == tilesets->map->tilesets.count) {
            /* One that only a template names comes after all of the map's. */
            *number = tmxi_dictionary_get(&tilesets->name_counts, 0, tileset->name) + 1;
            break;
        }
        if (!number_next(tilesets)) {
            return tmxi_no_memory(error);
        }
    }
    return true;
}

bool tmxi_tilesets_tile_size(tmxi_tilesets *tilesets, const tmxi_tileset *tileset,
                             const tmxi_tile *tile, tmxi_point *size, tmxc_error *error) {
    uint64_t key = tile ? (uintptr_t)tile : (uintptr_t)tileset;
    uint64_t known = tmxi_table_get(&tilesets->tile_sizes, key);
    *size = (tmxi_point){(double)(known >> 32), (double)(known & UINT32_MAX)};
    return known ||
           (tmxi_tile_size(tilesets->map, tileset, tile, size) &&
            tmxi_table_set(&tilesets->tile_sizes, key,
                           (uint64_t)size->x << 32 | (uint64_t)size->y)) ||
           tmxi_no_memory(error);
}

void tmxi_tilesets_free(tmxi_tilesets *tilesets) {
    free(tilesets->opened.items);
    tmxi_table_free(&tilesets->by_entry);
    tmxi_table_free(&tilesets->by_version);
    tmxi_table_free(&tilesets->numbers);
    tmxi_dictionary_free(&tilesets->name_counts);
    tmxi_table_free(&tilesets->tile_sizes);
    tmxi_table_free(&tilesets->animated);
    tmxi_arena_free(&tilesets->arena);
}
