#include "extract/names.h"

#include "base/text.h"
#include "extract/inherit.h"

typedef struct {
    tmxi_extractor *extractor;
    tmxi_term_kind kind;
} lister;

static bool add_name(const lister *state, const char *name) {
    return !name || !*name ||
           tmxi_dictionary_slot(&state->extractor->names[state->kind], 0, name) ||
           tmxi_no_memory(state->extractor->error);
}

static bool add_properties(const lister *state, const tmxi_property_stack *stack) {
    bool ok = true;
    for (size_t i = 0; i < stack->count; i++) {
        for (const tmxi_property *property = stack->lists[i]->first; ok && property;
             property = property->next) {
            ok = add_name(state, property->name) && add_name(state, property->member_name);
        }
    }
    return ok;
}

/* `file` is the tileset that holds them, or NULL for the map. */
static bool add_objects(const lister *state, const char *file, const tmxi_objects *objects) {
    bool ok = true;
    for (size_t i = 0; ok && i < objects->count; i++) {
        tmxi_instance instance;
        tmxi_property_stack stack = {0};
        bool is_whole = false;
        ok = tmxi_try_instance(state->extractor, file, &objects->items[i], &instance, &is_whole) &&
             (state->kind == TMXI_TERM_PROPERTY
                  ? tmxi_stack_shape(state->extractor, &instance, &stack) &&
                        add_properties(state, &stack)
                  : add_name(state, state->kind == TMXI_TERM_NAME ? instance.object.name
                                                                  : instance.object.class_name));
    }
    return ok;
}

static bool add_tileset(const lister *state, const tmxi_tileset *tileset) {
    bool ok = true;
    if (state->kind == TMXI_TERM_TERRAIN) {
        for (size_t i = 0; ok && i < tileset->terrains.count; i++) {
            ok = add_name(state, tileset->terrains.items[i].name);
        }
        return ok;
    }
    tmxi_property_stack stack = {0};
    bool of_properties = state->kind == TMXI_TERM_PROPERTY;
    ok = !of_properties ||
         (tmxi_stack_tileset(state->extractor, tileset, &stack) && add_properties(state, &stack));
    for (size_t i = 0; ok && state->kind != TMXI_TERM_NAME && i < tileset->tiles.count; i++) {
        const tmxi_tile *tile = &tileset->tiles.items[i];
        stack = (tmxi_property_stack){0};
        ok = of_properties
                 ? tmxi_stack_tile(state->extractor, tile, &stack) && add_properties(state, &stack)
                 : add_name(state, tile->class_name);
    }
    return ok && add_objects(state, tileset->file, &tileset->shapes);
}

static bool add_layer(const lister *state, const tmxi_layer *layer) {
    tmxi_property_stack stack = {0};
    return layer->is_generated || state->kind == TMXI_TERM_TERRAIN ||
           ((state->kind != TMXI_TERM_PROPERTY ||
             (tmxi_stack_layer(state->extractor, layer, &stack) &&
              add_properties(state, &stack))) &&
            add_objects(state, NULL, &layer->objects));
}

static bool add_all(const lister *state) {
    tmxi_extractor *extractor = state->extractor;
    const tmxi_map *map = extractor->map;
    const tmxi_rules *materials = &extractor->options->rules[TMXI_MATERIAL];
    bool ok = true;
    for (size_t i = 0; ok && i < map->tilesets.count; i++) {
        const tmxi_tileset *entry = &map->tilesets.items[i];
        tmxi_tile_ref first;
        ok = tmxi_find_tile(extractor, entry, entry->first_gid, &first) &&
             (!first.tileset || add_tileset(state, first.tileset));
    }
    for (const tmxi_layer *layer = map->first_layer; ok && layer; layer = layer->next) {
        ok = add_layer(state, layer);
    }
    for (size_t i = 0; ok && state->kind == TMXI_TERM_PROPERTY && i < materials->count; i++) {
        tmxi_property_stack stack = {0};
        tmxi_stack_add(&stack, &materials->items[i].keys);
        ok = add_properties(state, &stack);
    }
    return ok;
}

bool tmxi_list_names(tmxi_extractor *state, tmxi_term_kind kind, const tmxi_dictionary **names) {
    const char *first_class = state->first_class;
    *names = &state->names[kind];
    state->has_names[kind] = state->has_names[kind] || add_all(&(lister){state, kind});
    state->first_class = first_class; /* No hint for a class that is only listed. */
    return state->has_names[kind];
}

bool tmxi_has_name(const tmxi_dictionary *names, const char *pattern, bool ignores_case) {
    bool has = false;
    for (size_t i = 0; !has && i < names->entries.count; i++) {
        has = tmxi_text_matches(pattern, names->entries.items[i].key, ignores_case);
    }
    return has;
}
