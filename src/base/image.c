#include "base/image.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/os/file.h"

enum { HEADER_SIZE = 26, FIRST_GLANCE = 1 << 12, LAST_GLANCE = 1 << 24 };

static int32_t big16(const unsigned char *at) {
    return at[0] << 8 | at[1];
}

/* Like the next, gives whether the size may lie in bytes that follow these. */
static bool measure_jpeg(const unsigned char *bytes, size_t size, int32_t *width, int32_t *height) {
    size_t at = 2;
    while (at + 9 <= size && bytes[at] == 0xFF) {
        int marker = bytes[at + 1];
        if (marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {
            *height = big16(bytes + at + 5); /* The start of the frame. */
            *width = big16(bytes + at + 7);
            return false;
        }
        at += marker == 0xFF ? 1 : 2 + (size_t)big16(bytes + at + 2);
    }
    return at + 9 > size;
}

static bool measure(const unsigned char *bytes, size_t size, int32_t *width, int32_t *height) {
    if (memcmp(bytes, "\x89PNG", 4) == 0) {
        *width = (big16(bytes + 16) & 0x7FFF) << 16 | big16(bytes + 18);
        *height = (big16(bytes + 20) & 0x7FFF) << 16 | big16(bytes + 22);
    } else if (memcmp(bytes, "GIF8", 4) == 0) {
        *width = (int32_t)(tmxi_load32(bytes + 6) & 0xFFFF);
        *height = (int32_t)(tmxi_load32(bytes + 6) >> 16);
    } else if (memcmp(bytes, "BM", 2) == 0 && tmxi_load32(bytes + 14) >= 40) {
        uint32_t rows = tmxi_load32(bytes + 22); /* Negative if they run downward. */
        *width = (int32_t)(tmxi_load32(bytes + 18) & INT32_MAX);
        *height = (int32_t)((rows >> 31 ? 0 - rows : rows) & INT32_MAX);
    } else if (big16(bytes) == 0xFFD8) {
        return measure_jpeg(bytes, size, width, height);
    }
    return false;
}

bool tmxi_image_measure(const tmxi_vfs *vfs, const char *path, int32_t *width, int32_t *height) {
    bool goes_on = true;
    for (size_t wanted = FIRST_GLANCE; goes_on && wanted <= LAST_GLANCE; wanted *= 16) {
        char *bytes = tmxi_allocate(wanted, 1);
        if (!bytes) {
            return false;
        }
        size_t size = tmxi_vfs_read_head(vfs, path, bytes, wanted);
        goes_on = size >= HEADER_SIZE &&
                  measure((const unsigned char *)bytes, size, width, height) && size == wanted;
        free(bytes);
    }
    return true;
}
