//! A map of a plan: numbered and named stops, a colour for each day, a legend, a scale and north.

mod backdrop;
mod view;

pub use backdrop::{Backdrop, Outline};
pub use view::{Tile, View};

use itertools::Itertools;

use super::drawing::{png, shortened, text, width};
use crate::travel::Point;
use view::WIDTH;

const RADIUS: f64 = 13.0;
const INK: &str = "#263238";
const NAME_SIZE: f64 = 14.0;
const LEGEND_SIZE: f64 = 15.0;
const LEGEND_LINE: f64 = 22.0;
const LEGEND_COLUMNS: usize = 3;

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

pub struct Map {
    pub routes: Vec<Route>,
    /// Where the days begin, with its name.
    pub home: Option<(String, Point)>,
    /// The routes are drawn from home, and perhaps back to it.
    pub is_from_home: bool,
    pub returns: bool,
}

pub struct Route {
    /// Its number gives the colour.
    pub day: usize,
    pub heading: String,
    /// Numbered from 1. One without a point is only in the legend.
    pub stops: Vec<(String, Option<Point>)>,
}

struct Marker<'a> {
    route: usize,
    number: usize,
    name: &'a str,
    /// Where it is, and where it is drawn so as not to hide another.
    spot: (f64, f64),
    at: (f64, f64),
}

/// Left, top, right and bottom.
type Frame = [f64; 4];

fn colour(route: &Route) -> &'static str {
    COLOURS[route.day % COLOURS.len()].0
}

