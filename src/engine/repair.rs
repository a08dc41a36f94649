//! What to do with a message that answers nothing.

use super::{session::Prompt, turn::Turn};
use crate::{
    form::{Choice, FlowName},
    language::{Utterance, say},
};

#[derive(Clone, Copy)]
pub(super) enum Aside {
    Hesitation,
    Thanks,
    Greeting,
    SmallTalk,
    Declines,
}

impl Aside {
    pub fn of(u: &Utterance<'_>) -> Option<Self> {
        let only = |list: &str| {
            u.is_only(list, &["polite", "filler", "function", "yes", "greeting", "smalltalk", "hesitation"])
        };
        let asks_why = u.has("asks_why") && u.word_count() <= 10;
        match () {
            () if u.has("decline") || asks_why => Some(Self::Declines),
            () if only("hesitation")
                || only("hedge")
                || (u.has("looking_up") && u.questions().is_empty() && !u.all().any(|i| u.tokens[i].is_number)) =>
            {
                Some(Self::Hesitation)
            }
            () if only("smalltalk") || (u.word_count() == 0 && !u.is_plain_yes() && !u.text.contains('?')) => {
                Some(Self::SmallTalk)
            }
            () if only("greeting") => Some(Self::Greeting),
            () if only("thanks") => Some(Self::Thanks),
            () => None,
        }
    }
}

impl Turn<'_> {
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
        self.say(say!(words, "not-understood", times = u32::from(misses)).and(" ").and(say!(words, question.hint)));
        // The readings of an unclear answer stay on offer.
        let (prompt, mut choices) = (&self.session.state.prompt, question.choices);
        if misses == 1
            && choices.is_empty()
            && prompt.choices.iter().all(|choice| matches!(choice.action, crate::form::Action::Set(_)))
        {
            choices.clone_from(&prompt.choices);
        }
        if misses >= 2 && choices.is_empty() {
            choices.extend([
                Choice::command(words.plain("choice-back"), "back"),
                Choice::command(words.plain("choice-cancel"), "cancel"),
            ]);
        }
        if misses >= 3 && self.session.private {
            self.say_key("offer-human");
            choices.push(Choice::command(words.plain("choice-human"), "human"));
        }
        // The hint stands in for the question. A summary that was not seen as it stands is shown again.
        let prompt = &self.session.state.prompt;
        if prompt.asked.as_deref() != Some(question.slot)
            || (question.step == "confirmation" && prompt.summary.is_none())
        {
            return self.advance(Vec::new());
        }
        self.ask(Default::default(), Prompt { choices, ..prompt.clone() }, question.share);
    }

    /// Takes back the latest answer.
    pub(super) fn go_back(&mut self, name: FlowName) {
        if self.flow(name).undo() {
            return self.refuse(say!(self.words(), "went-back"));
        }
        let filled = self.flow(name).slots();
        let answers = &mut self.session.state.answers;
        let latest = answers
            .iter()
            .rposition(|answer| answer.flow == name && answer.slots.iter().any(|slot| filled.contains_key(slot)));
        let Some(answer) = latest.map(|at| &mut answers[at]) else {
            return self.refuse(say!(self.words(), "nothing-to-take-back"));
        };
        // An opening message may hold the whole trip, so it is taken back value by value.
        answer.slots.retain(|slot| filled.contains_key(slot));
        let slots = answer.slots.split_off(if answer.asked.is_none() { answer.slots.len() - 1 } else { 0 });
        self.apply(name, &slots.into_iter().map(|slot| (slot, serde_json::Value::Null)).collect::<Vec<_>>());
        self.refuse(say!(self.words(), "went-back"));
    }
}
