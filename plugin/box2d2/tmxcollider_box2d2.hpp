// Loads a tmxcollider level into Box2D 2.4. C++11; MIT licence; copy it into your game.
//
//     #include "town.h" // From: tmxcollider export town.tmx -o town.h
//     #include "tmxcollider_box2d2.hpp"
//
//     tmxcollider::Listener listener;
//     tmxcollider::Loaded loaded = tmxcollider::add(world, town_colliders, &listener);
//
// A body's user data points to its building, and a fixture's to its material. With
// TMXCOLLIDER_FROM_LIBRARY defined, a level is the library's tmxc_colliders.
#ifndef TMXCOLLIDER_BOX2D2_HPP
#define TMXCOLLIDER_BOX2D2_HPP

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <box2d/box2d.h>

#if defined(TMXCOLLIDER_FROM_LIBRARY)
#include <tmxcollider.h>
using tmxcollider_level = tmxc_colliders;
using tmxcollider_building = tmxc_building;
using tmxcollider_material = tmxc_material;
using tmxcollider_chain = tmxc_chain;
using tmxcollider_point = tmxc_point;
#elif !defined(TMXCOLLIDER_LEVEL_VERSION) || TMXCOLLIDER_LEVEL_VERSION != 1
#error "First include a level's header of version 1, or define TMXCOLLIDER_FROM_LIBRARY."
#endif

namespace tmxcollider {

// Makes one-way platforms work. A game with a contact listener of its own derives that from this,
// and calls Listener::PreSolve from its PreSolve.
class Listener : public b2ContactListener {
  public:
    // A platform holds what it pushes upward: at its surface, or up to a quarter of that one's size
    // below it unless it is rising.
    void PreSolve(b2Contact *contact, const b2Manifold * /*old*/) override {
        const float up_of_a = up_of(contact->GetFixtureA());
        const float up = up_of_a != 0 ? up_of_a : -up_of(contact->GetFixtureB());
        if (up == 0) {
            return;
        }
        const b2Fixture *other = up_of_a != 0 ? contact->GetFixtureB() : contact->GetFixtureA();
        b2AABB bounds;
        other->GetShape()->ComputeAABB(&bounds, other->GetBody()->GetTransform(),
                                       up_of_a != 0 ? contact->GetChildIndexB()
                                                    : contact->GetChildIndexA());
        const b2Vec2 half = bounds.GetExtents();
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        const float depth = -*std::min_element(
            manifold.separations, manifold.separations + contact->GetManifold()->pointCount);
        const b2Vec2 parting = contact->GetFixtureB()->GetBody()->GetLinearVelocity() -
                               contact->GetFixtureA()->GetBody()->GetLinearVelocity();
        const float leeway = b2Dot(parting, manifold.normal) > 1 ? 0 : b2Min(half.x, half.y) / 2;
        if (manifold.normal.y * up < 0.4F || depth > 0.02F + leeway) {
            contact->SetEnabled(false);
        }
    }

    // `add` calls this for every material, since one may lie where a freed level's did.
    void note(const tmxcollider_material &material, bool y_up) {
        ups[reinterpret_cast<uintptr_t>(&material)] = !material.one_way ? 0.0F
                                                      : y_up            ? 1.0F
                                                                        : -1.0F;
    }

  private:
    float up_of(b2Fixture *fixture) const {
        const auto found = ups.find(fixture->GetUserData().pointer);
        return found == ups.end() ? 0 : found->second;
    }

