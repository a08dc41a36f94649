//! The shape of a message: its sentences, their clauses, the parts of those, and its questions.

use super::{
    Cue,
    utterance::{Cover, Utterance},
};
use crate::language::Span;

/// A clause, or the piece of one that "and", "then", "but" or a colon begins.
pub(super) struct Part {
    pub span: Span,
    pub sentence: usize,
}

/// Sentences and clauses end with their closing sign.
pub(super) struct Cut {
    pub sentences: Vec<Span>,
    pub clauses: Vec<Span>,
    pub parts: Vec<Part>,
    /// What asks something, with or without a question mark.
    pub questions: Vec<Span>,
    /// For each token.
    pub part_of: Vec<usize>,
}

impl Cut {
    /// None of the `whole` spans is split.
    pub fn new<'s>(u: &Utterance<'_>, whole: impl Iterator<Item = &'s Span>) -> Self {
        let inside = Cover::of(u, whole.map(|span| span.start + 1..span.end));
        let (mut sentences, mut clauses, mut parts) = (Vec::<Span>::new(), Vec::<Span>::new(), Vec::<Part>::new());
        let (mut part_of, mut has_words) = (Vec::new(), false);
        for i in u.all() {
            let new_sentence = i == 0 || (!inside.has(i) && u.ends_sentence(i - 1));
            let new_clause = new_sentence || (!inside.has(i) && u.ends_clause(i - 1, has_words));
            let new_part = new_clause || (!inside.has(i) && has_words && u.begins_part(i));
            sentences.extend(new_sentence.then_some(i..i));
            clauses.extend(new_clause.then_some(i..i));
            parts.extend(new_part.then(|| Part { span: i..i, sentence: sentences.len() - 1 }));
            for span in [sentences.last_mut(), clauses.last_mut(), parts.last_mut().map(|part| &mut part.span)]
                .into_iter()
                .flatten()
            {
                span.end = i + 1;
            }
            // "and then" begins one part, not two.
            has_words =
                (has_words && !new_part) || !(u.tokens[i].is_sign() || u.within_any(&[Cue::Conjunction, Cue::But], i));
            part_of.push(parts.len() - 1);
        }
        let mut cut = Self { sentences, clauses, parts, questions: Vec::new(), part_of };
        cut.questions = cut.sentences.iter().filter_map(|sentence| cut.question_in(u, sentence.clone())).collect();
        cut
    }

    /// As far as they lie within the span.
    pub fn clauses_in(&self, span: Span) -> impl Iterator<Item = Span> {
        let clauses = self.clauses[self.clauses.partition_point(|clause| clause.end <= span.start)..].iter();
        clauses
            .take_while(move |clause| clause.start < span.end)
            .map(move |clause| clause.start.max(span.start)..clause.end.min(span.end))
    }

    pub fn part_at(&self, i: usize) -> &Part {
        &self.parts[self.part_of[i]]
    }

    pub fn question_at(&self, i: usize) -> Option<usize> {
        let next = self.questions.partition_point(|question| question.end <= i);
        self.questions.get(next).filter(|question| question.start <= i).map(|_| next)
    }

    fn question_in(&self, u: &Utterance<'_>, sentence: Span) -> Option<Span> {
        let is_marked = u.word(sentence.end - 1) == "?";
        // "Bevor ich gehe, muss ich …" turns its verb round without asking.
        if !is_marked && u.at(Cue::BeforeDoing, sentence.start).is_some() {
            return None;
        }
        let mut is_leading = true;
        for clause in self.clauses_in(sentence.clone()) {
            let first = u.past_preamble(clause.start, clause.end);
            if first >= clause.end {
                continue;
            }
            // "Will Thompson"
            let is_name =
                u.within(Cue::AlsoAName, first) && u.is(first + 1, |t| t.capitalised) && !u.is_function_word(first + 1);
            let opens = u.at(Cue::QuestionWord, first).is_some()
                && (is_marked || (is_leading && clause.end - first > 2 && !is_name));
            // "Gönd ihr au bi Räge": a verb, then its subject.
            let is_inverted = (is_leading || is_marked)
                && clause.end - first > 3
                && !u.is_function_word(first)
                && u.at(Cue::Addressee, first + 1).is_some()
                && !u.within(Cue::Polite, first);
            if (opens || is_inverted || u.at(Cue::Asks, first).is_some()) && u.at(Cue::NoQuestion, first).is_none() {
                return Some(first..sentence.end);
            }
            // A question may follow an answer with no sign between them.
            if let Some(hit) = u.hits_in(Cue::AsksAnywhere, clause).next() {
                return Some(hit.span.start..sentence.end);
            }
            is_leading = false;
        }
        // "ja?" asks nothing.
        (is_marked && !u.is_only_in(sentence.clone(), Cue::Yes, &[Cue::Filler])).then_some(sentence)
    }
}

