//! Whole numbers and ordinals, in digits or in words.

use std::sync::LazyLock;

use super::Utterance;

impl Utterance<'_> {
    /// The token's value, if it is all digits.
    pub fn digits(&self, i: usize) -> Option<u32> {
        self.tokens.get(i).filter(|token| token.is_number)?.folded.parse().ok()
    }

    /// The longest run of number words at `i`, in digits: "21" or, for an ordinal, "21st" and "21.".
    fn spelt(&self, i: usize) -> Option<(String, usize)> {
        // Making one builds an automaton, which costs more than a whole turn.
        static SPELLINGS: LazyLock<[text2num::Language; 2]> =
            LazyLock::new(|| [text2num::Language::german(), text2num::Language::english()]);
        let language = &SPELLINGS[self.language as usize];
        let read = |end: usize| {
            let words: Vec<String> = (i..end).map(|j| self.raw(j..j + 1).to_lowercase()).collect();
            let words =
                words.join(" ").replace("dreissig", "dreißig").replace("fuenf", "fünf").replace("zwoelf", "zwölf");
            text2num::text2digits(&words, language).ok().map(|digits| (digits, end))
        };
        let is_word = |j: usize| self.is(j, |token| token.is_word && token.folded.len() < 60);
        let mut found = is_word(i).then(|| read(i + 1))??;
        for end in (i + 2..i + 7).take_while(|end| is_word(end - 1)) {
            match read(end) {
                _ if self.within("conjunction", end - 1) => {}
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
        if let Some(hit) = self.at("number", i) {
            return Some((hit.value.parse().ok()?, hit.span.end));
        }
        self.spelt(i).and_then(|(digits, end)| Some((digits.parse().ok()?, end)))
    }

    /// Like `number`, and "a" is one: for counts that a unit follows.
    pub fn count(&self, i: usize) -> Option<(u32, usize)> {
        self.number(i).or_else(|| self.at("one", i).map(|hit| (1, hit.span.end)))
    }

    /// How many travel: "2 adults and a child", "zu dritt". Children alone do not say.
    pub fn party(&self) -> Option<u32> {
        let counted = self.hits("travellers").filter_map(|hit| {
            let end = self.skip_back("count_glue", hit.span.start);
            let count = (end.saturating_sub(2)..end).find_map(|i| self.number(i).filter(|number| number.1 == end))?;
            Some((count.0, self.within("minors", hit.span.start)))
        });
        let (minors, adults): (Vec<_>, Vec<_>) = counted.partition(|(_, is_minor)| *is_minor);
        let sum = |counts: &[(u32, bool)]| counts.iter().map(|(count, _)| *count).reduce(u32::saturating_add);
        let adults = sum(&adults).or_else(|| self.value("party")?.parse().ok())?;
        Some(adults.saturating_add(sum(&minors).unwrap_or(0)))
    }

    /// "3rd", "15ten" or "dritter". A dot after digits is left to the caller, since it may end the sentence.
    pub fn ordinal(&self, i: usize) -> Option<(u32, usize)> {
        if let Some(number) = self.digits(i) {
            return self.at("ordinal_suffix", i + 1).filter(|_| self.tokens[i + 1].glued).map(|_| (number, i + 2));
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
