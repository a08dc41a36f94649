//! A text as tokens, searched for the word lists once.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::{
    Cue,
    lexicon::{Hit, Lexicon, List},
    sieve::Sieve,
};
use crate::language::{Language, Span, Token, tokenise};

/// No entry of a list has more tokens.
const LONGEST_ENTRY: usize = 8;

pub(super) struct Utterance<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub language: Language,
    pub lexicon: &'a Lexicon,
    pub hits: Vec<Hit<'a>>,
    /// For each token, the lists with a match that it is part of.
    lists: Vec<SmallVec<[List; 4]>>,
    /// For each token, and last for the lack of one.
    sieves: Vec<Sieve>,
    /// For each token, the number words that begin with it, in digits, and where they end.
    pub spelt: Vec<OnceCell<Option<(String, usize)>>>,
    /// For each list, whether it has a match.
    found: Vec<bool>,
    word_count: usize,
    /// The writer uses capitals, other than for the first letter.
    pub has_capitals: bool,
    pub has_lower_case_word: bool,
}

impl<'a> Utterance<'a> {
    pub fn new(text: &'a str, language: Language, lexicon: &'a Lexicon) -> Self {
        let tokens = tokenise(text);
        let hits = lexicon.find(&tokens, language);
        let (mut lists, mut found) = (vec![SmallVec::new(); tokens.len()], vec![false; lexicon.list_count()]);
        for hit in &hits {
            found[hit.list.0] = true;
            for lists in &mut lists[hit.span.clone()] {
                lists.push(hit.list);
            }
        }
        let sieve = |(token, lists): (&Token, &SmallVec<[List; 4]>)| {
            lists.iter().fold(Sieve::of_token(&token.folded), |sieve, list| sieve | Sieve::of_list(*list))
        };
        Self {
            sieves: tokens.iter().zip(&lists).map(sieve).chain([Sieve::of_token("")]).collect(),
            spelt: vec![OnceCell::new(); tokens.len()],
            word_count: tokens.iter().filter(|token| !token.is_sign()).count(),
            has_capitals: tokens.iter().skip(1).any(|token| token.capitalised),
            has_lower_case_word: tokens.iter().any(|token| token.is_word && !token.capitalised),
            text,
            tokens,
            language,
            lexicon,
            hits,
            lists,
            found,
        }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn all(&self) -> Span {
        0..self.len()
    }

    /// The folded token, or nothing past either end.
    pub fn word(&self, i: usize) -> &str {
        self.tokens.get(i).map_or("", |token| &token.folded)
    }

    pub fn sieve(&self, i: usize) -> &Sieve {
        &self.sieves[i.min(self.len())]
    }

    pub fn word_before(&self, i: usize) -> &str {
        self.word(i.wrapping_sub(1))
    }

    pub fn is(&self, i: usize, test: impl Fn(&Token) -> bool) -> bool {
        self.tokens.get(i).is_some_and(test)
    }

    pub fn word_count(&self) -> usize {
        self.word_count
    }

    /// The text as it was typed.
    pub fn raw(&self, span: Span) -> &'a str {
        match self.tokens.get(span) {
            Some([first, .., last]) => &self.text[first.bytes.start..last.bytes.end],
            Some([only]) => &self.text[only.bytes.clone()],
            _ => "",
        }
    }

    /// The tokens that overlap a range of bytes.
    pub fn span_of(&self, bytes: std::ops::Range<usize>) -> Span {
        let start = self.tokens.partition_point(|token| token.bytes.end <= bytes.start);
        start..self.tokens.partition_point(|token| token.bytes.start < bytes.end)
    }

    fn hits_from(&self, start: usize) -> &[Hit<'a>] {
        &self.hits[self.hits.partition_point(|hit| hit.span.start < start)..]
    }