impl Utterance<'_> {
    fn ends_sentence(&self, i: usize) -> bool {
        match self.word(i) {
            "!" | "?" | "\n" => true,
            "." => {
                let ordinal = self.is(i.wrapping_sub(1), |t| t.is_number && t.folded.len() <= 2)
                    && (!self.is(i + 1, |t| t.capitalised) || self.within(Cue::Month, i + 1));
                let initial = self.is(i.wrapping_sub(1), |t| t.is_word && t.folded.len() == 1);
                !ordinal && !initial && !self.is(i + 1, |t| t.glued) && self.before(Cue::Abbreviation, i).is_none()
            }
            _ => false,
        }
    }

    /// At a comma, a dash, or an emoji between words.
    fn ends_clause(&self, i: usize, has_words: bool) -> bool {
        match self.word(i) {
            ";" | "," => true,
            "-" => !self.tokens[i].glued && !self.is(i + 1, |t| t.is_number),
            sign => has_words && self.tokens[i].is_sign() && sign >= "\u{2600}" && self.is(i + 1, |t| !t.is_sign()),
        }
    }

    fn begins_part(&self, i: usize) -> bool {
        let lists = self.at(Cue::Conjunction, i).is_some() && !self.has_in(Cue::Between, i.saturating_sub(5)..i);
        let turns = [Cue::Then, Cue::But, Cue::Because].into_iter().any(|cue| self.at(cue, i).is_some());
        // Not within "anything but".
        let is_phrase = self.around(Cue::RulesOut.into(), i).any(|hit| hit.span.start < i);
        (lists || turns || self.word(i) == "(" || self.word_before(i) == ":") && !is_phrase
    }

    fn past_preamble(&self, mut i: usize, end: usize) -> usize {
        while i < end {
            match [Cue::Polite, Cue::Filler, Cue::Greeting, Cue::Conjunction]
                .into_iter()
                .find_map(|list| self.at(list, i))
            {
                _ if self.at(Cue::Asks, i).is_some() => break,
                Some(hit) => i = hit.span.end,
                None if self.tokens[i].is_sign() => i += 1,
                None => break,
            }
        }
        i
    }

    /// A yes with nothing attached: no "but", no question, no doubt.
    pub fn is_plain_yes(&self) -> bool {
        let doubt = self.text.contains(['?', '🤔', '👎', '❌'])
            || self.has(Cue::Hedge)
            || self.hits(Cue::No).any(|hit| !self.within(Cue::Yes, hit.span.start));
        !doubt && self.is_only_in(0..self.signature(), Cue::Yes, &[Cue::Polite, Cue::WithYes, Cue::Greeting])
    }

    /// Where the name begins that ends the message after "kind regards"; else the end.
    pub fn signature(&self) -> usize {
        let is_name = |i: usize| {
            self.tokens[i].is_sign()
                || (self.tokens[i].capitalised && !self.is_common(i) && !self.within(Cue::Group, i))
        };
        let after = self.hits(Cue::Closing).last().map(|hit| hit.span.end);
        after.filter(|start| self.len() - start <= 5 && (*start..self.len()).all(is_name)).unwrap_or(self.len())
    }

    pub fn is_plain_no(&self) -> bool {
        !self.text.contains('?') && self.is_only(Cue::No, &[Cue::Polite, Cue::Filler])
    }
}
