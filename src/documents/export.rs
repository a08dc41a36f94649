//! Registrations as JSON, CSV and XLSX, for a Swiss Excel. No cell can run as a formula.

use chrono::{Datelike, NaiveDate};
use rust_xlsxwriter::{ExcelDateTime, Format as CellFormat, Workbook, XlsxError};

use crate::{
    language::say,
    message::Attachment,
    playgroup::{Describer, Record},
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

fn row(record: &Record, describe: Describer<'_>) -> Vec<Cell> {
    let text = |text: &str| Cell::Text(text.to_owned());
    let Record { child, parent_guardian: parent, emergency_contact: emergency, booking, fees, .. } = record;
    vec![
        text(&record.id),
        text(&say!(describe.words, "status", status = record.status.name()).plain()),
        Cell::Date(record.submitted_at.date_naive()),
        text(&child.full_name),
        Cell::Date(child.date_of_birth),
        text(&describe.needs(&child.special_needs)),
        text(&describe.days(&booking.selected_days)),
        Cell::Date(booking.start_date),
        text(&parent.full_name),
        text(&parent.street_address),
        text(parent.postal_code.as_str()),
        text(&parent.city),
        text(&parent.phone.spaced()),
        text(parent.email_text()),
        text(&emergency.full_name),
        text(&emergency.phone.spaced()),
        Cell::Number(fees.monthly.amount()),
        Cell::Number(fees.registration.amount()),
        Cell::Number(fees.craft.amount()),
        Cell::Number(fees.deposit.amount()),
        Cell::Number(fees.sibling_discount.into()),
        text(record.language.code()),
    ]
}

pub fn is_export(file_name: &str) -> bool {
    file_name.starts_with("registrations.")
}

pub fn export(records: &[&Record], format: Format, describe: Describer<'_>) -> Attachment {
    let titles = describe.words.plain("export-columns");
    let titles: Vec<&str> = titles.split(';').map(str::trim).collect();
    let rows = records.iter().map(|record| row(record, describe));
    match format {
        Format::Json => Attachment::new(
            "registrations.json",
            serde_json::to_string_pretty(records).expect("records are plain data") + "\n",
        ),
        Format::Csv => Attachment::new("registrations.csv", csv(&titles, rows).expect("writing to memory")),
        Format::Xlsx => {
            Attachment::new("registrations.xlsx", xlsx(&titles, rows).expect("cells are within Excel's limits"))
        }
    }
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
