//! From a complete draft to a family, an enrolment and the parent's receipt.

use chrono::{Datelike, Timelike};

use super::{Leaving, Purpose, Registration, draft::same_name};
use crate::{
    language::say,
    message::{Reply, Rich},
    playgroup::{
        Child, Contacts, Describer, Emergency, Enrolment, Family, FamilyId, Member, Parent, Record, Request, Status,
    },
};

/// A new or revised registration, for the engine to store and announce.
pub struct Filed {
    pub family: Family,
    pub enrolment: Enrolment,
    pub receipt: Rich,
}

impl<'a> Registration<'a> {
    /// The record that a yes would store.
    pub(super) fn record(&self) -> Option<Record> {
        let (family, enrolment) = self.filing()?;
        Some(Record::of(&enrolment, &family.contacts, self.playgroup, self.today()))
    }

    fn contacts(&self) -> Option<Contacts> {
        let draft = &*self.draft;
        let emergency = draft.emergency.clone().zip(draft.emergency_phone.clone());
        let mut second = draft.second.clone();
        second.take_if(|second| second.full_name.is_none() && second.email.is_none() && second.phone == draft.phone);
        Some(Contacts {
            parent: Parent {
                full_name: draft.parent.clone()?,
                street_address: draft.street.clone(),
                postal_code: draft.postal_code.clone(),
                city: draft.city.clone(),
                phone: draft.phone.clone(),
                email: draft.email.clone(),
            },
            second,
            emergency: emergency.map(|(full_name, phone)| Emergency { full_name, phone }),
        })
    }

