//! Allergies and other needs. They are kept whole and in the parent's words; losing one is the worst fault there is.

use itertools::Itertools;

use super::Mention;
use crate::{
    language::{Span, fold, names::given_name},
    understand::{
        Cue, Focus, Kind, Need, Stance, Value,
        cut::Cut,
        utterance::{Cover, Utterance},
    },
};

pub(super) struct Needs<'a> {
    u: &'a Utterance<'a>,
    cut: &'a Cut,
    focus: &'a Focus,
    /// The other values of the message.
    others: &'a [Mention],
    child: String,
}

fn need(need: Need, span: Span, stance: Stance) -> Mention {
    Mention { stance: Some(stance), ..Mention::new(Value::Need(need), span) }
}

pub(super) fn find(u: &Utterance<'_>, cut: &Cut, others: &[Mention], focus: &Focus) -> Vec<Mention> {
    let child = focus.people.first().map_or_else(String::new, |name| fold(given_name(name)));
    let needs = Needs { u, cut, focus, others, child };
    let mut found = Vec::from_iter(if focus.asks_for(Kind::Need) { needs.answer() } else { None });
    let answered = found.first().map_or(0..0, |answer| answer.span.clone());
    // "Allergien ändern" names the field, not a need.
    if answered != u.all() && !u.is_only(Cue::Wrong, &[Cue::AnyNeed, Cue::Function, Cue::Polite]) {
        found.extend(
            needs
                .in_passing()
                .into_iter()
                .filter(|other| !answered.contains(&other.span.start) && !needs.is_looking_up()),
        );
    }
    found
}

