//! Carries out the commands. One table of who may use which feeds the help and Telegram's menu.

use strum::VariantArray;

use super::{Effect, World, turn::Turn};
use crate::{
    form::{Action, Choice, FlowName, Next},
    language::{Language, say},
    message::{Channel, Rich},
    office::{self, Given, Right},
    playgroup::Enrolment,
    understand::{Command, Verb},
};

/// Only someone of the team may give it. `/withdraw` is a parent's too.
fn is_for_team(verb: Verb) -> bool {
    verb != Verb::Withdraw && Right::needed_for(verb).is_some_and(|right| right != Right::Family)
}

/// It shows or changes personal details.
fn is_private(verb: Verb) -> bool {
    matches!(verb, Verb::Change | Verb::Withdraw | Verb::MyData | Verb::Forget)
        || Right::needed_for(verb) == Some(Right::Family)
}

/// The flow without which a command is of no use.
fn flow_of(verb: Verb) -> Option<FlowName> {
    FlowName::ALL.into_iter().find(|name| name.verb() == verb || name.further_verbs().contains(&verb))
}

fn listed(world: &World, language: Language, is_wanted: impl Fn(Verb) -> bool) -> Vec<(&'static str, String)> {
    let verbs = Verb::VARIANTS.iter().filter(|verb| !verb.is_hidden() && is_wanted(**verb));
    verbs.map(|verb| (verb.name(), world.wording.of(language).plain(&format!("command-{}", verb.name())))).collect()
}

/// The commands that everyone on a channel may use, each with what it does.
pub fn menu(world: &World, channel: Channel, language: Language) -> Vec<(&'static str, String)> {
    let flows = world.policy.flows_on(channel);
    let has_playgroup = flows.iter().any(|flow| flow.is_personal());
    let is_on = |verb| {
        flow_of(verb).is_none_or(|flow| flows.contains(&flow)) && (has_playgroup || !Right::needs_playgroup(verb))
    };
    listed(world, language, |verb| !is_for_team(verb) && is_on(verb))
}

pub fn is_command(word: &str) -> bool {
    word.parse::<Verb>().is_ok_and(|verb| !verb.is_hidden())
}

