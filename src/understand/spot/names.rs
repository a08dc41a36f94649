//! People's names. A run of unknown words is a name only where the message sets it apart.

use super::Mention;
use crate::{
    language::{
        Language, Span, fold,
        names::{given_name, is_full},
    },
    understand::{
        Cue, Focus, Kind, Role, Value,
        utterance::{Cover, Utterance},
    },
};

/// Its words say what a name is for, and so are no part of it.
pub(super) fn is_cue(u: &Utterance<'_>, i: usize) -> bool {
    use Cue::*;
    let cues = [
        NoName,
        Birth,
        Whose,
        Relation,
        NameLabel,
        ContactLabel,
        PostalLabel,
        Register,
        Withdraw,
        Polite,
        Greeting,
        Title,
    ];
    u.within_any(&cues, i)
}

struct Finder<'a> {
    u: &'a Utterance<'a>,
    covered: &'a Cover,
    /// Values that may be a surname instead: "Nora Montag".
    soft: &'a Cover,
    /// The people who have been named already.
    known: &'a [String],
}

pub(super) fn find(u: &Utterance<'_>, covered: &Cover, soft: &Cover, known: &[String]) -> Vec<Mention> {
    if u.text.contains(['{', '}']) || u.text.contains("</") {
        return Vec::new();
    }
    let (finder, mut found, mut i) = (Finder { u, covered, soft, known }, Vec::new(), 0);
    while i < u.len() {
        if !finder.is_free(i) || !finder.begins_name(i) {
            i += 1;
            continue;
        }
        let mut end = i + 1;
        while let Some(longer) = finder.extended(i..end) {
            end = longer;
        }
        found.extend(finder.name(i..end));
        i = end;
    }
    found
}

/// A short answer to the question for a name, which may be made of everyday words: "Jin He", "von Arx".
pub(super) fn whole(u: &Utterance<'_>, focus: &Focus) -> Option<Mention> {
    use Cue::*;
    let (first, last) = (u.tokens.first()?, u.len() - 1);
    let is_telling = |i: usize| {
        u.tokens[i].is_word
            && !u.within_any(&[Relation, Negation, Whose, NameLabel, Hesitation, Hedge, Title, Same, Also], i)
    };
    if !focus.asks_for(Kind::Name)
        || !(1..=2).contains(&last)
        || !u.all().all(is_telling)
        || u.all().all(|i| u.is_common(i))
    {
        return None;
    }
    let is_surname = focus.people.iter().any(|name| !is_full(name)) && u.skip(NameParticle, 0) == last;
    let is_spoken_to = is_cue(u, 0) || u.within_any(&[Filler, Yes, No, Glue], 0) || u.is_function_word(0);
    let is_titled = first.capitalised
        && u.tokens[last].capitalised
        && ((last == 2 && u.tokens[1].hyphenated && !u.within(ContactLabel, 0)) || (last == 1 && !is_spoken_to));
    (is_surname || is_titled).then(|| Mention::new(Value::Name(u.raw(u.all()).to_owned()), u.all()))
}

