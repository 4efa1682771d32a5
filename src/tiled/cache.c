#include "tiled/cache.h"

#include <stdlib.h>

#include "base/os/file.h"
#include "base/table.h"
#include "base/text.h"
#include "tiled/read/read.h"

/* A file as it is seen by one of its paths. The paths inside it start from that one, so no result
 * depends on which map was the first to ask. */
typedef const tmxi_cached_file *view;

typedef struct tmxi_parsed_file {
    uint64_t version; /* Tells the file, by whatever path it is reached, and its version. */
    bool is_template;
    bool is_ready; /* Until then, the members below belong to the thread that parses it. */
    tmxi_cached_file content;
    tmxi_arena arena;
    const char *fault; /* What follows the path in the error of a file that does not parse. */
    TMXI_ARRAY(view) views;
    tmxi_table places; /* By the hash of a path: the index of its view, plus 1. */
    struct tmxi_parsed_file *next;
} parsed_file;

static void free_parsed(parsed_file *file) {
    tmxi_tileset_free(&file->content.tileset);
    free(file->content.objects.items);
    free(file->views.items);
    tmxi_table_free(&file->places);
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

static void if_shared(const tmxi_file_cache *cache, void (*act)(tmxi_lock *lock)) {
    if (cache->lock) {
        act(cache->lock);
    }
}

/* A fault in the file's text is kept, so that it is not parsed again for each object that uses it.
 */
static bool parse(parsed_file *file, const char *path, tmxi_error *error) {
    tmxi_source source = {0};
    tmxi_reader reader = {.source = &source,
                          .arena = &file->arena,
                          .error = error,
                          .tileset = &file->content.tileset,
                          .objects = file->is_template ? &file->content.objects : NULL};
    bool ok = tmxi_source_read(&source, path, error) && tmxi_read(&reader) &&
              (!file->is_template || file->content.objects.count || tmxi_read_wrong_kind(&reader));
    if (!ok && source.bytes.size && error->status == TMXI_INPUT &&
        tmxi_starts_with(error->message, path)) {
        file->fault = tmxi_arena_text(&file->arena, error->message + strlen(path));
        ok = file->fault || tmxi_no_memory(error);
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
                        bool is_template, tmxi_error *error) {
    parsed_file *file = tmxi_allocate(1, sizeof *file);
    if (!file) {
        tmxi_no_memory(error);
        return NULL;
    }
    *file = (parsed_file){.version = version, .is_template = is_template, .next = cache->first};
    cache->first = file;
    if_shared(cache, tmxi_lock_release);
    bool ok = parse(file, path, error);
    if_shared(cache, tmxi_lock_take);
    if_shared(cache, tmxi_lock_wake_all);
    file->is_ready = true;
    if (!ok) {
        drop(cache, file);
    }
    return ok ? file : NULL;
}

static const tmxi_cached_file *view_from(parsed_file *file, const char *path, tmxi_error *error) {
    if (file->fault) {
        tmxi_error_set(error, TMXI_INPUT, "%s%s", path, file->fault);
        return NULL;
    }
    uint64_t hash = tmxi_hash_text(0, path);
    for (uint64_t found; (found = tmxi_table_get(&file->places, hash)); hash++) {
        if (tmxi_same(file->views.items[found - 1]->tileset.file, path)) {
            return file->views.items[found - 1];
        }
    }
    tmxi_cached_file *added = tmxi_arena_allocate(&file->arena, sizeof *added);
    const char *kept = added ? tmxi_arena_text(&file->arena, path) : NULL;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
    bool ok = kept && TMXI_PUSH(file->views, added);
    uint64_t *place = ok ? tmxi_table_place(&file->places, hash) : NULL;
    if (!place) {
        tmxi_no_memory(error);
        return NULL;
    }
    *place = file->views.count;
    *added = file->content;
    added->tileset.file = kept;
    return added;
}

const tmxi_cached_file *tmxi_file_cache_get(tmxi_file_cache *cache, const char *path,
                                            bool is_template, tmxi_error *error) {
    uint64_t version = tmxi_file_version(path);
    if_shared(cache, tmxi_lock_take);
    parsed_file *file = NULL;
    while ((file = find(cache, version, is_template)) && !file->is_ready) {
        tmxi_lock_wait(cache->lock);
    }
    file = file ? file : add(cache, path, version, is_template, error);
    const tmxi_cached_file *content = file ? view_from(file, path, error) : NULL;
    if_shared(cache, tmxi_lock_release);
    return content;
}
