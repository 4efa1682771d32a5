#include "base/text.h"

#include "base/array.h"
#include "base/compiler.h"

int32_t tmxi_text_next(const char **text) {
    static const int32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *byte = (const unsigned char *)(*text)++;
    if (byte[0] < 0x80) {
        return byte[0];
    }
    if (byte[0] < 0xC2 || byte[0] > 0xF4) {
        return TMXI_NOT_UTF8;
    }
    int size = 2 + (byte[0] >= 0xE0) + (byte[0] >= 0xF0);
    int32_t code = byte[0] & 0x7F >> size;
    for (int i = 1; i < size; i++) {
        if ((byte[i] & 0xC0) != 0x80) {
            return TMXI_NOT_UTF8;
        }
        code = code << 6 | (byte[i] & 0x3F);
    }
    if (code < least[size] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
        return TMXI_NOT_UTF8;
    }
    *text += size - 1;
    return code;
}

size_t tmxi_text_valid_size(const char *text, size_t size) {
    const char *at = text;
    const char *end = text + size;
    while (at < end) {
        const char *start = at;
        if (end - at >= 8 && !(tmxi_load64(at) & 0x8080808080808080U)) {
            at += 8;
        } else if (tmxi_text_next(&at) == TMXI_NOT_UTF8) {
            return (size_t)(start - text);
        }
    }
    return size;
}

size_t tmxi_count_line_ends(const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    }
    return count;
}

void tmxi_text_make_printable(char *text) {
    while (*text) {
        const char *next = text;
        int32_t code = tmxi_text_next(&next);
        size_t size = (size_t)(next - text);
        if (code < ' ' || (code >= 0x7F && code < 0xA0)) {
            memset(text, '?', size);
        }
        text += size;
    }
}

/* The next character in lower case. A broken byte equals only itself. */
static int32_t next_key(const char **text, bool ignore_case) {
    /* Capitals from `first` to `last`, one every `step`, lie `shift` before their small letters. */
    static const struct {
        int32_t first, last, step, shift;
    } capitals[] = {{'A', 'Z', 1, 32},     {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},
                    {0x100, 0x12E, 2, 1},  {0x132, 0x136, 2, 1},  {0x139, 0x147, 2, 1},
                    {0x14A, 0x176, 2, 1},  {0x179, 0x17D, 2, 1},  {0x391, 0x3AB, 1, 32},
                    {0x400, 0x40F, 1, 80}, {0x410, 0x42F, 1, 32}, {0x1E00, 0x1E94, 2, 1},
                    {0x1EA0, 0x1EFE, 2, 1}};
    int32_t first_byte = (unsigned char)**text;
    int32_t code = tmxi_text_next(text);
    if (code == TMXI_NOT_UTF8) {
        return -first_byte;
    }
    for (size_t i = 0; ignore_case && i < TMXI_COUNT(capitals) && code >= capitals[i].first; i++) {
        if (code <= capitals[i].last && (code - capitals[i].first) % capitals[i].step == 0) {
            return code + capitals[i].shift;
        }
    }
    return code;
}

int tmxi_compare_ignoring_case(const char *one, const char *other) {
    while (*one && *other) {
        int32_t order = next_key(&one, true) - next_key(&other, true);
        if (order) {
            return order < 0 ? -1 : 1;
        }
    }
    return (*one != '\0') - (*other != '\0');
}

bool tmxi_same_ignoring_case(const char *one, const char *other) {
    /* Most names differ in their first letters, which saves decoding them. */
    bool may_start_alike = (*one | *other) & 0x80 || !((*one ^ *other) & ~0x20);
    return may_start_alike && tmxi_compare_ignoring_case(one, other) == 0;
}

bool tmxi_text_matches(const char *pattern, const char *text, bool ignore_case) {
    const char *after_star = NULL;
    const char *star_end = NULL; /* Where the text that the last star covers ends. */
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (!*pattern || next_key(&pattern, ignore_case) != next_key(&text, ignore_case)) {
            if (!after_star) {
                return false;
            }
            tmxi_text_next(&star_end);
            pattern = after_star;
            text = star_end;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}
