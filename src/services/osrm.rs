//! Travel times between all points of a day, from OSRM.

use itertools::Itertools;
use serde::Deserialize;

use super::{Service, Services};
use crate::travel::{Gap, Leg, Mode, Point};

/// OSRM's own cap on a table.
pub(super) const MOST_POINTS: usize = 100;
/// OSRM moves a point outside its map to the nearest road, however far that is.
const FARTHEST_SNAP_METRES: f64 = 500.0;

#[derive(Deserialize)]
struct Table {
    durations: Vec<Vec<Option<f64>>>,
    sources: Vec<Waypoint>,
}

#[derive(Deserialize)]
struct Waypoint {
    distance: f64,
}

#[derive(Default)]
pub(super) struct Ways {
    points: Vec<Point>,
    seconds: Vec<Vec<Option<f64>>>,
}

impl Ways {
    /// The router's time where it has one. A long walk is an estimate by public transport all the same.
    pub fn leg(&self, from: Point, to: Point, mode: Mode) -> Leg {
        let estimate = Leg::estimate(from, to, mode);
        let index = |point: Point| self.points.iter().position(|own| *own == point);
        match index(from).zip(index(to)).and_then(|(from, to)| *self.seconds.get(from)?.get(to)?) {
            Some(seconds) if estimate.mode != Mode::Transit => {
                Leg { minutes: (seconds / 60.0).ceil() as u32, routed: true, ..estimate }
            }
            _ => estimate,
        }
    }
}

impl Services {
    /// Never cached: the first point is where the user is.
    pub(super) async fn ways(&self, points: Vec<Point>, mode: Mode) -> Result<Ways, Gap> {
        let service = match mode {
            Mode::Walk | Mode::Transit => Service::OsrmFoot,
            Mode::Bike => Service::OsrmBike,
            Mode::Car => Service::OsrmCar,
        };
        if !(2..=MOST_POINTS).contains(&points.len()) {
            return Ok(Ways::default());
        }
        let path =
            format!("/table/v1/driving/{}", points.iter().map(|at| format!("{:.5},{:.5}", at.lon, at.lat)).join(";"));
        let read = |table: Table| {
            (table.sources.len() == points.len()).then_some(()).ok_or(Gap::Down)?;
            let on_map =
                |i: usize| table.sources.get(i).is_some_and(|waypoint| waypoint.distance <= FARTHEST_SNAP_METRES);
            let row = |(from, row): (usize, &Vec<Option<f64>>)| {
                row.iter().enumerate().map(|(to, seconds)| seconds.filter(|_| on_map(from) && on_map(to))).collect()
            };
            Ok(table.durations.iter().enumerate().map(row).collect())
        };
        let seconds = self.call(service, &path)?.query(&[("annotations", "duration")]).json(read).await?;
        Ok(Ways { points, seconds })
    }
}
