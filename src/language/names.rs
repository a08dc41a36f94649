//! People's names as they are stored.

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

/// The last word, with the particles before it: "von Arx".
pub fn surname(full: &str) -> &str {
    let mut starts = full.match_indices(' ').map(|(at, _)| at + 1);
    let start = starts.clone().find(|at| full[*at..].starts_with(char::is_lowercase)).or(starts.next_back());
    &full[start.unwrap_or(0)..]
}
