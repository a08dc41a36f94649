//! The receipt and the payment part of a Swiss QR-bill, 210 by 105 mm, after the Implementation Guidelines, version 2.3.

use itertools::Itertools;
use qrcode::{Color, EcLevel, QrCode};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{
    drawing::png,
    page::{MM_A_POINT, Type},
};
use crate::{language::cleaned, playgroup::Money};

pub const SIZE: (f64, f64) = (210.0, 105.0);

#[derive(Serialize, Deserialize)]
pub struct Slip {
    pub iban: String,
    pub creditor: Party,
    /// None without a whole address, which leaves a field to fill in by hand.
    pub debtor: Option<Party>,
    pub amount: Money,
    pub currency: String,
    pub reference: String,
    pub note: String,
    /// The standard's nine headings, with semicolons between them.
    pub titles: String,
    /// The heading of the field for a payer who is not known.
    pub blank_title: String,
}

#[derive(Serialize, Deserialize)]
pub struct Party {
    name: String,
    street: String,
    building: String,
    postal_code: String,
    city: String,
}

fn is_allowed(c: char) -> bool {
    matches!(c, ' '..='~' | '\u{a0}'..='\u{17f}' | '\u{218}'..='\u{21b}' | '€')
}

/// In the standard's letters. Another keeps what accent it can, or is transliterated.
fn field(text: &str, longest: usize) -> String {
    let spelt = |c: char| {
        let parts: Vec<char> = c.to_string().nfd().collect();
        let simpler = (1..=parts.len()).rev().map(|kept| parts[..kept].iter().copied().nfc().collect::<String>());
        let latin = simpler.into_iter().find(|letters| letters.chars().all(is_allowed));
        latin.unwrap_or_else(|| deunicode::deunicode_char(c).unwrap_or_default().replace(|c| !is_allowed(c), " "))
    };
    let whole: String = cleaned(text).replace('\n', " ").chars().map(spelt).collect();
    whole.split_whitespace().join(" ").chars().take(longest).collect()
}

impl Party {
    /// With no `building`, a number at the end of the street is taken for it.
    pub fn new(name: &str, street: &str, building: &str, postal_code: &str, city: &str) -> Self {
        let street = field(street, 86);
        let numbered = street.rsplit_once(' ').filter(|(_, number)| number.starts_with(|c: char| c.is_ascii_digit()));
        let (street, building) = numbered.filter(|_| building.is_empty()).unwrap_or((&street, building));
        Self {
            name: field(name, 70),
            street: field(street, 70),
            building: field(building, 16),
            postal_code: field(postal_code, 16),
            city: field(city, 35),
        }
    }

    /// Liechtenstein shares the Swiss postal codes.
    fn country(&self) -> &'static str {
        if self.postal_code.parse().is_ok_and(|code: u32| (9485..=9498).contains(&code)) { "LI" } else { "CH" }
    }

    fn fields(&self) -> [&str; 7] {
        ["S", &self.name, &self.street, &self.building, &self.postal_code, &self.city, self.country()]
    }

    pub fn lines(&self) -> Vec<String> {
        let abroad = if self.country() == "CH" { String::new() } else { format!("{}-", self.country()) };
        let street = format!("{} {}", self.street, self.building).trim().to_owned();
        let lines = [self.name.clone(), street, format!("{abroad}{} {}", self.postal_code, self.city)];
        lines.into_iter().filter(|line| !line.is_empty()).collect()
    }
}

pub(super) fn spaced_reference(reference: &str) -> String {
    match reference.split_at_checked(2) {
        Some((head, rest)) if head != "RF" => format!("{head} {}", in_groups(rest, 5)),
        _ => in_groups(reference, 4),
    }
}

fn in_groups(text: &str, size: usize) -> String {
    text.chars().chunks(size).into_iter().map(String::from_iter).join(" ")
}

/// A column of headings, each with its lines.
struct Column {
    x: f64,
    y: f64,
    width: f64,
    title: Type,
    value: Type,
    drawn: String,
}

impl Column {
    fn new(x: f64, y: f64, width: f64, title_points: f64) -> Self {
        let (title, value) = (Type::bold(title_points), Type::regular(title_points + 2.0));
        Self { x, y, width, title, value, drawn: String::new() }
    }

    fn block(&mut self, title: &str, lines: &[String]) {
        let height = (self.value.points + 1.0) * MM_A_POINT;
        self.drawn.push_str(&self.title.text(self.x, self.y, title));
        // The standard gives a name or a street two lines, and lets the rest be cut.
        for line in lines.iter().flat_map(|line| self.value.wrap(line, self.width).into_iter().take(2)) {
            self.y += height;
            self.drawn.push_str(&self.value.text(self.x, self.y, &line));
        }
        self.y += 1.7 * height;
    }

    /// Corner marks around a field to write in.
    fn blank(&mut self, title: &str, (width, height): (f64, f64)) {
        let (x, y, across, down) = (self.x, self.y + 1.5, width - 6.0, height - 6.0);
        self.drawn.push_str(&self.title.text(self.x, self.y, title));
        self.drawn.push_str(&format!(
            r#"<path d="M{x} {y}m0 3v-3h3m{across} 0h3v3m0 {down}v3h-3m-{across} 0h-3v-3" fill="none" stroke="black" stroke-width="0.26"/>"#
        ));
    }
}

