//! Email addresses and phone numbers, and whose they are.

use itertools::Itertools;

use super::{Registration, questions::label, read::Reader, read_people::person_of, slot};
use crate::{
    form::{Choice, Problem},
    language::{
        Span,
        contact::{self, Phone},
        fold, names, say,
    },
};

/// Found first, so that their digits are not read as dates, and given out last, when the names are known.
pub(super) struct Details {
    pub phones: Vec<Span>,
}

impl Registration<'_> {
    pub(super) fn read_contact_details(&self, r: &mut Reader<'_>) -> Details {
        let u = r.u;
        let mut emails = contact::emails(u);
        emails.retain(|(_, span)| r.taken.is_free(span.clone()));
        emails.iter().for_each(|(_, span)| r.taken.take(span.clone()));
        emails.retain(|(address, span)| {
            !address.eq_ignore_ascii_case(&self.playgroup.administration.email) && !u.is_negated(span.start)
        });
        r.sources.extend(emails.iter().map(|(_, span)| (slot::EMAIL, span.start)));
        // The emergency contact's card may carry an address of theirs.
        let own =
            !r.asked.starts_with("emergency") || u.has("wrong") || u.hits("whose").any(|hit| hit.value == slot::PARENT);
        let emails = emails.into_iter().filter(|_| own).map(|(address, _)| address);
        self.propose_one(r, slot::EMAIL, emails.unique().collect());
        let mut phones = contact::phones(u, &r.taken);
        // "05032023" is a date of birth.
        phones.retain(|span| r.asked != slot::BORN || span.len() > 1 || u.word(span.start).len() != 8);
        phones.iter().for_each(|span| r.taken.take(span.clone()));
        Details { phones: phones.into_iter().filter(|span| !u.is_negated(span.start)).collect() }
    }

    pub(super) fn give_out_phones(&self, r: &mut Reader<'_>, phones: &[Span], owners: &[(usize, &str)]) {
        let u = r.u;
        let emergency_named = |before: usize| {
            let known = self.draft.emergency.as_deref().map(|name| fold(names::given_name(name)));
            known.is_some_and(|known| (0..before).any(|i| u.word(i).starts_with(&known)))
        };
        let mut by_slot: Vec<(&str, String)> = Vec::new();
        for span in phones {
            let named = owners.iter().rfind(|(at, person)| *at < span.start && *person != slot::CHILD);
            let cued = self.cued(r, span.start, named.map_or(0, |(at, _)| *at)).filter(|person| *person != slot::CHILD);
            let by_step = person_of(r.asked).filter(|person| *person != slot::CHILD).or(self
                .draft
                .phone
                .is_none()
                .then_some(slot::PARENT));
            let person = cued
                .or(named.map(|(_, person)| *person))
                .or(emergency_named(span.start).then_some(slot::EMERGENCY))
                .or(by_step);
            let number = u.raw(span.clone()).to_owned();
            r.sources.push((
                if person.is_none_or(|person| person == slot::PARENT) { slot::PHONE } else { slot::EMERGENCY_PHONE },
                span.start,
            ));
            match person {
                _ if r.is_hedged(span.start) => {}
                Some(slot::PARENT) => by_slot.push((slot::PHONE, number)),
                Some(_) => by_slot.push((slot::EMERGENCY_PHONE, number)),
                None if self.draft.emergency_phone.is_none() || Phone::parse(&number).is_none() => {
                    by_slot.push((slot::PHONE, number))
                }
                None => {
                    let choice = |slot: &str| {
                        Choice::setting(
                            self.words.plain(if slot == slot::PHONE { "choice-my-phone" } else { label(slot) }),
                            slot,
                            &number,
                        )
                    };
                    r.reading.problems.push(Problem::offering(
                        say!(self.words, "whose-phone"),
                        [slot::PHONE, slot::EMERGENCY_PHONE].map(choice),
                    ));
                }
            }
        }
        for slot in [slot::PHONE, slot::EMERGENCY_PHONE] {
            let numbers = by_slot.iter().filter(|(other, _)| *other == slot).map(|(_, number)| number.clone());
            self.propose_one(r, slot, numbers.unique().collect());
        }
    }
}
