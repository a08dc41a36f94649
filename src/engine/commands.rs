//! The commands. One table feeds the parser, the help and Telegram's menu.

use super::{World, turn::Turn};
use crate::{
    flows::registration::{Draft, Purpose},
    form::{Action, Choice, FlowName, Next},
    language::{Language, Utterance, fold, names::given_name, say, tokenise},
    message::{Channel, Rich},
    playgroup::{Entry, Record},
};

/// Ends the command of a choice that confirms something. It counts only from a choice, never when typed.
pub(super) const CONFIRMED: &str = " --confirmed";

#[derive(Clone, Copy, PartialEq)]
enum For {
    All,
    Flow(FlowName),
    Admins,
}

const COMMANDS: [(&str, For); 29] = [
    ("start", For::All),
    ("register", For::Flow(FlowName::Registration)),
    ("change", For::Flow(FlowName::Registration)),
    ("withdraw", For::Flow(FlowName::Registration)),
    ("itinerary", For::Flow(FlowName::Itinerary)),
    ("day", For::Flow(FlowName::Schedule)),
    ("search", For::Flow(FlowName::Research)),
    ("back", For::All),
    ("status", For::All),
    ("cancel", For::All),
    ("language", For::All),
    ("human", For::All),
    ("mydata", For::All),
    ("forget", For::All),
    ("id", For::All),
    ("help", For::All),
    ("registrations", For::Admins),
    ("accept", For::Admins),
    ("waitlist", For::Admins),
    ("decline", For::Admins),
    ("add", For::Admins),
    ("edit", For::Admins),
    ("erase", For::Admins),
    ("export", For::Admins),
    ("stats", For::Admins),
    ("broadcast", For::Admins),
    ("questions", For::Admins),
    ("reply", For::Admins),
    ("release", For::Admins),
];

pub(super) fn of_flow(flow: FlowName) -> &'static str {
    match flow {
        FlowName::Registration => "register",
        FlowName::Itinerary => "itinerary",
        FlowName::Schedule => "day",
        FlowName::Research => "search",
    }
}

fn listed(world: &World, language: Language, wanted: impl Fn(For) -> bool) -> Vec<(&'static str, String)> {
    let commands = COMMANDS.iter().filter(|(_, audience)| wanted(*audience));
    commands.map(|(name, _)| (*name, world.wording.of(language).plain(&format!("command-{name}")))).collect()
}

/// The commands that everyone on a channel may use, each with what it does.
pub fn menu(world: &World, channel: Channel, language: Language) -> Vec<(&'static str, String)> {
    let flows = world.policy.flows_on(channel);
    listed(world, language, |audience| audience == For::All || flows.iter().any(|flow| audience == For::Flow(*flow)))
}

pub fn is_command(word: &str) -> bool {
    COMMANDS.iter().any(|(name, _)| word.eq_ignore_ascii_case(name))
}

pub(super) fn is_for_admins(action: &Action) -> bool {
    let Action::Command(line) = action else { return false };
    COMMANDS.contains(&(line.split(' ').next().unwrap_or_default(), For::Admins))
}

/// The line after `/`, or after `!` if a command of ours follows.
pub(super) fn typed(text: &str) -> Option<&str> {
    let known = |line: &&str| line.split_whitespace().next().is_some_and(is_command);
    text.strip_prefix('/').filter(|line| line.starts_with(char::is_alphabetic)).or(text.strip_prefix('!').filter(known))
}

pub(super) fn in_words<'a>(u: &Utterance<'a>) -> Option<&'a str> {
    let whole = u.value("command").filter(|_| u.is_only("command", &["polite", "filler", "with_command"]));
    whole.or(u.value("command_anywhere").filter(|_| !u.has("negation")))
}

