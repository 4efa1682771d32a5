/* Limits on the work that a map asks for, which the size of its file does not bound. docs/limits.md
 * tells users of them. */
#ifndef TMXI_SOLID_LIMITS_H
#define TMXI_SOLID_LIMITS_H

#include "geometry/sheet.h"
#include "solid/scene.h"

enum { TMXI_MAX_RUNS = 30000000 };

/* tmxi_material_of, with the scene's groups. */
bool tmxi_limited_material(tmxi_scene *scene, const tmxi_makings *makings, uint32_t *index);

/* Before a shape of a tile or an object is cut up. `outline` has one piece at most. */
bool tmxi_check_outline(tmxi_scene *scene, const char *owner, const tmxi_pieces *outline);

/* Fails, for a map whose grids have more words than TMXI_MAX_RUNS. Each word has a run at least. */
bool tmxi_refuse_runs(tmxi_scene *scene);

/* Before the runs of settled sheets are listed. */
bool tmxi_check_runs(tmxi_scene *scene, const tmxi_sheets *sheets);

/* Before so many corners of tiles' pieces are copied to the cells of a layer. */
bool tmxi_check_placed(tmxi_scene *scene, const tmxi_layer *layer, uint64_t points);

#endif
