/* The floor for a compressed map: inflates a zlib file a block at a time, and keeps nothing. */
#include <stdio.h>
#include <zlib.h>

int main(int argc, char **argv) {
    static unsigned char in[1 << 16];
    static unsigned char out[1 << 18];
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
    z_stream stream = {0};
    int result = file ? inflateInit(&stream) : Z_ERRNO;
    while (result == Z_OK) {
        if (!stream.avail_in) {
            stream.next_in = in;
            stream.avail_in = (uInt)fread(in, 1, sizeof in, file);
        }
        stream.next_out = out;
        stream.avail_out = sizeof out;
        result = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    if (file) {
        fclose(file);
    }
    return result != Z_STREAM_END;
}
