//! Tells an answer from a value that is only mentioned: a brother's birthday, the old address, the office's number.
//!
//! Clauses that are plainly about something else are set aside before reading. A value that stands among words which no
//! reader can explain is put to the parent as a question.

use itertools::Itertools;

use super::{Registration, questions::label, read::Reader, slot};
use crate::{
    form::{Choice, Problem},
    language::{Span, Utterance, fold, say},
};

/// The words that go with giving an answer.
const FRAMING: [&str; 23] = [
    "answering",
    "choosing",
    "polite",
    "filler",
    "greeting",
    "yes",
    "whose",
    "relation",
    "name_label",
    "contact_label",
    "birth",
    "register",
    "playgroup",
    "request",
    "wrong",
    "rather",
    "field",
    "title",
    "street_label",
    "postal_label",
    "city_label",
    "the_child",
    "name_glue",
];

/// Clauses, cut again before "but".
pub(super) fn parts(u: &Utterance<'_>) -> Vec<Span> {
    let cut = |clause: Span| {
        let turns = u.hits_in("but", clause.clone()).map(|hit| hit.span.start).collect_vec();
        [clause.start]
            .into_iter()
            .chain(turns)
            .chain([clause.end])
            .tuple_windows()
            .map(|(start, end)| start..end)
            .collect_vec()
    };
    u.clauses(u.all()).into_iter().flat_map(cut).collect()
}

impl Registration<'_> {
    pub(super) fn set_asides_aside(&self, r: &mut Reader<'_>) {
        let u = r.u;
        // Where a person is asked for or corrected, a grandmother or a neighbour is the point.
        let wants_people = matches!(r.asked, slot::PARENT | slot::EMERGENCY | slot::EMERGENCY_PHONE)
            || u.hits("whose").any(|hit| hit.value == slot::EMERGENCY);
        for part in parts(u) {
            let has = |list: &str| u.has_in(list, part.clone());
            let of_another = has("sibling") || u.hits_in("relation", part.clone()).any(|hit| hit.value == "adult");
            let is_asked_for = has("register")
                || has("attends") && has("sibling") && !has("attended")
                || (has("name_label") && r.asked.is_empty());
            let introduces = u.hits_in("whose", part.clone()).any(|hit| hit.value == slot::PARENT);
            if (has("elsewhere")
                || (of_another
                    && !wants_people
                    && !introduces
                    && !(r.asked == "confirm"
                        && (u.has("wrong") || u.has("rather") || u.all().any(|i| u.tokens[i].is_number)))))
                && !is_asked_for
                && !has("health")
            {
                r.taken.take(part);
            }
        }
    }

    pub(super) fn question_doubtful(&self, r: &mut Reader<'_>) {
        let (u, child, parts) = (r.u, fold(&self.given_name()), parts(r.u));
        let is_foreign = |i: &usize| {
            u.tokens[*i].is_word
                && !r.taken.has(*i)
                && !u.is_function_word(*i)
                && u.word(*i) != child
                && !FRAMING.iter().any(|list| u.within(list, *i))
        };
        let doubtful = |(slot, at): &&(&str, usize)| {
            let part = parts.iter().find(|part| part.contains(at)).cloned().unwrap_or_default();
            let foreign = part.clone().filter(is_foreign).count();
            let is_expected = slot.split('.').next() == r.asked.split('.').next()
                || u.has_in("field", part.clone())
                || u.has_in("contact_label", part.clone());
            let is_alone = |besides: &str| {
                u.all().all(|i| !u.tokens[i].is_word || r.taken.has(i) || u.within(besides, i) || u.within("polite", i))
            };
            match *slot {
                _ if u
                    .hits_in("negation", part.start..*at)
                    .any(|hit| !r.taken.has(hit.span.start) && !u.within("no", hit.span.start)) =>
                {
                    true
                }
                slot::CHILD if u.has_in("register", part.clone()) => false,
                slot::BORN => foreign > if u.has_in("birth", part) { 3 } else { 0 },
                // Any word could be a village, and 2026 is a postal code too.
                slot::CITY
                    if !r.reading.proposes(slot::POSTAL_CODE)
                        && !r.reading.proposes(slot::STREET)
                        && !u.has_in("field", part.clone()) =>
                {
                    !is_alone("town_lead")
                }
                slot::POSTAL_CODE
                    if u.word(*at).starts_with("20") && !u.is(at + 1, |t| t.capitalised) && !u.has("postal_label") =>
                {
                    !is_alone("town_lead")
                }
                slot::EMAIL => foreign > 1 + usize::from(is_expected),
                // "Gartenweg 15, sorry, 51"
                slot::STREET | slot::POSTAL_CODE
                    if u.all().any(|i| u.tokens[i].is_number && !r.taken.has(i) && !u.is_negated(i)) =>
                {
                    true
                }
                slot::POSTAL_CODE => foreign > 0,
                _ => foreign > usize::from(is_expected),
            }
        };
        for slot in r.sources.iter().filter(doubtful).map(|(slot, _)| *slot).collect_vec() {
            let Some(at) = r.reading.proposals.iter().position(|(own, _)| own == slot) else { continue };
            let (_, value) = r.reading.proposals.remove(at);
            let shown = value.as_str().unwrap_or_default();
            let shown = shown.parse().map_or_else(|_| shown.to_owned(), |date| self.words.date(date));
            let text = say!(self.words, "ask-note-value", label = self.words.plain(label(slot)), value = shown);
            r.reading
                .problems
                .push(Problem::offering(text, [Choice::setting(self.words.plain("choice-note-it"), slot, value)]));
            r.reading.proposals.retain(|(other, _)| other != slot::CITY || slot != slot::POSTAL_CODE);
        }
    }
}