impl Finder<'_> {
    fn is_free(&self, i: usize) -> bool {
        self.u.is(i, |t| t.is_word) && !self.covered.has(i) && !self.soft.has(i)
    }

    fn is_chatter(&self, i: usize) -> bool {
        self.u.within_any(&[Cue::Filler, Cue::Hesitation, Cue::Yes, Cue::No, Cue::Decline, Cue::Health], i)
    }

    fn is_unknown(&self, i: usize) -> bool {
        use Cue::*;
        let is_listed = self.u.within_any(&[Also, Only, Rather, Both, EveryDay, Wrong, Adding, Meant, Slip, Same], i);
        self.is_free(i)
            && !self.u.is_common(i)
            && !is_cue(self.u, i)
            && !self.is_chatter(i)
            && !is_listed
            && (self.is_capitalised(i) || self.u.number(i).is_none())
    }

    fn is_capitalised(&self, i: usize) -> bool {
        self.u.is(i, |t| t.capitalised)
    }

    fn begins_name(&self, i: usize) -> bool {
        let u = self.u;
        if self.is_unknown(i) {
            // In "mir möchted de Nino Caduff" the name begins with the capitals.
            let next = u.skip(Cue::NameParticle, i + 1);
            let leads_up = self.is_capitalised(next) && self.is_capitalised(next + 1);
            return self.is_capitalised(i) || u.within(Cue::NameParticle, i) || !leads_up;
        }
        if is_introduced(u, i) && self.is_unknown(i + 1) {
            return true;
        }
        // "Ja-eun Kim"
        if self.is_capitalised(i)
            && u.is(i + 1, |t| t.hyphenated)
            && self.is_unknown(i + 2)
            && self.is_capitalised(i + 2)
            && u.word(i).len() <= 3
            && !u.within(Cue::ContactLabel, i)
        {
            return true;
        }
        if is_cue(u, i) || !self.is_unknown(i + 1) {
            return false;
        }
        // "Will Meier", "An Nguyen": an everyday word opens a name if it is capitalised and a name follows.
        let has_capitals = self.is_capitalised(i) && self.is_capitalised(i + 1);
        // Within an English sentence, only names have capitals.
        let stands_out = u.language == Language::English && u.is(i.wrapping_sub(1), |t| t.is_word && !t.capitalised);
        if u.within(Cue::AlsoAName, i) {
            // In "sign up: max okafor" the announcement has to do the work of the capitals.
            has_capitals || (announcement_before(u, i) && !u.is_function_word(i))
        } else {
            has_capitals && stands_out && !u.is_function_word(i)
        }
    }

    /// The end of the name with one more word, if it has one.
    fn extended(&self, name: Span) -> Option<usize> {
        let (u, next, is_single) = (self.u, name.end, name.len() == 1);
        let is_titled = |i: usize| self.is_capitalised(i) && self.is_capitalised(name.start);
        let is_plain = |i: usize| !u.is_function_word(i) && !self.is_chatter(i);
        let past_particles = u.skip(Cue::NameParticle, next);
        let is_last = !self.is_free(next + 1);
        if name.len() > 7 {
            return None;
        }
        if self.soft.has(next) {
            // In "Ab Mai möchte Sofia Mittwoch", Sofia has her surname already.
            if is_single && self.known.iter().any(|own| is_full(own) && fold(given_name(own)) == u.word(name.start)) {
                return None;
            }
            let is_surname =
                is_single || !(u.is_common(next) || u.within_any(&[Cue::Playgroup, Cue::BookingDay], next));
            return (is_surname && is_titled(next) && !self.covered.has(next)).then_some(next + 1);
        }
        if past_particles > next
            && (self.is_unknown(past_particles)
                || (self.is_free(past_particles)
                    && (is_titled(past_particles) || u.within(Cue::AlsoAName, past_particles))
                    && !is_cue(u, past_particles)))
        {
            return Some(past_particles + 1);
        }
        if u.word(next) == "." && (u.word(next - 1).len() == 1 || u.word(next - 1) == "st") && self.is_unknown(next + 1)
        {
            return Some(next + 2);
        }
        let labels = [Cue::Birth, Cue::NoName, Cue::ContactLabel, Cue::NameLabel, Cue::Register, Cue::Polite];
        let goes_on = self.is_free(next)
            && (u.tokens[next].hyphenated
                || (self.is_unknown(next) && (self.is_capitalised(next) || !self.is_capitalised(name.start) || is_single))
                // "Lia Kind": a capitalised noun right after a first name is a surname.
                || (is_single && is_titled(next) && is_plain(next) && !u.within_any(&labels, next))
                || (!is_single && is_last && is_titled(next) && is_plain(next) && !is_cue(u, next))
                || (u.within(Cue::AlsoAName, next) && (is_titled(next) || (is_single && is_last && !u.is_function_word(next)))));
        goes_on.then_some(next + 1)
    }

    /// The name in a run of words, if the message sets it apart.
    fn name(&self, run: Span) -> Option<Mention> {
        let (u, mut start, end) = (self.u, run.start, run.end);
        // In "mini Gspänli Ruth Frei" the first word says who she is, even if no list has it.
        let has_role = run.len() >= 3 && u.before(Cue::Possessive, start).is_some();
        let is_announced = has_role || announcement_before(u, start);
        if has_role {
            start = (start + 1..end - 1).find(|i| !u.tokens[*i].hyphenated).unwrap_or(end - 1);
            start = u.skip(Cue::Title, start).min(end - 1);
        }
        let is_edge = |i: usize| !self.is_free(i) || is_cue(u, i) || self.is_chatter(i);
        let before = u.skip_back(Cue::NameGlue, start).wrapping_sub(1);
        let opens = is_announced
            || is_edge(before)
            || u.within_any(
                &[Cue::Conjunction, Cue::But, Cue::Not, Cue::Meant, Cue::Sibling, Cue::Also, Cue::Request],
                before,
            );
        let closes = is_edge(end) || u.within(Cue::AfterName, end) || (is_announced && u.is_function_word(end));
        // Someone who writes capitals elsewhere would give a name one.
        let is_unmarked =
            !is_announced && !self.is_capitalised(start) && u.word_count() > end - start + 3 && u.has_capitals;
        // Anywhere in a sentence, "Mia Keller" stands out by its capitals.
        let is_titled = end - start >= 2
            && !u.is_common(start)
            && self.is_capitalised(start)
            && self.is_capitalised(end - 1)
            && u.has_lower_case_word;
        if !((opens && closes && !is_unmarked) || is_titled) || end - start > 7 || u.is(end, |t| t.is_number && t.glued)
        {
            return None;
        }
        // The kiss after a name is no initial.
        let is_kissed = end - start > 2 && u.word(end - 1) == "x" && !self.is_capitalised(end - 1);
        let span = start..end - usize::from(is_kissed);
        let name = Mention::new(Value::Name(u.raw(span.clone()).to_owned()), span);
        Some(Mention { roles: is_announced.then_some(Role::Announced).into_iter().collect(), ..name })
    }
}

