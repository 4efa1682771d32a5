#include "export/scene.h"

#include <stdlib.h>

#include "base/quote.h"
#include "base/text.h"

enum { BYTE_ORDER_MARK = 0xFEFF, PIECE_SIZE = 4096 };

static void empty(tmxi_scene *scene, tmxi_buffer *text) {
    scene->nodes.failed |= text->failed;
    text->size = 0;
}

/* Adds a name to those that are `taken`, with a number at its end if need be. The value of each
 * name is the last number that it was given. */
static void make_unique(tmxi_buffer *name, tmxi_dictionary *taken, const char *before_number) {
    size_t size = name->size;
    tmxi_dictionary_entry *first = tmxi_dictionary_find(taken, 0, tmxi_buffer_text(name));
    if (first) {
        do {
            name->size = size;
            tmxi_put(name, before_number);
            tmxi_put_integer(name, (int64_t)++first->value);
        } while (tmxi_dictionary_find(taken, 0, tmxi_buffer_text(name)) && !name->failed);
    }
    uint64_t *number = tmxi_dictionary_slot(taken, 0, tmxi_buffer_text(name));
    name->failed |= !number;
    if (number) {
        *number = 1;
    }
}

/* Godot allows none of these characters in a name, or would lose them when it reads the file. */
static void make_valid(tmxi_buffer *name) {
    const char *at = tmxi_buffer_text(name);
    size_t size = 0;
    while (*at) {
        const char *start = at;
        int32_t code = tmxi_text_next(&at);
        if (code < ' ' || code == BYTE_ORDER_MARK || strchr(".:@/\"%\\", *start)) {
            name->data[size++] = '_';
        } else {
            memmove(name->data + size, start, (size_t)(at - start));
            size += (size_t)(at - start);
        }
    }
    name->size = size;
}

static void begin_node(tmxi_scene *scene, const char *type, tmxi_dictionary *siblings,
                       const char *parent) {
    make_valid(&scene->name);
    make_unique(&scene->name, siblings, "#");
    tmxi_put(&scene->nodes, "\n[node name=\"");
    tmxi_put(&scene->nodes, tmxi_buffer_text(&scene->name));
    tmxi_put(&scene->nodes, "\" type=\"");
    tmxi_put(&scene->nodes, type);
    tmxi_put(&scene->nodes, "\" parent=\"");
    tmxi_put(&scene->nodes, parent);
    tmxi_put(&scene->nodes, "\"]\n");
}

void tmxi_scene_root(tmxi_scene *scene, const char *type, const char *name) {
    tmxi_put_format(&scene->nodes, "\n[node name=\"%s\" type=\"%s\"]\n", name, type);
}

void tmxi_scene_child(tmxi_scene *scene, const char *type) {
    begin_node(scene, type, &scene->children, ".");
    empty(scene, &scene->parent);
    tmxi_put(&scene->parent, tmxi_buffer_text(&scene->name));
    empty(scene, &scene->name);
    tmxi_dictionary_free(&scene->grandchildren);
}

void tmxi_scene_grandchild(tmxi_scene *scene, const char *type) {
    begin_node(scene, type, &scene->grandchildren, tmxi_buffer_text(&scene->parent));
    scene->nodes.failed |= scene->parent.failed;
    empty(scene, &scene->name);
}

/* The id is the type and a hash, as Godot's own are. */
static void add_id(tmxi_scene *scene, const char *type, size_t telling_size) {
    uint64_t hash = 0;
    for (size_t i = 0; i < telling_size && i < scene->resource.size; i++) {
        hash = tmxi_hash(hash, (unsigned char)scene->resource.data[i]);
    }
    tmxi_put_format(&scene->name, "%s_%08x", type, (unsigned)(hash & UINT32_MAX));
    make_unique(&scene->name, &scene->ids, "_");
    empty(scene, &scene->name);
}

void tmxi_scene_resource(tmxi_scene *scene, const char *property, const char *type,
                         size_t telling_size) {
    size_t count = scene->resources.entries.count;
    uint64_t *number = scene->nodes.failed
                           ? NULL
                           : tmxi_dictionary_slot(&scene->resources, tmxi_hash_text(0, type),
                                                  tmxi_buffer_text(&scene->resource));
    if (number && !*number) {
        *number = count + 1;
        add_id(scene, type, telling_size);
    }
    empty(scene, &scene->resource);
    scene->nodes.failed |= !number;
    if (number && !scene->nodes.failed) {
        tmxi_put(&scene->nodes, property);
        tmxi_put(&scene->nodes, " = SubResource(\"");
        tmxi_put(&scene->nodes, scene->ids.entries.items[*number - 1].key);
        tmxi_put(&scene->nodes, "\")\n");
    }
}

typedef struct {
    const char *id, *text;
} resource;

static int by_id(const void *one, const void *other) {
    return strcmp(((const resource *)one)->id, ((const resource *)other)->id);
}

void tmxi_scene_write(tmxi_scene *scene, tmxi_buffer *out) {
    size_t count = scene->resources.entries.count;
    resource *sorted = scene->nodes.failed ? NULL : tmxi_allocate(count, sizeof *sorted);
    if (!sorted) {
        out->failed = true;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (resource){.id = scene->ids.entries.items[i].key,
                               .text = scene->resources.entries.items[i].key};
    }
    qsort(sorted, count, sizeof *sorted, by_id);
    tmxi_put(out, "[gd_scene format=3]\n\n"
                  "; Written by tmxcollider export. Change the map, not this file.\n");
    for (size_t i = 0; i < count; i++) {
        tmxi_put_format(out, "\n[sub_resource type=\"%.*s\" id=\"%s\"]\n",
                        (int)strcspn(sorted[i].id, "_"), sorted[i].id, sorted[i].id);
        tmxi_put(out, sorted[i].text);
    }
    for (size_t at = 0; at < scene->nodes.size; at += PIECE_SIZE) { /* `out` may be a stream. */
        size_t rest = scene->nodes.size - at;
        tmxi_put_bytes(out, scene->nodes.data + at, rest < PIECE_SIZE ? rest : PIECE_SIZE);
    }
    free(sorted);
}

void tmxi_scene_free(tmxi_scene *scene) {
    tmxi_buffer_free(&scene->nodes);
    tmxi_buffer_free(&scene->name);
    tmxi_buffer_free(&scene->resource);
    tmxi_buffer_free(&scene->parent);
    tmxi_dictionary_free(&scene->children);
    tmxi_dictionary_free(&scene->grandchildren);
    tmxi_dictionary_free(&scene->resources);
    tmxi_dictionary_free(&scene->ids);
}
