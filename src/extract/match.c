#include "extract/match.h"

#include "base/text.h"
#include "extract/inherit.h"
#include "extract/names.h"
#include "tiled/layer_names.h"
#include "tiled/terrains.h"

_Static_assert(TMXI_SETTING_COUNT <= 64, "each setting has a bit");

static bool has_tileset(tmxi_extractor *state, const char *name, bool *has) {
    bool ok = true;
    for (size_t i = 0; ok && !*has && i < state->map->tilesets.count; i++) {
        const tmxi_tileset *entry = &state->map->tilesets.items[i];
        tmxi_tile_ref first;
        ok = tmxi_find_tile(state, entry, entry->first_gid, &first);
        *has = ok && first.tileset && tmxi_text_matches(name, first.tileset->name, true);
    }
    return ok;
}

static bool bind_term(tmxi_extractor *state, const tmxi_term *term, tmxi_bound_term *bound) {
    bound->term = term;
    if (term->kind != TMXI_TERM_LAYER) {
        return true;
    }
    bound->layers = tmxi_arena_allocate(&state->arena, state->map->layer_count + 1);
    return (bound->layers &&
            tmxi_find_layers_within(state->map, term->name, bound->layers, &bound->has_layer)) ||
           tmxi_no_memory(state->error);
}

/* A material could always name a tileset that the map lacks, so there a fault is only warned of. */
static bool bind_rule(tmxi_extractor *state, tmxi_setting_id id, const tmxi_rule *rule,
                      tmxi_bound_rule *bound) {
    const tmxi_selector *selector = &rule->selector;
    bool is_tiles = false;
    if (selector->as_tiles && !has_tileset(state, selector->as_tiles->name, &is_tiles)) {
        return false;
    }
    if (selector->fault && !is_tiles && id != TMXI_MATERIAL) {
        return tmxi_rule_refuse(rule, selector->fault, state->error);
    }
    bound->fault = is_tiles ? NULL : selector->fault;
    is_tiles |= selector->fault != NULL;
    bound->count = is_tiles ? 1 : selector->count;
    bound->terms = tmxi_arena_allocate(&state->arena, (bound->count + 1) * sizeof *bound->terms);
    bool ok = bound->terms || tmxi_no_memory(state->error);
    for (size_t i = 0; ok && i < bound->count; i++) {
        ok =
            bind_term(state, is_tiles ? selector->as_tiles : &selector->terms[i], &bound->terms[i]);
    }
    return ok;
}

bool tmxi_bind_rules(tmxi_extractor *state) {
    bool ok = true;
    for (tmxi_setting_id id = 0; ok && id < TMXI_SETTING_COUNT; id++) {
        const tmxi_rules *rules = &state->options->rules[id];
        if (rules->count) {
            state->rules[id] =
                tmxi_arena_allocate(&state->arena, rules->count * sizeof(tmxi_bound_rule));
            ok = state->rules[id] || tmxi_no_memory(state->error);
        }
        for (size_t i = 0; ok && i < rules->count; i++) {
            ok = bind_rule(state, id, &rules->items[i], &state->rules[id][i]);
        }
    }
    return ok;
}

const char *tmxi_class_of(const tmxi_thing *thing) {
    const char *own = thing->object ? thing->object->object.class_name : "";
    return !*own && thing->tile && thing->tile->tile ? thing->tile->tile->class_name : own;
}

bool tmxi_stack_under(tmxi_extractor *state, const tmxi_thing *thing, const tmxi_rule *material,
                      tmxi_property_stack *stack) {
    static const tmxi_tile_ref no_tile;
    tmxi_property_stack defaults = {0};
    return (!thing->object ||
            tmxi_stack_class(state, tmxi_class_of(thing), TMXI_FOR_OBJECT, &defaults)) &&
           tmxi_stack_placed_tile(state, thing->tile ? thing->tile : &no_tile, thing->layer,
                                  &defaults, material, stack);
}

/* The map's names are listed only if one turns up that differs in nothing but its case. */
static bool match_name(tmxi_extractor *state, tmxi_bound_term *bound, const char *name,
                       bool *matches) {
    const tmxi_term *term = bound->term;
    if (*matches || !*name || !tmxi_text_matches(term->name, name, true)) {
        return true;
    }
    if (term->ignores_case || tmxi_text_matches(term->name, name, false)) {
        return *matches = true;
    }
    if (!bound->knows_case) {
        const tmxi_dictionary *names = NULL;
        if (!tmxi_list_names(state, term->kind, &names)) {
            return false;
        }
        bound->knows_case = true;
        bound->has_exact = tmxi_has_name(names, term->name, false);
    }
    *matches = !bound->has_exact;
    return true;
}

static bool stack_thing(tmxi_extractor *state, tmxi_setting_id id, const tmxi_thing *thing,
                        tmxi_property_stack *stack) {
    const tmxi_rule *material = NULL;
    return (id == TMXI_MATERIAL || tmxi_find_rule(state, TMXI_MATERIAL, thing, &material)) &&
           (!thing->object || tmxi_stack_object(state, thing->object, stack)) &&
           (!thing->shape || tmxi_stack_shape(state, thing->shape, stack)) &&
           tmxi_stack_under(state, thing, material, stack);
}

