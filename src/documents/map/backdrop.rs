//! What lies under the stops of a map: tiles, the streets and water of an extract, or plain paper.

use base64::prelude::*;
use itertools::Itertools;

use super::view::{Tile, View, WIDTH};
use crate::travel::Point;

pub enum Backdrop {
    Paper,
    /// With the credit.
    Tiles(Vec<(Tile, Vec<u8>)>, String),
    Outlines(Vec<(Outline, Vec<Point>)>, String),
}

/// In the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outline {
    Green,
    Water,
    River,
    Path,
    Railway,
    Street,
    MainRoad,
}

impl Outline {
    fn style(self) -> &'static str {
        match self {
            Self::Green => r##"fill="#d5e8c4""##,
            Self::Water => r##"fill="#aad3df""##,
            Self::River => r##"fill="none" stroke="#aad3df" stroke-width="4""##,
            Self::Path => r##"fill="none" stroke="#d6cdbb" stroke-width="1""##,
            Self::Railway => r##"fill="none" stroke="#8d8d8d" stroke-width="1.5" stroke-dasharray="7 4""##,
            Self::Street => r##"fill="none" stroke="#c9c1b1" stroke-width="2""##,
            Self::MainRoad => r##"fill="none" stroke="#eec27d" stroke-width="4""##,
        }
    }
}

impl Backdrop {
    pub(super) fn credit(&self) -> Option<&str> {
        match self {
            Self::Paper => None,
            Self::Tiles(_, credit) | Self::Outlines(_, credit) => Some(credit),
        }
    }

    /// On paper, the squares of the grid are `step` pixels wide.
    pub(super) fn svg(&self, view: View, step: f64) -> String {
        let height = view.height;
        let drawn: String = match self {
            Self::Paper => {
                let line = |i: u32| {
                    format!(
                        "M{:.1} 0V{height}M0 {:.1}H{WIDTH}",
                        24.0 + f64::from(i) * step,
                        height - 18.0 - f64::from(i) * step
                    )
                };
                format!(r##"<path d="{}" stroke="#e3ded2"/>"##, (0..12).map(line).join(""))
            }
            Self::Tiles(tiles, _) => {
                let image = |(tile, bytes): &(Tile, Vec<u8>)| {
                    // They overlap by a hair, or the paper would show between them. usvg tells the format by the bytes.
                    let ((x, y, size), data) = (view.square(*tile), BASE64_STANDARD.encode(bytes));
                    format!(
                        r#"<image x="{x:.1}" y="{y:.1}" width="{0:.1}" height="{0:.1}" href="data:text/plain;base64,{data}"/>"#,
                        size + 1.0
                    )
                };
                // A veil lets the routes stand out.
                format!(
                    r#"{}<rect width="{WIDTH}" height="{height}" fill="white" opacity="0.25"/>"#,
                    tiles.iter().map(image).join("")
                )
            }
            Self::Outlines(outlines, _) => {
                let path = |points: &Vec<Point>| {
                    points.iter().map(|at| view.place(*at)).map(|(x, y)| format!("{x:.0} {y:.0}")).dedup().join("L")
                };
                let kinds = outlines.iter().sorted_by_key(|(kind, _)| *kind).chunk_by(|(kind, _)| *kind);
                let layer = |(kind, all): (Outline, itertools::Group<'_, _, _, _>)| {
                    let paths: Vec<&(Outline, Vec<Point>)> = all.collect();
                    format!(
                        r#"<path d="M{}" {} stroke-linejoin="round"/>"#,
                        paths.iter().map(|(_, points)| path(points)).join("M"),
                        kind.style()
                    )
                };
                kinds.into_iter().map(layer).collect()
            }
        };
        format!(r##"<rect width="{WIDTH}" height="{height}" fill="#f6f3ec"/>{drawn}"##)
    }
}
