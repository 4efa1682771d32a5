/* Limits on the work that a map asks for, which the size of its file does not bound. docs/limits.md
 * tells users of them. */
#ifndef TMXI_SOLID_LIMITS_H
#define TMXI_SOLID_LIMITS_H

#include "solid/scene.h"

/* tmxi_material_of, with the scene's groups. */
bool tmxi_limited_material(tmxi_scene *scene, const tmxi_makings *makings, uint32_t *index);

/* Before a shape of a tile or an object is cut up. `outline` has one piece at most. */
bool tmxi_check_outline(tmxi_scene *scene, const char *owner, const tmxi_pieces *outline);

#endif
