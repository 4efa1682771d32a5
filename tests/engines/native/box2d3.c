/* The driver of the loader for Box2D v3 in C. */
#include "driver.h"

#include "tmxcollider_box2d3.h"

static void print_point(b2Vec2 point) {
    printf(" %.9g %.9g", point.x, point.y);
}

static void print_placed(b2ShapeId shape, b2Vec2 point) {
    print_point(b2Body_GetWorldPoint(b2Shape_GetBody(shape), point));
}

static void print_shape(b2ShapeId shape, const tmxcollider_objects *objects) {
    tmxcollider_hit hit = tmxcollider_hit_of(shape);
    if (!hit.building) {
        abort();
    }
    const tmxcollider_object *object = objects ? tmxcollider_object_of(objects, hit) : NULL;
    printf("shape\t%s\t%s\t%.9g %.9g %.9g %d %" PRIu64 " %" PRIu64 "\t", hit.building->id,
           hit.material->name, b2Shape_GetFriction(shape), b2Shape_GetRestitution(shape),
           b2Shape_GetDensity(shape), b2Shape_IsSensor(shape),
           b2Shape_GetFilter(shape).categoryBits, b2Shape_GetFilter(shape).maskBits);
    b2ShapeType type = b2Shape_GetType(shape);
    if (type == b2_circleShape) {
        print_placed(shape, b2Shape_GetCircle(shape).center);
        printf(" %.9g", b2Shape_GetCircle(shape).radius);
    } else if (type == b2_polygonShape) {
        b2Polygon polygon = b2Shape_GetPolygon(shape);
        for (int i = 0; i < polygon.count; i++) {
            print_placed(shape, polygon.vertices[i]);
        }
    } else {
        b2Segment segment = type == b2_segmentShape ? b2Shape_GetSegment(shape)
                                                    : b2Shape_GetChainSegment(shape).segment;
        print_placed(shape, segment.point1);
        print_placed(shape, segment.point2);
    }
    PRINT_HIT(hit, object);
}

static void print_shapes(b2BodyId body, const tmxcollider_objects *objects) {
    int count = b2Body_GetShapeCount(body);
    b2ShapeId *shapes = (b2ShapeId *)calloc((size_t)count + 1, sizeof *shapes);
    count = shapes ? b2Body_GetShapes(body, shapes, count) : 0;
    for (int i = 0; i < count; i++) {
        print_shape(shapes[i], objects);
    }
    free(shapes);
}

static void move(b2WorldId world, const mover *wanted) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = b2_dynamicBody;
    definition.position = tmxcollider_vector(wanted->x, wanted->y);
    definition.linearVelocity = tmxcollider_vector(wanted->vx, wanted->vy);
#ifdef TMXCOLLIDER_BOX2D_3_2
    definition.motionLocks.angularZ = true;
#else
    definition.fixedRotation = true;
#endif
    b2BodyId body = b2CreateBody(world, &definition);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = wanted->friction;
    shape.filter.categoryBits = wanted->category;
    shape.filter.maskBits = wanted->mask;
    shape.enableSensorEvents = true;
    b2Circle circle = {{0, 0}, wanted->size / 2};
    b2Polygon square = b2MakeSquare(wanted->size / 2);
    if (wanted->is_round) {
        b2CreateCircleShape(body, &shape, &circle);
    } else {
        b2CreatePolygonShape(body, &shape, &square);
    }
    bool sensed = false;
    printf("body\t");
    for (int step = 0; step < wanted->steps; step++) {
        if (wanted->is_driven) {
            b2Body_SetLinearVelocity(
                body, tmxcollider_vector(wanted->vx, b2Body_GetLinearVelocity(body).y));
        }
        b2World_Step(world, 1.0F / 60, 4);
        b2SensorEvents events = b2World_GetSensorEvents(world);
        for (int i = 0; i < events.beginCount; i++) {
            sensed |= !tmxcollider_is_level_shape(events.beginEvents[i].visitorShapeId);
        }
        print_point(b2Body_GetPosition(body));
    }
    printf("\t%d\n", sensed);
    b2DestroyBody(body);
}

int main(int count, char **words) {
    const tmxcollider_objects *objects = NULL;
    const tmxcollider_level *level = count > 1 ? open_level(words[1], &objects) : NULL;
    b2BodyId *bodies = level ? (b2BodyId *)calloc(level->building_count + 1, sizeof *bodies) : NULL;
    if (!bodies) {
        return 2;
    }
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity.y = level->y_up ? -10 : 10;
    b2WorldId world = b2CreateWorld(&definition);
    char error[TMXCOLLIDER_ERROR_SIZE];
    b2Vec2 origin = {offset_in("LEVEL_X"), offset_in("LEVEL_Y")};
    bool ok = getenv("LEVEL_X") ? tmxcollider_add_at(world, level, origin, bodies, error)
                                : tmxcollider_add(world, level, bodies, error);
    printf("world\t%d\t%s\n", b2World_GetCounters(world).bodyCount, error);
    for (size_t i = 0; ok && i < level->building_count; i++) {
        print_shapes(bodies[i], objects);
    }
    for (mover wanted; read_mover(&wanted);) {
        move(world, &wanted);
    }
    b2DestroyWorld(world);
    free(bodies);
    return 0;
}
