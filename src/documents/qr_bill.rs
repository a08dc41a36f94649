//! A Swiss QR-bill for the one-off fees, after the Swiss Implementation Guidelines, version 2.3: the receipt and the
//! payment part as an SVG of 210 by 105 mm, and the code alone as a PNG, to scan from a screen.

use itertools::Itertools;
use qrcode::{Color, EcLevel, QrCode};

use super::drawing::png;
use crate::{
    language::Words,
    message::Attachment,
    playgroup::{Mistake, Money, Playgroup, Record},
};

fn modulo_97(text: &str) -> Option<u32> {
    text.chars()
        .try_fold(0, |rest, c| c.to_digit(36).map(|value| (rest * if value < 10 { 10 } else { 100 } + value) % 97))
}

/// The IBAN without spaces, if a bill can be made out to it. The error says what to mend.
pub fn account(playgroup: &Playgroup) -> Result<Option<String>, Mistake> {
    let wrong = |key, rule: &str| Err(Mistake { group: None, key, rule: rule.into() });
    let billing = &playgroup.billing;
    let iban = billing.iban.replace(' ', "").to_uppercase();
    let swiss = iban.len() == 21 && iban.is_ascii() && matches!(&iban[..2], "CH" | "LI");
    match () {
        () if iban.is_empty() => Ok(None),
        () if !swiss || modulo_97(&format!("{}{}", &iban[4..], &iban[..4])) != Some(1) => {
            wrong("iban", "is not a valid Swiss or Liechtenstein IBAN")
        }
        () if billing.postal_code.is_empty() || billing.city.is_empty() => {
            wrong("postal_code", "and `city` are needed for a QR-bill")
        }
        () if !matches!(playgroup.currency.as_str(), "CHF" | "EUR") => {
            wrong("currency", "must be CHF or EUR for a QR-bill")
        }
        () => Ok(Some(iban)),
    }
}

/// A QR-IBAN takes a reference of 27 digits with a recursive check digit; any other a creditor reference.
fn reference(iban: &str, id: &str) -> (&'static str, String) {
    let digits: String = id.chars().filter(char::is_ascii_digit).collect();
    if matches!(&iban[4..6], "30" | "31") {
        let body = format!("{digits:0>26}");
        let carry = body
            .bytes()
            .fold(0, |carry, digit| [0, 9, 4, 6, 8, 2, 7, 1, 3, 5][(carry + usize::from(digit - b'0')) % 10]);
        return ("QRR", format!("{body}{}", (10 - carry) % 10));
    }
    ("SCOR", format!("RF{:02}R{digits}", 98 - modulo_97(&format!("R{digits}RF00")).unwrap_or_default()))
}

/// The standard allows Latin letters only, and limits each field.
fn field(text: &str, longest: usize) -> String {
    text.chars().map(|c| if matches!(c, ' '..='~' | '\u{a0}'..='\u{17f}') { c } else { '.' }).take(longest).collect()
}

fn address(name: &str, street: &str, building: &str, code: &str, city: &str, country: &str) -> [String; 7] {
    [
        "S".to_owned(),
        field(name, 70),
        field(street, 70),
        field(building, 16),
        field(code, 16),
        field(city, 35),
        country.to_owned(),
    ]
}

