// Finding and naming the layers of an open map.

/**
 * @param {TileMap | GroupLayer} parent
 * @returns {Layer[]} Its layers at any depth.
 */
export function allLayers(parent) {
    /** @type {Layer[]} */
    const found = [];
    for (let index = 0; index < parent.layerCount; index++) {
        const layer = parent.layerAt(index);
        found.push(layer);
        if (layer.isGroupLayer) {
            found.push(...allLayers(/** @type {GroupLayer} */ (layer)));
        }
    }
    return found;
}

/**
 * @param {Layer} layer
 * @returns {string} "Group/Name".
 */
export function pathOf(layer) {
    return layer.parentLayer ? `${pathOf(layer.parentLayer)}/${layer.name}` : layer.name;
}

/**
 * A bare name still holds after the layer has moved to another group.
 * @param {Layer} layer
 * @param {Layer[]} others Those that it must be told from.
 * @returns {string} Its name for a setting.
 */
export function nameOf(layer, others) {
    return others.some((other) => other !== layer && other.name === layer.name) ? pathOf(layer) : layer.name;
}

/**
 * @param {ObjectGroup} layer
 * @returns {MapObject[]}
 */
export function objectsOf(layer) {
    return Array.from({ length: layer.objectCount }, (_, index) => layer.objectAt(index));
}

/**
 * @param {Layer} layer
 * @returns {boolean}
 */
export function isGenerated(layer) {
    return layer.isObjectLayer && layer.property("tmxcollider") !== undefined;
}

/**
 * @param {TileMap} map
 * @returns {Layer[]}
 */
export function generatedLayers(map) {
    return allLayers(map).filter(isGenerated);
}

/**
 * @param {TileMap} map
 * @param {Layer[]} layers Generated ones.
 * @returns {string[][]} For each, the flags that choose it; one empty list if there is no choice.
 */
export function flagsToChoose(map, layers) {
    return layers.length && generatedLayers(map).length > 1
        ? layers.map((layer) => [`--object-layer=${pathOf(layer)}`])
        : [[]];
}

/**
 * @param {TileMap} map
 * @returns {string[]} The flags that choose the selected generated layer, if one is selected.
 */
export function flagsForSelected(map) {
    const selected = generatedLayers(map).filter((layer) => layer.selected);
    return flagsToChoose(map, selected)[0];
}
