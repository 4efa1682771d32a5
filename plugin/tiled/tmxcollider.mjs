// The Tiled extension of tmxcollider. It asks the program what to do and applies the answer.
// Tiled 1.8 runs this with Qt 5, which has no ?., object spread, async or catch without a binding.

import { addActions } from "./lib/actions.mjs";
import { addExportFormat } from "./lib/export.mjs";

addExportFormat();
if (tiled.mapEditor) {
    addActions(); // On the command line there are no menus.
}
