//! A child who stays away for a day or a few weeks. It takes one yes, and the leaders hear of it.

use chrono::NaiveDate;
use itertools::Itertools;

use super::{
    Bureau, Caller, Given, Outcome, Quota,
    arguments::split,
    news,
    post::{Notice, leaders_of},
    tickets,
};
use crate::{
    form::Choice,
    language::say,
    message::Rich,
    playgroup::{Enrolment, Stretch},
    understand::{Command, Message, News, Verb},
};

/// So that a record cannot grow without end.
const MOST_ABSENCES: usize = 200;

/// As a button carries them: "2027-05-03..2027-05-14,2027-05-19..2027-05-19".
fn written(days: &[Stretch]) -> String {
    days.iter().map(|stretch| format!("{}..{}", stretch.from, stretch.until)).join(",")
}

fn parsed(word: &str) -> Option<Vec<Stretch>> {
    let stretch = |text: &str| {
        text.split_once("..").and_then(|(from, until)| Some(Stretch::new(from.parse().ok()?, until.parse().ok()?)))
    };
    word.split(',').map(stretch).collect()
}

fn command(children: &[&Enrolment], days: &[Stretch], words: &str) -> Command {
    let parts = [children.iter().map(|own| &own.id).join(","), written(days), words.to_owned()];
    Verb::Absent.with(parts.iter().filter(|part| !part.is_empty()).join(" "))
}

fn names(b: Bureau<'_>, children: &[&Enrolment]) -> String {
    b.words.all_of(children.iter().map(|own| own.child.given_name()).unique())
}

/// The days among these on which one of the children would come.
fn sessions(b: Bureau<'_>, children: &[&Enrolment], days: Stretch) -> impl Iterator<Item = NaiveDate> {
    let comes = move |day: &NaiveDate| children.iter().any(|own| !own.groups_on(*day, b.playgroup).is_empty());
    days.days().filter(move |day| b.playgroup.closure_on(*day).is_none() && comes(day))
}

fn which_child(b: Bureau<'_>, children: &[&Enrolment], days: &[Stretch], words: &str) -> Outcome {
    let each = children
        .iter()
        .copied()
        .into_group_map_by(|own| &own.child.full_name)
        .into_iter()
        .sorted_by_key(|(name, _)| *name);
    let sets = each.map(|(_, own)| own).chain([children.to_vec()]);
    let choices = sets.map(|own| Choice::command(names(b, &own), command(&own, days, words)));
    Outcome::menu(say!(b.words, "absence-which-child"), choices.chain([b.choice("choice-cancel", Verb::Keep)]))
}

fn which_days(b: Bureau<'_>, caller: &Caller<'_>, children: &[&Enrolment], words: &str) -> Outcome {
    let ahead = Stretch::new(b.today(), b.today() + chrono::Days::new(60));
    let next = sessions(b, children, ahead).filter(|day| children.iter().any(|own| !own.is_absent(*day))).take(3);
    let mut choices = next
        .map(|day| Choice::command(b.words.day(day), command(children, &[Stretch::day(day)], words).confirmed()))
        .collect_vec();
    let mut text = say!(b.words, "absence-which-days", name = names(b, children));
    if words.is_empty() {
        let coming = children.iter().flat_map(|own| own.absences.iter().map(move |absence| (own, absence)));
        for (own, absence) in coming.filter(|(_, absence)| absence.until >= b.today()).take(4) {
            let (name, days) = (own.child.given_name(), b.describe().stretch(*absence));
            text.line(say!(b.words, "absence-on-file", name = name, days = days));
            let label = say!(b.words, "choice-present", days = days).plain();
            choices.push(Choice::command(label, Verb::Present.with(format!("{} {}", own.id, absence.from))));
        }
    } else {
        choices.extend(tickets::choice(b, caller, "choice-only-tell", words));
    }
    choices.push(b.choice("choice-cancel", Verb::Keep));
    Outcome { awaits: Some(command(children, &[], words)), ..Outcome::menu(text, choices) }
}

/// `words` are the parent's own, or the days as a button carries them and then those.
pub(super) fn report(
    b: Bureau<'_>,
    caller: &Caller<'_>,
    given_children: Vec<&Enrolment>,
    words: &str,
    given: Given,
) -> Outcome {
    let (first, rest) = split(words);
    let (days, words) = parsed(first).map_or((None, words), |days| (Some(days), rest));
    let message = b.reader.read(words, b.words.language);
    let days = days.unwrap_or_else(|| news::missed(b, &message));
    let is_picked = !given_children.is_empty();
    let mut children = if is_picked { given_children } else { news::children(b, &caller.user, &message) };
    if children.is_empty() {
        return say!(b.words, "no-registration").into();
    }
    let misses = |own: &&Enrolment| days.iter().any(|days| sessions(b, &[*own], *days).next().is_some());
    let is_named = children.iter().any(|own| message.calls(own.child.given_name()));
    if !is_picked && children.iter().any(|own| !message.says_of(own.child.given_name(), News::Comes)) {
        children.retain(|own| !message.says_of(own.child.given_name(), News::Comes));
    }
    if !is_picked && children.iter().any(misses) {
        children.retain(misses);
    }
    if !is_picked && !is_named && !children.iter().map(|own| &own.child.full_name).all_equal() {
        return which_child(b, &children, &days, words);
    }
    let is_enrolled =
        |own: &&Enrolment| days.iter().any(|days| days.within(b.playgroup.year(own.school_year)).is_some());
    if !children.iter().any(is_enrolled) {
        return which_days(b, caller, &children, words);
    }
    let name = names(b, &children);
    let when = b.words.all_of(days.iter().map(|stretch| b.describe().stretch(*stretch)));
    if given == Given::Confirmed {
        return note(
            b,
            caller,
            &children,
            &days,
            words,
            say!(b.words, "absence-noted", name = name, days = when, told = !b.staff.notify.is_empty()),
        );
    }
    let mut text = say!(b.words, "absence-confirm", name = name, days = when);
    if !children.iter().any(misses) {
        text = Rich::join([say!(b.words, "absence-no-session", name = name), text], " ");
    }
    let mut out = b.confirm(text, "choice-note-it", command(&children, &days, words));
    out.choices.insert(1, b.choice("choice-other-days", command(&children, &[], "")));
    Outcome { awaits: Some(command(&children, &[], "")), ..out }
}

