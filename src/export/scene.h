/* The text of a Godot 4 scene: nodes with valid and unique names, and the resources that they
 * share. Names and ids follow from the content and not from the order, so that diffs are small. */
#pragma once

#include "base/dictionary.h"

/* Zero is an empty scene. Any lack of memory sets `nodes.failed`. */
typedef struct {
    tmxi_buffer nodes;    /* The caller adds the properties of the last node here. */
    tmxi_buffer name;     /* The caller writes the name that it wants for the next node here, */
    tmxi_buffer resource; /* and the properties of the next resource here. */
    tmxi_buffer parent;   /* The name of the root's last child. */
    tmxi_dictionary children, grandchildren; /* Their names; the latter only of `parent`. */
    tmxi_dictionary resources;               /* By their text: an index into `ids`, plus 1. */
    tmxi_dictionary ids;                     /* In the order of `resources`. */
} tmxi_scene;

/* Each begins a node: the root, a child of the root, or a child of the last such child. */
void tmxi_scene_root(tmxi_scene *scene, const char *type, const char *name);
void tmxi_scene_child(tmxi_scene *scene, const char *type);
void tmxi_scene_grandchild(tmxi_scene *scene, const char *type);

/* Makes `resource` the value of a property of the last node. Equal resources are one. The id comes
 * from the first `telling_size` bytes of the text, so a long one keeps it when the rest changes. */
void tmxi_scene_resource(tmxi_scene *scene, const char *property, const char *type,
                         size_t telling_size);

/* Writes the file. When memory has run out, `out` has failed. */
void tmxi_scene_write(tmxi_scene *scene, tmxi_buffer *out);
void tmxi_scene_free(tmxi_scene *scene);
