//! People's names. A run of unknown words is a name only where the message sets it apart.

use super::{Language, Span, Taken, Utterance};

/// Lists whose words say what a name is for, and so are no part of it.
const CUES: [&str; 12] = [
    "no_name",
    "birth",
    "whose",
    "relation",
    "name_label",
    "contact_label",
    "postal_label",
    "register",
    "withdraw",
    "polite",
    "greeting",
    "title",
];

pub fn is_cue(u: &Utterance<'_>, i: usize) -> bool {
    CUES.iter().any(|list| u.within(list, i))
}

impl Utterance<'_> {
    /// The value at `i` is the one that is being corrected: "14.04., nicht 14.03.".
    pub fn is_negated(&self, i: usize) -> bool {
        self.before("not", self.skip_back("date_lead", self.skip_back("article", i))).is_some()
    }
}

#[derive(Debug, PartialEq)]
pub struct Name {
    pub span: Span,
    /// Words such as "heisst" or "my son" announce it.
    pub announced: bool,
}

pub fn find(u: &Utterance<'_>, taken: &Taken) -> Vec<Name> {
    if u.text.contains(['{', '}']) || u.text.contains("</") {
        return Vec::new();
    }
    let free = |i: usize| u.is(i, |t| t.is_word) && !taken.has(i);
    let chatter =
        |i: usize| ["filler", "hesitation", "yes", "no", "decline", "health"].iter().any(|list| u.within(list, i));
    let unknown = |i: usize| free(i) && !u.is_common(i) && !is_cue(u, i) && !chatter(i) && !u.within("weekday", i);
    let (mut found, mut i) = (Vec::new(), 0);
    while i < u.len() {
        let lead = announcement_before(u, i);
        // "Will Meier", "An Nguyen": an everyday word opens a name if it is capitalised and a name follows.
        let odd_first = free(i)
            && u.tokens[i].capitalised
            && u.within("also_a_name", i)
            && !is_cue(u, i)
            && unknown(i + 1)
            && u.tokens[i + 1].capitalised;
        // Within an English sentence, only names have capitals.
        let odd_first = odd_first
            || (u.language == Language::English
                && free(i)
                && !is_cue(u, i)
                && u.is(i.wrapping_sub(1), |t| t.is_word && !t.capitalised)
                && !u.is_function_word(i)
                && !u.within("weekday", i)
                && u.tokens[i].capitalised
                && unknown(i + 1)
                && u.tokens[i + 1].capitalised);
        // In "sign up: max okafor" the announcement has to do the work of the capitals.
        let odd_first = odd_first
            || (lead
                && free(i)
                && !u.is_function_word(i)
                && u.within("also_a_name", i)
                && !is_cue(u, i)
                && unknown(i + 1));
        if !unknown(i) && !odd_first {
            i += 1;
            continue;
        }
        // In "mir möchted de Nino Caduff" the name begins with the capitals.
        let next = u.skip("name_particle", i + 1);
        if !u.tokens[i].capitalised
            && !u.within("name_particle", i)
            && u.is(next, |t| t.capitalised)
            && u.is(next + 1, |t| t.capitalised)
        {
            i = next;
            continue;
        }
        let mut end = i + 1;
        loop {
            let past_particles = u.skip("name_particle", end);
            let capitalised = |j: usize| u.tokens[j].capitalised && u.tokens[i].capitalised;
            // "Anna Freitag", "Lia Kind": a capitalised noun right after a first name is a surname.
            let surname = end == i + 1
                && free(end)
                && capitalised(end)
                && !u.is_function_word(end)
                && !chatter(end)
                && !["birth", "no_name", "contact_label", "name_label", "register", "polite"]
                    .iter()
                    .any(|list| u.within(list, end));
            end = match () {
                () if unknown(end)
                    && (u.tokens[end].capitalised
                        || u.tokens[end].hyphenated
                        || !u.tokens[i].capitalised
                        || end == i + 1) =>
                {
                    end + 1
                }
                () if free(end) && u.tokens[end].hyphenated => end + 1,
                () if past_particles > end
                    && (unknown(past_particles)
                        || (free(past_particles) && capitalised(past_particles) && !is_cue(u, past_particles))) =>
                {
                    past_particles + 1
                }
                () if u.word(end) == "."
                    && (u.word(end - 1).len() == 1 || u.word(end - 1) == "st")
                    && unknown(end + 1) =>
                {
                    end + 2
                }
                () if surname || (free(end) && capitalised(end) && u.within("also_a_name", end)) => end + 1,
                () if end > i + 1
                    && free(end)
                    && !free(end + 1)
                    && capitalised(end)
                    && !u.is_function_word(end)
                    && !is_cue(u, end)
                    && !chatter(end) =>
                {
                    end + 1
                }
                () if end == i + 1
                    && free(end)
                    && !free(end + 1)
                    && u.within("also_a_name", end)
                    && !u.is_function_word(end) =>
                {
                    end + 1
                }
                () => break,
            };
        }
        // The kiss after a name is no initial.
        let kissed = end - i > 2 && u.word(end - 1) == "x" && !u.tokens[end - 1].capitalised;
        // In "mini Gspänli Ruth Frei" the first word says who she is, even if no list has it.
        let introduced = end - i >= 3 && u.before("possessive", i).is_some();
        let lead = lead || introduced;
        i += usize::from(introduced);
        while introduced && i + 1 < end && u.tokens[i].hyphenated {
            i += 1;
        }
        let edge = |j: usize| !free(j) || is_cue(u, j) || chatter(j);
        let before = u.skip_back("name_glue", i).wrapping_sub(1);
        let opens = lead || edge(before) || u.within("conjunction", before) || u.within("but", before);
        // Someone who writes capitals elsewhere would give a name one.
        let unmarked = !lead
            && !u.tokens[i].capitalised
            && u.word_count() > end - i + 3
            && u.tokens[1..].iter().any(|t| t.capitalised);
        let closes = edge(end) || u.within("after_name", end) || (lead && u.is_function_word(end));
        // Anywhere in a sentence, "Mia Keller" stands out by its capitals.
        let titled = end - i >= 2
            && !u.is_common(i)
            && u.tokens[i].capitalised
            && u.tokens[end - 1].capitalised
            && u.tokens.iter().any(|t| t.is_word && !t.capitalised);
        if ((opens && closes && !unmarked) || titled)
            && end - i <= 7
            && !u.is_negated(i)
            && !u.is(end, |t| t.is_number && t.glued)
        {
            found.push(Name { span: i..end - usize::from(kissed), announced: lead });
        }
        i = end;
    }
    found
}

