//! What the bot offers of its own accord: the menu, the way into a private chat, and the opening of a registration.

use itertools::Itertools;

use super::{turn::Turn, visitor};
use crate::{
    flows::registration::Draft,
    form::Choice,
    language::say,
    message::{Buttons, Reply, Rich},
    understand::Verb,
};

pub(super) fn show_menu(turn: &mut Turn<'_>, mut text: Rich) {
    let (words, flows) = (turn.words(), turn.flows.clone());
    text.paragraph(say!(words, "menu"));
    for name in &flows {
        text.bullet(say!(words, &format!("about-{}", name.name()), playgroup = turn.world.playgroup.name));
    }
    let mut own = Vec::new();
    if turn.session.private && visitor::knows_playgroup(turn) && !visitor::own_enrolments(turn).is_empty() {
        text.paragraph(say!(words, "menu-for-families", slash = turn.slash()));
        own = [("menu-absence", Verb::Absent), ("menu-bills", Verb::Bills)]
            .map(|(key, verb)| Choice::command(words.plain(key), verb))
            .into();
    }
    let choices =
        flows.iter().map(|name| Choice::command(words.plain(&format!("menu-{}", name.name())), name.verb())).chain(own);
    turn.view.step = Some("greeting");
    turn.offer(text, choices.collect());
}

pub(super) fn point_to_private(turn: &mut Turn<'_>, verb: Verb) {
    let buttons =
        Some(Buttons::Private { label: turn.words().plain("choice-private"), command: verb.name().to_owned() });
    turn.out.send(Reply { buttons, ..say!(turn.words(), "private-only").into() });
}

pub(super) fn offer_parked(turn: &mut Turn<'_>) {
    if let Some(parked) = turn.session.state.parked.last().copied() {
        let choice = Choice::command(turn.words().plain("choice-resume"), parked.verb());
        turn.offer(say!(turn.words(), "offer-resume", flow = parked.name()), vec![choice]);
    }
}

/// Says what is stored and why, and begins the draft.
pub(super) fn greet_family(turn: &mut Turn<'_>) {
    let words = turn.words();
    let register = &turn.office.register;
    let earlier = register.of_user(&turn.session.user).pop().map(|own| register.family_of(own).contacts.clone());
    let hosts = [&turn.world.policy.model_host, &turn.world.policy.voice_host].into_iter().flatten();
    let host = words.all_of(hosts.filter(|host| !host.is_empty()).unique());
    let (playgroup, slash) = (&turn.world.playgroup, turn.slash());
    turn.say(match earlier {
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
    let (b, admission) = (turn.bureau(), &register.admission);
    for year in (b.roll().school_year()..).take(2).filter(|year| admission.is_closed(*year, b.today())) {
        turn.say(b.describe().closed(admission, year));
    }
    turn.session.state.drafts.registration = Some(Draft::new(earlier, false));
}

/// After an answer, a family that has not registered is told once that it can.
pub(super) fn invite(turn: &mut Turn<'_>) {
    let (words, is_new) = (turn.words(), turn.office.register.of_user(&turn.session.user).is_empty());
    let is_told = turn.session.state.prompt.choices.len() == 1;
    let choices =
        is_new.then(|| Choice::command(words.plain("menu-registration"), Verb::Register)).into_iter().collect();
    turn.offer(if is_new && !is_told { say!(words, "offer-registration") } else { Default::default() }, choices);
}
