#include "base/png_file.h"

#include <png.h>
#include <stdlib.h>

#include "base/text.h"

enum { BEST_DEFLATE = 1032 }; /* No data is packed by a larger factor. */

typedef struct {
    const char *path;
    tmxi_buffer bytes;
    size_t at;
    bool is_out_of_memory;
    tmxc_error *error;
} reader;

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void on_read_error(png_structp png, png_const_charp message) {
    const reader *state = png_get_error_ptr(png);
    tmxi_error_set(state->error, TMXI_ABOUT(TMXI_ART_UNREADABLE, .file = state->path),
                   "the PNG file is damaged (%s); restore it, or save it again", message);
    png_longjmp(png, 1);
}

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    void *memory = tmxi_allocate(1, size);
    ((reader *)png_get_mem_ptr(png))->is_out_of_memory |= !memory;
    return memory;
}

static void release(png_structp png, png_voidp memory) {
    (void)png;
    free(memory);
}

static void take_bytes(png_structp png, png_bytep bytes, size_t size) {
    reader *state = png_get_io_ptr(png);
    if (size > state->bytes.size - state->at) {
        png_error(png, "it ends too soon");
    }
    memcpy(bytes, state->bytes.data + state->at, size);
    state->at += size;
}

/* Leaves the bytes blue, green, red and alpha in each pixel. */
static bool decode(reader *state, png_structp png, png_infop info, tmxi_canvas *canvas) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_read_fn(png, state, take_bytes);
    png_set_user_limits(png, INT32_MAX, INT32_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* Texts and profiles. */
    png_read_info(png, info);
    int32_t width = (int32_t)png_get_image_width(png, info);
    int32_t height = (int32_t)png_get_image_height(png, info);
    if (!tmxi_canvas_may_be(width, height)) {
        return TMXI_FAIL(state->error, TMXI_OVER_LIMIT, state->path,
                         "the image is %dx%d, over the limit of %d a side and %d pixels; split it",
                         width, height, TMXI_MAX_IMAGE_SIDE, TMXI_MAX_IMAGE_PIXELS);
    }
    if (png_get_rowbytes(png, info) * (uint64_t)height / BEST_DEFLATE > state->bytes.size) {
        png_error(png, "it ends too soon"); /* Before memory is taken on the header's word. */
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_bgr(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (!tmxi_canvas_make(canvas, width, height)) {
        return tmxi_no_memory(state->error);
    }
    for (int32_t row = 0; row < passes * height; row++) {
        png_read_row(png, (png_bytep)tmxi_canvas_row(canvas, row % height), NULL);
    }
    return true;
}

static bool check_signature(const reader *state) {
    if (state->bytes.size >= 8 && !png_sig_cmp((png_const_bytep)state->bytes.data, 0, 8)) {
        return true;
    }
    return TMXI_FAIL(state->error, TMXI_ART_UNREADABLE, state->path, "%s",
                     tmxi_starts_with(state->bytes.data, "version https://git-lfs")
                         ? "this is a Git LFS pointer, not the image itself; run git lfs pull"
                         : "this is not a PNG file; save the image as PNG");
}

bool tmxi_png_read(const tmxi_vfs *vfs, const char *path, tmxi_colour clear, tmxi_canvas *canvas,
                   tmxc_error *error) {
    reader state = {.path = path, .error = error};
    *canvas = (tmxi_canvas){0};
    bool ok = tmxi_vfs_read(vfs, path, &state.bytes, error) && check_signature(&state);
    if (ok) {
        png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &state, on_read_error,
                                                   on_warning, &state, allocate, release);
        png_infop info = png ? png_create_info_struct(png) : NULL;
        ok = info && decode(&state, png, info, canvas);
        if (!ok && (!info || state.is_out_of_memory)) {
            tmxi_no_memory(error);
        }
        png_destroy_read_struct(&png, &info, NULL);
    }
    tmxi_buffer_free(&state.bytes);
    if (!ok) {
        free(canvas->pixels);
        *canvas = (tmxi_canvas){0};
    }
    for (size_t i = 0; i < (size_t)canvas->width * (size_t)canvas->height; i++) {
        tmxi_colour colour = tmxi_load32(&canvas->pixels[i]);
        canvas->pixels[i] = colour == clear ? 0 : tmxi_premultiply(colour);
    }
    return ok;
}

static void on_write_error(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void give_bytes(png_structp png, png_bytep bytes, size_t size) {
    tmxi_put_bytes(png_get_io_ptr(png), (const char *)bytes, size);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void write_rows(png_structp png, const tmxi_canvas *canvas, png_bytep bytes) {
    for (int32_t y = 0; y < canvas->height; y++) {
        const tmxi_pixel *pixel = tmxi_canvas_row(canvas, y);
        for (png_bytep at = bytes; at < bytes + 4 * (size_t)canvas->width; at += 4, pixel++) {
            tmxi_colour colour = tmxi_unpremultiply(*pixel);
            at[0] = (png_byte)(colour >> 16);
            at[1] = (png_byte)(colour >> 8);
            at[2] = (png_byte)colour;
            at[3] = (png_byte)(colour >> 24);
        }
        png_write_row(png, bytes);
    }
}

static bool encode(png_structp png, png_infop info, const tmxi_canvas *canvas, png_bytep row) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_IHDR(png, info, (png_uint_32)canvas->width, (png_uint_32)canvas->height, 8,
                 PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, 0, PNG_FILTER_NONE); /* Filters would hide that tiles repeat. */
    png_set_compression_level(png, 4);
    png_write_info(png, info);
    write_rows(png, canvas, row);
    png_write_end(png, info);
    return true;
}

bool tmxi_png_write(const tmxi_canvas *canvas, tmxi_buffer *out, tmxc_error *error) {
    png_bytep row = tmxi_allocate((size_t)canvas->width, 4);
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_write_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info) {
        png_set_write_fn(png, out, give_bytes, flush_nothing);
    }
    bool ok = row && info && encode(png, info, canvas, row) && !out->failed;
    png_destroy_write_struct(&png, &info);
    free(row);
    return ok || tmxi_no_memory(error);
}
