//! The rules that a value must pass to enter the draft.

use chrono::{Months, NaiveDate};

use super::{
    Draft, Edit, Purpose, Registration, Second,
    booking::Preference,
    draft::{full, same_name},
};
use crate::{
    form::Problem,
    language::{
        contact::{Email, Phone, PostalCode},
        names, say,
    },
    message::Rich,
    playgroup::{Guardian, NO_NEEDS},
};

impl Registration<'_> {
    pub(super) fn apply(&mut self, edit: Edit) -> Result<(), Problem> {
        let (revisit, is_emergency_phone) = (self.draft.revisit.take(), matches!(edit, Edit::EmergencyPhone(_)));
        self.draft.surname.take_if(|_| matches!(edit, Edit::Child(_) | Edit::Parent(_) | Edit::Emergency(_)));
        self.store(edit).inspect_err(|_| self.draft.revisit = revisit)?;
        self.check_emergency_contact(is_emergency_phone)?;
        self.check_ages()
    }

    fn store(&mut self, edit: Edit) -> Result<(), Problem> {
        fn parsed<T>(
            text: Option<String>,
            parse: impl Fn(&str) -> Option<T>,
            refusal: Rich,
        ) -> Result<Option<T>, Rich> {
            text.map(|text| parse(text.trim()).ok_or(refusal)).transpose()
        }
        let words = self.words;
        let name = |text: &str| names::is_valid(text).then(|| names::tidy(text));
        let town = |text: &str| text.split('/').all(names::is_valid).then(|| names::tidy(text));
        let street = |text: &str| {
            (text.len() <= 120 && text.contains(char::is_alphabetic) && !text.contains('\n')).then(|| names::tidy(text))
        };
        match edit {
            Edit::Child(text) => self.draft.child = parsed(text, name, say!(words, "bad-name"))?,
            Edit::Parent(text) => self.draft.parent = parsed(text, name, say!(words, "bad-name"))?,
            Edit::Emergency(text) => self.draft.emergency = parsed(text, name, say!(words, "bad-name"))?,
            Edit::Street(text) => self.draft.street = parsed(text, street, say!(words, "bad-street"))?,
            Edit::City(text) => self.draft.city = parsed(text, town, say!(words, "bad-city"))?,
            Edit::PostalCode(text) => {
                self.draft.postal_code = parsed(text, PostalCode::parse, say!(words, "bad-postal-code"))?
            }
            Edit::Phone(text) => self.draft.phone = parsed(text, Phone::parse, say!(words, "bad-phone"))?,
            Edit::EmergencyPhone(text) => {
                self.draft.emergency_phone = parsed(text, Phone::parse, say!(words, "bad-phone"))?
            }
            Edit::Email(text) => {
                (self.draft.email, self.draft.has_no_email) =
                    (parsed(text, Email::parse, say!(words, "bad-email"))?, false)
            }
            Edit::NoEmail => (self.draft.email, self.draft.has_no_email) = (None, true),
            Edit::Surname(text) => self.draft.surname = parsed(Some(text), name, say!(words, "bad-name"))?,
            Edit::Birthday(day, month) => self.draft.birthday = Some((day, month)),
            Edit::NextChild(text) => self.draft.next_child = name(&text),
            Edit::Born(day) => self.draft.born = day.map(|day| self.birth_date(day)).transpose()?,
            Edit::Start(day) => self.draft.start = day.map(|day| self.start_date(day)).transpose()?,
            Edit::Needs(Some(text)) | Edit::Remark(text) | Edit::Remarks(Some(text))
                if text.chars().count() > self.longest_note =>
            {
                return Err(say!(words, "note-too-long", most = self.longest_note).into());
            }
            Edit::Remark(text) => (self.draft.needs, self.draft.needs_unasked) = (Some(text), true),
            Edit::Needs(text) => {
                let was_unasked = std::mem::take(&mut self.draft.needs_unasked);
                // "None" answers the question, and leaves the remark.
                if !was_unasked || text.as_deref() != Some(NO_NEEDS) {
                    self.draft.needs = text.filter(|text| !text.is_empty());
                }
                self.draft.has_needs = false;
            }
            Edit::HasNeeds => {
                (self.draft.needs, self.draft.has_needs) =
                    (self.draft.needs.take().filter(|needs| needs != NO_NEEDS), true)
            }
            Edit::Second(None) => self.draft.second = None,
            Edit::Second(Some(Second { name: given, phone, email })) => {
                let full_name = parsed(given, name, say!(words, "bad-name"))?;
                let is_same =
                    |old: &Guardian| full_name.is_none() || old.full_name.is_none() || old.full_name == full_name;
                let old = self.draft.second.clone().filter(is_same).unwrap_or_default();
                self.draft.second = Some(Guardian {
                    phone: parsed(phone, Phone::parse, say!(words, "bad-phone"))?.or(old.phone),
                    email: parsed(email, Email::parse, say!(words, "bad-email"))?.or(old.email),
                    full_name: full_name.or(old.full_name),
                });
            }
            Edit::Remarks(text) => self.draft.remarks = text,
            Edit::From(day) => self.change_from(self.start_date(day)?),
            Edit::Leaving(leaving) => self.draft.leaving = leaving,
            Edit::Sibling(attends) => self.draft.sibling = attends == Some(true),
            Edit::Waiting(waits) => self.draft.waiting = waits == Some(true),
            Edit::Revisit(slot) => self.draft.revisit = slot,
            Edit::Groups(()) => (self.draft.groups, self.draft.days) = Default::default(),
            Edit::Days(None) => self.draft.days.clear(),
            Edit::Days(Some(days)) => self.book(&Preference::exactly(days))?,
            Edit::Prefer(preference) => self.book(&preference)?,
            Edit::Purpose(purpose) => self.start_from(purpose),
        }
        Ok(())
    }

    fn birth_date(&self, born: NaiveDate) -> Result<NaiveDate, Problem> {
        let date = self.words.date(born);
        if born > self.today() {
            Err(say!(self.words, "born-in-future", date = date).into())
        } else if born < self.today() - Months::new(self.playgroup.oldest_age * 12) {
            Err(say!(self.words, "born-long-ago", date = date, years = self.playgroup.oldest_age).into())
        } else {
            Ok(born)
        }
    }

    fn start_date(&self, start: NaiveDate) -> Result<NaiveDate, Problem> {
        let allowed = self.today()..=self.today() + Months::new(48);
        if allowed.contains(&start) { Ok(start) } else { Err(say!(self.words, "bad-start").into()) }
    }

    /// Whichever of the two was given last, it is the emergency contact that is asked for again.
    fn check_emergency_contact(&mut self, phone_was_given: bool) -> Result<(), Problem> {
        let draft = &mut *self.draft;
        let others = [full(&draft.parent), full(&draft.child)];
        let same_person =
            full(&draft.emergency).is_some_and(|name| others.into_iter().flatten().any(|other| same_name(name, other)));
        let same_phone = draft.emergency_phone.is_some() && draft.emergency_phone == draft.phone;
        draft.emergency.take_if(|_| same_person);
        draft.emergency_phone.take_if(|_| same_phone);
        match (same_person, same_phone) {
            (false, false) => Ok(()),
            (false, true) if phone_was_given && draft.emergency.is_some() => {
                Err(say!(self.words, "emergency-same-phone").into())
            }
            _ => Err(say!(self.words, "emergency-same-person").into()),
        }
    }

    fn start_from(&mut self, purpose: Purpose) {
        let (Purpose::Change(id) | Purpose::Withdraw(id) | Purpose::NextYear(id)) = &purpose else { return };
        if self.family().any(|own| own.id == *id)
            && let Some(draft) = Draft::of(purpose, self.roll(), self.draft.for_office)
        {
            *self.draft = draft;
        }
    }

    /// From a later school year on, other days are a registration for that year, and this one stays as it is.
    fn change_from(&mut self, day: NaiveDate) {
        let (Some(old), year) = (self.replaced(), self.playgroup.school_year(day)) else { return };
        if year <= old.school_year {
            self.draft.from = Some(day);
            return;
        }
        let (groups, days) = (self.draft.groups.clone(), self.draft.days.clone());
        match self.register.in_year(old, year) {
            Some(next) => {
                self.start_from(Purpose::Change(next.id.clone()));
                self.draft.from = (day > self.playgroup.usual_start(year).max(next.start())).then_some(day);
            }
            None => {
                (self.draft.purpose, self.draft.start, self.draft.from) =
                    (Purpose::NextYear(old.id.clone()), Some(day), None)
            }
        }
        if days != old.period_on(self.today()).days {
            (self.draft.groups, self.draft.days) = (groups, days);
        }
    }
}
