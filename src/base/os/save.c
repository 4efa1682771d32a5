#include "base/os/save.h"

#include <errno.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/os/disk.h"
#include "base/path.h"

/* The helpers give 0 or the cause of their failure: one of those in disk.h, or of these. */
enum { CHANGED = -100, DISPLACED = -101 };

static int write_bytes(tmxi_disk_file file, const char *bytes, size_t size) {
    int cause = 0;
    for (size_t done = 0, count = 0; !cause && done < size; done += count) {
        cause = tmxi_disk_write(file, bytes + done, size - done, &count);
    }
    return cause;
}

/* Small slices are gathered, so that many edits do not make as many calls. */
static int write_slices(tmxi_disk_file file, tmxi_slices content) {
    char block[1 << 15];
    size_t gathered = 0;
    int cause = 0;
    for (size_t i = 0; !cause && i < content.count; i++) {
        tmxi_slice slice = content.items[i];
        if (slice.size > sizeof block - gathered) {
            cause = write_bytes(file, block, gathered);
            gathered = 0;
        }
        if (slice.size > sizeof block) {
            cause = cause ? cause : write_bytes(file, slice.bytes, slice.size);
        } else if (slice.size) {
            memcpy(block + gathered, slice.bytes, slice.size);
            gathered += slice.size;
        }
    }
    return cause ? cause : write_bytes(file, block, gathered);
}

/* Closes the file, come what may. */
static int fill(tmxi_disk_file file, tmxi_slices content, bool sync) {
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
    return cause ? cause : fill(file, content, false);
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

static int create_sibling(const char *path, const char *folder, bool executable, tmxi_buffer *name,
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

/* A sibling file that is whole, and waits to be renamed. Zero is none. */
typedef struct {
    char *real, *folder;
    tmxi_buffer sibling;
    bool exists;
} draft;

static int write_draft(draft *next, const char *path, tmxi_slices content,
                       tmxi_save_options options) {
    if (!options.expected && tmxi_disk_is_stream(path)) {
        return write_stream(path, content);
    }
    if (tmxi_file_kind_of(path) == TMXI_FOLDER || !*tmxi_path_name(path)) {
        return EISDIR;
    }
    next->real = tmxi_file_real_path(path);
    next->folder = next->real ? tmxi_path_folder(next->real) : NULL;
    if (!next->folder) {
        return ENOMEM;
    }
    tmxi_disk_file opened;
    int cause = make_folders(next->real);
    cause = cause ? cause
                  : create_sibling(next->real, next->folder, options.executable, &next->sibling,
                                   &opened);
    next->exists = !cause;
    return cause ? cause : fill(opened, content, true);
}

static int rename_draft(draft *next) {
    int cause = tmxi_disk_rename(next->sibling.data, next->real);
    next->exists = cause != 0;
    return cause;
}

/* The sibling holds what an editor has saved. If that saves once more, the later save stays. */
static int put_back(draft *next, tmxi_slices ours) {
    bool is_back = !tmxi_disk_swap(next->sibling.data, next->real) &&
                   tmxi_file_holds_slices(next->sibling.data, ours);
    if (is_back || !rename_draft(next)) {
        return CHANGED;
    }
    next->exists = false; /* Not as ours to remove. */
    return DISPLACED;
}

/* An editor takes no lock, and may save between our look and a rename. So where the disk can, the
 * files are swapped, and the old one is looked at again when it no longer has the name. */
static int swap_draft(draft *next, tmxi_slices ours, const tmxi_buffer *expected) {
    if (!tmxi_file_holds(next->real, expected->data, expected->size)) {
        return CHANGED;
    }
    int cause = tmxi_disk_swap(next->sibling.data, next->real);
    if (cause) {
        return cause == ENOENT ? CHANGED : rename_draft(next);
    }
    return tmxi_file_holds(next->sibling.data, expected->data, expected->size)
               ? 0
               : put_back(next, ours);
}

/* Another run that has the lock is about to change the file, so it is not waited for. Only a file
 * that was edited waits for its folder to be synced: any other can be made again, and is whole. */
static int replace_edited(draft *next, tmxi_slices ours, const tmxi_buffer *expected) {
    tmxi_disk_file lock;
    int refusal = tmxi_disk_lock(next->real, &lock);
    if (refusal == TMXI_LOCKED) {
        return refusal;
    }
    int cause = swap_draft(next, ours, expected);
    if (!refusal) {
        tmxi_disk_close(lock);
    }
    tmxi_disk_sync_folder(next->folder);
    return cause;
}

static void end_draft(draft *next) {
    if (next->exists) {
        tmxi_disk_remove(next->sibling.data);
    }
    tmxi_buffer_free(&next->sibling);
    free(next->folder);
    free(next->real);
}

static bool answer(int cause, const char *path, tmxc_error *error) {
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
    draft next = {0};
    int cause = write_draft(&next, path, content, options);
    if (!cause && next.exists) {
        cause = options.expected ? replace_edited(&next, content, options.expected)
                                 : rename_draft(&next);
    }
    end_draft(&next);
    return answer(cause, path, error);
}

bool tmxi_save_all(const tmxi_saved_file *files, size_t count, tmxc_error *error) {
    draft *drafts = tmxi_allocate(count, sizeof *drafts);
    int cause = drafts ? 0 : ENOMEM;
    const char *path = "";
    for (size_t i = 0; !cause && i < count; i++) {
        path = files[i].path;
        tmxi_slice whole = {files[i].bytes, files[i].size};
        cause = write_draft(&drafts[i], path, (tmxi_slices){&whole, 1}, (tmxi_save_options){0});
    }
    for (size_t i = 0; drafts && i < count; i++) {
        if (!cause && drafts[i].exists) {
            path = files[i].path;
            cause = rename_draft(&drafts[i]);
        }
        end_draft(&drafts[i]);
    }
    free(drafts);
    return answer(cause, path, error);
}
