/* A number matches when it is equal, or is the six-digit rounding that Tiled saves in TMX. Far from
 * the origin, rounding gives several shapes the same numbers, so the surest pairs are made first.
 * Each pass hashes the objects that are left, which keeps the whole linear. */
#include "output/match.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"

enum { TILED_DIGITS = 6 };

typedef struct {
    bool rounded, same_building;
} pass;

typedef struct {
    const tmxi_layer *layer;
    const tmxi_table *referred;
    bool *matched;
    tmxi_table heads; /* By hash: the first of a chain of objects, as its index plus 1. */
    uint64_t *next;   /* For each object, the next of its chain, likewise. */
} matcher;

const char *tmxi_building_of(const tmxi_object *object) {
    const tmxi_property *property = tmxi_property_find(&object->properties, TMXI_BUILDING_PROPERTY);
    return property && property->is_string ? property->value : NULL;
}

const char *tmxi_designers_work(const tmxi_object *object) {
    if (*object->name) {
        return "a name";
    }
    if (*object->class_name) {
        return "a class";
    }
    return object->properties.first != object->properties.last ? "properties of its own" : NULL;
}

static bool is_plain_rectangle(const tmxi_object *object) {
    return object->shape == TMXI_RECTANGLE && !object->gid && object->rotation == 0 &&
           !*object->template_path;
}

static tmxi_area area_of(const tmxi_object *object) {
    return (tmxi_area){object->x, object->y, object->width, object->height};
}

static uint64_t hash_of(pass rule, tmxi_area area, const char *building) {
    const double numbers[] = {area.x, area.y, area.width, area.height};
    uint64_t hash = 0;
    for (size_t i = 0; i < TMXI_COUNT(numbers); i++) {
        double number = rule.rounded ? tmxi_number_round(numbers[i], TILED_DIGITS) : numbers[i];
        hash = tmxi_hash(hash, tmxi_number_key(number));
    }
    for (; rule.same_building && *building; building++) {
        hash = tmxi_hash(hash, (unsigned char)*building);
    }
    return hash;
}

static bool number_matches(pass rule, double found, double wanted) {
    return found == wanted || (rule.rounded && found == tmxi_number_round(wanted, TILED_DIGITS));
}

static bool object_matches(pass rule, const tmxi_object *object, const tmxi_wanted *wanted) {
    return number_matches(rule, object->x, wanted->area.x) &&
           number_matches(rule, object->y, wanted->area.y) &&
           number_matches(rule, object->width, wanted->area.width) &&
           number_matches(rule, object->height, wanted->area.height) &&
           (!rule.same_building || tmxi_same(tmxi_building_of(object), wanted->building));
}

static bool matters(const matcher *state, const tmxi_object *object) {
    return tmxi_designers_work(object) || tmxi_table_get(state->referred, (uint64_t)object->id);
}

/* Of two copies of one object, the one that matters to a designer comes first, then the earlier. */
static bool index_objects(matcher *state, pass rule) {
    for (int worked_on = 0; worked_on <= 1; worked_on++) {
        for (size_t i = state->layer->objects.count; i--;) {
            const tmxi_object *object = &state->layer->objects.items[i];
            if (state->matched[i] || matters(state, object) != worked_on) {
                continue;
            }
            const char *building = tmxi_building_of(object);
            if (!building || !is_plain_rectangle(object)) {
                continue;
            }
            uint64_t *head =
                tmxi_table_place(&state->heads, hash_of(rule, area_of(object), building));
            if (!head) {
                return false;
            }
            state->next[i] = *head;
            *head = i + 1;
        }
    }
    return true;
}

static void find_object(matcher *state, pass rule, tmxi_wanted *wanted) {
    uint64_t link = tmxi_table_get(&state->heads, hash_of(rule, wanted->area, wanted->building));
    for (; link; link = state->next[link - 1]) {
        size_t index = (size_t)link - 1;
        if (!state->matched[index] &&
            object_matches(rule, &state->layer->objects.items[index], wanted)) {
            state->matched[index] = true;
            wanted->object = index;
            return;
        }
    }
}

bool tmxi_match(const tmxi_layer *layer, const tmxi_table *referred, tmxi_wanted *wanted,
                size_t count, bool *matched) {
    static const pass passes[] = {{false, true}, {true, true}, {false, false}, {true, false}};
    matcher state = {.layer = layer,
                     .referred = referred,
                     .next = tmxi_allocate(layer->objects.count, sizeof(uint64_t))};
    state.matched = matched;
    bool ok = state.next != NULL;
    for (size_t p = 0; ok && p < TMXI_COUNT(passes); p++) {
        ok = index_objects(&state, passes[p]);
        for (size_t i = 0; ok && state.heads.count && i < count; i++) {
            if (wanted[i].object == TMXI_UNMATCHED) {
                find_object(&state, passes[p], &wanted[i]);
            }
        }
        tmxi_table_free(&state.heads);
    }
    free(state.next);
    return ok;
}
