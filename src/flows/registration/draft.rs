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
    playgroup::{BookedDay, Entry, Record, Status},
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

impl Draft {
    /// For a further child, the family's contacts are taken over.
    pub fn new(earlier: Option<&Record>, for_office: bool) -> Self {
        let Some(Record { parent_guardian: parent, emergency_contact: emergency, .. }) = earlier.cloned() else {
            return Self { for_office, ..Self::default() };
        };
        Self {
            for_office,
            parent: Some(parent.full_name),
            street: Some(parent.street_address),
            postal_code: Some(parent.postal_code),
            city: Some(parent.city),
            phone: Some(parent.phone),
            has_no_email: parent.email.is_none(),
            email: parent.email,
            emergency: Some(emergency.full_name),
            emergency_phone: Some(emergency.phone),
            ..Self::default()
        }
    }

    pub fn from_record(record: &Record, purpose: Purpose, for_office: bool) -> Self {
        Self {
            waiting: record.status == Status::Waiting && matches!(purpose, Purpose::Change(_)),
            purpose,
            base: Some(Box::new(record.clone())),
            child: Some(record.child.full_name.clone()),
            born: Some(record.child.date_of_birth),
            needs: Some(record.child.special_needs.clone()),
            start: Some(record.booking.start_date),
            groups: record.booking.playgroup_types.clone(),
            days: record.booking.selected_days.clone(),
            sibling: record.booking.sibling_attends,
            ..Self::new(Some(record), for_office)
        }
    }

    /// A change that gives a registration the contacts of a sibling's.
    pub fn with_contacts_of(own: &Record, sibling: &Record) -> Self {
        let Record { parent_guardian, emergency_contact, .. } = sibling.clone();
        let changed = Record { parent_guardian, emergency_contact, ..own.clone() };
        Self {
            base: Some(Box::new(own.clone())),
            ..Self::from_record(&changed, Purpose::Change(own.id.clone()), false)
        }
    }

    pub fn is_for_office(&self) -> bool {
        self.for_office
    }

    /// The number of the registration that it starts from.
    pub fn origin(&self) -> Option<&str> {
        match &self.purpose {
            Purpose::New => None,
            Purpose::Change(id) | Purpose::Withdraw(id) | Purpose::NextYear(id) => Some(id),
        }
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

impl Registration<'_> {
    /// The registration that is being changed, withdrawn or renewed.
    pub(super) fn original(&self) -> Option<&Entry> {
        self.register.get(self.draft.origin()?)
    }

    /// The registration that a submission would replace.
    pub(super) fn replaced(&self) -> Option<&Entry> {
        self.original().filter(|_| !matches!(self.draft.purpose, Purpose::NextYear(_)))
    }

    pub(super) fn family(&self) -> impl Iterator<Item = &Record> {
        let owner = if self.draft.for_office {
            self.original().and_then(|entry| entry.family.as_ref())
        } else {
            Some(self.user)
        };
        let records =
            owner.into_iter().flat_map(|owner| self.register.of_family(owner).rev()).map(|entry| &entry.record);
        records.filter(|record| record.status.is_open())
    }

    /// The day on which age counts. A draft that has lain for a while cannot start in the past.
    pub(super) fn start(&self) -> NaiveDate {
        let stored = self.replaced().map(|entry| entry.record.booking.start_date);
        self.draft.start.filter(|start| *start >= self.today() || Some(*start) == stored).unwrap_or(self.today())
    }

    /// The day on which age counts for a group: a child that is there already has grown since it started.
    pub(super) fn age_day(&self) -> NaiveDate {
        self.start().max(self.today())
    }

    /// The first possible day, if the child is too young for every group.
    pub(super) fn too_young_until(&self) -> Option<NaiveDate> {
        self.draft.born.map(|born| self.playgroup.first_day(born)).filter(|first| *first > self.age_day())
    }

    pub(super) fn given_name(&self) -> String {
        self.draft
            .child
            .as_deref()
            .map_or_else(|| self.words.plain("your-child"), |name| names::given_name(name).to_owned())
    }

    pub(super) fn accepted(&self) -> Slots {
        let (draft, mut slots) = (&*self.draft, Slots::new());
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
        slots
    }
}
