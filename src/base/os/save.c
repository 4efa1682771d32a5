#include "base/os/save.h"

#include <errno.h>
#include <stdlib.h>

#include "base/os/disk.h"
#include "base/path.h"

/* The helpers return 0, an errno value, a code from disk.h, or one of these. */
enum { CHANGED = -100, DISPLACED = -101 };

static int write_bytes(tmxi_disk_file file, const char *bytes, size_t size) {
    int cause = 0;
    for (size_t done = 0, count = 0; !cause && done < size; done += count) {
        cause = tmxi_disk_write(file, bytes + done, size - done, &count);
    }
    return cause;
}

/* Buffers small slices, so that many edits do not cost as many system calls. */
static int write_slices(tmxi_disk_file file, tmxi_slices content) {
    char block[1 << 15];
    size_t buffered = 0;
    int cause = 0;
    for (size_t i = 0; !cause && i < content.count; i++) {
        tmxi_slice slice = content.items[i];
        if (slice.size > sizeof block - buffered) {
            cause = write_bytes(file, block, buffered);
            buffered = 0;
        }
        if (slice.size > sizeof block) {
            cause = cause ? cause : write_bytes(file, slice.bytes, slice.size);
        } else if (slice.size) {
            memcpy(block + buffered, slice.bytes, slice.size);
            buffered += slice.size;
        }
    }
    return cause ? cause : write_bytes(file, block, buffered);
}

/* Closes the file even after a failure. */
static int write_and_close(tmxi_disk_file file, tmxi_slices content, bool sync) {
    int cause = write_slices(file, content);
    if (!cause && sync) {
        cause = tmxi_disk_sync(file);
    }
    int closing = tmxi_disk_close(file);
    return cause ? cause : closing;
}

static int write_stream(const char *path, tmxi_slices content) {
    tmxi_disk_file file;
    int cause = tmxi_disk_open_stream(path, &file);
    return cause ? cause : write_and_close(file, content, false);
}

/* Makes the folders that lead to `path`, which is absolute. */
static int make_folders(char *path) {
    int cause = 0;
    for (char *slash = path + tmxi_path_root_size(path); !cause && (slash = strchr(slash, '/'));) {
        *slash = '\0';
        if (tmxi_file_kind_of(path) == TMXI_MISSING) {
            cause = tmxi_disk_make_folder(path);
            cause = cause == EEXIST ? 0 : cause;
        }
        *slash++ = '/';
    }
    return cause;
}

static int create_temp(const char *path, const char *folder, bool executable, tmxi_buffer *name,
                       tmxi_disk_file *file) {
    int cause = EEXIST;
    for (int attempt = 0; cause == EEXIST && attempt < 1000; attempt++) {
        name->size = 0;
        tmxi_put_format(name, "%s/.tmxcollider-%ld-%d.tmp", folder, tmxi_disk_process_id(),
                        attempt);
        cause =
            *tmxi_buffer_text(name) ? tmxi_disk_create(name->data, path, executable, file) : ENOMEM;
    }
    return cause;
}

/* A fully written temporary file beside its target, waiting to be renamed. It starts zeroed. */
typedef struct {
    char *target, *folder;
    tmxi_buffer name;
    bool exists;
} temp_file;

static int write_temp(temp_file *temp, const char *path, tmxi_slices content,
                      tmxi_save_options options) {
    if (!options.expected && tmxi_disk_is_stream(path)) {
        return write_stream(path, content);
    }
    if (tmxi_file_kind_of(path) == TMXI_FOLDER || !*tmxi_path_name(path)) {
        return EISDIR;
    }
    temp->target = tmxi_file_real_path(path);
    temp->folder = temp->target ? tmxi_path_folder(temp->target) : NULL;
    if (!temp->folder) {
        return ENOMEM;
    }
    tmxi_disk_file opened;
    int cause = make_folders(temp->target);
    cause = cause
                ? cause
                : create_temp(temp->target, temp->folder, options.executable, &temp->name, &opened);
    temp->exists = !cause;
    return cause ? cause : write_and_close(opened, content, true);
}

static int rename_temp(temp_file *temp) {
    int cause = tmxi_disk_rename(temp->name.data, temp->target);
    temp->exists = cause != 0;
    return cause;
}

/* Undoes a swap that caught an editor's save, which is now in the temporary file. If the editor has
 * saved again since, that later save is kept. */
