#include "api/api.h"

#include <stdlib.h>

#include "tiled/read/xml.h"

const char *tmxc_version(void) {
    return TMXI_VERSION;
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
    size_t size = *(const size_t *)theirs;
    if (size <= sizeof size) {
        return TMXI_FAIL(error, TMXI_BAD_USAGE, NULL,
                         "a struct's size is not set; set it to its sizeof");
    }
    memcpy(ours, theirs, size < our_size ? size : our_size);
    return true;
}

tmxc_context *tmxc_context_new(tmxc_error *error) {
    tmxi_xml_start_up();
    tmxc_context *context = tmxi_allocate(1, sizeof *context);
    if (context && !(context->files.lock = tmxi_lock_new())) {
        free(context);
        context = NULL;
    }
    tmxc_error cause;
    tmxi_answer(context || tmxi_no_memory(&cause), &cause, error);
    return context;
}

void tmxc_context_free(tmxc_context *context) {
    if (context) {
        tmxi_file_cache_free(&context->files);
        free(context);
    }
}
