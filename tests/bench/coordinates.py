#!/usr/bin/env python3
"""Holds the coordinates of the bundled guides against public lists of sights.

A list is a CSV file with the columns `name`, `lat` and `lon`.
"""

import argparse
import contextlib
import csv
import re
import sys
import tomllib
import unicodedata
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "servers"))

from harness.geo import Point, km
from harness.lotse import REPOSITORY

NAMESAKE_KM = 25
AGREES_KM = 0.5


def key(name: str) -> str:
    return re.sub(r"\W|^the ", "", unicodedata.normalize("NFKD", name.casefold()))


def read_lists(folder: Path) -> dict[str, list[Point]]:
    listed = defaultdict(list)
    for file in folder.glob("*.csv"):
        with file.open(encoding="utf-8") as rows:
            for row in csv.DictReader(rows):
                # Some rows have no coordinates, or garbled ones.
                with contextlib.suppress(ValueError):
                    listed[key(row["name"])].append((float(row["lat"]), float(row["lon"])))
    return listed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path, help="the folder of the lists")
    parser.add_argument("guides", type=Path, nargs="*", help="default: all that are bundled")
    arguments = parser.parse_args()
    listed = read_lists(arguments.lists)
    places = found = agreeing = 0
    for file in arguments.guides or sorted((REPOSITORY / "config/guides").glob("*.toml")):
        guide = tomllib.loads(file.read_text(encoding="utf-8"))
        for place in guide["sight"] + guide.get("eat", []):
            places += 1
            names = [*place["name"].values(), *place.get("aliases", [])]
            namesakes = [(km(place["at"], at), at) for name in names for at in listed[key(name)]]
            distance, at = min(namesakes, default=(NAMESAKE_KM, None))
            found += distance < NAMESAKE_KM
            agreeing += distance <= AGREES_KM
            if AGREES_KM < distance < NAMESAKE_KM:
                print(f"{file.stem}: {names[0]} is {distance:.1f} km from its namesake at {at}")
    print(f"{found} of {places} places have a namesake within {NAMESAKE_KM} km, {agreeing} within {AGREES_KM} km")


if __name__ == "__main__":
    main()
