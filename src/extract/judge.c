#include "extract/judge.h"

#include "extract/marks.h"

/* tmxi_find_rule or tmxi_find_rule_within. */
typedef bool finder(tmxi_extractor *, tmxi_setting_id, const tmxi_thing *, const tmxi_rule **);

static bool apply_rules(tmxi_extractor *state, const tmxi_thing *thing, finder *find_solid,
                        tmxi_decision *decision) {
    const tmxi_rule *clear = NULL;
    const tmxi_rule *solid = NULL;
    const tmxi_rule *ignore = NULL;
    if (!tmxi_find_rule(state, TMXI_CLEAR, thing, &clear) ||
        !find_solid(state, TMXI_SOLID, thing, &solid) ||
        ((solid || decision->is_solid) && !tmxi_find_rule(state, TMXI_IGNORE, thing, &ignore))) {
        return false;
    }
    if (clear) {
        *decision =
            (tmxi_decision){.is_clear = true, .why = "the clear setting matches it", .rule = clear};
    } else if (ignore) {
        *decision = (tmxi_decision){.why = "the ignore setting matches it", .rule = ignore};
    } else if (solid && !decision->is_solid && !decision->rule) {
        *decision =
            (tmxi_decision){.is_solid = true, .why = "the solid setting matches it", .rule = solid};
    }
    return true;
}

/* A shape for navigation or light counts only if a rule matches it, and not just its tile. */
bool tmxi_judge_shape(tmxi_extractor *state, const tmxi_thing *part, const tmxi_decision *chosen,
                      tmxi_decision *decision) {
    *decision = *chosen;
    if (!apply_rules(state, part, tmxi_find_rule, decision)) {
        return false;
    }
    tmxi_thing whole = *part;
    tmxi_decision of_whole = {0};
    whole.shape = NULL;
    if (!decision->is_solid && !decision->is_clear) {
        return true;
    }
    const tmxi_rule *own = NULL;
    tmxi_setting_id id = decision->is_clear ? TMXI_CLEAR : TMXI_SOLID;
    if (!tmxi_find_rule(state, id, part, &own) ||
        (own && !tmxi_find_rule(state, id, &whole, &of_whole.rule))) {
        return false;
    }
    bool collides = own && own != of_whole.rule;
    if (!collides && !tmxi_shape_collides(state, part, &collides)) {
        return false;
    }
    if (!collides) {
        *decision = (tmxi_decision){.why = "none of its shapes is for collision"};
    }
    return true;
}

bool tmxi_may_overrule(const tmxi_extractor *state, const tmxi_layer *layer) {
    return tmxi_may_match(state, TMXI_SOLID, layer) || tmxi_may_match(state, TMXI_CLEAR, layer);
}

bool tmxi_judge(tmxi_extractor *state, const tmxi_thing *thing, const tmxi_decision *chosen,
                tmxi_decision *decision) {
    size_t count = state->options->full_cells ? 0 : tmxi_count_shapes(thing);
    *decision = *chosen;
    if (!chosen->is_solid && !tmxi_may_overrule(state, thing->layer)) {
        return true;
    }
    if (!apply_rules(state, thing, count ? tmxi_find_rule : tmxi_find_rule_within, decision)) {
        return false;
    }
    tmxi_decision solid = {0};
    tmxi_decision other = {0}; /* Of the shapes that are not solid, the most telling. */
    for (size_t i = 0; i < count; i++) {
        tmxi_instance shape;
        tmxi_thing part;
        tmxi_decision own;
        if (!tmxi_open_shape(state, thing, i, &shape, &part) ||
            !tmxi_judge_shape(state, &part, chosen, &own)) {
            return false;
        }
        if (own.is_solid) {
            solid = solid.is_solid ? solid : own;
        } else if (own.is_clear || !other.rule) {
            other = own;
        }
    }
    if (solid.is_solid) {
        *decision = solid;
        decision->is_clear = other.is_clear;
        decision->more[TMXI_OF_SOME_SHAPES] = other.rule;
    } else if (count && (other.is_clear || !decision->is_clear)) {
        *decision = other;
    }
    return true;
}

bool tmxi_is_dismissed(tmxi_extractor *state, const tmxi_thing *thing, bool *is_dismissed) {
    tmxi_decision decision;
    bool ok = tmxi_judge(state, thing, &(tmxi_decision){.is_solid = true}, &decision);
    *is_dismissed = ok && !decision.is_solid && decision.rule;
    return ok;
}

bool tmxi_explain(tmxi_extractor *state, const tmxi_thing *thing, tmxi_decision *decision) {
    return !decision->is_solid ||
           (tmxi_find_rule_within(state, TMXI_MATERIAL, thing, &decision->more[TMXI_OF_MATERIAL]) &&
            tmxi_find_rule_within(state, thing->object ? TMXI_JOIN : TMXI_SEPARATE, thing,
                                  &decision->more[TMXI_OF_BUILDING]));
}
