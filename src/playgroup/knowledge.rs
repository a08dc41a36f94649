//! The knowledge base: Markdown passages, each with what it can be found by.

use itertools::Itertools;
use pulldown_cmark::{Event, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::Describer;
use crate::{
    message::Rich,
    understand::{
        Lexicon,
        topics::{self, Clues, Index},
    },
};

/// The passages of one language.
pub struct Knowledge {
    pub passages: Vec<Passage>,
    pub index: Index,
}

pub struct Passage {
    pub heading: String,
    pub text: Rich,
}

/// What stands under one heading.
struct Section {
    line: usize,
    text: Rich,
    clues: Clues,
}

/// Takes in a comment such as `<!-- topics: fees, deposit -->`.
fn add_comment(clues: &mut Clues, comment: &str) -> Result<(), String> {
    let Some((name, list)) = comment.split_once(':') else { return Ok(()) };
    match name.trim() {
        "keywords" => {
            let (strong, weak) = list.split_once("; weak:").unwrap_or((list, ""));
            clues.keywords.push_str(&format!(",{}", strong.replace(';', ",")));
            clues.weak_keywords.push_str(&format!(",{}", weak.replace(';', ",")));
        }
        "topic" | "topics" => {
            for name in list.split([',', ';']).map(str::trim).filter(|name| !name.is_empty()) {
                let unknown = || format!("there is no topic called `{name}`; `lotse show topics` lists them");
                clues.topics.push(topics::topic(name).ok_or_else(unknown)?.to_owned());
            }
        }
        "question" | "questions" => {
            clues.words += list;
            clues.questions.extend(list.split('?').filter(|own| !own.trim().is_empty()).map(str::to_owned));
        }
        _ => {}
    }
    Ok(())
}

/// Undoes what people and their editors do to Markdown: indents, `##Fees`, and two hyphens made a dash.
fn as_meant(source: &str) -> String {
    let line = |line: &str| match line.trim() {
        line if line.starts_with("##") => format!("## {}", line.trim_matches(['#', ' '])),
        line => ["—", "–"].iter().fold(line.to_owned(), |line, dash| {
            line.replace(&format!("<!{dash}"), "<!--").replace(&format!("{dash}>"), "-->")
        }),
    };
    source.lines().map(|own| line(own) + "\n").collect()
}

fn filled(mut rest: &str, facts: Describer<'_>, styled: impl Fn(&str) -> Rich) -> Result<Rich, String> {
    let mut text = Rich::default();
    while let Some((before, (name, after))) =
        rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)))
    {
        let unknown = || format!("there is no fact called {{{name}}}; use {{{}}}", Describer::FACTS.join("}, {"));
        let fact = facts.fact(name).ok_or_else(unknown)?;
        rest = if fact.plain().ends_with('\n') { after.trim_start() } else { after };
        text = text.and(styled(before)).and(fact);
    }
    Ok(text.and(styled(rest)))
}

/// The marks that are open around a piece of text.
#[derive(Default)]
struct Marks {
    is_heading: bool,
    is_bold: bool,
    link: Option<String>,
    is_comment: bool,
    /// Of the next item, in a list with numbers.
    number: Option<u64>,
    line: Rich,
}

impl Section {
    fn add(&mut self, event: Event<'_>, marks: &mut Marks, facts: Describer<'_>) -> Result<(), String> {
        match event {
            Event::Text(text) | Event::Code(text) if marks.is_heading => self.clues.heading.push_str(&text),
            Event::Html(html) | Event::InlineHtml(html) if marks.is_comment || html.starts_with("<!--") => {
                let (comment, after) = html.split_once("-->").unwrap_or((&html, ""));
                marks.is_comment = !html.contains("-->");
                if let Some(comment) = comment.strip_prefix("<!--") {
                    add_comment(&mut self.clues, &comment.trim_end().to_lowercase())?;
                }
                self.add(Event::Text(after.trim().into()), marks, facts)?;
            }
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                let styled = |part: &str| match &marks.link {
                    _ if part.is_empty() => Rich::default(),
                    Some(url) => Rich::link(part, url),
                    None if marks.is_bold => Rich::bold(part),
                    None => part.into(),
                };
                marks.line.push(filled(&text, facts, styled)?);
                self.clues.words.push_str(&format!(" {text}"));
            }
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => marks.is_bold = !marks.is_bold,
            Event::Start(Tag::Link { dest_url, .. }) => {
                marks.link = dest_url.starts_with("http").then(|| dest_url.into_string());
            }
            Event::End(TagEnd::Link) => marks.link = None,
            Event::Start(Tag::List(first)) => marks.number = first,
            Event::Start(Tag::Item) => {
                marks.line.push(marks.number.map_or("• ".into(), |number| format!("{number}. ")));
                marks.number = marks.number.map(|number| number + 1);
            }
            Event::SoftBreak
            | Event::HardBreak
            | Event::End(
                TagEnd::Paragraph | TagEnd::Item | TagEnd::Heading(_) | TagEnd::HtmlBlock | TagEnd::CodeBlock,
            ) => {
                marks.is_heading = false;
                self.text.line(std::mem::take(&mut marks.line));
            }
            _ => {}
        }
        Ok(())
    }
}

