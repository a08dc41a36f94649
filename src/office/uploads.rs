//! A spreadsheet or a bank's file that an admin has sent: a preview, and after a yes the work.

use super::{Bureau, Given, Outcome, import, payments};
use crate::{
    documents::{
        received::{Received, Unreadable},
        table::MOST_ROWS,
    },
    language::{Words, say},
    message::Rich,
    playgroup::Posting,
    understand::Verb,
};

pub fn refusal(words: Words<'_>, why: &Unreadable, megabytes: u32) -> Rich {
    let line = if let Unreadable::OpenQuote(line) = why { *line } else { 0 };
    say!(words, "file-unreadable", why = <&str>::from(why), most = megabytes, rows = MOST_ROWS, line = line.to_string())
}

pub fn received(b: Bureau<'_>, file: &Received, given: Given) -> Outcome {
    let is_done = given == Given::Confirmed;
    let (mut text, changes, label) = match file {
        Received::Sheets(sheets) => {
            let plan = import::plan(b, sheets);
            (plan.report(b, is_done), plan.into_changes(), "choice-import")
        }
        Received::Statement(statement) => {
            let reading = payments::read(b, statement);
            if let Some(refusal) = reading.refusal {
                return refusal.into();
            }
            let text = if is_done { say!(b.words, "payments-booked") } else { reading.text };
            (text, reading.new.into_iter().map(|credit| Posting::Credit(credit).into()).collect(), "choice-book")
        }
    };
    if is_done || changes.is_empty() {
        let next = if matches!(file, Received::Sheets(_)) {
            ("button-invite", Verb::Invite)
        } else {
            ("button-unpaid", Verb::Unpaid)
        };
        return Outcome { changes, ..Outcome::menu(text, is_done.then(|| b.choice(next.0, next.1))) };
    }
    text.paragraph(say!(b.words, "admin-go-ahead"));
    b.confirm(text, label, Verb::Import.into())
}