/// The lines to cut along, each with a pair of scissors.
fn cutting_lines() -> String {
    const SCISSORS: &str = r#"fill="none" stroke="black" stroke-width="0.3"><circle cy="-1.1" r="0.7"/><circle cy="1.1" r="0.7"/><path d="M0.6 -0.8L4.6 1.1M0.6 0.8L4.6 -1.1"/></g>"#;
    format!(
        r#"<path d="M0 0.1H210M62 0V105" stroke="black" stroke-width="0.2" stroke-dasharray="1"/><g transform="translate(8 0.1)" {SCISSORS}<g transform="translate(62 6) rotate(90)" {SCISSORS}"#
    )
}

impl Slip {
    fn is_qr_reference(&self) -> bool {
        !self.reference.starts_with("RF")
    }

    fn payload(&self) -> String {
        let (amount, note) = (format!("{:.2}", self.amount.amount()), field(&self.note, 140));
        let kind = if self.is_qr_reference() { "QRR" } else { "SCOR" };
        let head = ["SPC", "0200", "1", &self.iban].into_iter().chain(self.creditor.fields()).chain([""; 7]);
        let debtor = self.debtor.as_ref().map_or([""; 7], Party::fields);
        head.chain([&*amount, &self.currency]).chain(debtor).chain([kind, &self.reference, &note, "EPD"]).join("\r\n")
    }

    /// 46 mm square, with the Swiss cross of 7 mm in its middle.
    fn code(&self) -> Option<String> {
        let code = QrCode::with_error_correction_level(self.payload(), EcLevel::M).ok()?;
        let (width, colours) = (code.width(), code.to_colors());
        let dark = colours.iter().positions(|colour| *colour == Color::Dark);
        let modules: String = dark.map(|i| format!("M{} {}h1v1h-1z", i % width, i / width)).collect();
        Some(format!(
            r#"<path transform="scale({})" d="{modules}" shape-rendering="crispEdges"/><rect x="19.5" y="19.5" width="7" height="7" fill="white"/><rect x="20" y="20" width="6" height="6"/><path d="M22.4 21h1.2v4h-1.2zM21 22.4h4v1.2h-4z" fill="white"/>"#,
            46.0 / width as f64
        ))
    }

    /// The code alone, to scan from a screen.
    pub fn picture(&self) -> Option<Vec<u8>> {
        png(&format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="840" height="840" viewBox="-5 -5 56 56"><rect x="-5" y="-5" width="56" height="56" fill="white"/>{}</svg>"#,
            self.code()?
        ))
    }

    /// As the body of an SVG.
    pub fn drawn(&self) -> Option<String> {
        let [receipt, payment, account, reference_title, information, payable_by, currency, amount, acceptance] =
            self.titles.split(';').map(str::trim).collect_array()?;
        let reference = spaced_reference(&self.reference);
        let figure = format!("{:.2}", self.amount.amount());
        let (whole, cents) = figure.split_at(figure.len() - 3);
        let figure = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(" ") + cents;
        let mut body =
            [cutting_lines(), Type::bold(11.0).text(5.0, 9.0, receipt), Type::bold(11.0).text(67.0, 9.0, payment)]
                .concat();
        let columns =
            [(Column::new(5.0, 14.5, 52.0, 6.0), (52.0, 20.0)), (Column::new(118.0, 8.0, 87.0, 8.0), (65.0, 25.0))];
        for (is_payment_part, (mut column, blank)) in [false, true].into_iter().zip(columns) {
            column.block(account, &[vec![in_groups(&self.iban, 4)], self.creditor.lines()].concat());
            column.block(reference_title, std::slice::from_ref(&reference));
            if is_payment_part {
                column.block(information, &[field(&self.note, 140)]);
            }
            match &self.debtor {
                Some(debtor) => column.block(payable_by, &debtor.lines()),
                None => column.blank(&self.blank_title, blank),
            }
            body.push_str(&column.drawn);
        }
        for (x, points) in [(5.0, 6.0), (67.0, 8.0)] {
            for (offset, title, value) in [(0.0, currency, &self.currency), (16.0, amount, &figure)] {
                let mut column = Column::new(x + offset, 71.0, 34.0, points);
                column.block(title, std::slice::from_ref(value));
                body.push_str(&column.drawn);
            }
        }
        body.push_str(&Type::bold(6.0).text_ending(57.0, 85.0, acceptance));
        Some(format!(r#"<g transform="translate(67 17)">{}</g>{body}"#, self.code()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_the_letters_that_the_standard_has_and_no_others() {
        let names = ["Chiara D’Amico", "Ioana Ștefănuț", "Nguyễn Thị Hồng", "Олена Коваль", "Gül Šarić", "a\r\nb"];
        let spelt = ["Chiara D'Amico", "Ioana Ștefănuț", "Nguyên Thi Hông", "Olena Koval'", "Gül Šarić", "a b"];
        assert_eq!(names.map(|name| field(name, 70)), spelt);
    }

    #[test]
    fn vaduz_is_in_liechtenstein() {
        let party = Party::new("Eva Frick", "Städtle 5", "", "9490", "Vaduz");
        assert_eq!(party.fields(), ["S", "Eva Frick", "Städtle", "5", "9490", "Vaduz", "LI"]);
        assert_eq!(party.lines()[2], "LI-9490 Vaduz");
    }
}
