"""Distances on the globe, between points given as latitude and longitude."""

import math
from collections.abc import Mapping
from typing import Any

Point = tuple[float, float]


def point(place: Mapping[str, Any]) -> Point:
    return place["lat"], place["lon"]


def km(start: Point, end: Point) -> float:
    lat1, lon1, lat2, lon2 = map(math.radians, (*start, *end))
    half_chord = math.sin((lat2 - lat1) / 2) ** 2 + math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    return 2 * 6371 * math.asin(math.sqrt(half_chord))
