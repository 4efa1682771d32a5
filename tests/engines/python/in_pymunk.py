"""pymunk, for main.py. With DROP in the environment, the game lets bodies through one-way platforms."""

import pymunk

import tmxcollider


def numbers_of(shape):
    placed = shape.body.local_to_world
    if isinstance(shape, pymunk.Circle):
        return [*placed(shape.offset), shape.radius]
    points = shape.get_vertices() if isinstance(shape, pymunk.Poly) else [shape.a, shape.b]
    return [value for point in points for value in placed(point)]


class World:
    def __init__(self, gravity, scale, env):
        self.space, self.scale = pymunk.Space(), scale
        self.space.gravity = 0, gravity
        if "DROP" in env:
            self.space.on_collision(1, tmxcollider.ONE_WAY,
                                    begin=lambda arbiter, *_: setattr(arbiter, "process_collision", False))

    def load(self, file, offset):
        tmxcollider.add_colliders(self.space, file, offset)

    def count_buildings(self):
        return len(self.space.bodies)

    def shapes(self):
        for shape in self.space.shapes:
            values = [shape.friction, shape.elasticity, shape.density * self.scale ** 2, int(shape.sensor),
                      shape.filter.categories, shape.filter.mask]
            yield tmxcollider.hit_of(shape), values, numbers_of(shape)

    def trip(self, place, size, is_round, velocity, friction, driven, category, mask, steps):
        body = pymunk.Body(1, float("inf"))
        body.position, body.velocity = place, velocity
        shape = pymunk.Circle(body, size / 2) if is_round else pymunk.Poly.create_box(body, (size, size))
        # pymunk multiplies two elasticities, so with 1 it is the level's that counts.
        shape.friction, shape.elasticity, shape.collision_type = friction, 1, 1
        shape.filter = pymunk.ShapeFilter(categories=category, mask=mask)
        assert tmxcollider.hit_of(shape) is None

        def keep_speed(*arguments):
            """A speed that is set between steps would move the body before any wall could stop it."""
            pymunk.Body.update_velocity(*arguments)
            body.velocity = velocity[0], body.velocity.y
        if driven:
            body.velocity_func = keep_speed
        touched = []
        self.space.on_collision(1, None, begin=lambda arbiter, *_: touched.append(arbiter.shapes[1].sensor))
        self.space.add(body, shape)
        for _ in range(steps):
            self.space.step(1 / 60)
            yield body.position, any(touched)
        self.space.remove(body, shape)
