#include "base/image.h"

#include <errno.h>
#include <stdlib.h>

#if defined(__GNUC__) && !defined(__clang__) /* GCC gives these even for a system header. */
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_MALLOC(size) tmxi_allocate(size, 1)
#define STBI_REALLOC realloc
#define STBI_FREE free
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include <stb_image.h>

/* Metadata can come before the size, so ever longer prefixes of the file are tried. */
enum { FIRST_PREFIX = 1 << 12, LAST_PREFIX = 1 << 24, BMP_COMPRESSION_AT = 30 };

bool tmxi_image_measure(const tmxi_vfs *vfs, const char *path, int32_t *width, int32_t *height) {
    for (size_t wanted = FIRST_PREFIX; wanted <= LAST_PREFIX; wanted *= 16) {
        char *bytes = tmxi_allocate(wanted, 1);
        if (!bytes) {
            return false;
        }
        size_t size = tmxi_vfs_read_head(vfs, path, bytes, wanted);
        if (memcmp(bytes, "BM", 2) == 0) {
            bytes[BMP_COMPRESSION_AT] = 0; /* stb_image refuses RLE, which Tiled reads. */
        }
        int columns = 0;
        int rows = 0;
        errno = 0;
        bool is_known = stbi_info_from_memory((stbi_uc *)bytes, (int)size, &columns, &rows, NULL);
        bool has_memory = is_known || errno != ENOMEM;
        free(bytes);
        if (is_known) {
            *width = columns;
            *height = (int32_t)(llabs(rows) & INT32_MAX); /* Negative in a top-down BMP. */
        }
        if (is_known || !has_memory || size < wanted) {
            return has_memory;
        }
    }
    return true;
}
