//! `/human`: the bot steps back and relays both ways, until it is released or nobody has written for a while.

use chrono::{DateTime, Duration, Utc};

use crate::{
    engine::{
        Effect, Letter, LetterKind,
        turn::{DAY, Turn},
    },
    language::{Words, say},
    message::{Channel, Reply, Rich},
    playgroup::Ticket,
};

impl Turn<'_> {
    fn handover_ends(&self) -> DateTime<Utc> {
        self.now.to_utc() + Duration::minutes(self.world.policy.handover_minutes.into())
    }

    fn extend(&mut self, number: u32) {
        let until = self.handover_ends();
        self.desk_mut()
            .tickets
            .iter_mut()
            .filter(|ticket| ticket.number == number)
            .for_each(|ticket| ticket.until = until);
    }

    /// Mail cannot be answered here, so a hand-over goes to the admins' chats alone.
    fn tell_admin_chats(&mut self, kind: LetterKind, text: impl Fn(Words<'_>, &str) -> Rich) {
        let (policy, about) = (&self.world.policy, Some(self.session.user.clone()));
        for target in policy.notify.iter().filter(|target| target.channel != Channel::Mailto) {
            let reply = Reply::ringing(text(self.world.wording.of(policy.admin_language), Self::slash(target.channel)));
            self.effects.push(Effect::Send(
                Some(target.clone()),
                Letter { reply, about: about.clone(), registration: None, tracked: true, kind },
            ));
        }
    }

    pub(in crate::engine) fn call_human(&mut self, message: &str) {
        let (words, policy, user) = (self.words(), &self.world.policy, self.session.user.clone());
        let staffed = !policy.admins.is_empty() && policy.notify.iter().any(|target| target.channel != Channel::Mailto);
        if self.desk().ticket_of(&user).is_none() {
            if !staffed
                || !self.session.private
                || self.session.usage.notices.add(self.now.to_utc(), DAY) > policy.limits.notices_a_day
            {
                return self.refuse(Rich::join(
                    [say!(words, "no-human"), self.world.describe(words.language).contacts()],
                    "\n",
                ));
            }
            let (number, chat, until) = (self.desk().last_ticket + 1, self.session.chat.clone(), self.handover_ends());
            let who = self.office.register.of_family(&user).next_back().map_or_else(
                || user.to_string(),
                |entry| format!("{} ({})", entry.record.parent_guardian.full_name, entry.record.id),
            );
            self.tell_admin_chats(LetterKind::Notice, |theirs, slash| {
                say!(
                    theirs,
                    "handover-notice",
                    number = number,
                    who = who,
                    slash = slash,
                    language = words.language.code()
                )
            });
            let desk = self.desk_mut();
            desk.tickets.push(Ticket { number, user, chat, language: words.language, until });
            desk.last_ticket = number;
        }
        self.offer(say!(words, "handover-begins", slash = Self::slash(self.session.user.channel)), Vec::new());
        if !message.is_empty() {
            self.relay(message);
        }
    }

    /// Passes the message on, if a person has the conversation.
    pub(in crate::engine) fn relay(&mut self, text: &str) -> bool {
        let Some(number) =
            self.desk().ticket_of(&self.session.user).filter(|_| self.session.private).map(|ticket| ticket.number)
        else {
            return false;
        };
        let most = self.world.policy.limits.team_messages_a_day;
        if self.session.usage.team_messages.add(self.now.to_utc(), DAY) > most {
            let slash = Self::slash(self.session.user.channel);
            self.offer(say!(self.words(), "too-many-team-messages", most = most, slash = slash), Vec::new());
            return true;
        }
        self.extend(number);
        self.tell_admin_chats(LetterKind::Relayed, |_, _| Rich::bold(format!("#{number}:")).and(format!(" {text}")));
        // With no choices left, a later yes to the team cannot confirm anything here.
        self.offer(say!(self.words(), "handover-relayed"), Vec::new());
        true
    }

    pub(in crate::engine) fn leave_handover(&mut self) -> bool {
        let open = self.desk().ticket_of(&self.session.user).is_some();
        open.then(|| self.end_handover("handover-ends")).is_some()
    }

    pub(in crate::engine) fn end_handover(&mut self, key: &str) {
        let user = self.session.user.clone();
        let number = self.desk().ticket_of(&user).map_or(0, |ticket| ticket.number);
        self.desk_mut().tickets.retain(|ticket| ticket.user != user);
        self.tell_admin_chats(LetterKind::Relayed, |words, _| say!(words, "handover-closed", number = number));
        self.refuse(say!(self.words(), key));
    }

    /// `/reply N TEXT` and `/release N`. The number is always needed: a guess could send a text to the wrong family.
    pub(super) fn answer_ticket(&mut self, release: bool, argument: &str) {
        let (number, message) = argument.split_once(char::is_whitespace).unwrap_or((argument, ""));
        let ticket = self
            .desk()
            .tickets
            .iter()
            .find(|ticket| number.trim_start_matches('#').parse() == Ok(ticket.number))
            .cloned();
        let Some(ticket) = ticket.filter(|_| release || !message.trim().is_empty()) else {
            let open: Vec<String> = self.desk().tickets.iter().map(|ticket| ticket.number.to_string()).collect();
            return self.say(say!(
                self.words(),
                "handover-usage",
                slash = Self::slash(self.session.user.channel),
                count = open.len(),
                open = open.join(", ")
            ));
        };
        let theirs = self.world.wording.of(ticket.language);
        let text = if release {
            self.desk_mut().tickets.retain(|other| other.number != ticket.number);
            say!(theirs, "handover-ends")
        } else {
            self.extend(ticket.number);
            Rich::bold(format!("{}:", self.world.playgroup.name)).and(format!(" {}", message.trim()))
        };
        self.effects.push(Effect::Send(
            Some(ticket.chat),
            Letter { tracked: true, ..Letter::personal(Reply::ringing(text), Some(ticket.user)) },
        ));
        self.say(say!(self.words(), if release { "handover-closed" } else { "handover-sent" }, number = ticket.number));
    }
}
