//! Phone numbers, email addresses and postal addresses: finding them in a message, and their validated types.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::{Span, Taken, Utterance, names};

macro_rules! validated_text {
    ($(#[$doc:meta] $name:ident),*) => {$(
        #[$doc]
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(String);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }
    )*};
}

validated_text!(
    /// In E.164.
    Phone,
    /// With the domain in lower case.
    Email,
    /// Swiss: exactly four digits.
    PostalCode
);

impl Phone {
    /// A number without a country code is Swiss.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.replace("(0)", "");
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        let international =
            match (text.trim_start_matches(|c: char| !c.is_ascii_digit() && c != '+').starts_with('+'), digits.len()) {
                (true, _) => digits,
                _ if digits.starts_with("00") => digits[2..].to_owned(),
                (_, 10) if digits.starts_with('0') => format!("41{}", &digits[1..]),
                (_, 11) if digits.starts_with("41") => digits,
                (_, 9) if digits.starts_with('7') => format!("41{digits}"),
                _ => return None,
            };
        // Nearly every number is Swiss, and the world's numbering plans take 20 MB once loaded.
        if let Some(national) = international.strip_prefix("41") {
            let national = national.strip_prefix('0').unwrap_or(national);
            return (national.len() == 9 && !national.starts_with(['0', '1'])).then(|| Self(format!("+41{national}")));
        }
        let number = (7..=16)
            .contains(&international.len())
            .then(|| phonenumber::parse(None, format!("+{international}")).ok())??;
        number.is_valid().then(|| Self(number.format().mode(phonenumber::Mode::E164).to_string()))
    }

    /// Swiss numbers in their usual groups.
    pub fn spaced(&self) -> String {
        match self.0.strip_prefix("+41").filter(|national| national.len() == 9 && national.is_ascii()) {
            Some(n) => format!("+41 {} {} {} {}", &n[..2], &n[2..5], &n[5..7], &n[7..]),
            None => self.0.clone(),
        }
    }
}

impl Email {
    pub fn parse(text: &str) -> Option<Self> {
        let (local, domain) = text.trim().split_once('@')?;
        let atoms = |text: &str, extra: &str| {
            text.split('.')
                .all(|atom| !atom.is_empty() && atom.chars().all(|c| c.is_alphanumeric() || extra.contains(c)))
        };
        let top_level =
            domain.rsplit_once('.').is_some_and(|(_, top)| top.len() >= 2 && top.chars().all(char::is_alphabetic));
        (text.len() <= 254 && top_level && atoms(local, "_-+'%&=") && atoms(domain, "-"))
            .then(|| Self(text.trim().to_lowercase()))
    }
}

impl PostalCode {
    pub fn parse(text: &str) -> Option<Self> {
        let code = text.trim().trim_start_matches("CH-");
        (code.len() == 4 && code.bytes().all(|b| b.is_ascii_digit()) && !code.starts_with('0'))
            .then(|| Self(code.to_owned()))
    }
}

/// Whatever is meant as an email address, valid or not, with "(at)" written out.
pub fn emails(u: &Utterance<'_>) -> Vec<(String, Span)> {
    static SHAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"[^\s,;:<>()\[\]"/|]+( ?@ ?| ?[(\[]at[)\]] ?)[^\s,;:<>()\[\]"/|]*[A-Za-z0-9](,(ch|com|de|net|org)\b)?"#,
        )
        .expect("a valid pattern")
    });
    if !u.text.contains('@') && !u.text.contains("(at)") && !u.text.contains("[at]") {
        return Vec::new();
    }
    let read = |found: regex::Match<'_>| {
        let address = found.as_str().trim_start_matches(|c: char| !c.is_alphanumeric());
        (address.replace("(at)", "@").replace("[at]", "@").replace(' ', ""), u.span_of(found.range()))
    };
    SHAPE.find_iter(u.text).map(read).collect()
}

/// Whatever is meant as a phone number, valid or not. A postal code or house number beside it is left alone.
pub fn phones(u: &Utterance<'_>, taken: &Taken) -> Vec<Span> {
    let (mut found, mut i) = (Vec::new(), 0);
    while i < u.len() {
        let opens = u.word(i) == "+" || u.is(i, |t| t.is_number && (t.folded.starts_with('0') || t.folded.len() >= 9));
        let without_zero =
            u.digits(i).is_some_and(|n| (75..=79).contains(&n) || n == 41) && u.is(i + 1, |t| t.is_number);
        let in_number = |j: usize| {
            !taken.has(j) && (u.tokens[j].is_number || matches!(u.word(j), "-" | "." | "/" | "(" | ")" | "'"))
        };
        // The "03" of "14.03.2023" opens nothing.
        let inside = (u.tokens[i].glued
            && matches!(u.word_before(i), "." | "/" | "-")
            && u.is(i.wrapping_sub(2), |t| t.is_number))
            || (u.word(i).len() == 2
                && u.word(i + 1).len() == 4
                && u.word(i + 1).starts_with("20")
                && !u.is(i + 2, |t| t.is_number));
        if taken.has(i) || inside || !(opens || without_zero) {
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
            Some(end) => found.push(std::mem::replace(&mut i, end)..end),
            None => i += if is_date { 5 } else { 1 },
        }
    }
    found
}

/// The parts of a postal address that a message holds.
#[derive(Debug, Default, PartialEq)]
pub struct Postal {
    pub street: Option<Span>,
    pub code: Option<Span>,
    pub city: Option<Span>,
}

