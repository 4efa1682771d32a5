"""Runs one module of tests and reports each in the Test Anything Protocol, for Meson."""

import sys
import unittest


def each_case(suite):
    for item in suite:
        if isinstance(item, unittest.TestSuite):
            yield from each_case(item)
        else:
            yield item


def main(module):
    cases = list(each_case(unittest.defaultTestLoader.loadTestsFromName(module)))
    print(f"1..{len(cases)}")
    for number, case in enumerate(cases, 1):
        result = unittest.TestResult()
        case.run(result)
        problems = result.failures + result.errors
        for where, text in problems[:5]:
            print(where, text, sep="\n", file=sys.stderr)
        skip = f" # SKIP {result.skipped[0][1]}" if result.skipped and not problems else ""
        print(f"{'not ok' if problems else 'ok'} {number} {case.id()}{skip}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
