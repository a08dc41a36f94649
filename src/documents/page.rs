//! Pages to print, as SVG in millimetres and as PDF. Their font is one that the QR-bill's standard allows.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref};
use resvg::usvg;

use super::drawing::xml_text;

const REGULAR: &[u8] = include_bytes!("../../config/fonts/LiberationSans-Regular.ttf");
const BOLD: &[u8] = include_bytes!("../../config/fonts/LiberationSans-Bold.ttf");
pub const MM_A_POINT: f64 = 25.4 / 72.0;
pub const A4: (f64, f64) = (210.0, 297.0);

static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    // DejaVu has the letters that Liberation lacks.
    for font in [REGULAR, BOLD, dejavu::sans::regular()] {
        fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(font)));
    }
    Arc::new(fonts)
});

static FACES: LazyLock<[ttf_parser::Face<'static>; 2]> =
    LazyLock::new(|| [REGULAR, BOLD].map(|font| ttf_parser::Face::parse(font, 0).expect("a built-in font")));

#[derive(Clone, Copy)]
pub struct Type {
    pub points: f64,
    pub is_bold: bool,
}

impl Type {
    pub const fn regular(points: f64) -> Self {
        Self { points, is_bold: false }
    }

    pub const fn bold(points: f64) -> Self {
        Self { points, is_bold: true }
    }

    pub fn width(self, text: &str) -> f64 {
        let face = &FACES[usize::from(self.is_bold)];
        let advance = |c: char| face.glyph_index(c).and_then(|glyph| face.glyph_hor_advance(glyph));
        let units: f64 = text.chars().map(|c| f64::from(advance(c).unwrap_or(face.units_per_em()))).sum();
        units / f64::from(face.units_per_em()) * self.points * MM_A_POINT
    }

    /// Lines of at most this width.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let widest = ((width / self.width("r")) as usize).clamp(1, text.len().max(1));
        let wrapped = (1..=widest).rev().map(|columns| textwrap::wrap(text, columns));
        let fitting = wrapped.into_iter().find(|lines| lines.iter().all(|line| self.width(line) <= width));
        fitting.unwrap_or_default().into_iter().map(String::from).filter(|line| !line.is_empty()).collect()
    }

    /// One line, from a point on its baseline.
    pub fn text(self, x: f64, y: f64, content: &str) -> String {
        let (size, weight) = (self.points * MM_A_POINT, if self.is_bold { "bold" } else { "normal" });
        format!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.2}" font-weight="{weight}">{}</text>"#,
            xml_text(content)
        )
    }

    pub fn text_ending(self, x: f64, y: f64, content: &str) -> String {
        self.text(x - self.width(content), y, content)
    }
}

pub fn rule(from: f64, to: f64, y: f64) -> String {
    format!(r#"<path d="M{from} {y:.1}H{to}" stroke="black" stroke-width="0.15"/>"#)
}

pub fn svg((width, height): (f64, f64), body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" font-family="'Liberation Sans', Arial, Helvetica, sans-serif"><rect width="{width}" height="{height}" fill="white"/>{body}</svg>"#
    )
}

/// A4 pages, each from what `svg` takes as its body.
pub fn pdf(pages: &[String]) -> Option<Vec<u8>> {
    let options = usvg::Options { fontdb: Arc::clone(&FONTS), ..Default::default() };
    let (width, height) = ((A4.0 / MM_A_POINT) as f32, (A4.1 / MM_A_POINT) as f32);
    let (mut pdf, mut next, mut kids) = (Pdf::new(), Ref::new(1), Vec::new());
    let (catalog, tree) = (next.bump(), next.bump());
    for body in pages {
        let drawn = usvg::Tree::from_str(&svg(A4, body), &options).ok()?;
        let (chunk, drawing) = svg2pdf::to_chunk(&drawn, Default::default()).ok()?;
        let mut numbers = HashMap::new();
        pdf.extend(&chunk.renumber(|old| *numbers.entry(old).or_insert_with(|| next.bump())));
        let (id, stream, name, mut content) = (next.bump(), next.bump(), Name(b"S"), Content::new());
        let mut page = pdf.page(id);
        page.media_box(Rect::new(0.0, 0.0, width, height)).parent(tree).contents(stream);
        page.resources().x_objects().pair(name, *numbers.get(&drawing)?);
        page.finish();
        content.transform([width, 0.0, 0.0, height, 0.0, 0.0]).x_object(name);
        pdf.stream(stream, &content.finish());
        kids.push(id);
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(kids.len().try_into().ok()?).kids(kids);
    Some(pdf.finish())
}
