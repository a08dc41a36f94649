//! A message, cut into tokens and searched for the word lists once, for all readers to share.

use super::{Hit, Language, Lexicon, Token, tokenise};

/// A range of tokens.
pub type Span = std::ops::Range<usize>;

pub struct Utterance<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub language: Language,
    lexicon: &'a Lexicon,
    hits: Vec<Hit<'a>>,
}

impl<'a> Utterance<'a> {
    pub fn new(text: &'a str, language: Language, lexicon: &'a Lexicon) -> Self {
        let tokens = tokenise(text);
        Self { hits: lexicon.find(&tokens, language), text, tokens, language, lexicon }
    }

    /// A part of this message as a message of its own.
    pub fn part(&self, span: Span) -> Self {
        Self::new(self.raw(span), self.language, self.lexicon)
    }

    /// The same message in other words.
    pub fn reworded<'b>(&self, text: &'b str) -> Utterance<'b>
    where
        'a: 'b,
    {
        Utterance::new(text, self.language, self.lexicon)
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

    pub fn word_before(&self, i: usize) -> &str {
        self.word(i.wrapping_sub(1))
    }

    pub fn is(&self, i: usize, test: impl Fn(&Token) -> bool) -> bool {
        self.tokens.get(i).is_some_and(test)
    }

    pub fn word_count(&self) -> usize {
        self.tokens.iter().filter(|token| !token.is_sign()).count()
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
    pub fn hits_in<'s>(&'s self, list: &'s str, span: Span) -> impl Iterator<Item = &'s Hit<'a>> {
        let (end, mut covered) = (span.end, 0);
        self.hits_from(span.start).iter().take_while(move |hit| hit.span.start < end).filter(move |hit| {
            let wanted = hit.list == list && hit.span.end <= end && hit.span.end > covered;
            covered = if wanted { hit.span.end } else { covered };
            wanted
        })
    }

    pub fn hits<'s>(&'s self, list: &'s str) -> impl Iterator<Item = &'s Hit<'a>> {
        self.hits_in(list, self.all())
    }

    pub fn has(&self, list: &str) -> bool {
        self.hits(list).next().is_some()
    }

    pub fn has_in(&self, list: &str, span: Span) -> bool {
        self.hits_in(list, span).next().is_some()
    }

    /// The value of the list's first match.
    pub fn value(&self, list: &str) -> Option<&'a str> {
        self.hits(list).next().map(|hit| hit.value)
    }

    /// The longest match of the list that starts at `i`.
    pub fn at(&self, list: &str, i: usize) -> Option<&Hit<'a>> {
        self.hits_from(i).iter().take_while(|hit| hit.span.start == i).find(|hit| hit.list == list)
    }

    /// The longest match of the list that ends just before `i`.
    pub fn before(&self, list: &str, i: usize) -> Option<&Hit<'a>> {
        let near = self.hits_from(i.saturating_sub(8)).iter().take_while(|hit| hit.span.start < i);
        near.into_iter().find(|hit| hit.list == list && hit.span.end == i)
    }

    /// Whether token `i` is part of a match of the list.
    pub fn within(&self, list: &str, i: usize) -> bool {
        let near = self.hits_from(i.saturating_sub(8)).iter().take_while(|hit| hit.span.start <= i);
        near.into_iter().any(|hit| hit.list == list && hit.span.end > i)
    }

    /// The position after any matches of the list at `i`.
    pub fn skip(&self, list: &str, mut i: usize) -> usize {
        while let Some(hit) = self.at(list, i) {
            i = hit.span.end;
        }
        i
    }

    /// The position before any matches of the list that end at `i`.
    pub fn skip_back(&self, list: &str, mut i: usize) -> usize {
        while let Some(hit) = self.before(list, i) {
            i = hit.span.start;
        }
        i
    }

    /// The position after `sign`, if that is at `i`.
    pub fn skip_sign(&self, sign: &str, i: usize) -> usize {
        i + usize::from(self.word(i) == sign)
    }

    /// The message has a match of `list`, and otherwise only signs and matches of `besides`.
    pub fn is_only(&self, list: &str, besides: &[&str]) -> bool {
        self.is_only_up_to(self.len(), list, besides)
    }

    pub(super) fn is_only_up_to(&self, end: usize, list: &str, besides: &[&str]) -> bool {
        let explained =
            |i: usize| self.tokens[i].is_sign() || self.within(list, i) || besides.iter().any(|l| self.within(l, i));
        self.has_in(list, 0..end) && (0..end).all(explained)
    }

    /// The span has only signs and matches of the list.
    pub fn is_only_in(&self, list: &str, mut span: Span) -> bool {
        span.all(|i| self.tokens[i].is_sign() || self.within(list, i))
    }

    pub fn is_function_word(&self, i: usize) -> bool {
        Language::ALL.iter().any(|language| self.lexicon.is_function_word(*language, self.word(i)))
    }

    /// An everyday word of either language.
    pub fn is_common(&self, i: usize) -> bool {
        Language::ALL.iter().any(|language| self.lexicon.is_common(*language, self.word(i)))
    }
}