    std::map<uintptr_t, float> ups;
};

struct Loaded {
    std::vector<b2Body *> bodies; // One for each building.
    std::string error;            // If this is not empty, nothing was added.
};

namespace detail {

inline b2Vec2 vector(double x, double y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

// The points, or none if an edge is too short. A closed ring gets its first point again.
inline std::vector<b2Vec2> path(const tmxcollider_point *points, size_t count, bool is_closed) {
    std::vector<b2Vec2> made;
    for (size_t at = 0; at < count + (is_closed ? 1 : 0); at++) {
        made.push_back(vector(points[at % count].x, points[at % count].y));
        if (at > 0 && b2DistanceSquared(made[at - 1], made[at]) <= b2_linearSlop * b2_linearSlop) {
            return {};
        }
    }
    return made;
}

inline void attach(b2Body *body, const b2Shape &shape, const tmxcollider_material &material) {
    b2FixtureDef made;
    made.shape = &shape;
    made.friction = material.friction < 0 ? made.friction : static_cast<float>(material.friction);
    made.restitution =
        material.restitution < 0 ? made.restitution : static_cast<float>(material.restitution);
    made.density = material.density < 0 ? made.density : static_cast<float>(material.density);
    made.isSensor = material.sensor;
    made.filter.categoryBits = static_cast<uint16>(material.category);
    made.filter.maskBits = static_cast<uint16>(material.mask);
    made.userData.pointer = reinterpret_cast<uintptr_t>(&material);
    body->CreateFixture(&made);
}

// A fixture has one material, so a loop of several is cut into stretches, whose ghost vertices keep
// the joins smooth. A polyline has no inside, so its edges block from both sides.
inline bool add_chain(b2Body *body, const tmxcollider_level &level,
                      const tmxcollider_chain &chain) {
    const size_t count = chain.point_count;
    const std::vector<b2Vec2> points = path(chain.points, count, chain.loop);
    for (size_t start = 0, end = 1; end < points.size(); end++) {
        if (!chain.loop) {
            b2EdgeShape edge;
            edge.SetTwoSided(points[end - 1], points[end]);
            attach(body, edge, level.materials[chain.materials[end - 1]]);
        } else if (end == count || chain.materials[end] != chain.materials[start]) {
            b2ChainShape stretch;
            stretch.CreateChain(&points[start], static_cast<int32>(end - start + 1),
                                points[(start + count - 1) % count], points[(end + 1) % count]);
            attach(body, stretch, level.materials[chain.materials[start]]);
            start = end;
        }
    }
    return !points.empty();
}

inline bool add_polygon(b2Body *body, const tmxcollider_point *corners, size_t count,
                        const tmxcollider_material &material) {
    const std::vector<b2Vec2> points = path(corners, count, true);
    for (size_t at = 1; at < points.size(); at++) {
        if (b2Cross(points[at] - points[at - 1], points[(at + 1) % count] - points[at]) <=
            2 * b2_epsilon) {
            return false; // Single precision has flattened this corner.
        }
    }
    if (points.empty()) {
        return false;
    }
    // Box2D 2.4.2 welds corners that are close, and may refuse what is left. The count tells of
    // both, and unlike the result of Set it is there in 2.4.1 too.
    b2PolygonShape polygon;
    polygon.Set(points.data(), static_cast<int32>(count));
    if (polygon.m_count != static_cast<int32>(count)) {
        return false;
    }
    attach(body, polygon, material);
    return true;
}

inline bool add_shapes(b2Body *body, const tmxcollider_level &level,
                       const tmxcollider_building &building) {
    for (size_t i = 0; i < building.box_count; i++) {
        const auto &box = building.boxes[i];
        const b2Vec2 half = vector(box.hw, box.hh);
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y, vector(box.cx, box.cy), 0);
        attach(body, shape, level.materials[box.material]);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < building.polygon_count; i++) {
        const auto &polygon = building.polygons[i];
        ok = add_polygon(body, polygon.points, polygon.point_count,
                         level.materials[polygon.material]);
    }
    for (size_t i = 0; i < building.circle_count; i++) {
        const auto &circle = building.circles[i];
        b2CircleShape shape;
        shape.m_p = vector(circle.cx, circle.cy);
        shape.m_radius = static_cast<float>(circle.radius);
        attach(body, shape, level.materials[circle.material]);
    }
    for (size_t i = 0; ok && i < building.chain_count; i++) {
        ok = add_chain(body, level, building.chains[i]);
    }
    return ok;
}

// A mask that has all of the upper 48 bits means "and everything else", and loses nothing here.
inline std::string fault_of(const tmxcollider_material &material, const Listener *listener) {
    const std::string start = std::string("material \"") + material.name + "\" ";
    const std::string too_wide = ", but Box2D 2.4 has 16 filter bits; use lower ones";
    if (material.category > UINT16_MAX && material.category != UINT64_MAX) {
        return start + "has the category " + std::to_string(material.category) + too_wide;
    }
    if (material.mask > UINT16_MAX && ~material.mask > UINT16_MAX) {
        return start + "has the mask " + std::to_string(material.mask) + too_wide;
    }
    return material.one_way && !listener ? start + "is one-way; pass a tmxcollider::Listener" : "";
}

} // namespace detail

// Adds a static body for each building. `listener` becomes the world's contact listener; it may be
// null if the level has no one-way platforms. It and the level must outlive the bodies.
inline Loaded add(b2World &world, const tmxcollider_level &level, Listener *listener = nullptr) {
    Loaded loaded;
    if (world.IsLocked()) {
        loaded.error = "the world is in the middle of a step; add colliders after it";
    }
    for (size_t i = 0; loaded.error.empty() && i < level.material_count; i++) {
        loaded.error = detail::fault_of(level.materials[i], listener);
    }
    for (size_t i = 0; loaded.error.empty() && i < level.building_count; i++) {
        b2BodyDef definition;
        definition.userData.pointer = reinterpret_cast<uintptr_t>(&level.buildings[i]);
        loaded.bodies.push_back(world.CreateBody(&definition));
        if (!detail::add_shapes(loaded.bodies.back(), level, level.buildings[i])) {
            loaded.error = std::string("building ") + level.buildings[i].id +
                           " has an edge too short for Box2D; export with a lower --ppm, or move "
                           "it nearer to 0,0";
        }
    }
    for (; !loaded.error.empty() && !loaded.bodies.empty(); loaded.bodies.pop_back()) {
        world.DestroyBody(loaded.bodies.back());
    }
    if (loaded.error.empty() && listener) {
        for (size_t i = 0; i < level.material_count; i++) {
            listener->note(level.materials[i], level.y_up);
        }
        world.SetContactListener(listener);
    }
    return loaded;
}

} // namespace tmxcollider

#endif
