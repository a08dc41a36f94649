//! Acts on what a flow has heard, and says what it did, what it offers, and what it left out.

use itertools::Itertools;

use super::{Need, turn::Turn};
use crate::{
    form::{Action, Choice, Flow, FlowName, Problem, Reading},
    language::{Words, say},
    understand::{Fact, Heard, Kind, Message, Offer, Role, Said, Value},
};

/// Words that may be left over without a model being asked, once the rules have read something.
const TOLERATED: usize = 3;
/// Of a message's values, so many are tried for their effect.
const MOST_TRIED: usize = 10;

/// The question whether a value that is only plausible should be taken.
fn offer(flow: &dyn Flow, offers: &[Offer], taken: &Reading, asked: &str, words: Words<'_>) -> Option<Problem> {
    let further = |offer: &'_ Offer| {
        let mut proposals = flow.hear(&offer.said, asked).proposals;
        proposals.retain(|proposal| !taken.proposals.contains(proposal));
        (!proposals.is_empty()).then(|| (offer.quote.clone(), proposals))
    };
    match &offers.iter().filter_map(further).collect::<Vec<_>>()[..] {
        [] => None,
        [(quote, proposals)] => {
            let text = match flow.label(proposals[0].slot()) {
                Some(label) => say!(words, "ask-note-value", label = label, value = quote),
                None => say!(words, "ask-take-value", value = quote),
            };
            let choice = |key: &str, proposals: &[_]| Choice {
                label: words.plain(key),
                action: Action::Set(proposals.to_vec()),
            };
            Some(Problem::offering(text, [choice("choice-take-it", proposals), choice("choice-leave-it", &[])]))
        }
        several => {
            let choices = several
                .iter()
                .map(|(quote, proposals)| Choice { label: quote.clone(), action: Action::Set(proposals.clone()) });
            Some(Problem::offering(say!(words, "which-one"), choices))
        }
    }
}

/// The values that were understood and still had no effect: without them, the flow hears the same.
fn unused(flow: &dyn Flow, said: &Said, reading: &Reading, asked: &str) -> Vec<String> {
    use Kind::*;
    let kind = |fact: &Fact| fact.value.kind();
    let needs_effect = |fact: &&Fact| {
        let is_timed = || said.iter().any(|other| kind(other) == Time && other.sentence == fact.sentence);
        let is_wish = matches!(kind(fact), Time | Sight | Named | OwnStop | Lodging | Money | PlanDay);
        // A part of a town, which the town stands in for.
        let is_district = fact.is(Role::In) && matches!(&fact.value, Value::Place(found) if found.is_within_town());
        !fact.refused && (is_wish || is_district || (kind(fact) == DayPart && !is_timed()))
    };
    let is_idle = |fact: &&Fact| {
        let facts =
            said.iter().filter(|other| other.quote != fact.quote || kind(other) != kind(fact)).cloned().collect();
        let without = flow.hear(&Said { facts, ..said.clone() }, asked);
        without.proposals == reading.proposals && without.problems.len() == reading.problems.len()
    };
    said.iter().filter(needs_effect).take(MOST_TRIED).filter(is_idle).map(|fact| fact.quote.clone()).collect()
}

impl Turn<'_> {
    /// For a flow that the message has just opened or taken up again.
    pub(super) fn respond_anew(&mut self, name: FlowName, message: &Message<'_>, is_opening: bool) -> Result<(), Need> {
        let asked = if is_opening { String::new() } else { self.asked() };
        let heard = message.hear(&self.flow(name).focus(&asked), is_opening);
        self.respond(name, message, &heard, is_opening)
    }

    pub(super) fn respond(
        &mut self,
        name: FlowName,
        message: &Message<'_>,
        heard: &Heard,
        is_opening: bool,
    ) -> Result<(), Need> {
        let (asked, words) = (if is_opening { String::new() } else { self.asked() }, self.words());
        let flow = self.flow(name);
        let (before, mut reading) = (flow.slots(), flow.hear(&heard.said, &asked));
        let mut question =
            heard.question.as_ref().filter(|question| !question.is_request || (reading.is_empty() && !is_opening));
        if let Some(answer) = question.and_then(|question| flow.answer(&question.about, &asked)) {
            (reading.answer, question) = (Some(answer), None);
        }
        let offered = offer(&*flow, &heard.offers, &reading, &asked, words);
        let mut left_out = heard.unread.clone();
        if !reading.proposals.is_empty() && reading.answer.is_none() && flow.focus(&asked).takes_wishes {
            left_out.extend(unused(&*flow, &heard.said, &reading, &asked));
        }
        drop(flow);
        // "Danke" is small talk in the middle of a flow and its end after a plan, so the flow is heard first.
        if let Some(aside) = heard.aside.filter(|_| reading.is_empty() && offered.is_none() && !is_opening) {
            self.step_aside(name, aside);
            return Ok(());
        }
        let is_in_doubt =
            reading.is_guess || offered.is_some() || heard.left_over > if reading.is_empty() { 0 } else { TOLERATED };
        let Reading { mut proposals, mut problems, answer, .. } = reading;
        let wants_advice = (is_in_doubt || question.is_some()) && problems.is_empty() && answer.is_none();
        let advice = if wants_advice { self.consult(Some(name), message, question)? } else { None };
        let backed = advice.map(|advice| self.backed_updates(name, advice, message, &proposals)).unwrap_or_default();
        problems.extend(offered.filter(|_| backed.is_empty()));
        // What a model has read is among those words, and there is no telling which.
        if !backed.is_empty() {
            left_out.clear();
        }
        proposals.extend(backed);
        let is_understood = !proposals.is_empty() || !problems.is_empty();
        if let Some(answer) = answer {
            self.say(answer);
            if !is_understood {
                self.advance(Vec::new());
                return Ok(());
            }
        }
        problems.splice(0..0, self.apply(name, &proposals));
        if is_opening && problems.is_empty() {
            problems.extend(self.flow(name).join());
        }
        // A value that is refused again and again needs other words too.
        if proposals.is_empty()
            && is_understood
            && !is_opening
            && problems.iter().all(|problem| problem.choices.is_empty())
        {
            if self.session.state.misses > 0 {
                for problem in problems {
                    self.say(problem.text);
                }
                self.rephrase(name);
                return Ok(());
            }
            self.session.state.misses = 1;
        } else if !proposals.is_empty() || is_opening {
            self.acknowledge(name, &before);
        }
        left_out.retain(|own| !problems.iter().any(|problem| problem.text.plain().contains(own)));
        if !left_out.is_empty() && !proposals.is_empty() {
            let quoted = left_out.iter().unique().map(|own| say!(words, "quoted", words = own).plain());
            self.say(say!(words, "left-out", words = words.all_of(quoted)));
        }
        if let Some(question) = question {
            problems.extend(self.answer_question(message, question, advice));
        } else if !is_understood && !is_opening {
            self.not_understood(name, message, heard, advice);
            return Ok(());
        }
        self.advance(problems);
        Ok(())
    }

    /// Takes a new answer to an earlier question. It is remembered with that question, and the open one keeps its buttons.
    pub(super) fn answer_again(&mut self, name: FlowName, asked: String, reading: Reading) {
        let before = self.flow(name).slots();
        let problems = self.apply(name, &reading.proposals).into_iter().chain(reading.problems).collect();
        let open =
            std::mem::replace(&mut self.session.state.prompt.asked, Some(asked).filter(|asked| !asked.is_empty()));
        self.acknowledge(name, &before);
        self.session.state.prompt.asked = open;
        self.advance(problems);
    }
}
