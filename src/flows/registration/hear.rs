//! The edits that a parent's message calls for.

use itertools::Itertools;

use super::{Edit, Registration, Second, hear_people::Person, slot};
use crate::{
    form::{Choice, Problem, Proposal, Reading},
    language::{fold, names, say},
    understand::{Fact, Facts, Focus, Intent, Kind, Reply, Role, Said, Value, Wish, named, stated},
};

impl Registration<'_> {
    pub(super) fn focus_on(&self, asked: Option<&str>) -> Focus {
        use crate::understand::{Intent as I, Kind::*, Wish::*};
        let known = [&self.draft.child, &self.draft.parent, &self.draft.emergency].into_iter().flatten().cloned();
        let siblings = self
            .family()
            .map(|record| record.child.full_name.clone())
            .chain(self.draft.next_child.clone())
            .collect_vec();
        Focus {
            kinds: &[
                Email,
                Phone,
                Birthday,
                Weekday,
                Day,
                Month,
                Group,
                Street,
                HouseNumber,
                PostalCode,
                Town,
                Need,
                Remark,
                Name,
                Known,
                Field,
            ],
            wishes: &[
                FillingIn,
                Also,
                Only,
                Rather,
                Wrong,
                Register,
                OfChild,
                OfWriter,
                OfEmergency,
                OfThem,
                Adult,
                ParentLabel,
                Sibling,
                SiblingAttends,
                Workplace,
                Choosing,
                Both,
                BothGroups,
                EveryDay,
                TheOther,
                TheRest,
                Morning,
                Afternoon,
                KindOfGroup,
                StartNow,
                NextSchoolYear,
                Same,
                NoEmail,
                Begins,
                Partner,
                AddsContact,
            ],
            intents: &[
                I::Register,
                I::Change,
                I::Details,
                I::Health,
                I::Question,
                I::Answer,
                I::Team,
                I::Withdraw,
                I::EditPlan,
                I::EditDay,
            ],
            expects: match asked {
                Some(slot::CHILD) => &[Name, Typed],
                Some(slot::BORN) => &[Birthday, Number],
                Some(slot::GROUPS | slot::DAYS) => &[Weekday, Group],
                Some(slot::START) => &[Day, Month],
                Some(slot::NEEDS) => &[Need],
                Some(slot::REMARKS) => &[Remark],
                Some(slot::SECOND) => &[Name, Phone, Email],
                Some(slot::PARENT) => &[Name, Typed, Street, PostalCode, Town, Phone, Email],
                Some(slot::STREET) => &[Street, Typed, PostalCode, Town, Phone, Email],
                Some(slot::POSTAL_CODE) => &[PostalCode, Town, Street, Phone, Email],
                Some(slot::CITY) => &[Town, Typed, PostalCode, Street, Phone, Email],
                Some(slot::PHONE) => &[Phone, Email],
                Some(slot::EMAIL) => &[Email, Phone],
                Some(slot::EMERGENCY) => &[Name, Typed, Phone],
                Some(slot::EMERGENCY_PHONE) => &[Phone, Name],
                _ => &[],
            },
            people: known.chain(siblings.clone()).collect(),
            siblings,
            awaits_note: self.draft.has_needs,
            has_note: self.note().is_some(),
            ..Focus::default()
        }
    }

    pub(super) fn edits_for(&self, said: &Said, asked: Option<&str>) -> Reading {
        let mut reading = Reading::default();
        self.hear_remarks(said, asked, &mut reading);
        let said = &self.hear_second(said, asked, &mut reading);
        let facts = self.own_facts(said, asked);
        self.hear_start(&facts, asked, &mut reading);
        self.hear_birth_date(&facts, asked, &mut reading);
        if said.has(Wish::SiblingAttends) || said.refuses(Wish::SiblingAttends) {
            reading.propose(Edit::Sibling(Some(said.has(Wish::SiblingAttends))));
        }
        self.hear_address(&facts, asked, &mut reading);
        self.hear_needs(said, asked, &mut reading);
        self.hear_booking(&facts, said, asked, &mut reading);
        self.hear_people(&facts, asked, &mut reading);
        self.hear_email(&facts, asked, &mut reading);
        if reading.is_empty() && said.has(Wish::Same) {
            reading.proposals.extend(self.same_as_before(said, asked).map(Proposal::of));
        }
        if reading.is_empty() {
            self.hear_objection(said, asked, &mut reading);
        }
        if reading.is_empty() {
            self.offer_as_typed(said, asked, &mut reading);
        }
        reading
    }

    /// Without what is said of other people: a brother's birthday, a sister's group, the number at work.
    fn own_facts(&self, said: &Said, asked: Option<&str>) -> Vec<Fact> {
        // Where a person is asked for or corrected, a grandmother or a neighbour is the point.
        let is_correction = matches!(asked, Some(slot::CONFIRM) | None)
            && (said.has_any(&[Wish::Wrong, Wish::Rather]) || said.names(&[Kind::Phone]));
        let wants_people = is_correction
            || matches!(asked, Some(slot::PARENT | slot::EMERGENCY | slot::EMERGENCY_PHONE))
            || said.has(Wish::OfEmergency);
        // A parent may well give a partner's address for mail.
        let wants_people = wants_people
            || (asked == Some(slot::EMAIL)
                && named!(said, Email).count() == 1
                && !said.names(&[Kind::Name, Kind::Phone]));
        let is_only_phone =
            matches!(asked, Some(slot::PHONE | slot::EMERGENCY_PHONE)) && named!(said, Phone).count() == 1;
        // "Nora in the forest, Tim indoors"
        let calls = |part: &[Fact], name: &Option<String>| {
            name.as_deref()
                .is_some_and(|name| stated!(part, Known).any(|(word, _)| *word == fold(names::given_name(name))))
        };
        let is_contrasted = said.parts().any(|part| {
            calls(part, &self.draft.child) && part.names(&[Kind::Birthday, Kind::Group, Kind::Weekday, Kind::Month])
        });
        let (mut own, mut goes_on) = (Vec::new(), None);
        for part in said.parts() {
            let is_labelled = part.has(Wish::ParentLabel) && self.draft.parent.is_none();
            let is_introduced = part.has(Wish::OfWriter)
                || part.iter().any(|fact| fact.is(Role::Child))
                || is_labelled
                || (self.draft.child.is_none()
                    && (part.has(Wish::Register) || (part.has(Wish::Sibling) && said.has(Wish::Register))));
            let is_of_sibling = part.has(Wish::Sibling) && self.draft.child.is_some();
            let is_announced = asked.is_none() && !is_of_sibling && part.iter().any(|fact| fact.is(Role::Announced));
            let is_of_another =
                part.has_any(&[Wish::Sibling, Wish::Adult]) && !wants_people && !is_introduced && !is_announced;
            // "her brother Nelio, born on 12 May"
            let is_more_of_them = goes_on == Some((part[0].sentence, part[0].part))
                && !part.names(&[Kind::Known])
                && part.iter().any(|fact| {
                    (fact.is(Role::Born) && asked != Some(slot::BORN))
                        || (part.len() == 1
                            && matches!(fact.value.kind(), Kind::Name | Kind::Phone)
                            && asked.is_some()
                            && !is_only_phone)
                });
            let is_of_next = is_contrasted && calls(part, &self.draft.next_child) && !calls(part, &self.draft.child);
            let is_aside =
                is_of_another || is_of_next || is_more_of_them || (part.has(Wish::Workplace) && !is_only_phone);
            goes_on = is_aside.then(|| (part[0].sentence, part[0].part + 1));
            // The sibling's name and group are not this child's.
            let attends = part.iter().find(|fact| fact.is_wish(Wish::SiblingAttends));
            let is_kept = |fact: &&Fact| attends.map_or(!is_aside || fact.refused, |attends| fact.precedes(attends));
            own.extend(part.iter().filter(is_kept).cloned());
        }
        own
    }

    /// "Same as Mia" takes a sibling's answer, and "same surname" that of someone in this registration.
    fn same_as_before(&self, said: &Said, asked: Option<&str>) -> Option<Edit> {
        let is_named =
            |name: &str| stated!(said, Known).any(|(word, _)| name.split(' ').any(|part| *word == fold(part)));
        let sibling = self.family().min_by_key(|record| !is_named(&record.child.full_name));
        match asked.and_then(Person::named_by) {
            Some(person) => {
                let given = self.name_of(person).filter(|name| !names::is_full(name))?;
                let others = [
                    self.draft.child.as_ref(),
                    self.draft.parent.as_ref(),
                    sibling.map(|record| &record.child.full_name),
                ];
                let other = others
                    .into_iter()
                    .flatten()
                    .filter(|name| names::is_full(name))
                    .min_by_key(|name| !is_named(name))?;
                Some(person.named(format!("{given} {}", names::surname(other))))
            }
            None if asked == Some(slot::BORN) => Some(Edit::Born(Some(sibling?.child.date_of_birth))),
            None if matches!(asked, Some(slot::GROUPS | slot::DAYS)) => {
                Some(Edit::Days(Some(sibling?.last_period().days.clone())))
            }
            None => None,
        }
    }

    /// Proposes the one value, or lets the parent choose.
    pub(super) fn propose_one(
        &self,
        reading: &mut Reading,
        set: fn(Option<String>) -> Edit,
        values: impl Iterator<Item = String>,
    ) {
        match &values.unique().take(4).collect_vec()[..] {
            [] => {}
            [only] => reading.propose(set(Some(only.clone()))),
            several => {
                let choices = several.iter().map(|value| Choice::setting(value, set(Some(value.clone()))));
                reading.object(Problem::offering(say!(self.words, "which-one"), choices));
            }
        }
    }

    /// The emergency contact's card may carry an address of theirs.
    fn is_parents(&self, facts: &[Fact], asked: Option<&str>) -> bool {
        asked.and_then(Person::of_slot) != Some(Person::Emergency) || facts.has_any(&[Wish::Wrong, Wish::OfWriter])
    }

    fn hear_email(&self, facts: &[Fact], asked: Option<&str>, reading: &mut Reading) {
        let addresses = stated!(facts, Email).map(|(address, _)| address.clone());
        if facts.has(Wish::NoEmail)
            && !facts.names(&[Kind::Email])
            && asked.and_then(Person::of_slot) == Some(Person::Parent)
        {
            reading.propose(Edit::NoEmail);
            reading.answer = Some(say!(self.words, "got-no-email"));
        } else if self.is_parents(facts, asked) {
            self.propose_pair(
                reading,
                (Edit::Email, Second::at_email),
                addresses.filter(|address| !address.eq_ignore_ascii_case(&self.playgroup.administration.email)),
                facts,
            );
        }
    }

    fn hear_address(&self, facts: &[Fact], asked: Option<&str>, reading: &mut Reading) {
        if !self.is_parents(facts, asked) {
            return;
        }
        self.propose_one(reading, Edit::Street, stated!(facts, Street).map(|(street, _)| street.clone()));
        // "Die Hausnummer ist 12a" keeps the street.
        let old = self
            .draft
            .street
            .as_ref()
            .and_then(|street| street.rsplit_once(' '))
            .filter(|(_, number)| number.starts_with(|c: char| c.is_ascii_digit()));
        if let Some(((number, _), (street, _))) = stated!(facts, HouseNumber).next().zip(old) {
            reading.propose(Edit::Street(Some(format!("{street} {number}"))));
        }
        // Of two addresses, half of each would be none.
        if stated!(facts, Street).map(|(street, _)| street).unique().count() > 1 {
            return;
        }
        if let Some((code, _)) = stated!(facts, PostalCode).min_by_key(|(code, _)| code.len() != 4) {
            reading.propose(Edit::PostalCode(Some(code.clone())));
        }
        if let Some((town, _)) = stated!(facts, Town).next() {
            reading.propose(Edit::City(Some(town.clone())));
        }
    }

    /// "Die Adresse ist falsch" or a plain no, with no new value.
    fn hear_objection(&self, said: &Said, asked: Option<&str>, reading: &mut Reading) {
        let is_short = said.iter().filter(|fact| !matches!(fact.value, Value::Field(_))).count() <= 1;
        let objects = said.has(Wish::Wrong) || (asked == Some(slot::CONFIRM) && is_short);
        let fields = stated!(said, Field).filter(|(field, _)| self.accepted().contains_key(*field));
        match fields.max_by_key(|(field, fact)| (*field == slot::EMERGENCY, fact.quote.len())) {
            Some((field, _)) if objects => reading.propose(Edit::Revisit(Some(field.clone()))),
            _ if asked == Some(slot::CONFIRM)
                && (said.has(Wish::Wrong) || said.reply == Some(Reply::No) || said.intent == Intent::Change) =>
            {
                reading.object(Problem::offering(say!(self.words, "ask-what-to-change"), self.revisit_choices()));
            }
            _ => {}
        }
    }

    /// So that no real name, street or town is impossible to enter.
    fn offer_as_typed(&self, said: &Said, asked: Option<&str>, reading: &mut Reading) {
        let Some((text, _)) = stated!(said, Typed).next().filter(|(text, _)| text.split_whitespace().count() <= 5)
        else {
            return;
        };
        let Some(slot) = asked else { return };
        let edit = match Person::named_by(slot) {
            _ if said.iter().any(|fact| fact.refused) => return,
            None if asked == Some(slot::STREET) => Edit::Street(Some(text.clone())),
            _ if !names::is_valid(text) => return,
            None => Edit::City(Some(text.clone())),
            Some(person) => match self.name_of(person).filter(|known| !names::is_full(known)) {
                Some(given) => person.named(format!("{given} {text}")),
                None => person.named(text.clone()),
            },
        };
        let question =
            say!(self.words, "ask-as-typed", label = self.words.plain(super::questions::label(slot)), value = text);
        reading.object(Problem::offering(question, [Choice::setting(self.words.plain("choice-note-it"), edit)]));
    }
}
