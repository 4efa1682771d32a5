#include "base/os/disk.h"

#include <errno.h>
#include <stdlib.h>

#include "base/os/file.h"
#include "base/os/host.h"
#include "base/path.h"
#include "base/table.h"

static int call(const char *method, const char *path, const char *other) {
    return tmxi_host_call(method, path, other, 0, NULL);
}

tmxi_file_kind tmxi_file_kind_of(const char *path) {
    int kind = TMXI_MISSING;
    /* An I/O error does not mean that the file is missing. Reading it will report the cause. */
    return tmxi_host_call("kindOf", path, NULL, 0, &kind) == EIO ? TMXI_FILE : (tmxi_file_kind)kind;
}

uint64_t tmxi_file_version(const char *path) {
    char *text = NULL;
    uint64_t version = tmxi_host_text("version", path, &text) ? 0 : tmxi_hash_text(1, text) | 1;
    free(text);
    return version;
}

char *tmxi_file_real_path(const char *path) {
    char *real = NULL;
    int cause = tmxi_host_text("realPath", path, &real);
    return cause && cause != ENOMEM ? tmxi_path_copy(path) : real;
}

int tmxi_disk_open(const char *path, tmxi_disk_file *file, uint64_t *size) {
    size_t count = 0;
    int cause = tmxi_host_call("open", path, NULL, 0, &file->descriptor);
    if (!cause && (cause = tmxi_host_file("size", file->descriptor, NULL, 0, &count))) {
        tmxi_disk_close(*file);
    }
    *size = count;
    return cause;
}

bool tmxi_disk_is_stream(const char *path) {
    int is_stream = false;
    tmxi_host_call("isStream", path, NULL, 0, &is_stream);
    return is_stream;
}

int tmxi_disk_open_stream(const char *path, tmxi_disk_file *file) {
    return tmxi_host_call("openStream", path, NULL, 0, &file->descriptor);
}

int tmxi_disk_create(const char *path, const char *old, bool executable, tmxi_disk_file *file) {
    return tmxi_host_call("create", path, old, executable, &file->descriptor);
}

int tmxi_disk_read(tmxi_disk_file file, char *room, size_t size, size_t *count) {
    return tmxi_host_file("read", file.descriptor, room, size, count);
}

int tmxi_disk_write(tmxi_disk_file file, const char *bytes, size_t size, size_t *count) {
    return tmxi_host_file("write", file.descriptor, bytes, size, count);
}

int tmxi_disk_sync(tmxi_disk_file file) {
    int cause = tmxi_host_file("sync", file.descriptor, NULL, 0, NULL);
    return cause == EINVAL || cause == ENOTSUP || cause == ENOSYS ? 0 : cause;
}

int tmxi_disk_close(tmxi_disk_file file) {
    return tmxi_host_file("close", file.descriptor, NULL, 0, NULL);
}

int tmxi_disk_rename(const char *from, const char *to) {
    return call("rename", from, to);
}

int tmxi_disk_swap(const char *one, const char *other) {
    return call("swap", one, other);
}

void tmxi_disk_sync_folder(const char *path) {
    call("syncFolder", path, NULL);
}

int tmxi_disk_lock(const char *path, tmxi_disk_file *lock) {
    return tmxi_host_call("lock", path, NULL, 0, &lock->descriptor);
}

void tmxi_disk_remove(const char *path) {
    call("remove", path, NULL);
}

int tmxi_disk_make_folder(const char *path) {
    return call("makeFolder", path, NULL);
}

long tmxi_disk_process_id(void) {
    int id = 0;
    tmxi_host_call("processId", NULL, NULL, 0, &id);
    return id;
}