static int undo_swap(temp_file *temp, tmxi_slices ours) {
    bool is_back = !tmxi_disk_swap(temp->name.data, temp->target) &&
                   tmxi_file_holds_slices(temp->name.data, ours);
    if (is_back || !rename_temp(temp)) {
        return CHANGED;
    }
    temp->exists = false; /* It holds the editor's save, so it must not be removed. */
    return DISPLACED;
}

/* An editor takes no lock, and may save between our comparison and a rename. So where possible the
 * files are swapped, and the old one is compared again under the temporary name. */
static int swap_temp(temp_file *temp, tmxi_slices ours, const tmxi_buffer *expected) {
    if (!tmxi_file_holds(temp->target, expected->data, expected->size)) {
        return CHANGED;
    }
    int cause = tmxi_disk_swap(temp->name.data, temp->target);
    if (cause) {
        return cause == ENOENT ? CHANGED : rename_temp(temp);
    }
    return tmxi_file_holds(temp->name.data, expected->data, expected->size) ? 0
                                                                            : undo_swap(temp, ours);
}

/* Does not wait for the lock, since a run that holds it is about to change the file. Only an edited
 * file has its folder synced: any other can be generated again. */
static int replace_edited(temp_file *temp, tmxi_slices ours, const tmxi_buffer *expected) {
    tmxi_disk_file lock;
    int lock_cause = tmxi_disk_lock(temp->target, &lock);
    if (lock_cause == TMXI_LOCKED) {
        return lock_cause;
    }
    int cause = swap_temp(temp, ours, expected);
    if (!lock_cause) {
        tmxi_disk_close(lock);
    }
    tmxi_disk_sync_folder(temp->folder);
    return cause;
}

static void free_temp(temp_file *temp) {
    if (temp->exists) {
        tmxi_disk_remove(temp->name.data);
    }
    tmxi_buffer_free(&temp->name);
    free(temp->folder);
    free(temp->target);
}

static bool report_result(int cause, const char *path, tmxc_error *error) {
    switch (cause) {
    case 0:
        return true;
    case ENOMEM:
        return tmxi_no_memory(error);
    case EISDIR:
        return TMXI_FAIL(error, TMXI_WRITE_FAILED, path, "this is a folder; name a file in it");
    case TMXI_READ_ONLY:
        return TMXI_FAIL(error, TMXI_WRITE_FAILED, path,
                         "the file is read-only and was left alone; make it writable");
    case TMXI_IN_USE:
        return TMXI_FAIL(error, TMXI_WRITE_FAILED, path,
                         "the file is open in another program and was left alone; close it there");
    case TMXI_LOCKED:
        return TMXI_FAIL(error, TMXI_FILE_CHANGED, path,
                         "another run or program has locked the file, and it was left alone; "
                         "run again");
    case DISPLACED:
        return TMXI_FAIL(error, TMXI_FILE_CHANGED, path,
                         "another program's save of the file could not be put back; take it "
                         "from the .tmxcollider-*.tmp in its folder");
    case CHANGED:
        return TMXI_FAIL(error, TMXI_FILE_CHANGED, path,
                         "the file changed after it was read and was left alone; run again");
    default:
        return TMXI_FAIL(error, TMXI_WRITE_FAILED, path,
                         "cannot write it (%s); check the path, the folder's permissions and "
                         "the free space",
                         strerror(cause));
    }
}

bool tmxi_save(const char *path, tmxi_slices content, tmxi_save_options options,
               tmxc_error *error) {
    temp_file temp = {0};
    int cause = write_temp(&temp, path, content, options);
    if (!cause && temp.exists) {
        cause = options.expected ? replace_edited(&temp, content, options.expected)
                                 : rename_temp(&temp);
    }
    free_temp(&temp);
    return report_result(cause, path, error);
}

bool tmxi_save_all(const tmxi_saved_file *files, size_t count, tmxc_error *error) {
    temp_file *temps = tmxi_allocate(count, sizeof *temps);
    int cause = temps ? 0 : ENOMEM;
    const char *path = "";
    for (size_t i = 0; !cause && i < count; i++) {
        path = files[i].path;
        tmxi_slice whole = {files[i].bytes, files[i].size};
        cause = write_temp(&temps[i], path, (tmxi_slices){&whole, 1}, (tmxi_save_options){0});
    }
    for (size_t i = 0; temps && i < count; i++) {
        if (!cause && temps[i].exists) {
            path = files[i].path;
            cause = rename_temp(&temps[i]);
        }
        free_temp(&temps[i]);
    }
    free(temps);
    return report_result(cause, path, error);
}
