//! What comes into a turn: each kind of message with its limits, and the outcome of a job.

use chrono::Duration;

use super::{
    Need, advice, commands, converse, desk, menus, outcomes, privacy, team, text,
    timers::{Deadlines, reminders_due},
    turn::{DAY, Turn},
    visitor,
};
use crate::{
    form::{Choice, FlowName},
    language::{Language, digest, say},
    message::{Channel, Content, Incoming, Upload},
    office::Given,
    travel::{Outcome, Point, Request},
    understand::Kind,
};

const RECENT_KEPT: usize = 40;

pub(super) fn receive(turn: &mut Turn<'_>, message: &Incoming) -> Result<(), Need> {
    let is_silenced = turn.office.desk.blocked.contains(&message.user) && !privacy::is_asked_for(turn, message);
    if is_silenced || takes_silently(turn, message) {
        return Ok(());
    }
    let (limits, words) = (turn.world.policy.limits, turn.words());
    turn.hint = message.language_hint.as_deref().and_then(Language::from_code);
    (turn.session.chat, turn.session.last_seen, turn.message.0) =
        (message.chat.clone(), turn.now.to_utc(), message.id.clone());
    if message.user.channel != Channel::Terminal {
        // By the sender's clock, so that what piled up during downtime is no flood. One refusal is enough.
        let count = turn.session.usage.messages.add(message.sent_at, Duration::minutes(1));
        if count > limits.messages_a_minute {
            if count == limits.messages_a_minute + 1 {
                turn.say(say!(words, "too-many-messages", most = limits.messages_a_minute));
            }
            return Ok(());
        }
    }
    outcomes::meet_question(turn);
    match &message.content {
        Content::File(upload) if visitor::is_admin(turn) && turn.world.policy.staff.has_playgroup => {
            desk::open_file(turn, upload, Given::Typed)
        }
        Content::Text(text)
        | Content::Edit(text)
        | Content::Caption(text)
        | Content::File(Upload { caption: Some(text), .. })
            if text.chars().nth(limits.message_characters).is_some() =>
        {
            converse::interject(turn, say!(turn.words(), "message-too-long", most = limits.message_characters));
        }
        Content::Text(text) if team::answer_quoted(turn, message.quotes.as_deref(), text) => {}
        Content::Text(text) => text::read_text(turn, text)?,
        Content::Edit(text) => text::read_edit(turn, text),
        Content::Caption(text) | Content::File(Upload { caption: Some(text), .. }) => {
            turn.say_key("caption-only");
            text::read_text(turn, text)?;
        }
        Content::Contact { name, phone } => {
            let asks_name = turn.focus().is_some_and(|focus| focus.expects.first() == Some(&Kind::Name));
            text::read_text(turn, &if asks_name { format!("{name}, {phone}") } else { phone.clone() })?;
        }
        Content::Button { prompt, index } => {
            match turn.session.state.prompt.choices.get(*index).filter(|_| turn.session.state.prompt.id == *prompt) {
                Some(choice) => commands::choose(turn, choice.action.clone()),
                None => converse::interject(turn, say!(turn.words(), "outdated-button")),
            }
        }
        Content::Location { lat, lon } => text::locate(turn, Point::new(*lat, *lon)),
        Content::Voice(_) if turn.world.policy.voice_host.is_none() => {
            converse::interject(turn, say!(turn.words(), "no-voice"))
        }
        Content::Voice(voice) if voice.seconds > limits.voice_seconds => converse::interject(
            turn,
            say!(turn.words(), "voice-too-long", most = turn.words().duration(limits.voice_seconds.div_ceil(60))),
        ),
        Content::Voice(voice) if voice.bytes.is_some_and(|bytes| bytes > limits.file_bytes()) => {
            converse::interject(turn, say!(turn.words(), "file-too-large", most = limits.file_megabytes))
        }
        Content::Voice(_) if !advice::may_ask_model(turn) => {
            converse::interject(turn, say!(turn.words(), "too-many-model-calls", most = limits.model_calls_a_day))
        }
        Content::Voice(voice) => {
            hear(turn, turn.help.transcript.clone().ok_or_else(|| Need::Transcript(voice.clone()))?.ok())?
        }
        Content::Unreadable | Content::File(_) => {
            converse::interject(turn, say!(turn.words(), "unreadable", voice = turn.world.policy.voice_host.is_some()))
        }
        Content::Undecryptable => turn.say_key("undecryptable"),
        Content::Moved { .. } => {}
        Content::Joined => menus::show_menu(turn, say!(turn.words(), "welcome")),
    }
    take_up_deferred(turn)
}