impl Turn<'_> {
    pub(super) fn command(&mut self, line: &str, from_choice: bool) {
        let confirmed = line.strip_suffix(CONFIRMED).filter(|_| from_choice);
        let line = confirmed.unwrap_or(line);
        let (name, argument) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(name, rest)| (name, rest.trim()));
        let name = name.split('@').next().unwrap_or_default().to_lowercase();
        let (words, active) = (self.words(), self.session.state.active);
        let audience = COMMANDS.iter().find(|(known, _)| *known == name).map(|(_, audience)| *audience);
        match (name.as_str(), audience) {
            (_, Some(For::Admins)) => self.admin_command(&name, argument, confirmed.is_some()),
            ("start", _) if matches!(argument, "register" | "change" | "withdraw" | "human" | "mydata" | "forget") => {
                self.command(argument, false)
            }
            ("change" | "withdraw" | "human" | "mydata" | "forget", _) if !self.session.private && !self.is_admin() => {
                self.point_to_private(&name)
            }
            ("change", _) if from_choice && argument.contains(' ') => {
                let (id, text) = argument.split_once(' ').unwrap_or_default();
                if self.amend_own("change", Some(id), "") {
                    self.start_flow(FlowName::Registration, text, false);
                }
            }
            ("contacts", _) if from_choice => self.copy_contacts(argument),
            ("again", _) => match active {
                Some(flow) => {
                    self.session.state.discard(flow);
                    self.session.state.trip = None;
                    self.start_flow(flow, "", false);
                }
                None => self.command("start", false),
            },
            ("withdraw", _) if !argument.is_empty() && self.own_record(argument).is_none() => {
                self.admin_command(&name, argument, false)
            }
            ("change" | "withdraw", _) => {
                if self.amend_own(&name, Some(argument).filter(|id| !id.is_empty()), "") {
                    self.advance(Vec::new());
                }
            }
            (_, Some(For::Flow(flow))) => self.start_flow(flow, argument, true),
            ("start", _) => {
                self.park();
                self.show_menu(say!(words, "welcome"));
            }
            ("back", _) => match active {
                Some(flow) => self.go_back(flow),
                None => self.show_menu(say!(words, "nothing-to-take-back")),
            },
            ("cancel", _) if self.leave_handover() => {}
            ("cancel", _) => match active.or(self.session.state.parked.last().copied()) {
                Some(flow) => {
                    self.say_key("cancelled");
                    self.session.state.trip = None;
                    self.close(flow);
                }
                None if self
                    .session
                    .state
                    .prompt
                    .choices
                    .iter()
                    .any(|choice| matches!(&choice.action, Action::Command(line) if line.contains(' '))) =>
                {
                    self.command("keep", true)
                }
                None => self.show_menu(say!(words, "nothing-to-cancel")),
            },
            ("status", _) => self.status(),
            ("language", _) => self.set_language(argument),
            ("human", _) => self.call_human(argument),
            ("mydata", _) => self.send_my_data(),
            ("forget", _) => self.forget(confirmed.is_some()),
            ("id", _) => self.show_ids(),
            ("help", _) => self.help(),
            ("keep", _) if from_choice => {
                self.offer(say!(words, "kept"), Vec::new());
                self.advance(Vec::new());
            }
            _ => self.refuse(say!(words, "unknown-command", slash = Self::slash(self.session.user.channel))),
        }
    }

    /// With `answers`, the argument is read as the answer to the first question.
    fn start_flow(&mut self, flow: FlowName, argument: &str, answers: bool) {
        if !self.open(flow) {
            return;
        }
        self.follow_language(argument);
        let u = Utterance::new(argument, self.language(), &self.world.lexicon);
        let asked = self.open_question(flow).map(|question| question.slot).filter(|_| answers);
        let before = self.flow(flow).slots();
        let reading = if argument.is_empty() { Default::default() } else { self.flow(flow).read(&u, asked) };
        let problems: Vec<_> = self.apply(flow, &reading.proposals).into_iter().chain(reading.problems).collect();
        if problems.is_empty() {
            self.adopt_trip(flow);
        }
        self.acknowledge(flow, &before);
        self.advance(problems);
    }

    /// Opens the first of two registrations for a change, with the contacts of the second.
    fn copy_contacts(&mut self, ids: &str) {
        let records: Vec<_> = ids.split(' ').filter_map(|id| Some(self.own_record(id)?.record.clone())).collect();
        let Ok([own, source]) = <[Record; 2]>::try_from(records) else {
            return self.refuse(say!(self.words(), "registration-gone"));
        };
        if self.begin_registration(Draft::with_contacts_of(&own, &source)) {
            self.advance(Vec::new());
        }
    }

    fn own_record(&self, id: &str) -> Option<&Entry> {
        self.office
            .register
            .find(id)
            .filter(|entry| entry.family.as_ref() == Some(&self.session.user) && entry.record.status.is_open())
    }

    /// Opens a stored registration of this family for a change or a withdrawal. False if there is none, or a choice.
    /// `text` is the message that asks for it, which may name the child and the change.
    pub(super) fn amend_own(&mut self, command: &str, id: Option<&str>, text: &str) -> bool {
        let (words, office) = (self.words(), self.office);
        let named = id.and_then(|id| self.own_record(id)).map(|entry| entry.record.id.clone());
        let own = office.register.of_family(&self.session.user).filter(|entry| entry.record.status.is_open());
        let own: Vec<_> = own.collect();
        let called = |entry: &Entry| {
            let name = fold(given_name(&entry.record.child.full_name));
            tokenise(text)
                .iter()
                .any(|token| token.folded.strip_prefix(&name).is_some_and(|rest| matches!(rest, "" | "s" | "'s")))
        };
        let any_called = own.iter().any(|entry| called(entry));
        let own = own.into_iter().filter(|entry| !any_called || called(entry));
        let wish = if command == "change" { text } else { "" };
        match own.filter(|entry| named.as_ref().is_none_or(|id| *id == entry.record.id)).collect::<Vec<_>>()[..] {
            _ if !self.session.private => self.point_to_private(command),
            [] => self.refuse(say!(words, "no-registration")),
            [entry] => return self.amend(entry, command == "withdraw", false),
            ref several => {
                let choice = |entry: &&Entry| {
                    Choice::command(entry.record.label(), format!("{command} {} {wish}", entry.record.id))
                };
                self.offer(say!(words, "which-registration"), several.iter().map(choice).collect());
            }
        }
        false
    }

    pub(super) fn amend(&mut self, entry: &Entry, withdraw: bool, for_office: bool) -> bool {
        let purpose = if withdraw { Purpose::Withdraw } else { Purpose::Change }(entry.record.id.clone());
        self.begin_registration(Draft::from_record(&entry.record, purpose, for_office))
    }

    /// False if another draft is in the way, which would be lost.
    pub(super) fn begin_registration(&mut self, draft: Draft) -> bool {
        let busy = self.session.state.registration.as_ref().is_some_and(Draft::is_new_and_begun);
        if busy {
            self.say(say!(self.words(), "finish-draft-first", slash = Self::slash(self.session.user.channel)));
        } else {
            self.session.state.discard(FlowName::Registration);
            self.session.state.registration = Some(draft);
        }
        if self.open(FlowName::Registration) && busy {
            self.advance(Vec::new());
        }
        !busy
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
            None if !self.has_spoken() => self.show_menu(say!(words, "status-nothing")),
            _ => {}
        }
    }

    fn set_language(&mut self, argument: &str) {
        let named = Utterance::new(argument, self.language(), &self.world.lexicon)
            .value("language")
            .and_then(Language::from_code);
        let Some(language) = Language::from_code(argument).or(named) else {
            let choices = vec![Choice::command("Deutsch", "language de"), Choice::command("English", "language en")];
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
                [
                    say!(self.words(), "help-admins"),
                    lines(listed(self.world, language, |audience| audience == For::Admins)),
                ],
                "\n",
            ));
        }
        self.advance(Vec::new());
    }
}
