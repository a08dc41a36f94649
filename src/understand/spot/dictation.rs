//! Numbers and email addresses as a transcript spells them: "null sieben neun …", "anna punkt keller at …".

use itertools::Itertools;

use crate::{
    language::Span,
    understand::{Cue, utterance::Utterance},
};

/// Fewer digits in a row may be a list: "one, two or three days".
const SHORTEST_NUMBER: usize = 4;

/// The message with those written as usual, if it has any.
pub(in crate::understand) fn written_out(u: &Utterance<'_>) -> Option<String> {
    let (mut text, mut copied, mut i) = (String::new(), 0, 0);
    while i < u.len() {
        let Some((written, span)) = number_at(u, i).or_else(|| email_at(u, i)) else {
            i += 1;
            continue;
        };
        text.extend([&u.text[copied..u.tokens[span.start].bytes.start], &written]);
        (copied, i) = (u.tokens[span.end - 1].bytes.end, span.end);
    }
    (copied > 0).then(|| text + &u.text[copied..])
}

fn number_at(u: &Utterance<'_>, i: usize) -> Option<(String, Span)> {
    let digits: String = (i..u.len()).map_while(|j| Some(u.at(Cue::SpokenDigit, j)?.value)).collect();
    let span = i..i + digits.len();
    (digits.len() >= SHORTEST_NUMBER).then_some((digits, span))
}

fn email_at(u: &Utterance<'_>, i: usize) -> Option<(String, Span)> {
    let dotted_from = |start: usize| {
        let joined = |end: &usize| u.within(Cue::SpokenDot, *end) && u.is(end + 1, |t| !t.is_sign());
        start..(start + 1..).step_by(2).find(|end| !joined(end)).unwrap_or(start + 1)
    };
    let local = Some(dotted_from(i)).filter(|local| !u.tokens[i].is_sign() && u.within(Cue::SpokenAt, local.end))?;
    let domain = Some(dotted_from(local.end + 1)).filter(|domain| domain.len() >= 3)?;
    let join = |span: Span| span.step_by(2).map(|j| u.word(j)).join(".");
    Some((format!("{}@{}", join(local), join(domain.clone())), i..domain.end))
}
