/* The result is put together from the sides' own text, so it keeps what the model does not know.
 * A layer or an object is its lists, of properties and of objects, and the "shell" around them. */
#include "update/merge.h"

#include <assert.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "update/ownership.h"

#define NEITHER TMXI_SIDE_COUNT

/* A layer, an object or a property, on one side. */
typedef struct {
    const tmxi_source *source;
    tmxi_span span;
    size_t lead;  /* Where the blank space and the comments before it begin. */
    uint64_t key; /* The same on all sides, and unique in its list. */
    const tmxi_layer *layer;
    const tmxi_object *object;
    const tmxi_property *property;
} item;

/* One item on each side; NULL where it is missing. */
typedef struct {
    const item *on[TMXI_SIDE_COUNT];
} triple;

typedef struct {
    TMXI_ARRAY(item) items;
    tmxi_table indices; /* By key: an index plus 1. */
    tmxi_table copies;  /* How many items asked for each key. */
} list;

typedef struct {
    const tmxi_sides *sides;
    const tmxi_layer *layers[TMXI_SIDE_COUNT];
    tmxi_ownership ownership[TMXI_BASE];
    bool records_differ;                /* The sides know different materials. */
    tmxi_buffer *out;                   /* Any lack of memory sets its `failed`. */
    const tmxi_object *clashing_object; /* What cannot be merged; else it is the layer. */
    const char *clashing_property;
} merger;

/* A list that is being written. */
typedef struct {
    merger *state;
    triple owner;
    size_t start; /* In the output. */
} list_writer;

static uint64_t hash_span(uint64_t hash, const tmxi_source *source, size_t start, size_t end) {
    const char *text = source->bytes.data;
    end = tmxi_source_back_over_space(source, end);
    for (const char *at = tmxi_skip_space(text + start, text + end); at < text + end; at++) {
        hash = tmxi_hash(hash, (unsigned char)*at);
    }
    return hash;
}

static uint64_t hash_item(const item *whole) {
    return hash_span(1, whole->source, whole->span.start, whole->span.end);
}

/* The side to take if at most one differs from the base; else NEITHER. */
static tmxi_side changed_side(triple versions, uint64_t (*hash)(const item *)) {
    uint64_t ours = hash(versions.on[TMXI_OURS]);
    uint64_t theirs = hash(versions.on[TMXI_THEIRS]);
    const item *base = versions.on[TMXI_BASE];
    if (ours == theirs || (base && hash(base) == theirs)) {
        return TMXI_OURS;
    }
    return base && hash(base) == ours ? TMXI_THEIRS : NEITHER;
}

/* Whether the other side has deleted an item that this side has left as it was. */
static bool is_deleted(triple versions, tmxi_side side) {
    const item *base = versions.on[TMXI_BASE];
    return base && hash_item(base) == hash_item(versions.on[side]);
}

static void put_text(const merger *state, const item *of, size_t start, size_t end) {
    tmxi_put_bytes(state->out, of->source->bytes.data + start, end - start);
}

static void put_lead(const list_writer *writer, const item *next) {
    bool is_first = writer->state->out->size == writer->start;
    tmxi_put(writer->state->out, !is_first && tmxi_source_is_json(next->source) ? "," : "");
    put_text(writer->state, next, next->lead, next->span.start);
}

static void put_item(const list_writer *writer, const item *whole) {
    put_lead(writer, whole);
    put_text(writer->state, whole, whole->span.start, whole->span.end);
}

static void add_item(const merger *state, list *to, item added) {
    added.lead = to->items.count && !tmxi_source_is_json(added.source)
                     ? to->items.items[to->items.count - 1].span.end
                     : tmxi_source_back_over_space(added.source, added.span.start);
    uint64_t *copies = tmxi_table_slot(&to->copies, added.key);
    added.key = copies ? tmxi_hash(added.key, ++*copies) : 0;
    state->out->failed |= !copies || !TMXI_PUSH(to->items, added) ||
                          !tmxi_table_set(&to->indices, added.key, to->items.count);
}

