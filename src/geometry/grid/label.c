/* Two passes over the runs. The first joins each run to the earlier ones that it touches, in
 * a union-find forest kept in the `building` fields. A parent is always an earlier run, so every
 * root is its building's first run, and the second pass can number them as it meets them. */
#include "geometry/grid/label.h"

static uint32_t root_of(tmxi_run *runs, uint32_t index) {
    while (runs[index].building != index) {
        runs[index].building = runs[runs[index].building].building;
        index = runs[index].building;
    }
    return index;
}

/* Unites the set of `root` with that of `index`, and returns the new root. */
static uint32_t join(tmxi_run *runs, uint32_t root, uint32_t index) {
    uint32_t other = root_of(runs, index);
    return runs[root].building = runs[other].building = other < root ? other : root;
}

static void join_rows(tmxi_run *runs, uint32_t count, int32_t reach) {
    uint32_t above = 0; /* The first run that may touch this one or a later one. */
    for (uint32_t i = 0; i < count; i++) {
        tmxi_run run = runs[i];
        while (tmxi_run_ends_before(&runs[above], run.start - reach, run.y - 1)) {
            above++;
        }
        uint32_t root = runs[i].building = i;
        for (uint32_t j = above; runs[j].y < run.y && runs[j].start < run.end + reach; j++) {
            root = join(runs, root, j);
        }
    }
}

/* The way from a cell to a neighbour that is earlier in reading order. */
typedef struct {
    tmxi_cell step;
    uint32_t next; /* The first cell that it may lead to from now on. */
} earlier_neighbour;

static size_t list_earlier(const tmxi_lattice *lattice, int32_t line, bool diagonal,
                           earlier_neighbour *list) {
    tmxi_cell around[TMXI_MOST_NEIGHBOURS];
    size_t count = 0;
    for (size_t i = tmxi_lattice_neighbours(lattice, (tmxi_cell){line, line}, diagonal, around);
         i--;) {
        tmxi_cell step = {around[i].x - line, around[i].y - line};
        if (step.y < 0 || (step.y == 0 && step.x < 0)) {
            list[count++] = (earlier_neighbour){.step = step};
        }
    }
    return count;
}

static void join_cells(tmxi_runs *runs, const tmxi_lattice *lattice, bool diagonal) {
    earlier_neighbour lists[2][TMXI_MOST_NEIGHBOURS]; /* For even lines, and for odd ones. */
    const size_t counts[] = {list_earlier(lattice, 0, diagonal, lists[0]),
                             list_earlier(lattice, 1, diagonal, lists[1])};
    tmxi_run *cells = runs->items;
    for (uint32_t i = 0; i < runs->count; i++) {
        tmxi_run cell = cells[i];
        size_t is_odd = (lattice->has_columns ? cell.start : cell.y) % 2 != 0;
        uint32_t root = cells[i].building = i;
        for (earlier_neighbour *way = lists[is_odd]; way < lists[is_odd] + counts[is_odd]; way++) {
            tmxi_cell other = {cell.start + way->step.x, cell.y + way->step.y};
            while (tmxi_run_ends_before(&cells[way->next], other.x, other.y)) {
                way->next++;
            }
            if (cells[way->next].y == other.y && cells[way->next].start == other.x &&
                cells[way->next].building != root) {
                root = join(cells, root, way->next);
            }
        }
    }
}

static void include_run(tmxi_building *building, const tmxi_run *run) {
    tmxi_rect *bounds = &building->bounds;
    int32_t end = bounds->x + bounds->width;
    bounds->x = run->start < bounds->x ? run->start : bounds->x;
    bounds->width = (run->end > end ? run->end : end) - bounds->x;
    bounds->height = run->y + 1 - bounds->y;
    building->cell_count += (uint64_t)(run->end - run->start);
}

static bool number_buildings(tmxi_runs *runs, tmxi_buildings *buildings) {
    for (size_t i = 0; i < runs->count; i++) {
        tmxi_run *run = &runs->items[i];
        if (run->building == i) {
            run->building = (uint32_t)buildings->count;
            tmxi_building building = {.bounds = {run->start, run->y, 0, 0}, .first_x = run->start};
            if (!TMXI_PUSH(*buildings, building)) {
                return false;
            }
        } else {
            run->building = runs->items[run->building].building;
        }
        include_run(&buildings->items[run->building], run);
    }
    return true;
}

bool tmxi_label(tmxi_runs *runs, const tmxi_lattice *lattice, bool diagonal,
                tmxi_buildings *buildings) {
    if (runs->count > UINT32_MAX) {
        return false;
    }
    if (tmxi_lattice_is_shifted(lattice)) {
        join_cells(runs, lattice, diagonal);
    } else {
        join_rows(runs->items, (uint32_t)runs->count, diagonal);
    }
    return number_buildings(runs, buildings);
}

bool tmxi_label_apart(tmxi_runs *cells, tmxi_buildings *buildings) {
    for (size_t i = 0; i < cells->count; i++) {
        cells->items[i].building = (uint32_t)i;
    }
    return cells->count <= UINT32_MAX && number_buildings(cells, buildings);
}

uint32_t tmxi_label_at(const tmxi_runs *labelled, tmxi_cell cell, size_t *near) {
    const tmxi_run *run = tmxi_run_near(labelled, cell.x, cell.y, near);
    return run ? run->building : 0;
}
