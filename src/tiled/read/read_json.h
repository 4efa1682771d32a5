/* What the parts of the JSON reader share. A failure marks the cursor. */
#ifndef TMXI_TILED_READ_READ_JSON_H
#define TMXI_TILED_READ_READ_JSON_H

#include "tiled/read/json.h"
#include "tiled/read/read.h"

typedef struct {
    tmxi_reader *reader;
    tmxi_json json;
    bool is_in_map; /* Not in a tileset or template, whose properties name no object of the map. */
} tmxi_json_reader;

/* Takes the value of a member: into `target` if the model keeps it. Gives where it lies. */
tmxi_span tmxi_json_field(tmxi_json_reader *state, const char *key, tmxi_field_set set,
                          void *target);

/* Takes an object whose members are all of one set. */
void tmxi_json_fields(tmxi_json_reader *state, tmxi_field_set set, void *target);

/* Calls `read_item` inside each object of an array, and gives where the array lies. */
tmxi_span tmxi_json_list(tmxi_json_reader *state, void (*read_item)(tmxi_json_reader *, void *),
                         void *owner);

void tmxi_json_properties(tmxi_json_reader *state, tmxi_properties *properties);

/* Each takes the rest of an object that was entered. */
void tmxi_json_object(tmxi_json_reader *state, void *objects);
void tmxi_json_tileset(tmxi_json_reader *state, void *no_owner);

#endif
