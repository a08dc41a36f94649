//! The shape of a message: its sentences and clauses, its questions, and whether it is a plain yes or no.

use itertools::Itertools;

use super::{Span, Utterance};

/// The pieces of a span, with a new one at each token that `begins` one.
pub fn cut_before(span: Span, begins: impl Fn(usize) -> bool) -> Vec<Span> {
    let starts = span.clone().filter(|i| *i == span.start || begins(*i));
    starts.chain([span.end]).tuple_windows().map(|(start, end)| start..end).collect()
}

impl Utterance<'_> {
    fn ends_sentence(&self, i: usize) -> bool {
        match self.word(i) {
            "!" | "?" | "\n" => true,
            "." => {
                let ordinal = self.is(i.wrapping_sub(1), |t| t.is_number && t.folded.len() <= 2)
                    && (!self.is(i + 1, |t| t.capitalised) || self.within("month", i + 1));
                let initial = self.is(i.wrapping_sub(1), |t| t.is_word && t.folded.len() == 1);
                !ordinal && !initial && !self.is(i + 1, |t| t.glued) && self.before("abbreviation", i).is_none()
            }
            _ => false,
        }
    }

    fn cut(&self, span: Span, ends: impl Fn(usize) -> bool) -> Vec<Span> {
        let mut start = span.start;
        let last = span.end.wrapping_sub(1);
        span.filter(|&i| ends(i) || i == last).map(|i| std::mem::replace(&mut start, i + 1)..i + 1).collect()
    }

    /// Each with its closing sign.
    pub fn sentences(&self) -> Vec<Span> {
        self.cut(self.all(), |i| self.ends_sentence(i))
    }

    /// Sentences, cut further at commas, dashes and emoji.
    pub fn clauses(&self, span: Span) -> Vec<Span> {
        let dash = |i| self.word(i) == "-" && !self.tokens[i].glued && !self.is(i + 1, |t| t.is_number);
        // "2,5 Stunden"
        let decimal = |i: usize| {
            self.is(i.wrapping_sub(1), |t| t.is_number)
                && self.is(i + 1, |t| t.is_number && t.glued && t.folded.len() <= 3)
        };
        let is_emoji = |i: usize| self.is(i, |t| t.is_sign() && t.folded.as_str() >= "\u{2600}");
        let emoji = |i: usize| {
            is_emoji(i) && self.is(i + 1, |t| !t.is_sign()) && (span.start..i).any(|j| !self.tokens[j].is_sign())
        };
        self.cut(span.clone(), |i| {
            self.ends_sentence(i) || emoji(i) || self.word(i) == ";" || (self.word(i) == "," && !decimal(i)) || dash(i)
        })
    }

    pub fn clause_at(&self, i: usize) -> Span {
        self.clauses(self.all()).into_iter().find(|clause| clause.contains(&i)).unwrap_or_default()
    }

    fn past_preamble(&self, mut i: usize, end: usize) -> usize {
        while i < end {
            match ["polite", "filler", "greeting", "conjunction"].iter().find_map(|list| self.at(list, i)) {
                _ if self.at("asks", i).is_some() => break,
                Some(hit) => i = hit.span.end,
                None if self.tokens[i].is_sign() => i += 1,
                None => break,
            }
        }
        i
    }

    /// The parts that ask something, with or without a question mark.
    pub fn questions(&self) -> Vec<Span> {
        let question = |sentence: Span| {
            let marked = self.word(sentence.end - 1) == "?";
            // "Bevor ich gehe, muss ich …" turns its verb round without asking.
            if !marked && self.at("before_doing", sentence.start).is_some() {
                return None;
            }
            let mut leading = true;
            for clause in self.clauses(sentence.clone()) {
                let first = self.past_preamble(clause.start, clause.end);
                if first >= clause.end {
                    continue;
                }
                let opens =
                    self.at("question_word", first).is_some() && (marked || (leading && clause.end - first > 2));
                // "Gönd ihr au bi Räge": a verb, then its subject.
                let inverted = (leading || marked)
                    && clause.end - first > 3
                    && !self.is_function_word(first)
                    && self.at("addressee", first + 1).is_some()
                    && !self.within("polite", first);
                if (opens || inverted || self.at("asks", first).is_some()) && self.at("no_question", first).is_none() {
                    return Some(first..sentence.end);
                }
                // A question may follow an answer with no sign between them.
                if let Some(hit) = self.hits_in("asks_anywhere", clause).next() {
                    return Some(hit.span.start..sentence.end);
                }
                leading = false;
            }
            marked.then_some(sentence)
        };
        self.sentences().into_iter().filter_map(question).collect()
    }

    /// A yes with nothing attached: no "but", no question, no doubt.
    pub fn is_plain_yes(&self) -> bool {
        let doubt = self.text.contains(['?', '🤔', '👎', '❌'])
            || self.has("hedge")
            || self.hits("no").any(|hit| !self.within("yes", hit.span.start));
        !doubt && self.is_only_up_to(self.signature(), "yes", &["polite", "with_yes", "greeting"])
    }

    /// Where the name begins that ends the message after "kind regards"; else the end.
    pub fn signature(&self) -> usize {
        let is_name = |i: usize| {
            self.tokens[i].is_sign() || (self.tokens[i].capitalised && !self.is_common(i) && !self.within("group", i))
        };
        let after = self.hits("closing").last().map(|hit| hit.span.end);
        after.filter(|start| self.len() - start <= 5 && (*start..self.len()).all(is_name)).unwrap_or(self.len())
    }

    pub fn is_plain_no(&self) -> bool {
        !self.text.contains('?') && self.is_only("no", &["polite", "filler"])
    }
}
