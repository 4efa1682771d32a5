// Loads a tmxcollider level into Box2D 2.4. C++11; MIT licence; copy it into your game.
//
//     #include "town.h" // From: tmxcollider export town.tmx -o town.h
//     #include "tmxcollider_box2d2.hpp"
//
//     tmxcollider::Listener listener;
//     tmxcollider::Loaded loaded = tmxcollider::add(world, town_colliders, &listener);
//
// A body's user data points to its building, and a fixture's to its material; Loaded::hit_of has
// the rest. With TMXCOLLIDER_FROM_LIBRARY defined, a level is the library's tmxc_colliders.
#ifndef TMXCOLLIDER_BOX2D2_HPP
#define TMXCOLLIDER_BOX2D2_HPP

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <box2d/box2d.h>

#if defined(TMXCOLLIDER_FROM_LIBRARY)
#include <tmxcollider.h>
using tmxcollider_level = tmxc_colliders;
using tmxcollider_building = tmxc_building;
using tmxcollider_material = tmxc_material;
using tmxcollider_box = tmxc_box;
using tmxcollider_polygon = tmxc_polygon;
using tmxcollider_circle = tmxc_circle;
using tmxcollider_chain = tmxc_chain;
using tmxcollider_point = tmxc_point;
using tmxcollider_rect = tmxc_rect;
using tmxcollider_object = tmxc_object;
using tmxcollider_objects = tmxc_colliders;
#elif !defined(TMXCOLLIDER_LEVEL_VERSION) || TMXCOLLIDER_LEVEL_VERSION != 1
#error "First include a level's header of version 1, or define TMXCOLLIDER_FROM_LIBRARY."
#endif

namespace tmxcollider {

// Makes one-way platforms work. A game with a contact listener of its own derives that from this,
// and calls Listener::PreSolve from its PreSolve.
class Listener : public b2ContactListener {
  public:
    // A platform holds what it pushes the way that it faces: at its surface, or up to a quarter of
    // that one's size inside it unless it is on its way out.
    void PreSolve(b2Contact *contact, const b2Manifold * /*old*/) override {
        const b2Vec2 facing_of_a = facing_of(contact->GetFixtureA());
        const bool is_first = facing_of_a != b2Vec2(0, 0);
        const b2Vec2 facing = is_first ? facing_of_a : -facing_of(contact->GetFixtureB());
        if (facing == b2Vec2(0, 0)) {
            return;
        }
        const b2Fixture *other = is_first ? contact->GetFixtureB() : contact->GetFixtureA();
        b2AABB bounds;
        other->GetShape()->ComputeAABB(&bounds, other->GetBody()->GetTransform(),
                                       is_first ? contact->GetChildIndexB()
                                                : contact->GetChildIndexA());
        const b2Vec2 half = bounds.GetExtents();
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        const float depth = -*std::min_element(
            manifold.separations, manifold.separations + contact->GetManifold()->pointCount);
        const b2Vec2 parting = contact->GetFixtureB()->GetBody()->GetLinearVelocity() -
                               contact->GetFixtureA()->GetBody()->GetLinearVelocity();
        const float leeway = b2Dot(parting, manifold.normal) > 1 ? 0 : b2Min(half.x, half.y) / 2;
        if (b2Dot(manifold.normal, facing) < 0.4F || depth > 0.02F + leeway) {
            contact->SetEnabled(false);
        }
    }

    // `add` calls this for every material, since one may lie where a freed level's did.
    void note(const tmxcollider_material &material, bool y_up) {
        b2Vec2 facing(0, y_up ? 1.0F : -1.0F);
        for (size_t i = 0; i < material.property_count; i++) {
            const char way = *material.properties[i].value; // Of down, left or right.
            if (std::strcmp(material.properties[i].name, "onewayDirection") == 0) {
                facing = way == 'd' ? -facing : b2Vec2(way == 'l' ? -1.0F : 1.0F, 0);
            }
        }
        facings[reinterpret_cast<uintptr_t>(&material)] = material.one_way ? facing : b2Vec2(0, 0);
    }

  private:
    b2Vec2 facing_of(b2Fixture *fixture) const {
        const auto found = facings.find(fixture->GetUserData().pointer);
        return found == facings.end() ? b2Vec2(0, 0) : found->second;
    }

    std::map<uintptr_t, b2Vec2> facings;
};

// What a fixture was made from. All is null for one that is not the level's.
struct Hit {
    const tmxcollider_building *building;
    const tmxcollider_material *material;
    tmxcollider_rect cells;     // All 0 unless the shape is just those cells.
    const tmxcollider_box *box; // Only one of these four is not null.
    const tmxcollider_polygon *polygon;
    const tmxcollider_circle *circle;
    const tmxcollider_chain *chain;
};

#if defined(TMXCOLLIDER_HAS_OBJECTS) || defined(TMXCOLLIDER_FROM_LIBRARY)
// With --object-data: the shape's own record, or else its building's. Null if `all` has none.
inline const tmxcollider_object *object_of(const tmxcollider_objects &all, const Hit &hit) {
    const std::less<const tmxcollider_building *> before;
    if (before(hit.building, all.buildings) ||
        !before(hit.building, all.buildings + all.building_count)) {
        return nullptr;
    }
    const tmxcollider_object *own =
        hit.box && all.box_objects           ? all.box_objects[hit.box - all.boxes]
        : hit.polygon && all.polygon_objects ? all.polygon_objects[hit.polygon - all.polygons]
        : hit.circle && all.circle_objects   ? all.circle_objects[hit.circle - all.circles]
        : hit.chain && all.chain_objects     ? all.chain_objects[hit.chain - all.chains]
                                             : nullptr;
    return own || !all.building_objects ? own : all.building_objects[hit.building - all.buildings];
}
#endif

struct Loaded {
    std::vector<b2Body *> bodies; // One for each building.
    std::string error;            // If this is not empty, nothing was added.
    std::map<const b2Fixture *, Hit> hits;