/// Nothing if no account is set, or nothing is due.
pub fn bill(playgroup: &Playgroup, record: &Record, due: Money, words: Words<'_>) -> Option<[Attachment; 2]> {
    let iban = account(playgroup).ok()?.filter(|_| !due.is_zero())?;
    let (billing, parent) = (&playgroup.billing, &record.parent_guardian);
    let creditor = address(
        &playgroup.organiser,
        &billing.street,
        &billing.building,
        &billing.postal_code,
        &billing.city,
        &iban[..2],
    );
    let numbered =
        parent.street_address.rsplit_once(' ').filter(|(_, number)| number.starts_with(|c: char| c.is_ascii_digit()));
    let (street, building) = numbered.unwrap_or((&parent.street_address, ""));
    let debtor = address(&parent.full_name, street, building, parent.postal_code.as_str(), &parent.city, "CH");
    let (kind, reference) = reference(&iban, &record.id);
    let (amount, currency, note) = (
        format!("{:.2}", due.amount()),
        &record.fees.currency,
        field(&format!("{} {}", playgroup.name, record.id), 140),
    );
    let payload = ["SPC", "0200", "1", &iban]
        .into_iter()
        .chain(creditor.iter().map(String::as_str))
        .chain([""; 7])
        .chain([amount.as_str(), currency]);
    let payload = payload.chain(debtor.iter().map(String::as_str)).chain([kind, &reference, &note, "EPD"]).join("\r\n");
    let code = code(&payload)?;

    let titles = words.plain("qr-bill-titles");
    let [receipt, payment, account, reference_title, information, payable_by, currency_title, amount_title, acceptance] =
        titles.split(';').map(str::trim).collect_array()?;
    let in_groups = |text: &str, size: usize| text.chars().chunks(size).into_iter().map(String::from_iter).join(" ");
    let lines = |[_, name, street, building, code, city, _]: &[String; 7]| {
        vec![name.clone(), format!("{street} {building}"), format!("{code} {city}")]
    };
    let reference = if kind == "QRR" {
        format!("{} {}", &reference[..2], in_groups(&reference[2..], 5))
    } else {
        in_groups(&reference, 4)
    };
    let mut blocks = vec![
        (account, [vec![in_groups(&iban, 4)], lines(&creditor)].concat()),
        (reference_title, vec![reference]),
        (payable_by, lines(&debtor)),
    ];
    let mut body =
        [text(5.0, 9.0, 11.0, true, receipt), text(67.0, 9.0, 11.0, true, payment), column(5.0, 15.0, 6.0, &blocks)]
            .concat();
    blocks.insert(2, (information, vec![note]));
    body.push_str(&column(118.0, 8.0, 8.0, &blocks));
    for (x, size) in [(5.0, 6.0), (67.0, 8.0)] {
        body.push_str(&column(x, 71.0, size, &[(currency_title, vec![currency.clone()])]));
        body.push_str(&column(x + 16.0, 71.0, size, &[(amount_title, vec![amount.clone()])]));
    }
    body.push_str(&text(38.0, 85.0, 6.0, true, acceptance));
    let sheet = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="105mm" viewBox="0 0 210 105" font-family="Arial, Helvetica, 'Liberation Sans', sans-serif"><rect width="210" height="105" fill="white"/><path d="M0 0.1H210M62 0V105" stroke="black" stroke-width="0.2" stroke-dasharray="1"/><g transform="translate(67 17)">{code}</g>{body}</svg>"#
    );
    let alone = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="840" height="840" viewBox="-5 -5 56 56"><rect x="-5" y="-5" width="56" height="56" fill="white"/>{code}</svg>"#
    );
    Some([Attachment::new("qr-bill.svg", sheet), Attachment::new("qr-code.png", png(&alone)?)])
}

/// 46 mm square, with the Swiss cross of 7 mm in its middle.
fn code(payload: &str) -> Option<String> {
    let code = QrCode::with_error_correction_level(payload, EcLevel::M).ok()?;
    let width = code.width();
    let modules: String = code
        .to_colors()
        .iter()
        .positions(|colour| *colour == Color::Dark)
        .map(|i| format!("M{} {}h1v1h-1z", i % width, i / width))
        .collect();
    Some(format!(
        r#"<path transform="scale({})" d="{modules}" shape-rendering="crispEdges"/><rect x="19.5" y="19.5" width="7" height="7" fill="white"/><rect x="20" y="20" width="6" height="6"/><path d="M22.4 21h1.2v4h-1.2zM21 22.4h4v1.2h-4z" fill="white"/>"#,
        46.0 / width as f64
    ))
}

fn text(x: f64, y: f64, points: f64, bold: bool, content: &str) -> String {
    let escaped = crate::message::Rich::from(content).html();
    format!(
        r#"<text x="{x}" y="{y:.1}" font-size="{:.2}" font-weight="{}">{escaped}</text>"#,
        points * 0.3528,
        if bold { "bold" } else { "normal" }
    )
}

fn column(x: f64, mut y: f64, title_points: f64, blocks: &[(&str, Vec<String>)]) -> String {
    let (mut column, line_height) = (String::new(), (title_points + 3.0) * 0.3528);
    for (title, lines) in blocks {
        column.push_str(&text(x, y, title_points, true, title));
        for line in lines.iter().filter(|line| !line.trim().is_empty()) {
            y += line_height;
            column.push_str(&text(x, y, title_points + 2.0, false, line));
        }
        y += 2.0 * line_height;
    }
    column
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_carry_their_check_digits() {
        // The example of the Swiss guidelines.
        assert_eq!(reference("CH4431999123000889012", "21000000000313947143000901").1, "210000000003139471430009017");
        let (kind, creditor_reference) = reference("CH9300762011623852957", "R-2027-001");
        assert_eq!(
            (kind, modulo_97(&format!("{}{}", &creditor_reference[4..], &creditor_reference[..4]))),
            ("SCOR", Some(1))
        );
    }
}
