/* The call for merge drivers. */
#include "api/api.h"

#include "update/premerge.h"

bool tmxc_premerge(const tmxc_map *base, const tmxc_map *ours, const tmxc_map *theirs,
                   tmxc_text texts[3], tmxc_error *error) {
    static const tmxi_side order[] = {TMXI_BASE, TMXI_OURS, TMXI_THEIRS};
    tmxi_sides sides = {.maps = {[TMXI_BASE] = &base->model,
                                 [TMXI_OURS] = &ours->model,
                                 [TMXI_THEIRS] = &theirs->model}};
    tmxc_error cause;
    bool ok = tmxi_require_single_map(base, &cause) && tmxi_require_single_map(ours, &cause) &&
              tmxi_require_single_map(theirs, &cause) && tmxi_sides_survey(&sides, &cause);
    for (size_t i = 0; i < TMXI_COUNT(order); i++) {
        tmxi_buffer out = {0};
        ok = ok && tmxi_premerge(&sides, order[i], &out, &cause);
        ok = tmxi_answer_text(ok, &out, &texts[i], &cause, error);
    }
    for (size_t i = 0; !ok && i < TMXI_COUNT(order); i++) {
        tmxc_text_free(&texts[i]);
    }
    tmxi_sides_free(&sides);
    return ok;
}
