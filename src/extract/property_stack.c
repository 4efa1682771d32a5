#include "extract/property_stack.h"

#include "base/text.h"

void tmxi_stack_add(tmxi_property_stack *stack, const tmxi_properties *properties) {
    if (properties && properties->first && stack->count < TMXI_COUNT(stack->lists)) {
        stack->lists[stack->count++] = properties;
    }
}

void tmxi_stack_add_all(tmxi_property_stack *stack, const tmxi_property_stack *more) {
    stack->class_name = stack->class_name ? stack->class_name : more->class_name;
    for (size_t i = 0; i < more->count; i++) {
        tmxi_stack_add(stack, more->lists[i]);
    }
}

void tmxi_stack_add_object(tmxi_property_stack *stack, const tmxi_instance *instance) {
    for (size_t i = 0; i < instance->list_count; i++) {
        tmxi_stack_add(stack, instance->properties[i]);
    }
}

const tmxi_property *tmxi_property_in_any_case(const tmxi_properties *list, const char *name) {
    const tmxi_property *found = tmxi_property_find(list, name);
    for (const tmxi_property *other = list->first; !found && other; other = other->next) {
        found = tmxi_same_ignoring_case(other->name, name) ? other : NULL;
    }
    return found;
}

const tmxi_property *tmxi_stack_find(const tmxi_property_stack *stack, const char *name) {
    const tmxi_property *found = NULL;
    for (size_t i = 0; !found && i < stack->count; i++) {
        found = tmxi_property_in_any_case(stack->lists[i], name);
    }
    return found;
}

const tmxi_property *tmxi_stack_find_mark(const tmxi_property_stack *stack, bool is_true) {
    static const char *const names[] = {"solid", "collides", "collidable"};
    for (size_t i = 0; i < TMXI_COUNT(names); i++) {
        const tmxi_property *property = tmxi_stack_find(stack, names[i]);
        if (property && tmxi_property_is_true(property) == is_true) {
            return property;
        }
    }
    return NULL;
}
