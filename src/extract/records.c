#include "extract/records.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "extract/inherit.h"
#include "tiled/placement.h"

/* Each instance of a template or class repeats all that it inherits. */
enum { MAX_RECORD_BYTES = 1 << 29 };

typedef struct {
    const tmxi_property *property;
    size_t rank; /* Of those that share a name, the lowest wins. */
} candidate;

/* One record in the making. Its functions give false when memory is out. */
typedef struct {
    tmxi_extractor *extractor;
    const tmxi_layer *layer;
    TMXI_ARRAY(candidate) sorted; /* By name, so members come after their class. */
    tmxc_property *properties;
    tmxi_field *fields;
    tmxi_record *record;
} recorder;

static bool has_area(const tmxi_object *object) {
    if (object->shape != TMXI_POLYGON) {
        return object->shape != TMXI_POINT && object->shape != TMXI_TEXT && object->width != 0 &&
               object->height != 0;
    }
    tmxi_point way = {0, 0};
    for (size_t i = 1; i < object->point_count; i++) {
        tmxi_point next = tmxi_minus(object->points[i], object->points[0]);
        if (tmxi_cross(way, next) != 0) {
            return true;
        }
        way = next.x != 0 || next.y != 0 ? next : way;
    }
    return false;
}

bool tmxi_is_point(const tmxi_extractor *state, const tmxi_thing *thing) {
    const tmxi_object *object = &thing->object->object;
    return state->options->object_data && !thing->tile && object->shape != TMXI_POLYLINE &&
           !has_area(object);
}

/* What Tiled shows for the object: nothing of its layer, its tileset or a material. */
static bool stack_properties(tmxi_extractor *state, const tmxi_thing *thing,
                             tmxi_property_stack *stack) {
    tmxi_tile_ref tile = {.tile = thing->tile ? thing->tile->tile : NULL};
    tmxi_thing alone = {.object = thing->object, .tile = thing->tile ? &tile : NULL};
    return tmxi_stack_object(state, thing->object, stack) &&
           tmxi_stack_under(state, &alone, NULL, stack);
}

static int by_name_and_rank(const void *first, const void *second) {
    const candidate *one = first;
    const candidate *other = second;
    int order = strcmp(one->property->name, other->property->name);
    return order ? order : (one->rank > other->rank) - (one->rank < other->rank);
}

/* Within a list, the last of a name wins, as in Tiled. */
static bool sort_properties(recorder *state, const tmxi_property_stack *stack) {
    size_t rank = 0;
    for (size_t i = stack->count; i--;) {
        for (const tmxi_property *item = stack->lists[i]->first; item; item = item->next) {
            if (!TMXI_PUSH(state->sorted, (candidate){.property = item, .rank = --rank})) {
                return false;
            }
        }
    }
    candidate *items = state->sorted.items;
    if (items) {
        qsort(items, state->sorted.count, sizeof *items, by_name_and_rank);
    }
    const char *last = NULL;
    size_t kept = 0;
    for (size_t i = 0; items && i < state->sorted.count; i++) {
        if (!last || !tmxi_same(last, items[i].property->name)) {
            last = items[i].property->name;
            items[kept++] = items[i];
        }
    }
    state->sorted.count = kept;
    return true;
}

static void *allocate(const recorder *state, size_t size) {
    state->extractor->record_bytes += size;
    return tmxi_arena_allocate(&state->extractor->solids->arena, size);
}