pub fn postal(u: &Utterance<'_>, taken: &Taken) -> Postal {
    let street = u.all().find_map(|i| street_ending_at(u, taken, i));
    let mut taken = taken.clone();
    taken.take(street.clone().unwrap_or_default());
    let candidates =
        u.all().filter(|&i| u.is(i, |t| t.is_number && (3..=6).contains(&t.folded.len())) && !taken.has(i));
    let labelled = |i: usize| u.has_in("postal_label", i.saturating_sub(7)..i);
    let mut codes = candidates
        .filter(|&i| !u.is_negated(i))
        .map(|i| (i, city_at(u, &taken, i + 1 + usize::from(u.word(i + 1) == "z"))));
    let alone = u.word_count() == 1;
    let with_town = |i: usize| u.has("city_label") && u.word(i).len() == 4 && !u.has("birth");
    let code = codes.find(|(i, city)| city.is_some() || labelled(*i) || with_town(*i) || street.is_some() || alone);
    let by_label =
        || u.hits("city_label").find_map(|hit| city_at(u, &taken, u.skip("is", u.skip_sign(":", hit.span.end))));
    // "Dorfstrasse 5, Fällanden" and "Dorfstrasse 5 in Fällanden"
    let after_street = || {
        let end = street.as_ref()?.end;
        let city = city_at(u, &taken, u.skip("in", u.skip_sign(",", end)))?;
        let stands_apart = city.start > end || u.tokens[end].capitalised || !u.text.contains(char::is_uppercase);
        (u.within("in", end) || (city.len() == 1 && stands_apart)).then_some(city)
    };
    let city = code.clone().and_then(|(_, city)| city).or_else(by_label).or_else(after_street);
    Postal { street, code: code.map(|(i, _)| i..i + 1), city }
}

/// The street whose house number is token `number`.
fn street_ending_at(u: &Utterance<'_>, taken: &Taken, number: usize) -> Option<Span> {
    let short = u.is(number, |t| t.is_number && t.folded.len() <= 3) && !taken.has(number);
    let suffix = u.is(number + 1, |t| {
        t.is_word && t.folded.len() == 1 && (t.glued || (t.folded.as_str() <= "h" && !u.is(number + 2, |t| t.is_word)))
    });
    let end = short.then_some(number + 1 + usize::from(suffix))?;
    let last = number.wrapping_sub(1 + usize::from(u.word_before(number) == "."));
    let last = if last < number { last } else { number };
    let is_part = |i: usize| u.is(i, |t| t.is_word) && !taken.has(i);
    let code_follows = (end..end + 4)
        .find(|&i| !matches!(u.word(i), "," | "\n" | "ch" | "-" | "in"))
        .is_some_and(|i| u.is(i, |t| t.is_number && (4..=5).contains(&t.folded.len())) && !taken.has(i));
    let known = u.within("street", last);
    // "Rue du Lac 3", "Im Haufland 12a": the name begins with a word that says it is one.
    let opener = (last.saturating_sub(3)..last).find(|&i| {
        let capitalised = u.tokens[i].capitalised || u.within("street_opener", i) || u.before("is", i).is_none();
        // "an der Bahnhofstrasse" is on it, while "Im Rain" is its name.
        let of_the_name = !known || (!u.within("plain_street", last) && (u.tokens[i].capitalised || u.word(i) == "im"));
        (u.at("street_opener", i).is_some() || (u.at("street_preposition", i).is_some() && capitalised && of_the_name))
            && (i..last).all(|j| is_part(j) && !u.within("is", j))
            && u.skip("street_preposition", i) + usize::from(u.within("street_opener", i)) * 3 >= last
    });
    let labelled = u.has_in("street_label", last.saturating_sub(5)..last);
    let plausible = !u.is_function_word(last) && !u.within("month", last) && !u.within("postal_label", last);
    if !is_part(last)
        || !(known || (plausible && (code_follows || labelled || (opener.is_some() && !u.is_common(last)))))
    {
        // English order: "12 High Street".
        let street =
            (end..end + 4).take_while(|&i| is_part(i) && !u.is_function_word(i)).find(|&i| u.within("street", i))?;
        return Some(number..street + 1);
    }
    let mut start = opener.unwrap_or(last);
    // "Alte Landstrasse", "Zürcher Strasse" and "Conrad-Meyer-Weg" begin earlier.
    while start > 0 && is_part(start - 1) {
        let bare_kind = start == last && u.within("street_kind", last) && !u.is_function_word(start - 1);
        if !(u.tokens[start].hyphenated || bare_kind || u.within("street_adjective", start - 1)) {
            break;
        }
        start -= 1;
    }
    let care_of =
        (start.saturating_sub(8)..start).find(|&i| [u.word(i), u.word(i + 1), u.word(i + 2)] == ["c", "/", "o"]);
    Some(care_of.filter(|at| !u.raw(*at..end).contains('\n')).unwrap_or(start)..end)
}

/// The name of a town at `i`: one word, or more as in "St. Gallen", "Wangen an der Aare" and "Pfäffikon ZH".
pub fn city_at(u: &Utterance<'_>, taken: &Taken, i: usize) -> Option<Span> {
    let is_name = |j: usize| u.is(j, |t| t.is_word) && !taken.has(j) && !u.is_function_word(j) && !names::is_cue(u, j);
    let first = u.at("town_opener", i).map_or(i, |hit| u.skip_sign(".", hit.span.end));
    let first = if is_name(first) { first } else { i };
    if !is_name(first) || (u.is_common(first) && !u.tokens[first].capitalised) {
        return None;
    }
    let mut end = first + 1;
    loop {
        end = match u.at("town_joint", end) {
            _ if u.is(end, |t| t.hyphenated && t.is_word)
                || (u.within("canton", end) && (!u.is(end + 1, |t| t.is_word) || u.within("polite", end + 1))) =>
            {
                end + 1
            }
            Some(joint) if is_name(joint.span.end) && !u.is_common(joint.span.end) => joint.span.end + 1,
            _ => return Some(i..end),
        };
    }
}
