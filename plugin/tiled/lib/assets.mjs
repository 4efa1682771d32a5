// The open maps and their tilesets.

/**
 * Tiled's lists can hold nulls after an unlucky garbage collection. What one reading gave is kept
 * alive during the next.
 * @template T
 * @param {() => T[]} read
 * @returns {T[]}
 */
export function wholeList(read) {
    /** @type {T[][]} */
    const readings = [];
    do {
        readings.unshift(Array.from(read()));
    } while (readings[0].some((item) => !item) && readings.length < 10);
    return readings[0];
}

/** @returns {TileMap | null} */
export function activeMap() {
    const asset = tiled.activeAsset;
    return asset && asset.isTileMap ? /** @type {TileMap} */ (asset) : null;
}

/** @returns {TileMap[]} */
export function openMaps() {
    return /** @type {TileMap[]} */ (tiled.openAssets.filter((asset) => asset.isTileMap));
}

/**
 * @param {TileMap} map
 * @returns {Tileset[]}
 */
export function tilesetsOf(map) {
    return wholeList(() => map.tilesets);
}

/**
 * @param {Asset} tileset
 * @returns {TileMap[]} The open maps that have it.
 */
export function mapsWith(tileset) {
    return openMaps().filter((map) => tilesetsOf(map).some((own) => own === tileset));
}

/**
 * @param {Tileset} tileset It may be the copy that a format is given, which is never modified.
 * @returns {boolean} Whether it has a file of its own, and differs from it.
 */
export function hasUnsavedEdits(tileset) {
    const path = tileset.fileName;
    return path !== "" && (tileset.modified || tiled.openAssets.some((open) => open.modified && open.fileName === path));
}

/**
 * Calls `start` once for each map, when it first comes to the front.
 * @param {(map: TileMap) => void} start
 */
export function onEachMap(start) {
    /** @type {Set<Asset>} */
    const seen = new Set();
    const look = () => {
        const map = activeMap();
        if (map && !seen.has(map)) {
            seen.add(map);
            start(map);
        }
    };
    tiled.activeAssetChanged.connect(look);
    tiled.assetAboutToBeClosed.connect((asset) => seen.delete(asset));
    look();
}
