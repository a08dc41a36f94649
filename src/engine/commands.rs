//! Carries out the commands. One table of who may use which feeds the help and Telegram's menu.

use strum::VariantArray;

use super::{World, turn::Turn};
use crate::{
    form::{Action, Choice, FlowName, Next},
    language::{Language, say},
    message::{Channel, Rich},
    understand::{Command, Verb},
};

pub(super) fn is_for_admins(verb: Verb) -> bool {
    use Verb::*;
    matches!(
        verb,
        Registrations
            | Accept
            | Waitlist
            | Decline
            | Add
            | Edit
            | Erase
            | Export
            | Stats
            | Broadcast
            | Questions
            | Reply
            | Release
    )
}

/// It shows or changes personal details.
fn is_private(verb: Verb) -> bool {
    matches!(verb, Verb::Change | Verb::Withdraw | Verb::Human | Verb::MyData | Verb::Forget)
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
    listed(world, language, |verb| !is_for_admins(verb) && flow_of(verb).is_none_or(|flow| flows.contains(&flow)))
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
        // A link into a private chat arrives as `/start` and the command.
        let linked = argument
            .parse()
            .ok()
            .filter(|linked| verb == Verb::Start && (is_private(*linked) || *linked == Verb::Register));
        match verb {
            _ if is_for_admins(verb) => self.admin_command(command),
            _ if let Some(linked) = linked => self.command(Command::from(linked)),
            _ if is_private(verb) && !self.session.private && !self.is_admin() => self.point_to_private(verb),
            Verb::Change | Verb::Withdraw => self.amend_by_command(verb, &argument),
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
            Verb::Human => self.call_human(&argument),
            Verb::MyData => self.send_my_data(),
            Verb::Forget => self.forget(is_confirmed),
            Verb::Id => self.show_ids(),
            Verb::Help => self.help(),
            Verb::Contacts => self.copy_contacts(&argument),
            Verb::Topic => self.show_topic(&argument),
            Verb::Keep => {
                self.offer(say!(words, "kept"), Vec::new());
                self.advance(Vec::new());
            }
            _ => self.refuse(say!(words, "unknown-command", slash = Self::slash(self.session.user.channel))),
        }
    }

    fn cancel(&mut self) {
        if self.leave_handover() {
            return;
        }
        let is_pending = |choice: &Choice| matches!(&choice.action, Action::Command(command) if command.is_confirmed || !command.argument.is_empty());
        match self.session.state.active.or(self.session.state.parked.last().copied()) {
            Some(flow) => {
                self.say_key("cancelled");
                self.session.state.drafts.trips.talked_about = None;
                self.close(flow);
            }
            None if self.session.state.prompt.choices.iter().any(is_pending) => self.command(Verb::Keep.into()),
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
            None if kept.is_empty() => self.refuse(say!(words, "no-trips")),
            None => {
                let choices = (1..)
                    .zip(kept)
                    .map(|(number, choice)| Choice::command(choice.label, Verb::Trips.with(number.to_string())));
                self.offer(say!(words, "your-trips"), choices.collect());
            }
        }
    }

    fn status(&mut self) {
        let (words, office) = (self.words(), self.office);
        for entry in office.register.of_family(&self.session.user).filter(|_| self.session.private).collect::<Vec<_>>()
        {
            self.say(self.headline(&entry.record, self.language()));
        }
        match self.session.state.active.or(self.session.state.parked.last().copied()) {
            Some(flow) if self.open(flow) => {
                let known = self.flow(flow).recap();
                let summarised = matches!(self.flow(flow).next(), Next::Confirm(_));
                self.say(say!(words, "status-open", flow = flow.name()));
                self.refuse(if summarised { Rich::default() } else { known });
            }
            None if self.out.is_empty() => self.show_menu(say!(words, "status-nothing")),
            _ => {}
        }
    }

    fn set_language(&mut self, argument: &str) {
        let named = self.reader().read(argument, self.language()).named_language();
        let Some(language) = Language::from_code(argument).or(named) else {
            let choices = vec![
                Choice::command("Deutsch", Verb::Language.with("de")),
                Choice::command("English", Verb::Language.with("en")),
            ];
            return self.offer(say!(self.words(), "which-language"), choices);
        };
        (self.session.language, self.session.state.language_pinned) = (Some(language), true);
        match self.session.state.active {
            Some(_) => self.refuse(say!(self.words(), "language-set")),
            None => self.show_menu(say!(self.words(), "language-set")),
        }
    }

    fn show_ids(&mut self) {
        let lines = [
            Rich::code("[admin]"),
            Rich::code(format!("notify = [\"{}\"]", self.session.chat)),
            Rich::code(format!("users = [\"{}\"]", self.session.user)),
        ];
        self.say_key("ids");
        self.say(Rich::join(lines, "\n"));
    }

    fn help(&mut self) {
        let (channel, language) = (self.session.user.channel, self.language());
        let lines = |commands: Vec<(&str, String)>| {
            Rich::join(
                commands.into_iter().map(|(name, about)| format!("{}{name} – {about}", Self::slash(channel)).into()),
                "\n",
            )
        };
        self.say_key("help");
        self.say(lines(menu(self.world, channel, language)));
        if self.is_admin() {
            self.say(Rich::join(
                [say!(self.words(), "help-admins"), lines(listed(self.world, language, is_for_admins))],
                "\n",
            ));
        }
        self.advance(Vec::new());
    }
}
