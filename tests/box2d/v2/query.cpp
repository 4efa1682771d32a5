// Finds the buildings whose fixtures hold a point.
#include "driver.h"

namespace {

struct PointQuery : b2QueryCallback {
    b2Vec2 point{0, 0};
    std::vector<const cJSON *> buildings;
    cJSON *ids = nullptr;

    bool ReportFixture(b2Fixture *fixture) override {
        if (fixture->TestPoint(point)) {
            const cJSON *building = buildings.at(fixture->GetBody()->GetUserData().pointer);
            cJSON_AddItemToArray(ids, cJSON_Duplicate(member(building, "id"), false));
        }
        return true;
    }
};

} // namespace

cJSON *answer_query(const cJSON *file, const cJSON *request) {
    b2World world(b2Vec2(0, 0));
    add_buildings(world, file);
    PointQuery query;
    query.buildings = items(file, "buildings");
    cJSON *answer = cJSON_CreateArray();
    for (const b2Vec2 &point : points_of(request)) {
        query.point = point;
        query.ids = cJSON_CreateArray();
        world.QueryAABB(&query, b2AABB{point, point});
        cJSON_AddItemToArray(answer, query.ids);
    }
    return answer;
}
