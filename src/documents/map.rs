//! A sketch map of a plan: numbered stops, a colour for each day, a scale and north. It has no streets.

use itertools::Itertools;

use super::drawing::{label, png};
use crate::travel::Point;

const SIZE: f64 = 900.0;
const MARGIN: f64 = 90.0;
const RADIUS: f64 = 17.0;
const INK: &str = "#37474f";

/// The colours of the days, each with the emoji that stands for it in the text.
pub const COLOURS: [(&str, &str); 7] = [
    ("#d32f2f", "🔴"),
    ("#1565c0", "🔵"),
    ("#2e7d32", "🟢"),
    ("#ef6c00", "🟠"),
    ("#7b1fa2", "🟣"),
    ("#6d4c41", "🟤"),
    ("#263238", "⚫"),
];

#[derive(Default)]
pub struct Sketch {
    /// For each day, its stops with their numbers.
    pub days: Vec<Vec<(usize, Point)>>,
    /// Where the first day begins.
    pub start: Option<Point>,
    pub returns: bool,
}

/// Pushes markers apart until each can be read.
fn spread_out(markers: &mut [(f64, f64)]) {
    for _ in 0..40 {
        for (a, b) in (0..markers.len()).tuple_combinations() {
            let (dx, dy) = (markers[b].0 - markers[a].0 + 0.01, markers[b].1 - markers[a].1);
            let distance = dx.hypot(dy);
            let push = (2.0 * RADIUS + 3.0 - distance).max(0.0) / 2.0 / distance;
            markers[a] = (markers[a].0 - dx * push, markers[a].1 - dy * push);
            markers[b] = (markers[b].0 + dx * push, markers[b].1 + dy * push);
        }
    }
}

impl Sketch {
    /// Nothing if there is no stop to show.
    pub fn png(&self) -> Option<Vec<u8>> {
        let origin = self.days.iter().flatten().next()?.1;
        let points = self.days.iter().flatten().map(|(_, at)| *at).chain(self.start);
        let km = points
            .map(|at| ((at.lon - origin.lon) * 111.3 * origin.lat.to_radians().cos(), (origin.lat - at.lat) * 111.3))
            .collect_vec();
        let (left, right) = km.iter().map(|at| at.0).minmax().into_option()?;
        let (top, bottom) = km.iter().map(|at| at.1).minmax().into_option()?;
        let scale = (SIZE - 2.0 * MARGIN) / (right - left).max(bottom - top).max(0.4);
        let height = ((bottom - top) * scale + 2.0 * MARGIN + 20.0).clamp(480.0, SIZE + 20.0).round();
        let place = |(x, y): &(f64, f64)| {
            (SIZE / 2.0 + (x - (left + right) / 2.0) * scale, height / 2.0 - 10.0 + (y - (top + bottom) / 2.0) * scale)
        };
        let mut markers = km.iter().map(place).collect_vec();
        spread_out(&mut markers);
        let start = self.start.and_then(|_| markers.pop());
        let (mut lines, mut circles, mut rest) = (String::new(), String::new(), &markers[..]);
        for (stops, (colour, _)) in self.days.iter().zip(COLOURS.iter().cycle()) {
            let own;
            (own, rest) = rest.split_at(stops.len());
            let path = start
                .iter()
                .chain(own)
                .chain(start.iter().filter(|_| self.returns))
                .map(|(x, y)| format!("{x:.1},{y:.1}"))
                .join(" ");
            lines.push_str(&format!(r#"<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="5" stroke-opacity="0.55" stroke-linejoin="round"/>"#));
            for ((number, _), (x, y)) in stops.iter().zip(own) {
                circles.push_str(&format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{RADIUS}" fill="{colour}" stroke="white" stroke-width="2.5"/>"#));
                circles.push_str(&label(
                    &number.to_string(),
                    (*x, *y),
                    if *number > 99 { 10.0 } else { 14.0 },
                    "white",
                ));
            }
        }
        let home = start.map(|(x, y)| format!(r#"<path transform="translate({x:.1} {y:.1})" d="M0-19L19 0H13V16H-13V0H-19Z" fill="{INK}" stroke="white" stroke-width="2.5"/>"#));
        let frame = frame(scale, height);
        png(&format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{SIZE}" height="{height}">{frame}{lines}{circles}{}</svg>"#,
            home.unwrap_or_default()
        ))
    }
}

/// The ground, a grid whose squares are as long as the scale bar, and north.
fn frame(pixels_a_km: f64, height: f64) -> String {
    let metres = (1..7)
        .flat_map(|power| [1, 2, 5].map(|step| step * 10u32.pow(power)))
        .find(|m| f64::from(*m) * pixels_a_km >= 80_000.0)
        .unwrap_or(5_000_000);
    let step = f64::from(metres) * pixels_a_km / 1000.0;
    let grid: String = (0..12)
        .map(|i| {
            format!("M{:.1} 0V{height}M0 {:.1}H{SIZE}", 30.0 + f64::from(i) * step, height - 24.0 - f64::from(i) * step)
        })
        .collect();
    let length = if metres >= 1000 { format!("{} km", metres / 1000) } else { format!("{metres} m") };
    format!(
        r##"<rect width="100%" height="100%" fill="#f6f3ec"/><path d="{grid}" stroke="#e3ded2"/><path d="M30 {}v8h{step:.1}v-8" fill="none" stroke="{INK}" stroke-width="2.5"/>{}<path d="M865 48l9 26l-9-6l-9 6z" fill="{INK}"/>{}"##,
        height - 32.0,
        label(&length, (30.0 + step / 2.0, height - 42.0), 13.0, INK),
        label("N", (865.0, 32.0), 14.0, INK)
    )
}
