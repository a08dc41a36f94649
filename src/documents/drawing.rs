//! SVG to PNG, with a font of its own, so that a picture needs none on the machine.

use std::sync::{Arc, LazyLock};

use quick_xml::escape::escape;
use resvg::{tiny_skia, usvg};

static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(font)));
    }
    Arc::new(fonts)
});

pub fn png(svg: &str) -> Option<Vec<u8>> {
    let options = usvg::Options { fontdb: Arc::clone(&FONTS), font_family: "DejaVu Sans".into(), ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &options).ok()?;
    let size = tree.size().to_int_size();
    let mut picture = tiny_skia::Pixmap::new(size.width(), size.height())?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut picture.as_mut());
    picture.encode_png().ok()
}

/// Any text as the content of an element. XML has no way to write a control character.
pub fn xml_text(text: &str) -> String {
    escape(text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")).into_owned()
}

/// One line, from a point on its baseline. `style` is further attributes.
pub fn text(content: &str, (x, y): (f64, f64), size: f64, style: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" {style}>{}</text>"#, xml_text(content))
}

/// About how wide a line is.
pub fn width(content: &str, size: f64) -> f64 {
    content.chars().count() as f64 * size * 0.55
}

/// The line, cut short if it is wider than `most`.
pub fn shortened(content: &str, size: f64, most: f64) -> String {
    let fitting = (most / width("n", size)) as usize;
    if content.chars().count() <= fitting {
        return content.to_owned();
    }
    format!("{}…", content.chars().take(fitting.saturating_sub(1)).collect::<String>().trim_end())
}
