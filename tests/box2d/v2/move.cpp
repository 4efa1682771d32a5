// Lets bodies loose among the buildings, and tells what became of each.
#include <algorithm>
#include <chrono>

#include "driver.h"

namespace {

double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

void step(b2World &world) {
    world.Step(1.0F / 60, 8, 3);
}

b2Body *add_body(b2World &world, const cJSON *wanted) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = vector(wanted, "x", "y");
    definition.angle = number(wanted, "angle");
    definition.linearVelocity = vector(wanted, "vx", "vy");
    definition.fixedRotation = true;
    definition.allowSleep = false;
    const float half = number(wanted, "size") / 2;
    b2PolygonShape square;
    square.SetAsBox(half, half);
    b2CircleShape circle;
    circle.m_radius = half;
    b2FixtureDef fixture;
    fixture.shape = flag(wanted, "round") ? static_cast<b2Shape *>(&circle) : &square;
    fixture.density = 1;
    fixture.friction = number(wanted, "friction");
    fixture.restitution = number(wanted, "restitution");
    fixture.filter.groupIndex = -1; // Each is an experiment of its own.
    b2Body *body = world.CreateBody(&definition);
    body->CreateFixture(&fixture);
    return body;
}

class Mover {
  public:
    Mover(b2World &world, const cJSON *wanted)
        : body(add_body(world, wanted)), heading(vector(wanted, "vx", "vy")),
          pull(vector(wanted, "ax", "ay")), speed(heading.Normalize()),
          driven(flag(wanted, "driven")), traced(flag(wanted, "traced")),
          settle(static_cast<int>(number(wanted, "settle"))),
          steps(settle + static_cast<int>(number(wanted, "steps"))) {
    }

    bool done() const {
        return taken >= steps;
    }

    void before_step() {
        if (!done()) {
            body->ApplyForceToCenter(body->GetMass() * pull, true);
        }
        if (driven && !done()) {
            const b2Vec2 velocity = body->GetLinearVelocity();
            const float lacking = (taken < settle ? 0 : speed) - b2Dot(velocity, heading);
            body->SetLinearVelocity(velocity + lacking * heading);
        }
    }

    void after_step() {
        if (done()) {
            return;
        }
        if (driven && taken >= settle) {
            slowest = std::min(slowest, b2Dot(body->GetLinearVelocity(), heading) / speed);
        }
        for (b2ContactEdge *edge = body->GetContactList(); edge; edge = edge->next) {
            b2Contact *contact = edge->contact;
            sensed |= contact->IsTouching() &&
                      (contact->GetFixtureA()->IsSensor() || contact->GetFixtureB()->IsSensor());
        }
        taken++;
        if (traced || done()) {
            path.push_back(body->GetPosition());
        }
        if (done()) {
            body->GetWorld()->DestroyBody(body);
        }
    }

    cJSON *report() const {
        cJSON *result = cJSON_CreateObject();
        cJSON_AddNumberToObject(result, "slowest", slowest);
        cJSON_AddBoolToObject(result, "sensed", sensed);
        cJSON *list = cJSON_AddArrayToObject(result, "path");
        for (const b2Vec2 &point : path) {
            const float pair[] = {point.x, point.y};
            cJSON_AddItemToArray(list, cJSON_CreateFloatArray(pair, 2));
        }
        return result;
    }

  private:
    b2Body *body;
    b2Vec2 heading, pull;
    float speed;
    bool driven, traced;
    int settle, steps;
    int taken = 0;
    float slowest = 1;
    bool sensed = false;
    std::vector<b2Vec2> path;
};

} // namespace

cJSON *answer_move(const cJSON *file, const cJSON *request) {
    cJSON *answer = cJSON_CreateObject();
    double start = now();
    const float gravity = number(request, "gravity");
    b2World world(b2Vec2(0, flag(file, "yUp") ? -gravity : gravity));
    add_buildings(world, file);
    step(world); // The first step looks at every new fixture, which is a cost of building.
    cJSON_AddNumberToObject(answer, "building", now() - start);

    std::vector<Mover> movers;
    for (const cJSON *wanted : items(request, "bodies")) {
        movers.emplace_back(world, wanted);
    }
    double stepping = 0;
    while (!std::all_of(movers.begin(), movers.end(), [](auto &mover) { return mover.done(); })) {
        for (Mover &mover : movers) {
            mover.before_step();
        }
        start = now();
        step(world);
        stepping += now() - start;
        for (Mover &mover : movers) {
            mover.after_step();
        }
    }
    cJSON_AddNumberToObject(answer, "stepping", stepping);
    cJSON *reports = cJSON_AddArrayToObject(answer, "bodies");
    for (const Mover &mover : movers) {
        cJSON_AddItemToArray(reports, mover.report());
    }
    return answer;
}
