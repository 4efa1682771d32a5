// Turns a collider file into bodies, as a game would.
#include <cstdlib>

#include "driver.h"

namespace {

using Materials = std::vector<b2FixtureDef>;

// Box2D 2.4 has room for only the lowest 16 of the 64 bits.
uint16 bits(const cJSON *properties, const char *name, uint16 otherwise) {
    const char *digits = cJSON_GetStringValue(member(properties, name));
    return digits ? static_cast<uint16>(std::strtoull(digits, nullptr, 10)) : otherwise;
}

Materials read_materials(const cJSON *file) {
    Materials materials;
    for (const cJSON *material : items(file, "materials")) {
        const cJSON *properties = member(material, "properties");
        b2FixtureDef made;
        made.friction = number(properties, "friction", made.friction);
        made.restitution = number(properties, "restitution", made.restitution);
        made.density = number(properties, "density", made.density);
        made.isSensor = flag(properties, "sensor");
        made.filter.categoryBits = bits(properties, "category", made.filter.categoryBits);
        made.filter.maskBits = bits(properties, "mask", made.filter.maskBits);
        materials.push_back(made);
    }
    return materials;
}

void attach(b2Body *body, const b2Shape &shape, const Materials &materials, const cJSON *index) {
    b2FixtureDef definition = materials.at(static_cast<size_t>(index->valueint));
    definition.shape = &shape;
    body->CreateFixture(&definition);
}

// A fixture has one material, so a loop of several is cut into stretches. Their ghost vertices
// keep the joins smooth.
void add_loop(b2Body *body, const cJSON *chain, const Materials &materials) {
    std::vector<b2Vec2> points = points_of(chain);
    const std::vector<const cJSON *> indices = items(chain, "materials");
    const size_t count = points.size();
    points.push_back(points.at(0));
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && indices.at(end)->valueint == indices.at(start)->valueint) {
            end++;
        }
        b2ChainShape shape;
        if (end - start == count) {
            shape.CreateLoop(points.data(), static_cast<int32>(count));
        } else {
            shape.CreateChain(&points[start], static_cast<int32>(end - start + 1),
                              points[(start + count - 1) % count], points[(end + 1) % count]);
        }
        attach(body, shape, materials, indices.at(start));
    }
}

// A polyline has no inside, so it blocks from both sides.
void add_segments(b2Body *body, const cJSON *chain, const Materials &materials) {
    const std::vector<b2Vec2> points = points_of(chain);
    const std::vector<const cJSON *> indices = items(chain, "materials");
    for (size_t at = 0; at + 1 < points.size(); at++) {
        b2EdgeShape shape;
        shape.SetTwoSided(points[at], points[at + 1]);
        attach(body, shape, materials, indices.at(at));
    }
}

void add_shapes(b2Body *body, const cJSON *building, const Materials &materials) {
    for (const cJSON *box : items(building, "boxes")) {
        b2PolygonShape shape;
        shape.SetAsBox(number(box, "hw"), number(box, "hh"), vector(box, "cx", "cy"), 0);
        attach(body, shape, materials, member(box, "material"));
    }
    for (const cJSON *polygon : items(building, "polygons")) {
        const std::vector<b2Vec2> points = points_of(polygon);
        b2PolygonShape shape;
        shape.Set(points.data(), static_cast<int32>(points.size()));
        attach(body, shape, materials, member(polygon, "material"));
    }
    for (const cJSON *circle : items(building, "circles")) {
        b2CircleShape shape;
        shape.m_p = vector(circle, "cx", "cy");
        shape.m_radius = number(circle, "radius");
        attach(body, shape, materials, member(circle, "material"));
    }
    for (const cJSON *chain : items(building, "chains")) {
        (flag(chain, "loop") ? add_loop : add_segments)(body, chain, materials);
    }
}

} // namespace

void add_buildings(b2World &world, const cJSON *file) {
    const Materials materials = read_materials(file);
    b2BodyDef definition;
    for (const cJSON *building : items(file, "buildings")) {
        add_shapes(world.CreateBody(&definition), building, materials);
        definition.userData.pointer++;
    }
}
