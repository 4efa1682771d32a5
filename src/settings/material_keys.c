#include "settings/material_keys.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/direction.h"
#include "base/number.h"
#include "base/text.h"

const char *tmxi_key_name(tmxi_key key) {
    static const char *const names[TMXI_KEY_COUNT] = {
        "friction", "restitution", "density", "sensor", "oneway", "category", "mask"};
    return names[key];
}

const char *tmxi_key_expects(tmxi_key key) {
    if (key >= TMXI_CATEGORY) {
        return "a whole number of up to 64 bits, such as 6 or 0xFFFE";
    }
    if (key == TMXI_ONE_WAY) {
        return "true, false, up, down, left or right";
    }
    return key == TMXI_SENSOR ? "true or false" : "a number that is not negative, such as 0.5";
}

tmxi_key tmxi_key_named(const char *name) {
    tmxi_key key = 0;
    while (key < TMXI_KEY_COUNT && !tmxi_same_ignoring_case(name, tmxi_key_name(key))) {
        key++;
    }
    return key;
}

/* Tiled's integers are signed, so -1 is how a designer writes all bits. */
static bool read_bits(const char *text, uint64_t *bits) {
    static const char digits[] = "0123456789abcdef";
    double number = 0;
    if (tmxi_number_read_whole(text, strlen(text), -1e15, 1e15, &number)) {
        *bits = (uint64_t)(int64_t)number;
        return true;
    }
    uint64_t base = text[0] == '0' && (text[1] | 0x20) == 'x' ? 16 : 10;
    text += base == 16 ? 2 : 0;
    *bits = 0;
    for (const char *at = text; *at; at++) {
        const char *digit = memchr(digits, *at >= 'A' ? *at | 0x20 : *at, (size_t)base);
        if (!digit || *bits > (UINT64_MAX - (uint64_t)(digit - digits)) / base) {
            return false;
        }
        *bits = *bits * base + (uint64_t)(digit - digits);
    }
    return *text != '\0';
}

bool tmxi_key_spell(tmxi_key key, const char *text, char *spelling) {
    double number = 0;
    bool is_number = tmxi_number_read(text, strlen(text), &number);
    if (key >= TMXI_CATEGORY) {
        uint64_t bits = 0;
        bool ok = read_bits(text, &bits);
        snprintf(spelling, TMXI_NUMBER_SIZE, "%" PRIu64, bits);
        return ok;
    }
    tmxi_direction direction = key == TMXI_ONE_WAY ? tmxi_direction_named(text) : TMXI_DIRECTIONS;
    if (direction < TMXI_DIRECTIONS) {
        snprintf(spelling, TMXI_NUMBER_SIZE, "%s", tmxi_direction_name(direction));
        return true;
    }
    if (key >= TMXI_SENSOR) {
        bool is_true = is_number ? number != 0 : tmxi_same_ignoring_case(text, "true");
        snprintf(spelling, TMXI_NUMBER_SIZE, "%s", is_true ? "true" : "false");
        return is_number || tmxi_same_ignoring_case(text, spelling);
    }
    bool ok = is_number && number >= 0 && number <= 1e30;
    tmxi_number_write(spelling, ok ? number : 0);
    return ok;
}

void tmxi_key_apply(tmxi_key key, const char *spelling, tmxc_material *material) {
    double *numbers[] = {&material->friction, &material->restitution, &material->density};
    if (key >= TMXI_CATEGORY) {
        read_bits(spelling, key == TMXI_MASK ? &material->mask : &material->category);
    } else if (key >= TMXI_SENSOR) {
        *(key == TMXI_SENSOR ? &material->sensor : &material->one_way) =
            !tmxi_same(spelling, "false");
    } else {
        tmxi_number_read(spelling, strlen(spelling), numbers[key]);
    }
}

tmxi_direction tmxi_material_direction(const tmxc_material *material) {
    for (size_t i = 0; i < material->property_count; i++) {
        if (tmxi_same(material->properties[i].name, TMXI_DIRECTION_PROPERTY)) {
            return tmxi_direction_named(material->properties[i].value);
        }
    }
    return TMXI_UP;
}
