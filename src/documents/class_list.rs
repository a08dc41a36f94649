//! Who comes on a day, as a table to print.

use itertools::Itertools;

use super::page::{self, A4, Type};
use crate::message::Attachment;

const BODY: Type = Type::regular(9.0);
const LINE: f64 = 4.1;
const LEFT: f64 = 12.0;
const RIGHT: f64 = 198.0;
/// Each column's start and width, after the box to tick.
const COLUMNS: [(f64, f64); 3] = [(19.0, 42.0), (64.0, 62.0), (129.0, 69.0)];

/// One group on one day.
pub struct Class {
    pub title: String,
    pub headings: [String; 3],
    /// For each child: who it is, what to know, and whom to call. Each cell may have several lines.
    pub rows: Vec<[String; 3]>,
}

fn head(class: &Class) -> String {
    let headings = class.headings.iter().zip(COLUMNS).map(|(heading, (x, _))| Type::bold(9.0).text(x, 29.0, heading));
    headings.chain([Type::bold(13.0).text(LEFT, 19.0, &class.title), page::rule(LEFT, RIGHT, 31.0)]).collect()
}

fn pages(class: &Class) -> Vec<String> {
    const TOP: f64 = 36.0;
    const FOOT: f64 = A4.1 - 15.0;
    let (mut pages, mut body, mut y) = (Vec::new(), head(class), TOP);
    for row in &class.rows {
        let cells = row.iter().zip(COLUMNS).map(|(cell, (_, width))| BODY.wrap(cell, width - 2.0)).collect_vec();
        let height = cells.iter().map(Vec::len).max().unwrap_or(1);
        for line in 0..height {
            // A child stays on one page, unless its notes are longer than that.
            let ahead = if line == 0 && y > TOP { height as f64 * LINE } else { 0.0 };
            if y + ahead > FOOT {
                pages.push(std::mem::replace(&mut body, head(class)));
                y = TOP;
            }
            if line == 0 {
                body.push_str(&format!(
                    r#"<path d="M{LEFT} {y:.1}h3.5v-3.5h-3.5z" fill="none" stroke="black" stroke-width="0.2"/>"#
                ));
            }
            for (at, (cell, (x, _))) in cells.iter().zip(COLUMNS).enumerate() {
                let style = Type { is_bold: at == 0 && line == 0, ..BODY };
                body.extend(cell.get(line).map(|text| style.text(x, y, text)));
            }
            y += LINE;
        }
        body.push_str(&page::rule(LEFT, RIGHT, y - 1.8));
        y += 3.2;
    }
    pages.push(body);
    pages
}

/// Each class begins a page.
pub fn print(classes: &[Class]) -> Option<Attachment> {
    Some(Attachment::new("list.pdf", page::pdf(&classes.iter().flat_map(pages).collect_vec())?))
}
