//! From a complete draft to a record and the parent's receipt.

use chrono::{Datelike, Timelike};

use super::{
    Purpose, Registration,
    draft::{full, same_name},
};
use crate::{
    language::say,
    message::{Reply, Rich},
    playgroup::{Booking, Child, Describer, Emergency, Entry, Fees, Parent, Record, Status},
};

/// A new or revised registration, for the engine to store and announce.
pub struct Filed {
    pub entry: Entry,
    pub receipt: Rich,
}

impl Registration<'_> {
    /// The record that a yes would store.
    pub(super) fn record(&self) -> Option<Record> {
        let (draft, old) = (&*self.draft, self.replaced().map(|entry| &entry.record));
        let now = self.now.with_nanosecond(0)?.fixed_offset();
        if let (Purpose::Withdraw(_), Some(old)) = (&draft.purpose, old) {
            return Some(Record { status: Status::Withdrawn, updated_at: now, ..old.clone() });
        }
        let booking = Booking {
            playgroup_types: draft.groups.clone(),
            selected_days: draft.days.clone(),
            start_date: self.start(),
            sibling_attends: draft.sibling,
        };
        let same_booking = old.filter(|old| old.booking == booking);
        let fresh_status =
            if draft.days.iter().any(|day| self.is_full(day)) { Status::Waiting } else { Status::Submitted };
        Some(Record {
            id: old.map_or_else(|| self.register.next_id(now.year()), |old| old.id.clone()),
            version: 1,
            status: same_booking.map_or(fresh_status, |old| old.status),
            submitted_at: old.map_or(now, |old| old.submitted_at),
            updated_at: now,
            channel: old.map_or(self.user.channel, |old| old.channel),
            language: old.filter(|_| draft.for_office).map_or(self.words.language, |old| old.language),
            school_year: self.playgroup.school_year(booking.start_date),
            child: Child {
                full_name: full(&draft.child)?.to_owned(),
                date_of_birth: draft.born?,
                special_needs: draft.needs.clone()?,
            },
            parent_guardian: Parent {
                full_name: full(&draft.parent)?.to_owned(),
                street_address: draft.street.clone()?,
                postal_code: draft.postal_code.clone()?,
                city: draft.city.clone()?,
                phone: draft.phone.clone()?,
                email: if draft.has_no_email { None } else { Some(draft.email.clone()?) },
            },
            emergency_contact: Emergency {
                full_name: full(&draft.emergency)?.to_owned(),
                phone: draft.emergency_phone.clone()?,
            },
            fees: same_booking.map_or_else(|| self.quote(), |old| old.fees.clone()),
            booking,
        })
    }

    fn quote(&self) -> Fees {
        let (draft, old) = (&*self.draft, self.replaced().map(|entry| &entry.record));
        let name = old.map_or(draft.child.as_deref().unwrap_or_default(), |old| &old.child.full_name);
        let (own, others): (Vec<&Record>, Vec<&Record>) =
            self.family().partition(|record| same_name(&record.child.full_name, name));
        // One child of a family pays in full.
        let sibling = draft.sibling || others.iter().any(|record| record.fees.sibling_discount == 0);
        let year = self.playgroup.school_year(self.start());
        let earlier = own.iter().find(|record| record.school_year < year && old.is_none_or(|old| old.id != record.id));
        let fees = self.playgroup.quote(&draft.days, sibling, earlier.map(|record| &record.booking.selected_days[..]));
        old.map_or(fees.clone(), |old| Fees { registration: old.fees.registration, craft: old.fees.craft, ..fees })
    }

    pub(super) fn submit(&mut self) -> Reply {
        let record = self.record().expect("only a complete draft is confirmed");
        let own = !self.draft.for_office;
        let entry = match self.replaced() {
            Some(old) => old.revised(record),
            None => Entry {
                record,
                family: own.then(|| self.user.clone()),
                chat: own.then(|| self.chat.clone()),
                history: Vec::new(),
            },
        };
        let receipt = self.receipt(&entry.record);
        self.draft.submitted = Some(entry.record.clone());
        let reply = if own { receipt.clone() } else { say!(self.words, "filed-for-parent", id = entry.record.id) };
        *self.filed = Some(Filed { entry, receipt });
        reply.into()
    }

    fn receipt(&self, record: &Record) -> Rich {
        let words = self.words.in_language(record.language);
        let (describe, name) = (Describer { words, ..self.describe() }, self.given_name());
        let parts = match self.draft.purpose {
            Purpose::Withdraw(_) => vec![say!(words, "receipt-withdrawn", name = name, id = record.id)],
            Purpose::Change(_) => {
                vec![say!(words, "receipt-changed", name = name, id = record.id, status = record.status.name())]
            }
            _ => vec![
                say!(words, "receipt", name = name, id = record.id, status = record.status.name()),
                Describer::table(describe.fees(&record.fees)),
                say!(words, "receipt-next-steps"),
            ],
        };
        Rich::join(parts.into_iter().chain([describe.contacts()]), "\n\n")
    }
}
