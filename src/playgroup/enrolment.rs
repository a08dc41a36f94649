//! One child's place in one school year: a run of periods, each with its days and fee.
//!
//! A period stores only its first day and lasts until the next begins, so two can never overlap.

use chrono::{DateTime, FixedOffset, NaiveDate, Weekday};
use serde::{Deserialize, Serialize, Serializer};

use super::{FamilyId, Money, Playgroup, Record, Stretch, year_name};
use crate::{
    language::{Language, fold, names},
    message::Channel,
};

/// `specialNeeds` after a plain no.
pub const NO_NEEDS: &str = "none";
/// So that a parent who keeps changing their mind cannot grow a record for ever.
const VERSIONS_KEPT: usize = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enrolment {
    pub id: String,
    pub family: FamilyId,
    pub version: u32,
    pub status: Status,
    pub submitted_at: DateTime<FixedOffset>,
    pub updated_at: DateTime<FixedOffset>,
    pub channel: Channel,
    pub language: Language,
    /// The calendar year in which its school year begins.
    pub school_year: i32,
    pub child: Child,
    pub first: Period,
    /// In the order of their first days, all after that of `first`.
    pub later: Vec<Period>,
    /// Other days that a confirmed child has asked for. Until the admins decide, the periods stay in force.
    pub request: Option<Request>,
    /// The last day, if that is before the school year's.
    pub end_date: Option<NaiveDate>,
    pub absences: Vec<Stretch>,
    /// Who may fetch the child, and what else the team must know, in the parent's words.
    pub remarks: Option<String>,
    /// The parent's word, for the admins to verify.
    pub sibling_attends: bool,
    pub currency: String,
    pub one_off: OneOff,
    /// What of the one-off fees has been billed.
    pub billed_once: Money,
    /// A monthly fee that the admins have set in place of the periods'.
    pub own_fee: Option<Money>,
    pub renewal: Option<Renewal>,
    /// Earlier versions, oldest first.
    pub history: Vec<Record>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Child {
    pub full_name: String,
    pub date_of_birth: NaiveDate,
    /// None for a child from a spreadsheet, until the family has been asked.
    pub special_needs: Option<String>,
}

/// With the fee as it was quoted; later changes to the settings do not touch it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Period {
    pub from: NaiveDate,
    pub groups: Vec<String>,
    pub days: Vec<BookedDay>,
    /// A month's, before any discount.
    pub fee: Money,
    /// In percent.
    pub sibling_discount: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub period: Period,
    /// One of its days is full.
    pub is_waiting: bool,
    pub since: DateTime<FixedOffset>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OneOff {
    pub registration: Money,
    pub deposit: Money,
    pub craft: Money,
}

/// A yes is the next year's enrolment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Renewal {
    /// So many times.
    Asked(u32),
    Declined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Submitted,
    Waiting,
    Accepted,
    Declined,
    Withdrawn,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Submitted => "submitted",
            Self::Waiting => "waiting",
            Self::Accepted => "accepted",
            Self::Declined => "declined",
            Self::Withdrawn => "withdrawn",
        }
    }

    pub fn holds_a_place(self) -> bool {
        matches!(self, Self::Submitted | Self::Accepted)
    }

    pub fn is_open(self) -> bool {
        self.holds_a_place() || self == Self::Waiting
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BookedDay {
    #[serde(serialize_with = "serialize_day")]
    pub day: Weekday,
    #[serde(rename = "type")]
    pub group: String,
}

fn day_name(day: Weekday) -> &'static str {
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"][day.num_days_from_monday() as usize]
}

fn serialize_day<S: Serializer>(day: &Weekday, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(day_name(*day))
}

impl Child {
    pub fn given_name(&self) -> &str {
        names::given_name(&self.full_name)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        fold(&self.full_name) == fold(&other.full_name)
    }

    /// What a child is recognised by, however its surname is written.
    pub fn likeness(&self) -> (NaiveDate, String) {
        (self.date_of_birth, fold(self.given_name()))
    }

    /// What a leader must know.
    pub fn needs(&self) -> Option<&str> {
        self.special_needs.as_deref().filter(|needs| *needs != NO_NEEDS)
    }
}

impl OneOff {
    pub fn total(self) -> Money {
        self.registration + self.craft + self.deposit
    }
}

impl Enrolment {
    /// Just submitted, on this channel and in this language.
    pub fn new(
        id: String,
        family: FamilyId,
        child: Child,
        first: Period,
        playgroup: &Playgroup,
        now: DateTime<FixedOffset>,
        (channel, language): (Channel, Language),
    ) -> Self {
        Self {
            id,
            family,
            version: 1,
            status: Status::Submitted,
            submitted_at: now,
            updated_at: now,
            channel,
            language,
            school_year: playgroup.school_year(first.from),
            child,
            one_off: playgroup.one_off(&first.days, None),
            first,
            later: Vec::new(),
            request: None,
            end_date: None,
            absences: Vec::new(),
            remarks: None,
            sibling_attends: false,
            currency: playgroup.currency.clone(),
            billed_once: Money::default(),
            own_fee: None,
            renewal: None,
            history: Vec::new(),
        }
    }

    /// The admins have yet to say yes or no, to it or to its other days.
    pub fn is_undecided(&self) -> bool {
        matches!(self.status, Status::Submitted | Status::Waiting)
            || (self.status == Status::Accepted && self.request.is_some())
    }

