#include "tiled/cache.h"

#include <stdlib.h>

#include "tiled/read/read.h"

typedef struct tmxi_parsed_file {
    uint64_t version; /* Tells the file, by whatever path it is reached, and its version. */
    bool is_template;
    bool is_ready; /* Until then, the members below belong to the thread that parses it. */
    tmxi_cached_file content;
    tmxi_arena arena;
    tmxc_error *fault; /* If the file does not parse. */
    /* By path: the address of a copy of `content` whose own paths start from that one. So no result
     * depends on which map was the first to ask. */
    tmxi_dictionary views;
    struct tmxi_parsed_file *next;
} parsed_file;

static void free_parsed(parsed_file *file) {
    tmxi_tileset_free(&file->content.tileset);
    free(file->content.objects.items);
    tmxi_dictionary_free(&file->views);
    tmxi_arena_free(&file->arena);
    free(file);
}

void tmxi_file_cache_free(tmxi_file_cache *cache) {
    while (cache->first) {
        parsed_file *next = cache->first->next;
        free_parsed(cache->first);
        cache->first = next;
    }
    tmxi_lock_free(cache->lock);
}

/* A fault in the file's text is kept, so that it is not parsed again for each object that uses it.
 */
static bool parse(parsed_file *file, const tmxi_vfs *vfs, const char *path, tmxc_error *error) {
    tmxi_source source = {0};
    tmxi_reader reader = {.source = &source,
                          .arena = &file->arena,
                          .error = error,
                          .tileset = &file->content.tileset,
                          .objects = file->is_template ? &file->content.objects : NULL};
    bool ok = tmxi_source_read(&source, vfs, path, error) && tmxi_read(&reader) &&
              (!file->is_template || file->content.objects.count || tmxi_read_wrong_kind(&reader));
    if (!ok && source.bytes.size && error->status == TMXC_ERROR_INPUT) {
        file->fault = tmxi_arena_allocate(&file->arena, sizeof *error);
        ok = file->fault ? (*file->fault = *error, true) : tmxi_no_memory(error);
    }
    tmxi_source_free(&source);
    file->content.tileset.version = file->version;
    return ok;
}

/* The rest is called with the lock held. */

static parsed_file *find(const tmxi_file_cache *cache, uint64_t version, bool is_template) {
    parsed_file *file = version ? cache->first : NULL;
    while (file && (file->version != version || file->is_template != is_template)) {
        file = file->next;
    }
    return file;
}

static void drop(tmxi_file_cache *cache, parsed_file *file) {
    parsed_file **link = &cache->first;
    while (*link != file) {
        link = &(*link)->next;
    }
    *link = file->next;
    free_parsed(file);
}

/* A failure to read the file is not kept, for it may pass. */
static parsed_file *add(tmxi_file_cache *cache, const char *path, uint64_t version,
                        bool is_template, tmxc_error *error) {
    parsed_file *file = tmxi_allocate(1, sizeof *file);
    if (!file) {
        tmxi_no_memory(error);
        return NULL;
    }
    *file = (parsed_file){.version = version, .is_template = is_template, .next = cache->first};
    cache->first = file;
    tmxi_lock_release(cache->lock);
    bool ok = parse(file, cache->vfs, path, error);
    tmxi_lock_take(cache->lock);
    tmxi_lock_wake_all(cache->lock);
    file->is_ready = true;
    if (!ok) {
        drop(cache, file);
    }
    return ok ? file : NULL;
}

static const tmxi_cached_file *view_from(parsed_file *file, const char *path, tmxc_error *error) {
    if (file->fault) {
        *error = *file->fault;
        tmxi_error_move(error, path);
        return NULL;
    }
    uint64_t *address = tmxi_dictionary_slot(&file->views, 0, path);
    tmxi_cached_file *view = NULL;
    if (address && *address) {
        memcpy(&view, address, sizeof(void *));
    } else if (address && (view = tmxi_arena_allocate(&file->arena, sizeof *view))) {
        *view = file->content;
        view->tileset.file = tmxi_dictionary_find(&file->views, 0, path)->key;
        memcpy(address, &view, sizeof(void *));
    } else {
        tmxi_no_memory(error);
    }
    return view;
}

const tmxi_cached_file *tmxi_file_cache_get(tmxi_file_cache *cache, const char *path,
                                            bool is_template, tmxc_error *error) {
    uint64_t version = tmxi_vfs_version(cache->vfs, path);
    tmxi_lock_take(cache->lock);
    parsed_file *file = NULL;
    while ((file = find(cache, version, is_template)) && !file->is_ready) {
        tmxi_lock_wait(cache->lock);
    }
    file = file ? file : add(cache, path, version, is_template, error);
    const tmxi_cached_file *content = file ? view_from(file, path, error) : NULL;
    tmxi_lock_release(cache->lock);
    return content;
}
