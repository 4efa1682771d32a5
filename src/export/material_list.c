/* The materials that are in use, in the order in which a collider file first uses them. */
#include "export/colliders.h"

#include <stdlib.h>

#include "base/number.h"

#define UNUSED UINT32_MAX

typedef struct {
    uint32_t *places, *order;
    uint32_t count;
} ranking;

static void use(ranking *state, uint32_t *material) {
    if (state->places[*material] == UNUSED) {
        state->order[state->count] = *material;
        state->places[*material] = state->count++;
    }
    *material = state->places[*material];
}

static void renumber(tmxi_colliders *colliders, ranking *state) {
    tmxc_box *box = colliders->boxes;
    tmxc_polygon *polygon = colliders->polygons;
    tmxc_circle *circle = colliders->circles;
    for (size_t b = 0; b < colliders->shown.building_count; b++) {
        const tmxc_building *building = &colliders->buildings[b];
        for (size_t i = 0; i < building->box_count; i++) {
            use(state, &box++->material);
        }
        for (size_t i = 0; i < building->polygon_count; i++) {
            use(state, &polygon++->material);
        }
        for (size_t i = 0; i < building->circle_count; i++) {
            use(state, &circle++->material);
        }
        for (size_t i = 0; i < building->chain_count; i++) {
            const tmxc_chain *chain = &building->chains[i];
            uint32_t *segments = colliders->segments + (chain->materials - colliders->segments);
            for (size_t segment = 0; segment < chain->segment_count; segment++) {
                use(state, &segments[segment]);
            }
        }
    }
}

bool tmxi_material_is_default(const tmxc_material *material) {
    return !material->property_count && strcmp(material->name, TMXI_DEFAULT_MATERIAL) == 0;
}

static double number_of(const tmxi_material *material, tmxi_key key) {
    const char *text = material->keys[key];
    double number = 0;
    return text && tmxi_number_read(text, strlen(text), &number) ? number : -1;
}

static bool copy_material(tmxi_arena *arena, const tmxi_material *material, tmxc_material *copy) {
    size_t count = material->properties.count;
    tmxc_property *properties = tmxi_arena_allocate(arena, count * sizeof *properties);
    *copy = (tmxc_material){.name = TMXI_DEFAULT_MATERIAL,
                            .friction = number_of(material, TMXI_FRICTION),
                            .restitution = number_of(material, TMXI_RESTITUTION),
                            .density = number_of(material, TMXI_DENSITY),
                            .sensor = material->keys[TMXI_SENSOR] != NULL,
                            .one_way = material->keys[TMXI_ONE_WAY] != NULL,
                            .category = tmxi_material_bits(material, TMXI_CATEGORY),
                            .mask = tmxi_material_bits(material, TMXI_MASK),
                            .properties = properties,
                            .property_count = count};
    bool ok = properties != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        const tmxi_property_change *property = &material->properties.items[i];
        properties[i] = (tmxc_property){.name = tmxi_arena_text(arena, property->name),
                                        .type = property->type == TMXI_FLOAT  ? TMXC_VALUE_NUMBER
                                                : property->type == TMXI_BOOL ? TMXC_VALUE_BOOL
                                                                              : TMXC_VALUE_STRING,
                                        .value = tmxi_arena_text(arena, property->value)};
        ok = properties[i].name && properties[i].value;
    }
    return ok;
}

/* `taken` holds, by the hash of each name, the last number that was put after it. */
static const char *unique_name(tmxi_arena *arena, tmxi_table *taken, const char *wanted) {
    tmxi_buffer name = {0};
    tmxi_put(&name, wanted);
    for (uint64_t *count;
         (count = tmxi_table_place(taken, tmxi_hash_text(0, tmxi_buffer_text(&name))));) {
        if (!(*count)++) {
            return tmxi_arena_take(arena, &name);
        }
        tmxi_put(&name, "#");
        tmxi_put_integer(&name, (int64_t)*count);
        if (name.failed) {
            break;
        }
    }
    tmxi_buffer_free(&name);
    return NULL;
}

typedef struct {
    const tmxi_material *material;
    tmxc_material *copy;
} claim;

/* Which of two materials keeps a name must not depend on where they are painted. */
static int by_content(const void *first, const void *second) {
    const tmxi_material *one = ((const claim *)first)->material;
    const tmxi_material *other = ((const claim *)second)->material;
    size_t counts[] = {one->properties.count, other->properties.count};
    return counts[0] != counts[1] ? (counts[0] < counts[1] ? -1 : 1)
                                  : strcmp(one->signature, other->signature);
}

bool tmxi_colliders_list_materials(tmxi_colliders *colliders, const tmxi_materials *materials) {
    static const tmxi_material plain = {.name = TMXI_DEFAULT_MATERIAL};
    tmxi_arena *arena = &colliders->arena;
    const tmxi_material *known = materials->list.count ? materials->list.items : &plain;
    size_t count = materials->list.count ? materials->list.count : 1;
    ranking state = {.places = tmxi_arena_allocate(arena, count * sizeof(uint32_t)),
                     .order = tmxi_arena_allocate(arena, count * sizeof(uint32_t))};
    tmxc_material *list = tmxi_arena_allocate(arena, count * sizeof *list);
    claim *claims = tmxi_arena_allocate(arena, count * sizeof *claims);
    if (!state.places || !state.order || !list || !claims) {
        return false;
    }
    memset(state.places, 0xFF, count * sizeof(uint32_t));
    renumber(colliders, &state);
    colliders->material_places = state.places;
    colliders->shown.materials = list;
    colliders->shown.material_count = state.count ? state.count : 1;
    tmxi_table taken = {0};
    bool ok = state.count || copy_material(arena, &plain, list);
    for (size_t i = 0; i < state.count; i++) {
        claims[i] = (claim){.material = &known[state.order[i]], .copy = &list[i]};
    }
    qsort(claims, state.count, sizeof *claims, by_content);
    for (size_t i = 0; ok && i < state.count; i++) {
        ok = copy_material(arena, claims[i].material, claims[i].copy) &&
             (claims[i].copy->name = unique_name(arena, &taken, claims[i].material->name));
    }
    tmxi_table_free(&taken);
    return ok;
}
