//! Phone numbers and email addresses, valid or not.

use std::sync::LazyLock;

use regex::Regex;

use super::Mention;
use crate::{
    language::contact::Phone,
    understand::{Cue, Stance, Value, utterance::Utterance},
};

/// Whatever is meant as an email address, valid or not, with "(at)" written out.
pub(super) fn emails(u: &Utterance<'_>) -> Vec<Mention> {
    static SHAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"[^\s,;:<>()\[\]"/|]+( ?@ ?| ?[(\[]at[)\]] ?)[^\s,;:<>()\[\]"/|]*[A-Za-z0-9](,(ch|com|de|net|org)\b)?"#,
        )
        .expect("a valid pattern")
    });
    static BEFORE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b[a-zA-Z]+([._] | \.)$").expect("a valid pattern"));
    static AFTER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\. [a-z]{2,3}$").expect("a valid pattern"));
    if !u.text.contains('@') && !u.text.contains("(at)") && !u.text.contains("[at]") {
        return Vec::new();
    }
    let read = |found: regex::Match<'_>| {
        let address = found.as_str().trim_start_matches(|c: char| !c.is_alphanumeric());
        let address = address.replace("(at)", "@").replace("[at]", "@").replace(' ', "");
        // A phone's keyboard puts a space after each dot, so the address may be longer than it looks.
        let before = BEFORE.find(&u.text[..found.start() + usize::from(found.as_str().starts_with('.'))]);
        let before = before
            .filter(|before| !u.is_common(u.span_of(before.range()).start) && !address.starts_with(char::is_uppercase));
        let after = AFTER
            .find(&u.text[found.end()..])
            .filter(|after| !u.within(Cue::Polite, u.span_of(found.end()..found.end() + after.end()).end - 1));
        let whole = [before.map_or("", |before| before.as_str()), &address, after.map_or("", |after| after.as_str())]
            .concat()
            .replace(' ', "");
        let span = u.span_of(
            before.map_or(found.start(), |before| before.start())..found.end() + after.map_or(0, |after| after.end()),
        );
        Mention { stance: (whole != address).then_some(Stance::Hedged), ..Mention::new(Value::Email(whole), span) }
    };
    SHAPE.find_iter(u.text).take(20).map(read).collect()
}

/// Whatever is meant as a phone number, valid or not. A postal code or house number beside it is left alone.
pub(super) fn phones(u: &Utterance<'_>) -> Vec<Mention> {
    let (mut found, mut i) = (Vec::new(), 0);
    while i < u.len() {
        let opens = u.word(i) == "+" || u.is(i, |t| t.is_number && (t.folded.starts_with('0') || t.folded.len() >= 9));
        let without_zero =
            u.digits(i).is_some_and(|n| (75..=79).contains(&n) || n == 41) && u.is(i + 1, |t| t.is_number);
        let in_number = |j: usize| u.tokens[j].is_number || matches!(u.word(j), "-" | "." | "/" | "(" | ")" | "'");
        // The "03" of "14.03.2023" opens nothing.
        let inside = (u.tokens[i].glued
            && matches!(u.word_before(i), "." | "/" | "-")
            && u.is(i.wrapping_sub(2), |t| t.is_number))
            || (u.word(i).len() == 2
                && u.word(i + 1).len() == 4
                && u.word(i + 1).starts_with("20")
                && !u.is(i + 2, |t| t.is_number));
        if inside || !(opens || without_zero) {
            i += 1;
            continue;
        }
        let run = (i + 1..u.len().min(i + 16)).take_while(|&j| in_number(j)).count();
        let ends: Vec<usize> = (i + 1..=i + 1 + run).filter(|end| u.tokens[end - 1].is_number).collect();
        let digits = |end: usize| u.raw(i..end).bytes().filter(u8::is_ascii_digit).count();
        let is_date = (u.word(i).len(), u.word(i + 2).len()) <= (2, 2)
            && u.word(i + 1) == u.word(i + 3)
            && u.is(i + 1, |t| t.is_sign());
        // One or two digits too many are a slip to ask about, not the start of something else.
        let whole = |end: &usize| !ends.contains(&(end + 1)) || u.word(*end).len() >= 3;
        let valid = ends
            .iter()
            .rev()
            .copied()
            .filter(whole)
            .find(|end| digits(*end) >= 8 && Phone::parse(u.raw(i..*end)).is_some());
        match valid.or(ends.last().copied().filter(|end| opens && digits(*end) >= 5)).filter(|_| !is_date) {
            Some(end) => {
                found.push(Mention::new(Value::Phone(u.raw(i..end).to_owned()), i..end));
                i = end;
            }
            None => i += if is_date { 5 } else { 1 },
        }
    }
    found
}
