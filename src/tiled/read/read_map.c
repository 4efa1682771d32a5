#include "tiled/read/read_map.h"

#include "tiled/cells/cells.h"
#include "tiled/read/read.h"

bool tmxi_read(tmxi_reader *reader) {
    if (tmxi_source_is_xml(reader->source)) {
        return tmxi_read_xml(reader);
    }
    return tmxi_source_is_json(reader->source) ? tmxi_read_json(reader)
                                               : tmxi_read_wrong_kind(reader);
}

static bool check_header(const tmxi_map *map, tmxc_error *error) {
    if (map->tile_width <= 0 || map->tile_height <= 0) {
        return TMXI_FAIL_AT(error, TMXI_BAD_VALUE, &map->source, map->span.start,
                            "the map's tile size is %dx%d; set a tilewidth and tileheight above 0",
                            map->tile_width, map->tile_height);
    }
    if (map->width < 0 || map->height < 0) {
        return TMXI_FAIL_AT(error, TMXI_BAD_VALUE, &map->source, map->span.start,
                            "the map's size is %dx%d; set a width and height that are not negative",
                            map->width, map->height);
    }
    return true;
}

/* Fills in missing sizes; after the parse, because in JSON a size may follow the cells. Returns the
 * number of cells. A chunk that alone exceeds a layer's limit counts 0, as it is never decoded. */
static uint64_t size_layer(const tmxi_map *map, tmxi_layer *layer) {
    layer->width = layer->width == TMXI_NO_SIZE ? map->width : layer->width;
    layer->height = layer->height == TMXI_NO_SIZE ? map->height : layer->height;
    uint64_t cells = 0;
    for (size_t i = 0; i < layer->chunks.count; i++) {
        tmxi_chunk *chunk = &layer->chunks.items[i];
        if (chunk->width == TMXI_NO_SIZE) {
            chunk->x = layer->start_x;
            chunk->y = layer->start_y;
            chunk->width = layer->width;
            chunk->height = layer->height;
        }
        uint64_t more = (uint64_t)chunk->width * (uint64_t)chunk->height;
        cells += more <= TMXI_MAX_LAYER_CELLS ? more : 0;
    }
    return cells;
}

static bool finish_layers(tmxi_map *map, tmxc_error *error) {
    for (tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        size_t path_size = strlen(layer->name);
        for (const tmxi_layer *group = layer->group; group; group = group->group) {
            path_size += strlen(group->name) + 1;
        }
        if (path_size > TMXI_MAX_NAME_SIZE) {
            return TMXI_FAIL_AT(error, TMXI_OVER_LIMIT, &map->source, layer->span.start,
                                "the names of this layer and its groups are over the limit of %d "
                                "bytes; shorten them",
                                TMXI_MAX_NAME_SIZE);
        }
        if ((map->cell_count += size_layer(map, layer)) > TMXI_MAX_MAP_CELLS) {
            return TMXI_FAIL_AT(error, TMXI_OVER_LIMIT, &map->source, layer->span.start,
                                "with layer \"%.200s\", the map is over the limit of %u cells in "
                                "all its layers; split the map",
                                layer->name, TMXI_MAX_MAP_CELLS);
        }
    }
    return true;
}

static bool sort_tilesets(tmxi_map *map) {
    map->first_gids = tmxi_arena_allocate(&map->arena, map->tilesets.count * sizeof(tmxi_pair));
    for (size_t i = 0; map->first_gids && i < map->tilesets.count; i++) {
        map->first_gids[i] = (tmxi_pair){map->tilesets.items[i].first_gid, i};
    }
    return map->first_gids && tmxi_sort(map->first_gids, map->tilesets.count, UINT32_MAX);
}

bool tmxi_map_parse(tmxi_map *map, tmxc_error *error) {
    map->reporter.file = map->source.name;
    tmxi_reader reader = {.source = &map->source, .arena = &map->arena, .error = error, .map = map};
    map->orientation = "orthogonal";
    map->render_order = map->stagger_axis = map->stagger_index = "";
    return tmxi_read(&reader) && check_header(map, error) && finish_layers(map, error) &&
           (sort_tilesets(map) || tmxi_no_memory(error));
}
