#include "tiled/read/points.h"

#include "base/number.h"

#define SPACE " \t\r\n"

static bool read_number(const char **text, const char *delimiters, double *number) {
    *text += strspn(*text, SPACE);
    size_t size = strcspn(*text, delimiters);
    bool ok = tmxi_number_read(*text, size, number) && fabs(*number) <= TMXI_LARGEST_NUMBER;
    *text += size;
    return ok;
}

bool tmxi_points_read(const char *text, tmxi_arena *arena, const tmxi_point **points,
                      size_t *count) {
    *count = 0;
    for (const char *at = text; *at; at++) {
        *count += *at == ',';
    }
    tmxi_point *list = tmxi_arena_allocate(arena, *count * sizeof *list);
    *points = list;
    for (size_t i = 0; list && i < *count; i++) {
        if (!read_number(&text, ",", &list[i].x) || *text++ != ',' ||
            !read_number(&text, SPACE, &list[i].y)) {
            return false;
        }
    }
    return list && !text[strspn(text, SPACE)];
}
