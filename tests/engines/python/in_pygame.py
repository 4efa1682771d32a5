"""pygame's Rects, for main.py. A body is a Rect, and keeps the parts of a pixel that it has yet to move."""

import pygame

import tmxcollider


class World:
    def __init__(self, gravity, *_):
        self.gravity = gravity
        self.level = tmxcollider.Rects({"buildings": []})

    def load(self, file, offset):
        self.level = tmxcollider.Rects(file, offset)

    def count_buildings(self):
        return len({hit.building["id"] for hit, _, _ in self.shapes()})

    def shapes(self):
        for rects in (self.level.solids, self.level.platforms, self.level.sensors):
            for rect in rects:
                hit = self.level.hit_of(rect)
                assert bool(hit.facing) == (rects is self.level.platforms)
                bits = [bits % 2 ** 64 for bits in tmxcollider._filter(hit.material)]
                yield (hit, [0, 0, 0, int(rects is self.level.sensors), *bits],
                       [*rect.topleft, *rect.topright, *rect.bottomright, *rect.bottomleft])

    def trip(self, place, size, _is_round, velocity, _friction, driven, category, mask, steps):
        rect = pygame.Rect(round(place[0] - size / 2), round(place[1] - size / 2), round(size), round(size))
        assert self.level.hit_of(rect) is None
        speed, owed = list(velocity), [0, 0]
        for _ in range(steps):
            speed = [velocity[0] if driven else speed[0], speed[1] + self.gravity / 60]
            owed = [part - round(part) + value / 60 for part, value in zip(owed, speed)]
            stops = self.level.move(rect, *map(round, owed), category, mask)
            speed = [0 if stop else value for stop, value in zip(stops, speed)]
            yield (rect.x + rect.w / 2, rect.y + rect.h / 2), bool(self.level.sensed(rect, category, mask))
