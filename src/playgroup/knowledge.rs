//! The knowledge base: Markdown passages, and the search for the one that answers a question.

use std::collections::HashSet;

use rust_stemmers::{Algorithm, Stemmer};

use super::Describer;
use crate::{
    language::{Language, Lexicon, Utterance, tokenise},
    message::Rich,
};

/// The passages of one language.
pub struct Knowledge {
    language: Language,
    passages: Vec<Passage>,
    /// Each keyword's value is the index of its passage.
    keywords: Lexicon,
}

struct Passage {
    text: Rich,
    stems: HashSet<String>,
}

const KEYWORD: usize = 10;
const WEAK_KEYWORD: usize = 4;

fn stemmer(language: Language) -> Stemmer {
    Stemmer::create(language.pick(Algorithm::German, Algorithm::English))
}

impl Knowledge {
    /// The error names the line.
    pub fn parse(source: &str, facts: Describer<'_>) -> Result<Self, String> {
        let language = facts.words.language;
        let mut knowledge = Self { language, passages: Vec::new(), keywords: Lexicon::default() };
        let (mut in_comment, mut headings) = (false, Vec::new());
        for (number, line) in source.lines().map(str::trim).enumerate() {
            if let Some(heading) = line.strip_prefix("##").filter(|_| !in_comment) {
                headings.push(number + 1);
                knowledge.passages.push(Passage { text: Rich::default(), stems: HashSet::new() });
                // A passage without keywords can still be found by the nouns of its heading.
                let topics = heading.trim_start_matches('#').split_whitespace().filter(|word| word.chars().count() > 5);
                topics.for_each(|word| knowledge.add_keywords("weak", word));
            } else if let Some(keywords) =
                line.to_lowercase().strip_prefix("<!--").and_then(|rest| rest.trim_start().strip_prefix("keywords:"))
            {
                let keywords = keywords.trim_end_matches("-->");
                let (strong, weak) = keywords.split_once("; weak:").unwrap_or((keywords, ""));
                knowledge.add_keywords("strong", strong);
                knowledge.add_keywords("weak", weak);
            } else if in_comment || line.starts_with("<!--") {
                in_comment = !line.ends_with("-->");
            } else if let Some(passage) = knowledge.passages.last_mut() {
                passage.text.line(
                    fill(line, facts)
                        .map_err(|name| format!("line {}: there is no fact called {{{name}}}", number + 1))?,
                );
                passage
                    .stems
                    .extend(tokenise(line).iter().map(|token| stemmer(language).stem(&token.folded).into_owned()));
            }
        }
        if knowledge.passages.iter().all(|passage| passage.text.is_empty()) {
            return Err("line 1: there is no answer in it; each begins with a `## ` heading".into());
        }
        match headings.iter().zip(&knowledge.passages).find(|(_, passage)| passage.stems.is_empty()) {
            Some((line, _)) => Err(format!("line {line}: this heading has no answer under it")),
            None => Ok(knowledge),
        }
    }

    fn add_keywords(&mut self, list: &str, keywords: &str) {
        let Some(index) = self.passages.len().checked_sub(1) else { return };
        keywords
            .split(',')
            .for_each(|keyword| self.keywords.add(self.language, list, &index.to_string(), keyword.trim()));
    }

    pub fn all(&self) -> impl Iterator<Item = &Rich> {
        self.passages.iter().map(|passage| &passage.text)
    }

    /// The passages that answer, best first. None at all is better than one that only shares a word.
    pub fn search(&self, u: &Utterance<'_>) -> Vec<&Rich> {
        let hits = self.keywords.find(&u.tokens, self.language);
        let stemmer = stemmer(self.language);
        let content = |i: &usize| u.tokens[*i].is_word && !u.is_function_word(*i) && !u.within("polite", *i);
        let on_topic =
            |i: usize| ["playgroup", "group", "relation", "filler", "greeting"].iter().any(|list| u.within(list, i));
        let score = |(index, passage): (usize, &Passage)| {
            let own: Vec<_> = hits.iter().filter(|hit| hit.value.parse() == Ok(index)).collect();
            let keywords: usize =
                own.iter().map(|hit| if hit.list == "strong" { KEYWORD + hit.span.len() } else { WEAK_KEYWORD }).sum();
            let rest: Vec<usize> = u
                .all()
                .filter(content)
                .filter(|i| !on_topic(*i) && !own.iter().any(|hit| hit.span.contains(i)))
                .collect();
            let shared = rest.iter().filter(|i| passage.stems.contains(stemmer.stem(u.word(**i)).as_ref())).count();
            // Weak keywords and shared words count only if the question is about little else.
            let foreign = rest.len() - shared;
            let enough = keywords >= KEYWORD
                || (keywords > 0 && foreign < keywords / WEAK_KEYWORD)
                || (shared >= 2 && foreign == 0);
            (enough && !passage.text.is_empty()).then_some((keywords + shared, index))
        };
        let mut found: Vec<(usize, usize)> = self.passages.iter().enumerate().filter_map(score).collect();
        found.sort_by_key(|(score, index)| (std::cmp::Reverse(*score), *index));
        let asks_twice = u.questions().len() > 1 || u.has("conjunction");
        let second = found.get(1).filter(|(score, _)| asks_twice && *score >= WEAK_KEYWORD);
        found.first().into_iter().chain(second).map(|(_, index)| &self.passages[*index].text).collect()
    }
}

fn fill<'a>(line: &'a str, facts: Describer<'_>) -> Result<Rich, &'a str> {
    let bullet = line.strip_prefix("- ").or_else(|| line.strip_prefix("* "));
    let (mut text, mut rest) = (Rich::from(if bullet.is_some() { "• " } else { "" }), bullet.unwrap_or(line));
    while let Some((before, (name, after))) =
        rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)))
    {
        let fact = facts.fact(name).ok_or(name)?;
        rest = if fact.plain().ends_with('\n') { after.trim_start() } else { after };
        text = text.and(Rich::from_template(before, str::to_owned)).and(fact);
    }
    Ok(text.and(Rich::from_template(rest, str::to_owned)))
}
