//! A registration as it is shown and exported: an enrolment on one day, with its family's contacts.
//! The JSON names are promised to users.

use chrono::{DateTime, FixedOffset, NaiveDate};
use serde::{Deserialize, Serialize};

use super::{
    BookedDay, Child, Contacts, Emergency, Enrolment, Guardian, Money, Parent, Period, Playgroup, Status, Stretch,
};
use crate::{language::Language, message::Channel};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub id: String,
    pub version: u32,
    pub status: Status,
    pub submitted_at: DateTime<FixedOffset>,
    pub updated_at: DateTime<FixedOffset>,
    pub channel: Channel,
    pub language: Language,
    pub school_year: i32,
    pub child: Child,
    pub parent_guardian: Parent,
    pub emergency_contact: Option<Emergency>,
    pub booking: Booking,
    pub fees: Fees,
    #[serde(default)]
    pub periods: Vec<DatedDays>,
    pub end_date: Option<NaiveDate>,
    #[serde(default)]
    pub absences: Vec<Stretch>,
    pub remarks: Option<String>,
    pub second_guardian: Option<Guardian>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Booking {
    pub playgroup_types: Vec<String>,
    pub selected_days: Vec<BookedDay>,
    pub start_date: NaiveDate,
    pub sibling_attends: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Fees {
    pub monthly: Money,
    pub registration: Money,
    pub deposit: Money,
    pub craft: Money,
    /// The percentage that has been taken off `monthly`.
    pub sibling_discount: u32,
    pub currency: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DatedDays {
    pub from: NaiveDate,
    pub until: NaiveDate,
    pub selected_days: Vec<BookedDay>,
    pub monthly: Money,
    /// The registration's, or that of days that are only asked for.
    pub status: Status,
    /// It is not what `booking` shows, and not over.
    #[serde(skip)]
    pub is_ahead: bool,
}

/// "2026/27"
pub fn year_name(school_year: i32) -> String {
    format!("{school_year}/{:02}", (school_year + 1) % 100)
}

impl Record {
    pub fn of(enrolment: &Enrolment, contacts: &Contacts, playgroup: &Playgroup, today: NaiveDate) -> Self {
        let (present, one_off) = (enrolment.period_on(today), enrolment.one_off);
        let monthly = |period: &Period| enrolment.own_fee.unwrap_or(period.fee.less_percent(period.sibling_discount));
        let mut wished = Enrolment { history: Vec::new(), ..enrolment.clone() };
        if let Some(request) = &enrolment.request {
            wished.change_from(request.period.clone());
        }
        let dated = |(span, period): (Stretch, &Period)| {
            let request = enrolment.request.as_ref().filter(|request| span.from >= request.period.from);
            DatedDays {
                from: span.from,
                until: span.until,
                selected_days: period.days.clone(),
                monthly: monthly(period),
                status: match request {
                    Some(request) if request.is_waiting => Status::Waiting,
                    Some(_) => Status::Submitted,
                    None => enrolment.status,
                },
                is_ahead: request.is_some() || span.from > present.from,
            }
        };
        Self {
            id: enrolment.id.clone(),
            version: enrolment.version,
            status: enrolment.status,
            submitted_at: enrolment.submitted_at,
            updated_at: enrolment.updated_at,
            channel: enrolment.channel,
            language: enrolment.language,
            school_year: enrolment.school_year,
            child: enrolment.child.clone(),
            parent_guardian: contacts.parent.clone(),
            emergency_contact: contacts.emergency.clone(),
            booking: Booking {
                playgroup_types: present.groups.clone(),
                selected_days: present.days.clone(),
                start_date: enrolment.start(),
                sibling_attends: enrolment.sibling_attends,
            },
            fees: Fees {
                monthly: monthly(present),
                registration: one_off.registration,
                deposit: one_off.deposit,
                craft: one_off.craft,
                sibling_discount: if enrolment.own_fee.is_some() { 0 } else { present.sibling_discount },
                currency: enrolment.currency.clone(),
            },
            periods: wished.spans(playgroup).map(dated).collect(),
            end_date: enrolment.end_date,
            absences: enrolment.absences.clone(),
            remarks: enrolment.remarks.clone(),
            second_guardian: contacts.second.clone(),
        }
    }

    pub fn contacts(&self) -> Contacts {
        Contacts {
            parent: self.parent_guardian.clone(),
            second: self.second_guardian.clone(),
            emergency: self.emergency_contact.clone(),
        }
    }
}
