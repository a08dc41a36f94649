//! The cells of a CSV file or a workbook, as text.

use std::io::{Cursor, Read};

use calamine::{DataRef, DataType, Reader, Xlsx};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::received::Unreadable;
use crate::language::cleaned;

pub const MOST_ROWS: usize = 20_000;
const MOST_COLUMNS: usize = 200;
const MOST_UNPACKED: usize = 40 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    /// Those that are not empty.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    /// As a spreadsheet shows it.
    pub number: usize,
    pub cells: Vec<String>,
}

/// Undoes the guard that keeps a cell from running as a formula.
fn tidied(cell: &str) -> String {
    let cell = cleaned(cell);
    let guarded = cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@', '0']));
    let quoted = || cell.strip_prefix("=\"")?.strip_suffix('"');
    guarded.or_else(quoted).unwrap_or(&cell).to_owned()
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten()
}

pub fn of_text(text: &str) -> Result<Sheet, Unreadable> {
    // The right separator gives many rows of one width.
    let merit = |separator: &u8| {
        let widths = records(text, *separator).take(40).counts_by(|record| record.len());
        widths.into_iter().map(|(width, rows)| (width - 1) * rows).max()
    };
    let separator = [b'|', b',', b'\t', b';'].into_iter().max_by_key(merit).unwrap_or(b';');
    let (mut rows, mut number) = (Vec::new(), 0);
    for record in records(text, separator) {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text[start..].bytes().take_while(|byte| *byte == b'\n').count();
        // A quote that is never closed would swallow the children after it.
        let is_rows =
            |cell: &str| cell.lines().skip(1).any(|line| line.bytes().filter(|b| *b == separator).count() >= 5);
        if record.iter().any(is_rows) {
            return Err(Unreadable::OpenQuote(number));
        }
        let filled = record.iter().positions(|cell| !cell.trim().is_empty()).last();
        if rows.len() >= MOST_ROWS || filled >= Some(MOST_COLUMNS) {
            return Err(Unreadable::TooMuch);
        }
        rows.extend(filled.map(|last| Row { number, cells: record.iter().take(last + 1).map(tidied).collect() }));
    }
    Ok(Sheet { name: String::new(), rows })
}

/// A workbook may lie about its size, so it is unpacked to see.
fn check_unpacked(bytes: &[u8]) -> Result<(), Unreadable> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| Unreadable::OtherKind)?;
    let mut left = MOST_UNPACKED;
    for index in 0..archive.len() {
        let (file, mut content) = (archive.by_index(index).map_err(|_| Unreadable::OtherKind)?, Vec::new());
        let read = file.take(left as u64 + 1).read_to_end(&mut content).map_err(|_| Unreadable::OtherKind)?;
        left = left.checked_sub(read).ok_or(Unreadable::TooMuch)?;
        if String::from_utf8_lossy(&content).contains("<!ENTITY") {
            return Err(Unreadable::HasEntities);
        }
    }
    Ok(())
}

fn shown(value: &DataRef<'_>) -> String {
    match value {
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) => {
            value.as_date().map(|day| day.to_string()).unwrap_or_default()
        }
        DataRef::Bool(is_true) => is_true.to_string(),
        DataRef::Error(error) => error.to_string(),
        _ => cleaned(&value.as_string().unwrap_or_default()),
    }
}

/// The sheets that are not hidden. Cells are read one by one, so that one far off costs nothing.
pub fn of_workbook(bytes: &[u8]) -> Result<Vec<Sheet>, Unreadable> {
    check_unpacked(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|_| Unreadable::OtherKind)?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == calamine::SheetVisible::Visible);
    let (mut sheets, mut left, mut count) = (Vec::new(), MOST_UNPACKED, 0);
    for name in visible.take(50).map(|sheet| sheet.name.clone()).collect_vec() {
        let (Ok(mut cells), mut rows) = (workbook.worksheet_cells_reader(&name), Vec::<Row>::new()) else { continue };
        while let Some(cell) = cells.next_cell().map_err(|_| Unreadable::OtherKind)? {
            let (text, (line, column)) = (shown(cell.get_value()), cell.get_position());
            let (number, column) = (line as usize + 1, column as usize);
            if text.is_empty() {
                continue;
            }
            if rows.last().is_none_or(|row| row.number != number) {
                rows.push(Row { number, cells: Vec::new() });
                count += 1;
            }
            left = left.checked_sub(text.len()).ok_or(Unreadable::TooMuch)?;
            let Some(row) = rows.last_mut().filter(|_| count <= MOST_ROWS && column < MOST_COLUMNS) else {
                return Err(Unreadable::TooMuch);
            };
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = text;
        }
        sheets.push(Sheet { name, rows });
    }
    Ok(sheets)
}