/// Comes back to the rest of an earlier message, once no question is open.
fn take_up_deferred(turn: &mut Turn<'_>) -> Result<(), Need> {
    let state = &mut turn.session.state;
    let is_free = state.active.is_none() && state.prompt.choices.is_empty() && state.prompt.awaits.is_none();
    let Some(rest) = state.deferred.take_if(|_| is_free && !turn.has_advice) else { return Ok(()) };
    turn.say(say!(turn.words(), "second-matter", words = rest));
    text::read_text(turn, &rest)
}

/// True for what nobody typed: a live location's step, or the unchanged edit that a reaction causes on Telegram.
fn takes_silently(turn: &mut Turn<'_>, message: &Incoming) -> bool {
    match &message.content {
        Content::Moved { lat, lon } => {
            let (drafts, setting, _) = turn.drafts();
            if let Some(point) = Point::new(*lat, *lon)
                && drafts.position.is_some()
            {
                drafts.locate(point, setting);
            }
            true
        }
        Content::Text(text) | Content::Edit(text) if !message.id.is_empty() => {
            let (recent, own) =
                (&mut turn.session.state.recent, (digest(&message.id) as u32, digest(text.trim()) as u32));
            let is_unchanged = matches!(message.content, Content::Edit(_)) && recent.contains(&own);
            recent.retain(|(id, _)| *id != own.0);
            recent.drain(..recent.len().saturating_sub(RECENT_KEPT - 1));
            recent.push(own);
            is_unchanged
        }
        _ => false,
    }
}

fn hear(turn: &mut Turn<'_>, transcript: Option<String>) -> Result<(), Need> {
    turn.session.usage.model_calls.add(turn.now.to_utc(), DAY);
    let Some(text) = transcript.filter(|text| !text.trim().is_empty()) else {
        converse::interject(turn, say!(turn.words(), "voice-failed"));
        return Ok(());
    };
    // Spoken words are never a slash command.
    let text: String =
        text.trim().trim_start_matches(['/', '!']).chars().take(turn.world.policy.limits.message_characters).collect();
    turn.follow_language(&text);
    turn.say(say!(turn.words(), "heard", text = text));
    text::read_text(turn, &text)
}

pub(super) fn wake(turn: &mut Turn<'_>) {
    let (now, words) = (turn.now.to_utc(), turn.words());
    if turn.office.inbox.handover_of(&turn.session.user).is_some_and(|ticket| ticket.handover <= Some(now)) {
        desk::end_handover(turn, true);
    }
    let due = Deadlines::of(&turn.session, &turn.world.policy, now);
    if due.conversation <= now {
        turn.expired = true;
    } else if due.draft.is_some_and(|time| time <= now) {
        turn.session.state.discard(FlowName::Registration);
    } else if due.reminder.is_some_and(|time| time <= now)
        && let Some(((touched, sent), expiry)) = turn.session.state.draft_touched.as_mut().zip(due.draft)
    {
        *sent = reminders_due(*touched, now);
        let until = words.date(expiry.with_timezone(&turn.now.timezone()).date_naive());
        let resume = Choice::command(words.plain("choice-resume"), FlowName::Registration.verb());
        turn.offer(say!(words, "reminder", until = until), vec![resume]);
    }
}

pub(super) fn receive_outcome(turn: &mut Turn<'_>, request: &Request, outcome: Outcome) {
    let (drafts, setting, output) = turn.drafts();
    let Some((name, reply, is_result)) = drafts.receive(request, outcome, setting, output) else { return };
    turn.view.done = is_result;
    turn.out.send(reply);
    if turn.session.state.active == Some(name) {
        converse::advance(turn, Vec::new());
    }
}
