//! Carries out the commands. One table of who may use which feeds the help and Telegram's menu.

use strum::VariantArray;

use super::{Effect, World, answers, converse, desk, family, menus, privacy, turn::Turn, visitor};
use crate::{
    form::{Action, Choice, FlowName, Next},
    language::{Language, say},
    message::{Channel, Rich},
    office::{self, Given, Right},
    playgroup::Enrolment,
    understand::{self, Command, Said, Verb},
};

/// Only someone of the team may give it. `/withdraw` is a parent's too.
fn is_for_team(verb: Verb) -> bool {
    verb != Verb::Withdraw && Right::needed_for(verb).is_some_and(|right| right != Right::Family)
}

/// It shows or changes personal details.
fn is_private(verb: Verb) -> bool {
    matches!(verb, Verb::Change | Verb::Withdraw | Verb::MyData | Verb::Forget)
        || Right::needed_for(verb) == Some(Right::Family)
}

/// The flow without which a command is of no use.
fn flow_of(verb: Verb) -> Option<FlowName> {
    FlowName::ALL.into_iter().find(|name| name.verb() == verb || name.further_verbs().contains(&verb))
}

fn listed(world: &World, language: Language, is_wanted: impl Fn(Verb) -> bool) -> Vec<(&'static str, String)> {
    let verbs = Verb::VARIANTS.iter().filter(|verb| !verb.is_hidden() && is_wanted(**verb));
    verbs.map(|verb| (verb.name(), world.wording.of(language).plain(&format!("command-{}", verb.name())))).collect()
}

/// The commands that everyone on a channel may use, each with what it does.
pub fn menu(world: &World, channel: Channel, language: Language) -> Vec<(&'static str, String)> {
    let flows = world.policy.flows_on(channel);
    let has_playgroup = flows.iter().any(|flow| flow.is_personal());
    let is_on = |verb| {
        flow_of(verb).is_none_or(|flow| flows.contains(&flow)) && (has_playgroup || !Right::needs_playgroup(verb))
    };
    listed(world, language, |verb| !is_for_team(verb) && is_on(verb))
}

#[cfg(any(feature = "telegram", feature = "matrix"))]
pub fn is_command(word: &str) -> bool {
    word.parse::<Verb>().is_ok_and(|verb| !verb.is_hidden())
}

/// A button's text for a flow is the message that asked for it, not the answer to its first question.
fn run_chosen(turn: &mut Turn<'_>, command: Command) {
    match flow_of(command.verb).filter(|flow| flow.verb() == command.verb) {
        Some(flow) => converse::start_flow(turn, flow, &command.argument, flow.is_personal()),
        None => run(turn, command),
    }
}

pub(super) fn run(turn: &mut Turn<'_>, command: Command) {
    let (words, active, Command { verb, argument, is_confirmed }) =
        (turn.words(), turn.session.state.active, command.clone());
    let given = if is_confirmed { Given::Confirmed } else { Given::Typed };
    // A link into a private chat arrives as `/start` and the command.
    let linked = argument
        .parse()
        .ok()
        .filter(|linked| verb == Verb::Start && (is_private(*linked) || *linked == Verb::Register));
    match verb {
        _ if is_for_team(verb) => desk::obey(turn, &command, given),
        Verb::Start if let Some(code) = argument.strip_prefix("join_") => run(turn, Verb::Join.with(code)),
        _ if let Some(linked) = linked => run(turn, Command::from(linked)),
        _ if is_private(verb) && !turn.session.private && !visitor::is_admin(turn) => {
            menus::point_to_private(turn, verb)
        }
        Verb::Change | Verb::Withdraw => amend_by_command(turn, verb, &argument),
        _ if Right::needed_for(verb).is_some() => desk::obey(turn, &command, given),
        Verb::Trips if let Some(flow) = flow_of(verb) => show_kept(turn, flow, &argument),
        _ if let Some(flow) = flow_of(verb) => converse::start_flow(turn, flow, &argument, true),
        Verb::Again if let Some(flow) = active => {
            turn.session.state.discard(flow);
            turn.session.state.drafts.trips.talked_about = None;
            converse::start_flow(turn, flow, "", false);
        }
        Verb::Start | Verb::Again => {
            converse::park(turn);
            menus::show_menu(turn, say!(words, "welcome"));
        }
        Verb::Back if let Some(flow) = active => converse::go_back(turn, flow),
        Verb::Back => menus::show_menu(turn, say!(words, "nothing-to-take-back")),
        Verb::Cancel => cancel(turn),
        Verb::Status => status(turn),
        Verb::Language => set_language(turn, &argument),
        Verb::MyData => privacy::send_my_data(turn),
        Verb::Forget => privacy::forget(turn, is_confirmed),
        Verb::Id => show_ids(turn),
        Verb::Help => help(turn, !argument.is_empty()),
        Verb::Topic => answers::show_topic(turn, &argument),
        Verb::Keep => {
            turn.offer(say!(words, "kept"), Vec::new());
            converse::advance(turn, Vec::new());
        }
        _ => converse::interject(turn, say!(words, "unknown-command", slash = turn.slash())),
    }
}

