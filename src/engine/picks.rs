//! Which of the choices on offer a typed message means.

use itertools::Itertools;

use super::turn::Turn;
use crate::{
    form::Action,
    understand::{Kind, Message},
};

/// The choice that the message picks for certain: by its label, by its number, or by a plain yes or no to an offer.
pub(super) fn picked(turn: &mut Turn<'_>, message: &Message<'_>) -> Option<Action> {
    let choices = turn.session.state.prompt.choices.clone();
    let labels = choices.iter().map(|choice| choice.label.as_str()).collect_vec();
    if let Some(index) = message.names_choice(&labels) {
        return Some(choices[index].action.clone());
    }
    if let Some(index) = message.numbers_choice(&labels) {
        // A number that answers the question itself, such as "2" for the days, is no command.
        let answers =
            turn.focus().is_some_and(|focus| focus.expects.contains(&Kind::Number)) && is_answer(turn, message);
        let is_own = turn
            .session
            .state
            .active
            .and_then(|name| turn.open_question(name))
            .is_some_and(|open| open.choices == choices);
        let is_answer = answers && (is_own || matches!(choices[index].action, Action::Command(_)));
        return (!is_answer).then(|| choices[index].action.clone());
    }
    if !message.is_plain_yes() && !message.is_plain_no() {
        return None;
    }
    let open =
        turn.session.state.active.and_then(|name| turn.open_question(name)).filter(|open| open.choices == choices);
    let is_yes_or_no = match &choices[..] {
        _ if turn.session.state.prompt.is_menu => return None,
        [first, rest @ .., last] => last.action.declines() && (rest.is_empty() || first.action.is_weighty()),
        _ => false,
    };
    let is_yes_or_no = is_yes_or_no && turn.session.state.misses < 2;
    // "Yes" to "any allergies?" is not the choice "none", and "yes" to "when do you return?" is not "one way".
    let is_offer = open.map_or(choices.len() == 1 || is_yes_or_no, |open| open.is_offer);
    if message.is_plain_yes() && is_offer {
        choices.first().map(|choice| choice.action.clone())
    } else {
        (message.is_plain_no() && is_yes_or_no).then(|| choices[choices.len() - 1].action.clone())
    }
}

/// Whether the flow under way has a use for the message.
fn is_answer(turn: &mut Turn<'_>, message: &Message<'_>) -> bool {
    let (Some(name), asked) = (turn.session.state.active, turn.asked()) else { return false };
    let flow = turn.flow(name);
    !flow.hear(&message.hear(&flow.focus(asked.as_deref()), false).said, asked.as_deref()).proposals.is_empty()
}

/// The choice that a few words point to. The flow hears the answers to its own question first.
pub(super) fn hinted(turn: &mut Turn<'_>, message: &Message<'_>) -> Option<Action> {
    let choices = turn.session.state.prompt.choices.clone();
    let choice =
        &choices[message.hints_at_choice(&choices.iter().map(|choice| choice.label.as_str()).collect_vec())?];
    let is_own =
        turn.session.state.active.and_then(|name| turn.open_question(name)).is_some_and(|open| open.choices == choices);
    let is_answer = is_own && is_answer(turn, message);
    (!choice.action.is_weighty() && !is_answer).then(|| choice.action.clone())
}
