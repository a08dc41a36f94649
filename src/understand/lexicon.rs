//! The word lists of `locales/*/words.toml`, and the search for them in a message.
//!
//! A list is a name, or a name and a value (`month.3`). An entry is a word or a phrase. `anmeld*` and `*allergie` match
//! the start and the end of a word, and `~so` counts only while the conversation is in the file's language.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use strum::VariantArray;

use super::Cue;
use crate::language::{Language, Span, Token, fold, tokenise};

/// A word list: a `Cue`, or one that only patterns and the classifiers use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct List(pub(super) usize);

impl From<Cue> for List {
    fn from(cue: Cue) -> Self {
        Self(cue as usize)
    }
}

pub struct Lexicon {
    /// Of each list, with whether it has an entry. The cues come first.
    names: Vec<(String, bool)>,
    by_first_word: HashMap<Box<str>, Vec<Entry>>,
    /// Those such as "regist*", under their first three bytes.
    by_opening: HashMap<[u8; 3], Vec<Entry>>,
    /// Those such as "*allergie", under their last three.
    by_ending: HashMap<[u8; 3], Vec<Entry>>,
    /// The few that may begin and end anyhow.
    with_wildcard: Vec<Entry>,
    /// Long months and weekdays, under each way to leave out one letter.
    clipped: HashMap<String, String>,
    common: [HashSet<Box<str>>; 2],
    function: [HashSet<Box<str>>; 2],
}

struct Entry {
    list: List,
    value: Box<str>,
    words: Box<[Word]>,
    language: Language,
    /// It counts only while the conversation is in its language.
    bound: bool,
}

/// One token of an entry or a pattern.
#[derive(Debug)]
pub(super) struct Word {
    text: Box<str>,
    open_start: bool,
    open_end: bool,
}

impl Word {
    pub fn all_of(phrase: &str) -> Vec<Self> {
        let mut words = Vec::new();
        for part in phrase.split_whitespace() {
            let tokens = tokenise(part.trim_matches('*'));
            let last = tokens.len().saturating_sub(1);
            words.extend(tokens.into_iter().enumerate().map(|(i, token)| Self {
                text: token.folded.into(),
                open_start: i == 0 && part.starts_with('*'),
                open_end: i == last && part.ends_with('*'),
            }));
        }
        words
    }

    /// What each word that it matches is, or begins with. Nothing if there is no telling.
    pub fn key(&self) -> Option<&[u8]> {
        match (self.open_start, self.open_end) {
            (false, false) => Some(self.text.as_bytes()),
            (false, true) => self.text.as_bytes().get(..OPENING),
            (true, _) => None,
        }
    }

    pub fn matches(&self, word: &str) -> bool {
        match (self.open_start, self.open_end) {
            // Most words fail at their first letter.
            (false, _) if word.as_bytes().first() != self.text.as_bytes().first() => false,
            (false, false) => word == &*self.text,
            (false, true) => word.starts_with(&*self.text),
            (true, false) => word.ends_with(&*self.text),
            (true, true) => word.len() >= self.text.len() && word.contains(&*self.text),
        }
    }
}

/// An entry of a list, found in a message.
#[derive(Clone, Debug)]
pub struct Hit<'a> {
    pub list: List,
    pub value: &'a str,
    pub span: Span,
}

pub(super) const OPENING: usize = 3;

fn ending(word: &str) -> Option<[u8; 3]> {
    word.as_bytes().last_chunk().copied()
}

fn opening(word: &str) -> Option<[u8; OPENING]> {
    word.as_bytes().first_chunk().copied()
}

/// People leave out apostrophes and the dots of umlauts. Short words keep their dots: "für" is not "fur".
fn spellings(phrase: &str) -> Vec<String> {
    let mut all = vec![phrase.to_owned()];
    if phrase.chars().count() > 5 {
        all.push(phrase.replace('ä', "a").replace('ö', "o").replace('ü', "u"));
    }
    if phrase.len() > 4 {
        all.push(phrase.replace('\'', ""));
    }
    all.dedup();
    all
}

impl Default for Lexicon {
    fn default() -> Self {
        Self {
            names: Cue::VARIANTS.iter().map(|cue| (<&str>::from(cue).to_owned(), false)).collect(),
            by_first_word: HashMap::default(),
            by_opening: HashMap::default(),
            by_ending: HashMap::default(),
            with_wildcard: Vec::new(),
            clipped: HashMap::default(),
            common: Default::default(),
            function: Default::default(),
        }
    }
}

impl Lexicon {
    pub(super) fn list(&self, name: &str) -> Option<List> {
        self.names.iter().position(|(own, _)| own == name).map(List)
    }

    pub(super) fn name(&self, list: List) -> &str {
        &self.names[list.0].0
    }

    pub(super) fn list_count(&self) -> usize {
        self.names.len()
    }

    /// The cues that have no words. Those for groups and errands come with the operator's facts, and may.
    pub fn empty_cues(&self) -> impl Iterator<Item = &str> {
        let needed = Cue::VARIANTS.iter().filter(|cue| !matches!(cue, Cue::Group | Cue::Errand | Cue::Brand));
        needed.map(|cue| &self.names[*cue as usize]).filter(|(_, filled)| !filled).map(|(name, _)| name.as_str())
    }

    /// Adds entries with commas between them.
    pub fn add(&mut self, language: Language, list: &str, value: &str, phrases: &str) {
        let list = self.list(list).unwrap_or_else(|| {
            self.names.push((list.to_owned(), false));
            List(self.names.len() - 1)
        });
        for phrase in phrases.split(',') {
            self.add_phrase(language, list, value, phrase.trim());
        }
    }