fn announcement_before(u: &Utterance<'_>, i: usize) -> bool {
    let mut at = u.skip_back("name_glue", u.skip_back("title", i - usize::from(u.word_before(i) == ".")));
    at -= usize::from(at > 0 && matches!(u.word_before(at), ":" | "," | "="));
    let at = u.skip_back("name_glue", at);
    let copula = u.skip_back("is", at);
    ["name_label", "whose", "relation"]
        .iter()
        .any(|list| u.before(list, at).is_some() || u.before(list, copula).is_some())
}

/// Single spaces, and capitals for what was typed all in lower or upper case.
pub fn tidy(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if text.contains(char::is_uppercase) && text.contains(char::is_lowercase) {
        return text;
    }
    const PARTICLES: [&str; 13] = ["von", "van", "de", "der", "den", "da", "di", "du", "del", "dos", "am", "an", "bei"];
    let capitalise = |(i, word): (usize, &str)| {
        if i > 0 && (PARTICLES.contains(&word) || word.starts_with(|c: char| c.is_ascii_digit())) {
            return word.to_owned();
        }
        let capital = |part: &str| {
            part.chars().take(1).flat_map(char::to_uppercase).chain(part.chars().skip(1)).collect::<String>()
        };
        word.split_inclusive(['-', '\'', '’']).map(capital).collect()
    };
    text.to_lowercase().split(' ').enumerate().map(capitalise).collect::<Vec<String>>().join(" ")
}

/// Letters of any script, with the signs that names have.
pub fn is_valid(text: &str) -> bool {
    let allowed =
        |c: char| c.is_alphabetic() || unicode_normalization::char::is_combining_mark(c) || " -'’´.·".contains(c);
    text.chars().count() <= 100 && text.contains(char::is_alphabetic) && text.chars().all(allowed)
}

/// A given name and a surname. Chinese, Japanese and Korean names have no space between them.
pub fn is_full(text: &str) -> bool {
    let unspaced = text.chars().count() >= 2
        && text.chars().all(|c| matches!(c, '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}'));
    unspaced || text.split_whitespace().filter(|word| word.trim_end_matches('.').chars().count() > 1).count() >= 2
}

pub fn given_name(full: &str) -> &str {
    full.split_whitespace().next().unwrap_or(full)
}
