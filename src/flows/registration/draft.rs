//! A registration that is being filled in.

use chrono::{NaiveDate, Weekday};
use serde::{Deserialize, Serialize};

use super::{Registration, slot};
use crate::{
    form::{Slots, put},
    language::{
        contact::{Email, Phone, PostalCode},
        fold, names,
    },
    playgroup::{BookedDay, Contacts, Enrolment, Guardian, Record, Roll, Status},
};

/// A name may be a given name alone, until the surname follows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    pub(super) purpose: Purpose,
    /// An admin fills it in for a parent who phoned.
    pub(super) for_office: bool,
    /// The registration as it was when the draft last saw it. What differs from this is the change.
    pub(super) base: Option<Box<Record>>,
    pub(super) child: Option<String>,
    pub(super) born: Option<NaiveDate>,
    /// Its day and month, until the year follows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) birthday: Option<(u32, u32)>,
    pub(super) start: Option<NaiveDate>,
    /// For a change of days: from when. The start stays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) from: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Leaving::is_now")]
    pub(super) leaving: Leaving,
    pub(super) groups: Vec<String>,
    pub(super) days: Vec<BookedDay>,
    /// Days that are wanted, in a group that is not known yet.
    pub(super) loose_days: Vec<Weekday>,
    pub(super) sibling: bool,
    pub(super) waiting: bool,
    pub(super) needs: Option<String>,
    /// The parent has said that there are some, but not which.
    pub(super) has_needs: bool,
    /// The note is a remark in passing, and allergies are still to be asked about.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) needs_unasked: bool,
    pub(super) parent: Option<String>,
    pub(super) street: Option<String>,
    pub(super) postal_code: Option<PostalCode>,
    pub(super) city: Option<String>,
    pub(super) phone: Option<Phone>,
    pub(super) email: Option<Email>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) has_no_email: bool,
    /// Of whoever is being asked for, until their given name follows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) surname: Option<String>,
    /// A twin or sibling who was named together with the child, and is to be registered next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) next_child: Option<String>,
    pub(super) emergency: Option<String>,
    pub(super) emergency_phone: Option<Phone>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) second: Option<Guardian>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) remarks: Option<String>,
    /// A slot that the parent called wrong. It keeps its value until there is a new one.
    pub(super) revisit: Option<String>,
    #[serde(skip)]
    pub(super) submitted: Option<Record>,
}

