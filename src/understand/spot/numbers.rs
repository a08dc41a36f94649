//! Numbers and ordinals, in digits or in words, and what is counted with them.

use std::sync::LazyLock;

use itertools::Itertools;

use super::Mention;
use crate::understand::{
    Cue, Party, PlanDay, Value,
    utterance::{Cover, Utterance},
};

/// Making one builds an automaton, which costs more than a whole turn.
static SPELLINGS: LazyLock<[text2num::Language; 2]> =
    LazyLock::new(|| [text2num::Language::german(), text2num::Language::english()]);

impl Utterance<'_> {
    /// The token's value, if it is all digits.
    pub fn digits(&self, i: usize) -> Option<u32> {
        self.tokens.get(i).filter(|token| token.is_number)?.folded.parse().ok()
    }

    /// The longest run of number words at `i`, in digits: "21" or, for an ordinal, "21st" and "21.".
    fn spelt(&self, i: usize) -> Option<(&str, usize)> {
        let (digits, end) = self.spelt.get(i)?.get_or_init(|| self.read_spelt(i)).as_ref()?;
        Some((digits, *end))
    }

    fn read_spelt(&self, i: usize) -> Option<(String, usize)> {
        let language = &SPELLINGS[self.language as usize];
        let read = |end: usize| {
            let mut words = (i..end).map(|j| self.raw(j..j + 1)).join(" ").to_lowercase();
            for (typed, proper) in [("dreissig", "dreißig"), ("fuenf", "fünf"), ("zwoelf", "zwölf")] {
                if words.contains(typed) {
                    words = words.replace(typed, proper);
                }
            }
            text2num::text2digits(&words, language).ok().map(|digits| (digits, end))
        };
        let is_word = |j: usize| self.is(j, |token| token.is_word && token.folded.len() < 60);
        let mut found = is_word(i).then(|| read(i + 1))??;
        for end in (i + 2..i + 7).take_while(|end| is_word(end - 1)) {
            match read(end) {
                _ if self.within(Cue::Conjunction, end - 1) => {}
                Some(longer) => found = longer,
                None => break,
            }
        }
        Some(found)
    }

    /// A cardinal number at `i`, and the position after it.
    pub fn number(&self, i: usize) -> Option<(u32, usize)> {
        if let Some(number) = self.digits(i) {
            return Some((number, i + 1));
        }
        if let Some(hit) = self.at(Cue::Number, i) {
            return Some((hit.value.parse().ok()?, hit.span.end));
        }
        self.spelt(i).and_then(|(digits, end)| Some((digits.parse().ok()?, end)))
    }

    /// Like `number`, and "a" is one: for counts that a unit follows.
    pub fn count(&self, i: usize) -> Option<(u32, usize)> {
        self.number(i).or_else(|| self.at(Cue::One, i).map(|hit| (1, hit.span.end)))
    }

    /// An amount that may have a fraction: "2½", "3/4", "two and a half", "zweieinhalb". For what a unit follows.
    pub fn quantity(&self, i: usize) -> Option<(f64, usize)> {
        if let Some(fraction) = self.fraction(i) {
            return Some(fraction);
        }
        if let Some(whole) = self
            .at(Cue::AndAHalf, i)
            .and_then(|_| self.raw(i..i + 1).to_lowercase().strip_suffix("einhalb").map(str::to_owned))
        {
            return Some((text2num::text2digits(&whole, &SPELLINGS[0]).ok()?.parse::<f64>().ok()? + 0.5, i + 1));
        }
        let (whole, end) = self.decimal(i).or_else(|| self.count(i).map(|(count, end)| (f64::from(count), end)))?;
        let fraction = self
            .fraction(self.skip(Cue::Conjunction, end))
            .filter(|_| self.at(Cue::One, i).is_none() || self.number(i).is_some());
        Some(fraction.map_or((whole, end), |(fraction, end)| (whole + fraction, end)))
    }

    pub fn fraction(&self, i: usize) -> Option<(f64, usize)> {
        if let (Some(above @ 1..4), "/", Some(below @ 2..=4)) = (self.digits(i), self.word(i + 1), self.digits(i + 2)) {
            return (above < below).then(|| (f64::from(above) / f64::from(below), i + 3));
        }
        self.at(Cue::Fraction, i).and_then(|hit| Some((hit.value.parse().ok()?, hit.span.end)))
    }

    /// "3rd", "15ten" or "dritter". A dot after digits is left to the caller, since it may end the sentence.
    pub fn ordinal(&self, i: usize) -> Option<(u32, usize)> {
        if let Some(number) = self.digits(i) {
            return self.at(Cue::OrdinalSuffix, i + 1).filter(|_| self.tokens[i + 1].glued).map(|_| (number, i + 2));
        }
        let (digits, end) = self.spelt(i)?;
        let number = digits.trim_end_matches(|c: char| !c.is_ascii_digit());
        (number.len() < digits.len()).then_some((number.parse().ok()?, end))
    }

    /// A number with separators ("1'200", "1.500,50", "2.5"), and the position after it.
    pub fn decimal(&self, i: usize) -> Option<(f64, usize)> {
        if !self.is(i, |token| token.is_number) {
            return self.number(i).map(|(number, end)| (f64::from(number), end));
        }
        let (mut text, mut end) = (self.word(i).to_owned(), i + 1);
        loop {
            let separated = matches!(self.word(end), "." | "," | "'") && self.tokens[end].glued;
            let group = self.tokens.get(end + usize::from(separated)).filter(|t| t.is_number && t.glued == separated);
            match group {
                Some(group)
                    if group.folded.len() == 3 && !text.contains('.') && text != "0" && self.word(i).len() <= 3 =>
                {
                    text.push_str(&group.folded);
                }
                Some(group) if separated && group.folded.len() < 3 && !text.contains('.') => {
                    text.push_str(&format!(".{}", group.folded))
                }
                _ => return Some((text.parse().ok()?, end)),
            }
            end += 1 + usize::from(separated);
        }
    }
}