    fn add_phrase(&mut self, language: Language, list: List, value: &str, phrase: &str) {
        let bound = phrase.starts_with('~');
        for spelling in spellings(phrase.trim_start_matches('~')) {
            let words = Word::all_of(&spelling);
            let Some(first) = words.first() else { continue };
            self.names[list.0].1 = true;
            if list == Cue::Function.into() {
                self.function[language as usize].insert(first.text.clone());
            }
            let is_calendar = list == Cue::Month.into() || list == Cue::Weekday.into();
            if is_calendar && first.text.is_ascii() && first.text.len() >= 7 {
                let without = |at: usize| [&first.text[..at], &first.text[at + 1..]].concat();
                self.clipped.extend((2..first.text.len() - 1).map(|at| (without(at), first.text.to_string())));
            }
            let entries = match (first.open_start, first.open_end, opening(&first.text).zip(ending(&first.text))) {
                (false, false, _) => self.by_first_word.entry(first.text.clone()).or_default(),
                (false, true, Some((opening, _))) => self.by_opening.entry(opening).or_default(),
                (true, false, Some((_, ending))) => self.by_ending.entry(ending).or_default(),
                _ => &mut self.with_wildcard,
            };
            entries.reserve_exact(1);
            entries.push(Entry { list, value: value.into(), words: words.into(), language, bound });
        }
    }

    /// Adds a `words.toml`, whose lists are strings of comma-separated entries.
    pub fn add_lists(&mut self, language: Language, source: &str) -> Result<(), toml::de::Error> {
        #[derive(serde::Deserialize)]
        #[serde(untagged, expecting = "a string of comma-separated entries, or a table of such strings")]
        enum Entries {
            Plain(String),
            Valued(std::collections::BTreeMap<String, String>),
        }
        for (name, list) in toml::from_str::<std::collections::BTreeMap<String, Entries>>(source)? {
            let values = match list {
                Entries::Plain(entries) => [(String::new(), entries)].into(),
                Entries::Valued(values) => values,
            };
            for (value, entries) in values {
                self.add(language, &name, &value, &entries);
            }
        }
        Ok(())
    }

    /// Adds a `common.txt`: everyday words that are not names.
    pub fn add_common(&mut self, language: Language, source: &str) {
        let words = source.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        self.common[language as usize].extend(words.map(|word| fold(word).into()));
    }

    pub fn is_function_word(&self, language: Language, word: &str) -> bool {
        self.function[language as usize].contains(word)
    }

    pub fn is_common(&self, language: Language, word: &str) -> bool {
        self.common[language as usize].contains(word) || self.is_function_word(language, word)
    }

    /// The language whose lists alone have this word.
    pub fn language_of(&self, word: &str) -> Option<Language> {
        let telling =
            [Cue::Month, Cue::Weekday, Cue::Itinerary, Cue::Capability, Cue::Unit, Cue::Greeting].map(List::from);
        let entries = self.by_first_word.get(word)?.iter();
        let entries = entries.filter(|entry| entry.words.len() == 1 && telling.contains(&entry.list));
        entries.map(|entry| entry.language).all_equal_value().ok()
    }

    /// The entries that an unknown word would match but for two swapped letters, a stray or a missing one: "kiene", "Oktobr".
    fn mistyped(&self, token: &Token) -> impl Iterator<Item = &Entry> {
        let forgiven = [Cue::Month, Cue::Weekday, Cue::Group, Cue::Negation, Cue::No, Cue::NoNeeds].map(List::from);
        let word = token.folded.as_str();
        let unknown = token.is_word
            && word.is_ascii()
            && (4..=11).contains(&word.len())
            && !self.by_first_word.contains_key(word);
        let length = if unknown && !Language::ALL.iter().any(|language| self.is_common(*language, word)) {
            word.len()
        } else {
            0
        };
        let swapped =
            (2..length).map(move |at| [&word[..at - 1], &word[at..=at], &word[at - 1..at], &word[at + 1..]].concat());
        let shortened = (2..length).filter(move |_| length >= 7).map(move |at| [&word[..at - 1], &word[at..]].concat());
        let completed = self.clipped.get(word).filter(|_| length > 0).cloned();
        let entries =
            swapped.chain(shortened).chain(completed).filter_map(|word| self.by_first_word.get(&*word)).flatten();
        entries.filter(move |entry| entry.words.len() == 1 && forgiven.contains(&entry.list))
    }

    /// Every match, by position, and the longest first.
    pub fn find(&self, tokens: &[Token], language: Language) -> Vec<Hit<'_>> {
        let mut hits = Vec::new();
        for (start, token) in tokens.iter().enumerate() {
            let exact = self.by_first_word.get(&*token.folded).into_iter().flatten();
            let opened = opening(&token.folded).and_then(|opening| self.by_opening.get(&opening)).into_iter().flatten();
            let ended = ending(&token.folded).and_then(|ending| self.by_ending.get(&ending)).into_iter().flatten();
            let wild =
                opened.chain(ended).chain(&self.with_wildcard).take_while(|_| token.is_word && token.folded.len() > 2);
            hits.extend(self.mistyped(token).map(|entry| Hit {
                list: entry.list,
                value: &entry.value,
                span: start..start + 1,
            }));
            for entry in exact.chain(wild) {
                let span = start..start + entry.words.len();
                let fits = |found: &[Token]| entry.words.iter().zip(found).all(|(word, t)| word.matches(&t.folded));
                if tokens.get(span.clone()).is_some_and(fits) && (!entry.bound || entry.language == language) {
                    hits.push(Hit { list: entry.list, value: &entry.value, span });
                }
            }
        }
        hits.sort_by_key(|hit| (hit.span.start, std::cmp::Reverse(hit.span.end), hit.list, hit.value));
        hits.dedup_by(|a, b| (&a.span, a.list, a.value) == (&b.span, b.list, b.value));
        hits
    }
}
