//! The way to the office and back: who asks, and what its outcome does to the conversation.

use super::{
    Effect, Need,
    session::Prompt,
    turn::{DAY, Turn},
};
use crate::{
    documents::received::Unreadable,
    flows::registration::{Draft, Filed, Purpose},
    form::{Action, FlowName},
    language::{digest, say},
    message::{Reply, Upload},
    office::{self, Bureau, Caller, Given, Outcome, Quota, Right, Role, Sequel},
    understand::{Command, Verb},
};

const WRONG_CODES_A_DAY: u32 = 5;

impl<'a> Turn<'a> {
    pub(super) fn bureau(&self) -> Bureau<'a> {
        self.world.bureau(self.office, self.language(), self.now.to_utc())
    }

    pub(super) fn role(&self) -> Role<'a> {
        let session = &self.session;
        self.world.policy.staff.role(&self.world.playgroup, &session.user, &session.chat, session.private)
    }

    pub(super) fn is_admin(&self) -> bool {
        self.role().has(Right::Admin)
    }

    pub(super) fn caller(&self) -> Caller<'a> {
        let (limits, mut usage) = (self.world.policy.limits, self.session.usage.clone());
        let quotas = [
            (Quota::Notices, limits.notices_a_day),
            (Quota::TeamMessages, limits.team_messages_a_day),
            (Quota::WrongCodes, WRONG_CODES_A_DAY),
        ];
        let is_spent = |(quota, most): &(Quota, u32)| {
            usage.counter(*quota).get(self.now.to_utc(), DAY) >= *most && !self.is_admin()
        };
        Caller {
            user: self.session.user.clone(),
            chat: self.session.chat.clone(),
            is_private: self.session.private,
            sees_playgroup: self.knows_playgroup(),
            spent: quotas.into_iter().filter(is_spent).collect(),
            doors: &self.help.doors,
            chance: self.help.chance,
        }
    }

    pub(super) fn office_command(&mut self, command: &Command, given: Given) {
        let is_for_team = Right::needed_for(command.verb) != Some(Right::Family);
        if is_for_team && self.role().has(Right::Leader) {
            self.session.language.get_or_insert(self.world.policy.staff.language);
        }
        if let (Verb::Import, Given::Confirmed, Some((upload, _))) =
            (command.verb, given, self.session.state.prompt.upload.clone())
        {
            return self.open_file(&upload, given);
        }
        let outcome = office::obey(self.bureau(), &self.caller(), command, given);
        let goes_on =
            outcome.choices.is_empty() && outcome.then.is_none() && !is_for_team && command.verb != Verb::Human;
        self.carry_out(outcome);
        if goes_on {
            self.advance(Vec::new());
        }
    }

    /// Its letters and changes, with no word to the user.
    pub(super) fn note_effects(&mut self, outcome: &mut Outcome) {
        self.effects.extend(outcome.changes.drain(..).map(Effect::Change));
        self.effects.extend(outcome.letters.drain(..).map(|(to, letter)| Effect::Send(to, letter)));
        if let Some(quota) = outcome.uses {
            self.session.usage.counter(quota).add(self.now.to_utc(), DAY);
        }
    }

    pub(super) fn carry_out(&mut self, mut outcome: Outcome) {
        self.note_effects(&mut outcome);
        let Outcome { text, files, choices, is_menu, awaits, then, .. } = outcome;
        self.out.send(Reply { text, files, ..Reply::default() });
        // With no choices left, a later yes cannot confirm what was asked before.
        let asked = self.session.state.prompt.asked.clone();
        self.ask(Default::default(), Prompt { choices, asked, is_menu, awaits, ..Prompt::default() }, None);
        if let Some(sequel) = then {
            self.follow(sequel);
        }
    }

    fn follow(&mut self, sequel: Sequel) {
        let (purpose, for_office) = match sequel {
            Sequel::Add => {
                if self.begin_registration(Draft::new(None, true)) {
                    self.interject(say!(self.words(), "admin-add"));
                }
                return;
            }
            Sequel::Erase(id) => {
                self.session.let_go_of(&id);
                return self.effects.push(Effect::Erase(id));
            }
            Sequel::Edit(id) => (Purpose::Change(id), true),
            Sequel::Withdraw(id) => (Purpose::Withdraw(id), true),
            Sequel::NextYear(id) => (Purpose::NextYear(id.clone()), self.own_enrolment(&id).is_none()),
            Sequel::Complete(id) => {
                self.say_key("complete-record");
                (Purpose::Change(id), false)
            }
        };
        if self.amend(purpose, for_office) {
            self.advance(Vec::new());
        }
    }

    /// An admin's file. A yes holds only for the preview that was seen.
    pub(super) fn open_file(&mut self, upload: &Upload, given: Given) {
        let limits = self.world.policy.limits;
        self.session.language.get_or_insert(self.world.policy.staff.language);
        let file = match &self.help.file {
            _ if upload.bytes.is_some_and(|bytes| bytes > limits.file_bytes()) => Err(&Unreadable::TooLarge),
            Some(file) => file.as_ref(),
            None => return self.need = Some(Need::File(upload.source.clone())),
        };
        let file = match file {
            Ok(file) => file,
            Err(why) => return self.carry_out(office::refusal(self.words(), why, limits.file_megabytes).into()),
        };
        let preview = office::received(self.bureau(), file, Given::Typed);
        let (seen, shown) =
            (self.session.state.prompt.upload.as_ref().map(|(_, seen)| *seen), digest(&preview.text.plain()));
        if given == Given::Confirmed && seen == Some(shown) {
            return self.carry_out(office::received(self.bureau(), file, given));
        }
        if given == Given::Confirmed {
            self.say_key("summary-changed");
        }
        // A new file's buttons must not be taken for the last one's.
        self.session.state.prompt.choices.clear();
        self.carry_out(preview);
        self.session.state.prompt.upload = Some((Upload { caption: None, ..upload.clone() }, shown));
    }

    pub(super) fn file(&mut self, Filed { family, enrolment, receipt }: Filed) {
        let most = self.world.policy.limits.receipts_by_mail_a_day;
        let may_mail = !family.has(&self.session.user) || self.session.usage.mails.add(self.now.to_utc(), DAY) <= most;
        let mut outcome = office::filed(self.bureau(), &self.caller(), family, enrolment, receipt, may_mail);
        self.note_effects(&mut outcome);
    }

    /// An open change takes in what others have saved, and someone who has lost a right keeps nothing that needed it.
    pub(super) fn refresh_from_office(&mut self) {
        let (role, roll) = (self.role(), self.bureau().roll());
        let is_foreign = |draft: &Draft| {
            draft
                .origin()
                .and_then(|id| roll.register.get(id))
                .is_some_and(|own| !roll.register.family_of(own).has(&self.session.user))
        };
        let needs_rights = self
            .session
            .state
            .drafts
            .registration
            .as_ref()
            .is_some_and(|draft| draft.is_for_office() || is_foreign(draft));
        let state = &mut self.session.state;
        if needs_rights && !role.has(Right::Admin) {
            state.discard(FlowName::Registration);
        }
        let is_beyond = |command: &Command| {
            command.verb != Verb::Withdraw && Right::needed_for(command.verb).is_some_and(|right| !role.has(right))
        };
        let mut offered = state
            .prompt
            .choices
            .iter()
            .filter_map(|choice| if let Action::Command(command) = &choice.action { Some(command) } else { None });
        if offered.any(is_beyond) || state.prompt.awaits.as_ref().is_some_and(is_beyond) {
            state.drop_prompt();
        }
        if let Some(draft) = &mut state.drafts.registration {
            draft.catch_up(roll);
        }
    }
}
