//! The example sentences in `locales/examples`, as samples for each classifier. Only the build script uses it.

use std::ops::Range;

use itertools::Itertools;

use super::{
    super::lexicon::Lexicon,
    features::{self, Text},
    labels::{Intent, News, Stance},
    train::Sample,
};
use crate::language::{Language, Span, tokenise};

/// The kind that `<words:stance>` stands for.
pub const THING: &str = "thing";
const KINDS: [&str; 10] = ["place", "day", "month", "time", "length", "duration", "money", "party", "phone", "email"];

#[derive(Default)]
pub struct Samples {
    pub intent: Vec<Sample>,
    pub stance: Vec<Sample>,
    pub topic: Vec<Sample>,
    pub language: Vec<Sample>,
    pub news: Vec<Sample>,
    pub office: Vec<Sample>,
}

#[derive(Clone, Copy)]
pub enum Section {
    Intent(Intent),
    /// A question to the playgroup, by the number of its topic.
    Topic(usize),
    /// Sentences that are there for their marks alone.
    Stance,
    News(News),
    /// A command of the office, by its number. The first is none.
    Order(usize),
}

impl Intent {
    /// What it would be from a registered family, and one in how many of its examples teach that.
    fn as_news(self) -> Option<(News, usize)> {
        use Intent::*;
        match self {
            Absence => Some((News::Absence, 1)),
            Withdraw => Some((News::Leave, 1)),
            Change => Some((News::Change, 1)),
            Team => Some((News::Team, 1)),
            Question => Some((News::Question, 6)),
            Register | Itinerary | Trip | Day | Search | Greeting | Thanks | Help | Human | Resume => {
                Some((News::Other, 2))
            }
            Advice | EditPlan | AskPlan | EditDay | EditSearch | Smalltalk | Satisfied | None => Some((News::Other, 8)),
            Details | Health | Answer | Hesitation | Decline | Why => Option::None,
        }
    }
}

struct Mark<'a> {
    bytes: Range<usize>,
    kind: &'a str,
    stance: Option<Stance>,
}

/// The line as plain text, with one word for each placeholder.
fn unmarked(line: &str) -> Result<(String, Vec<Mark<'_>>), String> {
    let (mut text, mut marks, mut rest) = (String::new(), Vec::new(), line);
    while let Some(open) = rest.find(['{', '<']) {
        let is_thing = rest[open..].starts_with('<');
        let Some((inside, after)) = rest[open + 1..].split_once(if is_thing { '>' } else { '}' }) else { break };
        let (name, stance) = inside.rsplit_once(':').map_or((inside, None), |(name, stance)| (name, Some(stance)));
        let stance = stance.map(|stance| stance.parse().map_err(|_| format!("`{stance}` is no stance"))).transpose()?;
        if !is_thing && !KINDS.contains(&name) {
            return Err(format!("`{name}` is none of {}", KINDS.join(", ")));
        }
        let (words, kind) = if is_thing { (name, THING) } else { ("qq", name) };
        text.extend([&rest[..open], " ", words, " "]);
        marks.push(Mark { bytes: text.len() - 1 - words.len()..text.len() - 1, kind, stance });
        rest = after;
    }
    Ok((text + rest, marks))
}

impl Samples {
    pub fn add(&mut self, line: &str, section: Section, language: Language, lexicon: &Lexicon) -> Result<(), String> {
        let (plain, marks) = unmarked(line)?;
        let tokens = tokenise(&plain);
        let text = Text { tokens: &tokens, hits: &lexicon.find(&tokens, language), lexicon };
        let span_of = |mark: &Mark<'_>| -> Span {
            let start = tokens.partition_point(|token| token.bytes.end <= mark.bytes.start);
            start..tokens.partition_point(|token| token.bytes.start < mark.bytes.end)
        };
        let all = marks.iter().map(|mark| (span_of(mark), mark.kind)).collect_vec();
        let masks = all.iter().filter(|(_, kind)| *kind != THING).cloned().collect_vec();
        let sentence = text.of_sentence(0..tokens.len(), &masks);
        let states = marks.iter().any(|mark| mark.stance.is_none_or(|stance| stance == Stance::Stated));
        let intent = match section {
            Section::News(news) => {
                self.news.push((sentence, news as usize));
                return Ok(());
            }
            Section::Order(order) => {
                self.office.push((sentence, order));
                return Ok(());
            }
            Section::Intent(intent) => Some(intent),
            Section::Topic(topic) => {
                self.topic.push((sentence.clone(), topic));
                Some(Intent::Question)
            }
            Section::Stance => (states && !masks.is_empty()).then_some(Intent::Answer),
        };
        if let Some((news, _)) =
            intent.and_then(Intent::as_news).filter(|(_, one_in)| line.len().is_multiple_of(*one_in))
        {
            self.news.push((sentence.clone(), news as usize));
            let is_no_order = matches!(news, News::Question | News::Other) && line.len().is_multiple_of(4);
            self.office.extend(is_no_order.then(|| (sentence.clone(), 0)));
        }
        self.intent.extend(intent.map(|intent| (sentence, intent as usize)));
        let words = tokens.iter().filter(|token| token.folded != "qq").cloned().collect_vec();
        self.language.push((features::of_spelling(&words), language as usize));
        let unmarked = match intent {
            Some(Intent::Question | Intent::Advice | Intent::AskPlan) => Some(Stance::Asked),
            // Such a text is told by what it is about; its values may well be stated.
            Some(Intent::None | Intent::Absence | Intent::Team) => None,
            _ => Some(Stance::Stated),
        };
        for (mark, (span, kind)) in marks.iter().zip(&all) {
            if let Some(stance) = mark.stance.or(unmarked) {
                let masks = if *kind == THING { &all } else { &masks };
                self.stance.push((text.of_value(span.clone(), kind, masks), stance as usize));
            }
        }
        Ok(())
    }
}