fn announce(b: Bureau<'_>, own: &Enrolment, days: &[Stretch], title: Rich, words: &str, out: &mut Outcome) {
    let mut body = Rich::from(b.words.all_of(days.iter().map(|stretch| b.describe().stretch(*stretch))));
    if !b.staff.has_brief_notices {
        body = Rich::bold(format!("{}:", own.child.full_name)).and(" ").and(body);
        body.line(if words.is_empty() { Rich::default() } else { say!(b.words, "quoted", words = words) });
    }
    let missed = days.iter().flat_map(|stretch| stretch.days()).flat_map(|day| own.groups_on(day, b.playgroup));
    let groups = missed.unique().map(str::to_owned).collect_vec();
    let commands = vec![("choice-write", Verb::Tell.with(&own.id))];
    Notice { title, body, commands, registration: Some(&own.id), leaders: leaders_of(b, &groups), ..Notice::default() }
        .send(b, out);
}

fn note(
    b: Bureau<'_>,
    caller: &Caller<'_>,
    children: &[&Enrolment],
    days: &[Stretch],
    words: &str,
    text: Rich,
) -> Outcome {
    if let Some(most) = caller.has_spent(Quota::Notices) {
        return say!(b.words, "too-many-notices", most = most).into();
    }
    let (staff, mut out) = (b.for_staff(), Outcome { uses: Some(Quota::Notices), ..text.into() });
    for own in children {
        let days = days.iter().filter_map(|days| days.within(b.playgroup.year(own.school_year))).collect_vec();
        if days.is_empty() {
            continue;
        }
        let mut new = (*own).clone();
        for stretch in &days {
            new.add_absence(*stretch);
        }
        new.absences.drain(..new.absences.len().saturating_sub(MOST_ABSENCES));
        announce(staff, own, &days, say!(staff.words, "absence-notice", id = own.id), words, &mut out);
        out.change(new);
    }
    out
}

/// For "she is coming on Wednesday after all". None if no absence is on file for then.
pub fn offer_to_take_back(b: Bureau<'_>, caller: &Caller<'_>, message: &Message<'_>) -> Option<Outcome> {
    let day = news::days(&news::said(message), b.today(), |_| false).first().map_or(b.today(), |days| days.from);
    let own =
        news::children(b, &caller.user, message).into_iter().filter(|own| own.is_absent(day)).exactly_one().ok()?;
    let rest = Stretch::new(day, own.absences.iter().find(|absence| absence.contains(day))?.until);
    let text = say!(b.words, "absence-confirm-back", name = own.child.given_name(), days = b.describe().stretch(rest));
    let mut out = b.confirm(text, "choice-note-it", Verb::Present.with(format!("{} {day}", own.id)));
    out.choices.splice(1..1, tickets::choice(b, caller, "choice-only-tell", message.quote()));
    Some(out)
}

/// An absence from this day on, as far as it is still to come.
pub(super) fn take_back(b: Bureau<'_>, caller: &Caller<'_>, children: &[&Enrolment], from: &str) -> Outcome {
    let from = from.parse().map_or(b.today(), |day: NaiveDate| day.max(b.today()));
    let found =
        children.first().and_then(|own| Some((own, own.absences.iter().position(|absence| absence.contains(from))?)));
    let Some((own, at)) = found.filter(|_| caller.has_spent(Quota::Notices).is_none()) else {
        return say!(b.words, "outdated-button").into();
    };
    let (mut new, staff) = ((*own).clone(), b.for_staff());
    let gone = new.absences.remove(at);
    if let Some(past) = gone.within(Stretch::new(NaiveDate::MIN, from - chrono::Days::new(1))) {
        new.add_absence(past);
    }
    let mut out = Outcome {
        uses: Some(Quota::Notices),
        ..say!(b.words, "absence-taken-back", name = own.child.given_name()).into()
    };
    announce(
        staff,
        own,
        &[Stretch::new(from, gone.until)],
        say!(staff.words, "absence-back-notice", id = own.id),
        "",
        &mut out,
    );
    out.change(new);
    out
}
