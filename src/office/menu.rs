//! The admins' menu: a few pages of buttons, from which each command can be reached.

use super::{Bureau, Outcome, Right, Role};
use crate::{
    form::Choice,
    language::say,
    understand::{Command, Verb},
};

#[derive(Clone, Copy, Default, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Page {
    #[default]
    Home,
    Families,
    Year,
    Money,
}

fn button(b: Bureau<'_>, verb: Verb) -> Choice {
    b.choice(&format!("button-{}", verb.name()), verb)
}

pub(super) fn show(b: Bureau<'_>, page: Page) -> Outcome {
    use Verb::*;
    let (verbs, pages): (&[Verb], &[Page]) = match page {
        _ if !b.staff.has_playgroup => (&[Inbox, Stats], &[]),
        Page::Home => (&[Inbox, Accept, List], &[Page::Families, Page::Year, Page::Money]),
        Page::Families => (&[Registrations, Tell, Broadcast, Add, Edit, Invite, Answers, Export], &[Page::Home]),
        Page::Year => (&[Stats, Waiting, Places, Open, Close, Renew, Import], &[Page::Home]),
        Page::Money => (&[Bill, Unpaid, Remind, Paid, Fee], &[Page::Home]),
    };
    let name = |page: Page| <&str>::from(page);
    let mut choices: Vec<Choice> = verbs.iter().map(|verb| button(b, *verb)).collect();
    choices.extend(pages.iter().map(|page| b.choice(&format!("page-{}", name(*page)), Office.with(name(*page)))));
    let text = match page {
        Page::Home => {
            choices.push(b.choice("button-help", Help.with("all")));
            let undecided = b.office.register.all().filter(|own| own.is_undecided() && own.awaited().is_none()).count();
            let tickets = b.office.inbox.open().count();
            say!(b.words, "office-home", tickets = tickets, undecided = undecided, playgroup = b.staff.has_playgroup)
        }
        _ => crate::message::Rich::bold(b.words.plain(&format!("page-{}", name(page)))),
    };
    Outcome::menu(text, choices)
}

/// What `/help` opens for someone of the team.
pub fn menu(b: Bureau<'_>, role: &Role<'_>) -> Option<Outcome> {
    if role.has(Right::Admin) {
        return Some(show(b, Page::Home));
    }
    let choices =
        [button(b, Verb::List), b.choice("button-help", Command { argument: "all".into(), ..Verb::Help.into() })];
    role.has(Right::Leader).then(|| Outcome::menu(say!(b.words, "leader-home"), choices))
}
