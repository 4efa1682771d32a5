#include "solid/traits.h"

#include "base/text.h"

void tmxi_traits_add(tmxi_traits *traits, const tmxi_properties *properties) {
    if (properties && properties->first && traits->count < TMXI_COUNT(traits->lists)) {
        traits->lists[traits->count++] = properties;
    }
}

void tmxi_traits_add_all(tmxi_traits *traits, const tmxi_traits *more) {
    traits->class_name = traits->class_name ? traits->class_name : more->class_name;
    for (size_t i = 0; i < more->count; i++) {
        tmxi_traits_add(traits, more->lists[i]);
    }
}

const tmxi_property *tmxi_traits_find(const tmxi_traits *traits, const char *name) {
    const tmxi_property *found = NULL;
    for (size_t i = 0; !found && i < traits->count; i++) {
        found = tmxi_property_find(traits->lists[i], name);
        for (const tmxi_property *other = traits->lists[i]->first; !found && other;
             other = other->next) {
            found = tmxi_same_ignoring_case(other->name, name) ? other : NULL;
        }
    }
    return found;
}

const tmxi_property *tmxi_traits_say_solid(const tmxi_traits *traits, bool is_true) {
    static const char *const names[] = {"solid", "collides", "collidable"};
    for (size_t i = 0; i < TMXI_COUNT(names); i++) {
        const tmxi_property *property = tmxi_traits_find(traits, names[i]);
        if (property && tmxi_property_is_true(property) == is_true) {
            return property;
        }
    }
    return NULL;
}
