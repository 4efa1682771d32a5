// The driver of Box2D 2.4. tests/command/engines.py describes its requests and answers.
#ifndef DRIVER_H
#define DRIVER_H

#include <box2d/box2d.h>
#include <cJSON.h>

#include <string>
#include <vector>

inline const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

inline float number(const cJSON *object, const char *name, float otherwise = 0) {
    const cJSON *value = member(object, name);
    return value ? static_cast<float>(cJSON_GetNumberValue(value)) : otherwise;
}

inline bool flag(const cJSON *object, const char *name) {
    return cJSON_IsTrue(member(object, name));
}

inline b2Vec2 vector(const cJSON *object, const char *x, const char *y) {
    return {number(object, x), number(object, y)};
}

inline std::vector<const cJSON *> items(const cJSON *object, const char *name) {
    std::vector<const cJSON *> found;
    const cJSON *list = member(object, name);
    for (const cJSON *item = list ? list->child : nullptr; item; item = item->next) {
        found.push_back(item);
    }
    return found;
}

inline std::vector<b2Vec2> points_of(const cJSON *object) {
    std::vector<b2Vec2> points;
    for (const cJSON *point : items(object, "points")) {
        points.push_back(vector(point, "x", "y"));
    }
    return points;
}

// Adds one static body for each building. Its user data is the building's place in the file.
void add_buildings(b2World &world, const cJSON *file);

cJSON *answer_accept(const cJSON *file);
cJSON *answer_query(const cJSON *file, const cJSON *request);
cJSON *answer_move(const cJSON *file, const cJSON *request);

#endif
