// The Tiled extension of tmxcollider. It asks the program what to do and applies the answer.
// Tiled 1.8 runs this with Qt 5, which has no ?., object spread, async or catch without a binding.

import { addActions } from "./lib/actions.mjs";
import { addExportFormats } from "./lib/export.mjs";
import { hasUserAnotherCopy } from "./lib/system.mjs";

// Two copies would take each other's menu entries. The user's is kept: it has the program beside it.
if (!hasUserAnotherCopy()) {
    addExportFormats();
    if (tiled.mapEditor) {
        addActions(); // On the command line there are no menus.
    }
}
