// The driver of the loader for Box2D 2.4.
#include "driver.h"

#include "tmxcollider_box2d2.hpp"

namespace {

// A game's own listener.
class Senses : public tmxcollider::Listener {
  public:
    void BeginContact(b2Contact *contact) override {
        sensed |= contact->GetFixtureA()->IsSensor() || contact->GetFixtureB()->IsSensor();
    }

    bool sensed = false;
};

template <typename Item> const Item &user_data(uintptr_t pointer) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Box2D keeps user data as an integer.
    return *reinterpret_cast<const Item *>(pointer);
}

void print_point(b2Vec2 point) {
    printf(" %.9g %.9g", point.x, point.y);
}

void print_shape(b2Fixture *fixture, int32 child) {
    const auto print_placed = [fixture](b2Vec2 point) {
        print_point(fixture->GetBody()->GetWorldPoint(point));
    };
    const b2Shape *shape = fixture->GetShape();
    printf("shape\t%s\t%s\t%.9g %.9g %.9g %d %d %d\t",
           user_data<tmxcollider_building>(fixture->GetBody()->GetUserData().pointer).id,
           user_data<tmxcollider_material>(fixture->GetUserData().pointer).name,
           fixture->GetFriction(), fixture->GetRestitution(), fixture->GetDensity(),
           fixture->IsSensor(), fixture->GetFilterData().categoryBits,
           fixture->GetFilterData().maskBits);
    if (const auto *circle = dynamic_cast<const b2CircleShape *>(shape)) {
        print_placed(circle->m_p);
        printf(" %.9g", circle->m_radius);
    } else if (const auto *polygon = dynamic_cast<const b2PolygonShape *>(shape)) {
        std::for_each(polygon->m_vertices, polygon->m_vertices + polygon->m_count, print_placed);
    } else if (const auto *edge = dynamic_cast<const b2EdgeShape *>(shape)) {
        print_placed(edge->m_vertex1);
        print_placed(edge->m_vertex2);
    } else if (const auto *chain = dynamic_cast<const b2ChainShape *>(shape)) {
        print_placed(chain->m_vertices[child]);
        print_placed(chain->m_vertices[child + 1]);
    }
}

void move(b2World &world, const tmxcollider::Loaded &loaded, Senses &senses, const mover &wanted) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position.Set(wanted.x, wanted.y);
    definition.linearVelocity.Set(wanted.vx, wanted.vy);
    definition.fixedRotation = true;
    b2PolygonShape square;
    square.SetAsBox(wanted.size / 2, wanted.size / 2);
    b2CircleShape circle;
    circle.m_radius = wanted.size / 2;
    b2FixtureDef fixture;
    fixture.shape = wanted.is_round ? static_cast<b2Shape *>(&circle) : &square;
    fixture.density = 1;
    fixture.friction = wanted.friction;
    fixture.filter.categoryBits = static_cast<uint16>(wanted.category);
    fixture.filter.maskBits = static_cast<uint16>(wanted.mask);
    b2Body *body = world.CreateBody(&definition);
    if (loaded.hit_of(body->CreateFixture(&fixture)).building) {
        abort();
    }
    senses.sensed = false;
    printf("body\t");
    for (int step = 0; step < wanted.steps; step++) {
        if (wanted.is_driven) {
            body->SetLinearVelocity({wanted.vx, body->GetLinearVelocity().y});
        }
        world.Step(1.0F / 60, 8, 3);
        print_point(body->GetPosition());
    }
    printf("\t%d\n", senses.sensed);
    world.DestroyBody(body);
}

} // namespace

// A second argument leaves the listener out.
int main(int count, char **words) {
    const tmxcollider_objects *objects = nullptr;
    const tmxcollider_level *level = count > 1 ? open_level(words[1], &objects) : nullptr;
    if (!level) {
        return 2;
    }
    Senses senses;
    b2World world(b2Vec2(0, level->y_up ? -10 : 10));
    const tmxcollider::Loaded loaded = tmxcollider::add(
        world, *level, count > 2 ? nullptr : &senses, {offset_in("LEVEL_X"), offset_in("LEVEL_Y")});
    printf("world\t%d\t%s\n", world.GetBodyCount(), loaded.error.c_str());
    for (b2Body *body : loaded.bodies) {
        for (b2Fixture *fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            for (int32 child = 0; child < fixture->GetShape()->GetChildCount(); child++) {
                const tmxcollider::Hit hit = loaded.hit_of(fixture);
                const tmxcollider_object *object =
                    objects ? tmxcollider::object_of(*objects, hit) : nullptr;
                print_shape(fixture, child);
                PRINT_HIT(hit, object);
            }
        }
    }
    for (mover wanted; read_mover(&wanted);) {
        move(world, loaded, senses, wanted);
    }
    return 0;
}