/* Of several properties with one name, only the nearest counts. */
static bool is_hidden(const tmxi_property_stack *stack, size_t list, const char *name) {
    bool hidden = false;
    for (size_t i = 0; !hidden && i < list; i++) {
        hidden = tmxi_find_key(stack->lists[i], name) != NULL;
    }
    return hidden;
}

/* A member of a class-typed property has two names: its path, and its own. */
static bool match_property(tmxi_extractor *state, tmxi_setting_id id, tmxi_bound_term *bound,
                           const tmxi_thing *thing, bool *holds) {
    tmxi_property_stack stack = {0};
    bool ok = stack_thing(state, id, thing, &stack);
    for (size_t i = 0; i < stack.count; i++) {
        for (const tmxi_property *property = stack.lists[i]->first; ok && !*holds && property;
             property = property->next) {
            const char *names[] = {property->name, property->member_name};
            for (size_t n = 0; ok && !*holds && n < TMXI_COUNT(names) && names[n]; n++) {
                ok = match_name(state, bound, names[n], holds);
                *holds = *holds && tmxi_term_has_value(bound->term, property) &&
                         !is_hidden(&stack, i, names[n]);
            }
        }
    }
    return ok;
}

static bool match_terrain(tmxi_extractor *state, tmxi_bound_term *bound, const tmxi_tile_ref *tile,
                          bool *holds) {
    bool ok = true;
    size_t next = 0;
    for (const char *name; ok && (name = tmxi_next_terrain(tile->tileset, tile->id, &next));) {
        ok = match_name(state, bound, name, holds);
    }
    return ok;
}

static bool needs_tileset(const tmxi_term *term, const tmxi_thing *thing) {
    switch (term->kind) {
    case TMXI_TERM_LAYER:
    case TMXI_TERM_MAP:
        return false;
    case TMXI_TERM_TILES:
        return term->name != NULL;
    case TMXI_TERM_CLASS:
        return !thing->object || !*thing->object->object.class_name;
    default:
        return true;
    }
}

bool tmxi_term_holds(tmxi_extractor *state, tmxi_setting_id id, tmxi_bound_term *bound,
                     const tmxi_thing *thing, bool *holds) {
    const tmxi_term *term = bound->term;
    const tmxi_tile_ref *tile = thing->tile;
    const tmxi_object *shape = thing->shape ? &thing->shape->object : NULL;
    *holds = false;
    if (tile && needs_tileset(term, thing) && !tmxi_require_for(state, tile, id)) {
        return false;
    }
    switch (term->kind) {
    case TMXI_TERM_LAYER:
        *holds = thing->layer && bound->layers[thing->layer->index];
        return true;
    case TMXI_TERM_CLASS:
        return match_name(state, bound, tmxi_class_of(thing), holds) &&
               (!shape || match_name(state, bound, shape->class_name, holds));
    case TMXI_TERM_NAME:
        return (!thing->object || match_name(state, bound, thing->object->object.name, holds)) &&
               (!shape || match_name(state, bound, shape->name, holds));
    case TMXI_TERM_PROPERTY:
        return match_property(state, id, bound, thing, holds);
    case TMXI_TERM_TERRAIN:
        return !tile || !tile->tileset || match_terrain(state, bound, tile, holds);
    case TMXI_TERM_MAP:
        *holds = !state->map->infinite && !thing->object && (tile || !thing->layer);
        return true;
    case TMXI_TERM_TILES:
        *holds = tile && tmxi_term_has_tiles(term, tile->tileset ? tile->tileset->name : "",
                                             tile->id, tile->id);
        return true;
    default: {
        tmxi_property_stack stack = {0};
        bool ok = !tile || (tmxi_stack_tile(state, tile->tile, &stack) &&
                            tmxi_stack_tileset(state, tile->tileset, &stack));
        *holds = tmxi_term_has_value(term, tmxi_stack_find(&stack, term->name));
        return ok;
    }
    }
}

/* What a designer drew on the generated layer is taken as it is. And `solid @map` fills the map
 * beneath its layers: if it made their tiles solid too, all art on a cleared floor would block. */
static bool may_match(tmxi_setting_id id, const tmxi_bound_rule *rule, const tmxi_layer *layer) {
    bool may = !layer || !layer->is_generated || id == TMXI_TILE_SHAPE;
    for (size_t i = 0; may && layer && i < rule->count; i++) {
        const tmxi_bound_term *bound = &rule->terms[i];
        if (bound->term->kind == TMXI_TERM_MAP) {
            may = layer->kind == TMXI_TILE_LAYER && (id != TMXI_SOLID || rule->count > 1);
        } else if (bound->layers) {
            may = bound->layers[layer->index];
        }
    }
    return may;
}

bool tmxi_may_match(const tmxi_extractor *state, tmxi_setting_id id, const tmxi_layer *layer) {
    bool may = false;
    for (size_t i = 0; !may && i < state->options->rules[id].count; i++) {
        may = may_match(id, &state->rules[id][i], layer);
    }
    return may;
}

