//! The one rule of doubt: a value that is stated and on topic is taken, a plausible one is offered, the rest is left.

mod stance;

use itertools::Itertools;

use super::{Cue, Focus, Intent, Kind, Message, Need, Role, Stance, Value, Wish, bind::Sheet, learn, spot::Mention};
use crate::{language::Span, travel::naming::Found};

/// From this probability of being about something else, a sentence gives nothing; from the second, only offers.
const ELSEWHERE: f32 = 0.6;
const PERHAPS_ELSEWHERE: f32 = 0.4;

/// What it takes to believe that a value of a kind is stated.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Care {
    /// Days and places come up in any talk, so the classifier must be fairly sure.
    Strict,
    /// It is enough that the classifier does not object.
    Lenient,
    /// The words around it must all be explained.
    Personal,
    /// It has no stance of its own, and goes with the sentence.
    None,
}

impl Care {
    pub fn of(kind: Kind) -> Self {
        use Kind::*;
        match kind {
            Day | Weekday | Month | Season | Place | Group | Length => Self::Strict,
            Time | DayPart | Duration | Money | Party | Number | Capability | Sight | Interest | Errand | Named
            | OwnStop => Self::Lenient,
            Birthday | Name | Phone | Email | Street | HouseNumber | PostalCode | Town => Self::Personal,
            OddTime | Lodging | Nth | Point | PlanDay | Need | Remark | Known | Field | TripField | Wish | Unknown
            | Typed => Self::None,
        }
    }

