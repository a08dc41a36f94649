//! What a message says to one flow: what is taken, what is offered, what is asked and what is left unread.

use itertools::Itertools;

use super::{
    Cue, Fact, Focus, Intent, Kind, Message, Reply, Said, Value,
    bind::Sheet,
    doubt::{Care, Judge, Ruling, Verdict, alternatives},
    spot::Mention,
};
use crate::language::Span;

const LONGEST_QUOTE: usize = 8;

#[derive(Debug, Default)]
pub struct Heard {
    pub said: Said,
    /// What it would say with the values that are only plausible. The offers exclude each other.
    pub offers: Vec<Offer>,
    pub question: Option<Question>,
    /// What the message is if it gives the flow nothing.
    pub aside: Option<Aside>,
    /// The wishes that nothing here can read.
    pub unread: Vec<String>,
    /// How many words are left that may hold an answer.
    pub left_over: usize,
    /// What it may ask for instead, if it gives the flow nothing.
    pub perhaps: Option<Intent>,
}

#[derive(Debug)]
pub struct Offer {
    pub quote: String,
    pub said: Said,
}

#[derive(Debug)]
pub struct Question {
    pub quote: String,
    /// All that the question names.
    pub about: Said,
    pub intent: Intent,
    /// It seems to ask for something to be done, so it needs an answer only if nothing is.
    pub is_request: bool,
    pub(super) spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aside {
    Hesitation,
    Thanks,
    Greeting,
    SmallTalk,
    /// The writer would rather not say, or asks why it is needed.
    Declines,
    /// "What can you do?"
    Help,
}

impl Sheet<'_> {
    fn fact(&self, mention: &Mention, verdict: Verdict) -> Fact {
        let part = self.cut.part_of[mention.span.end - 1];
        Fact {
            value: mention.value.clone(),
            refused: verdict == Verdict::Refused,
            roles: mention.roles.clone(),
            within: mention.within.clone(),
            quote: self.u.raw(mention.span.clone()).to_owned(),
            sentence: self.cut.parts[part].sentence,
            part,
            span: mention.span.clone(),
        }
    }

    pub(super) fn facts(&self, rulings: &[Ruling], is_wanted: impl Fn(usize) -> bool) -> Vec<Fact> {
        (0..rulings.len())
            .filter(|number| is_wanted(*number))
            .map(|number| self.fact(&self.mentions[number], rulings[number].verdict))
            .collect()
    }
}

