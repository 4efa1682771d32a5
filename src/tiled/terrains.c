#include "tiled/terrains.h"

#include "base/number.h"
#include "base/text.h"

enum { WANG_PARTS = 8, PLAIN_PARTS = 4 };

static uint64_t key_of(uint32_t set, bool is_corner, uint32_t number) {
    return (uint64_t)set << 33 | (uint64_t)is_corner << 32 | number;
}

bool tmxi_add_terrain(tmxi_tileset *tileset, uint32_t set, tmxi_terrain_place place,
                      uint32_t number, const char *name) {
    return (!(place & TMXI_AT_EDGES) ||
            TMXI_PUSH(tileset->terrains, (tmxi_terrain){key_of(set, false, number), name})) &&
           (!(place & TMXI_AT_CORNERS) ||
            TMXI_PUSH(tileset->terrains, (tmxi_terrain){key_of(set, true, number), name}));
}

/* A Wang tile lists its top edge and goes on clockwise, with 0 for no terrain. A plain one lists
 * its corners, and counts terrains from 0. */
bool tmxi_add_terrain_part(tmxi_tileset *tileset, uint32_t set, double tile, size_t part,
                           double value) {
    double number = set ? value : value + 1;
    if (part >= (set ? WANG_PARTS : PLAIN_PARTS) || !tmxi_number_is_whole(number, 1, INT32_MAX) ||
        !tmxi_number_is_whole(tile, 0, TMXI_GID_MASK)) {
        return true;
    }
    tmxi_pair entry = {(uint64_t)tile, key_of(set, !set || part % 2, (uint32_t)number)};
    return TMXI_PUSH(tileset->terrain_parts, entry);
}

/* Before Tiled 1.5: a hexadecimal digit for each part, the first part last. */
static bool add_digits(tmxi_tileset *tileset, uint32_t set, double tile, const char *text) {
    static const char digits[] = "0123456789abcdef";
    size_t size = strlen(text);
    bool ok = true;
    for (size_t part = 0; ok && part < size; part++) {
        const char *digit = strchr(digits, text[size - 1 - part] | 0x20);
        ok = !digit || tmxi_add_terrain_part(tileset, set, tile, part, (double)(digit - digits));
    }
    return ok;
}

bool tmxi_add_terrain_parts(tmxi_tileset *tileset, uint32_t set, const char *tile,
                            const char *values) {
    double id = 0;
    if (!tile || !values || !tmxi_number_read(tile, strlen(tile), &id)) {
        return true;
    }
    if (tmxi_starts_with(values, "0x")) {
        return add_digits(tileset, set, id, values + 2);
    }
    bool ok = true;
    for (size_t part = 0; ok && *values; part++) {
        size_t size = strcspn(values, ",");
        double value = 0;
        ok = !tmxi_number_read(values, size, &value) ||
             tmxi_add_terrain_part(tileset, set, id, part, value);
        values += size + (values[size] != '\0');
    }
    return ok;
}

static uint64_t terrain_key(const void *terrain) {
    return ((const tmxi_terrain *)terrain)->key;
}

bool tmxi_sort_terrains(tmxi_tileset *tileset) {
    return TMXI_SORT(tileset->terrains, terrain_key) &&
           tmxi_sort(tileset->terrain_parts.items, tileset->terrain_parts.count, UINT32_MAX);
}

const char *tmxi_next_terrain(const tmxi_tileset *tileset, uint32_t tile, size_t *next) {
    const tmxi_pair *parts = tileset->terrain_parts.items;
    const tmxi_terrain *terrains = tileset->terrains.items;
    size_t count = tileset->terrain_parts.count;
    *next = *next ? *next : tmxi_pairs_find(parts, count, tile);
    while (*next < count && parts[*next].key == tile) {
        uint64_t key = parts[(*next)++].value;
        size_t at = 0;
        TMXI_BISECT(at, tileset->terrains.count, middle, terrains[middle].key < key);
        if (at < tileset->terrains.count && terrains[at].key == key) {
            return terrains[at].name;
        }
    }
    return NULL;
}