    /// A wish such as "both" chooses as a value does.
    fn for_value(value: &Value) -> Self {
        match value {
            Value::Wish(Wish::Both | Wish::BothGroups | Wish::EveryDay) => Self::Personal,
            _ => Self::of(value.kind()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Taken,
    /// Passed on as something that is not wanted.
    Refused,
    Offered,
    Left,
}

#[derive(Clone, Copy)]
pub(super) struct Ruling {
    pub verdict: Verdict,
    /// None if it is not clear.
    pub stance: Option<Stance>,
    pub ground: Ground,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Ground {
    Pattern,
    /// The message has no other words.
    Bare,
    /// With this probability that it is stated.
    Classifier(f32),
    /// With this many unexplained words beside it.
    Words(usize),
    Question,
    Elsewhere,
    /// It goes with its sentence.
    Sentence,
}

pub(super) struct Judge<'a> {
    message: &'a Message<'a>,
    sheet: &'a Sheet<'a>,
    focus: &'a Focus,
    masks: Vec<(Span, &'static str)>,
    /// The same, with sights, errands and groups as well.
    masks_with_things: Vec<(Span, &'static str)>,
    pub is_bare: bool,
    /// For each part, whether it has no word to spare.
    bare_parts: Vec<bool>,
    /// For each sentence, the probability that it is about something else.
    elsewhere: Vec<f32>,
    /// For each question, whether it asks for something to be done.
    pub requests: Vec<bool>,
    /// The message as a whole has been found to ask for this flow.
    is_request: bool,
}

fn mask_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Birthday | Kind::Weekday => Kind::Day.into(),
        Kind::Season => Kind::Month.into(),
        Kind::DayPart => Kind::Time.into(),
        Kind::Number => Kind::Party.into(),
        Kind::Capability | Kind::Sight | Kind::Interest | Kind::Errand | Kind::Named | Kind::OwnStop | Kind::Group => {
            "thing"
        }
        other => other.into(),
    }
}

impl<'a> Judge<'a> {
    /// With `is_request`, the message as a whole has been found to ask for this flow.
    pub fn new(message: &'a Message<'a>, sheet: &'a Sheet<'a>, focus: &'a Focus, is_request: bool) -> Self {
        let u = sheet.u;
        let is_needed = |i: usize| {
            let is_idle = !sheet.is_left_over(i)
                && !u.is_function_word(i)
                && !u.within_any(&[Cue::Negation, Cue::Hedge, Cue::No, Cue::Hesitation], i);
            sheet.bound.has(i) || u.within_any(&[Cue::Glue, Cue::Conjunction], i) || (is_idle && u.word(i) != "?")
        };
        let bare_parts = sheet.cut.parts.iter().map(|part| part.span.clone().all(is_needed)).collect_vec();
        let is_masked = |mention: &&Mention| {
            matches!(Care::of(mention.kind()), Care::Strict | Care::Lenient)
                && !matches!(mention.value, Value::DayPart(_) | Value::Number(_) | Value::Place(Found::Unknown(..)))
        };
        let masks_with_things = sheet
            .mentions
            .iter()
            .filter(is_masked)
            .map(|mention| (mention.span.clone(), mask_of(mention.kind())))
            .collect_vec();
        let masks = masks_with_things.iter().filter(|(_, mask)| *mask != "thing").cloned().collect();
        let mut judge = Self {
            message,
            sheet,
            focus,
            masks,
            masks_with_things,
            is_bare: !bare_parts.contains(&false),
            bare_parts,
            elsewhere: Vec::new(),
            requests: Vec::new(),
            is_request,
        };
        // "I finish work at 5:30" has no word that the flow does not know.
        let has_wish = sheet.mentions.iter().any(|mention| {
            matches!(mention.value, Value::Wish(wish) if wish != Wish::Choosing)
                || mention.roles.contains(&Role::People)
        });
        let is_known =
            has_wish && !judge.has_guess() && !u.all().any(|i| sheet.is_left_over(i)) && sheet.cut.questions.is_empty();
        let is_settled = is_request || judge.is_plain() || is_known || judge.is_claimed();
        let elsewhere = |span: Span| message.intent_of(span, Some(focus)).of_elsewhere(focus);
        let whole = if is_settled { 0.0 } else { elsewhere(u.all()) };
        let is_in_doubt = whole >= PERHAPS_ELSEWHERE && sheet.cut.sentences.len() > 1;
        judge.elsewhere = sheet
            .cut
            .sentences
            .iter()
            .map(|own| if is_in_doubt { whole.min(elsewhere(own.clone())) } else { whole })
            .collect();
        let doing = focus.intents.iter().copied().filter(|intent| !intent.asks()).collect_vec();
        // "… in May. What can we do there?" is the request itself.
        let is_general = |question: &Span| {
            focus.takes_wishes
                && judge.within(question).all(|own| Care::of(own.kind()) == Care::None)
                && u.has_in(Cue::Sightsee, question.clone())
        };
        let is_only_question = |question: &Span| is_request && (question.len() + 3 >= u.len() || is_general(question));
        let requests = |question: &Span| {
            !judge.asks(question)
                && (is_only_question(question) || message.intent_of(question.clone(), Some(focus)).of(&doing) >= 0.5)
        };
        judge.requests = sheet.cut.questions.iter().map(requests).collect();
        judge
    }

    /// It has no word to spare, and needs no classifier.
    pub fn is_plain(&self) -> bool {
        self.is_bare && self.sheet.mentions.iter().any(|mention| mention.kind() != Kind::Typed) && !self.has_guess()
    }

    /// It says something that only this flow listens for, and next to nothing else.
    pub fn is_claimed(&self) -> bool {
        let is_particular = |mention: &Mention| match mention.value {
            Value::Wish(wish) => wish.is_particular(),
            _ => matches!(mention.kind(), Kind::Lodging | Kind::Nth),
        };
        self.sheet.mentions.iter().any(is_particular)
            && !self.sheet.u.has(Cue::Seeking)
            && self.foreign(&self.sheet.u.all()) <= 1
    }

    fn asks(&self, question: &Span) -> bool {
        !self.is_request
            && self.within(question).any(|mention| matches!(mention.value, Value::Wish(wish) if wish.asks()))
    }

    /// Some words are explained merely by being taken for a name or a note.
    fn has_guess(&self) -> bool {
        let is_guess = |mention: &Mention| match &mention.value {
            Value::Need(_) => mention.span.len() > 3,
            Value::Name(_) | Value::Town(_) | Value::Named(_) | Value::OwnStop(_) => {
                !self.focus.expects(mention.kind()) && mention.roles.is_empty()
            }
            Value::Place(Found::Unknown(..)) => !self.focus.expects(Kind::Place),
            _ => false,
        };
        self.sheet.mentions.iter().any(is_guess)
    }

    pub fn rulings(&self) -> Vec<Ruling> {
        let (mentions, cut) = (&self.sheet.mentions, &self.sheet.cut);
        let question_of = |mention: &Mention| {
            cut.question_at(mention.span.start).filter(|_| !matches!(mention.kind(), Kind::Need | Kind::Remark))
        };
        let lists = self.lists();
        let mut rulings = mentions
            .iter()
            .zip(lists)
            .map(|(mention, list)| self.by_stance(mention, list, question_of(mention)))
            .collect_vec();
        // "Could we do Thursday?" is a request by its value.
        let mut requests = self.requests.clone();
        for (mention, ruling) in
            mentions.iter().zip(&rulings).filter(|(mention, _)| Care::of(mention.kind()) == Care::Strict)
        {
            if let Some(question) =
                question_of(mention).filter(|question| ruling.verdict == Verdict::Taken && !requests[*question])
            {
                let odds = self.message.intent_of(cut.questions[question].clone(), Some(self.focus));
                requests[question] = !self.asks(&cut.questions[question])
                    && (mention.stance.is_some()
                        || odds.of(&[Intent::Question, Intent::AskPlan, Intent::Advice]) < 0.85);
            }
        }
        for (mention, ruling) in mentions.iter().zip(&mut rulings) {
            let (elsewhere, is_personal) = (self.elsewhere_for(mention), Care::of(mention.kind()) == Care::Personal);
            let at_most_offered = if matches!(ruling.verdict, Verdict::Taken | Verdict::Offered) {
                Verdict::Offered
            } else {
                Verdict::Left
            };
            if question_of(mention).is_some_and(|question| !requests[question]) {
                let verdict = if is_personal && self.is_alone(mention) { at_most_offered } else { Verdict::Left };
                *ruling = Ruling { verdict, stance: Some(Stance::Asked), ground: Ground::Question };
            } else if elsewhere >= PERHAPS_ELSEWHERE {
                let verdict = if elsewhere >= ELSEWHERE && mention.kind() != Kind::Need {
                    Verdict::Left
                } else {
                    at_most_offered
                };
                *ruling = Ruling { verdict, ground: Ground::Elsewhere, ..*ruling };
            }
        }
        // Without its day, "Sunday is too full" would be about all of them.
        let is_open_day =
            |(mention, ruling): &(&Mention, &Ruling)| mention.kind() == Kind::Day && ruling.verdict == Verdict::Offered;
        let open =
            mentions.iter().zip(&rulings).filter(is_open_day).map(|(day, _)| cut.part_of[day.span.start]).collect_vec();
        for (mention, ruling) in mentions.iter().zip(&mut rulings) {
            let is_of_day = matches!(
                mention.value,
                Value::Wish(Wish::Relaxed | Wish::Packed | Wish::Rain | Wish::Busy | Wish::DayBegins | Wish::DayEnds)
            );
            if is_of_day && ruling.verdict == Verdict::Taken && open.contains(&cut.part_of[mention.span.start]) {
                ruling.verdict = Verdict::Offered;
            }
        }
        // Half of a choice of days would be another choice.
        let is_chosen = |mention: &Mention| {
            matches!(
                mention.value,
                Value::Weekday(_) | Value::Group(_) | Value::Wish(Wish::Both | Wish::BothGroups | Wish::EveryDay)
            )
        };
        if mentions.iter().zip(&rulings).any(|(mention, ruling)| {
            is_chosen(mention) && ruling.verdict == Verdict::Offered && ruling.stance.is_none()
        }) {
            for (_, ruling) in mentions
                .iter()
                .zip(&mut rulings)
                .filter(|(mention, ruling)| is_chosen(mention) && ruling.verdict == Verdict::Taken)
            {
                ruling.verdict = Verdict::Offered;
            }
        }
        rulings
    }

    /// The probability that a value belongs to talk of something else. An answer stays one, whatever else is said.
    fn elsewhere_for(&self, mention: &Mention) -> f32 {
        let (part, is_expected) = (self.sheet.cut.part_at(mention.span.start), self.focus.expects(mention.kind()));
        let foreign = self.foreign(&part.span);
        let is_answer = match mention.value {
            Value::Typed(_) | Value::Remark(_) | Value::Need(Need::None | Need::Unnamed) => true,
            Value::Need(_) if is_expected => self.sheet.u.has_any(&[Cue::Health, Cue::Care]),
            Value::Need(_) => {
                self.sheet.u.has(Cue::Health)
                    && (mention.span.len() <= 4
                        || self.sheet.u.has(Cue::TheChild)
                        || mention.within.iter().any(|inner| inner.kind() == Kind::Known))
            }
            Value::Name(_) if mention.roles.contains(&Role::Labelled) || mention.roles.contains(&Role::Announced) => {
                foreign <= 2 * usize::from(is_expected)
            }
            // Any strange words could be a name, so at worst it is offered.
            Value::Name(_)
                if is_expected && (mention.span.len() > 4 || part.span.clone().any(|i| self.sheet.is_left_over(i))) =>
            {
                return self.elsewhere[part.sentence].min(PERHAPS_ELSEWHERE);
            }
            Value::Town(_) => foreign == 0,
            Value::Sight(_) | Value::Number(_) | Value::Unknown(_) => {
                self.focus.asks_for(mention.kind()) && foreign == 0
            }
            // Nobody gives a phone number or an address in passing.
            _ => {
                Care::for_value(&mention.value) == Care::Personal && (is_expected || foreign == 0)
                    || (is_expected && foreign == 0)
            }
        };
        if is_answer { 0.0 } else { self.elsewhere[part.sentence] }
    }

    /// How many words of a part nothing explains.
    fn foreign(&self, part: &Span) -> usize {
        part.clone().take(60).filter(|i| self.sheet.u.tokens[*i].is_word && self.sheet.is_left_over(*i)).count()
    }

    fn within(&self, span: &Span) -> impl Iterator<Item = &Mention> {
        let (mentions, end) = (&self.sheet.mentions, span.end);
        mentions[mentions.partition_point(|other| other.span.end <= span.start)..]
            .iter()
            .take_while(move |other| other.span.end <= end)
            .take(60)
    }

    /// For each value, the list that it stands in: "Monday, Wednesday and Thursday" have one stance.
    fn lists(&self) -> Vec<Span> {
        let (u, mentions) = (self.sheet.u, &self.sheet.mentions);
        let mut lists = mentions.iter().map(|mention| mention.span.clone()).collect_vec();
        let is_listed = |first: &Mention, next: &Mention| {
            let between = first.span.end..next.span.start;
            let goes_on =
                !u.is(next.span.end, |t| t.is_word) || u.within_any(&[Cue::Conjunction, Cue::Polite], next.span.end);
            let is_joint = |i: usize| {
                u.within_any(&[Cue::Conjunction, Cue::Glue], i) || u.word(i) == "/" || (u.word(i) == "," && goes_on)
            };
            // "20./21. März"
            if (first.kind(), next.kind(), u.word(between.start)) == (Kind::Day, Kind::Day, "/") {
                return between.len() == 1;
            }
            let is_choice = |mention: &Mention| matches!(mention.kind(), Kind::Weekday | Kind::Group);
            let is_alike = (is_choice(first) && is_choice(next))
                || (first.kind() == Kind::Interest && next.kind() == Kind::Interest);
            is_alike && first.stance.is_none() && next.stance.is_none() && between.into_iter().all(is_joint)
        };
        let values =
            (0..mentions.len()).filter(|number| Care::of(mentions[*number].kind()) != Care::None).collect_vec();
        for list in values.chunk_by(|first, next| is_listed(&mentions[*first], &mentions[*next])) {
            let whole = mentions[list[0]].span.start..mentions[list[list.len() - 1]].span.end;
            for number in list {
                lists[*number] = whole.clone();
            }
        }
        lists
    }

    /// Its own parts have no word to spare, and those near it give other details.
    fn stands_bare(&self, list: &Span) -> bool {
        let cut = &self.sheet.cut;
        let (first, last) = (cut.part_of[list.start], cut.part_of[list.end - 1]);
        let is_detail = |mention: &Mention| {
            Care::of(mention.kind()) == Care::Personal && mention.kind() != Kind::Name
                || matches!(mention.kind(), Kind::Need | Kind::Remark)
                || mention.roles.contains(&Role::Announced)
        };
        let is_harmless = |number: usize| {
            self.bare_parts[number]
                || (!(first..=last).contains(&number) && self.within(&cut.parts[number].span).any(is_detail))
        };
        self.is_bare || (last - first < 8 && (first.saturating_sub(1)..cut.parts.len().min(last + 2)).all(is_harmless))
    }

    fn is_alone(&self, mention: &Mention) -> bool {
        self.sheet.cut.part_at(mention.span.start).span.len() <= mention.span.len() + 1
    }

    fn by_stance(&self, mention: &Mention, list: Span, question: Option<usize>) -> Ruling {
        let care = Care::for_value(&mention.value);
        let (stance, ground) = match (mention.stance, care) {
            (Some(stance), _) => (Some(stance), Ground::Pattern),
            (None, Care::None) => (Some(Stance::Stated), Ground::Sentence),
            (None, Care::Personal) => self.by_words(mention),
            (None, _) if self.stands_bare(&list) => (Some(Stance::Stated), Ground::Bare),
            (None, _) => self.by_classifier(mention, list, question),
        };
        let verdict = match stance {
            Some(Stance::Stated) => Verdict::Taken,
            Some(Stance::Refused) => Verdict::Refused,
            Some(Stance::Hedged | Stance::Either) | None => Verdict::Offered,
            Some(Stance::Retracted | Stance::Asked | Stance::Reported) => Verdict::Left,
        };
        Ruling { verdict, stance, ground }
    }
}

/// The values on offer, as the sets that can be accepted together: rivals exclude each other.
pub(super) fn alternatives(mentions: &[Mention], rulings: &[Ruling]) -> Vec<Vec<usize>> {
    let is_open = |number: &usize| rulings[*number].verdict == Verdict::Offered;
    let (either, rest): (Vec<usize>, Vec<usize>) =
        (0..mentions.len()).filter(is_open).partition(|number| rulings[*number].stance == Some(Stance::Either));
    if either.is_empty() {
        Vec::from_iter((!rest.is_empty()).then_some(rest))
    } else {
        either.into_iter().take(4).map(|one| vec![one]).collect()
    }
}

impl Intent {
    /// It wants to know something, and nothing done.
    pub fn asks(self) -> bool {
        matches!(self, Self::Question | Self::AskPlan | Self::Advice | Self::Why | Self::Help)
    }
}

impl learn::Odds<Intent> {
    pub(super) fn of_elsewhere(&self, focus: &Focus) -> f32 {
        use Intent::*;
        1.0 - self.of(focus.intents) - self.of(&[Greeting, Thanks, Hesitation, Decline, Why, Resume, Satisfied])
    }
}