impl Message<'_> {
    pub(super) fn heard(&self, sheet: &Sheet<'_>, judge: &Judge<'_>, focus: &Focus) -> Heard {
        let (mut rulings, u) = (judge.rulings(), &self.u);
        let intent = if judge.is_plain() { Intent::Answer } else { self.intent(Some(focus)).likeliest() };
        let question = self.question(sheet, judge, &mut rulings, focus);
        let (aside, reply) = (self.aside(Some(focus), judge.is_plain()), self.reply(Some(focus), judge.is_plain()));
        let is_passed_on = |number: usize| {
            let mention = &sheet.mentions[number];
            let is_talk = match mention.kind() {
                Kind::Typed => {
                    aside.is_some()
                        || reply.is_some()
                        || rulings.iter().any(|ruling| ruling.verdict == Verdict::Offered)
                }
                Kind::Name | Kind::Town => {
                    aside == Some(Aside::Hesitation)
                        && mention.span.len() == 1
                        && mention.roles.is_empty()
                        && u.word_count() > 2
                }
                _ => false,
            };
            matches!(rulings[number].verdict, Verdict::Taken | Verdict::Refused) && !is_talk
        };
        let said = |facts| Said { facts, reply, intent, is_bare: judge.is_bare };
        let offer = |numbers: Vec<usize>| {
            let values = numbers.iter().map(|number| &sheet.mentions[*number]);
            let (named, rest): (Vec<_>, Vec<_>) =
                values.partition(|mention| Care::of(mention.kind()) != Care::None || mention.kind() == Kind::Need);
            let quote = |mention: &&Mention| match &mention.value {
                Value::Email(address) => address.clone(),
                _ => u.raw(mention.span.clone()).to_owned(),
            };
            // Wishes and the words around them are no values, and make sense only as they were written.
            let ends = rest.iter().flat_map(|mention| [mention.span.start, mention.span.end]).minmax().into_option();
            let quote = match ends {
                Some((start, end)) if named.is_empty() && end - start <= LONGEST_QUOTE => u.raw(start..end).to_owned(),
                _ => if named.is_empty() { rest } else { named }.iter().take(4).map(quote).dedup().join(", "),
            };
            Offer {
                quote,
                said: said(
                    sheet.facts(&rulings, |number| is_passed_on(number) || numbers.binary_search(&number).is_ok()),
                ),
            }
        };
        let is_asked = |i: usize| question.is_some() && sheet.cut.question_at(i).is_some();
        let has_value = (0..rulings.len())
            .any(|number| is_passed_on(number) && Care::of(sheet.mentions[number].kind()) != Care::None);
        Heard {
            said: said(sheet.facts(&rulings, is_passed_on)),
            offers: alternatives(&sheet.mentions, &rulings).into_iter().map(offer).collect(),
            aside,
            unread: if (focus.takes_wishes && reply.is_none()) || (has_value && !focus.expects(Kind::Unknown)) {
                sheet.unread(&rulings, focus.takes_wishes, question.as_ref().filter(|question| !question.is_request))
            } else {
                Vec::new()
            },
            left_over: u.all().filter(|i| sheet.is_left_over(*i) && !is_asked(*i)).count(),
            question,
            perhaps: None,
        }
    }

    fn question(
        &self,
        sheet: &Sheet<'_>,
        judge: &Judge<'_>,
        rulings: &mut [Ruling],
        focus: &Focus,
    ) -> Option<Question> {
        let gives = |mention: &Mention, ruling: &Ruling| {
            ruling.verdict == Verdict::Taken
                && !matches!(mention.kind(), Kind::Unknown | Kind::Typed | Kind::Known | Kind::Field | Kind::TripField)
        };
        let mut is_request = judge.requests.clone();
        for (mention, _) in sheet.mentions.iter().zip(&*rulings).filter(|(mention, ruling)| {
            gives(mention, ruling) && mention.kind() != Kind::Wish && mention.kind() != Kind::Need
        }) {
            if let Some(question) = sheet.cut.question_at(mention.span.start) {
                is_request[question] = true;
            }
        }
        let mut spans = sheet
            .cut
            .questions
            .iter()
            .zip(is_request)
            .filter(|(_, is_request)| !is_request)
            .map(|(span, _)| span.clone())
            .collect_vec();
        // Many leave out the question mark, and not every question shows in its first words.
        let answers = sheet.mentions.iter().zip(&*rulings).any(|(mention, ruling)| {
            let is_note = mention.kind() == Kind::Need && self.u.has(Cue::TheChild);
            (gives(mention, ruling) || is_note) && (focus.expects(mention.kind()) || mention.kind() == Kind::Wish)
        });
        if sheet.cut.questions.is_empty()
            && !judge.is_plain()
            && !answers
            && self.intent(Some(focus)).of(&[Intent::Question, Intent::AskPlan]) >= 0.75
        {
            spans.push(self.u.all());
            for ruling in rulings.iter_mut() {
                ruling.verdict = Verdict::Left;
            }
        }
        let is_request = spans.is_empty();
        if is_request {
            spans.clone_from(&sheet.cut.questions);
        }
        let all = spans.first()?.start..spans.last()?.end;
        let about = Said {
            facts: sheet.facts(rulings, |number| all.contains(&sheet.mentions[number].span.start)),
            ..Said::default()
        };
        Some(Question {
            quote: self.u.raw(spans[0].clone()).to_owned(),
            about,
            intent: self.intent_of(all, Some(focus)).likeliest(),
            is_request,
            spans,
        })
    }

    pub(super) fn reply(&self, focus: Option<&Focus>, is_plain: bool) -> Option<Reply> {
        let u = &self.u;
        let besides = [Cue::Polite, Cue::Yes, Cue::WithYes, Cue::No, Cue::Function, Cue::Smalltalk];
        let objects = u.has_any(&[Cue::But, Cue::Not]) || u.text.contains('?');
        if u.is_plain_no() {
            Some(Reply::No)
        } else if u.is_only(Cue::Satisfied, &besides) && !objects {
            Some(Reply::Satisfied)
        } else if u.is_plain_yes() {
            Some(Reply::Yes)
        } else {
            (!is_plain && !objects && self.intent(focus).of(&[Intent::Satisfied]) >= 0.85).then_some(Reply::Satisfied)
        }
    }

    pub(super) fn aside(&self, focus: Option<&Focus>, is_plain: bool) -> Option<Aside> {
        use Cue::*;
        let u = &self.u;
        let only = |cue: Cue| u.is_only(cue, &[Polite, Filler, Function, Yes, Greeting, Smalltalk, Hesitation]);
        let is_looking_up = u.has(LookingUp) && !u.text.contains('?') && !u.tokens.iter().any(|token| token.is_number);
        let exact = [
            (Aside::Declines, u.has(Decline) || (u.has(AsksWhy) && u.word_count() <= 10)),
            (Aside::Help, u.has(WhatCanYouDo)),
            (Aside::Hesitation, only(Hesitation) || only(Hedge) || is_looking_up),
            (Aside::SmallTalk, only(Smalltalk) || (u.word_count() == 0 && !u.is_plain_yes() && !u.text.contains('?'))),
            (Aside::Greeting, only(Greeting)),
            (Aside::Thanks, only(Thanks)),
        ];
        let learnt = [
            (Aside::Declines, &[Intent::Decline, Intent::Why][..]),
            (Aside::Help, &[Intent::Help]),
            (Aside::Hesitation, &[Intent::Hesitation]),
            (Aside::SmallTalk, &[Intent::Smalltalk]),
            (Aside::Greeting, &[Intent::Greeting]),
            (Aside::Thanks, &[Intent::Thanks, Intent::Satisfied]),
        ];
        let learnt =
            learnt.into_iter().map(|(aside, intents)| (aside, !is_plain && self.intent(focus).of(intents) >= 0.75));
        exact.into_iter().chain(learnt).find(|(_, holds)| *holds).map(|(aside, _)| aside)
    }
}