    // The game's own fixture may lie where a destroyed one did, but has other user data.
    Hit hit_of(b2Fixture *fixture) const {
        const auto found = hits.find(fixture);
        const bool is_ours =
            found != hits.end() &&
            fixture->GetUserData().pointer == reinterpret_cast<uintptr_t>(found->second.material);
        return is_ours ? found->second : Hit();
    }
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

// To the newest body.
inline void attach(Loaded &loaded, const b2Shape &shape, const Hit &hit) {
    const tmxcollider_material &material = *hit.material;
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
    loaded.hits[loaded.bodies.back()->CreateFixture(&made)] = hit;
}

// A fixture has one material, so a loop of several is cut into stretches, whose ghost vertices keep
// the joins smooth. A polyline has no inside, so its edges block from both sides.
inline bool add_chain(Loaded &loaded, const tmxcollider_level &level, Hit hit) {
    const tmxcollider_chain &chain = *hit.chain;
    const size_t count = chain.point_count;
    const std::vector<b2Vec2> points = path(chain.points, count, chain.loop);
    for (size_t start = 0, end = 1; end < points.size(); end++) {
        hit.material = &level.materials[chain.materials[end - 1]];
        if (!chain.loop) {
            b2EdgeShape edge;
            edge.SetTwoSided(points[end - 1], points[end]);
            attach(loaded, edge, hit);
        } else if (end == count || chain.materials[end] != chain.materials[start]) {
            b2ChainShape stretch;
            stretch.CreateChain(&points[start], static_cast<int32>(end - start + 1),
                                points[(start + count - 1) % count], points[(end + 1) % count]);
            attach(loaded, stretch, hit);
            start = end;
        }
    }
    return !points.empty();
}

inline bool add_polygon(Loaded &loaded, const Hit &hit) {
    const size_t count = hit.polygon->point_count;
    const std::vector<b2Vec2> points = path(hit.polygon->points, count, true);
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
    attach(loaded, polygon, hit);
    return true;
}

inline bool add_shapes(Loaded &loaded, const tmxcollider_level &level,
                       const tmxcollider_building &building) {
    for (size_t i = 0; i < building.box_count; i++) {
        const auto &box = building.boxes[i];
        const b2Vec2 half = vector(box.hw, box.hh);
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y, vector(box.cx, box.cy), 0);
        attach(loaded, shape,
               {&building, &level.materials[box.material], box.cells, &box, nullptr, nullptr,
                nullptr});
    }
    bool ok = true;
    for (size_t i = 0; ok && i < building.polygon_count; i++) {
        const auto &polygon = building.polygons[i];
        ok = add_polygon(loaded, {&building, &level.materials[polygon.material], polygon.cells,
                                  nullptr, &polygon, nullptr, nullptr});
    }
    for (size_t i = 0; i < building.circle_count; i++) {
        const auto &circle = building.circles[i];
        b2CircleShape shape;
        shape.m_p = vector(circle.cx, circle.cy);
        shape.m_radius = static_cast<float>(circle.radius);
        attach(
            loaded, shape,
            {&building, &level.materials[circle.material], {}, nullptr, nullptr, &circle, nullptr});
    }
    for (size_t i = 0; ok && i < building.chain_count; i++) {
        ok = add_chain(loaded, level,
                       {&building, nullptr, {}, nullptr, nullptr, nullptr, &building.chains[i]});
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
// null if the level has no one-way platforms. It and the level must outlive the bodies. The level's
// 0,0 goes to `position`.
inline Loaded add(b2World &world, const tmxcollider_level &level, Listener *listener = nullptr,
                  b2Vec2 position = b2Vec2(0, 0)) {
    Loaded loaded;
    if (world.IsLocked()) {
        loaded.error = "the world is in the middle of a step; add colliders after it";
    }
    for (size_t i = 0; loaded.error.empty() && i < level.material_count; i++) {
        loaded.error = detail::fault_of(level.materials[i], listener);
    }
    for (size_t i = 0; loaded.error.empty() && i < level.building_count; i++) {
        b2BodyDef definition;
        definition.position = position;
        definition.userData.pointer = reinterpret_cast<uintptr_t>(&level.buildings[i]);
        loaded.bodies.push_back(world.CreateBody(&definition));
        if (!detail::add_shapes(loaded, level, level.buildings[i])) {
            loaded.error = std::string("building ") + level.buildings[i].id +
                           " has an edge too short for Box2D; export with a lower --ppm, or move "
                           "it nearer to 0,0";
        }
    }
    for (; !loaded.error.empty() && !loaded.bodies.empty(); loaded.bodies.pop_back()) {
        world.DestroyBody(loaded.bodies.back());
        loaded.hits.clear();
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