static triple find_triple(const list lists[TMXI_SIDE_COUNT], uint64_t key) {
    triple found = {0};
    for (tmxi_side side = 0; side < TMXI_SIDE_COUNT; side++) {
        uint64_t index = tmxi_table_get(&lists[side].indices, key);
        found.on[side] = index ? &lists[side].items.items[index - 1] : NULL;
    }
    return found;
}

/* Keeps our order, and puts what only they have before the item that follows it there. Frees the
 * lists. */
static bool merge_lists(merger *state, triple owner, list lists[TMXI_SIDE_COUNT],
                        bool (*merge_item)(const list_writer *writer, triple versions)) {
    list_writer writer = {.state = state, .owner = owner, .start = state->out->size};
    const list *ours = &lists[TMXI_OURS];
    const list *theirs = &lists[TMXI_THEIRS];
    bool ok = !state->out->failed;
    for (size_t i = 0, passed = 0; ok && i <= ours->items.count; i++) {
        bool is_end = i == ours->items.count;
        uint64_t key = is_end ? 0 : ours->items.items[i].key;
        uint64_t until = is_end ? theirs->items.count : tmxi_table_get(&theirs->indices, key);
        for (; ok && passed < until; passed++) {
            triple versions = find_triple(lists, theirs->items.items[passed].key);
            ok = versions.on[TMXI_OURS] || merge_item(&writer, versions);
        }
        ok = ok && (is_end || merge_item(&writer, find_triple(lists, key)));
    }
    for (tmxi_side side = 0; side < TMXI_SIDE_COUNT; side++) {
        free(lists[side].items.items);
        tmxi_table_free(&lists[side].indices);
        tmxi_table_free(&lists[side].copies);
    }
    return ok;
}

/* ---- Properties ---- */

static const tmxi_properties *properties_of(const item *owner) {
    return owner->object ? &owner->object->properties : &owner->layer->properties;
}

/* Whether the next update sets the property anyway. */
static bool is_derived(const list_writer *writer, const char *name) {
    const tmxi_object *object = writer->owner.on[TMXI_OURS]->object;
    if (!object) {
        return tmxi_same(name, TMXI_MATERIALS_RECORD);
    }
    const tmxi_ownership *ours = &writer->state->ownership[TMXI_OURS];
    tmxi_object_style style = tmxi_style_of(ours, object);
    return tmxi_building_of(object) && tmxi_is_our_property(ours, &style, name);
}

static bool merge_property(const list_writer *writer, triple versions) {
    const item *ours = versions.on[TMXI_OURS];
    const item *theirs = versions.on[TMXI_THEIRS];
    assert(ours || theirs);
    tmxi_side side = ours ? TMXI_OURS : TMXI_THEIRS;
    if (ours && theirs) {
        const tmxi_property *property = ours->property;
        side = changed_side(versions, hash_item);
        if (side == NEITHER && !is_derived(writer, property->name) &&
            (property->is_compound || !tmxi_same(property->value, theirs->property->value))) {
            writer->state->clashing_property = property->name;
            return false;
        }
    } else if (is_deleted(versions, side)) {
        return true;
    }
    put_item(writer, versions.on[side == NEITHER ? TMXI_OURS : side]);
    return true;
}

static bool merge_properties(merger *state, triple owner) {
    list lists[TMXI_SIDE_COUNT] = {0};
    for (tmxi_side side = 0; side < TMXI_SIDE_COUNT; side++) {
        const item *of = owner.on[side];
        for (const tmxi_property *property = of ? properties_of(of)->first : NULL; property;
             property = property->next) {
            add_item(state, &lists[side],
                     (item){.source = of->source,
                            .span = property->span,
                            .key = tmxi_hash_text(0, property->name),
                            .property = property});
        }
    }
    return merge_lists(state, owner, lists, merge_property);
}

/* ---- Shells ---- */

