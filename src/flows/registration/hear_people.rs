//! Names and phone numbers, and whose they are.

use super::{Edit, Registration, Second, questions::label, slot};
use crate::{
    form::{Action, Choice, Problem, Proposal, Reading},
    language::{
        contact::Phone,
        fold,
        names::{self, given_name, is_full},
        say,
    },
    understand::{Fact, Facts, Kind, Role, Value, Wish, named, stated},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Person {
    Child,
    Parent,
    Emergency,
}

impl Person {
    const ALL: [Self; 3] = [Self::Child, Self::Parent, Self::Emergency];

    fn slot(self) -> &'static str {
        match self {
            Self::Child => slot::CHILD,
            Self::Parent => slot::PARENT,
            Self::Emergency => slot::EMERGENCY,
        }
    }

    /// The person whose name this slot is.
    pub fn named_by(slot: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|person| person.slot() == slot)
    }

    /// The person that any slot is about.
    pub fn of_slot(slot: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|person| slot.split('.').next() == person.slot().split('.').next())
    }

    fn setter(self) -> fn(Option<String>) -> Edit {
        match self {
            Self::Child => Edit::Child,
            Self::Parent => Edit::Parent,
            Self::Emergency => Edit::Emergency,
        }
    }

    pub fn named(self, name: String) -> Edit {
        self.setter()(Some(name))
    }
}

const CUES: [Wish; 5] = [Wish::OfChild, Wish::OfWriter, Wish::OfEmergency, Wish::OfThem, Wish::Adult];
const DETAILS: [Kind; 8] =
    [Kind::Birthday, Kind::Street, Kind::PostalCode, Kind::Phone, Kind::Email, Kind::Group, Kind::Weekday, Kind::Need];

/// Tidying gives the first word a capital, which the "de" of a surname that was typed without one does not take.
fn with_particle_as_typed(tidied: &str, typed: &str) -> String {
    match (typed.split_once(' '), tidied.split_once(' ')) {
        (Some((particle, _)), Some((_, rest))) => format!("{particle} {rest}"),
        _ => tidied.to_owned(),
    }
}

fn part_of_name(fact: &Fact) -> Option<Role> {
    fact.role_among(&[Role::Given, Role::Surname])
}

/// "Keller Mia", once a word of it is said to be the given name or the surname.
fn reordered(name: &str, fact: &Fact) -> Option<String> {
    let mut words: Vec<&str> = name.split(' ').collect();
    let at = words.iter().position(|word| fold(word) == fold(&fact.quote))?;
    match part_of_name(fact)? {
        Role::Given if at + 1 == words.len() => words.rotate_right(1),
        Role::Surname if at == 0 => words.rotate_left(1),
        _ => {}
    }
    Some(words.join(" "))
}

/// The names of one message, while they are given out.
struct Roll<'a> {
    facts: &'a [Fact],
    asked: Option<&'a str>,
    given: Vec<(Person, String)>,
    /// The place of each name that found its person, among the facts.
    owners: Vec<(usize, Person)>,
}

impl Roll<'_> {
    fn is_open(&self, person: Person) -> bool {
        !self.given.iter().any(|(other, name)| *other == person && is_full(name))
    }

    /// The facts since the last name, up to the one at `at`.
    fn leading_to(&self, at: usize) -> &[Fact] {
        let is_name = |fact: &Fact| matches!(fact.value, Value::Name(_)) && !fact.overlaps(&self.facts[at]);
        &self.facts[self.facts[..at].iter().rposition(is_name).map_or(0, |last| last + 1)..at]
    }
}

