// Lists the shapes that Box2D 2.4 would assert on or alter, once they are in single precision.
#include "driver.h"

namespace {

bool has_short_edge(const std::vector<b2Vec2> &points, bool closed, float limit) {
    for (size_t at = closed ? 0 : 1; at < points.size(); at++) {
        const b2Vec2 &before = points[(at + points.size() - 1) % points.size()];
        if (b2DistanceSquared(before, points[at]) <= limit * limit) {
            return true;
        }
    }
    return false;
}

const char *box_fault(const cJSON *box) {
    return number(box, "hw") > 0 && number(box, "hh") > 0 ? nullptr : "has no extent";
}

const char *circle_fault(const cJSON *circle) {
    return number(circle, "radius") > 0 ? nullptr : "has no extent";
}

// What Set asserts is tested first, because an assertion does not name the shape.
const char *polygon_fault(const cJSON *polygon) {
    const std::vector<b2Vec2> points = points_of(polygon);
    if (points.size() < 3 || points.size() > b2_maxPolygonVertices) {
        return "has too few or too many points";
    }
    if (has_short_edge(points, true, b2_linearSlop / 2)) {
        return "loses points";
    }
    float area = 0;
    for (size_t at = 2; at < points.size(); at++) {
        area += b2Cross(points[at - 1] - points[0], points[at] - points[0]) / 2;
    }
    if (b2Abs(area) <= b2_epsilon) {
        return "has no extent";
    }
    b2PolygonShape shape;
    shape.Set(points.data(), static_cast<int32>(points.size()));
    return static_cast<size_t>(shape.m_count) == points.size() ? nullptr : "loses points";
}

const char *chain_fault(const cJSON *chain) {
    const std::vector<b2Vec2> points = points_of(chain);
    const bool loop = flag(chain, "loop");
    if (points.size() < (loop ? 3U : 2U)) {
        return "has too few points";
    }
    return has_short_edge(points, loop, b2_linearSlop) ? "has an edge within the slop" : nullptr;
}

void check(cJSON *faults, const cJSON *building, const char *list,
           const char *(*fault_of)(const cJSON *)) {
    int index = 0;
    for (const cJSON *shape : items(building, list)) {
        if (const char *fault = fault_of(shape)) {
            const std::string id = cJSON_GetStringValue(member(building, "id"));
            const std::string line = id + " " + list + "[" + std::to_string(index) + "] " + fault;
            cJSON_AddItemToArray(faults, cJSON_CreateString(line.c_str()));
        }
        index++;
    }
}

} // namespace

cJSON *answer_accept(const cJSON *file) {
    cJSON *faults = cJSON_CreateArray();
    for (const cJSON *building : items(file, "buildings")) {
        check(faults, building, "boxes", box_fault);
        check(faults, building, "polygons", polygon_fault);
        check(faults, building, "circles", circle_fault);
        check(faults, building, "chains", chain_fault);
    }
    if (!faults->child) {
        // The engine's own assertions have the last word.
        b2World world(b2Vec2(0, 0));
        add_buildings(world, file);
    }
    return faults;
}