static tmxi_span list_span(const item *owner, size_t start, size_t end) {
    return (tmxi_span){.start = tmxi_source_back_over_space(owner->source, start), .end = end};
}

/* Where the items of each list stand, or would. A list that has no place is empty, at the end. */
static tmxi_span properties_span(const item *owner) {
    const tmxi_properties *properties = properties_of(owner);
    return properties->first
               ? list_span(owner, properties->first->span.start, properties->last->span.end)
               : (tmxi_span){.start = owner->span.end, .end = owner->span.end};
}

static tmxi_span objects_span(const item *owner) {
    const tmxi_layer *layer = owner->layer;
    const char *text = owner->source->bytes.data;
    size_t at = owner->span.end;
    if (layer && layer->objects.count) {
        return list_span(owner, layer->objects.items[0].span.start,
                         layer->objects.items[layer->objects.count - 1].span.end);
    }
    if (layer && !tmxi_source_is_json(owner->source)) {
        while (text[--at] != '<') {
        }
        at = tmxi_source_back_over_space(owner->source, at);
    } else if (layer && layer->json_objects.end && text[layer->json_objects.start] == '[') {
        at = layer->json_objects.start + 1;
    }
    return (tmxi_span){.start = at, .end = at};
}

typedef struct {
    tmxi_span lists[2]; /* In the order of the text. */
    size_t objects_index;
} shell;

static shell shell_of(const item *owner) {
    tmxi_span properties = properties_span(owner);
    tmxi_span objects = objects_span(owner);
    return objects.start < properties.start
               ? (shell){.lists = {objects, properties}, .objects_index = 0}
               : (shell){.lists = {properties, objects}, .objects_index = 1};
}

static uint64_t hash_shell(const item *owner) {
    shell parts = shell_of(owner);
    uint64_t hash = hash_span(1, owner->source, owner->span.start, parts.lists[0].start);
    hash = hash_span(hash, owner->source, parts.lists[0].end, parts.lists[1].start);
    return hash_span(hash, owner->source, parts.lists[1].end, owner->span.end);
}

static uint64_t hash_geometry(const tmxi_object *object) {
    const double numbers[] = {object->x,        object->y,     object->width, object->height,
                              object->rotation, object->shape, object->gid};
    uint64_t hash = tmxi_hash_text(0, object->template_path);
    for (size_t i = 0; i < TMXI_COUNT(numbers); i++) {
        hash = tmxi_hash(hash, tmxi_number_key(numbers[i]));
    }
    for (size_t i = 0; i < object->point_count; i++) {
        hash = tmxi_hash(hash, tmxi_number_key(object->points[i].x));
        hash = tmxi_hash(hash, tmxi_number_key(object->points[i].y));
    }
    return hash;
}

static bool covers_text(const char *one, const char *other) {
    return !*other || tmxi_same(one, other);
}

/* Whether taking one shell loses no name, class or shape of the other. The shape of a generated
 * object is no loss, for the next update sets it. */
static bool covers(const item *one, const item *other) {
    if (one->layer) {
        return tmxi_same(one->layer->name, other->layer->name) &&
               covers_text(one->layer->class_name, other->layer->class_name);
    }
    bool are_generated = tmxi_building_of(one->object) && tmxi_building_of(other->object);
    return covers_text(one->object->name,
                       are_generated ? tmxi_designers_name(other->object) : other->object->name) &&
           covers_text(one->object->class_name, other->object->class_name) &&
           (one->object->properties.first || !other->object->properties.first) &&
           (are_generated || hash_geometry(one->object) == hash_geometry(other->object));
}

static bool merge_objects(merger *state, triple owner);

