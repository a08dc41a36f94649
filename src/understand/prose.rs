//! The guards on the sentences that a model writes.

use itertools::Itertools;

use super::{Cue, Lexicon, cut::Cut, detect, utterance::Utterance};
use crate::language::{Language, fold};

const LONGEST_REPLY: usize = 600;

/// The text without its questions, if it is prose in the right language and states no fact beyond `knowledge`.
pub fn vetted(text: &str, knowledge: &str, language: Language, lexicon: &Lexicon) -> Option<String> {
    if text.chars().count() > LONGEST_REPLY
        || text.contains(['{', '}', '<', '>', '`', '[', '|', '_', '\u{2068}'])
        || text.contains("\":")
        || text.contains("@@")
    {
        return None;
    }
    let (reply, known) = (Utterance::new(text, language, lexicon), Utterance::new(knowledge, language, lexicon));
    let formal = language == Language::German
        && reply.all().any(|i| {
            matches!(reply.raw(i..i + 1), "Sie" | "Ihnen" | "Ihr" | "Ihre" | "Ihrem" | "Ihren" | "Ihrer" | "Ihres")
        });
    let known_text = fold(knowledge);
    let is_known = |i: usize| known.tokens.iter().any(|token| token.folded == reply.word(i));
    let invents_word = |i: usize| {
        let spelt = reply.tokens[i].is_word
            && reply.number(i).is_some_and(|(number, _)| {
                number > 1 && !known.all().any(|j| known.number(j).is_some_and(|(other, _)| other == number))
            });
        let is_fact = reply.within_any(&[Cue::Street, Cue::Weekday, Cue::Month, Cue::Currency], i)
            && !reply.within(Cue::DoubtfulMonth, i);
        (spelt || is_fact) && !is_known(i)
    };
    // "11:30" and "a@b.ch" must be there whole, not as parts from different places.
    let invents_figure = text
        .split(|c: char| c.is_whitespace() || "–-,;!?()".contains(c))
        .map(|part| fold(part.trim_matches(|c: char| !c.is_alphanumeric())))
        .any(|part| {
            let is_figure = part.contains(|c: char| c.is_ascii_digit() || c == '@' || c == '/' || c == '.');
            let whole = |(at, _): (usize, &str)| {
                !known_text[..at].ends_with(|c: char| c.is_ascii_digit())
                    && !known_text[at + part.len()..].starts_with(|c: char| c.is_ascii_digit())
            };
            is_figure && !known_text.match_indices(&part).any(whole)
        });
    let misprices = reply
        .hits(Cue::Currency)
        .filter_map(|hit| reply.digits(hit.span.end).or(reply.digits(hit.span.start.wrapping_sub(1))))
        .any(|amount| !known.hits(Cue::Currency).any(|hit| known.digits(hit.span.end) == Some(amount)));
    let foreign = detect(text, lexicon, None).is_some_and(|detected| detected != language);
    if formal || foreign || invents_figure || misprices || reply.all().any(invents_word) || reply.has(Cue::Claim) {
        return None;
    }
    let statements = Cut::new(&reply, [].iter())
        .sentences
        .into_iter()
        .filter(|sentence| reply.word(sentence.end - 1) != "?")
        .map(|sentence| reply.raw(sentence).trim());
    let statements = statements.filter(|sentence| !sentence.is_empty()).join(" ").replace('ß', "ss").replace('*', "");
    statements.contains(char::is_alphabetic).then_some(statements)
}
