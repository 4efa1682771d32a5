/* A number matches when it is equal, or is the six-digit rounding that Tiled saves in TMX. Far from
 * the origin, rounding gives several shapes the same numbers, so the surest pairs are made first.
 * Each pass hashes the objects that are left, which keeps the whole linear. */
#include "update/match.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "update/object_area.h"

enum { TILED_DIGITS = 6 };

typedef struct {
    bool rounded, same_building;
} pass;

typedef struct {
    const tmxi_layer *layer;
    const tmxi_ownership *ours;
    const tmxi_table *referred;
    bool *matched;
    tmxi_table heads; /* By hash: the first of a chain of objects, as its index plus 1. */
    uint64_t *next;   /* For each object, the next of its chain, likewise. */
} matcher;

static uint64_t hash_of(pass rule, const tmxi_object_geometry *geometry, const char *building) {
    const double numbers[] = {geometry->x, geometry->y, geometry->width, geometry->height,
                              (double)geometry->point_count};
    uint64_t hash = 0;
    for (size_t i = 0; i < TMXI_COUNT(numbers); i++) {
        double number = rule.rounded ? tmxi_number_round(numbers[i], TILED_DIGITS) : numbers[i];
        hash = tmxi_hash(hash, tmxi_number_key(number));
    }
    return rule.same_building ? tmxi_hash_text(hash, building) : hash;
}

static bool number_matches(pass rule, double found, double target) {
    return found == target || (rule.rounded && found == tmxi_number_round(target, TILED_DIGITS));
}

static bool geometry_matches(pass rule, const tmxi_object_geometry *found,
                             const tmxi_object_geometry *target) {
    bool same = found->shape == target->shape && found->point_count == target->point_count &&
                number_matches(rule, found->x, target->x) &&
                number_matches(rule, found->y, target->y) &&
                number_matches(rule, found->width, target->width) &&
                number_matches(rule, found->height, target->height);
    for (size_t i = 0; same && i < found->point_count; i++) {
        same = number_matches(rule, found->points[i].x, target->points[i].x) &&
               number_matches(rule, found->points[i].y, target->points[i].y);
    }
    return same;
}

static const char *past_number(const char *text) {
    while (text[0] == '#' && tmxi_is_digit(text[1])) {
        text += 1 + strspn(text + 1, "0123456789");
    }
    return text;
}

/* A material gains or loses its "#2" when another of its name comes or goes, and is still the same.
 */
static bool same_names(const char *one, const char *other) {
    for (; *(one = past_number(one)) == *(other = past_number(other)); one++, other++) {
        if (!*one) {
            return true;
        }
    }
    return false;
}

static bool object_matches(const matcher *state, pass rule, const tmxi_object *object,
                           const tmxi_target_object *target) {
    tmxi_object_geometry geometry = tmxi_geometry_of(object);
    tmxi_object_style style = tmxi_style_of(state->ours, object);
    return geometry_matches(rule, &geometry, &target->geometry) &&
           same_names(style.material, target->style->material) &&
           same_names(style.segments, target->style->segments) &&
           (!rule.same_building || tmxi_same(tmxi_building_of(object), target->building));
}

/* Whether a designer has edited it or refers to it. */
static bool is_precious(const matcher *state, const tmxi_object *object) {
    return tmxi_designer_edit(state->ours, object) ||
           tmxi_table_get(state->referred, (uint64_t)object->id);
}

/* Of two copies of one object, a precious one comes first, then the earlier. */
static bool index_objects(matcher *state, pass rule) {
    for (int worked_on = 0; worked_on <= 1; worked_on++) {
        for (size_t i = state->layer->objects.count; i--;) {
            const tmxi_object *object = &state->layer->objects.items[i];
            if (state->matched[i] || is_precious(state, object) != worked_on) {
                continue;
            }
            const char *building = tmxi_building_of(object);
            if (!building || !tmxi_is_plain(object)) {
                continue;
            }
            tmxi_object_geometry geometry = tmxi_geometry_of(object);
            uint64_t *head = tmxi_table_slot(&state->heads, hash_of(rule, &geometry, building));
            if (!head) {
                return false;
            }
            state->next[i] = *head;
            *head = i + 1;
        }
    }
    return true;
}