impl Turn<'_> {
    /// A button's text for a flow is the message that asked for it, not the answer to its first question.
    pub(super) fn chosen_command(&mut self, command: Command) {
        match flow_of(command.verb).filter(|flow| flow.verb() == command.verb) {
            Some(flow) => self.start_flow(flow, &command.argument, flow.is_personal()),
            None => self.command(command),
        }
    }

    pub(super) fn command(&mut self, command: Command) {
        let (words, active, Command { verb, argument, is_confirmed }) =
            (self.words(), self.session.state.active, command.clone());
        let given = if is_confirmed { Given::Confirmed } else { Given::Typed };
        // A link into a private chat arrives as `/start` and the command.
        let linked = argument
            .parse()
            .ok()
            .filter(|linked| verb == Verb::Start && (is_private(*linked) || *linked == Verb::Register));
        match verb {
            _ if is_for_team(verb) => self.office_command(&command, given),
            Verb::Start if let Some(code) = argument.strip_prefix("join_") => self.command(Verb::Join.with(code)),
            _ if let Some(linked) = linked => self.command(Command::from(linked)),
            _ if is_private(verb) && !self.session.private && !self.is_admin() => self.point_to_private(verb),
            Verb::Change | Verb::Withdraw => self.amend_by_command(verb, &argument),
            _ if Right::needed_for(verb).is_some() => self.office_command(&command, given),
            Verb::Trips if let Some(flow) = flow_of(verb) => self.show_kept(flow, &argument),
            _ if let Some(flow) = flow_of(verb) => self.start_flow(flow, &argument, true),
            Verb::Again if let Some(flow) = active => {
                self.session.state.discard(flow);
                self.session.state.drafts.trips.talked_about = None;
                self.start_flow(flow, "", false);
            }
            Verb::Start | Verb::Again => {
                self.park();
                self.show_menu(say!(words, "welcome"));
            }
            Verb::Back if let Some(flow) = active => self.go_back(flow),
            Verb::Back => self.show_menu(say!(words, "nothing-to-take-back")),
            Verb::Cancel => self.cancel(),
            Verb::Status => self.status(),
            Verb::Language => self.set_language(&argument),
            Verb::MyData => self.send_my_data(),
            Verb::Forget => self.forget(is_confirmed),
            Verb::Id => self.show_ids(),
            Verb::Help => self.help(!argument.is_empty()),
            Verb::Topic => self.show_topic(&argument),
            Verb::Keep => {
                self.offer(say!(words, "kept"), Vec::new());
                self.advance(Vec::new());
            }
            _ => self.interject(say!(words, "unknown-command", slash = self.slash())),
        }
    }

    fn cancel(&mut self) {
        if self.end_handover(false) {
            return;
        }
        let is_pending = |choice: &Choice| matches!(&choice.action, Action::Command(command) if command.is_confirmed || !command.argument.is_empty());
        match self.session.state.active.or(self.session.state.parked.last().copied()) {
            Some(flow) => {
                self.say_key("cancelled");
                self.session.state.drafts.trips.talked_about = None;
                self.close(flow);
            }
            None if self.session.state.prompt.awaits.is_some()
                || self.session.state.prompt.choices.iter().any(is_pending) =>
            {
                self.command(Verb::Keep.into())
            }
            None => self.show_menu(say!(self.words(), "nothing-to-cancel")),
        }
    }

    /// With `answers`, the argument is read as the answer to the first question.
    pub(super) fn start_flow(&mut self, name: FlowName, argument: &str, answers: bool) {
        if !self.open(name) {
            return;
        }
        self.follow_language(argument);
        let asked = self.open_question(name).filter(|_| answers).map_or("", |question| question.slot);
        let (message, flow) = (self.reader().read(argument, self.language()), self.flow(name));
        let reading = if argument.is_empty() {
            Default::default()
        } else {
            flow.hear(&message.hear(&flow.focus(asked), true).said, asked)
        };
        let before = flow.slots();
        drop(flow);
        let mut problems: Vec<_> = self.apply(name, &reading.proposals).into_iter().chain(reading.problems).collect();
        if problems.is_empty() {
            problems.extend(self.flow(name).join());
        }
        self.acknowledge(name, &before);
        self.advance(problems);
    }

    /// Lists what a flow has kept, or opens the entry of this number.
    fn show_kept(&mut self, name: FlowName, number: &str) {
        let (words, kept) = (self.words(), self.peek(name, |flow| flow.kept_choices()));
        match number.parse().ok().and_then(|number: usize| kept.get(number.checked_sub(1)?)) {
            Some(choice) if self.take_up(name) => self.choose(choice.action.clone()),
            Some(_) => {}
            None if kept.is_empty() => self.interject(say!(words, "no-trips")),
            None => {
                let choices = (1..)
                    .zip(kept)
                    .map(|(number, choice)| Choice::command(choice.label, Verb::Trips.with(number.to_string())));
                self.offer(say!(words, "your-trips"), choices.collect());
            }
        }
    }

    fn status(&mut self) {
        let (words, b) = (self.words(), self.bureau());
        let own = if self.session.private { self.office.register.of_user(&self.session.user) } else { Vec::new() };
        for own in own {
            let position = b
                .roll()
                .position(own)
                .map(|at| say!(words, "waiting-position", name = own.child.given_name(), position = at));
            self.say(Rich::join([b.headline(own)].into_iter().chain(position), "\n"));
        }
        match self.session.state.active.or(self.session.state.parked.last().copied()) {
            Some(flow) if self.open(flow) => {
                let known = self.flow(flow).recap();
                let summarised = matches!(self.flow(flow).next(), Next::Confirm(_));
                self.say(say!(words, "status-open", flow = flow.name()));
                self.interject(if summarised { Rich::default() } else { known });
            }
            None if self.out.is_empty() => self.show_menu(say!(words, "status-nothing")),
            _ => {}
        }
    }

    fn set_language(&mut self, argument: &str) {
        if self.world.wording.only.is_some() {
            return self.interject(say!(self.words(), "only-language"));
        }
        let named = self.reader().read(argument, self.language()).named_language();
        let Some(language) = Language::from_code(argument).or(named) else {
            let choices = vec![
                Choice::command("Deutsch", Verb::Language.with("de")),
                Choice::command("English", Verb::Language.with("en")),
            ];
            return self.offer(say!(self.words(), "which-language"), choices);
        };
        (self.session.language, self.session.state.language_pinned) = (Some(language), true);
        for own in self.own_enrolments().into_iter().filter(|own| own.language != language) {
            self.effects.push(Effect::Change(Enrolment { language, ..own.clone() }.into()));
        }
        match self.session.state.active {
            Some(_) => self.interject(say!(self.words(), "language-set")),
            None => self.show_menu(say!(self.words(), "language-set")),
        }
    }

    fn show_ids(&mut self) {
        let lines = [
            Rich::code(format!("notify = [\"{}\"]", self.session.chat)),
            Rich::code(format!("users = [\"{}\"]", self.session.user)),
        ];
        self.say_key("ids");
        self.say(Rich::join(lines, "\n"));
    }

    /// The team gets a short menu, unless it asks for all.
    fn help(&mut self, wants_all: bool) {
        let role = self.role();
        if role.has(Right::Leader) {
            self.session.language.get_or_insert(self.world.policy.staff.language);
        }
        if let Some(menu) =
            office::menu(self.bureau(), &role).filter(|_| !wants_all && self.session.state.active.is_none())
        {
            return self.carry_out(menu);
        }
        let (channel, language) = (self.session.user.channel, self.language());
        let lines = |commands: Vec<(&str, String)>| {
            Rich::join(
                commands.into_iter().map(|(name, about)| format!("{}{name} – {about}", channel.slash()).into()),
                "\n",
            )
        };
        self.say_key("help");
        self.say(lines(menu(self.world, channel, language)));
        let is_theirs = |verb: Verb| {
            let is_on = self.world.policy.staff.has_playgroup || !Right::needs_playgroup(verb);
            is_for_team(verb) && is_on && Right::needed_for(verb).is_some_and(|right| role.has(right))
        };
        let further = listed(self.world, language, is_theirs);
        if !further.is_empty() {
            self.say(Rich::join([say!(self.words(), "help-admins"), lines(further)], "\n"));
        }
        self.advance(Vec::new());
    }
}
