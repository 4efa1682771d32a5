#include "extract/property_stack.h"

#include "base/text.h"

void tmxi_stack_add(tmxi_property_stack *stack, const tmxi_properties *properties) {
    if (!properties || !properties->first) {
        return;
    }
    stack->is_over_limit |= stack->count == TMXI_COUNT(stack->lists);
    if (!stack->is_over_limit) {
        stack->lists[stack->count++] = properties;
    }
}

void tmxi_stack_add_all(tmxi_property_stack *stack, const tmxi_property_stack *more) {
    stack->class_name = stack->class_name ? stack->class_name : more->class_name;
    stack->is_over_limit |= more->is_over_limit;
    for (size_t i = 0; i < more->count; i++) {
        tmxi_stack_add(stack, more->lists[i]);
    }
}

static const tmxi_property *in_any_case(const tmxi_properties *list, const char *name) {
    const tmxi_property *found = tmxi_property_find(list, name);
    for (const tmxi_property *other = list->first; !found && other; other = other->next) {
        found = tmxi_same_ignoring_case(other->name, name) ? other : NULL;
    }
    return found;
}

const tmxi_property *tmxi_stack_find(const tmxi_property_stack *stack, const char *name) {
    const tmxi_property *found = NULL;
    for (size_t i = 0; !found && i < stack->count; i++) {
        found = in_any_case(stack->lists[i], name);
    }
    return found;
}

const tmxi_property *tmxi_find_key(const tmxi_properties *list, const char *name) {
    const tmxi_property *own = in_any_case(list, name);
    for (const tmxi_property *member = list->first; (!own || own->is_compound) && member;
         member = member->next) {
        if (member->member_name && tmxi_is_word(member->member_name, name)) {
            return member;
        }
    }
    return own;
}

bool tmxi_is_collision_class(const char *name) {
    return tmxi_after_word(name, "collision") != NULL;
}

bool tmxi_is_other_use_class(const char *name) {
    return tmxi_is_word(name, "navigation") || tmxi_is_word(name, "nav") ||
           tmxi_is_word(name, "occluder");
}
