//! The piece of the world that a map shows, in the projection of web tiles.

use std::f64::consts::{PI, TAU};

use itertools::Itertools;

use crate::travel::Point;

pub(super) const WIDTH: f64 = 900.0;
const MARGIN: f64 = 70.0;
const LEAST_HEIGHT: f64 = 520.0;
const TILE: f64 = 256.0;
const CLOSEST_ZOOM: f64 = 16.5;
const EQUATOR_KM: f64 = 40_075.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub z: u32,
    pub x: u32,
    pub y: u32,
}

#[derive(Clone, Copy)]
pub struct View {
    /// Of the whole world, in pixels.
    world: f64,
    /// The top left corner, as a share of the world.
    corner: (f64, f64),
    latitude: f64,
    pub(super) height: f64,
}

fn projected(at: Point) -> (f64, f64) {
    (at.lon / 360.0 + 0.5, 0.5 - (PI / 4.0 + at.lat.clamp(-85.0, 85.0).to_radians() / 2.0).tan().ln() / TAU)
}

impl View {
    pub(super) fn around(points: &[Point]) -> Option<Self> {
        let (left, right) = points.iter().map(|at| projected(*at).0).minmax().into_option()?;
        let (top, bottom) = points.iter().map(|at| projected(*at).1).minmax().into_option()?;
        let world = ((WIDTH - 2.0 * MARGIN) / (right - left).max(bottom - top)).min(TILE * CLOSEST_ZOOM.exp2());
        let height = ((bottom - top) * world + 2.0 * MARGIN).clamp(LEAST_HEIGHT, WIDTH).round();
        let corner = (left.midpoint(right) - WIDTH / 2.0 / world, top.midpoint(bottom) - height / 2.0 / world);
        Some(Self { world, corner, latitude: points[0].lat, height })
    }

    pub(super) fn place(self, at: Point) -> (f64, f64) {
        let (x, y) = projected(at);
        ((x - self.corner.0) * self.world, (y - self.corner.1) * self.world)
    }

    /// With a border as wide as the map, so that a road or a river does not end at its edge.
    pub fn is_near(self, at: Point) -> bool {
        let (x, y) = self.place(at);
        (-WIDTH / 2.0..1.5 * WIDTH).contains(&x) && (-WIDTH / 2.0..self.height + WIDTH / 2.0).contains(&y)
    }

    pub(super) fn pixels_a_km(self) -> f64 {
        self.world / EQUATOR_KM / self.latitude.to_radians().cos()
    }

    /// Those that are seen, and no more. They are enlarged rather than shrunk, which takes fewer and reads better.
    pub fn tiles(self) -> Vec<Tile> {
        let z = (self.world / TILE).log2().max(0.0) as u32;
        let count = f64::from(1 << z);
        let seen = |from: f64, pixels: f64| {
            let [first, last] =
                [from, from + pixels / self.world].map(|edge| (edge * count).clamp(0.0, count - 1.0) as u32);
            first..=last
        };
        seen(self.corner.0, WIDTH)
            .cartesian_product(seen(self.corner.1, self.height))
            .map(|(x, y)| Tile { z, x, y })
            .collect()
    }

    /// The left edge, the top edge and the size of a tile.
    pub(super) fn square(self, tile: Tile) -> (f64, f64, f64) {
        let size = self.world / f64::from(1 << tile.z);
        (
            f64::from(tile.x) * size - self.corner.0 * self.world,
            f64::from(tile.y) * size - self.corner.1 * self.world,
            size,
        )
    }
}
