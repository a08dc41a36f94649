//! Letters to the team and to families. Each says whose data it holds.

use itertools::Itertools;

use super::{Bureau, Outcome};
use crate::{
    documents::invoice::Invoice,
    message::{Address, Buttons, Channel, Letter, LetterKind, Reply, Rich, UserId},
    playgroup::{Enrolment, Group},
    understand::Command,
};

/// Buttons that outlast any conversation, each from the key of its label.
fn buttons(b: Bureau<'_>, commands: &[(&str, Command)]) -> Option<Buttons> {
    let commands = commands.iter().map(|(label, command)| (b.words.plain(label), command.line())).collect_vec();
    (!commands.is_empty()).then_some(Buttons::Commands(commands))
}

#[derive(Default)]
pub(super) struct Notice<'a> {
    /// It is a mail's subject too, and so names no child.
    pub title: Rich,
    pub body: Rich,
    /// The admins' next steps.
    pub commands: Vec<(&'static str, Command)>,
    pub about: Option<UserId>,
    pub registration: Option<&'a str>,
    /// Besides the admins.
    pub leaders: Vec<Address>,
    /// It is part of a talk with a family, which may wait behind other notices, and which no mailbox gets.
    pub is_relayed: bool,
}

/// Where the leaders of these groups get their notices.
pub(super) fn notice_targets<'a>(b: Bureau<'_>, groups: impl IntoIterator<Item = &'a String>) -> Vec<Address> {
    groups.into_iter().filter_map(|key| b.playgroup.group(key)).flat_map(|group| group.leader.notify.clone()).collect()
}

/// The same, and the leaders' own chats, for what they must know on the day.
pub(super) fn leaders_of<'a>(b: Bureau<'_>, groups: impl IntoIterator<Item = &'a String>) -> Vec<Address> {
    groups.into_iter().filter_map(|key| b.playgroup.group(key)).flat_map(Group::leader_chats).collect()
}

impl Notice<'_> {
    pub fn send(self, b: Bureau<'_>, out: &mut Outcome) {
        let (b, admins) = (b.for_staff(), &b.staff.notify);
        let targets = admins.iter().chain(&self.leaders).unique().cloned();
        let targets = targets.filter(|to| !self.is_relayed || to.channel != Channel::Mailto).map(Some);
        for to in targets.chain(admins.is_empty().then_some(None)) {
            let can_act = to.as_ref().is_none_or(|to| admins.contains(to) && to.channel != Channel::Mailto);
            let reply = Reply {
                subject: Some(format!("{}: {}", b.sender(), self.title.plain())),
                buttons: buttons(b, &self.commands).filter(|_| can_act),
                ..Reply::ringing(Rich::join([self.title.clone(), self.body.clone()], "\n\n"))
            };
            let kind = if self.is_relayed { LetterKind::Relayed } else { LetterKind::Notice };
            let (about, registration) = (self.about.clone(), self.registration.map(str::to_owned));
            out.letters.push((to, Letter { reply, about, registration, tracked: true, kind }));
        }
    }
}

#[derive(Default)]
pub(super) struct ToFamily<'a> {
    pub text: Rich,
    pub commands: Vec<(&'static str, Command)>,
    pub invoice: Option<Invoice>,
    pub route: Route,
    /// Who has been told already.
    pub except: Option<&'a UserId>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Route {
    #[default]
    ChatAndMail,
    ChatElseMail,
    Chat,
    Mail,
}

impl ToFamily<'_> {
    /// To the family of this enrolment, and to nobody else. False if there is no way to reach it.
    pub fn send(self, b: Bureau<'_>, enrolment: &Enrolment, out: &mut Outcome) -> bool {
        let (b, family, before) = (b.speaking(enrolment.language), b.family_in(enrolment, out), out.letters.len());
        let members =
            family.members.iter().filter(|member| self.route != Route::Mail && Some(&member.user) != self.except);
        let chats = members.map(|member| (member.chat.clone(), Some(member.user.clone())));
        let by_mail = match self.route {
            Route::ChatAndMail | Route::Mail => b.staff.has_mail,
            Route::ChatElseMail => b.staff.has_mail && family.members.is_empty(),
            Route::Chat => false,
        };
        let mailboxes = family.contacts.mailboxes().filter(|_| by_mail);
        for (to, about) in chats.chain(mailboxes.map(|email| (Address::new(Channel::Mailto, email.as_str()), None))) {
            let reply = Reply {
                files: self.invoice.as_ref().map(|invoice| invoice.files(to.channel)).unwrap_or_default(),
                buttons: buttons(b, &self.commands).filter(|_| to.channel != Channel::Mailto),
                subject: Some(format!("{} {}", b.playgroup.name, enrolment.id)),
                ..Reply::ringing(self.text.clone())
            };
            let letter =
                Letter { registration: Some(enrolment.id.clone()), tracked: true, ..Letter::personal(reply, about) };
            out.letters.push((Some(to), letter));
        }
        out.letters.len() > before
    }
}

impl Bureau<'_> {
    /// As whom the admins write.
    pub(super) fn sender(self) -> String {
        if self.staff.has_playgroup { self.playgroup.name.clone() } else { self.words.plain("the-team") }
    }

    /// The enrolment's family, with what this outcome has just changed of it.
    fn family_in(self, enrolment: &Enrolment, out: &Outcome) -> crate::playgroup::Family {
        match out.changes.last() {
            Some(crate::playgroup::Change::Family(family)) if family.id == enrolment.family => (**family).clone(),
            _ => self.office.register.family_of(enrolment).clone(),
        }
    }
}
