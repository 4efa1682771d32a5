"""In the real Box2D, bodies that slide along real maps snag on boxes, and never on polygons."""

import engines
import slides
from support import Case

SAMPLE = 5  # Every so many of a real map's slides. The benchmark runs them all.


class Slides(Case):
    def exported(self, job):
        """The collider files with boxes, polygons and chains."""
        paths = [self.folder / f"{job[0].stem}.{shape}.json" for shape in ("boxes", "polygons", "chains")]
        for path in paths:
            self.program("export", *job, "--shape", path.suffixes[0][1:], "-o", path)
        return paths

    def check_slides(self, jobs, every, forgiving=()):
        files = [self.exported(job) for job in jobs]
        engines.accept(self, [polygons for _, polygons, _ in files])
        runs = [(paths, slides.along_sides(paths[2])[::every]) for paths in files]
        for engine in engines.each(self):
            on_boxes, on_polygons = (sum(slides.snags(engine, paths[shape], bodies) for paths, bodies in runs)
                                     for shape in (0, 1))
            if engine.name not in forgiving:
                self.assertGreater(on_boxes, 0, engine.name)
            self.assertEqual(on_polygons, 0, engine.name)

    def check_filled(self, job):
        """Just inside each side, a point hits a polygon but no chain; just outside, nothing."""
        _, polygons, chains = self.exported(job)
        probes = [start + (end - start) * 0.437 + slides.outward(start, end) * depth
                  for start, end in slides.sides_of(chains) for depth in (-0.03, 0.03)]
        probes = [(at.real, at.imag) for at in probes]
        for engine in engines.each(self):
            hits = [len(filled) - len(hollow)  # Sensors and the like are filled in both.
                    for filled, hollow in zip(engine.query(polygons, probes), engine.query(chains, probes))]
            self.assertEqual(hits, [1, 0] * (len(probes) // 2), engine.name)

    def test_slides_along_real_maps(self):
        self.check_slides(slides.real_maps(self.corpus()), SAMPLE)

    def test_slides_along_the_sample_slopes(self):
        self.check_slides([slides.SLOPES], 1, forgiving=["Box2D 2.4"])  # Its boxes have few seams.

    def test_the_walls_of_real_maps_are_filled(self):
        for job in slides.real_maps(self.corpus()):
            self.check_filled(job)

    def test_the_sample_slopes_are_filled(self):
        self.check_filled(slides.SLOPES)
