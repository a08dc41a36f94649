//! A turn in progress: what it is given, and what it has said and done so far.

use chrono::{DateTime, Duration, Utc};
use chrono_tz::Tz;

use super::{
    Effect, Finished, Help, Need, Session, View, World, composer::Composer, session::Prompt, timers::Deadlines,
};
use crate::{
    flows::{Drafts, Output, Scene, Setting, schedule::Rules},
    form::{Choice, Flow, FlowName, Next, Problem, Proposal, Question},
    language::{Language, Words, digest, say},
    message::{Buttons, Channel, Reply, Rich},
    office::Bureau,
    playgroup::{Change, Office},
    understand::{Focus, Reader, detect},
};

pub(super) const DAY: Duration = Duration::days(1);

pub(super) struct Turn<'a> {
    pub world: &'a World,
    pub office: &'a Office,
    pub help: &'a Help,
    pub now: DateTime<Tz>,
    pub session: Session,
    pub effects: Vec<Effect>,
    pub view: View,
    /// The platform's id and the digest of the message that is being answered.
    pub message: (String, u64),
    pub expired: bool,
    /// A turn gets advice on one text only.
    pub has_advice: bool,
    /// The client's language, for as long as no message has shown one.
    pub hint: Option<Language>,
    /// Those that run on this channel.
    pub flows: Vec<FlowName>,
    pub out: Composer,
    pub output: Output,
    /// What the turn cannot do without. It is then run again.
    pub need: Option<Need>,
}

impl<'a> Turn<'a> {
    pub fn new(world: &'a World, office: &'a Office, mut session: Session, help: &'a Help, now: DateTime<Utc>) -> Self {
        session.state.drafts.position.take_if(|position| position.expires() <= now);
        if now - session.last_seen > DAY {
            (session.state.drafts.trips.talked_about, session.state.deferred) = (None, None);
            for name in session.state.resting.clone() {
                session.state.discard(name);
            }
        }
        let flows = world.policy.flows_on(session.user.channel);
        session.state.active.take_if(|active| !flows.contains(active));
        Self {
            world,
            office,
            help,
            now: now.with_timezone(&world.policy.timezone),
            session,
            effects: Vec::new(),
            view: View::default(),
            message: Default::default(),
            expired: false,
            has_advice: false,
            hint: None,
            flows,
            out: Composer::default(),
            output: Output::default(),
            need: None,
        }
    }

    pub fn language(&self) -> Language {
        self.session.language.or(self.hint).unwrap_or_default()
    }

