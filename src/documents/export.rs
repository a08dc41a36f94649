//! Registrations and bills as JSON, CSV and XLSX, for a Swiss Excel. No cell can run as a formula.

use chrono::{Datelike, NaiveDate};
use itertools::Itertools;
use rust_xlsxwriter::{ExcelDateTime, Format as CellFormat, Workbook, XlsxError};

use crate::{
    language::{
        contact::{Email, Phone, PostalCode},
        say,
    },
    message::Attachment,
    playgroup::{Bill, Describer, Ledger, Money, Record, year_name},
};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Json,
    Csv,
    Xlsx,
}

enum Cell {
    Text(String),
    Number(f64),
    Date(NaiveDate),
}

fn text(text: &str) -> Cell {
    Cell::Text(text.to_owned())
}

fn row(record: &Record, describe: Describer<'_>) -> Vec<Cell> {
    let any = |text: Option<&str>| Cell::Text(text.unwrap_or_default().to_owned());
    let phone = |phone: Option<&Phone>| Cell::Text(phone.map(Phone::spaced).unwrap_or_default());
    let Record { child, parent_guardian: parent, booking, fees, .. } = record;
    let (emergency, second) = (record.emergency_contact.as_ref(), record.second_guardian.clone().unwrap_or_default());
    vec![
        text(&record.id),
        text(&say!(describe.words, "status", status = record.status.name()).plain()),
        Cell::Date(record.submitted_at.date_naive()),
        text(&child.full_name),
        Cell::Date(child.date_of_birth),
        text(&describe.needs(child.special_needs.as_deref().unwrap_or_default())),
        text(&describe.days(&booking.selected_days)),
        Cell::Date(booking.start_date),
        text(&parent.full_name),
        any(parent.street_address.as_deref()),
        any(parent.postal_code.as_ref().map(PostalCode::as_str)),
        any(parent.city.as_deref()),
        phone(parent.phone.as_ref()),
        any(parent.email.as_ref().map(Email::as_str)),
        any(emergency.map(|contact| contact.full_name.as_str())),
        phone(emergency.map(|contact| &contact.phone)),
        Cell::Number(fees.monthly.amount()),
        Cell::Number(fees.registration.amount()),
        Cell::Number(fees.craft.amount()),
        Cell::Number(fees.deposit.amount()),
        Cell::Number(fees.sibling_discount.into()),
        text(record.language.code()),
        text(&year_name(record.school_year)),
        record.end_date.map_or_else(|| text(""), Cell::Date),
        any(record.remarks.as_deref()),
        any(second.full_name.as_deref()),
        phone(second.phone.as_ref()),
        any(second.email.as_ref().map(Email::as_str)),
    ]
}

pub fn registrations(records: &[Record], format: Format, describe: Describer<'_>) -> Attachment {
    // The later columns have a message of their own, so that an operator's titles for the first still fit.
    let titles = ["export-columns", "export-columns-more"].map(|key| describe.words.plain(key)).join(";");
    let titles = titles.replace(&describe.words.plain("label-monthly"), &describe.fee_label());
    file("registrations", format, &records, &titles, records.iter().map(|record| row(record, describe)))
}

/// The JSON names are promised to users.
#[derive(serde::Serialize)]
struct BillRecord<'a> {
    id: &'a str,
    registrations: Vec<&'a str>,
    month: Option<String>,
    amount: Money,
    paid: Money,
    reference: &'a str,
    date: NaiveDate,
    due: NaiveDate,
    currency: &'a str,
}