/// Those that are no part of another value. Each needs a role or a question to count.
pub(super) fn bare(u: &Utterance<'_>, covered: &Cover) -> Vec<Mention> {
    let (mut found, mut i) = (Vec::new(), 0);
    while i < u.len() {
        let number = if covered.has(i) { None } else { u.decimal(i) };
        let Some((number, end)) = number.filter(|(_, end)| covered.is_free(i..*end)) else {
            i += 1;
            continue;
        };
        let is_negative = u.before(Cue::Minus, i).is_some() && !u.is(i.wrapping_sub(2), |t| t.is_number);
        found.push(Mention::new(Value::Number(if is_negative { -number } else { number }), i..end).latent());
        i = end;
    }
    found
}

/// "2 adults", "zu dritt"
pub(super) fn parties(u: &Utterance<'_>) -> Vec<Mention> {
    let counted = u.hits(Cue::Travellers).filter_map(|hit| {
        let (end, is_minor) = (u.skip_back(Cue::CountGlue, hit.span.start), u.within(Cue::Minors, hit.span.start));
        // "two adults and a child"
        let count = |i: usize| if u.before(Cue::Conjunction, i).is_some() { u.count(i) } else { u.number(i) };
        let (start, count) =
            (end.saturating_sub(2)..end).find_map(|i| Some((i, count(i).filter(|n| n.1 == end)?.0)))?;
        let party = match count {
            1 if u.within(Cue::Infant, hit.span.start) => Party::Aged(0),
            _ if is_minor => Party::Minors(count),
            _ => Party::Adults(count),
        };
        Some(Mention::new(Value::Party(party), start..hit.span.end))
    });
    let named = u
        .hits(Cue::Party)
        .filter_map(|hit| Some(Mention::new(Value::Party(Party::Adults(hit.value.parse().ok()?)), hit.span.clone())));
    // "me and my son", "meine Schwester und ich"
    let companion = |i: usize| {
        let at = u.skip(Cue::One, u.skip(Cue::Possessive, i));
        u.at(Cue::Relation, at).or(u.at(Cue::Companion, at)).filter(|_| at > i).map(|hit| hit.span.end)
    };
    let pairs = u.hits(Cue::Conjunction).filter_map(|and| {
        let span = match (u.before(Cue::Writer, and.span.start), u.at(Cue::Writer, and.span.end)) {
            (Some(writer), _) => writer.span.start..companion(and.span.end)?,
            (_, Some(writer)) => {
                (and.span.start.saturating_sub(3)..and.span.start).find(|i| companion(*i) == Some(and.span.start))?
                    ..writer.span.end
            }
            _ => return None,
        };
        Some(Mention::new(Value::Party(Party::Adults(2)), span))
    });
    // "me and my two kids": the others are counted by themselves.
    let counted: Vec<Mention> = counted.collect();
    // "a 7-year-old", "einen Vierjährigen"
    let aged = u.hits(Cue::YearsOld).filter_map(|hit| {
        let at = hit.span.start.checked_sub(1)?;
        let (age, _) = u.number(at).filter(|(age, end)| *end == hit.span.start && *age < 18)?;
        let end = u.at(Cue::Relation, hit.span.end).map_or(hit.span.end, |child| child.span.end);
        Some(Mention::new(Value::Party(Party::Aged(age)), at..end))
    });
    let aged: Vec<Mention> = aged.collect();
    let writers = counted.iter().chain(&aged).filter_map(|others| {
        let and = u.before(Cue::Conjunction, u.skip_back(Cue::Possessive, others.span.start))?;
        let writer = u.before(Cue::Writer, and.span.start)?;
        Some(Mention::new(Value::Party(Party::Adults(1)), writer.span.clone()))
    });
    // "our kids (4 and 8)"
    let bracketed = u.hits(Cue::Minors).filter(|hit| u.word(hit.span.end) == "(").flat_map(|hit| {
        let inside = (hit.span.end + 1..u.len()).take(12).take_while(|i| u.word(*i) != ")");
        inside.filter_map(|i| {
            Some(Mention::new(Value::Party(Party::Aged(u.digits(i).filter(|age| *age < 18)?)), i..i + 1))
        })
    });
    // "with my mum"
    let accompanied = u.hits(Cue::WithMy).filter(|_| counted.is_empty() && !u.has(Cue::Party)).filter_map(|with| {
        let adult = u.at(Cue::Relation, with.span.end).filter(|hit| hit.value == "adult")?;
        Some(Mention::new(Value::Party(Party::Adults(2)), with.span.start..adult.span.end))
    });
    let others: Vec<Mention> = writers.chain(named).chain(pairs).chain(bracketed).chain(accompanied).collect();
    counted.into_iter().chain(others).chain(aged).collect()
}

