//! Tells an answer from a value that is only mentioned: a brother's birthday, the old address, the office's number.
//!
//! Clauses that are plainly about something else are set aside before reading. A value that stands among words which no
//! reader can explain is put to the parent as a question.

use itertools::Itertools;

use super::{Registration, questions::label, read::Reader, slot};
use crate::{
    form::{Choice, Problem},
    language::{Hit, Span, Utterance, contact, cut_before, fold, say},
};

/// The words that go with giving an answer.
const FRAMING: [&str; 26] = [
    "no_name",
    "unit",
    "workplace",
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

/// Clauses, cut again before "but", "because" and a bracket.
pub(super) fn parts(u: &Utterance<'_>) -> Vec<Span> {
    let turns = |i: usize| u.at("but", i).is_some() || u.at("because", i).is_some() || u.word(i) == "(";
    u.clauses(u.all()).into_iter().flat_map(|clause| cut_before(clause, turns)).collect()
}

impl Registration<'_> {
    pub(super) fn set_asides_aside(&self, r: &mut Reader<'_>) {
        let u = r.u;
        // Where a person is asked for or corrected, a grandmother or a neighbour is the point.
        let corrects =
            r.asked == "confirm" && (u.has("wrong") || u.has("rather") || u.tokens.iter().any(|t| t.is_number));
        let wants_people = corrects
            || matches!(r.asked, slot::PARENT | slot::EMERGENCY | slot::EMERGENCY_PHONE)
            || u.hits("whose").any(|hit| hit.value == slot::EMERGENCY);
        let is_only_phone =
            matches!(r.asked, slot::PHONE | slot::EMERGENCY_PHONE) && contact::phones(u, &r.taken).len() == 1;
        let (mut name_may_follow, emails) = (false, contact::emails(u));
        // The words within an email address say nothing.
        let is_said = |hit: &&Hit<'_>| !emails.iter().any(|(_, span)| span.contains(&hit.span.start));
        for part in parts(u) {
            let hits = |list: &'static str| u.hits_in(list, part.clone()).filter(is_said);
            let has = |list: &'static str| hits(list).next().is_some();
            let introduces = u.hits_in("whose", part.clone()).any(|hit| hit.value == slot::PARENT);
            let of_another =
                (has("sibling") || hits("relation").any(|hit| hit.value == "adult")) && !wants_people && !introduces;
            let is_asked_for = has("register")
                || has("health")
                || (has("attends") && has("sibling") && !has("attended"))
                || (has("name_label") && r.asked.is_empty());
            // "not my ex, Mark Dalton"
            let is_their_name = name_may_follow && u.tokens[part.clone()].iter().all(|t| t.capitalised || t.is_sign());
            let at_work = has("workplace") && !is_only_phone;
            // A colleague may well be the emergency contact.
            let elsewhere =
                hits("elsewhere").any(|hit| !wants_people || !u.within("relation", hit.span.end - 1) || u.has("not"));
            // "Mutter: Eva Roth"
            let of_another = of_another
                && !hits("relation").any(|hit| {
                    u.word(hit.span.end) == ":" && hit.span.start == part.start && self.draft.parent.is_none()
                });
            let is_aside = is_their_name || ((elsewhere || at_work || of_another) && !is_asked_for);
            name_may_follow = is_aside
                && u.word_before(part.end) == ","
                && ["elsewhere", "relation"].iter().any(|list| u.before(list, part.end - 1).is_some());
            if is_aside {
                r.taken.take(part);
            }
        }
    }

    /// Whether the value of `slot` at token `at` may be something other than an answer.
    fn is_doubtful(&self, r: &Reader<'_>, slot: &str, at: usize) -> bool {
        let (u, child) = (r.u, fold(&self.given_name()));
        let part = parts(u).into_iter().find(|part| part.contains(&at)).unwrap_or_default();
        // What follows "and" in several words is a statement of its own.
        let part = part.start
            ..u.hits_in("conjunction", at..part.end)
                .map(|hit| hit.span.start)
                .find(|i| part.end - i > 3)
                .unwrap_or(part.end);
        let has = |list: &str| u.has_in(list, part.clone());
        let is_loose = |i: usize| u.tokens[i].is_word && !r.taken.has(i);
        let is_foreign = |i: &usize| {
            is_loose(*i)
                && !u.is_function_word(*i)
                && u.word(*i) != child
                && !self.is_genitive(u.word(*i))
                && u.before("closing", *i).is_none()
                && !FRAMING.iter().any(|list| u.within(list, *i))
        };
        let foreign = part.clone().filter(is_foreign).count();
        let is_expected = slot.split('.').next() == r.asked.split('.').next() || has("field") || has("contact_label");
        let is_alone = u.all().all(|i| !is_loose(i) || u.within("town_lead", i) || u.within("polite", i));
        // The "nicht" of "8121 nicht 8117" is about the other value.
        let is_denied = u.hits_in("negation", part.clone()).any(|hit| {
            let of_another = hit.span.start > at
                && u.within("not", hit.span.start)
                && hit.span.end < part.end - usize::from(u.tokens[part.end - 1].is_sign());
            !r.taken.has(hit.span.start) && !u.within("no", hit.span.start) && !of_another
        });
        let has_stray_number = u.all().any(|i| u.tokens[i].is_number && !r.taken.has(i) && !u.is_negated(i));
        let has_address = r.reading.proposes(slot::POSTAL_CODE) || r.reading.proposes(slot::STREET);
        // "078 702 35 84 bitte nur SMS" is an answer and a remark, while "… ist das Büro" is a statement about the value.
        let after = (at..u.len()).find(|i| !r.taken.has(*i)).unwrap_or(u.len());
        let opens_answer = slot == r.asked
            && (0..at).all(|i| u.tokens[i].is_sign() || u.within("filler", i) || u.within("is", i))
            && !u.within("is", after)
            && !u.has("relation");
        let corrects = ["wrong", "rather", "not", "field"].iter().any(|list| u.has(list));
        let announces = corrects || u.has("name_label") || u.has("no_name") || u.text.contains(':');
        let is_replaced = r
            .reading
            .proposals
            .iter()
            .any(|(own, new)| own == slot && self.accepted().get(slot).is_some_and(|old| old != new));
        match slot {
            _ if is_denied => true,
            slot::BORN | slot::PHONE | slot::EMERGENCY_PHONE | slot::EMAIL if opens_answer => false,
            slot::POSTAL_CODE if opens_answer && r.reading.proposes(slot::CITY) && !r.is_hedged(at) => false,
            slot::STREET | slot::POSTAL_CODE | slot::CITY if r.is_hedged(at) => true,
            // A name that was not asked for gives way only to what is plainly a correction.
            slot::CHILD | slot::PARENT | slot::EMERGENCY
                if is_replaced
                    && !announces
                    && r.asked != slot
                    && !is_expected
                    && r.asked != "confirm"
                    && !r.asked.is_empty() =>
            {
                true
            }
            slot::PHONE | slot::EMAIL
                if is_replaced
                    && !is_expected
                    && !corrects
                    && r.asked != "confirm"
                    && !r.asked.is_empty()
                    && u.has("relation") =>
            {
                true
            }
            // "Hinter Gärten 2": the street may begin a word earlier.
            slot::STREET if at > part.start && is_foreign(&(at - 1)) && u.tokens[at - 1].capitalised => true,
            slot::CHILD if has("register") => has("elsewhere"),
            slot::BORN => foreign > if has("birth") { 3 } else { 0 },
            // Any word could be a village, and 2026 is a postal code too.
            slot::CITY
                if !has_address
                    && u.before("city_label", u.skip_back("is", at - usize::from(u.word_before(at) == ":")))
                        .is_none() =>
            {
                !is_alone
            }
            slot::POSTAL_CODE
                if u.word(at).starts_with("20") && !u.is(at + 1, |t| t.capitalised) && !u.has("postal_label") =>
            {
                !is_alone
            }
            slot::EMAIL => foreign > 1 + usize::from(is_expected),
            // "Gartenweg 15, sorry, 51"
            slot::STREET | slot::POSTAL_CODE if has_stray_number => true,
            slot::POSTAL_CODE => foreign > 0,
            _ => foreign > usize::from(is_expected),
        }
    }

    pub(super) fn question_doubtful(&self, r: &mut Reader<'_>) {
        let doubtful = r.sources.iter().filter(|(slot, at)| self.is_doubtful(r, slot, *at));
        for slot in doubtful.map(|(slot, _)| *slot).collect_vec() {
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