    /// Tells it from the others in a choice.
    pub fn label(&self) -> String {
        format!("{} ({}, {})", self.child.full_name, self.id, year_name(self.school_year))
    }

    pub fn start(&self) -> NaiveDate {
        self.first.from
    }

    pub fn last_day(&self, playgroup: &Playgroup) -> NaiveDate {
        let end = playgroup.year(self.school_year).until;
        self.end_date.map_or(end, |day| day.min(end))
    }

    /// It is neither withdrawn nor declined, and the child has not left.
    pub fn is_current(&self, today: NaiveDate) -> bool {
        self.status.is_open() && self.end_date.is_none_or(|end| end >= today)
    }

    pub fn periods(&self) -> impl DoubleEndedIterator<Item = &Period> {
        [&self.first].into_iter().chain(&self.later)
    }

    /// The period in force on a day; before the start, the first.
    pub fn period_on(&self, day: NaiveDate) -> &Period {
        self.periods().rfind(|period| period.from <= day).unwrap_or(&self.first)
    }

    pub fn last_period(&self) -> &Period {
        self.later.last().unwrap_or(&self.first)
    }

    /// Each period that has any days, with those.
    pub fn spans(&self, playgroup: &Playgroup) -> impl Iterator<Item = (Stretch, &Period)> {
        let last = self.last_day(playgroup);
        let ends = self.later.iter().filter_map(|next| next.from.pred_opt()).chain([last]);
        let spans =
            self.periods().zip(ends).map(move |(period, end)| (Stretch::new(period.from, end.min(last)), period));
        spans.filter(|(span, _)| span.from <= span.until)
    }

    /// The groups that the child is booked in on a day.
    pub fn groups_on(&self, day: NaiveDate, playgroup: &Playgroup) -> Vec<&str> {
        let period = self.spans(playgroup).find(|(span, _)| span.contains(day)).map(|(_, period)| period);
        let days = period.into_iter().flat_map(|period| &period.days);
        days.filter(|booked| booked.day == chrono::Datelike::weekday(&day))
            .map(|booked| booked.group.as_str())
            .collect()
    }

    /// The groups that it is in from a day on, or has asked for.
    pub fn groups_from(&self, day: NaiveDate) -> impl Iterator<Item = &String> {
        let coming = self.later.iter().filter(move |period| period.from > day);
        let periods = [self.period_on(day)].into_iter().chain(coming).chain(self.request.iter().map(|own| &own.period));
        periods.flat_map(|period| &period.groups)
    }

    /// The period holds from its first day on, in place of all that was planned from then.
    pub fn change_from(&mut self, period: Period) {
        self.later.retain(|other| other.from < period.from);
        if period.from <= self.first.from {
            self.first = Period { from: self.first.from, ..period };
        } else if self.last_period().days != period.days {
            self.later.push(period);
        }
    }

    /// The same, with the deposit of a group that is new to the child.
    pub fn agree(&mut self, period: Period, playgroup: &Playgroup) {
        let earlier: Vec<BookedDay> = self.periods().flat_map(|own| own.days.clone()).collect();
        self.one_off.deposit = self.one_off.deposit + playgroup.one_off(&period.days, Some(&earlier)).deposit;
        self.change_from(period);
    }

    /// Moves the start to a later day.
    pub fn begin_on(&mut self, day: NaiveDate) {
        self.first = Period { from: day, ..self.period_on(day).clone() };
        self.later.retain(|period| period.from > day);
    }

    /// Joins it with those that it touches.
    pub fn add_absence(&mut self, mut new: Stretch) {
        let touches = |old: &Stretch, new: &Stretch| {
            (old.from - new.until).num_days() <= 1 && (new.from - old.until).num_days() <= 1
        };
        while let Some(at) = self.absences.iter().position(|old| touches(old, &new)) {
            let old = self.absences.remove(at);
            new = Stretch::new(old.from.min(new.from), old.until.max(new.until));
        }
        self.absences.insert(self.absences.partition_point(|old| old.from < new.from), new);
    }

    pub fn is_absent(&self, day: NaiveDate) -> bool {
        self.absences.iter().any(|absence| absence.contains(day))
    }

    pub fn was_accepted(&self) -> bool {
        self.status == Status::Accepted || self.history.iter().any(|record| record.status == Status::Accepted)
    }

    /// The next version, with the present one, `seen`, put into the history.
    pub fn revised(&self, seen: Record, now: DateTime<FixedOffset>) -> Self {
        let kept = &self.history[self.history.len().saturating_sub(VERSIONS_KEPT - 1)..];
        let history = kept.iter().cloned().chain([seen]).collect();
        Self { version: self.version + 1, updated_at: now, history, ..self.clone() }
    }

    /// Ages and school years can be worked out from them, and a spreadsheet can hold them.
    pub fn has_sane_dates(&self) -> bool {
        use chrono::Datelike;
        let absent = self.absences.iter().flat_map(|absence| [absence.from, absence.until]);
        let days = self.periods().map(|period| period.from).chain(self.end_date).chain(absent);
        let years =
            [self.child.date_of_birth.year(), self.school_year, self.submitted_at.year(), self.updated_at.year()];
        days.map(|day| day.year()).chain(years).all(|year| (1900..9000).contains(&year))
    }
}
