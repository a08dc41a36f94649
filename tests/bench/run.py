#!/usr/bin/env python3
"""Lotse's benchmarks. They print figures and judge none.

They run the release build, or $BOT_COMMAND, on loopback, and need only the standard library, or aiogram for the
yardstick. `load` needs Linux.
"""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "servers"))

import day
import itinerary
import load
import office
import routes
from harness.lotse import Lotse, find_command


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    benchmarks = parser.add_subparsers(dest="benchmark", required=True)
    options = benchmarks.add_parser("load", help=load.__doc__)
    options.add_argument("parents", type=positive, nargs="?", default=1000, help="how many (default 1000)")
    options.add_argument("--at-once", type=positive, default=50, help="how many at a time (default 50)")
    options.add_argument("--yardstick", action="store_true", help="measure a bare aiogram bot instead")
    options = benchmarks.add_parser("routes", help=routes.__doc__)
    options.add_argument("folder", type=Path, help="with best_known.csv and instances/")
    benchmarks.add_parser("itinerary", help=itinerary.__doc__)
    benchmarks.add_parser("office", help=office.__doc__)
    options = benchmarks.add_parser("day", help=day.__doc__)
    options.add_argument("problems", type=positive, nargs="?", default=100, help="how many (default 100)")
    options.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    try:
        command = find_command("release")
    except FileNotFoundError as error:
        sys.exit(str(error))

    with tempfile.TemporaryDirectory() as folder:
        lotse = Lotse(command, Path(folder), {})
        try:
            match arguments.benchmark:
                case "load" if arguments.yardstick:
                    lotse.command = [sys.executable, str(Path(__file__).resolve().with_name("yardstick.py"))]
                    load.measure(lotse, arguments.parents, arguments.at_once)
                case "routes":
                    routes.measure(lotse, arguments.folder)
                case "load":
                    load.measure(lotse, arguments.parents, arguments.at_once)
                    assert len(lotse.records()) == arguments.parents, "not all registrations were stored"
                case "itinerary":
                    itinerary.measure(lotse)
                case "office":
                    office.measure(lotse)
                case "day":
                    day.measure(lotse, arguments.problems, arguments.seed)
        except AssertionError as error:
            sys.exit(f"{lotse.log()[-2000:]}The benchmark did not run to its end: {error}")
        finally:
            lotse.kill()


if __name__ == "__main__":
    main()