/// Pushes markers apart until each can be read.
fn spread_out(markers: &mut [Marker<'_>]) {
    for _ in 0..40 {
        for (a, b) in (0..markers.len()).tuple_combinations() {
            let (first, second) = (markers[a].at, markers[b].at);
            let (dx, dy) = (second.0 - first.0 + 0.01, second.1 - first.1);
            let push = (2.0 * RADIUS + 3.0 - dx.hypot(dy)).max(0.0) / 2.0 / dx.hypot(dy);
            markers[a].at = (first.0 - dx * push, first.1 - dy * push);
            markers[b].at = (second.0 + dx * push, second.1 + dy * push);
        }
    }
}

/// Each name beside its marker, where there is room. The legend has them all.
fn names(markers: &[Marker<'_>], home: Option<(f64, f64)>, height: f64) -> String {
    let around = |(x, y): (f64, f64)| [x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS];
    let mut taken: Vec<Frame> = markers.iter().map(|marker| marker.at).chain(home).map(around).collect();
    let mut svg = String::new();
    for marker in markers {
        let (name, (x, y)) = (shortened(marker.name, NAME_SIZE, 200.0), marker.at);
        let (wide, gap) = (width(&name, NAME_SIZE), RADIUS + 3.0);
        let corners = [
            (x + gap, y - 8.0),
            (x - gap - wide, y - 8.0),
            (x - wide / 2.0, y + gap - 2.0),
            (x - wide / 2.0, y - gap - 15.0),
        ];
        let is_free = |new: &Frame| {
            let is_inside = new[0] >= 4.0 && new[2] <= WIDTH - 4.0 && new[1] >= 4.0 && new[3] <= height - 44.0;
            is_inside
                && taken.iter().all(|old| new[2] <= old[0] || old[2] <= new[0] || new[3] <= old[1] || old[3] <= new[1])
        };
        let Some(frame) = corners.into_iter().map(|(left, top)| [left, top, left + wide, top + 16.0]).find(is_free)
        else {
            continue;
        };
        // A plate is quicker to draw than an outline around each letter.
        let [left, top, ..] = frame;
        svg.push_str(&format!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{wide:.1}" height="17" rx="4" fill="white" fill-opacity="0.75"/>"#
        ));
        let style = format!(r#"text-anchor="middle" fill="{INK}""#);
        svg.push_str(&text(&name, (frame[0] + wide / 2.0, frame[1] + 13.0), NAME_SIZE, &style));
        taken.push(frame);
    }
    svg
}

fn house((x, y): (f64, f64), scale: f64) -> String {
    format!(
        r#"<path transform="translate({x:.1} {y:.1}) scale({scale})" d="M0-17L17 0H12V14H-12V0H-17Z" fill="{INK}" stroke="white" stroke-width="2.5"/>"#
    )
}

/// A round length that takes at least 80 pixels, in words and in pixels.
fn scale(view: View) -> (String, f64) {
    let lengths = (1..7).flat_map(|power| [1, 2, 5].map(|step| step * 10u32.pow(power)));
    let metres =
        lengths.into_iter().find(|metres| f64::from(*metres) * view.pixels_a_km() >= 80_000.0).unwrap_or(5_000_000);
    let words = if metres >= 1000 { format!("{} km", metres / 1000) } else { format!("{metres} m") };
    (words, f64::from(metres) * view.pixels_a_km() / 1000.0)
}

/// The scale, north and the credit.
fn margins(view: View, credit: Option<&str>) -> String {
    let ((length, bar), bottom) = (scale(view), view.height);
    let halo = format!(r#"fill="{INK}" stroke="white" stroke-width="4" paint-order="stroke" stroke-linejoin="round""#);
    [
        format!(r#"<path d="M24 {}v8h{bar:.1}v-8" fill="none" stroke="{INK}" stroke-width="2.5"/>"#, bottom - 26.0),
        text(&length, (24.0 + bar / 2.0, bottom - 25.0), 14.0, &format!(r#"text-anchor="middle" {halo}"#)),
        format!(r#"<path d="M868 38l9 26l-9-6l-9 6z" fill="{INK}" stroke="white"/>"#),
        text("N", (868.0, 32.0), 16.0, &format!(r#"text-anchor="middle" font-weight="bold" {halo}"#)),
        text(credit.unwrap_or_default(), (WIDTH - 8.0, bottom - 9.0), 13.0, &format!(r#"text-anchor="end" {halo}"#)),
    ]
    .concat()
}

impl Map {
    /// Nothing if there is no stop to show.
    pub fn view(&self) -> Option<View> {
        let mut points = self.routes.iter().flat_map(|route| &route.stops).filter_map(|(_, at)| *at).collect_vec();
        points.extend(self.home.as_ref().filter(|_| !points.is_empty()).map(|(_, at)| *at));
        View::around(&points)
    }

    fn markers(&self, view: View) -> Vec<Marker<'_>> {
        let mut markers = Vec::new();
        for (route, stops) in self.routes.iter().map(|route| &route.stops).enumerate() {
            for (number, (name, at)) in (1..).zip(stops) {
                markers.extend(at.map(|at| Marker { route, number, name, spot: view.place(at), at: view.place(at) }));
            }
        }
        spread_out(&mut markers);
        markers
    }

    fn routes(&self, markers: &[Marker<'_>], home: Option<(f64, f64)>) -> String {
        let (mut lines, mut discs) = (String::new(), String::new());
        for own in markers.chunk_by(|a, b| a.route == b.route) {
            let (colour, first) = (colour(&self.routes[own[0].route]), home.filter(|_| self.is_from_home));
            let points =
                first.into_iter().chain(own.iter().map(|marker| marker.spot)).chain(first.filter(|_| self.returns));
            let points = points.map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
            lines.push_str(&format!(r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="3.5" stroke-opacity="0.55" stroke-linejoin="round"/>"#));
            for Marker { number, spot, at: (x, y), .. } in own {
                lines.push_str(&format!(r#"<path d="M{:.1} {:.1}L{x:.1} {y:.1}" stroke="{colour}" stroke-width="2" stroke-linecap="round"/>"#, spot.0, spot.1));
                discs.push_str(&format!(
                    r#"<circle cx="{x:.1}" cy="{y:.1}" r="{RADIUS}" fill="{colour}" stroke="white" stroke-width="2"/>"#
                ));
                discs.push_str(&text(
                    &number.to_string(),
                    (*x, y + 5.0),
                    14.0,
                    r#"text-anchor="middle" font-weight="bold" fill="white""#,
                ));
            }
        }
        [lines, home.map(|home| house(home, 1.0)).unwrap_or_default(), discs].concat()
    }

    /// It begins at `top`. Also returns where it ends.
    fn legend(&self, mut top: f64) -> (String, f64) {
        let (mut svg, column) = (String::new(), (WIDTH - 24.0) / LEGEND_COLUMNS as f64);
        let line = |content: &str, at: (f64, f64), style: &str| {
            text(&shortened(content, LEGEND_SIZE, column - 12.0), at, LEGEND_SIZE, style)
        };
        if let Some((name, _)) = &self.home {
            top += LEGEND_LINE + 6.0;
            svg.push_str(&house((33.0, top - 5.0), 0.6));
            svg.push_str(&text(
                &shortened(name, LEGEND_SIZE, WIDTH - 80.0),
                (50.0, top),
                LEGEND_SIZE,
                &format!(r#"fill="{INK}""#),
            ));
        }
        // The stops of a single day fill all the columns.
        let most = if self.routes.len() == 1 {
            self.routes[0].stops.len().div_ceil(LEGEND_COLUMNS).max(4)
        } else {
            usize::MAX
        };
        let blocks = self
            .routes
            .iter()
            .flat_map(|route| route.stops.chunks(most).enumerate().map(move |(part, stops)| (route, part, stops)));
        for row in blocks.collect_vec().chunks(LEGEND_COLUMNS) {
            for (place, (route, part, stops)) in row.iter().enumerate() {
                let at = |line: usize| (24.0 + place as f64 * column, top + 10.0 + (line + 1) as f64 * LEGEND_LINE);
                svg.extend(
                    (*part == 0).then(|| {
                        line(&route.heading, at(0), &format!(r#"font-weight="bold" fill="{}""#, colour(route)))
                    }),
                );
                for (number, (name, _)) in (1..).zip(*stops) {
                    svg.push_str(&line(
                        &format!("{}  {name}", part * most + number),
                        at(number),
                        &format!(r#"fill="{INK}" xml:space="preserve""#),
                    ));
                }
            }
            top += 10.0 + (row.iter().map(|(.., stops)| stops.len()).max().unwrap_or(0) + 1) as f64 * LEGEND_LINE;
        }
        (svg, top + 20.0)
    }

    pub fn png(&self, view: View, backdrop: &Backdrop) -> Option<Vec<u8>> {
        let (markers, home) = (self.markers(view), self.home.as_ref().map(|(_, at)| view.place(*at)));
        let (legend, height) = self.legend(view.height);
        let layers = [
            backdrop.svg(view, scale(view).1),
            self.routes(&markers, home),
            names(&markers, home, view.height),
            margins(view, backdrop.credit()),
            format!(r#"<rect y="{}" width="{WIDTH}" height="{height}" fill="white"/>"#, view.height),
            legend,
        ];
        png(&format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}">{}</svg>"#,
            layers.concat()
        ))
    }
}