    pub fn words(&self) -> Words<'a> {
        self.world.wording.of(self.language())
    }

    pub fn reader(&self) -> Reader<'a> {
        self.world.reader(self.now.to_utc())
    }

    pub fn slash(&self) -> &'static str {
        self.session.user.channel.slash()
    }

    pub fn say(&mut self, text: impl Into<Rich>) {
        self.out.say(text);
    }

    pub fn say_key(&mut self, key: &str) {
        self.say(say!(self.words(), key));
    }

    /// Ends the turn with a question. Buttons stay valid for as long as it is the same one.
    pub fn ask(&mut self, text: Rich, mut prompt: Prompt, share: Option<Buttons>) {
        let old = &self.session.state.prompt;
        prompt.id = old.id;
        prompt.id = match old.id {
            // Each conversation counts from a number of its own, so that a button of another one is outdated in it.
            0 => digest(&format!("{} {}", self.session.user, self.now)) as u32 | 1,
            id => id.wrapping_add((prompt != *old).into()),
        };
        let labels: Vec<String> = prompt.choices.iter().map(|choice| choice.label.clone()).collect();
        let buttons = if labels.is_empty() {
            share.filter(|_| self.session.private)
        } else {
            Some(Buttons::Choices { prompt: prompt.id, labels: labels.clone() })
        };
        (self.view.choices, self.session.state.prompt) = (labels, prompt);
        self.out.send(Reply { text, buttons, ..Reply::default() });
    }

    /// A question outside any flow.
    pub fn offer(&mut self, text: Rich, choices: Vec<Choice>) {
        let asked = self.session.state.prompt.asked.clone();
        self.ask(text, Prompt { choices, asked, ..Prompt::default() }, None);
    }

    /// The drafts, with what the flows over them need.
    pub fn drafts(&mut self) -> (&mut Drafts, Setting<'_>, &mut Output) {
        let policy = &self.world.policy;
        let setting = Setting {
            scene: Scene { atlas: &self.world.atlas, words: self.words(), now: self.now, reach: policy.reach },
            playgroup: &self.world.playgroup,
            register: &self.office.register,
            user: &self.session.user,
            chat: &self.session.chat,
            flows: &self.flows,
            currency: &policy.currency,
            most_days: policy.limits.trip_days,
            longest_note: policy.limits.note_characters,
            day_rules: Rules {
                most_tasks: policy.limits.tasks_a_day,
                train_margin: policy.train_margin,
                flight_margin: policy.flight_margin,
            },
        };
        (&mut self.session.state.drafts, setting, &mut self.output)
    }

    /// The flow, over its draft. There is an empty one if there was none.
    pub fn flow(&mut self, name: FlowName) -> Box<dyn Flow + '_> {
        let (drafts, setting, output) = self.drafts();
        drafts.flow(name, setting, output)
    }

    /// Asks a flow something without giving it a draft.
    pub fn peek<T>(&mut self, name: FlowName, ask: impl FnOnce(&dyn Flow) -> T) -> T {
        let had_draft = self.session.state.drafts.has(name);
        let answer = ask(&*self.flow(name));
        if !had_draft {
            self.session.state.drafts.discard(name);
        }
        answer
    }

    /// Stores the good values and returns the problems with the others.
    pub fn apply(&mut self, name: FlowName, proposals: &[Proposal]) -> Vec<Problem> {
        let mut flow = self.flow(name);
        proposals.iter().filter_map(|proposal| flow.set(proposal).err()).collect()
    }

    pub fn open_question(&mut self, name: FlowName) -> Option<Question> {
        match self.flow(name).next() {
            Next::Ask(question) | Next::Confirm(question) => Some(question),
            _ => None,
        }
    }

    /// Puts a flow's state into the turn's view.
    pub fn show(&mut self, name: FlowName) {
        let flow = self.flow(name);
        let step = match flow.next() {
            Next::Ask(question) | Next::Confirm(question) => Some(question.step),
            Next::Wait(step) => Some(step),
            Next::Complete(_) => Some("complete"),
            Next::Act => None,
        };
        let (slots, result) = (flow.slots(), flow.result());
        drop(flow);
        (self.view.flow, self.view.step, self.view.slots, self.view.result) = (Some(name), step, slots, result);
    }

    pub fn bureau(&self) -> Bureau<'a> {
        self.world.bureau(self.office, self.language(), self.now.to_utc())
    }

    pub fn follow_language(&mut self, text: &str) {
        if !self.session.state.language_pinned {
            self.session.language = detect(text, &self.world.lexicon, self.session.language).or(self.session.language);
        }
    }

    /// The slot of the question that the user has seen.
    pub fn asked(&self) -> Option<String> {
        self.session.state.prompt.asked.clone()
    }

    pub fn focus(&mut self) -> Option<Focus> {
        let (name, asked) = (self.session.state.active?, self.asked());
        Some(self.flow(name).focus(asked.as_deref()))
    }

    fn next_wake(&self) -> DateTime<Utc> {
        let changed = self.effects.iter().rev().find_map(|effect| match effect {
            Effect::Change(Change::Ticket(ticket)) if ticket.user == self.session.user => Some(ticket),
            _ => None,
        });
        let ticket = changed.or_else(|| self.office.inbox.handover_of(&self.session.user));
        Deadlines::of(&self.session, &self.world.policy, self.now.to_utc()).first(ticket.and_then(|own| own.handover))
    }

    pub fn finish(mut self) -> Finished {
        if let (Some(name), Channel::Terminal) =
            (self.session.state.active.filter(|_| self.view.flow.is_none()), self.session.user.channel)
        {
            self.show(name);
        }
        self.view.language = self.words().language;
        let wake_at = (!self.expired).then(|| self.next_wake());
        self.effects.extend(self.output.job.map(Effect::Job));
        Finished {
            session: (!self.expired).then_some(self.session),
            replies: self.out.finish(),
            effects: self.effects,
            wake_at,
            view: self.view,
        }
    }
}
