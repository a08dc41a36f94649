//! SVG to PNG, and digits drawn as strokes, so that a picture needs no font on the machine.

use resvg::{tiny_skia, usvg};

pub fn png(svg: &str) -> Option<Vec<u8>> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default()).ok()?;
    let size = tree.size().to_int_size();
    let mut picture = tiny_skia::Pixmap::new(size.width(), size.height())?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut picture.as_mut());
    picture.encode_png().ok()
}

/// Each glyph is 6 wide and 10 high.
fn glyph(c: char) -> &'static str {
    match c {
        '0' => "M3 0Q0 0 0 5T3 10T6 5T3 0",
        '1' => "M1 2L3.5 0V10",
        '2' => "M0 2.5Q0.3 0 3 0Q6 0 6 2.8Q6 4.5 0 10H6",
        '3' => "M0.3 1.5Q1 0 3 0Q5.7 0 5.7 2.4T2.5 4.8Q6 4.8 6 7.4T3 10Q0.7 10 0 8.3",
        '4' => "M4.5 10V0L0 7H6.3",
        '5' => "M5.5 0H1L0.5 4.6Q1.5 3.7 3 3.7Q6 3.7 6 6.8T3 10Q0.8 10 0 8.5",
        '6' => "M5.3 0.8Q4.5 0 3.3 0Q0 0 0 6Q0 10 3 10T6 6.9T3.2 3.8Q0.7 3.8 0 6",
        '7' => "M0 0H6L2 10",
        '8' => "M3 4.7Q0.4 4.7 0.4 2.3T3 0T5.6 2.3T3 4.7Q0 4.7 0 7.3T3 10T6 7.3T3 4.7",
        '9' => "M0.7 9.2Q1.5 10 2.7 10Q6 10 6 4Q6 0 3 0T0 3.1T2.8 6.2Q5.3 6.2 6 4",
        'k' => "M0.5 0V10M5.5 3.5L0.5 7.5M2.5 6L6 10",
        'm' => "M-0.5 10V4M-0.5 5.5Q0 4 1.5 4T3.3 5.7V10M3.3 5.7Q3.8 4 5.3 4T7 5.7V10",
        'N' => "M0 10V0L6 10V0",
        _ => "",
    }
}

/// Text of the given height, centred on a point.
pub fn label(text: &str, (x, y): (f64, f64), height: f64, colour: &str) -> String {
    let left = -(text.len() as f64 * 8.5 - 2.5) / 2.0;
    let strokes = text
        .chars()
        .enumerate()
        .map(|(i, c)| format!(r#"<path transform="translate({} -5)" d="{}"/>"#, left + i as f64 * 8.5, glyph(c)));
    format!(
        r#"<g transform="translate({x:.1} {y:.1}) scale({})" fill="none" stroke="{colour}" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round">{}</g>"#,
        height / 10.0,
        strokes.collect::<String>()
    )
}