pub fn bills(ledger: &Ledger, format: Format, describe: Describer<'_>) -> Attachment {
    let balance = ledger.balance();
    let records = ledger.bills().map(|bill| {
        let Bill { id, reference, date, due, currency, month, .. } = bill;
        let (registrations, month) = (bill.registrations().collect(), month.map(|day| day.format("%Y-%m").to_string()));
        let (amount, paid) = (bill.amount(), balance.paid(bill));
        BillRecord { id, registrations, month, amount, paid, reference, date: *date, due: *due, currency }
    });
    let records = records.collect_vec();
    let row = |bill: &BillRecord<'_>| {
        vec![
            text(bill.id),
            text(&bill.registrations.join(", ")),
            text(bill.month.as_deref().unwrap_or_default()),
            Cell::Number(bill.amount.amount()),
            Cell::Number(bill.paid.amount()),
            // A run of digits would be rounded by Excel.
            text(&super::qr_bill::spaced_reference(bill.reference)),
            Cell::Date(bill.date),
            Cell::Date(bill.due),
            text(bill.currency),
        ]
    };
    file("bills", format, &records, &describe.words.plain("export-bill-columns"), records.iter().map(row))
}

fn file(
    stem: &str,
    format: Format,
    records: &impl serde::Serialize,
    titles: &str,
    rows: impl Iterator<Item = Vec<Cell>>,
) -> Attachment {
    let titles: Vec<&str> = titles.split(';').map(str::trim).collect();
    let (ending, bytes) = match format {
        Format::Json => {
            ("json", (serde_json::to_string_pretty(records).expect("records are plain data") + "\n").into())
        }
        Format::Csv => ("csv", csv(&titles, rows).expect("writing to memory")),
        Format::Xlsx => ("xlsx", xlsx(&titles, rows).expect("cells are within Excel's limits")),
    };
    Attachment::new(&format!("{stem}.{ending}"), bytes)
}

/// Semicolons and a byte-order mark, as Excel wants them in Switzerland.
fn csv(titles: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> csv::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b';')
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer("\u{feff}".as_bytes().to_vec());
    writer.write_record(titles)?;
    let is_phone = |text: &str| text.starts_with('+') && text[1..].bytes().all(|b| b.is_ascii_digit() || b == b' ');
    for row in rows {
        writer.write_record(row.into_iter().map(|cell| match cell {
            // Excel would take "+41…" for a formula, and a run of digits for a number.
            Cell::Text(phone) if is_phone(&phone) && phone.contains(' ') => phone.replacen('+', "00", 1),
            Cell::Text(phone) if is_phone(&phone) => phone.replacen('+', "00 ", 1),
            Cell::Text(text)
                if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) =>
            {
                format!("'{text}")
            }
            Cell::Text(text) => text,
            Cell::Number(number) => number.to_string(),
            Cell::Date(date) => date.format("%d.%m.%Y").to_string(),
        }))?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

fn xlsx(titles: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Result<Vec<u8>, XlsxError> {
    const LONGEST_CELL: usize = 32_000;
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let (as_text, as_date) = (CellFormat::new().set_num_format("@"), CellFormat::new().set_num_format("dd.mm.yyyy"));
    sheet.write_row_with_format(0, 0, titles.iter().copied(), &CellFormat::new().set_bold())?;
    let mut last = 0;
    for (line, row) in (1..).zip(rows) {
        for (column, cell) in (0..).zip(row) {
            match cell {
                Cell::Text(text) => sheet.write_string_with_format(
                    line,
                    column,
                    text.chars().take(LONGEST_CELL).collect::<String>(),
                    &as_text,
                ),
                Cell::Number(number) => sheet.write_number(line, column, number),
                // Excel has no other years.
                Cell::Date(date) if !(1900..=9999).contains(&date.year()) => {
                    sheet.write_string_with_format(line, column, date.to_string(), &as_text)
                }
                Cell::Date(date) => {
                    let date = ExcelDateTime::from_ymd(date.year() as u16, date.month() as u8, date.day() as u8)?;
                    sheet.write_datetime_with_format(line, column, date, &as_date)
                }
            }?;
        }
        last = line;
    }
    sheet.set_freeze_panes(1, 0)?.autofilter(0, 0, last, titles.len() as u16 - 1)?.set_autofit_max_width(360).autofit();
    workbook.save_to_buffer()
}
