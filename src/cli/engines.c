#include "cli/engines.h"

#include "base/array.h"

#define IMPORT_LOADER "import { addColliders } from \"./tmxcollider.mjs\";\n"
#define FETCH_FILE "const file = await (await fetch(\"@/level.json\")).json();\n"
#define PRELOAD_FILE "this.load.json(\"level\", \"@/level.json\"); // In preload; and in create:\n"
#define READ_FILE "import tmxcollider\nfile = tmxcollider.read(\"@/level.json\")\n"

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
    {"rapier", "Rapier", "rapier/tmxcollider.mjs", "polygons", "metres", "json",
     IMPORT_LOADER FETCH_FILE "addColliders(RAPIER, world, file);\n", "package.json",
     "\"@dimforge/rapier2d"},
    /* Arcade parts bodies along y first, so only the seams in a wall catch them. */
    {"phaser", "Phaser, with Arcade physics", "arcade/tmxcollider.mjs", "boxes", "pixels", "json",
     IMPORT_LOADER PRELOAD_FILE "this.physics.add.collider(player, addColliders(this, "
                                "this.cache.json.get(\"level\")).solids);\n",
     "package.json", "\"phaser\"", .merge = "vertical"},
    {"phaser-matter", "Phaser, with Matter physics", "matter/tmxcollider.mjs", "polygons", "pixels",
     "json",
     .lines = IMPORT_LOADER PRELOAD_FILE
     "addColliders(Phaser.Physics.Matter.Matter, this.matter.world.engine, "
     "this.cache.json.get(\"level\"));\n"},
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
    {"pymunk", "pymunk", "python/tmxcollider.py", "polygons", "pixels", "json",
     READ_FILE "tmxcollider.add_colliders(space, file)\n", "requirements.txt", "pymunk"},
    {"pygame", "pygame", "python/tmxcollider.py", "boxes", "pixels", "json",
     READ_FILE "level = tmxcollider.Rects(file)\n", "requirements.txt", "pygame"},
};

const cli_engine *cli_engine_at(size_t index) {
    return index < TMXI_COUNT(engines) ? &engines[index] : NULL;
}
