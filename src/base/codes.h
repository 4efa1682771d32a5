/* The stable codes of diagnostics. docs/diagnostics.md says what each means. */
#pragma once

/* ROW(name, code, status when it is an error). A code that is never an error has TMXC_OK. */
#define TMXI_CODES(ROW)                                                                            \
    ROW(TMXI_NO_MEMORY, "out-of-memory", TMXC_ERROR_MEMORY)                                        \
    ROW(TMXI_BAD_USAGE, "bad-usage", TMXC_ERROR_USAGE)                                             \
    ROW(TMXI_BAD_SETTING, "bad-setting", TMXC_ERROR_USAGE)                                         \
    ROW(TMXI_BAD_STORED_SETTING, "bad-stored-setting", TMXC_ERROR_INPUT)                           \
    ROW(TMXI_FILE_MISSING, "file-missing", TMXC_ERROR_INPUT)                                       \
    ROW(TMXI_FILE_UNREADABLE, "file-unreadable", TMXC_ERROR_INPUT)                                 \
    ROW(TMXI_BAD_ENCODING, "bad-encoding", TMXC_ERROR_INPUT)                                       \
    ROW(TMXI_BAD_SYNTAX, "bad-syntax", TMXC_ERROR_INPUT)                                           \
    ROW(TMXI_MERGE_CONFLICT, "merge-conflict", TMXC_ERROR_INPUT)                                   \
    ROW(TMXI_BAD_VALUE, "bad-value", TMXC_ERROR_INPUT)                                             \
    ROW(TMXI_BAD_CELLS, "bad-cells", TMXC_ERROR_INPUT)                                             \
    ROW(TMXI_OVER_LIMIT, "over-limit", TMXC_ERROR_INPUT)                                           \
    ROW(TMXI_NOT_IN_FORMAT, "not-in-format", TMXC_ERROR_INPUT)                                     \
    ROW(TMXI_LIBRARY_MISSING, "library-missing", TMXC_ERROR_INPUT)                                 \
    ROW(TMXI_GEOMETRY_FAILED, "geometry-failed", TMXC_ERROR_INPUT)                                 \
    ROW(TMXI_TILESET_UNREADABLE, "tileset-unreadable", TMXC_ERROR_INPUT)                           \
    ROW(TMXI_TEMPLATE_UNREADABLE, "template-unreadable", TMXC_ERROR_INPUT)                         \
    ROW(TMXI_ART_UNREADABLE, "art-unreadable", TMXC_ERROR_INPUT)                                   \
    ROW(TMXI_LAYER_MISSING, "layer-missing", TMXC_ERROR_INPUT)                                     \
    ROW(TMXI_NOTHING_SOLID, "nothing-solid", TMXC_ERROR_INPUT)                                     \
    ROW(TMXI_AMBIGUOUS_TILES, "ambiguous-tiles", TMXC_ERROR_INPUT)                                 \
    ROW(TMXI_AMBIGUOUS_LAYER, "ambiguous-layer", TMXC_ERROR_INPUT)                                 \
    ROW(TMXI_UNKNOWN_VERSION, "unknown-version", TMXC_ERROR_INPUT)                                 \
    ROW(TMXI_DESIGNER_EDIT, "designer-edit", TMXC_ERROR_WRITE)                                     \
    ROW(TMXI_FILE_CHANGED, "file-changed", TMXC_ERROR_WRITE)                                       \
    ROW(TMXI_WRITE_FAILED, "write-failed", TMXC_ERROR_WRITE)                                       \
    ROW(TMXI_AMBIGUOUS_PROJECT, "ambiguous-project", TMXC_OK)                                      \
    ROW(TMXI_OBJECT_TYPES_UNREAD, "object-types-unread", TMXC_OK)                                  \
    ROW(TMXI_NEW_GENERATED_LAYER, "new-generated-layer", TMXC_OK)                                  \
    ROW(TMXI_SETTING_HIDDEN, "setting-hidden", TMXC_OK)                                            \
    ROW(TMXI_PARENT_HIDDEN, "parent-hidden", TMXC_OK)                                              \
    ROW(TMXI_RULE_UNUSED, "rule-unused", TMXC_OK)                                                  \
    ROW(TMXI_BAD_PROPERTY, "bad-property", TMXC_OK)                                                \
    ROW(TMXI_SHAPE_DROPPED, "shape-dropped", TMXC_OK)                                              \
    ROW(TMXI_NOT_OUTLINED, "not-outlined", TMXC_OK)                                                \
    ROW(TMXI_NOT_JOINED, "not-joined", TMXC_OK)                                                    \
    ROW(TMXI_CELLS_TOO_SMALL, "cells-too-small", TMXC_OK)                                          \
    ROW(TMXI_OBJECT_IDS_MISSING, "object-ids-missing", TMXC_OK)                                    \
    ROW(TMXI_SHARED_ID, "shared-id", TMXC_OK)                                                      \
    ROW(TMXI_ART_EMPTY, "art-empty", TMXC_OK)                                                      \
    ROW(TMXI_MARKERS_IN_ART, "markers-in-art", TMXC_OK)                                            \
    ROW(TMXI_FALSE_MARK, "false-mark", TMXC_OK)                                                    \
    ROW(TMXI_MIXED_TILES, "mixed-tiles", TMXC_OK)                                                  \
    ROW(TMXI_LEFT_OUT, "left-out", TMXC_OK)                                                        \
    ROW(TMXI_NOT_A_COLLIDER, "not-a-collider", TMXC_OK)                                            \
    ROW(TMXI_FRAMES_DIFFER, "frames-differ", TMXC_OK)                                              \
    ROW(TMXI_CLASS_WITHOUT_PROJECT, "class-without-project", TMXC_OK)                              \
    ROW(TMXI_KEY_ON_GENERATED, "key-on-generated", TMXC_OK)                                        \
    ROW(TMXI_ONE_WAY_NOT_TURNED, "oneway-not-turned", TMXC_OK)                                     \
    ROW(TMXI_SIDES_UNUSED, "sides-unused", TMXC_OK)                                                \
    ROW(TMXI_EDIT_UNMATCHED, "edit-unmatched", TMXC_OK)                                            \
    ROW(TMXI_NOT_IMPORTED, "not-imported", TMXC_OK)                                                \
    ROW(TMXI_COLLIDES_TWICE, "collides-twice", TMXC_OK)                                            \
    ROW(TMXI_OFF_GRID, "off-grid", TMXC_OK)                                                        \
    ROW(TMXI_NO_EDGES, "no-edges", TMXC_OK)                                                        \
    ROW(TMXI_CLOSED_LINE, "closed-line", TMXC_OK)                                                  \
    ROW(TMXI_PARALLAX, "parallax", TMXC_OK)                                                        \
    ROW(TMXI_EMPTY_FILTER, "empty-filter", TMXC_OK)

#define TMXI_CODE_NAME(name, code, status) name,
typedef enum { TMXI_CODES(TMXI_CODE_NAME) } tmxi_code;
