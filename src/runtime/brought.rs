//! A spreadsheet or a bank's file from the command line. The hub takes it in between two turns, in one transaction.

use serde_json::Value;

use super::handle::{Brought, Report};
use crate::{
    documents::received::Received,
    language::say,
    office::{Bureau, import, payments},
    playgroup::{Change, Posting},
};

/// The report, and what is to be saved.
pub(super) fn take_in(b: Bureau<'_>, Brought { file, is_dry_run }: Brought) -> (Report, Vec<Change>) {
    let (text, json, is_refused, changes): (_, _, _, Vec<Change>) = match &file {
        Received::Sheets(sheets) => {
            let plan = import::plan(b, sheets);
            (plan.report(b, !is_dry_run), Value::Null, plan.has_faults(), plan.into_changes())
        }
        Received::Statement(statement) => match payments::read(b, statement) {
            payments::Reading { refusal: Some(refusal), .. } if !is_dry_run => (refusal, Value::Null, true, Vec::new()),
            payments::Reading { mut text, json, new, refusal } => {
                text.paragraph(refusal.unwrap_or_default());
                text.paragraph(if is_dry_run || new.is_empty() {
                    Default::default()
                } else {
                    say!(b.words, "payments-booked")
                });
                (text, json, false, new.into_iter().map(|credit| Posting::Credit(credit).into()).collect())
            }
        },
    };
    (Report { text: text.plain(), json, is_refused }, if is_dry_run { Vec::new() } else { changes })
}
