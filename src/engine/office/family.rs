//! A family's own registrations: beginning one, changing or withdrawing one, and answers about them.

use itertools::Itertools;

use super::super::{commands::is_for_admins, session::Prompt, turn::Turn};
use crate::{
    flows::registration::{Draft, Purpose},
    form::{Action, Choice, FlowName},
    language::{
        fold,
        names::{given_name, is_full, surname},
        say,
    },
    playgroup::{Entry, Record},
    understand::{Facts, Intent, Kind, Message, Verb, Wish, stated},
};

impl<'a> Turn<'a> {
    /// Those that are not withdrawn or declined.
    pub(in crate::engine) fn own_records(&self) -> Vec<&'a Entry> {
        self.office.register.of_family(&self.session.user).filter(|entry| entry.record.status.is_open()).collect()
    }

    pub(in crate::engine) fn own_record(&self, id: &str) -> Option<&'a Entry> {
        let entry = self.office.register.find(id)?;
        (entry.family.as_ref() == Some(&self.session.user) && entry.record.status.is_open()).then_some(entry)
    }

    /// An open change takes in what others have saved, and someone who is no admin any more keeps nothing of one's.
    pub(in crate::engine) fn refresh_from_office(&mut self) {
        let (is_admin, state) = (self.is_admin(), &mut self.session.state);
        if !is_admin && state.drafts.registration.as_ref().is_some_and(Draft::is_for_office) {
            state.discard(FlowName::Registration);
        }
        let needs_rights =
            |choice: &Choice| matches!(&choice.action, Action::Command(command) if is_for_admins(command.verb));
        if !is_admin && state.prompt.choices.iter().any(needs_rights) {
            state.prompt = Prompt { id: state.prompt.id.wrapping_add(1), ..Prompt::default() };
        }
        if let Some(draft) = &mut state.drafts.registration {
            draft.catch_up(&self.office.register);
        }
    }

    /// Says what is stored and why, and begins the draft.
    pub(in crate::engine) fn greet_family(&mut self) {
        let words = self.words();
        let earlier = self.office.register.of_family(&self.session.user).next_back().map(|entry| &entry.record);
        let hosts = [&self.world.policy.model_host, &self.world.policy.voice_host].into_iter().flatten();
        let host = words.all_of(hosts.filter(|host| !host.is_empty()).unique());
        let (playgroup, slash) = (&self.world.playgroup, Self::slash(self.session.user.channel));
        self.say(match earlier {
            Some(_) => say!(words, "register-another"),
            None => say!(
                words,
                "register-intro",
                playgroup = playgroup.name,
                organiser = playgroup.organiser,
                slash = slash,
                model = !host.is_empty(),
                host = host
            ),
        });
        self.session.state.drafts.registration = Some(Draft::new(earlier, false));
    }

    /// What a message could want of the playgroup, besides a new registration.
    pub(in crate::engine) fn family_goals(&self, message: &Message<'_>) -> Vec<Intent> {
        match self.session.state.active {
            _ if !self.knows_playgroup() => Vec::new(),
            None if self.own_records().is_empty() && !message.is_about_playgroup() => {
                Vec::from_iter(message.has_more_clauses().then_some(Intent::Details))
            }
            None => vec![Intent::Change, Intent::Withdraw, Intent::Details, Intent::Health],
            Some(name) if !name.is_personal() && message.is_about_playgroup() => vec![Intent::Change, Intent::Withdraw],
            Some(_) => Vec::new(),
        }
    }

    /// The flow, once it is open for one of the `family_goals`.
    pub(in crate::engine) fn open_for_family(&mut self, goal: Intent, message: &Message<'_>) -> Option<FlowName> {
        let is_new = self.own_records().is_empty() && (goal != Intent::Change || message.names_registering());
        let is_open = match goal {
            Intent::Withdraw => self.amend_own(Verb::Withdraw, None, Some(message)),
            _ if is_new || self.names_a_sibling(message) || self.session.state.drafts.registration.is_some() => {
                self.open(FlowName::Registration)
            }
            _ => self.amend_own(Verb::Change, None, Some(message)),
        };
        is_open.then_some(FlowName::Registration)
    }

    /// Another given name with a child's surname, and nothing else, must not open that child's registration.
    pub(in crate::engine) fn names_a_sibling(&mut self, message: &Message<'_>) -> bool {
        if self.own_records().is_empty() {
            return false;
        }
        let said = self.peek(FlowName::Registration, |flow| message.names(&flow.focus("")));
        let is_about_others = said.names(&[Kind::Phone, Kind::Email, Kind::Street, Kind::Field])
            || said.has_any(&[Wish::Wrong, Wish::Rather, Wish::Adult, Wish::OfWriter, Wish::OfEmergency]);
        let records = self.own_records().into_iter().map(|entry| &entry.record).collect::<Vec<_>>();
        let is_known = |name: &str| {
            let people = records.iter().flat_map(|own| {
                [&own.child.full_name, &own.parent_guardian.full_name, &own.emergency_contact.full_name]
            });
            people.into_iter().any(|known| fold(given_name(known)) == fold(given_name(name)))
        };
        let is_kin = |name: &str| records.iter().any(|own| fold(surname(&own.child.full_name)) == fold(surname(name)));
        !is_about_others && stated!(said, Name).any(|(name, _)| is_full(name) && is_kin(name) && !is_known(name))
    }

    /// `/change` or `/withdraw`. A button may carry the message that asked for it, after the number.
    pub(in crate::engine) fn amend_by_command(&mut self, verb: Verb, argument: &str) {
        let (id, wish) = argument.split_once(' ').unwrap_or((argument, ""));
        let (id, wish) = if self.own_record(id).is_some() { (Some(id), wish) } else { (None, "") };
        if verb == Verb::Withdraw && id.is_none() && !argument.is_empty() {
            self.admin_command(verb.with(argument));
        } else if self.amend_own(verb, id, None) {
            self.start_flow(FlowName::Registration, wish, false);
        }
    }

    /// Opens a stored registration of this family for a change or a withdrawal. False if there is none, or a choice.
    /// The message that asks for it may name the child and the change.
    fn amend_own(&mut self, verb: Verb, id: Option<&str>, message: Option<&Message<'_>>) -> bool {
        let (words, mut own) = (
            self.words(),
            id.and_then(|id| self.own_record(id)).map_or_else(|| self.own_records(), |entry| vec![entry]),
        );
        let is_called =
            |entry: &&Entry| message.is_some_and(|message| message.calls(given_name(&entry.record.child.full_name)));
        if own.iter().any(is_called) {
            own.retain(is_called);
        }
        let wish = message.filter(|_| verb == Verb::Change).map_or("", Message::quote);
        match own[..] {
            _ if !self.session.private => self.point_to_private(verb),
            [] => self.refuse(say!(words, "no-registration")),
            [entry] => return self.amend(entry, verb == Verb::Withdraw, false),
            _ => {
                let choice = |entry: &&Entry| {
                    Choice::command(entry.record.label(), verb.with(format!("{} {wish}", entry.record.id).trim_end()))
                };
                self.offer(say!(words, "which-registration"), own.iter().map(choice).collect());
            }
        }
        false
    }

    /// Opens the first of two registrations for a change, with the contacts of the second.
    pub(in crate::engine) fn copy_contacts(&mut self, ids: &str) {
        let records: Vec<_> = ids.split(' ').filter_map(|id| Some(self.own_record(id)?.record.clone())).collect();
        let Ok([own, source]) = <[Record; 2]>::try_from(records) else {
            return self.refuse(say!(self.words(), "registration-gone"));
        };
        if self.begin_registration(Draft::with_contacts_of(&own, &source)) {
            self.advance(Vec::new());
        }
    }

    pub(in crate::engine) fn amend(&mut self, entry: &Entry, withdraw: bool, for_office: bool) -> bool {
        let purpose = if withdraw { Purpose::Withdraw } else { Purpose::Change }(entry.record.id.clone());
        self.begin_registration(Draft::from_record(&entry.record, purpose, for_office))
    }

    /// False if another draft is in the way, which would be lost.
    pub(in crate::engine) fn begin_registration(&mut self, draft: Draft) -> bool {
        let busy = self.session.state.drafts.registration.as_ref().is_some_and(Draft::is_new_and_begun);
        if busy {
            self.say(say!(self.words(), "finish-draft-first", slash = Self::slash(self.session.user.channel)));
        } else {
            self.session.state.discard(FlowName::Registration);
            self.session.state.drafts.registration = Some(draft);
        }
        if self.open(FlowName::Registration) && busy {
            self.advance(Vec::new());
        }
        !busy
    }

    /// For the topics that the records or the form answer. False for any other.
    pub(in crate::engine) fn answer_from_records(&mut self, topic: &str) -> bool {
        let (words, describe) = (self.words(), self.world.describe(self.language()));
        let own = if self.session.private { self.own_records() } else { Vec::new() };
        match topic {
            "how_to_register" => self.say_key("how-to-register"),
            "emergency_contact" => self.say_key("why-emergency"),
            "own_status" | "own_days" | "own_fees" if own.is_empty() => self.say(say!(words, "no-registration")),
            "own_status" | "own_days" | "own_fees" => {
                for Entry { record, .. } in own {
                    self.say(self.headline(record, words.language));
                    if topic == "own_fees" {
                        self.say(describe.record(record));
                    }
                }
            }
            _ => return false,
        }
        true
    }

    /// After an answer, a family that has not registered is told once that it can.
    pub(in crate::engine) fn invite(&mut self) {
        let (words, is_new) = (self.words(), self.office.register.of_family(&self.session.user).next().is_none());
        let is_told = self.session.state.prompt.choices.len() == 1;
        let choices =
            is_new.then(|| Choice::command(words.plain("menu-registration"), Verb::Register)).into_iter().collect();
        self.offer(if is_new && !is_told { say!(words, "offer-registration") } else { Default::default() }, choices);
    }
}
