// What scenarios use to act as a designer in the real Tiled.

export function check(condition, words) {
    if (!condition) {
        throw new Error(words);
    }
}

export function same(found, wanted) {
    const [one, other] = [found, wanted].map((value) => JSON.stringify(value));
    check(one === other, `${one} is not ${other}`);
}

// Tiled's own lists of layers and objects can hold nulls after a garbage collection.
function listOf(length, itemAt) {
    return Array.from({ length }, (_, index) => itemAt(index));
}

export function layerNamed(parent, name) {
    return listOf(parent.layerCount, (index) => parent.layerAt(index)).find((layer) => layer.name === name);
}

export function shapes(layer) {
    return listOf(layer.objectCount, (index) => layer.objectAt(index)).map((object) => [
        object.id,
        object.x,
        object.y,
        object.width,
        object.height,
        object.property("building"),
    ]);
}

export function paint(map, name, x, y, isSolid) {
    const edit = layerNamed(map, name).edit();
    edit.setTile(x, y, isSolid ? map.tilesets[0].tile(0) : null);
    edit.apply();
}

export function generate() {
    tiled.trigger("tmxcollider.generate");
}

export function save() {
    tiled.trigger("Save");
}

/** For a scenario that is a generator: `yield* wait(...)` lets Tiled work until the condition holds. */
export function* wait(condition) {
    const deadline = Date.now() + 60000;
    while (!condition()) {
        check(Date.now() < deadline, `waited in vain for ${condition}`);
        yield;
    }
}

function closeAll() {
    while (tiled.openAssets.length) {
        tiled.close(tiled.openAssets[0]);
    }
}

// A script cannot set Tiled's exit status, so the result is printed as a line.
export function play(scenario) {
    Qt.callLater(() => {
        try {
            console.log(`RESULT pass ${JSON.stringify(scenario(tiled.activeAsset) || null)}`);
        } catch (problem) {
            console.log(`RESULT fail ${problem} ${problem.stack}`);
        }
        closeAll();
        tiled.trigger("Quit");
    });
}

/** Each scenario is given a function that opens a file of the folder that has its name. */
export function playEach(scenarios, folder, names) {
    let running = null;
    const timer = Qt.createQmlObject("import QtQml 2.0; Timer { interval: 10 }", tiled);
    timer.triggered.connect(() => {
        let verdict = "pass";
        try {
            running = running || scenarios[names[0]]((name) => tiled.open(`${folder}/${names[0]}/${name}`));
            if (running && !running.next().done) {
                timer.start();
                return;
            }
        } catch (problem) {
            verdict = `${problem} ${problem.stack}`.replace(/\n/g, " ");
        }
        console.log(`RESULT ${names.shift()} ${verdict}`);
        running = null;
        closeAll();
        if (names.length) {
            timer.start();
        } else {
            tiled.trigger("Quit");
        }
    });
    timer.start();
}