impl Registration<'_> {
    pub(super) fn name_of(&self, person: Person) -> Option<&str> {
        match person {
            Person::Child => self.draft.child.as_deref(),
            Person::Parent => self.draft.parent.as_deref(),
            Person::Emergency => self.draft.emergency.as_deref(),
        }
    }

    pub(super) fn hear_people(&self, facts: &[Fact], asked: Option<&str>, reading: &mut Reading) {
        if self.draft.child.is_none() && self.hear_which_child(facts, reading) {
            return;
        }
        let mut roll = Roll { facts, asked, given: Vec::new(), owners: Vec::new() };
        // "Mia heisst eigentlich Köhler" names nobody new with its first word.
        let is_known = |fact: &Fact| {
            let is_called = |person: Person| {
                self.name_of(person).is_some_and(|name| is_full(name) && fold(given_name(name)) == fold(&fact.quote))
            };
            Person::ALL.into_iter().any(is_called) && stated!(facts, Name).count() > 1
        };
        for (at, fact) in facts
            .iter()
            .enumerate()
            .filter(|(_, fact)| fact.value.kind() == Kind::Name && !fact.refused)
            .take(12)
            .filter(|(_, fact)| !is_known(fact))
        {
            match self.owner(&roll, at) {
                Some(person) => {
                    roll.owners.push((at, person));
                    self.give(&mut roll, fact, person, reading);
                }
                None if asked == Some(slot::CONFIRM) && (part_of_name(fact) == Some(Role::Surname)) => {
                    let renamed =
                        Person::ALL.into_iter().filter_map(|person| Some((person, self.merged(facts, fact, person)?)));
                    let choices = renamed.map(|(person, name)| Choice::setting(name.clone(), person.named(name)));
                    reading.object(Problem::offering(say!(self.words, "whose-surname"), choices));
                }
                None => {}
            }
        }
        // A name that was not asked for gives way only to what is plainly a correction.
        let is_announced = facts.has_any(&[Wish::Wrong, Wish::Rather, Wish::Corrects])
            || facts.names(&[Kind::Field])
            || facts.iter().any(|fact| fact.refused || fact.is(Role::Labelled));
        for (person, name) in roll.given.clone() {
            let replaces = self.name_of(person).is_some_and(|old| is_full(old) && fold(old) != fold(&name));
            if replaces
                && !is_announced
                && asked.and_then(Person::of_slot) != Some(person)
                && !matches!(asked, Some(slot::CONFIRM) | None)
            {
                reading.object(self.offer_value(person.slot(), &name, person.named(name.clone())));
            } else if let Some(child) =
                self.draft.child.as_ref().filter(|child| is_full(child) && !is_full(&name) && facts.has(Wish::Same))
            {
                reading.propose(person.named(format!("{name} {}", names::surname(child))));
            } else if let Some(problem) = self.clash_with_surname(person, &name) {
                reading.object(problem);
            } else if !is_full(&name)
                && stated!(facts, Name)
                    .any(|(_, fact)| fact.is(Role::Titled) || part_of_name(fact) == Some(Role::Surname))
                && asked.and_then(Person::named_by) == Some(person)
            {
                // "Frau Huber"
                reading.propose(Edit::Surname(name));
            } else {
                reading.propose(person.named(name));
            }
        }
        self.hear_phones(&roll, reading);
        if asked == Some(slot::EMERGENCY) && reading.is_empty() && facts.has(Wish::Adult) {
            reading.object(say!(self.words, "emergency-needs-name"));
        }
    }

    /// After "Mrs Tan", "Mei Ling" may be her given name or another person, and "Tan" is no given name.
    fn clash_with_surname(&self, person: Person, name: &str) -> Option<Problem> {
        let surname = self.draft.surname.as_ref().filter(|_| self.name_of(person).is_none() && is_full(name))?;
        if fold(name) == fold(&format!("{surname} {surname}")) {
            return Some(say!(self.words, "needs-given-name").into());
        }
        let choices = [format!("{name} {surname}"), name.to_owned()]
            .map(|name| Choice::setting(&name, person.named(name.clone())));
        (!fold(name).contains(&fold(surname))).then(|| Problem::offering(say!(self.words, "which-name"), choices))
    }

    pub(super) fn offer_value(&self, slot: &str, shown: &str, edit: Edit) -> Problem {
        let text = say!(self.words, "ask-note-value", label = self.words.plain(label(slot)), value = shown);
        Problem::offering(text, [Choice::setting(self.words.plain("choice-note-it"), edit)])
    }

    /// "Lea und Tim Huber" are two registrations, and a known child's given name stands for the whole.
    fn hear_which_child(&self, facts: &[Fact], reading: &mut Reading) -> bool {
        let names: Vec<_> = stated!(facts, Name).take(2).collect();
        let first_then = |first: &str, next: &str| {
            vec![Proposal::of(Person::Child.named(first.to_owned())), Proposal::of(Edit::NextChild(next.to_owned()))]
        };
        match names[..] {
            [(first, _), (second, fact)] if fact.is(Role::Second) && !is_full(first) && is_full(second) => {
                let first = format!("{first} {}", names::surname(second));
                let choice = |first: &str, next: &str| Choice {
                    label: first.to_owned(),
                    action: Action::Set(first_then(first, next)),
                };
                reading.object(Problem::offering(
                    say!(self.words, "which-child-first"),
                    [choice(&first, second), choice(second, &first)],
                ));
            }
            [(first, _), (second, fact)]
                if fact.is(Role::Second)
                    && (is_full(first) || facts.has(Wish::Register))
                    && !facts.has(Wish::OfWriter) =>
            {
                reading.proposals.extend(first_then(first, second));
            }
            _ => {
                let is_called = |name: &&String| stated!(facts, Known).any(|(word, _)| *word == fold(given_name(name)));
                let is_new = facts.has(Wish::Sibling) || stated!(facts, Name).any(|(name, _)| is_full(name));
                let known = self.family().map(|record| &record.child.full_name).find(is_called).filter(|_| !is_new);
                return known.inspect(|name| reading.propose(Person::Child.named((*name).clone()))).is_some();
            }
        }
        true
    }

    /// The person whom the last of the `cues` before a name or number points to.
    fn cued(&self, roll: &Roll<'_>, cues: &[Fact], value: &Fact) -> Option<Person> {
        // Someone in an earlier sentence is no cue to who is being asked for.
        let is_over = |cue: &Fact| {
            roll.asked.and_then(Person::named_by).is_some()
                && cue.sentence < value.sentence
                && !value.is(Role::Labelled)
        };
        let cue = cues.iter().rfind(|cue| CUES.iter().any(|wish| cue.is_wish(*wish)) && !is_over(cue))?;
        let at_emergency =
            roll.asked.and_then(Person::of_slot) == Some(Person::Emergency) || cues.has(Wish::OfEmergency);
        let is_parent_known = self.name_of(Person::Parent).is_some_and(is_full) || !roll.is_open(Person::Parent);
        Some(match cue.value {
            Value::Wish(Wish::OfWriter) => Person::Parent,
            Value::Wish(Wish::OfEmergency) => Person::Emergency,
            // "die Mama von Ronja Steiger"
            Value::Wish(Wish::Adult) if value.is(Role::Child) && !at_emergency => Person::Child,
            Value::Wish(Wish::Adult) if self.draft.child.is_none() && cues.has(Wish::Sibling) => Person::Child,
            Value::Wish(Wish::Adult) if at_emergency || (is_parent_known && roll.asked != Some(slot::PARENT)) => {
                Person::Emergency
            }
            Value::Wish(Wish::Adult) => Person::Parent,
            // "Sie heisst", "die Oma des Kindes": about whoever is being asked for.
            _ if at_emergency && !(cue.is_wish(Wish::OfChild) && roll.facts.has(Wish::Wrong)) => Person::Emergency,
            _ => Person::Child,
        })
    }

    /// The one with the same given name, or "Pieter Keller" for "Peter Keller".
    fn namesake(&self, name: &str) -> Option<Person> {
        let is_alike = |known: &str| {
            fold(given_name(known)) == fold(given_name(name)) || strsim::osa_distance(&fold(known), &fold(name)) == 1
        };
        Person::ALL.into_iter().find(|person| self.name_of(*person).is_some_and(is_alike))
    }

    /// The person whose known name this is: as it stands, shortened or reordered.
    fn named_again(&self, roll: &Roll<'_>, fact: &Fact) -> Option<Person> {
        let (name, asked, is_first) =
            (fact.quote.as_str(), roll.asked.and_then(Person::named_by), roll.given.is_empty());
        // A contact card, or a signature, repeats a name that is known.
        let repeated = Person::ALL
            .into_iter()
            .find(|person| self.name_of(*person).is_some_and(|known| is_full(known) && fold(known) == fold(name)));
        if repeated.is_some() && !fact.is(Role::Announced) && (asked.is_none() || !is_first) {
            return repeated;
        }
        // "She is just called Rita Koch" shortens the name that holds it.
        let holds = |person: &Person| {
            is_full(name)
                && self.name_of(*person).is_some_and(|known| fold(known).ends_with(&format!(" {}", fold(name))))
        };
        if let Some(person) = Person::ALL.into_iter().find(holds)
            && asked.is_none()
        {
            return Some(person);
        }
        let is_reordered =
            |(_, name): &(Person, &str)| is_full(name) && reordered(name, fact).is_some_and(|new| new != *name);
        let given = roll.given.iter().map(|(person, name)| (*person, name.as_str()));
        let known = Person::ALL.into_iter().filter_map(|person| Some((person, self.name_of(person)?)));
        given.chain(known.filter(|_| asked.is_none())).find(is_reordered).map(|(person, _)| person)
    }

    fn owner(&self, roll: &Roll<'_>, at: usize) -> Option<Person> {
        let (facts, fact, name) = (roll.facts, &roll.facts[at], roll.facts[at].quote.as_str());
        let (asked, is_first) = (roll.asked.and_then(Person::named_by), roll.given.is_empty());
        if let Some(person) = self.named_again(roll, fact) {
            return Some(person);
        }
        // A signature is the parent's, and an answer only to the question for their name.
        if fact.is(Role::Signature)
            && (asked.is_none() || facts[..at].iter().any(|other| other.value.kind() != Kind::Known))
        {
            let is_wanted =
                is_full(name) && !self.name_of(Person::Parent).is_some_and(is_full) && roll.is_open(Person::Parent);
            return is_wanted.then_some(Person::Parent);
        }
        let corrects = facts.has(Wish::Wrong) || facts.iter().any(|other| other.refused);
        let (cues, corrected) = (roll.leading_to(at), self.namesake(name).filter(|_| corrects && is_full(name)));
        let cued = self.cued(roll, cues, fact).or(corrected);
        let opens = (roll.asked.is_none() && self.draft.child.is_none() && roll.is_open(Person::Child))
            .then_some(Person::Child);
        let refused = Person::ALL.into_iter().find(|person| self.refused_part(facts, *person).is_some());
        if fact.is(Role::Announced) {
            let last = roll.given.last().map(|(person, _)| *person).filter(|_| part_of_name(fact).is_some());
            return cued
                .or(last)
                .or(asked.filter(|asked| roll.is_open(*asked)))
                .or(self.namesake(name))
                .or(refused)
                .or(opens);
        }
        if let Some(asked) = asked
            && is_first
        {
            // Only a cue in its own part takes a name away from the open question.
            let own = &cues[cues.partition_point(|cue| cue.part < fact.part)..];
            let is_answer =
                is_full(name) || facts.iter().filter(|other| other.value.kind() == Kind::Unknown).count() <= 1;
            return is_answer
                .then(|| self.cued(roll, own, fact).or(corrected).filter(|_| is_full(name)).unwrap_or(asked));
        }
        if !is_full(name) {
            // "Matteo, with two t"
            let is_respelt = |person: &Person| {
                let mut words = self.name_of(*person).into_iter().flat_map(str::split_whitespace);
                facts.has(Wish::Wrong) && words.any(|word| strsim::osa_distance(&fold(word), &fold(name)) == 1)
            };
            // "nicht Keller, sondern Kehler". Two lone words that answer may be "Keller, Mia", and are offered as typed.
            return refused.or(Person::ALL.into_iter().find(is_respelt)).or(asked.filter(|asked| {
                roll.is_open(*asked) && roll.owners.last().is_some_and(|(last, _)| facts[*last].distance_to(fact) == 2)
            }));
        }
        let details_follow =
            facts[at + 1..].iter().any(|next| DETAILS.contains(&next.value.kind()) && next.distance_to(fact) <= 8);
        let is_missing = |person: &Person| {
            (!self.name_of(*person).is_some_and(is_full) || Some(*person) == asked) && roll.is_open(*person)
        };
        // Two names with nothing between them are a signature's name and job, not two people.
        let is_job = !is_first
            && cues.iter().all(|cue| cue.value.kind() == Kind::Known)
            && roll.owners.last().is_some_and(|(last, _)| facts[*last].sentence < fact.sentence);
        match Person::ALL.into_iter().find(is_missing) {
            _ if cued.is_some() => cued,
            _ if opens.is_some()
                && is_first
                && self.original().is_none()
                && (self.family().next().is_some()
                    || facts.iter().any(|other| other.is_wish(Wish::Register) && other.sentence == fact.sentence)) =>
            {
                opens
            }
            _ if is_job => None,
            Some(Person::Child) if details_follow => facts.names(&[Kind::Birthday]).then_some(Person::Child),
            Some(Person::Emergency) if details_follow => facts.names(&[Kind::Phone]).then_some(Person::Emergency),
            Some(Person::Parent) if details_follow => Some(Person::Parent),
            _ if asked.is_some() => asked.filter(|asked| !details_follow || roll.is_open(*asked)),
            _ if corrects || matches!(roll.asked, Some(slot::CONFIRM | slot::EMERGENCY_PHONE)) => {
                self.namesake(name).or(roll.asked.and_then(Person::of_slot).filter(|_| details_follow))
            }
            _ => None,
        }
    }

    /// Adds a name to what the message has said of that person so far.
    fn give(&self, roll: &mut Roll<'_>, fact: &Fact, person: Person, reading: &mut Reading) {
        let name = &fact.quote;
        let earlier = roll.given.iter().position(|(other, _)| *other == person).map(|at| roll.given.remove(at).1);
        let whole = match earlier {
            // "Köhler, nicht Keller, also Mia Köhler"
            Some(first) if is_full(name) && fold(name).contains(&fold(&first)) => Some(name.clone()),
            // "Vorname: Mia, Nachname: Muster"
            Some(first) if !is_full(&first) && (part_of_name(fact) == Some(Role::Given)) => {
                Some(format!("{name} {first}"))
            }
            Some(first)
                if !is_full(&first)
                    && ((part_of_name(fact) == Some(Role::Surname)) || (fact.is(Role::Labelled) && !is_full(name))) =>
            {
                Some(format!("{first} {name}"))
            }
            // "Giulia und Marco Rossi"
            Some(first) if is_full(name) && !is_full(&first) && fact.is(Role::Second) => {
                let first = format!("{first} {}", names::surname(name));
                return self.propose_two(reading, person, [first, name.clone()], roll.facts);
            }
            Some(first) if is_full(name) && is_full(&first) => {
                return self.propose_two(reading, person, [first, name.clone()], roll.facts);
            }
            Some(first) if is_full(&first) => Some(reordered(&first, fact).unwrap_or(first)),
            Some(_) if !is_full(name) => None,
            _ => self.merged(roll.facts, fact, person),
        };
        roll.given.extend(whole.map(|name| (person, name)));
    }

    fn propose_two(&self, reading: &mut Reading, person: Person, names: [String; 2], facts: &[Fact]) {
        match person {
            Person::Parent => self.propose_pair(reading, (Edit::Parent, Second::named), names.into_iter(), facts),
            _ => self.propose_one(reading, person.setter(), names.into_iter()),
        }
    }

    /// The word of a person's name that the message calls wrong.
    fn refused_part(&self, facts: &[Fact], person: Person) -> Option<&str> {
        let is_refused = |part: &&str| named!(facts, Known).any(|(word, fact)| fact.refused && *word == fold(part));
        self.name_of(person)?.split(' ').find(is_refused)
    }

    /// A single word completes or corrects the name so far.
    fn merged(&self, facts: &[Fact], fact: &Fact, person: Person) -> Option<String> {
        let name = names::tidy(&fact.quote);
        let Some(known) = self.name_of(person) else {
            return Some(
                self.draft
                    .surname
                    .as_ref()
                    .filter(|_| !is_full(&name))
                    .map_or(name.clone(), |surname| format!("{name} {surname}")),
            );
        };
        let (first, is_surname) = (given_name(known), part_of_name(fact) == Some(Role::Surname));
        let has_first = fold(given_name(&name)) == fold(first);
        if !is_full(known) {
            if fold(names::surname(known)) == fold(&name) && known.contains(' ') {
                return Some(known.to_owned());
            }
            let completes = !has_first
                && !(part_of_name(fact) == Some(Role::Given))
                && (is_surname || !is_full(&name))
                && !facts.has(Wish::Corrects)
                && self.refused_part(facts, person).is_none();
            return Some(if completes {
                format!("{known} {}", with_particle_as_typed(&name, &fact.quote))
            } else {
                name
            });
        }
        if is_full(&name) && (!is_surname || has_first) {
            return Some(name);
        }
        if let Some(name) = reordered(known, fact) {
            return Some(name);
        }
        let is_new = !format!(" {} ", fold(known)).contains(&format!(" {} ", fold(&name)));
        let is_close = |part: &&str| {
            strsim::osa_distance(&fold(part), &fold(&name)) <= 2 && facts.has_any(&[Wish::Wrong, Wish::Corrects])
        };
        match self.refused_part(facts, person) {
            Some(part) => Some(known.replacen(part, &name, 1)),
            None if is_surname => Some(format!("{} {name}", known.rsplit_once(' ').map_or(first, |(given, _)| given))),
            None if part_of_name(fact) == Some(Role::Given) => Some(known.replacen(first, &name, 1)),
            None if is_new && facts.has_any(&[Wish::Wrong, Wish::Corrects]) => {
                Some(known.replacen(known.split(' ').find(is_close).unwrap_or(first), &name, 1))
            }
            // "Mia freut sich" changes no name, and another given name alone is another person.
            None => (is_new && person == Person::Emergency && self.draft.revisit.is_some()).then_some(name),
        }
    }

    fn hear_phones(&self, roll: &Roll<'_>, reading: &mut Reading) {
        let (facts, mut numbers) = (roll.facts, Vec::new());
        let contact = self.name_of(Person::Emergency).map(|name| fold(given_name(name)));
        for (at, fact) in
            facts.iter().enumerate().filter(|(_, fact)| fact.value.kind() == Kind::Phone && !fact.refused).take(12)
        {
            let is_adult = |person: &Person| *person != Person::Child;
            let named = roll.owners.iter().rfind(|(name, person)| *name < at && is_adult(person));
            let cued = self.cued(roll, &facts[named.map_or(0, |(name, _)| *name)..at], fact).filter(is_adult);
            let is_contact_named = stated!(facts[..at], Known).any(|(word, _)| Some(word) == contact.as_ref());
            let by_step = roll.asked.and_then(Person::of_slot).filter(is_adult).or(self
                .draft
                .phone
                .is_none()
                .then_some(Person::Parent));
            let (number, set) = (fact.quote.clone(), || Some(fact.quote.clone()));
            match cued
                .or(named.map(|(_, person)| *person))
                .or(is_contact_named.then_some(Person::Emergency))
                .or(by_step)
            {
                // "meine Nummer im Geschäft" is a second one.
                Some(Person::Parent)
                    if self.draft.phone.is_some()
                        && roll.asked.and_then(Person::of_slot) == Some(Person::Emergency)
                        && !facts.has_any(&[Wish::Wrong, Wish::Rather])
                        && Phone::parse(&number) != self.draft.phone =>
                {
                    reading.propose(Edit::Second(Some(Second::at_phone(number))));
                }
                // A further contact must not take the first one's place unasked.
                Some(Person::Emergency) if self.draft.emergency_phone.is_some() && facts.has(Wish::Also) => {
                    reading.object(self.offer_value(slot::EMERGENCY_PHONE, &number, Edit::EmergencyPhone(set())));
                }
                Some(person) => numbers.push((person, number)),
                None if self.draft.emergency_phone.is_none() || Phone::parse(&number).is_none() => {
                    numbers.push((Person::Parent, number))
                }
                None => {
                    let own = Choice::setting(self.words.plain("choice-my-phone"), Edit::Phone(set()));
                    let theirs =
                        Choice::setting(self.words.plain(label(slot::EMERGENCY_PHONE)), Edit::EmergencyPhone(set()));
                    reading.object(Problem::offering(say!(self.words, "whose-phone"), [own, theirs]));
                }
            }
        }
        let (own, theirs): (Vec<_>, Vec<_>) = numbers.into_iter().partition(|(person, _)| *person == Person::Parent);
        self.propose_pair(reading, (Edit::Phone, Second::at_phone), own.into_iter().map(|(_, number)| number), facts);
        self.propose_one(reading, Edit::EmergencyPhone, theirs.into_iter().map(|(_, number)| number));
    }
}