/// All but `New` carry the number of the registration that they start from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    #[default]
    New,
    Change(String),
    Withdraw(String),
    NextYear(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leaving {
    #[default]
    Now,
    /// With the last day.
    On(NaiveDate),
    /// Takes the notice back.
    NotAfterAll,
}

impl Leaving {
    fn is_now(&self) -> bool {
        *self == Self::Now
    }
}

impl Purpose {
    /// The number of the registration that it starts from.
    fn origin(&self) -> Option<&str> {
        match self {
            Self::New => None,
            Self::Change(id) | Self::Withdraw(id) | Self::NextYear(id) => Some(id),
        }
    }
}

impl Draft {
    /// For a further child, the family's contacts are taken over.
    pub fn new(contacts: Option<Contacts>, for_office: bool) -> Self {
        let Some(Contacts { parent, second, emergency }) = contacts else {
            return Self { for_office, ..Self::default() };
        };
        let (emergency, emergency_phone) = emergency.map(|contact| (contact.full_name, contact.phone)).unzip();
        Self {
            for_office,
            parent: Some(parent.full_name),
            street: parent.street_address,
            postal_code: parent.postal_code,
            city: parent.city,
            phone: parent.phone,
            // A spreadsheet without an emergency contact may just as well lack an address that there is.
            has_no_email: parent.email.is_none() && (emergency.is_some() || for_office),
            email: parent.email,
            second,
            emergency,
            emergency_phone,
            ..Self::default()
        }
    }

    pub(super) fn from_record(record: &Record, purpose: Purpose, for_office: bool) -> Self {
        Self {
            waiting: record.status == Status::Waiting && matches!(purpose, Purpose::Change(_)),
            purpose,
            base: Some(Box::new(record.clone())),
            child: Some(record.child.full_name.clone()),
            born: Some(record.child.date_of_birth),
            needs: record.child.special_needs.clone(),
            start: Some(record.booking.start_date),
            groups: record.booking.playgroup_types.clone(),
            days: record.booking.selected_days.clone(),
            sibling: record.booking.sibling_attends,
            remarks: record.remarks.clone(),
            ..Self::new(Some(record.contacts()), for_office)
        }
    }

    /// From the registration that the purpose names. A next year that is there already is changed instead.
    pub fn of(purpose: Purpose, roll: Roll<'_>, for_office: bool) -> Option<Self> {
        let own = roll.register.get(purpose.origin()?)?;
        if !matches!(purpose, Purpose::NextYear(_)) {
            return Some(Self::from_record(&roll.record(own), purpose, for_office));
        }
        let year = (own.school_year + 1).max(roll.school_year());
        if let Some(next) = roll.register.in_year(own, year) {
            return Self::of(Purpose::Change(next.id.clone()), roll, for_office);
        }
        let (last, start) = (own.last_period().clone(), Some(roll.playgroup.usual_start(year).max(roll.today)));
        Some(Self {
            start,
            groups: last.groups,
            days: last.days,
            ..Self::from_record(&roll.record(own), purpose, for_office)
        })
    }

    pub fn leave_on(&mut self, day: NaiveDate) {
        self.leaving = Leaving::On(day);
    }

    pub fn is_for_office(&self) -> bool {
        self.for_office
    }

    /// The number of the registration that it starts from.
    pub fn origin(&self) -> Option<&str> {
        self.purpose.origin()
    }

    /// It holds answers that exist nowhere else.
    pub fn is_new_and_begun(&self) -> bool {
        self.purpose == Purpose::New && self.child.is_some()
    }
}

pub(super) fn full(name: &Option<String>) -> Option<&str> {
    name.as_deref().filter(|name| names::is_full(name))
}

pub(super) fn same_name(a: &str, b: &str) -> bool {
    fold(a) == fold(b)
}

impl<'a> Registration<'a> {
    /// The registration that is being changed, withdrawn or renewed.
    pub(super) fn original(&self) -> Option<&'a Enrolment> {
        self.register.get(self.draft.origin()?)
    }

    /// The registration that a submission would replace.
    pub(super) fn replaced(&self) -> Option<&'a Enrolment> {
        self.original().filter(|_| !matches!(self.draft.purpose, Purpose::NextYear(_)))
    }

    /// The family's open registrations, the latest first.
    pub(super) fn family(&self) -> impl Iterator<Item = &'a Enrolment> + use<'a> {
        let own = match self.known_family() {
            Some(family) if self.draft.for_office => self.register.kin(family),
            None if self.draft.for_office => Vec::new(),
            _ => self.register.of_user(self.user),
        };
        own.into_iter().rev().filter(|own| own.status.is_open())
    }

    /// The first day. A draft that has lain for a while cannot start in the past.
    pub(super) fn start(&self) -> NaiveDate {
        let stored = self.replaced().map(Enrolment::start);
        self.draft.start.filter(|start| *start >= self.today() || Some(*start) == stored).unwrap_or(self.today())
    }

    /// The day from which the draft's days hold, and on which age counts for them.
    pub(super) fn days_from(&self) -> NaiveDate {
        self.start().max(self.today()).max(self.draft.from.unwrap_or(NaiveDate::MIN))
    }

    /// Whether it asks for anything but the days and the start that are stored.
    pub(super) fn changes_booking(&self) -> bool {
        let is_as_stored = |old: &Enrolment| {
            let is_planned =
                self.draft.from.is_none_or(|from| old.request.is_none() && old.period_on(from).days == self.draft.days);
            old.start() == self.start() && old.period_on(self.today()).days == self.draft.days && is_planned
        };
        !self.replaced().is_some_and(is_as_stored)
    }

    /// A child from a spreadsheet may be younger than the rules want, and keeps the groups that it has.
    pub(super) fn has_already(&self, group: &str) -> bool {
        let old = self
            .replaced()
            .filter(|old| Some(old.child.date_of_birth) == self.draft.born && old.start() == self.start());
        old.is_some_and(|old| old.period_on(self.today()).groups.iter().any(|own| own == group))
    }

    /// The first possible day, if the child is too young for every group.
    pub(super) fn too_young_until(&self) -> Option<NaiveDate> {
        self.draft
            .born
            .map(|born| self.playgroup.first_day(born))
            .filter(|first| *first > self.days_from() && !self.draft.groups.iter().any(|key| self.has_already(key)))
    }

    pub(super) fn given_name(&self) -> String {
        self.draft
            .child
            .as_deref()
            .map_or_else(|| self.words.plain("your-child"), |name| names::given_name(name).to_owned())
    }

    pub(super) fn accepted(&self) -> Slots {
        let (draft, mut slots) = (&*self.draft, Slots::with_capacity(18));
        put(&mut slots, slot::CHILD, full(&draft.child));
        put(&mut slots, slot::BORN, draft.born.filter(|_| self.too_young_until().is_none()));
        put(&mut slots, slot::START, draft.start);
        put(&mut slots, slot::GROUPS, &draft.groups);
        put(&mut slots, slot::DAYS, &draft.days);
        put(&mut slots, slot::SIBLING, draft.sibling.then_some(true));
        put(&mut slots, slot::WAITING, draft.waiting.then_some(true));
        put(&mut slots, slot::NEEDS, &draft.needs);
        put(&mut slots, slot::PARENT, full(&draft.parent));
        put(&mut slots, slot::STREET, &draft.street);
        put(&mut slots, slot::POSTAL_CODE, &draft.postal_code);
        put(&mut slots, slot::CITY, &draft.city);
        put(&mut slots, slot::PHONE, &draft.phone);
        put(&mut slots, slot::EMAIL, &draft.email);
        put(&mut slots, slot::EMERGENCY, full(&draft.emergency));
        put(&mut slots, slot::EMERGENCY_PHONE, &draft.emergency_phone);
        put(&mut slots, slot::SECOND, &draft.second);
        put(&mut slots, slot::REMARKS, &draft.remarks);
        slots
    }
}
