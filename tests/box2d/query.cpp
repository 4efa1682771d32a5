// Builds a Box2D world from a collider file, one static body for each building. For each point
// "x y" on standard input it prints a line with the ids of the buildings whose fixtures hold it.
#include <box2d/box2d.h>
#include <cJSON.h>

#include <cstdint>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

float number(const cJSON *object, const char *name) {
    return static_cast<float>(cJSON_GetNumberValue(member(object, name)));
}

class PointQuery : public b2QueryCallback {
  public:
    PointQuery(b2Vec2 where, const std::vector<std::string> &names) : point(where), ids(names) {
    }

    bool ReportFixture(b2Fixture *fixture) override {
        if (fixture->TestPoint(point)) {
            std::cout << ids.at(fixture->GetBody()->GetUserData().pointer) << ' ';
        }
        return true;
    }

  private:
    b2Vec2 point;
    const std::vector<std::string> &ids;
};

void add_building(b2World &world, const cJSON *building, std::uintptr_t index) {
    b2BodyDef definition;
    definition.userData.pointer = index;
    b2Body *body = world.CreateBody(&definition);
    for (const cJSON *box = member(building, "boxes")->child; box; box = box->next) {
        b2PolygonShape shape;
        shape.SetAsBox(number(box, "hw"), number(box, "hh"),
                       b2Vec2(number(box, "cx"), number(box, "cy")), 0);
        body->CreateFixture(&shape, 0);
    }
}

} // namespace

int main(int argc, char **argv) {
    std::ostringstream text;
    text << std::ifstream(argc > 1 ? argv[1] : "").rdbuf();
    cJSON *file = cJSON_Parse(text.str().c_str());
    if (!file) {
        std::cerr << "usage: box2d_query COLLIDER-FILE < POINTS\n";
        return 2;
    }
    b2World world(b2Vec2(0, 0));
    std::vector<std::string> ids;
    for (const cJSON *building = member(file, "buildings")->child; building;
         building = building->next) {
        add_building(world, building, ids.size());
        ids.emplace_back(cJSON_GetStringValue(member(building, "id")));
    }
    cJSON_Delete(file);
    for (b2Vec2 point(0, 0); std::cin >> point.x >> point.y;) {
        PointQuery query(point, ids);
        world.QueryAABB(&query, b2AABB{point, point});
        std::cout << '\n';
    }
    return 0;
}