    /// The family that is there already: the registration's, or the user's with this parent.
    pub(super) fn known_family(&self) -> Option<&'a Family> {
        let is_theirs = |family: &&Family| {
            self.draft.parent.as_ref().is_some_and(|name| same_name(name, &family.contacts.parent.full_name))
        };
        let of_user =
            || self.register.families_of(self.user).filter(is_theirs).last().filter(|_| !self.draft.for_office);
        // An admin enters a phoned-in sibling with the same name and number.
        let phoned = || {
            let has_number =
                |family: &&Family| family.members.is_empty() && family.contacts.parent.phone == self.draft.phone;
            self.draft.for_office.then(|| self.register.families().filter(has_number).find(is_theirs))?
        };
        self.original().map(|own| self.register.family_of(own)).or_else(of_user).or_else(phoned)
    }

    fn filing(&self) -> Option<(Family, Enrolment)> {
        let (draft, now) = (&*self.draft, self.now.with_nanosecond(0)?.fixed_offset());
        let revised = self.replaced().map(|old| old.revised(self.roll().record(old), now));
        if let (Purpose::Withdraw(_), Some(old)) = (&draft.purpose, &revised) {
            return Some((self.register.family_of(old).clone(), self.left(old.clone())));
        }
        let child =
            Child { full_name: draft.child.clone()?, date_of_birth: draft.born?, special_needs: draft.needs.clone() };
        let id = revised.as_ref().map(|old| old.id.clone()).or_else(|| self.register.next_ids(now.year()).next())?;
        let member = (!draft.for_office).then(|| Member { user: self.user.clone(), chat: self.chat.clone() });
        let family = match self.known_family() {
            Some(known) => Family { contacts: self.contacts()?, ..known.clone() },
            None => Family::new(FamilyId(id.clone()), self.contacts()?, member),
        };
        let mut enrolment = match revised {
            Some(old) => self.rebooked(Enrolment { child, ..old }),
            None => {
                let first = self.playgroup.quote(self.start(), &draft.days, self.has_sibling());
                let origin = (self.user.channel, self.words.language);
                let new = Enrolment::new(id, family.id.clone(), child, first, self.playgroup, now, origin);
                Enrolment { status: self.fresh_status(), one_off: self.one_off(), ..new }
            }
        };
        (enrolment.remarks, enrolment.sibling_attends) = (draft.remarks.clone(), draft.sibling);
        if !draft.for_office {
            enrolment.language = self.words.language;
        }
        Some((family, enrolment))
    }

    fn left(&self, mut enrolment: Enrolment) -> Enrolment {
        match self.draft.leaving {
            Leaving::On(end) if end >= enrolment.start() => {
                enrolment.end_date = Some(end.min(self.playgroup.year(enrolment.school_year).until));
                enrolment.request.take_if(|request| request.period.from > end);
            }
            Leaving::NotAfterAll => enrolment.end_date = None,
            _ => (enrolment.status, enrolment.request) = (Status::Withdrawn, None),
        }
        enrolment
    }

    fn fresh_status(&self) -> Status {
        let waits = self.is_closed() || self.draft.days.iter().any(|day| self.is_full(day));
        if waits { Status::Waiting } else { Status::Submitted }
    }

    /// A place that has not begun is decided anew. One that has keeps its days until the new ones begin.
    fn rebooked(&self, mut own: Enrolment) -> Enrolment {
        let (draft, today) = (&*self.draft, self.today());
        let period = self.playgroup.quote(self.days_from(), &draft.days, self.has_sibling());
        if own.sibling_attends != draft.sibling {
            for other in [&mut own.first].into_iter().chain(&mut own.later) {
                other.sibling_discount = period.sibling_discount;
            }
        }
        if !self.changes_booking() {
            return own;
        }
        let is_under_way = own.status == Status::Accepted && own.start() < today;
        if self.start() != own.start() || (draft.from.is_none() && !is_under_way) {
            own.school_year = self.playgroup.school_year(self.start());
            own.one_off.deposit = self.one_off().deposit;
            own.end_date.take_if(|end| *end < self.start());
            let first = crate::playgroup::Period { from: self.start(), ..period };
            return Enrolment { first, later: Vec::new(), request: None, status: self.fresh_status(), ..own };
        }
        let is_waiting = self.fresh_status() == Status::Waiting;
        let is_as_agreed = own.period_on(period.from).days == period.days && own.last_period().from <= period.from;
        if own.status == Status::Accepted && !is_as_agreed && (is_waiting || !draft.for_office) {
            own.request = Some(Request { period, is_waiting, since: own.updated_at });
        } else {
            own.request = None;
            own.agree(period, self.playgroup);
            if own.status != Status::Accepted && is_waiting {
                own.status = Status::Waiting;
            }
        }
        own
    }

    /// This child's enrolments, and the others' of the family.
    fn own_and_others(&self) -> (Vec<&Enrolment>, Vec<&Enrolment>) {
        let name = self.replaced().map(|old| &old.child.full_name).or(self.draft.child.as_ref());
        self.family().partition(|own| name.is_some_and(|name| same_name(&own.child.full_name, name)))
    }

    /// One child of a family pays in full.
    fn has_sibling(&self) -> bool {
        let day = self.days_from();
        let pays_in_full =
            |other: &&Enrolment| other.last_day(self.playgroup) >= day && other.period_on(day).sibling_discount == 0;
        self.draft.sibling || self.own_and_others().1.iter().any(pays_in_full)
    }

    fn one_off(&self) -> crate::playgroup::OneOff {
        let year = self.playgroup.school_year(self.start());
        let has_come = |own: &&Enrolment| {
            own.school_year < year
                && own.status != Status::Waiting
                && self.replaced().is_none_or(|old| old.id != own.id)
        };
        let earlier = self.own_and_others().0.into_iter().find(has_come);
        self.playgroup.one_off(&self.draft.days, earlier.map(|own| &own.last_period().days[..]))
    }

    pub(super) fn submit(&mut self) -> Reply {
        let (family, enrolment) = self.filing().expect("only a complete draft is confirmed");
        let record = Record::of(&enrolment, &family.contacts, self.playgroup, self.today());
        let receipt = self.receipt(&record, &enrolment);
        let reply =
            if self.draft.for_office { say!(self.words, "filed-for-parent", id = record.id) } else { receipt.clone() };
        self.draft.submitted = Some(record);
        *self.filed = Some(Filed { family, enrolment, receipt });
        reply.into()
    }

    fn receipt(&self, record: &Record, enrolment: &Enrolment) -> Rich {
        let words = self.words.in_language(record.language);
        let (describe, name) = (Describer { words, ..self.describe() }, self.given_name());
        let parts = match (&self.draft.purpose, record.end_date, &enrolment.request) {
            (Purpose::Withdraw(_), ..) if record.status == Status::Withdrawn => {
                vec![say!(words, "receipt-withdrawn", name = name, id = record.id)]
            }
            (Purpose::Withdraw(_), Some(end), _) => {
                vec![say!(words, "receipt-leaving", name = name, date = words.date(end))]
            }
            (Purpose::Change(_), _, Some(request)) if self.changes_booking() => {
                let (days, date) = (describe.days(&request.period.days), words.date(request.period.from));
                vec![say!(
                    words,
                    "receipt-days-asked",
                    name = name,
                    days = days,
                    date = date,
                    waiting = request.is_waiting
                )]
            }
            (Purpose::Change(_) | Purpose::Withdraw(_), ..) => {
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
