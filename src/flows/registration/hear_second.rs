//! The other parent, a second number, and remarks for the team. None is asked for, and each is kept when it is offered.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Edit, Registration, hear_people::Person, slot};
use crate::{
    form::Reading,
    understand::{Fact, Facts, Kind, Said, Wish, stated},
};

/// As it was typed.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Second {
    pub name: Option<String>,
    pub phone: Option<String>,
    pub email: Option<String>,
}

/// For the parent's value, and for the second parent's.
type Setters = (fn(Option<String>) -> Edit, fn(String) -> Second);

impl Registration<'_> {
    pub(super) fn hear_remarks(&self, said: &Said, asked: Option<&str>, reading: &mut Reading) {
        let earlier = self.draft.remarks.iter().filter(|_| asked != Some(slot::REMARKS));
        let is_new = |text: &&String| self.draft.remarks.as_ref().is_none_or(|old| !old.contains(*text));
        let new = stated!(said, Remark).map(|(text, _)| text).filter(is_new).collect_vec();
        if !new.is_empty() {
            reading.propose(Edit::Remarks(Some(earlier.chain(new).join("\n"))));
        }
    }

    /// The facts that are about the other parent, or about a further number.
    fn of_second<'s>(&self, said: &'s Said, asked: Option<&str>) -> &'s [Fact] {
        let is_of_emergency = asked.and_then(Person::of_slot) == Some(Person::Emergency) || said.has(Wish::OfEmergency);
        let is_further = self.draft.phone.is_some() && said.has(Wish::Also) && said.has(Wish::OfWriter);
        if asked == Some(slot::SECOND)
            || ((said.has(Wish::AddsContact) || is_further) && self.draft.parent.is_some() && !is_of_emergency)
        {
            return said;
        }
        let is_correction = said.has_any(&[Wish::Wrong, Wish::Rather]) || said.iter().any(|fact| fact.refused);
        let cue = said.iter().position(|fact| fact.is_wish(Wish::Partner) || fact.is_wish(Wish::Workplace));
        let Some(cue) = cue.filter(|_| !is_of_emergency && !is_correction) else {
            return &[];
        };
        let is_own = |fact: &Fact| fact.is_wish(Wish::OfWriter) && !fact.overlaps(&said[cue]);
        let end = said[cue..].iter().position(is_own).map_or(said.len(), |length| cue + length);
        let has_own = |kind: Kind| said[..cue].names(&[kind]) || said[end..].names(&[kind]);
        // The only parent or number so far is the first, whoever it is said to be.
        let is_first_known = (self.draft.parent.is_some() || has_own(Kind::Name))
            && (self.draft.phone.is_some() || has_own(Kind::Phone));
        if is_first_known && said[cue..end].names(&[Kind::Phone]) { &said[cue..end] } else { &[] }
    }

    /// Returns the message without what it has taken.
    pub(super) fn hear_second(&self, said: &Said, asked: Option<&str>, reading: &mut Reading) -> Said {
        let facts = self.of_second(said, asked);
        let is_known =
            |name: &&String| [&self.draft.child, &self.draft.parent].iter().any(|own| own.as_ref() == Some(name));
        let name = stated!(facts, Name)
            .map(|(name, _)| name)
            .filter(|name| !is_known(name))
            .min_by_key(|name| !name.contains(' '));
        // An address after the other parent's number is the family's, while that has none.
        let is_theirs = self.draft.email.is_some() || self.draft.has_no_email || stated!(said, Email).count() > 1;
        let email = stated!(facts, Email).next_back().filter(|_| is_theirs);
        let phone = stated!(facts, Phone).next();
        if phone.is_none() && email.is_none() && (asked != Some(slot::SECOND) || name.is_none()) {
            return said.clone();
        }
        reading.propose(Edit::Second(Some(Second {
            name: name.cloned(),
            phone: phone.map(|(number, _)| number.clone()),
            email: email.map(|(address, _)| address.clone()),
        })));
        let is_taken = |fact: &&Fact| match fact.value.kind() {
            Kind::Email => email.is_some_and(|(_, own)| own.overlaps(fact)),
            Kind::Name | Kind::Phone | Kind::Wish => facts.iter().any(|own| own.overlaps(fact)),
            _ => false,
        };
        Said { facts: said.iter().filter(|fact| !is_taken(fact)).cloned().collect(), ..said.clone() }
    }

    /// Of two names, numbers or addresses for the parent, the first is theirs and the other is the second parent's.
    pub(super) fn propose_pair(
        &self,
        reading: &mut Reading,
        (set, second): Setters,
        values: impl Iterator<Item = String>,
        facts: &[Fact],
    ) {
        // "not the old one (…), but …"
        let is_correction =
            facts.has_any(&[Wish::Wrong, Wish::Rather, Wish::Corrects]) || facts.iter().any(|fact| fact.refused);
        match &values.unique().collect_vec()[..] {
            [first, other] if !is_correction => {
                reading.propose(set(Some(first.clone())));
                reading.propose(Edit::Second(Some(second(other.clone()))));
            }
            values => self.propose_one(reading, set, values.iter().cloned()),
        }
    }
}

impl Second {
    pub fn named(name: String) -> Self {
        Self { name: Some(name), ..Self::default() }
    }

    pub fn at_phone(number: String) -> Self {
        Self { phone: Some(number), ..Self::default() }
    }

    pub fn at_email(address: String) -> Self {
        Self { email: Some(address), ..Self::default() }
    }
}
