//! A spreadsheet or a bank's file from the command line. The hub takes it in between two turns, in one transaction.

use serde_json::Value;

use super::{
    handle::{Brought, Report},
    state::Hub,
};
use crate::{
    documents::received::Received,
    language::say,
    office::{import, payments},
    playgroup::{Change, Posting},
};

impl Hub {
    pub fn take_in(&mut self, Brought { file, is_dry_run }: Brought) -> Report {
        let b = self.world.bureau(&self.office, self.world.policy.staff.language, self.clock.now());
        let (text, json, is_refused, changes): (_, _, _, Vec<Change>) = match &file {
            Received::Sheets(sheets) => {
                let plan = import::plan(b, sheets);
                (plan.report(b, !is_dry_run), Value::Null, plan.has_faults(), plan.into_changes())
            }
            Received::Statement(statement) => match payments::read(b, statement) {
                payments::Reading { refusal: Some(refusal), .. } if !is_dry_run => {
                    (refusal, Value::Null, true, Vec::new())
                }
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
        for change in changes.into_iter().filter(|_| !is_dry_run) {
            self.save(change);
        }
        Report { text: text.plain(), json, is_refused }
    }
}