impl Needs<'_> {
    fn is_of_child(&self, mut span: Span) -> bool {
        span.any(|i| self.u.word(i) == self.child || self.u.within(Cue::TheChild, i))
    }

    fn is_telling(&self, i: usize) -> bool {
        let u = self.u;
        !u.tokens[i].is_sign() && !u.is_function_word(i) && !u.within_any(&[Cue::Polite, Cue::Filler], i)
    }

    /// The "Walker" of "Tom Walker".
    fn is_surname(&self, i: usize) -> bool {
        let (u, before) = (self.u, i.wrapping_sub(1));
        let is_given_name =
            u.is(before, |t| t.capitalised) && !u.is_common(before) && !u.is_listed_besides(&[Cue::AlsoAName], before);
        u.tokens[i].capitalised && is_given_name
    }

    /// "Oh, and sesame too" may go on with the note.
    fn is_afterthought(&self, clause: &Span) -> bool {
        let u = self.u;
        let is_added = |i: &usize| self.is_telling(*i) && !u.within(Cue::Also, *i);
        let added = clause.clone().filter(is_added).take(3).collect_vec();
        let is_need = match added[..] {
            [only] => u.within(Cue::Care, only) || !(u.is_common(only) || u.is_listed_besides(&[], only)),
            _ => u.hits_in(Cue::Care, clause.clone()).any(|hit| !u.within(Cue::Consulted, hit.span.start)),
        };
        self.focus.has_note && u.has_in(Cue::Also, clause.clone()) && is_need
    }

    /// A no, and nothing but words that go with one: "keine Allergien, alles gut". "No nuts" is not.
    fn says_none(&self, span: Span) -> bool {
        self.says_none_besides(span, &[])
    }

    /// "Special needs should be none"
    fn takes_back(&self, span: Span) -> bool {
        self.u.has_in(Cue::AnyNeed, span.clone()) && self.says_none_besides(span, &[Cue::Wrong, Cue::Glue, Cue::In])
    }

    fn says_none_besides(&self, span: Span, besides: &[Cue]) -> bool {
        use Cue::*;
        let u = self.u;
        let is_harmless = |i: usize| {
            u.tokens[i].is_sign()
                || u.word(i) == self.child
                || u.within_any(&[No, Negation, NoNeeds, AnyNeed, WithNoNeeds, Polite, Filler], i)
                || u.within_any(besides, i)
        };
        let denies = |span: &Span| [No, Negation, NoNeeds].into_iter().any(|cue| u.has_in(cue, span.clone()));
        // "No, allergies" and "gesund, hat aber Allergien" name a need in a clause that denies nothing.
        let mut denied = false;
        let mut is_denied = |clause: Span| {
            let is_listed = denied && u.is_only_in(clause.clone(), AnyNeed, &[]);
            denied = u.has_in(AnyNeed, clause.clone()) && (denies(&clause) || is_listed);
            denied || !u.has_in(AnyNeed, clause)
        };
        span.clone().all(is_harmless) && denies(&span) && self.cut.clauses_in(span).all(&mut is_denied)
    }

    /// "Let me check with the doctor"
    fn is_looking_up(&self) -> bool {
        let u = self.u;
        u.has(Cue::LookingUp)
            && u.word_count() <= 14
            && u.hits(Cue::Care).all(|hit| u.within(Cue::Consulted, hit.span.start))
            && u.hits(Cue::Health).all(|hit| u.within(Cue::HealthPapers, hit.span.start))
    }

    /// The message gives or corrects another answer, and says nothing of health.
    fn is_about_the_form(&self, opens_with_none: bool, telling: &[usize]) -> (bool, bool) {
        use Cue::*;
        let (u, has_value) = (self.u, |kind: Kind| self.others.iter().any(|other| other.value.kind() == kind));
        let introduces = u.hits(Whose).any(|hit| hit.value.starts_with("parent")) && u.has_any(&[Filler, NameLabel]);
        let gives = has_value(Kind::Email)
            // A therapist's number is part of the note.
            || (has_value(Kind::Phone) && !u.has(TheChild))
            || (u.has(Birth) && u.tokens.iter().any(|t| t.is_number))
            || u.has(Start)
            || (opens_with_none && introduces)
            || (u.has(Sibling) && u.has(Attends));
        // In "Er hat eine Sprachverzögerung", the word only begins like a group's.
        let is_group = |i: usize| u.word(i).len() < 13 || u.word(i).contains("grupp") || !self.is_of_child(0..i);
        let names_group = u.hits(Group).any(|hit| is_group(hit.span.start));
        let names_answer = names_group || u.has_any(&[Field, Weekday, NameLabel]) || (u.has(StartLead) && u.has(Month));
        let known = Cover::of(u, self.others.iter().map(|other| other.span.clone()));
        let is_brief = telling.len() <= 3 || telling.iter().filter(|i| !known.has(**i)).count() <= 1;
        let corrects =
            names_answer && !u.has(AnyNeed) && (is_brief || u.has_any(&[Wrong, Rather, Request, Choosing, Adding]));
        (gives, corrects)
    }

    /// The child's half of "Nora has none, Jan has asthma". The sibling's is asked for in its own registration.
    fn apart_from_sibling(&self) -> Option<Span> {
        let u = self.u;
        let is_sibling =
            |word: &str| word != self.child && self.focus.siblings.iter().any(|name| fold(given_name(name)) == word);
        let is_named = |i: &usize| u.word(*i) == self.child || is_sibling(u.word(*i));
        let (first, second) = u.all().filter(is_named).collect_tuple()?;
        let turn = self.cut.part_at(second).span.start;
        let opens_part = (turn..second).all(|i| u.within_any(&[Cue::But, Cue::Conjunction], i));
        if !opens_part || turn <= first + 2 {
            return None;
        }
        // "Jan too" leans on the other half.
        match (u.word(first) == self.child, u.word(second) == self.child) {
            (true, false) => Some(0..turn),
            (false, true) => (!u.has_in(Cue::Also, turn..u.len())).then_some(turn..u.len()),
            _ => None,
        }
    }

    /// The answer to the question about needs.
    fn answer(&self) -> Option<Mention> {
        use Cue::*;
        let u = self.u;
        if let Some(own) = self.apart_from_sibling() {
            let value = if self.says_none(own.clone()) {
                Need::None
            } else {
                Need::Note(u.raw(own).trim_end_matches([',', ';']).to_owned())
            };
            return Some(need(value, u.all(), Stance::Stated));
        }
        // "Strawberries give her a rash, is that a problem?" asks and tells at once.
        let tells = |question: &Span| match u.at(QuestionWord, question.start) {
            Some(_) => u.has_in(Health, question.clone()) && u.has(TheChild),
            None => u.has_in(Health, question.clone()) || u.has_in(Care, question.clone()),
        };
        let asked = Cover::of(u, self.cut.questions.iter().filter(|question| !tells(question)).cloned());
        let stated = (0..u.signature()).filter(|i| !asked.has(*i)).collect_vec();
        let span = *stated.first()?..stated.last()? + 1;
        // A question about groups or days is still to be read. Any other may be part of the note.
        let is_booking = |question: &Span| u.has_in(Weekday, question.clone()) || u.has_in(Group, question.clone());
        let asks_apart =
            self.cut.questions.iter().any(|question| is_booking(question) && !span.contains(&question.start));
        let extent = if asks_apart { span.clone() } else { u.all() };
        let whole = |value: Need, stance: Stance| Some(need(value, extent.clone(), stance));
        // The "allergies" of "no allergies" are none.
        let is_denied = |i: usize| {
            u.around(AnyNeed.into(), i).any(|hit| u.before(Negation, hit.span.start).is_some()) && !u.has(But)
        };
        let is_about_health = stated.iter().any(|&i| u.within_any(&[Health, Care], i) && !is_denied(i));
        let is_yes = stated
            .iter()
            .all(|&i| u.tokens[i].is_sign() || u.within_any(&[Yes, AnyNeed, WithNoNeeds, Polite, WithNeeds], i));
        if self.says_none(span.clone()) && !self.cut.questions.iter().any(|question| u.has_in(Health, question.clone()))
        {
            return whole(Need::None, Stance::Stated);
        } else if is_yes && u.has_any(&[Yes, AnyNeed]) && !u.has(Negation) {
            return whole(Need::Unnamed, Stance::Stated);
        } else if self.is_looking_up() {
            return None;
        } else if is_about_health {
            return whole(Need::Note(u.raw(extent.clone()).to_owned()), Stance::Stated);
        }
        let opening_none = self.cut.clauses_in(span.clone()).next().filter(|clause| self.says_none(clause.clone()));
        let telling = stated.iter().copied().filter(|i| self.is_telling(*i)).collect_vec();
        let (gives, corrects) = self.is_about_the_form(opening_none.is_some(), &telling);
        if gives || corrects {
            // The no of "no, Thursday" may be about the day.
            let apart = self.cut.sentences.first().filter(|sentence| self.says_none((*sentence).clone())).cloned();
            let none = apart.or(opening_none.filter(|_| !u.has(Wrong) && !corrects))?;
            return Some(need(Need::None, none, Stance::Stated));
        }
        let (is_of_child, wavers) = (self.is_of_child(u.all()), u.has_any(&[Hesitation, Hedge, Decline, Smalltalk]));
        if (wavers && !(is_of_child && u.word_count() > 7)) || telling.is_empty() {
            return None;
        }
        // "All good, a cheerful kid" may be a no in words that we do not know.
        let denies = u.has_any(&[NoNeeds, Nothing])
            || (u.within(No, span.start) && !u.within(Negation, span.start) && u.word_count() <= 4)
            || (!is_of_child && (opening_none.is_some() || (u.has(AnyNeed) && u.has(Negation))));
        let reassures = wavers || (denies && !u.has_any(&[But, Only, Eating]));
        let is_unusual = span.clone().any(|i| u.tokens[i].is_word && !u.is_common(i));
        let is_note = !reassures && (is_of_child || is_unusual || u.has(Negation) || self.focus.awaits_note);
        whole(Need::Note(u.raw(span).to_owned()), if is_note { Stance::Stated } else { Stance::Hedged })
    }

    /// Of "indoors, because he is shy, and on Monday", only the remark. Words on health stay whole.
    fn without_booking(&self, span: Span) -> Span {
        let u = self.u;
        let books = u.has_in(Cue::Group, span.clone()) || u.has_in(Cue::Weekday, span.clone());
        match u.hits_in(Cue::Care, span.clone()).exactly_one() {
            Ok(care) if books && !u.has_in(Cue::Health, span.clone()) => self.cut.part_at(care.span.start).span.clone(),
            _ => span,
        }
    }

    /// Needs that are mentioned at another step.
    fn in_passing(&self) -> Vec<Mention> {
        let u = self.u;
        let is_answer = |other: &&Mention| {
            !matches!(other.value.kind(), Kind::Group | Kind::Weekday | Kind::Day | Kind::Month | Kind::Field)
        };
        let answers = self.others.iter().filter(is_answer).map(|other| other.span.clone());
        let covered = Cover::of(u, answers.chain(self.cut.questions.iter().cloned()));
        // "Can she bring her inhaler?" tells of a need, too.
        let asked = self
            .cut
            .questions
            .iter()
            .filter(|span| u.has_in(Cue::Health, (*span).clone()) && self.is_of_child((*span).clone()));
        let mut found = asked
            .map(|span| need(Need::Note(u.raw(span.clone()).to_owned()), span.clone(), Stance::Hedged))
            .collect_vec();
        // Where the emergency contact is asked for, "she" is not the child.
        let is_about_another =
            self.focus.people.len() > 1 && (self.focus.asks_for(Kind::Name) || self.focus.asks_for(Kind::Phone));
        let states_need = |clause: &Span| {
            let is_meant = |cue: Cue, at: usize| !covered.has(at) && (cue != Cue::Care || !self.is_surname(at));
            let has = |cue: Cue| u.hits_in(cue, clause.clone()).any(|hit| is_meant(cue, hit.span.start));
            let needs_care = has(Cue::Care) || (has(Cue::Eating) && has(Cue::Negation));
            has(Cue::Health) || (needs_care && self.is_of_child(clause.clone()) && !is_about_another)
        };
        let quote = |span: &Span| u.raw(span.clone()).trim().trim_end_matches([',', ';']).to_owned();
        for sentence in &self.cut.sentences {
            let mut clauses = self.cut.clauses_in(sentence.clone()).skip_while(|clause| !states_need(clause));
            let Some(first) = clauses.next() else {
                let own = self.cut.clauses_in(sentence.clone());
                let added = own.filter(|clause| covered.is_free(clause.clone()) && self.is_afterthought(clause));
                found.extend(added.map(|clause| need(Need::Note(quote(&clause)), clause, Stance::Hedged)));
                continue;
            };
            // "Mia Muster, 14.3.23, Nussallergie, EpiPen dabei": from the need to the next other answer.
            let rest =
                clauses.take_while(|clause| covered.is_free(clause.clone()) && !u.has_in(Cue::Group, clause.clone()));
            let span = self.without_booking(first.start..rest.last().unwrap_or(first).end);
            // A name or a wish before "und hat Asthma" is still to be read.
            let health = u.hits_in(Cue::Health, span.clone()).next().map_or(span.end, |hit| hit.span.start);
            let joints = u.hits_in(Cue::Conjunction, span.start..health).map(|hit| hit.span.start).collect_vec();
            let answered = joints.last().filter(|at| !covered.is_free(span.start..**at));
            let own = *answered.unwrap_or(&span.start)..span.end;
            let value = if self.says_none(own.clone()) || self.takes_back(own) {
                Need::None
            } else if u.has_in(Cue::Health, span.clone()) || self.focus.asks_for(Kind::Need) {
                Need::Note(quote(&span))
            } else {
                Need::Remark(quote(&span))
            };
            found.push(need(value, *joints.first().unwrap_or(&span.start)..span.end, Stance::Stated));
        }
        found
    }
}