    /// The matches of a list within a span. One that lies inside a longer one is left out.
    pub fn hits_in(&self, cue: Cue, span: Span) -> impl Iterator<Item = &Hit<'a>> {
        let (end, mut covered) = (if self.has(cue) { span.end } else { 0 }, 0);
        self.hits_from(span.start).iter().take_while(move |hit| hit.span.start < end).filter(move |hit| {
            let wanted = hit.list == cue.into() && hit.span.end <= end && hit.span.end > covered;
            covered = if wanted { hit.span.end } else { covered };
            wanted
        })
    }

    pub fn hits(&self, cue: Cue) -> impl Iterator<Item = &Hit<'a>> {
        self.hits_in(cue, self.all())
    }

    pub fn has(&self, list: impl Into<List>) -> bool {
        self.found[list.into().0]
    }

    pub fn has_in(&self, cue: Cue, span: Span) -> bool {
        self.hits_in(cue, span).next().is_some()
    }

    /// The value of the list's first match.
    pub fn value(&self, cue: Cue) -> Option<&'a str> {
        self.hits(cue).next().map(|hit| hit.value)
    }

    /// The matches of a list that token `i` is part of: the earliest first, and of those the longest.
    pub fn around(&self, list: List, i: usize) -> impl Iterator<Item = &Hit<'a>> {
        let near = if self.within(list, i) { self.hits_from(i.saturating_sub(LONGEST_ENTRY)) } else { &[] };
        near.iter().take_while(move |hit| hit.span.start <= i).filter(move |hit| hit.list == list && hit.span.end > i)
    }

    /// The longest match of the list that starts at `i`.
    pub fn at(&self, cue: Cue, i: usize) -> Option<&Hit<'a>> {
        self.around(cue.into(), i).find(|hit| hit.span.start == i)
    }

    /// The longest match of the list that ends just before `i`.
    pub fn before(&self, cue: Cue, i: usize) -> Option<&Hit<'a>> {
        self.around(cue.into(), i.wrapping_sub(1)).find(|hit| hit.span.end == i)
    }

    /// Whether token `i` is part of a match of the list.
    pub fn within(&self, list: impl Into<List>, i: usize) -> bool {
        self.lists.get(i).is_some_and(|lists| lists.contains(&list.into()))
    }

    pub fn within_any(&self, cues: &[Cue], i: usize) -> bool {
        cues.iter().any(|cue| self.within(*cue, i))
    }

    pub fn is_listed_besides(&self, cues: &[Cue], i: usize) -> bool {
        self.lists.get(i).is_some_and(|lists| lists.iter().any(|list| !cues.iter().any(|cue| *list == (*cue).into())))
    }

    pub fn has_any(&self, cues: &[Cue]) -> bool {
        cues.iter().any(|cue| self.has(*cue))
    }

    /// The position after any matches of the list at `i`.
    pub fn skip(&self, cue: Cue, mut i: usize) -> usize {
        while let Some(hit) = self.at(cue, i) {
            i = hit.span.end;
        }
        i
    }

    /// The position before any matches of the list that end at `i`.
    pub fn skip_back(&self, cue: Cue, mut i: usize) -> usize {
        while let Some(hit) = self.before(cue, i) {
            i = hit.span.start;
        }
        i
    }

    /// The position after `sign`, if that is at `i`.
    pub fn skip_sign(&self, sign: &str, i: usize) -> usize {
        i + usize::from(self.word(i) == sign)
    }

    /// The message has a match of `cue`, and otherwise only signs and matches of `besides`.
    pub fn is_only(&self, cue: Cue, besides: &[Cue]) -> bool {
        self.is_only_in(self.all(), cue, besides)
    }

    pub fn is_only_in(&self, mut span: Span, cue: Cue, besides: &[Cue]) -> bool {
        self.has_in(cue, span.clone())
            && span.all(|i| self.tokens[i].is_sign() || self.within(cue, i) || self.within_any(besides, i))
    }

    pub fn is_function_word(&self, i: usize) -> bool {
        self.is(i, |token| token.is_word)
            && Language::ALL.iter().any(|language| self.lexicon.is_function_word(*language, self.word(i)))
    }

    /// An everyday word of either language.
    pub fn is_common(&self, i: usize) -> bool {
        Language::ALL.iter().any(|language| self.lexicon.is_common(*language, self.word(i)))
    }
}

/// A set of tokens.
#[derive(Clone)]
pub(super) struct Cover(Vec<bool>);

impl Cover {
    pub fn of(u: &Utterance<'_>, spans: impl IntoIterator<Item = Span>) -> Self {
        let mut cover = Self(vec![false; u.len()]);
        for span in spans {
            cover.add(span);
        }
        cover
    }

    pub fn add(&mut self, span: Span) {
        self.0[span].fill(true);
    }

    pub fn has(&self, i: usize) -> bool {
        self.0.get(i).is_some_and(|covered| *covered)
    }

    pub fn is_free(&self, mut span: Span) -> bool {
        !span.any(|i| self.has(i))
    }
}
