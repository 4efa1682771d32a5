/* The only header in the include path of a project that has this one as a subproject. */
#include "../../tmxcollider.h"
