//! A file that an admin brings. Its content says what it is, whatever its name.

use serde::{Deserialize, Serialize};

use super::{
    camt::{self, Statement},
    table::{self, Sheet},
};
use crate::language::decoded;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Received {
    Sheets(Vec<Sheet>),
    Statement(Statement),
}

#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Unreadable {
    NotFetched,
    TooLarge,
    /// In rows, columns or unpacked bytes.
    TooMuch,
    HasEntities,
    /// Neither text nor a workbook of today's Excel.
    OtherKind,
    NoCamt,
    /// With the line on which it opens.
    OpenQuote(usize),
}

pub fn read(bytes: &[u8]) -> Result<Received, Unreadable> {
    if bytes.starts_with(b"PK") {
        return table::of_workbook(bytes).map(Received::Sheets);
    }
    let text = decoded(bytes);
    if text.contains('\0') || text.starts_with("%PDF") {
        Err(Unreadable::OtherKind)
    } else if text.trim_start().starts_with('<') {
        camt::read(text.trim_start()).map(Received::Statement)
    } else {
        table::of_text(&text).map(|sheet| Received::Sheets(vec![sheet]))
    }
}
