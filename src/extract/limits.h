/* Limits on the work that a map asks for, which the size of its file does not bound. docs/limits.md
 * tells users of them. */
#ifndef TMXI_EXTRACT_LIMITS_H
#define TMXI_EXTRACT_LIMITS_H

#include "extract/scene.h"
#include "geometry/cell_layer.h"

enum { TMXI_MAX_RUNS = 30000000 };

/* tmxi_material_of, with the scene's groups. */
bool tmxi_limited_material(tmxi_scene *scene, const tmxi_material_source *source, uint32_t *index);

/* Before a shape of a tile or an object is cut up. `outline` has one shape at most. */
bool tmxi_check_outline(tmxi_scene *scene, const char *owner, const tmxi_shapes *outline);

/* Fails, for a map whose grids have more words than TMXI_MAX_RUNS. Each word has a run at least. */
bool tmxi_refuse_runs(tmxi_scene *scene);

/* Before the runs of normalized cell layers are listed. */
bool tmxi_check_runs(tmxi_scene *scene, const tmxi_cell_layers *cell_layers);

/* Before so many corners of tiles' shapes are copied to the cells of a layer. */
bool tmxi_check_placed(tmxi_scene *scene, const tmxi_layer *layer, uint64_t points);

#endif