static bool merge_shell(merger *state, triple owner) {
    tmxi_side side = changed_side(owner, hash_shell);
    for (tmxi_side one = TMXI_OURS; side == NEITHER && one < TMXI_BASE; one++) {
        side = covers(owner.on[one], owner.on[!one]) ? one : NEITHER;
    }
    const item *chosen = owner.on[side == NEITHER ? TMXI_OURS : side];
    shell parts = shell_of(chosen);
    bool ok = side != NEITHER && parts.lists[0].end <= parts.lists[1].start;
    size_t copied = chosen->span.start;
    for (size_t i = 0; ok && i < TMXI_COUNT(parts.lists); i++) {
        put_text(state, chosen, copied, parts.lists[i].start);
        copied = parts.lists[i].end;
        size_t size = state->out->size;
        ok = i == parts.objects_index ? !chosen->layer || merge_objects(state, owner)
                                      : merge_properties(state, owner);
        ok = ok && (copied < chosen->span.end || state->out->size == size);
    }
    put_text(state, chosen, copied, chosen->span.end);
    return ok;
}

/* ---- Objects ---- */

/* For an object that only one side has. A plain generated one is kept for the sake of its id, but
 * not if the merged layer may not know its material: it would look like a designer's work. */
static bool stays(const merger *state, triple versions, tmxi_side side) {
    const tmxi_object *object = versions.on[side]->object;
    const tmxi_ownership *ours = &state->ownership[side];
    bool is_generated = tmxi_building_of(object);
    if (is_generated && tmxi_table_get(&state->sides->referred[side], (uint64_t)object->id)) {
        return true;
    }
    if (!is_generated || tmxi_designer_edit(ours, object)) {
        return !is_deleted(versions, side);
    }
    return !versions.on[TMXI_BASE] &&
           !(state->records_differ && *tmxi_style_of(ours, object).material);
}

static bool merge_object(const list_writer *writer, triple versions) {
    merger *state = writer->state;
    const item *ours = versions.on[TMXI_OURS];
    const item *theirs = versions.on[TMXI_THEIRS];
    tmxi_side side = ours ? TMXI_OURS : TMXI_THEIRS;
    if (!ours || !theirs) {
        if (stays(state, versions, side)) {
            put_item(writer, versions.on[side]);
        }
        return true;
    }
    if ((side = changed_side(versions, hash_item)) != NEITHER) {
        put_item(writer, versions.on[side]);
        return true;
    }
    size_t size = state->out->size;
    put_lead(writer, ours);
    if (merge_shell(state, versions)) {
        return true;
    }
    if (versions.on[TMXI_BASE] || tmxi_building_of(ours->object)) {
        state->clashing_object = ours->object;
        return false;
    }
    /* Each designer may have drawn one there. */
    state->out->size = size;
    state->clashing_property = NULL;
    put_item(writer, ours);
    put_item(writer, theirs);
    return true;
}

static uint64_t id_key(const tmxi_object *object) {
    return 2 * (uint64_t)object->id + (tmxi_building_of(object) != NULL);
}

/* Both branches hand out the same new ids. So an id alone tells an object only if the base has it,
 * and no side has it twice; otherwise the geometry must agree too. */
static bool merge_objects(merger *state, triple owner) {
    tmxi_table counts[TMXI_SIDE_COUNT] = {0};
    list lists[TMXI_SIDE_COUNT] = {0};
    for (tmxi_side side = 0; side < TMXI_SIDE_COUNT; side++) {
        for (size_t i = 0; owner.on[side] && i < owner.on[side]->layer->objects.count; i++) {
            uint64_t key = id_key(&owner.on[side]->layer->objects.items[i]);
            state->out->failed |=
                !tmxi_table_set(&counts[side], key, tmxi_table_get(&counts[side], key) + 1);
        }
    }
    for (tmxi_side side = 0; side < TMXI_SIDE_COUNT; side++) {
        for (size_t i = 0; owner.on[side] && i < owner.on[side]->layer->objects.count; i++) {
            const tmxi_object *object = &owner.on[side]->layer->objects.items[i];
            uint64_t key = id_key(object);
            bool is_old = object->id && tmxi_table_get(&counts[TMXI_BASE], key) == 1 &&
                          tmxi_table_get(&counts[TMXI_OURS], key) <= 1 &&
                          tmxi_table_get(&counts[TMXI_THEIRS], key) <= 1;
            add_item(state, &lists[side],
                     (item){.source = owner.on[side]->source,
                            .span = object->span,
                            .key = tmxi_hash(is_old ? 0 : hash_geometry(object), key),
                            .object = object});
        }
    }
    for (tmxi_side side = 0; side < TMXI_SIDE_COUNT; side++) {
        tmxi_table_free(&counts[side]);
    }
    return merge_lists(state, owner, lists, merge_object);
}