fn cancel(turn: &mut Turn<'_>) {
    if desk::end_handover(turn, false) {
        return;
    }
    let is_pending = |choice: &Choice| matches!(&choice.action, Action::Command(command) if command.is_confirmed || !command.argument.is_empty());
    match turn.session.state.active.or(turn.session.state.parked.last().copied()) {
        Some(flow) => {
            turn.say_key("cancelled");
            turn.session.state.drafts.trips.talked_about = None;
            converse::close(turn, flow);
        }
        None if turn.session.state.prompt.awaits.is_some()
            || turn.session.state.prompt.choices.iter().any(is_pending) =>
        {
            run(turn, Verb::Keep.into())
        }
        None => menus::show_menu(turn, say!(turn.words(), "nothing-to-cancel")),
    }
}

/// Lists what a flow has kept, or opens the entry of this number.
fn show_kept(turn: &mut Turn<'_>, name: FlowName, number: &str) {
    let (words, kept) = (turn.words(), turn.peek(name, |flow| flow.kept_choices()));
    match number.parse().ok().and_then(|number: usize| kept.get(number.checked_sub(1)?)) {
        Some(choice) if converse::take_up(turn, name) => choose(turn, choice.action.clone()),
        Some(_) => {}
        None if kept.is_empty() => converse::interject(turn, say!(words, "no-trips")),
        None => {
            let choices = (1..)
                .zip(kept)
                .map(|(number, choice)| Choice::command(choice.label, Verb::Trips.with(number.to_string())));
            turn.offer(say!(words, "your-trips"), choices.collect());
        }
    }
}

fn status(turn: &mut Turn<'_>) {
    let (words, b) = (turn.words(), turn.bureau());
    let own = if turn.session.private { turn.office.register.of_user(&turn.session.user) } else { Vec::new() };
    for own in own {
        let position = b
            .roll()
            .position(own)
            .map(|at| say!(words, "waiting-position", name = own.child.given_name(), position = at));
        turn.say(Rich::join([b.headline(own)].into_iter().chain(position), "\n"));
    }
    match turn.session.state.active.or(turn.session.state.parked.last().copied()) {
        Some(flow) if converse::open(turn, flow) => {
            let known = turn.flow(flow).recap();
            let summarised = matches!(turn.flow(flow).next(), Next::Confirm(_));
            turn.say(say!(words, "status-open", flow = flow.name()));
            converse::interject(turn, if summarised { Rich::default() } else { known });
        }
        None if turn.out.is_empty() => menus::show_menu(turn, say!(words, "status-nothing")),
        _ => {}
    }
}

fn set_language(turn: &mut Turn<'_>, argument: &str) {
    if turn.world.wording.only.is_some() {
        return converse::interject(turn, say!(turn.words(), "only-language"));
    }
    let named = turn.reader().read(argument, turn.language()).named_language();
    let Some(language) = Language::from_code(argument).or(named) else {
        let choices = vec![
            Choice::command("Deutsch", Verb::Language.with("de")),
            Choice::command("English", Verb::Language.with("en")),
        ];
        return turn.offer(say!(turn.words(), "which-language"), choices);
    };
    (turn.session.language, turn.session.state.language_pinned) = (Some(language), true);
    for own in visitor::own_enrolments(turn).into_iter().filter(|own| own.language != language) {
        turn.effects.push(Effect::Change(Enrolment { language, ..own.clone() }.into()));
    }
    match turn.session.state.active {
        Some(_) => converse::interject(turn, say!(turn.words(), "language-set")),
        None => menus::show_menu(turn, say!(turn.words(), "language-set")),
    }
}

