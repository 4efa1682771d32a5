/* The entry points, and the fence around the scratch folder, which TMXCOLLIDER_SCRATCH names. The
 * linker sends here each call by which the library reaches a file. */
#include "fuzz.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <unistd.h>

static char scratch[PATH_MAX];
static bool is_fenced; /* libFuzzer's own calls come here too, between the runs. */

/* The folder holds no links, so a path can leave it only by its spelling. */
static bool is_allowed(const char *path) {
    size_t size = strlen(scratch);
    if (strncmp(path, scratch, size) == 0 && (!path[size] || path[size] == '/')) {
        path += size + strspn(path + size, "/");
    }
    errno = ENOENT;
    return !is_fenced || (*path != '/' && !strstr(path, ".."));
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
int __real_stat64(const char *path, struct stat *status);
int __real_open64(const char *path, int flags, ...);
DIR *__real_opendir(const char *path);
int __wrap_stat64(const char *path, struct stat *status);
int __wrap_open64(const char *path, int flags, ...);
DIR *__wrap_opendir(const char *path);

int __wrap_stat64(const char *path, struct stat *status) {
    return is_allowed(path) ? __real_stat64(path, status) : -1;
}

int __wrap_open64(const char *path, int flags, ...) {
    EXPECT(!is_fenced || (flags & (O_ACCMODE | O_CREAT)) == O_RDONLY, path);
    return is_allowed(path) ? __real_open64(path, flags, 0666) : -1;
}

DIR *__wrap_opendir(const char *path) {
    return is_allowed(path) ? __real_opendir(path) : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* A new file, because the file systems that sync a truncated one are slow. */
void put_file(const char *name, const char *text, size_t size) {
    remove(name);
    FILE *file = fopen(name, "wb");
    EXPECT(file && fwrite(text, 1, size, file) == size && fclose(file) == 0, name);
}

static bool can_load(const char *path) {
    tmxc_context *context = tmxc_context_new(NULL);
    tmxc_map *map = tmxc_map_load(context, path, NULL, NULL);
    bool is_loaded = map != NULL;
    tmxc_map_free(map);
    tmxc_context_free(context);
    return is_loaded;
}

/* If the library comes to open files by other calls, this says so. */
static void check_fence(void) {
    static const char map[] = "<map tilewidth='1' tileheight='1'/>";
    put_file("fence.tmx", map, strlen(map));
    char around[PATH_MAX + 16];
    snprintf(around, sizeof around, "..%s/fence.tmx", strrchr(scratch, '/'));
    EXPECT(can_load(around), around);
    is_fenced = true;
    EXPECT(can_load("fence.tmx") && !can_load(around), "wrap that call in tests/fuzz/scratch.c");
    is_fenced = false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char home[PATH_MAX];
    const char *folder = getenv("TMXCOLLIDER_SCRATCH");
    EXPECT(folder && getcwd(home, sizeof home) && chdir(folder) == 0, "use tests/run --fuzz");
    if (!*scratch) {
        EXPECT(getcwd(scratch, sizeof scratch), folder);
        check_fence();
    }
    if (size >= CHOICE_SIZE) {
        size -= CHOICE_SIZE;
        uint32_t choices = 0;
        for (size_t i = CHOICE_SIZE; i--;) {
            choices = choices << 8 | data[size + i];
        }
        is_fenced = true;
        fuzz((const char *)data, size, choices);
        is_fenced = false;
    }
    EXPECT(chdir(home) == 0, home);
    return 0;
}
