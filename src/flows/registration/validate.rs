//! The rules that a value must pass to enter the draft.

use chrono::{Months, NaiveDate};
use serde_json::Value;

use super::{
    Draft, Purpose, Registration,
    booking::Wish,
    draft::{full, same_name},
    slot,
};
use crate::{
    form::Problem,
    language::{
        contact::{Email, Phone, PostalCode},
        names, say,
    },
};

impl Registration<'_> {
    pub(super) fn set_slot(&mut self, slot: &str, value: &Value) -> Result<(), Problem> {
        let text = value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string));
        let text = text.as_deref().map(str::trim);
        let revisit = self.draft.revisit.take();
        let stored = self.store(slot, value, text);
        if stored.is_err() {
            self.draft.revisit = revisit;
        }
        stored.and_then(|()| self.check_emergency_contact(slot)).and_then(|()| self.check_ages())
    }

    fn store(&mut self, slot: &str, value: &Value, text: Option<&str>) -> Result<(), Problem> {
        let words = self.words;
        let check = |key: &'static str, valid: &dyn Fn(&str) -> bool| {
            text.map(|text| valid(text).then(|| names::tidy(text)).ok_or_else(|| Problem::from(say!(words, key))))
                .transpose()
        };
        let phone =
            || text.map(|text| Phone::parse(text).ok_or_else(|| Problem::from(say!(words, "bad-phone")))).transpose();
        let is_street = |text: &str| text.len() <= 120 && text.contains(char::is_alphabetic) && !text.contains('\n');
        match slot {
            slot::CHILD => self.draft.child = check("bad-name", &names::is_valid)?,
            slot::PARENT => self.draft.parent = check("bad-name", &names::is_valid)?,
            slot::EMERGENCY => self.draft.emergency = check("bad-name", &names::is_valid)?,
            slot::STREET => self.draft.street = check("bad-street", &is_street)?,
            slot::CITY => self.draft.city = check("bad-city", &names::is_valid)?,
            slot::PHONE => self.draft.phone = phone()?,
            slot::EMERGENCY_PHONE => self.draft.emergency_phone = phone()?,
            slot::BORN => self.draft.born = text.map(|text| self.birth_date(text)).transpose()?,
            slot::START => self.draft.start = text.map(|text| self.start_date(text)).transpose()?,
            slot::POSTAL_CODE => {
                self.draft.postal_code = text
                    .map(|text| PostalCode::parse(text).ok_or_else(|| say!(words, "bad-postal-code")))
                    .transpose()?;
            }
            slot::EMAIL => {
                self.draft.email =
                    text.map(|text| Email::parse(text).ok_or_else(|| say!(words, "bad-email"))).transpose()?
            }
            slot::NEEDS if text.is_some_and(|text| text.chars().count() > self.longest_note) => {
                return Err(say!(words, "note-too-long", most = self.longest_note).into());
            }
            slot::NEEDS => {
                (self.draft.needs, self.draft.has_needs) =
                    (text.filter(|text| !text.is_empty()).map(str::to_owned), false)
            }
            slot::HAS_NEEDS => {
                (self.draft.needs, self.draft.has_needs) =
                    (self.draft.needs.take().filter(|needs| needs != crate::playgroup::NO_NEEDS), true)
            }
            slot::SIBLING => self.draft.sibling = *value == true,
            slot::WAITING => self.draft.waiting = *value == true,
            slot::REVISIT => self.draft.revisit = text.map(str::to_owned),
            slot::GROUPS if value.is_null() => (self.draft.groups, self.draft.days) = Default::default(),
            slot::DAYS if value.is_null() => self.draft.days.clear(),
            slot::DAYS => self.book(&Wish::exactly(serde_json::from_value(value.clone()).unwrap_or_default()))?,
            slot::WISH => self.book(&serde_json::from_value(value.clone()).unwrap_or_default())?,
            slot::PURPOSE => self.start_from(serde_json::from_value(value.clone()).unwrap_or_default()),
            _ => {}
        }
        Ok(())
    }

    fn birth_date(&self, text: &str) -> Result<NaiveDate, Problem> {
        let born: NaiveDate = text.parse().map_err(|_| say!(self.words, "no-such-date"))?;
        let date = self.words.date(born);
        if born > self.today() {
            Err(say!(self.words, "born-in-future", date = date).into())
        } else if born < self.today() - Months::new(self.playgroup.oldest_age * 12) {
            Err(say!(self.words, "born-long-ago", date = date, years = self.playgroup.oldest_age).into())
        } else {
            Ok(born)
        }
    }

    fn start_date(&self, text: &str) -> Result<NaiveDate, Problem> {
        let start: NaiveDate = text.parse().map_err(|_| say!(self.words, "no-such-date"))?;
        let allowed = self.today()..=self.today() + Months::new(48);
        if allowed.contains(&start) { Ok(start) } else { Err(say!(self.words, "bad-start").into()) }
    }

    /// Whichever of the two was given last, it is the emergency contact that is asked for again.
    fn check_emergency_contact(&mut self, slot: &str) -> Result<(), Problem> {
        let draft = &mut *self.draft;
        let others = [full(&draft.parent), full(&draft.child)];
        let same_person =
            full(&draft.emergency).is_some_and(|name| others.into_iter().flatten().any(|other| same_name(name, other)));
        let same_phone = draft.emergency_phone.is_some() && draft.emergency_phone == draft.phone;
        draft.emergency.take_if(|_| same_person);
        draft.emergency_phone.take_if(|_| same_phone);
        match (same_person, same_phone) {
            (false, false) => Ok(()),
            (false, true) if slot == slot::EMERGENCY_PHONE && draft.emergency.is_some() => {
                Err(say!(self.words, "emergency-same-phone").into())
            }
            _ => Err(say!(self.words, "emergency-same-person").into()),
        }
    }

    fn start_from(&mut self, purpose: Purpose) {
        let (Purpose::Change(id) | Purpose::Withdraw(id) | Purpose::NextYear(id)) = &purpose else { return };
        let Some(record) = self.family().find(|record| record.id == *id).cloned() else { return };
        let next_year = matches!(purpose, Purpose::NextYear(_));
        *self.draft = Draft::from_record(&record, purpose, self.draft.for_office);
        if next_year {
            self.draft.start = Some(self.playgroup.start_of(record.school_year + 1).max(self.today()));
        }
    }
}
