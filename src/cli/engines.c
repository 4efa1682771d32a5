#include "cli/engines.h"

#include "base/array.h"

#define IMPORT_LOADER "import { addColliders } from \"./tmxcollider.mjs\";\n"
#define FETCH_FILE "const file = await (await fetch(\"@/level.json\")).json();\n"

static const cli_engine engines[] = {
    {"box2d3", "Box2D v3, in C or C++", "box2d3/tmxcollider_box2d3.h", "polygons", "metres", "h",
     .lines = "#include \"@/level.h\"\n"
              "#include \"tmxcollider_box2d3.h\"\n"
              "char error[TMXCOLLIDER_ERROR_SIZE];\n"
              "bool is_loaded = tmxcollider_add(world, &level_colliders, NULL, error);\n"},
    {"box2d3-wasm", "Box2D v3, in JavaScript", "box2d3/tmxcollider.mjs", "polygons", "metres",
     "json", IMPORT_LOADER FETCH_FILE "addColliders(b2, world, file);\n", "package.json",
     "\"box2d3-wasm\""},
    {"box2d2", "Box2D 2.4", "box2d2/tmxcollider_box2d2.hpp", "polygons", "metres", "h",
     .lines = "#include \"@/level.h\"\n"
              "#include \"tmxcollider_box2d2.hpp\"\n"
              "tmxcollider::Listener listener;\n"
              "auto loaded = tmxcollider::add(world, level_colliders, &listener);\n"},
    {"planck", "planck.js", "planck/tmxcollider.mjs", "polygons", "metres", "json",
     IMPORT_LOADER FETCH_FILE "addColliders(planck, world, file);\n", "package.json", "\"planck\""},
    {"matter", "Matter", "matter/tmxcollider.mjs", "polygons", "pixels", "json",
     IMPORT_LOADER FETCH_FILE "addColliders(Matter, engine, file);\n", "package.json",
     "\"matter-js\""},
    {"phaser", "Phaser, with Matter physics", "matter/tmxcollider.mjs", "polygons", "pixels",
     "json",
     IMPORT_LOADER "this.load.json(\"level\", \"@/level.json\"); // In preload; and in create:\n"
                   "addColliders(Phaser.Physics.Matter.Matter, this.matter.world.engine, "
                   "this.cache.json.get(\"level\"));\n",
     "package.json", "\"phaser\""},
    {"godot", "Godot 4", NULL, "polygons", "pixels", "tscn",
     "add_child(preload(\"res://@/level.tscn\").instantiate())\n", "project.godot",
     "config_version=5"},
    {"unity", "Unity, with SuperTiled2Unity", NULL, "polygons", "the importer's units",
     .lines = "public GameObject level; // In the Inspector, drag level.tmx here; and in Start:\n"
              "Instantiate(level);\n",
     .importer = "supertiled2unity"},
    {"love", "LÖVE", "love/tmxcollider.lua", "polygons", "pixels", "lua",
     "local level = require(\"@/level\")\n"
     "love.physics.setMeter(level.pixelsPerMeter)\n"
     "require(\"tmxcollider\").addColliders(world, level)\n",
     "main.lua", "love."},
};

const cli_engine *cli_engine_at(size_t index) {
    return index < TMXI_COUNT(engines) ? &engines[index] : NULL;
}
