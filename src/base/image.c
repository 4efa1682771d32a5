#include "base/image.h"

#include "base/file.h"

enum { HEADER_SIZE = 26 };

static int32_t big16(const unsigned char *at) {
    return at[0] << 8 | at[1];
}

static void measure_jpeg(const unsigned char *bytes, size_t size, int32_t *width, int32_t *height) {
    for (size_t at = 2; at + 9 <= size && bytes[at] == 0xFF;) {
        int marker = bytes[at + 1];
        if (marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {
            *height = big16(bytes + at + 5); /* The start of the frame. */
            *width = big16(bytes + at + 7);
            return;
        }
        at += marker == 0xFF ? 1 : 2 + (size_t)big16(bytes + at + 2);
    }
}

static void measure(const unsigned char *bytes, size_t size, int32_t *width, int32_t *height) {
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
        measure_jpeg(bytes, size, width, height);
    }
}

bool tmxi_image_measure(const char *path, int32_t *width, int32_t *height) {
    tmxi_buffer bytes = {0};
    tmxi_error error;
    bool is_read = tmxi_file_read(path, &bytes, &error);
    if (is_read && bytes.size >= HEADER_SIZE) {
        measure((const unsigned char *)bytes.data, bytes.size, width, height);
    }
    tmxi_buffer_free(&bytes);
    return is_read || error.status != TMXI_MEMORY;
}
