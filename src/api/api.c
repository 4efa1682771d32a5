#include "api/api.h"

#include <stdlib.h>

#include "tiled/read/xml.h"

const char *tmxc_version(void) {
    return TMXI_VERSION;
}

bool tmxi_require_single_map(const tmxc_map *map, tmxc_error *error) {
    return !map->parts.count ||
           TMXI_FAIL(error, TMXI_BAD_USAGE, map->model.source.name,
                     "this call does not take a stitched world; pass its maps one by one");
}

bool tmxi_answer(bool ok, const tmxc_error *cause, tmxc_error *error) {
    if (error && ok) {
        error->status = TMXC_OK;
        error->message[0] = '\0';
    } else if (error) {
        *error = *cause;
    }
    return ok;
}

bool tmxi_answer_text(bool ok, tmxi_buffer *buffer, tmxc_text *text, tmxc_error *cause,
                      tmxc_error *error) {
    size_t size = buffer->size;
    char *data = ok ? tmxi_buffer_take(buffer) : NULL;
    tmxi_buffer_free(buffer);
    *text = (tmxc_text){data, data ? size : 0};
    return tmxi_answer(ok && (data || tmxi_no_memory(cause)), cause, error);
}

void tmxc_text_free(tmxc_text *text) {
    if (text) {
        free(text->data);
        *text = (tmxc_text){0};
    }
}

bool tmxi_copy_sized(void *ours, size_t our_size, const void *theirs, tmxc_error *error) {
    if (!theirs) {
        return true;
    }
    size_t size = *(const size_t *)theirs;
    if (size <= sizeof size) {
        return TMXI_FAIL(error, TMXI_BAD_USAGE, NULL,
                         "a struct's size is not set; set it to its sizeof");
    }
    memcpy(ours, theirs, size < our_size ? size : our_size);
    return true;
}

void *tmxi_new(size_t size, tmxc_error *error) {
    void *memory = tmxi_allocate(1, size);
    return memory || tmxi_no_memory(error) ? memory : NULL;
}

tmxc_context *tmxc_context_new(tmxc_error *error) {
    return tmxc_context_new_with(NULL, error);
}

tmxc_context *tmxc_context_new_with(const tmxc_file_callbacks *files, tmxc_error *error) {
    tmxi_xml_start_up();
    tmxc_error cause;
    tmxc_context *context = tmxi_new(sizeof *context, &cause);
    bool ok =
        context && tmxi_copy_sized(&context->callbacks, sizeof *files, files, &cause) &&
        (!files || (context->callbacks.find && context->callbacks.read) ||
         TMXI_FAIL(&cause, TMXI_BAD_USAGE, NULL, "the callback find or read is NULL; set both")) &&
        ((context->files.lock = tmxi_lock_new()) || tmxi_no_memory(&cause));
    if (!tmxi_answer(ok, &cause, error)) {
        free(context);
        return NULL;
    }
    context->files.vfs = files ? &context->callbacks : NULL;
    return context;
}

void tmxc_context_free(tmxc_context *context) {
    if (context) {
        tmxi_file_cache_free(&context->files);
        free(context);
    }
}