fn sections(source: &str, facts: Describer<'_>) -> Result<Vec<Section>, String> {
    let (mut sections, mut marks) = (Vec::<Section>::new(), Marks::default());
    let breaks = source.match_indices('\n').map(|(at, _)| at).collect_vec();
    for (event, bytes) in TextMergeWithOffset::new(Parser::new(source).into_offset_iter()) {
        let line = breaks.partition_point(|at| *at < bytes.start) + 1;
        if matches!(event, Event::Start(Tag::Heading { .. })) && source[bytes].starts_with("##") {
            marks = Marks { is_heading: true, ..Marks::default() };
            sections.push(Section { line, text: Rich::default(), clues: Clues::default() });
        } else if let Some(section) = sections.last_mut() {
            section.add(event, &mut marks, facts).map_err(|mistake| format!("line {line}: {mistake}"))?;
        }
    }
    Ok(sections)
}

fn is_answer(line: &str) -> bool {
    !line.starts_with('#') && !line.contains("<!--") && !line.contains("-->")
}

/// Some facts are whole sentences themselves.
fn sentences(line: &str) -> impl Iterator<Item = &str> {
    let whole = ["{one_off_fees} ", "{deposit} ", "{ages} "].into_iter().find(|fact| line.starts_with(fact));
    whole.into_iter().chain(line[whole.map_or(0, str::len)..].split_inclusive(". "))
}

/// The source without some sentences of its answers.
fn without(source: &str, is_unsaid: impl Fn(&str) -> bool) -> String {
    let kept = |line: &str| -> String {
        sentences(line).filter(|sentence| !is_answer(line) || !is_unsaid(sentence.trim())).collect()
    };
    source.lines().map(|line| format!("{}\n", kept(line).trim_end())).collect()
}

/// The sentences of the sample that hold for the sample alone: those that are dated, or stand beside no `{fact}`.
pub fn own_facts(sample: &str) -> Vec<&str> {
    let of_section = |section| {
        let all = str::lines(section).skip(1).filter(|line| is_answer(line)).flat_map(sentences).map(str::trim);
        all.filter(move |sentence| !sentence.is_empty() && (sentence.contains("2024") || !section.contains('{')))
    };
    sample.split("\n## ").skip(1).flat_map(of_section).collect()
}

/// The sample's answers that hold for any playgroup, since they open with a fact from `playgroup.toml`.
pub fn for_any_playgroup(sample: &str) -> String {
    let unsaid = own_facts(sample);
    let opens_with_own = |section: &&str| {
        let first = section.lines().skip(1).filter(|line| is_answer(line)).flat_map(sentences).next();
        first.is_some_and(|sentence| unsaid.contains(&sentence.trim()))
    };
    let kept = sample.split("\n## ").filter(|section| !opens_with_own(section)).join("\n## ");
    without(&kept, |sentence| unsaid.contains(&sentence))
}

impl Knowledge {
    /// Leaves out the sentences in `unsaid`, and those about a fee that there is not. The error names the line.
    pub fn parse(source: &str, unsaid: &[&str], facts: Describer<'_>, lexicon: &Lexicon) -> Result<Self, String> {
        let source = as_meant(source);
        let written = sections(&source, facts)?;
        if written.is_empty() {
            return Err("line 1: there is no answer in it; each begins with a `## ` heading".into());
        }
        if let Some(section) = written.iter().find(|section| section.clues.words.trim().is_empty()) {
            return Err(format!("line {}: this heading has no answer under it; write one, or delete it", section.line));
        }
        let absent = Describer::FACTS.iter().filter(|name| facts.fact(name).is_some_and(|fact| fact.is_empty()));
        let absent = absent.map(|name| format!("{{{name}}}")).collect_vec();
        let is_unsaid =
            |sentence: &str| unsaid.contains(&sentence) || absent.iter().any(|name| sentence.contains(name));
        let said = sections(&without(&source, is_unsaid), facts)?.into_iter().filter(|own| !own.text.is_empty());
        let (passages, clues): (Vec<_>, Vec<_>) =
            said.map(|own| (Passage { heading: own.clues.heading.clone(), text: own.text }, own.clues)).unzip();
        Ok(Self { passages, index: Index::new(&clues, facts.words.language, lexicon) })
    }
}
