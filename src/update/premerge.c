#include "update/premerge.h"

#include "update/merge.h"

/* A layer that one branch has added or deleted is left to the merge by lines. */
static bool is_on_both_branches(const tmxi_sides *sides, tmxi_side side, const tmxi_layer *layer) {
    const tmxi_layer *ours = tmxi_counterpart(sides, TMXI_OURS, layer);
    const tmxi_layer *theirs = tmxi_counterpart(sides, TMXI_THEIRS, layer);
    return ours && theirs && tmxi_counterpart(sides, side, ours) == layer &&
           tmxi_counterpart(sides, side, theirs) == layer;
}

bool tmxi_premerge(const tmxi_sides *sides, tmxi_side side, tmxi_buffer *out, tmxc_error *error) {
    const tmxi_source *source = &sides->maps[side]->source;
    if (source->recoded ||
        tmxi_source_is_json(source) != tmxi_source_is_json(&sides->maps[TMXI_OURS]->source)) {
        return TMXI_FAIL(error, TMXI_MERGE_CONFLICT, source->name,
                         "the versions of the map are not all UTF-8 and of one format; merge them "
                         "by hand");
    }
    size_t copied = 0;
    for (size_t i = 0; i < sides->parts[side].count; i++) {
        const tmxi_part *part = &sides->parts[side].items[i];
        if (part->layer && !is_on_both_branches(sides, side, part->layer)) {
            continue;
        }
        tmxi_put_bytes(out, source->bytes.data + copied, part->span.start - copied);
        copied = part->span.end;
        if (!tmxi_merge_part(sides, part, out, error)) {
            return false;
        }
    }
    tmxi_put_bytes(out, source->bytes.data + copied, source->bytes.size - copied);
    return true;
}