/* With `skips_bare`, bare ids count as holding. */
static bool rule_holds(tmxi_extractor *state, tmxi_setting_id id, tmxi_bound_rule *rule,
                       const tmxi_thing *thing, bool skips_bare, bool *holds) {
    bool ok = true;
    *holds = may_match(id, rule, thing->layer);
    for (size_t i = 0; ok && *holds && i < rule->count; i++) {
        ok = (skips_bare && tmxi_term_is_bare(rule->terms[i].term)) ||
             tmxi_term_holds(state, id, &rule->terms[i], thing, holds);
    }
    return ok;
}

bool tmxi_find_rule(tmxi_extractor *state, tmxi_setting_id id, const tmxi_thing *thing,
                    const tmxi_rule **found) {
    *found = NULL;
    for (size_t i = 0; i < state->options->rules[id].count; i++) {
        bool holds = false;
        if (!rule_holds(state, id, &state->rules[id][i], thing, false, &holds)) {
            return false;
        }
        if (holds) {
            state->rules[id][i].has_matched = true;
            *found = &state->options->rules[id].items[i];
        }
    }
    return true;
}

bool tmxi_take_material_rule(tmxi_extractor *state, const tmxi_thing *thing,
                             const tmxi_rule **found) {
    bool ok = tmxi_find_rule(state, TMXI_MATERIAL, thing, found);
    if (ok && *found) {
        size_t index = (size_t)(*found - state->options->rules[TMXI_MATERIAL].items);
        state->rules[TMXI_MATERIAL][index].has_won = true;
    }
    return ok;
}

bool tmxi_find_object_tile(tmxi_extractor *state, tmxi_thing *thing, tmxi_tile_ref *tile) {
    uint32_t gid = thing->object->object.gid;
    thing->tile = gid & TMXI_GID_MASK ? tile : NULL;
    return !thing->tile || tmxi_find_tile(state, thing->object->entry, gid, tile);
}

bool tmxi_open_shape(tmxi_extractor *state, const tmxi_thing *thing, size_t index,
                     tmxi_instance *shape, tmxi_thing *part) {
    const tmxi_tileset *tileset = thing->tile->tileset;
    bool is_whole = false;
    *part = *thing;
    part->shape = shape;
    return tmxi_try_instance(state, tileset->file,
                             &tileset->shapes.items[thing->tile->tile->first_shape + index], shape,
                             &is_whole);
}

bool tmxi_find_rule_within(tmxi_extractor *state, tmxi_setting_id id, const tmxi_thing *thing,
                           const tmxi_rule **found) {
    size_t count = tmxi_may_match(state, id, thing->layer) ? tmxi_count_shapes(thing) : 0;
    bool ok = tmxi_find_rule(state, id, thing, found);
    for (size_t i = 0; ok && i < count; i++) {
        tmxi_instance shape;
        tmxi_thing part;
        const tmxi_rule *rule = NULL;
        ok = tmxi_open_shape(state, thing, i, &shape, &part) &&
             tmxi_find_rule(state, id, &part, &rule);
        *found = *found ? *found : rule;
    }
    return ok;
}

static bool check_rule(tmxi_extractor *state, tmxi_setting_id id, size_t index,
                       const tmxi_thing *thing) {
    tmxi_bound_rule *bound = &state->rules[id][index];
    const tmxi_term *bare = NULL;
    for (size_t i = 0; i < bound->count; i++) {
        bare = tmxi_term_is_bare(bound->terms[i].term) ? bound->terms[i].term : bare;
    }
    const tmxi_tileset *own = thing->tile->tileset ? thing->tile->tileset : thing->tile->entry;
    bool holds = false;
    if (bare && own && !rule_holds(state, id, bound, thing, true, &holds)) {
        return false;
    }
    const tmxi_tileset *other = bound->bare_tileset;
    if (!holds || !other || other == own) {
        bound->bare_tileset = holds ? own : other;
        return true;
    }
    const tmxi_rule *rule = &state->options->rules[id].items[index];
    const char *name = *other->source ? other->source : other->name;
    return TMXI_FAIL_ABOUT(
        state->error,
        TMXI_ABOUT(TMXI_AMBIGUOUS_TILES, .file = state->map->source.name, .setting = rule->setting),
        "%s is \"%.100s\", but the source layers use several tilesets, such as \"%.200s\" and "
        "\"%.200s\"; say which, as in %.200s:%.100s",
        rule->setting, rule->text, name, *own->source ? own->source : own->name, name, bare->value);
}

bool tmxi_check_bare_ids(tmxi_extractor *state, const tmxi_thing *thing, uint64_t settings) {
    bool ok = true;
    for (tmxi_setting_id id = 0; thing->tile && id < TMXI_SETTING_COUNT; id++) {
        for (size_t i = 0; ok && (settings & TMXI_BIT(id)) && i < state->options->rules[id].count;
             i++) {
            ok = check_rule(state, id, i, thing);
        }
    }
    return ok;
}