/* ---- The layer ---- */

static void read_records(merger *state) {
    const tmxi_geometry none = {.materials = &(tmxc_material){0}};
    const char *records[TMXI_BASE];
    for (tmxi_side side = TMXI_OURS; side < TMXI_BASE; side++) {
        const tmxi_layer *layer = state->layers[side];
        tmxi_arena arena = {0};
        state->out->failed |=
            !tmxi_find_ownership(layer, &none, &arena, &state->ownership[side], &records[side]);
        tmxi_arena_free(&arena);
        const tmxi_property *record = tmxi_property_find(&layer->properties, TMXI_MATERIALS_RECORD);
        records[side] = record ? record->value : "";
    }
    state->records_differ = !tmxi_same(records[TMXI_OURS], records[TMXI_THEIRS]);
}

static bool report_clash(const merger *state, tmxc_error *error) {
    const char *layer = state->layers[TMXI_OURS]->name;
    const tmxi_object *object = state->clashing_object;
    tmxi_buffer what = {0};
    if (state->clashing_property) {
        tmxi_put_format(&what, "property \"%.200s\" of ", state->clashing_property);
    }
    if (object) {
        tmxi_put_format(&what, "object %d of ", object->id);
    }
    tmxi_error_set(error,
                   TMXI_ABOUT(TMXI_MERGE_CONFLICT,
                              .file = state->sides->maps[TMXI_OURS]->source.name, .layer = layer,
                              .object = object ? object->id : 0),
                   "the two sides of the merge disagree on %slayer \"%.200s\"; settle that by hand",
                   tmxi_buffer_text(&what), layer);
    tmxi_error_free_text(error, &what);
    return false;
}

static bool merge_layer(const tmxi_sides *sides, const tmxi_layer *any, tmxi_buffer *out,
                        tmxc_error *error) {
    merger state = {.sides = sides, .out = out};
    item layers[TMXI_SIDE_COUNT];
    triple owner = {0};
    for (tmxi_side side = 0; side < TMXI_SIDE_COUNT; side++) {
        const tmxi_layer *layer = state.layers[side] = tmxi_counterpart(sides, side, any);
        if (layer) {
            layers[side] =
                (item){.source = &sides->maps[side]->source, .span = layer->span, .layer = layer};
            owner.on[side] = &layers[side];
        }
    }
    assert(owner.on[TMXI_OURS] && owner.on[TMXI_THEIRS]);
    read_records(&state);
    bool ok = merge_shell(&state, owner);
    tmxi_dictionary_free(&state.ownership[TMXI_OURS]);
    tmxi_dictionary_free(&state.ownership[TMXI_THEIRS]);
    return out->failed ? tmxi_no_memory(error) : ok || report_clash(&state, error);
}

bool tmxi_merge_part(const tmxi_sides *sides, const tmxi_part *part, tmxi_buffer *out,
                     tmxc_error *error) {
    if (part->layer) {
        return merge_layer(sides, part->layer, out, error);
    }
    int32_t highest = 1;
    for (tmxi_side side = TMXI_OURS; side < TMXI_BASE; side++) {
        const tmxi_map *map = sides->maps[side];
        int32_t next = part->kind == TMXI_NEXT_LAYER_ID ? map->next_layer_id : map->next_object_id;
        highest = next > highest ? next : highest;
    }
    tmxi_put_integer(out, highest);
    return true;
}
