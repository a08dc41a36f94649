//! What to do with a message that answers nothing.

use super::{Advice, session::Prompt, turn::Turn};
use crate::{
    form::{Action, Choice, FlowName, Next, Problem, Proposal},
    language::say,
    understand::{Aside, Facts, Heard, Intent, Message, Verb, Wish},
};

impl Turn<'_> {
    pub(super) fn not_understood(
        &mut self,
        name: FlowName,
        message: &Message<'_>,
        heard: &Heard,
        advice: Option<&Advice>,
    ) {
        let words = self.words();
        let advised = advice.and_then(|advice| self.advised_flow(advice));
        if let Some(other) =
            advised.or(heard.perhaps.and_then(|goal| self.flow_for(goal))).filter(|other| *other != name)
        {
            let begin =
                Choice::command(words.plain(&format!("menu-{}", other.name())), other.verb().with(message.quote()));
            let stay = Choice { label: words.plain("choice-resume"), action: Action::Set(Vec::new()) };
            self.advance(vec![Problem::offering(say!(words, "ask-other-flow"), [begin, stay])]);
        } else if heard.said.intent == Intent::Advice {
            self.interject(say!(words, "no-travel-advice"));
        } else if heard.said.iter().any(|fact| fact.refused) && !heard.said.has(Wish::Wrong) {
            self.interject(say!(words, "noted-refusal"));
        } else if let Some(reply) = advice.and_then(|advice| self.small_talk(advice)) {
            self.interject(reply);
        } else {
            self.rephrase(name);
        }
    }

    pub(super) fn step_aside(&mut self, name: FlowName, aside: Aside) {
        let question = self.open_question(name);
        match (aside, question) {
            // A question with no reason to give is optional, and its choice skips it.
            (Aside::Declines, Some(question)) if question.why.is_empty() && !question.choices.is_empty() => {
                return self.choose(question.choices[0].action.clone());
            }
            (Aside::Declines, Some(question)) => self.say_key(question.why),
            (Aside::Hesitation | Aside::Declines, _) => self.say_key("take-your-time"),
            (Aside::Thanks, _) => self.say_key("you-are-welcome"),
            (Aside::Greeting, _) => self.say_key("hello-again"),
            (Aside::Help, _) => return self.command(Verb::Help.into()),
            (Aside::SmallTalk, _) => self.say_key("small-talk"),
        }
        self.advance(Vec::new());
    }

    /// First other words, then choices, then a person.
    pub(super) fn rephrase(&mut self, name: FlowName) {
        let words = self.words();
        let Some(question) = self.open_question(name) else { return self.advance(Vec::new()) };
        let misses = self.session.state.misses.saturating_add(1);
        self.session.state.misses = misses;
        self.say(say!(words, "not-understood", times = u32::from(misses)).and(" ").and(say!(
            words,
            question.hint,
            example = question.example
        )));
        // The readings of an unclear answer stay on offer.
        let (prompt, mut choices) = (&self.session.state.prompt, question.choices);
        if misses == 1
            && choices.is_empty()
            && prompt.choices.iter().all(|choice| matches!(choice.action, Action::Set(_)))
        {
            choices.clone_from(&prompt.choices);
        }
        if misses >= 2 && choices.is_empty() {
            choices.extend([
                Choice::command(words.plain("choice-back"), Verb::Back),
                Choice::command(words.plain("choice-cancel"), Verb::Cancel),
            ]);
        }
        if misses >= 3 && self.session.private {
            self.say_key("offer-human");
            choices.push(Choice::command(words.plain("choice-human"), Verb::Human));
        }
        // The hint stands in for the question. A summary that was not seen as it stands is shown again.
        let is_summary = matches!(self.flow(name).next(), Next::Confirm(_));
        let prompt = &self.session.state.prompt;
        if prompt.asked.as_deref() != Some(question.slot) || (is_summary && prompt.summary.is_none()) {
            return self.advance(Vec::new());
        }
        self.ask(Default::default(), Prompt { choices, ..prompt.clone() }, question.share);
    }

    /// Takes back the latest answer.
    pub(super) fn go_back(&mut self, name: FlowName) {
        if self.flow(name).undo() {
            return self.interject(say!(self.words(), "went-back"));
        }
        let filled = self.flow(name).slots();
        let answers = &mut self.session.state.answers;
        let latest = answers
            .iter()
            .rposition(|answer| answer.flow == name && answer.slots.iter().any(|slot| filled.contains_key(slot)));
        let Some(answer) = latest.map(|at| &mut answers[at]) else {
            return self.interject(say!(self.words(), "nothing-to-take-back"));
        };
        // An opening message may hold the whole trip, so it is taken back value by value.
        answer.slots.retain(|slot| filled.contains_key(slot));
        let slots = answer.slots.split_off(if answer.asked.is_none() { answer.slots.len() - 1 } else { 0 });
        self.apply(
            name,
            &slots.into_iter().map(|slot| Proposal::of_slot(&slot, serde_json::Value::Null)).collect::<Vec<_>>(),
        );
        self.interject(say!(self.words(), "went-back"));
    }
}
