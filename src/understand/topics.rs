//! Which passage of the knowledge base answers a question: by its topic, or by the operator's own words for it.

use std::collections::HashSet;

use itertools::Itertools;
use rust_stemmers::{Algorithm, Stemmer};
use serde::{Deserialize, Serialize};

use super::{
    Cue, Intent, Lexicon, Message, Question,
    learn::{self, TOPICS},
    utterance::Utterance,
};
use crate::language::{Language, Span, Token, tokenise};

const SURE: f32 = 0.55;
const WORTH_OFFERING: f32 = 0.08;
/// What a keyword adds to the belief in a passage that has a topic.
const STRONG: f32 = 0.25;
const WEAK: f32 = 0.05;

/// What a passage gives to find it by.
#[derive(Default)]
pub struct Clues {
    pub heading: String,
    pub topics: Vec<String>,
    /// Entries as in a word list.
    pub keywords: String,
    pub weak_keywords: String,
    /// Word for word, they call for it whatever their topic seems to be.
    pub questions: Vec<String>,
    /// Its text, and any example questions.
    pub words: String,
}

pub struct Index {
    language: Language,
    passages: Vec<Passage>,
    /// Each keyword's value is the number of its passage.
    keywords: Lexicon,
}

struct Passage {
    topics: Vec<&'static str>,
    /// The operator named no topic, so its keywords count by themselves.
    is_untagged: bool,
    stems: HashSet<String>,
    questions: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub enum Finding {
    /// The number of the passage that answers.
    Passage(usize),
    /// The topic is clear, and no passage is on it.
    Topic(&'static str),
    /// These passages might answer, the likeliest first.
    Unsure(Vec<usize>),
}

/// What a question is about, without the question itself, so that it can be kept when its writer is forgotten.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    /// One of the built-in topics, if that is sure.
    pub topic: Option<String>,
    /// Its telling words, folded.
    pub words: Vec<String>,
    pub language: Language,
}

impl Subject {
    /// Whether an answer about this is one to that.
    pub fn covers(&self, other: &Self) -> bool {
        let stemmer = stemmer(self.language);
        let stems = |own: &Self| own.words.iter().map(|word| stemmer.stem(word).into_owned()).collect::<HashSet<_>>();
        let (own, theirs) = (stems(self), stems(other));
        let is_same_topic = self.topic.is_some() && self.topic == other.topic;
        is_same_topic || 3 * own.intersection(&theirs).count() > own.len() + theirs.len()
    }
}

impl Message<'_> {
    pub fn subject(&self) -> Subject {
        let u = &self.u;
        let (topic, sureness) = learn::topic(&self.features(u.all(), None)).0[0];
        let idle = [Cue::Polite, Cue::Playgroup, Cue::Relation, Cue::Filler, Cue::Greeting, Cue::TheChild];
        let telling =
            (0..u.signature()).filter(|i| u.tokens[*i].is_word && !u.is_function_word(*i) && !u.within_any(&idle, *i));
        Subject {
            topic: (sureness >= SURE && topic != "other").then(|| topic.to_owned()),
            words: telling.map(|i| u.word(i).to_owned()).unique().take(12).collect(),
            language: u.language,
        }
    }
}

pub fn all() -> impl Iterator<Item = &'static str> {
    TOPICS.iter().copied().filter(|topic| *topic != "other")
}

/// The topics that most playgroups are asked about.
pub fn common() -> impl Iterator<Item = &'static str> {
    let names =
        "nappies bring clothes settling_in visit parking photos allergies medication illness food holidays subsidies";
    names.split(' ').filter_map(topic)
}

fn wording(tokens: &[Token]) -> String {
    tokens.iter().filter(|token| token.is_word).map(|token| &token.folded).join(" ")
}

fn stemmer(language: Language) -> Stemmer {
    Stemmer::create(language.pick(Algorithm::German, Algorithm::English))
}

/// The built-in topic of this name.
pub fn topic(name: &str) -> Option<&'static str> {
    TOPICS.iter().copied().find(|topic| topic.eq_ignore_ascii_case(&name.trim().replace([' ', '-'], "_")))
}

impl Index {
    pub fn new(clues: &[Clues], language: Language, lexicon: &Lexicon) -> Self {
        let (mut keywords, stemmer) = (Lexicon::default(), stemmer(language));
        let mut passages = Vec::new();
        for (number, clues) in clues.iter().enumerate() {
            let nouns = clues.heading.split_whitespace().filter(|word| word.chars().count() > 5).join(",");
            keywords.add(language, "strong", &number.to_string(), &clues.keywords);
            keywords.add(language, "weak", &number.to_string(), &format!("{},{nouns}", clues.weak_keywords));
            let mut topics = clues.topics.iter().filter_map(|name| topic(name)).collect_vec();
            let is_untagged = topics.is_empty();
            if is_untagged {
                let heading = Utterance::new(&clues.heading, language, lexicon);
                let odds = learn::topic(&heading.text().of_sentence(heading.all(), &[]));
                topics.extend(
                    topic(&clues.heading)
                        .or((odds.0[0].1 >= SURE).then(|| odds.likeliest()))
                        .filter(|topic| *topic != "other"),
                );
            }
            let stems = tokenise(&clues.words).iter().map(|token| stemmer.stem(&token.folded).into_owned()).collect();
            let questions = clues.questions.iter().map(|question| wording(&tokenise(question))).collect();
            passages.push(Passage { topics, is_untagged, stems, questions });
        }
        Self { language, passages, keywords }
    }

