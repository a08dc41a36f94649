//! Allergies and other needs. They are kept whole and in the parent's words; losing one is the worst fault there is.

use super::{Registration, read::Reader, slot};
use crate::{
    form::{Choice, Problem},
    language::{Span, Utterance, contact, fold, say},
    playgroup::NO_NEEDS,
};

/// A no, and nothing but words that go with one: "keine Allergien, alles gut". "No nuts" is not.
fn says_none(u: &Utterance<'_>, span: Span, child: &str) -> bool {
    let harmless = ["no", "negation", "no_needs", "any_need", "with_no_needs", "polite", "filler"];
    let explained =
        |i: usize| u.tokens[i].is_sign() || u.word(i) == child || harmless.iter().any(|list| u.within(list, i));
    let denies = |clause: &Span| ["no", "negation", "no_needs"].iter().any(|list| u.has_in(list, clause.clone()));
    // "No, allergies" and "gesund, hat aber Allergien" name a need in a clause that denies nothing.
    let mut denied = false;
    let each_denied = u.clauses(span.clone()).iter().all(|clause| {
        let listed = denied && u.is_only_in("any_need", clause.clone());
        denied = u.has_in("any_need", clause.clone()) && (denies(clause) || listed);
        denied || !u.has_in("any_need", clause.clone())
    });
    denies(&span) && each_denied && span.into_iter().all(explained)
}

