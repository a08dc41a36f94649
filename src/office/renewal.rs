//! Asking the families about the next school year. A yes is that year's registration.

use itertools::Itertools;

use super::{
    Bureau, Caller, Given, Outcome, Sequel, broadcast,
    post::{Route, ToFamily},
};
use crate::{
    form::Choice,
    language::{fold, say},
    message::{Rich, UserId},
    playgroup::{Enrolment, Renewal, Status, year_name},
    understand::{Command, Verb},
};

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Standing {
    Yes,
    No,
    Silent,
    Unasked,
}

fn standing(b: Bureau<'_>, own: &Enrolment) -> Standing {
    match own.renewal {
        _ if b.office.register.in_year(own, own.school_year + 1).is_some() => Standing::Yes,
        Some(Renewal::Declined) => Standing::No,
        Some(Renewal::Asked(_)) => Standing::Silent,
        None => Standing::Unasked,
    }
}

fn may_stay(b: Bureau<'_>, own: &Enrolment) -> bool {
    matches!(own.status, Status::Accepted | Status::Waiting)
        && own.school_year == b.roll().school_year()
        && own.end_date.is_none()
        && b.playgroup.is_young_enough(own.child.date_of_birth, own.school_year + 1)
}

fn question(b: Bureau<'_>, own: &Enrolment) -> Rich {
    let (name, year, days) =
        (own.child.given_name(), year_name(own.school_year + 1), b.describe().days(&own.last_period().days));
    say!(b.words, "renewal-question", name = name, year = year, days = days, waiting = own.status == Status::Waiting)
}

fn answers(own: &Enrolment) -> Vec<(&'static str, Command)> {
    vec![
        ("choice-stays", Verb::NextYear.with(&own.id)),
        ("choice-does-not-stay", Verb::NextYear.with(format!("{} no", own.id))),
    ]
}

/// The question that a user has been sent and has not answered, with a key that is new each time that it is sent.
pub fn pending_question(b: Bureau<'_>, user: &UserId, except: Option<&str>) -> Option<(String, Outcome)> {
    let is_pending = |own: &&Enrolment| {
        standing(b, own) == Standing::Silent && own.is_current(b.today()) && Some(&*own.id) != except
    };
    let own = b.office.register.of_user(user).into_iter().filter(|own| own.renewal.is_some()).find(is_pending)?;
    let choices: Vec<Choice> = answers(own).into_iter().map(|(label, command)| b.choice(label, command)).collect();
    Some((format!("{} {:?}", own.id, own.renewal), Outcome { choices, ..question(b, own).into() }))
}

fn overview(b: Bureau<'_>, children: &[&Enrolment]) -> Rich {
    let mut text = say!(b.words, "renewal-title", year = year_name(b.roll().school_year() + 1));
    for wanted in [Standing::Yes, Standing::No, Standing::Silent, Standing::Unasked] {
        let names =
            children.iter().filter(|own| standing(b, own) == wanted).map(|own| &own.child.full_name).collect_vec();
        if !names.is_empty() {
            text.line(say!(
                b.words,
                "renewal-line",
                answer = <&str>::from(wanted),
                count = names.len(),
                names = names.iter().join(", ")
            ));
        }
    }
    text
}

pub(super) fn run(b: Bureau<'_>, asks_again: bool, given: Given) -> Outcome {
    let children = b.office.register.all().filter(|own| may_stay(b, own)).collect_vec();
    if children.is_empty() {
        return say!(b.words, "renewal-nobody").into();
    }
    let wanted = if asks_again { Standing::Silent } else { Standing::Unasked };
    let due = children.iter().copied().filter(|own| standing(b, own) == wanted).collect_vec();
    let Some(first) = due.first() else {
        let is_open = children.iter().any(|own| standing(b, own) == Standing::Silent);
        return Outcome::menu(
            overview(b, &children),
            is_open.then(|| b.choice("choice-ask-again", Verb::Renew.with("again"))),
        );
    };
    let families = due.iter().copied().unique_by(|own| &own.family).collect_vec();
    if given != Given::Confirmed {
        let parts =
            [overview(b, &children), say!(b.words, "renewal-preview", count = families.len()), question(b, first)];
        return b.confirm(
            Rich::join(parts, "\n\n"),
            "choice-send",
            Verb::Renew.with(if asks_again { "again" } else { "" }),
        );
    }
    let (mut out, mut missed) = (Outcome::default(), Vec::new());
    // One child at a time, so that a yes is clear. The next is asked about with the answer.
    for own in &families {
        let theirs = b.speaking(own.language);
        let mut text = Rich::bold(format!("{}:", b.playgroup.name)).and(" ").and(question(theirs, own));
        if b.office.register.family_of(own).members.is_empty() {
            text.paragraph(say!(theirs.words, "renewal-by-mail").and("\n").and(theirs.describe().contacts()));
        }
        if !(ToFamily { text, commands: answers(own), route: Route::ChatElseMail, ..ToFamily::default() })
            .send(b, own, &mut out)
        {
            missed.push(*own);
        }
    }
    for own in due {
        let times = if let Some(Renewal::Asked(times)) = own.renewal { times } else { 0 };
        out.change(Enrolment { renewal: Some(Renewal::Asked(times + 1)), ..own.clone() });
    }
    out.text = broadcast::sent(b, families.len(), &missed);
    out
}

pub(super) fn answer(b: Bureau<'_>, caller: &Caller<'_>, named: Option<&Enrolment>, word: &str) -> Outcome {
    let mut own = b.office.register.of_user(&caller.user);
    own.retain(|own| {
        own.is_current(b.today()) && standing(b, own) != Standing::Yes && own.school_year <= b.roll().school_year()
    });
    let own = match (named, &own[..]) {
        (Some(own), _) | (None, &[own]) => own,
        (None, []) => return say!(b.words, "no-registration").into(),
        (None, several) => {
            let choice = |own: &&Enrolment| {
                Choice::command(own.label(), Verb::NextYear.with(format!("{} {word}", own.id).trim_end()))
            };
            return Outcome::menu(say!(b.words, "which-registration"), several.iter().map(choice));
        }
    };
    if let Some(next) = b.office.register.in_year(own, own.school_year + 1) {
        return Rich::join([say!(b.words, "renewal-done", slash = caller.slash()), b.headline(next)], "\n").into();
    }
    if !matches!(fold(word).as_str(), "no" | "nein") {
        return Outcome { then: Some(Sequel::NextYear(own.id.clone())), ..Outcome::default() };
    }
    let mut out = pending_question(b, &caller.user, Some(&own.id)).map(|(_, question)| question).unwrap_or_default();
    out.text = Rich::join([say!(b.words, "renewal-declined", name = own.child.given_name()), out.text], "\n\n");
    out.change(Enrolment { renewal: Some(Renewal::Declined), ..own.clone() });
    out
}