static const char *keep(const recorder *state, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = allocate(state, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

static bool add_value(recorder *state, const tmxi_property *from, tmxi_field *field) {
    tmxc_property *property = &state->properties[state->record->data.property_count++];
    const char *value = from->value;
    char spelling[TMXI_NUMBER_SIZE + 1] = "";
    double number = 0;
    if (from->type == TMXI_BOOL) {
        property->type = TMXC_VALUE_BOOL;
        value = tmxi_property_is_true(from) ? "true" : "false";
    } else if (from->type == TMXI_FLOAT && tmxi_number_read(value, strlen(value), &number)) {
        property->type = TMXC_VALUE_NUMBER;
        tmxi_number_write(spelling, number);
        value = spelling;
    }
    field->value = property;
    return (property->name = from->member_name ? keep(state, from->name) : field->name) &&
           (property->value = keep(state, value));
}

static bool warn_of_list(const recorder *state, const tmxi_property *list) {
    return tmxi_warn_once(&state->extractor->map->reporter, &state->extractor->warned,
                          TMXI_ABOUT(TMXI_BAD_PROPERTY, .layer = state->layer->name,
                                     .object = state->record->data.id),
                          "property %.100s on layer \"%.200s\" is a list, which is left out of the "
                          "objects' data; to keep it, make it text or a class",
                          list->name, state->layer->name);
}

/* Adds the members of the class whose path is `owner`, which come from `first` on; or with NULL,
 * the properties themselves. */
static bool add_fields(recorder *state, const char *owner, size_t first, size_t depth) {
    size_t size = owner ? strlen(owner) : 0;
    bool ok = true;
    for (size_t i = first; ok && i < state->sorted.count; i++) {
        const tmxi_property *property = state->sorted.items[i].property;
        const char *name = property->member_name ? property->member_name : property->name;
        if (owner && !tmxi_starts_with(property->name, owner)) {
            break;
        }
        if (owner ? !property->member_name || property->name[size] != '.' ||
                        !tmxi_same(property->name + size + 1, name)
                  : property->member_name != NULL) {
            continue;
        }
        if (property->is_compound && !property->members && !property->custom_type) {
            ok = warn_of_list(state, property);
            continue;
        }
        tmxi_field *field = &state->fields[state->record->field_count++];
        *field = (tmxi_field){.name = keep(state, name), .depth = depth};
        ok = field->name &&
             (property->is_compound ? add_fields(state, property->name, i + 1, depth + 1)
                                    : add_value(state, property, field));
    }
    return ok;
}

static bool make_record(recorder *state, const tmxi_object *object,
                        const tmxi_property_stack *stack) {
    tmxi_affine projection = tmxi_map_projection(state->extractor->map);
    tmxi_point place = tmxi_plus(tmxi_apply(&projection, (tmxi_point){object->x, object->y}),
                                 tmxi_layer_offset(state->layer));
    if (!sort_properties(state, stack) ||
        !(state->properties = allocate(state, state->sorted.count * sizeof(tmxc_property))) ||
        !(state->fields = allocate(state, state->sorted.count * sizeof(tmxi_field))) ||
        !(state->record = allocate(state, sizeof(tmxi_record)))) {
        return false;
    }
    tmxi_buffer path = {0};
    tmxi_layer_path(state->layer, &path);
    tmxc_object *data = &state->record->data;
    *data = (tmxc_object){.id = object->id,
                          .name = keep(state, object->name),
                          .class_name = keep(state, stack->class_name ? stack->class_name : ""),
                          .layer = keep(state, tmxi_buffer_text(&path)),
                          .x = tmxi_quantize(place.x),
                          .y = tmxi_quantize(place.y),
                          .properties = state->properties};
    state->record->fields = state->fields;
    bool ok = data->name && data->class_name && data->layer && !path.failed;
    tmxi_buffer_free(&path);
    return ok && add_fields(state, NULL, 0, 0);
}

static bool check_limits(const recorder *state, const tmxi_object *object) {
    tmxi_extractor *extractor = state->extractor;
    const tmxi_subject *subject = TMXI_ABOUT(TMXI_OVER_LIMIT, .file = extractor->map->source.name,
                                             .layer = state->layer->name, .object = object->id);
    if (!(fabs(state->record->data.x) <= TMXI_FARTHEST &&
          fabs(state->record->data.y) <= TMXI_FARTHEST)) {
        return TMXI_FAIL_ABOUT(
            extractor->error, subject,
            "object %d of layer \"%.200s\" is over the limit of %.0f pixels from "
            "0,0; move it closer",
            object->id, state->layer->name, TMXI_FARTHEST);
    }
    return extractor->record_bytes <= MAX_RECORD_BYTES ||
           TMXI_FAIL_ABOUT(
               extractor->error, subject,
               "with object %d of layer \"%.200s\", the objects' data is over the limit "
               "of %d bytes; choose fewer objects, or shorten their properties",
               object->id, state->layer->name, MAX_RECORD_BYTES);
}

bool tmxi_add_record(tmxi_extractor *state, const tmxi_thing *thing, const tmxi_record **made) {
    if (!state->options->object_data) {
        return true;
    }
    tmxi_property_stack stack = {0};
    if (!stack_properties(state, thing, &stack)) {
        return false;
    }
    recorder work = {.extractor = state, .layer = thing->layer};
    bool ok = make_record(&work, &thing->object->object, &stack) &&
              tmxi_records_add(&state->solids->records, work.record);
    free(work.sorted.items);
    if (!ok) {
        return tmxi_no_memory(state->error);
    }
    work.record->is_point = !made;
    if (made) {
        *made = work.record;
    }
    return check_limits(&work, &thing->object->object);
}

bool tmxi_record_edits(tmxi_extractor *state) {
    bool ok = true;
    for (size_t i = 0; ok && i < state->edits->count; i++) {
        const tmxi_object *object = &state->edits->items[i];
        tmxi_instance instance = {
            .object = *object, .properties = {&object->properties}, .list_count = 1};
        const tmxi_record *unused = NULL;
        tmxi_thing thing = {.layer = state->generated, .object = &instance};
        ok = tmxi_add_record(state, &thing, &unused);
    }
    return ok;
}
