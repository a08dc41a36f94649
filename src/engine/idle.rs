//! A message outside any flow that asks for none.

use super::{Need, advice, answers, converse, desk, knowledge, menus, outcomes, respond, turn::Turn, visitor};
use crate::{
    form::Problem,
    language::say,
    message::Rich,
    office,
    understand::{Aside, Heard, Intent, Message, Reply},
};

pub(super) fn answer_idle(turn: &mut Turn<'_>, message: &Message<'_>, heard: &Heard) -> Result<(), Need> {
    let (words, is_new) = (turn.words(), turn.session.state.prompt.id == 0);
    if heard.said.reply.is_some() || heard.aside == Some(Aside::Thanks) {
        let is_yes = heard.said.reply != Some(Reply::No) && message.is_plain_yes() && turn.session.private;
        if heard.aside != Some(Aside::Thanks) && outcomes::repeat_question(turn, None) {
            return Ok(());
        }
        match visitor::own_enrolments(turn)
            .last()
            .filter(|own| is_yes && own.status != crate::playgroup::Status::Accepted)
        {
            Some(own) => turn.say(say!(words, "already-submitted", id = own.id)),
            None if is_new => menus::show_menu(turn, say!(words, "welcome")),
            None => turn.offer(say!(words, "any-time"), Vec::new()),
        }
        return Ok(());
    }
    if heard.aside.is_some_and(|aside| aside != Aside::Declines) {
        menus::show_menu(turn, say!(words, "welcome"));
        return Ok(());
    }
    let passages =
        heard.question.as_ref().map(|question| knowledge::passages(turn, message, question)).unwrap_or_default();
    if matches!(heard.said.intent, Intent::Absence | Intent::Team)
        && visitor::knows_playgroup(turn)
        && visitor::news_in(turn, message) != Some(crate::understand::News::Question)
    {
        turn.say(Rich::join(passages.into_iter().cloned(), "\n\n"));
        desk::offer_to_pass_on(turn, message);
        return Ok(());
    }
    let is_family = turn.session.private && visitor::knows_playgroup(turn) && !visitor::own_enrolments(turn).is_empty();
    let is_known = heard.question.is_some()
        && visitor::knows_playgroup(turn)
        && office::from_records(turn.bureau(), &visitor::caller(turn), message).is_some_and(|(_, is_whole)| is_whole);
    let is_foreign = matches!(heard.said.intent, Intent::None | Intent::Advice) && passages.is_empty() && !is_known;
    let question = heard.question.as_ref().filter(|_| visitor::knows_playgroup(turn) && !is_foreign);
    let advice =
        advice::consult(turn, None, message, heard.question.as_ref().filter(|_| heard.said.intent != Intent::Advice))?;
    if let Some(name) = advice.and_then(|advice| advice::advised_flow(turn, advice))
        && passages.is_empty()
    {
        return if converse::open(turn, name) { respond::respond_anew(turn, name, message, true) } else { Ok(()) };
    }
    match question {
        Some(question) => {
            let unsure = answers::answer_question(turn, message, question, advice);
            turn.view.step = Some("greeting");
            match unsure {
                Some(Problem { text, choices }) => turn.offer(text, choices),
                None => menus::invite(turn),
            }
        }
        None if heard.said.intent == Intent::Advice => {
            turn.say(advice.and_then(|advice| advice::guarded_reply(turn, advice, "")).unwrap_or_default());
            menus::show_menu(turn, say!(words, "no-travel-advice"));
        }
        None => {
            let reply = advice.and_then(|advice| {
                advice::grounded_answer(turn, advice, &[])
                    .or_else(|| advice::small_talk(turn, advice).filter(|_| heard.question.is_none()))
            });
            match reply {
                None if is_family => desk::offer_to_pass_on(turn, message),
                None if !is_new && let Some(menu) = office::menu(turn.bureau(), &visitor::role(turn)) => {
                    turn.say_key("not-sure");
                    desk::carry_out(turn, menu);
                }
                reply => menus::show_menu(
                    turn,
                    reply.unwrap_or_else(|| say!(words, if is_new { "welcome" } else { "not-sure" })),
                ),
            }
        }
    }
    Ok(())
}