/// In English, two words with capitals after "my name is" are the name, whatever else the first may mean.
pub(super) fn is_introduced(u: &Utterance<'_>, i: usize) -> bool {
    u.language == Language::English
        && (i..i + 2).all(|j| u.is(j, |t| t.capitalised))
        && u.before(Cue::NameLabel, u.skip_back(Cue::Is, i)).is_some()
        && !u.is_function_word(i)
        && !u.within_any(&[Cue::Title, Cue::Relation, Cue::NameGlue], i)
}

fn announcement_before(u: &Utterance<'_>, i: usize) -> bool {
    let mut at = u.skip_back(Cue::NameGlue, u.skip_back(Cue::Title, i - usize::from(u.word_before(i) == ".")));
    at -= usize::from(at > 0 && matches!(u.word_before(at), ":" | "," | "="));
    let at = u.skip_back(Cue::NameGlue, at);
    let copula = u.skip_back(Cue::Is, at);
    [Cue::NameLabel, Cue::Whose, Cue::Relation]
        .into_iter()
        .any(|list| u.before(list, at).is_some() || u.before(list, copula).is_some())
}

/// The words of names that are known already, also as "Mias" or "Mia's".
pub(super) fn known(u: &Utterance<'_>, people: &[String]) -> Vec<Mention> {
    let words: Vec<String> = people.iter().flat_map(|name| name.split_whitespace()).map(fold).collect();
    let known_at = |i: usize| {
        let word = words.iter().find(|word| matches!(u.word(i).strip_prefix(*word), Some("" | "s" | "'s")))?;
        (!u.is_function_word(i)).then(|| Mention::new(Value::Known(word.clone()), i..i + 1))
    };
    u.all().filter_map(known_at).collect()
}