static void find_object(matcher *state, pass rule, tmxi_target_object *target) {
    uint64_t link =
        tmxi_table_get(&state->heads, hash_of(rule, &target->geometry, target->building));
    for (; link; link = state->next[link - 1]) {
        size_t index = (size_t)link - 1;
        if (!state->matched[index] &&
            object_matches(state, rule, &state->layer->objects.items[index], target)) {
            state->matched[index] = true;
            target->object = index;
            return;
        }
    }
}

bool tmxi_match(const tmxi_layer *layer, const tmxi_ownership *ours, const tmxi_table *referred,
                tmxi_target_objects *targets, bool *matched) {
    static const pass passes[] = {{.rounded = false, .same_building = true},
                                  {.rounded = true, .same_building = true},
                                  {.rounded = false, .same_building = false},
                                  {.rounded = true, .same_building = false}};
    matcher state = {.layer = layer,
                     .ours = ours,
                     .referred = referred,
                     .next = tmxi_allocate(layer->objects.count, sizeof(uint64_t))};
    state.matched = matched;
    bool ok = state.next != NULL;
    for (size_t p = 0; ok && p < TMXI_COUNT(passes); p++) {
        ok = index_objects(&state, passes[p]);
        for (size_t i = 0; ok && state.heads.count && i < targets->count; i++) {
            if (targets->items[i].object == TMXI_UNMATCHED) {
                find_object(&state, passes[p], &targets->items[i]);
            }
        }
        tmxi_table_free(&state.heads);
    }
    free(state.next);
    return ok;
}

/* Compares by meaning: the editor saves a whole float as an int. */
static bool has_property(const tmxi_object *object, const tmxi_property_change *target) {
    const tmxi_property *found = tmxi_property_find(&object->properties, target->name);
    double numbers[2];
    return found && (tmxi_same(found->value, target->value) ||
                     (target->type == TMXI_FLOAT &&
                      tmxi_number_read(found->value, strlen(found->value), &numbers[0]) &&
                      tmxi_number_read(target->value, strlen(target->value), &numbers[1]) &&
                      numbers[0] == numbers[1]));
}

static bool is_outdated(const tmxi_ownership *ours, const tmxi_object *object,
                        const tmxi_object_style *style, const char *name) {
    for (size_t i = 0; i < style->properties.count; i++) {
        if (tmxi_same(style->properties.items[i].name, name)) {
            return false;
        }
    }
    if (tmxi_same(name, TMXI_BUILDING_PROPERTY)) {
        return false;
    }
    tmxi_object_style old = tmxi_style_of(ours, object);
    return tmxi_is_our_property(ours, &old, name);
}

/* Gives the number of changes, and writes them to `changes` unless that is NULL. */
static size_t find_changes(const tmxi_ownership *ours, const tmxi_object *object,
                           const tmxi_target_object *target, tmxi_property_change *changes) {
    const tmxi_object_style *style = target->style;
    tmxi_property_change change = {
        .name = TMXI_BUILDING_PROPERTY, .type = TMXI_STRING, .value = target->building};
    size_t count = 0;
    for (size_t i = 0; i <= style->properties.count; i++) {
        change = i ? style->properties.items[i - 1] : change;
        if (!object || !has_property(object, &change)) {
            *(changes ? &changes[count] : &change) = change;
            count++;
        }
    }
    for (const tmxi_property *old = object ? object->properties.first : NULL; old;
         old = old->next) {
        if (is_outdated(ours, object, style, old->name)) {
            *(changes ? &changes[count] : &change) = (tmxi_property_change){.name = old->name};
            count++;
        }
    }
    return count;
}

bool tmxi_match_properties(const tmxi_ownership *ours, const tmxi_object *object,
                           const tmxi_target_object *target, tmxi_arena *arena,
                           tmxi_property_changes *changes) {
    size_t count = find_changes(ours, object, target, NULL);
    tmxi_property_change *items = count ? tmxi_arena_allocate(arena, count * sizeof *items) : NULL;
    if (items) {
        tmxi_sort_properties(items, find_changes(ours, object, target, items));
        *changes = (tmxi_property_changes){.items = items, .count = count};
    }
    return items || !count;
}