/// "the second one", "the 3rd hotel", "den ersten". With "on" or a month it is a date.
pub(super) fn nths(u: &Utterance<'_>) -> Vec<Mention> {
    let nth = |i: usize| {
        let (number, end) = u.ordinal(i).filter(|_| u.before(Cue::Article, i).is_some() || i == 0)?;
        let thing = u.at(Cue::Offered, end).map(|hit| hit.span.end);
        let is_alone = u.tokens[i].is_word
            && (end..u.len())
                .take(4)
                .all(|j| u.tokens[j].is_sign() || u.within_any(&[Cue::Polite, Cue::Pronoun, Cue::Choosing], j));
        let is_dated = u.before(Cue::DateLead, u.skip_back(Cue::Article, i)).is_some() || u.within(Cue::Class, i);
        (!is_dated && (thing.is_some() || is_alone)).then(|| Mention::new(Value::Nth(number), i..thing.unwrap_or(end)))
    };
    u.all().take(20).filter_map(nth).collect()
}

/// "day 2", "the last day", "Tag 1 und 3"
pub(super) fn plan_days(u: &Utterance<'_>) -> Vec<Mention> {
    let is_day = |i: usize| u.at(Cue::Unit, i).is_some_and(|hit| hit.value == "day");
    let mut found: Vec<Mention> = Vec::new();
    for i in u.all() {
        let is_joined = found.last().is_some_and(|last| last.span.end + 1 == i && u.is_function_word(i - 1));
        let numbered = if is_day(i.wrapping_sub(1)) {
            u.number(i).map(|(number, end)| (PlanDay::Nth(number), i - 1..end))
        } else if is_joined && !u.within(Cue::Unit, i + 1) && u.before(Cue::TimeLead, i).is_none() {
            u.number(i).map(|(number, end)| (PlanDay::Nth(number), i..end))
        } else if let Some((count, end)) =
            u.number(i + 1).filter(|(_, end)| is_day(*end) && u.within_any(&[Cue::Opening, Cue::Last], i))
        {
            Some((if u.within(Cue::Last, i) { PlanDay::Last(count) } else { PlanDay::First(count) }, i..end + 1))
        } else if is_day(i + 1) || is_day(i + 2) || (u.within(Cue::DayPart, i + 1) && u.is(i, |t| t.is_word)) {
            let dotted = u.digits(i).filter(|_| u.word(i + 1) == ".").map(|number| (number, i + 2));
            let nth = u.ordinal(i).or(dotted).map(|(number, end)| (PlanDay::Nth(number), end));
            let nth = nth.or(u.at(Cue::Last, i).map(|hit| (PlanDay::Last(1), hit.span.end)));
            // "the last evening" is one of a day as well.
            nth.filter(|(_, end)| is_day(*end) || u.within(Cue::DayPart, *end))
                .map(|(day, end)| (day, i..end + usize::from(is_day(end))))
        } else {
            None
        };
        found.extend(numbered.map(|(day, span)| Mention::new(Value::PlanDay(day), span)));
    }
    found
}
