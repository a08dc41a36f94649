//! A family's own registrations: beginning one, changing or withdrawing one, and answers about them.

use itertools::Itertools;

use super::{Effect, turn::Turn};
use crate::{
    flows::registration::{Draft, Purpose},
    form::{Choice, FlowName},
    language::{
        fold,
        names::{given_name, is_full, surname},
        say,
    },
    office::{Given, news},
    playgroup::{Change, Enrolment},
    understand::{Facts, Intent, Kind, Message, Verb, Wish, stated},
};

impl<'a> Turn<'a> {
    /// Those that are not withdrawn, declined or left. A past school year's count only while there is no other.
    pub(super) fn own_enrolments(&self) -> Vec<&'a Enrolment> {
        let (mut own, today) = (self.office.register.of_user(&self.session.user), self.now.date_naive());
        own.retain(|own| own.is_current(today));
        let is_ahead = |own: &&Enrolment| own.last_day(&self.world.playgroup) >= today;
        if own.iter().any(is_ahead) {
            own.retain(is_ahead);
        }
        own
    }

    pub(super) fn own_enrolment(&self, id: &str) -> Option<&'a Enrolment> {
        let own = self.office.register.find(id)?;
        (self.office.register.family_of(own).has(&self.session.user) && own.status.is_open()).then_some(own)
    }

    /// Says what is stored and why, and begins the draft.
    pub(super) fn greet_family(&mut self) {
        let words = self.words();
        let register = &self.office.register;
        let earlier = register.of_user(&self.session.user).pop().map(|own| register.family_of(own).contacts.clone());
        let hosts = [&self.world.policy.model_host, &self.world.policy.voice_host].into_iter().flatten();
        let host = words.all_of(hosts.filter(|host| !host.is_empty()).unique());
        let (playgroup, slash) = (&self.world.playgroup, self.slash());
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
        let (b, admission) = (self.bureau(), &register.admission);
        for year in (b.roll().school_year()..).take(2).filter(|year| admission.is_closed(*year, b.today())) {
            self.say(b.describe().closed(admission, year));
        }
        self.session.state.drafts.registration = Some(Draft::new(earlier, false));
    }

    /// What a message could want of the playgroup, besides a new registration.
    pub(super) fn family_goals(&self, message: &Message<'_>) -> Vec<Intent> {
        match self.session.state.active {
            _ if !self.knows_playgroup() => Vec::new(),
            None if self.own_enrolments().is_empty() && !message.is_about_playgroup() => {
                Vec::from_iter(message.has_more_clauses().then_some(Intent::Details))
            }
            None => vec![Intent::Change, Intent::Withdraw, Intent::Details, Intent::Health],
            Some(name) if !name.is_personal() && message.is_about_playgroup() => vec![Intent::Change, Intent::Withdraw],
            Some(_) => Vec::new(),
        }
    }

    /// The flow, once it is open for one of the `family_goals`.
    pub(super) fn open_for_family(&mut self, goal: Intent, message: &Message<'_>) -> Option<FlowName> {
        let is_new = self.own_enrolments().is_empty() && (goal != Intent::Change || message.names_registering());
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
    pub(super) fn names_a_sibling(&mut self, message: &Message<'_>) -> bool {
        if self.own_enrolments().is_empty() {
            return false;
        }
        let said = self.peek(FlowName::Registration, |flow| message.names(&flow.focus("")));
        let is_about_others = said.names(&[Kind::Phone, Kind::Email, Kind::Street, Kind::Field])
            || said.has_any(&[
                Wish::Wrong,
                Wish::Rather,
                Wish::Adult,
                Wish::OfWriter,
                Wish::OfEmergency,
                Wish::AddsContact,
            ]);
        let records = self.own_enrolments();
        let is_known = |name: &str| {
            let people = records.iter().flat_map(|own| {
                let contacts = &self.office.register.family_of(own).contacts;
                let others = contacts
                    .emergency
                    .iter()
                    .map(|own| &own.full_name)
                    .chain(contacts.second.iter().flat_map(|own| &own.full_name));
                [&own.child.full_name, &contacts.parent.full_name].into_iter().chain(others)
            });
            people.into_iter().any(|known| fold(given_name(known)) == fold(given_name(name)))
        };
        let is_kin = |name: &str| records.iter().any(|own| fold(surname(&own.child.full_name)) == fold(surname(name)));
        !is_about_others && stated!(said, Name).any(|(name, _)| is_full(name) && is_kin(name) && !is_known(name))
    }

    /// `/change` or `/withdraw`. A button may carry the message that asked for it, after the number.
    pub(super) fn amend_by_command(&mut self, verb: Verb, argument: &str) {
        let (id, wish) = argument.split_once(' ').unwrap_or((argument, ""));
        let (id, wish) = if self.own_enrolment(id).is_some() { (Some(id), wish) } else { (None, argument) };
        let message = self.reader().read(wish, self.language());
        let is_own = id.is_some()
            || (!self.own_enrolments().is_empty() && self.office.register.find(wish).is_none() && !self.is_admin());
        if verb == Verb::Withdraw
            && !is_own
            && (!argument.is_empty() || (self.is_admin() && self.own_enrolments().is_empty()))
        {
            self.office_command(&verb.with(argument), Given::Typed);
        } else if self.amend_own(verb, id, Some(&message)) {
            self.start_flow(FlowName::Registration, wish, false);
        }
    }

    /// Opens a stored registration of this family for a change or a withdrawal. False if there is none, or a choice.
    /// The message that asks for it may name the child and the change.
    fn amend_own(&mut self, verb: Verb, id: Option<&str>, message: Option<&Message<'_>>) -> bool {
        let (words, mut own) = (
            self.words(),
            id.and_then(|id| self.own_enrolment(id)).map_or_else(|| self.own_enrolments(), |entry| vec![entry]),
        );
        let is_called = |own: &&Enrolment| message.is_some_and(|message| message.calls(own.child.given_name()));
        if own.iter().any(is_called) {
            own.retain(is_called);
        }
        let last_day =
            message.filter(|_| verb == Verb::Withdraw).and_then(|message| news::leaving_day(self.bureau(), message));
        // The contacts are the family's, so for them it does not matter which child.
        let is_of_family = message.is_some_and(|message| news::is_about_contacts(message))
            && own.iter().map(|own| &own.family).all_equal();
        let is_one_child = last_day.is_some() && own.iter().map(|own| &own.child.full_name).all_equal();
        if (verb == Verb::Change && is_of_family) || is_one_child {
            own.sort_by_key(|own| last_day.is_some_and(|day| self.world.playgroup.school_year(day) != own.school_year));
            own.truncate(1);
        }
        match own[..] {
            _ if !self.session.private => self.point_to_private(verb),
            [] => self.interject(say!(words, "no-registration")),
            [only] => {
                let purpose = if verb == Verb::Withdraw { Purpose::Withdraw } else { Purpose::Change }(only.id.clone());
                let is_open = self.amend(purpose, false);
                if let Some((draft, day)) =
                    self.session.state.drafts.registration.as_mut().zip(last_day.filter(|_| is_open))
                {
                    draft.leave_on(day);
                }
                return is_open;
            }
            _ => {
                let wish = message.map_or("", Message::quote);
                let choice =
                    |own: &&Enrolment| Choice::command(own.label(), verb.with(format!("{} {wish}", own.id).trim_end()));
                self.offer(say!(words, "which-registration"), own.iter().map(choice).collect());
            }
        }
        false
    }

    pub(super) fn amend(&mut self, purpose: Purpose, for_office: bool) -> bool {
        Draft::of(purpose, self.bureau().roll(), for_office).is_some_and(|draft| self.begin_registration(draft))
    }

    /// After one child's registration, what is still open about another: its next year, or what a spreadsheet lacked.
    pub(super) fn ask_about_siblings(&mut self) -> bool {
        let saved = self
            .effects
            .iter()
            .find_map(|effect| if let Effect::Change(Change::Enrolment(own)) = effect { Some(own) } else { None });
        let Some(saved) = saved else { return false };
        let (done, others): (Vec<&Enrolment>, Vec<_>) =
            self.own_enrolments().into_iter().partition(|own| own.id == saved.id || own.child.is_same(&saved.child));
        if let Some(other) = others.iter().find(|own| own.child.special_needs.is_none()) {
            let choice = Choice::command(self.words().plain("choice-resume"), Verb::Change.with(&other.id));
            self.offer(say!(self.words(), "complete-sibling", name = other.child.given_name()), vec![choice]);
            return true;
        }
        self.repeat_question(done.first().map(|own| own.id.as_str()))
    }

    /// False if another draft is in the way, which would be lost.
    pub(super) fn begin_registration(&mut self, draft: Draft) -> bool {
        let busy = self.session.state.drafts.registration.as_ref().is_some_and(Draft::is_new_and_begun);
        if busy {
            self.say(say!(self.words(), "finish-draft-first", slash = self.slash()));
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
    pub(super) fn answer_from_records(&mut self, topic: &str) -> bool {
        let (words, describe) = (self.words(), self.world.describe(self.language()));
        let own = if self.session.private { self.own_enrolments() } else { Vec::new() };
        match topic {
            "how_to_register" => self.say_key("how-to-register"),
            "emergency_contact" => self.say_key("why-emergency"),
            "own_status" | "own_days" | "own_fees" if own.is_empty() => self.say(say!(words, "no-registration")),
            "own_status" | "own_days" | "own_fees" => {
                for own in own {
                    self.say(self.bureau().headline(own));
                    if topic == "own_fees" {
                        self.say(describe.record(&self.bureau().roll().record(own)));
                    }
                }
            }
            _ => return false,
        }
        true
    }

    /// After an answer, a family that has not registered is told once that it can.
    pub(super) fn invite(&mut self) {
        let (words, is_new) = (self.words(), self.office.register.of_user(&self.session.user).is_empty());
        let is_told = self.session.state.prompt.choices.len() == 1;
        let choices =
            is_new.then(|| Choice::command(words.plain("menu-registration"), Verb::Register)).into_iter().collect();
        self.offer(if is_new && !is_told { say!(words, "offer-registration") } else { Default::default() }, choices);
    }
}
