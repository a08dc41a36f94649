//! What admins look up: registrations, what is open, and the export.

use clap::ValueEnum;
use itertools::Itertools;

use super::{Bureau, Caller, Outcome, notices::next_steps, places};
use crate::{
    documents::export::{self, Format},
    language::{contact::Phone, fold, say},
    message::Rich,
    playgroup::{Enrolment, Status, year_name},
    understand::Verb,
};

const LISTED: usize = 60;

/// The registrations that hold every word, in a name, a contact detail, a group, a day or the status.
pub(super) fn search<'a>(b: Bureau<'a>, query: &str) -> Vec<&'a Enrolment> {
    // "Muller" finds Müller, and a phone number is found however it is grouped.
    let loosely = |text: &str| fold(text).replace("ae", "a").replace("oe", "o").replace("ue", "u");
    let query = Phone::parse(query).map_or_else(|| loosely(query), |phone| phone.spaced().replace(' ', ""));
    let matches = |own: &&Enrolment| {
        let contacts = &b.office.register.family_of(own).contacts;
        let (parent, second) = (&contacts.parent, contacts.second.clone().unwrap_or_default());
        let phones = [parent.phone.as_ref(), second.phone.as_ref(), contacts.emergency.as_ref().map(|own| &own.phone)];
        let details = [
            b.headline(own).plain(),
            parent.full_name.clone(),
            second.full_name.clone().unwrap_or_default(),
            parent.postal_code.iter().map(|code| code.as_str()).chain(parent.city.as_deref()).join(" "),
            phones.into_iter().flatten().map(Phone::as_str).join(" "),
            contacts.mailboxes().map(|email| email.as_str()).join(" "),
            own.status.name().to_owned(),
            own.groups_from(b.today()).join(" "),
        ];
        let text = loosely(&details.join(" "));
        query.split_whitespace().all(|word| text.contains(word))
    };
    b.office.register.all().filter(|own| query.is_empty() || matches(own)).collect()
}

fn card(b: Bureau<'_>, own: &Enrolment) -> Outcome {
    let mut text = Rich::join([b.headline(own), b.describe().record(&b.roll().record(own))], "\n\n");
    let coming = own.absences.iter().filter(|absence| absence.until >= b.today());
    let coming = coming.map(|absence| b.describe().stretch(*absence)).join("; ");
    if !coming.is_empty() {
        text.paragraph(say!(b.words, "card-absences", days = coming));
    }
    let mut steps = next_steps(own);
    if !own.status.is_open() {
        steps.push(("choice-accept", Verb::Accept.with(&own.id)));
    }
    steps.extend([("choice-edit", Verb::Edit.with(&own.id)), ("choice-write", Verb::Tell.with(&own.id))]);
    Outcome::menu(text, steps.into_iter().map(|(label, command)| b.choice(label, command)))
}

pub(super) fn registrations(b: Bureau<'_>, caller: &Caller<'_>, query: &str) -> Outcome {
    let found = b.office.register.find(query).map_or_else(|| search(b, query), |own| vec![own]);
    match found[..] {
        [] => say!(b.words, "admin-none-found").into(),
        [only] => card(b, only),
        _ => {
            let lines = found[found.len().saturating_sub(LISTED)..].iter().map(|own| b.headline(own));
            let footer = say!(
                b.words,
                "admin-list",
                count = found.len(),
                shown = found.len().min(LISTED),
                slash = caller.slash()
            );
            Rich::join([Rich::join(lines, "\n"), footer], "\n\n").into()
        }
    }
}

pub(super) struct Export {
    format: Format,
    is_of_bills: bool,
}

impl Export {
    pub fn read(argument: &str) -> Option<Self> {
        let mut export = Self { format: Format::Xlsx, is_of_bills: false };
        for word in fold(argument).split_whitespace() {
            match word {
                "bills" | "rechnungen" => export.is_of_bills = true,
                _ => export.format = Format::from_str(word, true).ok()?,
            }
        }
        Some(export)
    }

    pub fn send(self, b: Bureau<'_>) -> Outcome {
        if self.is_of_bills {
            let text = say!(b.words, "admin-exported-bills", count = b.office.ledger.bills().count());
            return Outcome { files: vec![export::bills(&b.office.ledger, self.format, b.describe())], ..text.into() };
        }
        let records = b.office.register.all().map(|own| b.roll().record(own)).collect_vec();
        let file = export::registrations(&records, self.format, b.describe());
        Outcome { files: vec![file], ..say!(b.words, "admin-exported", count = records.len()).into() }
    }
}

pub(super) fn stats(b: Bureau<'_>) -> Outcome {
    let (words, desk, mut text) = (b.words, &b.office.desk, Rich::default());
    for year in places::years(b).into_iter().filter(|_| b.staff.has_playgroup) {
        let of_year = b.office.register.all().filter(|own| own.school_year == year && own.is_current(b.today()));
        let open = of_year.clone().filter(|own| own.is_undecided() && own.awaited().is_none()).count();
        let (accepted, waiting) =
            (of_year.filter(|own| own.status == Status::Accepted).count(), b.roll().waiting(year).len());
        text.paragraph(say!(
            words,
            "stats-year",
            year = year_name(year),
            open = open,
            accepted = accepted,
            waiting = waiting
        ));
        text.line(places::by_day(b, year));
    }
    let tickets = b.office.inbox.open().count();
    text.paragraph(say!(
        words,
        "stats-desk",
        questions = desk.questions.len(),
        tickets = tickets,
        undelivered = desk.undelivered.len()
    ));
    for failed in desk.undelivered.iter().rev().take(10) {
        let about = failed.about.as_deref().unwrap_or("–");
        text.bullet(format!("{} · {} · {about}", words.date(failed.at.date_naive()), failed.to));
    }
    text.into()
}