impl Registration<'_> {
    /// Reads the answer to the question about needs. False if the message is about something else.
    pub(super) fn read_needs_answer(&self, r: &mut Reader<'_>) -> bool {
        let u = r.u;
        if r.asked != slot::NEEDS {
            return false;
        }
        // "Strawberries give her a rash, is that a problem?" asks and tells at once.
        let tells = |span: &Span| {
            let (health, care) = (u.has_in("health", span.clone()), u.has_in("care", span.clone()));
            match u.at("question_word", span.start) {
                Some(_) => health && u.has("the_child"),
                None => health || care,
            }
        };
        let stated: Vec<usize> = (0..u.signature())
            .filter(|i| !r.taken.has(*i) || r.questions.iter().any(|question| question.contains(i) && tells(question)))
            .collect();
        let (Some(first), Some(last)) = (stated.first(), stated.last()) else { return false };
        let span = *first..last + 1;
        let child = fold(&self.given_name());
        let clauses = u.clauses(span.clone());
        // The "allergies" of "no allergies" are none.
        let is_denied = |i: usize| {
            let mut needs = u.hits("any_need").filter(|hit| hit.span.contains(&i));
            needs.any(|hit| u.before("negation", hit.span.start).is_some()) && !u.has("but")
        };
        let about_health = stated.iter().any(|&i| (u.within("health", i) || u.within("care", i)) && !is_denied(i));
        let none = says_none(u, span.clone(), &child) && !r.questions.iter().any(|q| u.has_in("health", q.clone()));
        let opens_with_none = clauses.first().is_some_and(|clause| says_none(u, clause.clone(), &child));
        let elsewhere = !contact::emails(u).is_empty()
            || (u.has("birth") && u.tokens.iter().any(|t| t.is_number))
            || u.has("start")
            || (opens_with_none
                && u.hits("whose").any(|hit| hit.value == slot::PARENT)
                && (u.has("filler") || u.has("name_label")))
            || (u.has("sibling") && u.has("attends"));
        let corrects = (u.has("field")
            || u.has("weekday")
            || u.has("group")
            || u.has("name_label")
            || u.has("start_lead") && u.has("month"))
            && !u.has("any_need")
            && (r.taken.unexplained(u) <= 3
                || ["wrong", "rather", "request", "choosing", "adding"].iter().any(|list| u.has(list)));
        let bare_yes = stated.iter().all(|&i| {
            u.tokens[i].is_sign()
                || ["yes", "any_need", "with_no_needs", "polite", "with_needs"].iter().any(|l| u.within(l, i))
        });
        // The no of "no, Thursday" may be about the day.
        let none_stands_apart = u.sentences().first().is_some_and(|sentence| says_none(u, sentence.clone(), &child));
        // A therapist's number is part of the note.
        let has_phone = !contact::phones(u, &r.taken).is_empty() && !u.has("the_child");
        let of_child = u.has("the_child") || u.all().any(|i| u.word(i) == child);
        let wavers = ["hesitation", "hedge", "decline", "smalltalk"].iter().any(|list| u.has(list));
        if none {
            r.reading.propose(slot::NEEDS, NO_NEEDS);
        } else if bare_yes && (u.has("yes") || u.has("any_need")) && !u.has("negation") {
            r.reading.propose(slot::HAS_NEEDS, true);
        } else if u.has("looking_up")
            && u.word_count() <= 14
            && u.hits("care").all(|hit| u.within("consulted", hit.span.start))
            && u.hits("health").all(|hit| u.within("health_papers", hit.span.start))
        {
            r.taken.take(u.all());
            return false;
        } else if !about_health && (elsewhere || corrects || has_phone) {
            if none_stands_apart || (opens_with_none && !u.has("wrong") && !corrects) {
                r.reading.propose(slot::NEEDS, NO_NEEDS);
            }
            return false;
        } else if !about_health && ((wavers && !(of_child && u.word_count() > 7)) || r.taken.unexplained(u) == 0) {
            return false;
        } else {
            let text = if about_health { u.text.trim() } else { u.raw(span.clone()) };
            let unusual = span.clone().any(|i| u.tokens[i].is_word && !u.is_common(i));
            // "All good, a cheerful kid" may be a no in words that we do not know.
            let denies = u.has("no_needs")
                || u.has("nothing")
                || (u.within("no", span.start) && !u.within("negation", span.start) && u.word_count() <= 4)
                || (!of_child && (opens_with_none || (u.has("any_need") && u.has("negation"))));
            let reassures = wavers || (denies && !u.has("but") && !u.has("only") && !u.has("eating"));
            if about_health || (!reassures && (of_child || unusual || u.has("negation") || self.draft.has_needs)) {
                self.propose_needs(r, text);
            } else {
                let choices = [("choice-note-it", text), ("choice-no-needs", NO_NEEDS)]
                    .map(|(label, needs)| Choice::setting(self.words.plain(label), slot::NEEDS, needs));
                r.reading.problems.push(Problem::offering(say!(self.words, "ask-note-needs", needs = text), choices));
            }
        }
        r.taken.take(u.all());
        true
    }

    /// A note that is there already is never replaced without asking.
    fn propose_needs(&self, r: &mut Reader<'_>, text: &str) {
        let earlier =
            self.draft.needs.as_deref().filter(|needs| *needs != NO_NEEDS && !fold(text).contains(&fold(needs)));
        let Some(earlier) = earlier else { return r.reading.propose(slot::NEEDS, text) };
        let both = format!("{earlier}\n{text}");
        if r.u.has("also") {
            return r.reading.propose(slot::NEEDS, both);
        }
        let choices = [("choice-add-needs", both.as_str()), ("choice-replace-needs", text)]
            .map(|(label, needs)| Choice::setting(self.words.plain(label), slot::NEEDS, needs));
        r.reading.problems.push(Problem::offering(say!(self.words, "ask-add-needs", needs = earlier), choices));
    }

    /// "Can she bring her inhaler?" tells of a need, too.
    fn offer_asked_need(&self, r: &mut Reader<'_>) {
        let (u, child) = (r.u, fold(&self.given_name()));
        let is_of_child = |question: &Span| question.clone().any(|i| u.word(i) == child || u.within("the_child", i));
        let asked =
            r.questions.iter().find(|question| u.has_in("health", (*question).clone()) && is_of_child(question));
        let Some(text) = asked.map(|question| u.raw(question.clone())) else { return };
        let earlier = self.draft.needs.as_deref().filter(|needs| *needs != NO_NEEDS);
        let note = earlier.into_iter().chain([text]).collect::<Vec<_>>().join("\n");
        let choice = Choice::setting(self.words.plain("choice-note-it"), slot::NEEDS, note);
        r.reading.problems.push(Problem::offering(say!(self.words, "ask-note-needs", needs = text), [choice]));
    }

    /// A need that is mentioned at another step joins what is already noted.
    pub(super) fn read_needs_aside(&self, r: &mut Reader<'_>) {
        let (u, child) = (r.u, fold(&self.given_name()));
        // "Allergien ändern" names the field, not a need.
        if u.is_only("wrong", &["any_need", "function", "polite"]) {
            return;
        }
        self.offer_asked_need(r);
        let mut notes = Vec::new();
        for sentence in u.sentences() {
            let clauses = u.clauses(sentence.clone());
            let states_need = |clause: &Span| {
                let has = |list: &str| u.hits_in(list, clause.clone()).any(|hit| !r.taken.has(hit.span.start));
                let of_child = has("the_child") || clause.clone().any(|i| u.word(i) == child);
                has("health")
                    || (of_child
                        && !r.asked.starts_with("emergency")
                        && (has("care") || (has("eating") && has("negation"))))
            };
            let Some(first) = clauses.iter().position(states_need) else { continue };
            // "Mia Muster, 14.3.23, Nussallergie, EpiPen dabei": from the need to the next other answer.
            let rest = clauses[first + 1..]
                .iter()
                .take_while(|clause| r.taken.is_free((*clause).clone()) && !u.has_in("group", (*clause).clone()));
            let span = clauses[first].start..rest.last().unwrap_or(&clauses[first]).end;
            // A name or a wish before "und hat Asthma" is still to be read.
            let joint =
                u.hits_in("conjunction", span.clone()).filter(|hit| !u.has_in("health", span.start..hit.span.start));
            let joint = joint.map(|hit| hit.span.start).collect::<Vec<_>>();
            let answered = joint.last().filter(|at| !r.taken.is_free(span.start..**at));
            if says_none(u, answered.map_or(span.start, |at| *at)..span.end, &child) {
                if self.draft.needs.is_none() {
                    r.reading.propose(slot::NEEDS, NO_NEEDS);
                }
            } else {
                notes.push(u.raw(span.clone()).trim().trim_end_matches([',', ';']));
            }
            r.taken.take(*joint.first().unwrap_or(&span.start)..span.end);
        }
        if !notes.is_empty() {
            let earlier = self.draft.needs.as_deref().filter(|needs| *needs != NO_NEEDS && !notes.contains(needs));
            r.reading.proposals.retain(|(slot, _)| slot != slot::NEEDS);
            r.reading.propose(slot::NEEDS, earlier.into_iter().chain(notes).collect::<Vec<_>>().join("\n"));
        }
    }
}
