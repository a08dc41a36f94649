//! Names, and whose they are.

use super::{Registration, draft::full, read::Reader, read_contacts::Details, slot};
use crate::{
    form::{Choice, Problem},
    language::{
        Utterance, fold,
        names::{self, Name},
        say,
    },
};

const PEOPLE: [&str; 3] = [slot::CHILD, slot::PARENT, slot::EMERGENCY];

pub(super) fn person_of(slot: &str) -> Option<&'static str> {
    PEOPLE.into_iter().find(|person| slot.split('.').next() == person.split('.').next())
}

impl Registration<'_> {
    fn name_of(&self, person: &str) -> &Option<String> {
        match person {
            slot::CHILD => &self.draft.child,
            slot::PARENT => &self.draft.parent,
            _ => &self.draft.emergency,
        }
    }

    /// "Mias" or "Mia's", of someone who is known.
    pub(super) fn is_genitive(&self, word: &str) -> bool {
        let known = PEOPLE.into_iter().filter_map(|person| self.name_of(person).as_deref());
        known.map(|name| fold(names::given_name(name))).any(|name| matches!(word.strip_prefix(&name), Some("s" | "'s")))
    }

    pub(super) fn propose_one(&self, r: &mut Reader<'_>, slot: &str, values: Vec<String>) {
        match &values[..] {
            [] => {}
            [only] => r.reading.propose(slot, only),
            _ => {
                let choices = values.iter().take(4).map(|value| Choice::setting(value, slot, value));
                r.reading.problems.push(Problem::offering(say!(self.words, "which-one"), choices));
            }
        }
    }

    /// The person whom the last cue before token `i`, in the same line or the one before, points to.
    pub(super) fn cued(&self, r: &Reader<'_>, i: usize, since: usize) -> Option<&'static str> {
        let u = r.u;
        let cues = u.hits_in("whose", since..i).chain(u.hits_in("relation", since..i)).filter(|hit| {
            // Neither the "Kind" of "Kind regards" nor someone in an earlier sentence is a cue to who is being asked for.
            let is_over = PEOPLE.contains(&r.asked)
                && (hit.span.end + 1..i)
                    .any(|at| matches!(u.word(at), "." | "!") && u.sentences().iter().any(|own| own.end == at + 1));
            !is_over
                && !u.within("polite", hit.span.start)
                && !r.taken.has(hit.span.start)
                && u.before("like", u.skip_back("article", hit.span.start)).is_none()
        });
        let explicit_emergency = u.hits_in("whose", since..i).any(|hit| hit.value == slot::EMERGENCY);
        let cue = cues.max_by_key(|hit| (hit.span.end, hit.span.len()))?;
        let at_emergency = r.asked.starts_with("emergency") || explicit_emergency;
        let parent_known = full(&self.draft.parent).is_some() || r.reading.proposes(slot::PARENT);
        match cue.value {
            // "Sie heisst", "her name is": whoever is being asked about.
            "they" if at_emergency => Some(slot::EMERGENCY),
            // "die Mama von Ronja Steiger"
            "adult" if u.at("of", cue.span.end).is_some_and(|of| u.skip("name_glue", of.span.end) == i) => {
                Some(slot::CHILD)
            }
            "adult" if r.asked.is_empty() && u.within("sibling", cue.span.start) => Some(slot::CHILD),
            "they" => Some(slot::CHILD),
            "adult" if at_emergency || (parent_known && r.asked != slot::PARENT) => Some(slot::EMERGENCY),
            "adult" => Some(slot::PARENT),
            // "die Oma des Kindes, Rosa Keller"
            slot::CHILD if at_emergency && !u.has("wrong") => Some(slot::EMERGENCY),
            person => person_of(person),
        }
    }

    pub(super) fn read_people(&self, r: &mut Reader<'_>, details: Details) {
        let u = r.u;
        // "Mias Götti", "Peter's number" and "Christmas Eve" are nobody's name.
        let owns = |i: &usize| {
            self.is_genitive(u.word(*i))
                && (!u.is(i + 1, |t| t.capitalised) || u.is_common(i + 1) || names::is_cue(u, i + 1))
        };
        let mut unnamed = r.taken.clone();
        u.all().filter(owns).for_each(|i| unnamed.take(i..i + 1));
        u.hits("holiday").filter(|hit| hit.span.len() > 1).for_each(|hit| unnamed.take(hit.span.clone()));
        let found = names::find(u, &unnamed);
        if self.draft.child.is_none() && self.read_which_child(r, &found) {
            return;
        }
        let mut owners: Vec<(usize, &str)> = Vec::new();
        let mut given: Vec<(&str, String)> = Vec::new();
        let mut since = 0;
        for name in &found {
            let text = u.raw(name.span.clone());
            let person = self.owner(r, name, since, &given, !details.phones.is_empty());
            since = name.span.end;
            if person.is_none() && r.asked == "confirm" && is_part(u, name, "surname") {
                r.reading.problems.push(self.ask_whose_surname(u, name));
            }
            let Some(person) = person.filter(|_| !r.is_hedged(name.span.start)) else { continue };
            owners.push((name.span.start, person));
            r.sources.push((person, name.span.start));
            r.taken.take(name.span.clone());
            let earlier = given.iter().position(|(other, _)| *other == person).map(|at| given.remove(at).1);
            match (earlier, self.merged(u, name, person)) {
                // "Köhler, nicht Keller, also Mia Köhler"
                (Some(first), _) if names::is_full(text) && fold(text).contains(&fold(&first)) => {
                    given.push((person, text.to_owned()))
                }
                // "Vorname: Mia, Nachname: Muster"
                (Some(first), _) if !names::is_full(&first) && is_part(u, name, "given") => {
                    given.push((person, format!("{text} {first}")))
                }
                (Some(first), _)
                    if !names::is_full(&first)
                        && (is_part(u, name, "surname")
                            || (is_part(u, name, "other") && u.word_before(name.span.start) == ":")) =>
                {
                    given.push((person, format!("{first} {text}")))
                }
                (Some(first), _) if names::is_full(text) && names::is_full(&first) && fold(&first) != fold(text) => {
                    self.propose_one(r, person, vec![first, text.to_owned()]);
                }
                (Some(first), _) if names::is_full(&first) => given.push((person, first)),
                (Some(_), _) if !names::is_full(text) => {}
                (_, merged) => given.extend(merged.map(|merged| (person, merged))),
            }
        }
        given.into_iter().for_each(|(person, name)| r.reading.propose(person, name));
        self.give_out_phones(r, &details.phones, &owners);
        if r.asked == slot::EMERGENCY
            && r.reading.is_empty()
            && !r.reading.asks
            && u.has("relation")
            && !u.has("negation")
            && !u.has("hedge")
        {
            r.reading.problems.push(say!(self.words, "emergency-needs-name").into());
        }
    }

    fn ask_whose_surname(&self, u: &Utterance<'_>, name: &Name) -> Problem {
        let choices = PEOPLE.into_iter().filter_map(|person| {
            let renamed = self.merged(u, name, person)?;
            Some(Choice::setting(&renamed, person, &renamed))
        });
        Problem::offering(say!(self.words, "whose-surname"), choices)
    }

    /// "Lea und Tim Huber" are two registrations, and a known child's given name stands for the whole.
    fn read_which_child(&self, r: &mut Reader<'_>, found: &[Name]) -> bool {
        let u = r.u;
        let Some(full) = found.iter().map(|name| &name.span).find(|span| span.len() > 1) else {
            let named =
                |name: &&String| u.all().any(|i| u.word(i) == fold(names::given_name(name))) && !u.has("sibling");
            let known = self.family().map(|record| &record.child.full_name).find(named);
            return known.inspect(|name| r.reading.propose(slot::CHILD, name)).is_some();
        };
        let other = full.start.wrapping_sub(2);
        let two = u.before("conjunction", full.start).is_some()
            && u.is(other, |t| t.capitalised)
            && !u.is_common(other)
            && !u.is(other.wrapping_sub(1), |t| {
                t.capitalised && found.iter().any(|name| name.span.contains(&(other - 1)))
            });
        if two {
            let names = [
                format!("{} {}", u.raw(other..other + 1), u.raw(full.start + 1..full.end)),
                u.raw(full.clone()).to_owned(),
            ];
            r.reading.problems.push(Problem::offering(
                say!(self.words, "which-child-first"),
                names.map(|name| Choice::setting(&name, slot::CHILD, &name)),
            ));
        }
        two
    }

    fn owner(
        &self,
        r: &Reader<'_>,
        name: &Name,
        since: usize,
        given: &[(&str, String)],
        has_phone: bool,
    ) -> Option<&'static str> {
        let (u, span) = (r.u, &name.span);
        let text = u.raw(span.clone());
        let is_open = |person: &&str| !given.iter().any(|(other, name)| other == person && names::is_full(name));
        let asked = PEOPLE.into_iter().find(|person| *person == r.asked);
        // A contact card, or a signature, repeats a name that is known.
        let repeated =
            PEOPLE.into_iter().find(|person| full(self.name_of(person)).is_some_and(|known| fold(known) == fold(text)));
        if repeated.is_some() && !name.announced && (asked.is_none() || !given.is_empty()) {
            return repeated;
        }
        // A signature is the parent's, and an answer only to the question for their name.
        if u.hits_in("sign_off", span.start.saturating_sub(5)..span.start)
            .any(|hit| (hit.span.end..span.start).all(|i| u.tokens[i].is_sign()))
            && (since > 0 || !r.reading.is_empty() || !u.is_only_in("polite", 0..span.start) || asked.is_none())
        {
            return (names::is_full(text) && full(&self.draft.parent).is_none())
                .then_some(slot::PARENT)
                .filter(is_open);
        }
        // The same given name, or "Pieter Keller" for "Peter Keller".
        let sharing = |person: &&str| {
            self.name_of(person).as_deref().is_some_and(|known| {
                fold(names::given_name(known)) == u.word(span.start)
                    || strsim::osa_distance(&fold(known), &fold(text)) == 1
            })
        };
        let corrected = PEOPLE.into_iter().find(sharing).filter(|_| span.len() > 1 && (u.has("not") || u.has("wrong")));
        let cued = self.cued(r, span.start, since).or(corrected);
        if name.announced {
            let last = given
                .last()
                .and_then(|(person, _)| person_of(person))
                .filter(|_| is_part(u, name, "given") || is_part(u, name, "surname"));
            let opening =
                (r.asked.is_empty() && u.has("register") && self.draft.child.is_none()).then_some(slot::CHILD);
            return cued
                .or(last)
                .or(asked.filter(is_open))
                .or_else(|| PEOPLE.into_iter().find(sharing))
                .or(opening.filter(is_open));
        }
        let details_follow = (span.end..span.end + 5).any(|i| r.taken.has(i)) && !r.reading.asks;
        let missing = |person: &&str| full(self.name_of(person)).is_none() || Some(*person) == asked;
        let next = PEOPLE.into_iter().filter(missing).find(is_open);
        match (asked, names::is_full(text)) {
            (Some(asked), is_full) if given.is_empty() => {
                // Only a cue in its own clause takes a name away from the open question.
                let clause = u.clauses(0..span.end).pop().unwrap_or_default();
                let cued = self.cued(r, span.start, clause.start).or(corrected);
                Some(cued.filter(|_| is_full).unwrap_or(asked)).filter(|_| is_full || r.taken.unexplained(u) <= 4)
            }
            (_, true) if cued.is_some() => cued,
            (_, true)
                if r.asked.is_empty()
                    && self.original().is_none()
                    && given.is_empty()
                    && u.sentences().into_iter().any(|own| own.contains(&span.start) && u.has_in("register", own)) =>
            {
                Some(slot::CHILD)
            }
            // Two names with nothing between them are a signature's name and job, not two people.
            (_, true)
                if !given.is_empty() && r.taken.is_free(since..span.start) && u.word_before(span.start) == "\n" =>
            {
                None
            }
            (_, true) if details_follow && next.is_some() => next.filter(|next| match *next {
                slot::CHILD => r.reading.proposes(slot::BORN),
                slot::EMERGENCY => has_phone,
                _ => true,
            }),
            (Some(asked), _) if !details_follow || is_open(&asked) => {
                Some(asked).filter(|_| names::is_full(text) || u.word_before(span.start) == ",")
            }
            // "nicht Keller, sondern Kehler"
            (_, false) if u.before("but", span.start).is_some() => {
                PEOPLE.into_iter().find(|person| self.negated_part(u, person).is_some())
            }
            (_, true) if u.has("wrong") || u.has("not") || r.asked == "confirm" || r.asked == slot::EMERGENCY_PHONE => {
                PEOPLE.into_iter().find(sharing).or(person_of(r.asked).filter(|_| details_follow))
            }
            _ => None,
        }
    }

    fn negated_part(&self, u: &Utterance<'_>, person: &str) -> Option<&str> {
        self.name_of(person)
            .as_ref()?
            .split(' ')
            .find(|part| u.all().any(|i| u.word(i) == fold(part) && u.is_negated(i)))
    }

    /// A single word completes or corrects the name so far.
    fn merged(&self, u: &Utterance<'_>, name: &Name, person: &str) -> Option<String> {
        let text = names::tidy(u.raw(name.span.clone()));
        let Some(known) = self.name_of(person) else { return Some(text) };
        let first = names::given_name(known);
        let is_surname = is_part(u, name, "surname") || u.within("name_particle", name.span.start);
        let replaced = self.negated_part(u, person);
        match (names::is_full(&text), names::is_full(known), replaced) {
            (_, false, None)
                if fold(names::given_name(&text)) != fold(first)
                    && !is_part(u, name, "given")
                    && (is_surname || !names::is_full(&text)) =>
            {
                Some(format!("{known} {text}"))
            }
            (true, ..) if !is_surname || fold(names::given_name(&text)) == fold(first) => Some(text),
            (_, true, Some(part)) => Some(known.replacen(part, &text, 1)),
            (_, true, None) if is_surname => {
                Some(format!("{} {text}", known.rsplit_once(' ').map_or(first, |(given, _)| given)))
            }
            (_, true, None) if is_part(u, name, "given") || (u.has("wrong") && !known.contains(&text)) => {
                Some(known.replacen(first, &text, 1))
            }
            // "Mia freut sich" changes no name, and another given name alone is another person.
            (_, true, None) => {
                (!fold(known).contains(&fold(&text)) && person == slot::EMERGENCY && self.draft.revisit.is_some())
                    .then_some(text)
            }
            _ => Some(text),
        }
    }
}

/// A label such as "Nachname:" says which part of a name this is.
fn is_part(u: &Utterance<'_>, name: &Name, part: &str) -> bool {
    u.hits_in("name_label", name.span.start.saturating_sub(6)..name.span.start)
        .last()
        .is_some_and(|hit| hit.value == part)
}
