"""Many seeded merges in the real git. The suite `resolve` has a few."""

import branches


class Merges(branches.Branches):
    def test_through_the_driver(self):
        self.merge_through_the_driver(range(100))
