//! Which language a message is in. Names, addresses, numbers and "ok" say nothing, so only known words count.

use super::{Lexicon, learn};
use crate::language::{Language, tokenise};

/// The language that the text clearly is in. It takes more evidence to leave a language than to choose the first.
pub fn detect(text: &str, lexicon: &Lexicon, so_far: Option<Language>) -> Option<Language> {
    let prose: Vec<&str> = text.split_whitespace().filter(|word| !word.contains(['@', '/'])).take(120).collect();
    let tokens = tokenise(&prose.join(" "));
    // German minus English; a function word weighs four, another everyday word two, a capitalised one half of that.
    let (mut lead, mut cues, mut weights) = (0i32, 0, 0);
    for (i, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_word) {
        let [german, english] = Language::ALL.map(|language| lexicon.is_common(language, &token.folded));
        let language = if german { Language::German } else { Language::English };
        let titled = token.capitalised && i > 0 && token.folded != "i";
        if german != english {
            let weight = if lexicon.is_function_word(language, &token.folded) { 4 } else { 2 };
            let weight = if titled { weight / 2 } else { weight };
            (lead, weights) = (lead + language.pick(weight, -weight), weights + weight);
            cues += 1;
        } else if let Some(language) = lexicon.language_of(&token.folded)
            && so_far.is_none()
            && !german
        {
            lead += language.pick(1, -1);
        } else if !german && !titled && ["ae", "oe", "ue", "sch"].iter().any(|part| token.folded.contains(part)) {
            lead += 1;
        }
    }
    let leader = if lead > 0 { Language::German } else { Language::English };
    match so_far {
        Some(_) => (lead.abs() >= 8
            || (lead.abs() >= 6 && cues >= 3)
            // A question is no name and no address.
            || (lead.abs() >= if text.contains('?') { 3 } else { 5 } && cues >= 2 && lead.abs() == weights))
            .then_some(leader),
        None if lead != 0 => Some(leader),
        // With no known words, the spelling of the others tells.
        None => {
            let lower = tokens.iter().filter(|token| token.is_word && !token.capitalised).count();
            if lower >= 2 { learn::language(&tokens) } else { None }
        }
    }
}
