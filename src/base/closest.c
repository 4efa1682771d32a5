#include "base/closest.h"

enum { COMPARED_BYTES = 32 };

static size_t compared_size(const char *text) {
    size_t size = 0;
    while (size < COMPARED_BYTES && text[size]) {
        size++;
    }
    return size;
}

static int lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

static size_t least(size_t one, size_t other) {
    return one < other ? one : other;
}

/* The Levenshtein distance, as a share of the longer name. ASCII's letter case does not count. */
static double distance(const char *one, const char *other) {
    size_t height = compared_size(one);
    size_t width = compared_size(other);
    size_t row[COMPARED_BYTES + 1];
    for (size_t x = 0; x <= width; x++) {
        row[x] = x;
    }
    for (size_t y = 0; y < height; y++) {
        size_t diagonal = row[0]++;
        for (size_t x = 0; x < width; x++) {
            size_t replaced = diagonal + (lower(one[y]) != lower(other[x]));
            diagonal = row[x + 1];
            row[x + 1] = least(replaced, least(row[x], diagonal) + 1);
        }
    }
    return row[width] ? (double)row[width] / (double)(width > height ? width : height) : 0;
}

void tmxi_closest_add(tmxi_closest *list, const char *name, const void *owner) {
    tmxi_candidate *kept = list->kept;
    kept[least(list->count++, TMXI_SHORT_LIST)] =
        (tmxi_candidate){.name = name, .owner = owner, .distance = distance(list->wanted, name)};
    /* An insertion sort, which keeps equally close names in their order. */
    for (size_t i = 1; list->count > TMXI_SHORT_LIST && i <= TMXI_SHORT_LIST; i++) {
        tmxi_candidate moved = kept[i];
        size_t at = i;
        for (; at && kept[at - 1].distance > moved.distance; at--) {
            kept[at] = kept[at - 1];
        }
        kept[at] = moved;
    }
}

tmxi_candidate tmxi_closest_best(const tmxi_closest *list) {
    tmxi_candidate best = list->kept[0];
    for (size_t i = 1; i < least(list->count, TMXI_SHORT_LIST); i++) {
        best = list->kept[i].distance < best.distance ? list->kept[i] : best;
    }
    return best;
}

void tmxi_put_closest(tmxi_buffer *out, const tmxi_closest *list, const char *before,
                      const char *after) {
    size_t shown = list->count > TMXI_SHORT_LIST ? TMXI_CLOSEST_SHOWN : list->count;
    for (size_t i = 0; i < shown; i++) {
        tmxi_put_format(out, "%s%s%.100s%s", i ? ", " : "", before, list->kept[i].name, after);
    }
    if (shown < list->count) {
        tmxi_put_format(out, " and %zu more", list->count - shown);
    }
}
