//! Who may give which command. It is asked anew at each turn.

use super::{Bureau, Caller};
use crate::{
    language::{Language, say},
    message::{Address, Channel, Rich, UserId},
    playgroup::{Group, Playgroup},
    understand::Verb,
};

/// The admins, and how they want to be told.
#[derive(Clone)]
pub struct Staff {
    pub admins: Vec<UserId>,
    pub notify: Vec<Address>,
    pub has_brief_notices: bool,
    pub language: Language,
    pub handover_minutes: u32,
    pub has_mail: bool,
    /// Whose answers these are: the playgroup's, or with none just the team's.
    pub has_playgroup: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Right {
    /// Anybody in a private chat, about their own family.
    Family,
    Leader,
    Admin,
}

pub enum Role<'a> {
    Admin,
    Leader(Vec<&'a Group>),
    Anybody,
}

impl Right {
    /// None for a command that is not the office's.
    pub fn needed_for(verb: Verb) -> Option<Self> {
        use Verb::*;
        match verb {
            Absent | Present | Bills | Join | NextYear | Pass | Human => Some(Self::Family),
            List => Some(Self::Leader),
            Office | Inbox | Reply | Release | Tell | Broadcast | Answers | Questions | Block | Unblock
            | Registrations | Accept | Waitlist | Decline | Add | Edit | Erase | Waiting | Places | Open | Close
            | Renew | Stats | Export | Import | Invite | Bill | Unpaid | Remind | Paid | Fee | Void | Withdraw => {
                Some(Self::Admin)
            }
            Start | Register | Change | Itinerary | Trips | Day | Search | Back | Status | Cancel | Language
            | MyData | Forget | Id | Help | Again | Keep | Topic | Unknown => None,
        }
    }

    /// A bot for travel alone has the inbox, and nothing else of the office.
    pub fn needs_playgroup(verb: Verb) -> bool {
        use Verb::*;
        Self::needed_for(verb).is_some()
            && !matches!(verb, Human | Pass | Office | Inbox | Reply | Release | Block | Unblock | Stats)
    }
}

impl Role<'_> {
    pub fn has(&self, right: Right) -> bool {
        matches!((self, right), (Self::Admin, _) | (Self::Leader(_), Right::Leader) | (_, Right::Family))
    }

    pub(super) fn sees(&self, group: &Group) -> bool {
        match self {
            Self::Admin => true,
            Self::Leader(own) => own.iter().any(|own| own.key == group.key),
            Self::Anybody => false,
        }
    }
}

impl Staff {
    /// A role counts only where nobody else reads along: in a private chat, or in one that gets its notices.
    pub fn role<'a>(&self, playgroup: &'a Playgroup, user: &UserId, chat: &Address, is_private: bool) -> Role<'a> {
        let is_among =
            |targets: &[Address]| is_private || targets.iter().any(|own| own.without_thread() == chat.without_thread());
        if self.admins.contains(user) && is_among(&self.notify) {
            return Role::Admin;
        }
        let leads = |group: &&Group| {
            group.leader.users.contains(user) && (is_among(&group.leader.notify) || is_among(&self.notify))
        };
        let groups: Vec<&Group> = playgroup.groups.iter().filter(leads).collect();
        if groups.is_empty() { Role::Anybody } else { Role::Leader(groups) }
    }

    /// Mail cannot be answered here, so it takes a chat.
    pub fn can_answer(&self) -> bool {
        !self.admins.is_empty() && self.notify.iter().any(|target| target.channel != Channel::Mailto)
    }
}

pub(super) fn check(b: Bureau<'_>, caller: &Caller<'_>, role: &Role<'_>, verb: Verb) -> Result<Right, Rich> {
    let right = Right::needed_for(verb).unwrap_or(Right::Admin);
    let has_playgroup = if right == Right::Family { caller.sees_playgroup } else { b.staff.has_playgroup };
    if Right::needs_playgroup(verb) && !has_playgroup {
        return Err(say!(b.words, "flow-is-off"));
    }
    match right {
        Right::Family if !caller.is_private && !role.has(Right::Admin) => Err(say!(b.words, "private-only")),
        _ if role.has(right) => Ok(right),
        _ if b.staff.role(b.playgroup, &caller.user, &caller.chat, true).has(right) => {
            Err(say!(b.words, "admin-not-here"))
        }
        _ => Err(say!(b.words, "admins-only")),
    }
}