/// The tokens that a reader has explained, so that no other reads them again.
#[derive(Clone)]
pub struct Taken(Vec<bool>);

impl Taken {
    pub fn none(utterance: &Utterance<'_>) -> Self {
        Self(vec![false; utterance.len()])
    }

    pub fn take(&mut self, span: Span) {
        self.0.iter_mut().take(span.end).skip(span.start).for_each(|taken| *taken = true);
    }

    pub fn take_all(&mut self, utterance: &Utterance<'_>, list: &str) {
        utterance.hits(list).for_each(|hit| self.take(hit.span.clone()));
    }

    /// Takes what the writer takes back at once: the Wednesday of "Wednesday, no wait, Thursday".
    pub fn take_retracted(&mut self, u: &Utterance<'_>) {
        for hit in u.hits("retract").filter(|hit| {
            hit.span.start > 0 && hit.span.end + 1 < u.len() + usize::from(!u.tokens[u.len() - 1].is_sign())
        }) {
            self.take(u.clauses(0..hit.span.start).last().map_or(0, |clause| clause.start)..hit.span.end);
        }
        // A mere "sorry" does that only between two values of one shape: "8112, sorry, 8121", "Lia Mair, sorry, Lia Maier".
        for hit in u.hits("slip").filter(|hit| u.before("slip", hit.span.start).is_none()) {
            let (Some(first), Some(second)) = (
                u.clauses(0..hit.span.start).pop(),
                u.clauses(u.skip_sign(",", u.skip("slip", hit.span.start))..u.len()).first().cloned(),
            ) else {
                continue;
            };
            let shape = |span: &Span| {
                let text = u.raw(span.clone());
                (
                    text.contains('@'),
                    if text.contains('@') { 0 } else { span.clone().filter(|i| u.tokens[*i].is_number).count() },
                )
            };
            let words =
                |span: &Span| span.clone().filter(|i| u.tokens[*i].is_word).map(|i| u.word(i)).collect::<Vec<_>>();
            let is_respelt = matches!((&words(&first)[..], &words(&second)[..]), ([a, b], [c, d, ..]) if (a == c) != (b == d) && !u.is_common(first.start));
            let is_alike = shape(&first) == shape(&second) && shape(&first) != (false, 0);
            if is_respelt || (is_alike && first.len().abs_diff(second.len()) <= 2) {
                self.take(first.start..second.start);
            }
        }
    }

    pub fn has(&self, i: usize) -> bool {
        self.0.get(i).is_some_and(|taken| *taken)
    }

    pub fn is_free(&self, mut span: Span) -> bool {
        !span.any(|i| self.has(i))
    }

    /// How many tokens that could carry meaning no reader has explained.
    pub fn unexplained(&self, u: &Utterance<'_>) -> usize {
        let idle =
            |i: usize| u.tokens[i].is_sign() || u.is_function_word(i) || u.within("polite", i) || u.within("filler", i);
        u.all().filter(|&i| !self.has(i) && !idle(i)).count()
    }
}
