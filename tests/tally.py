"""Sums Meson's JUnit logs into one closing line, and says why tests were skipped."""

import collections
import sys
from xml.etree import ElementTree


def main(logs):
    passed = failed = 0
    skipped = collections.Counter()
    for log in logs:
        for case in ElementTree.parse(log).iter("testcase"):
            if case.find("failure") is not None or case.find("error") is not None:
                failed += 1
            elif case.find("skipped") is not None:
                skipped[case.findtext("system-out", "").strip() or case.get("name")] += 1
            else:
                passed += 1
    for reason, count in sorted(skipped.items()):
        print(f"Skipped {count}: {reason}")
    ending = f", {sum(skipped.values())} skipped" if skipped else ""
    print(f"{passed} passed, {failed} failed{ending}")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