fn show_ids(turn: &mut Turn<'_>) {
    let lines = [
        Rich::code(format!("notify = [\"{}\"]", turn.session.chat)),
        Rich::code(format!("users = [\"{}\"]", turn.session.user)),
    ];
    turn.say_key("ids");
    turn.say(Rich::join(lines, "\n"));
}

/// The team gets a short menu, unless it asks for all.
fn help(turn: &mut Turn<'_>, wants_all: bool) {
    let role = visitor::role(turn);
    if role.has(Right::Leader) {
        turn.session.language.get_or_insert(turn.world.policy.staff.language);
    }
    if let Some(menu) = office::menu(turn.bureau(), &role)
        && !wants_all
        && turn.session.state.active.is_none()
    {
        return desk::carry_out(turn, menu);
    }
    let (channel, language) = (turn.session.user.channel, turn.language());
    let lines = |commands: Vec<(&str, String)>| {
        Rich::join(
            commands.into_iter().map(|(name, about)| format!("{}{name} – {about}", channel.slash()).into()),
            "\n",
        )
    };
    turn.say_key("help");
    turn.say(lines(menu(turn.world, channel, language)));
    let is_theirs = |verb: Verb| {
        let is_on = turn.world.policy.staff.has_playgroup || !Right::needs_playgroup(verb);
        is_for_team(verb) && is_on && Right::needed_for(verb).is_some_and(|right| role.has(right))
    };
    let further = listed(turn.world, language, is_theirs);
    if !further.is_empty() {
        turn.say(Rich::join([say!(turn.words(), "help-admins"), lines(further)], "\n"));
    }
    converse::advance(turn, Vec::new());
}

pub(super) fn choose(turn: &mut Turn<'_>, action: Action) {
    match (action, turn.session.state.active) {
        (Action::Command(command), _) => run_chosen(turn, command),
        (Action::Set(proposals), Some(_)) if proposals.is_empty() => converse::advance(turn, Vec::new()),
        (Action::Set(proposals), Some(name)) => {
            let before = turn.flow(name).slots();
            let problems = turn.apply(name, &proposals);
            converse::acknowledge(turn, name, &before);
            converse::advance(turn, problems);
        }
        (Action::Yes, Some(name)) => converse::confirm(turn, name),
        (Action::No, Some(name)) => {
            let asked = turn.asked();
            let problems = turn.flow(name).hear(&Said::only(understand::Reply::No), asked.as_deref()).problems;
            converse::advance(turn, problems);
        }
        (_, None) => converse::interject(turn, say!(turn.words(), "outdated-button")),
    }
}

/// `/change` or `/withdraw`. A button may carry the message that asked for it, after the number.
fn amend_by_command(turn: &mut Turn<'_>, verb: Verb, argument: &str) {
    let (id, wish) = argument.split_once(' ').unwrap_or((argument, ""));
    let (id, wish) = if visitor::own_enrolment(turn, id).is_some() { (Some(id), wish) } else { (None, argument) };
    let message = turn.reader().read(wish, turn.language());
    let is_own = id.is_some()
        || (!visitor::own_enrolments(turn).is_empty()
            && turn.office.register.find(wish).is_none()
            && !visitor::is_admin(turn));
    if verb == Verb::Withdraw
        && !is_own
        && (!argument.is_empty() || (visitor::is_admin(turn) && visitor::own_enrolments(turn).is_empty()))
    {
        desk::obey(turn, &verb.with(argument), Given::Typed);
    } else if family::amend_own(turn, verb, id, Some(&message)) {
        converse::start_flow(turn, FlowName::Registration, wish, false);
    }
}