    pub fn answers(&self, topic: &str) -> bool {
        self.passages.iter().any(|passage| passage.topics.contains(&topic))
    }

    /// One finding for each thing that is asked.
    pub fn look_up(&self, message: &Message<'_>, question: &Question) -> Vec<Finding> {
        let u = &message.u;
        let find = |span: &Span| {
            // "We live in Benglen. Is that a problem?" asks about what came before.
            let alone = self.find(message, span.clone(), question.intent);
            let is_open = matches!(alone, Finding::Unsure(_) | Finding::Topic("other")) || span.len() <= 5;
            if question.spans.len() > 1 || *span == u.all() || !is_open {
                return alone;
            }
            match self.find(message, u.all(), question.intent) {
                whole @ Finding::Passage(_) => whole,
                _ if matches!(alone, Finding::Passage(_)) => alone,
                whole => whole,
            }
        };
        // "What does it cost and when does it start?"
        let halves = |span: &Span| {
            let joint =
                u.hits_in(Cue::Conjunction, span.clone()).find(|hit| u.at(Cue::QuestionWord, hit.span.end).is_some());
            joint.map_or(vec![span.clone()], |hit| vec![span.start..hit.span.start, hit.span.end..span.end])
        };
        let spans = question.spans.iter().take(3).flat_map(halves).collect_vec();
        if spans.len() > 1 {
            spans.into_iter().map(|span| self.find(message, span, question.intent)).dedup().collect()
        } else {
            spans.iter().map(find).collect()
        }
    }

    fn find(&self, message: &Message<'_>, span: Span, intent: Intent) -> Finding {
        let asked = wording(&message.u.tokens[span.clone()]);
        if let Some(number) = self.passages.iter().position(|passage| passage.questions.contains(&asked)) {
            return Finding::Passage(number);
        }
        let odds = learn::topic(&message.features(span.clone(), None));
        let by_words = self.by_words(&message.u, span);
        let belief = |(passage, by_words): (&Passage, &f32)| match *by_words {
            STRONG..
                if passage.is_untagged
                    && (passage.topics.is_empty()
                        || odds.of(&passage.topics) >= WORTH_OFFERING
                        || odds.0[0].1 < 0.8) =>
            {
                odds.of(&passage.topics) + SURE
            }
            _ => odds.of(&passage.topics) + by_words,
        };
        let ranked = self
            .passages
            .iter()
            .zip(&by_words)
            .map(belief)
            .enumerate()
            .sorted_by(|a, b| b.1.total_cmp(&a.1))
            .collect_vec();
        let (likeliest, sureness) = odds.0[0];
        let is_unanswered = !self.passages.iter().any(|passage| passage.topics.contains(&likeliest));
        // What does not sound like a parent's question needs more to be answered as one.
        let needed = if matches!(intent, Intent::None | Intent::Advice) { 0.9 } else { SURE };
        match ranked.first() {
            Some((best, belief)) if *belief >= needed && !(is_unanswered && sureness > *belief) => {
                Finding::Passage(*best)
            }
            _ if is_unanswered && sureness >= needed.max(0.7) => Finding::Topic(likeliest),
            _ => Finding::Unsure(
                ranked
                    .iter()
                    .take(3)
                    .filter(|(_, belief)| *belief >= WORTH_OFFERING * needed / SURE)
                    .map(|(number, _)| *number)
                    .collect(),
            ),
        }
    }

    /// For each passage, what its keywords and its own words say for it.
    fn by_words(&self, u: &Utterance<'_>, span: Span) -> Vec<f32> {
        let span = span.start..span.end.min(span.start + 80);
        let (hits, stemmer) = (self.keywords.find(&u.tokens[span.clone()], self.language), stemmer(self.language));
        let idle = [Cue::Polite, Cue::Playgroup, Cue::Group, Cue::Relation, Cue::Filler, Cue::Greeting];
        let telling =
            span.clone().filter(|i| u.tokens[*i].is_word && !u.is_function_word(*i) && !u.within_any(&idle, *i));
        let telling = telling.map(|i| (i - span.start, stemmer.stem(u.word(i)))).collect_vec();
        let of_passage = |(number, passage): (usize, &Passage)| {
            let own = hits.iter().filter(|hit| hit.value.parse() == Ok(number)).collect_vec();
            let rest = telling.iter().filter(|(i, _)| !own.iter().any(|hit| hit.span.contains(i))).collect_vec();
            let shared = rest.iter().filter(|(_, stem)| passage.stems.contains(stem.as_ref())).count();
            // Weak keywords and shared words settle it only if the question is about little else.
            let is_about_it = rest.len() - shared < own.len() || (shared >= 2 && shared == rest.len());
            let is_strong = own.iter().any(|hit| self.keywords.name(hit.list) == "strong");
            if is_strong || (is_about_it && passage.is_untagged) {
                STRONG + 0.001 * shared as f32
            } else {
                WEAK * own.len().min(2) as f32
            }
        };
        self.passages.iter().enumerate().map(of_passage).collect()
    }
}
