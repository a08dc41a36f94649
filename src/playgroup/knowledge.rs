//! The knowledge base: Markdown passages, each with what it can be found by.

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

/// Takes in a comment such as `<!-- topics: fees, deposit -->`.
fn add_comment(clues: &mut Clues, comment: &str) -> Result<(), String> {
    let Some((name, list)) = comment.split_once(':') else { return Ok(()) };
    match name.trim() {
        "keywords" => {
            let (strong, weak) = list.split_once("; weak:").unwrap_or((list, ""));
            clues.keywords.push_str(&format!(",{strong}"));
            clues.weak_keywords.push_str(&format!(",{weak}"));
        }
        "topic" | "topics" => {
            for name in list.split([',', ';']).map(str::trim).filter(|name| !name.is_empty()) {
                clues.topics.push(topics::topic(name).ok_or(format!("there is no topic called `{name}`"))?.to_owned());
            }
        }
        "question" | "questions" => clues.words += list,
        _ => {}
    }
    Ok(())
}

impl Knowledge {
    /// The error names the line.
    pub fn parse(source: &str, facts: Describer<'_>, lexicon: &Lexicon) -> Result<Self, String> {
        let (mut passages, mut clues, mut starts) = (Vec::<Passage>::new(), Vec::<Clues>::new(), Vec::new());
        let mut in_comment = false;
        for (number, line) in (1..).zip(source.lines().map(str::trim)) {
            let at_line = |mistake: String| format!("line {number}: {mistake}");
            if let Some(heading) = line.strip_prefix("##").filter(|_| !in_comment) {
                let heading = heading.trim_matches(['#', ' ']).to_owned();
                clues.push(Clues { heading: heading.clone(), ..Clues::default() });
                passages.push(Passage { heading, text: Rich::default() });
                starts.push(number);
            } else if in_comment || line.starts_with("<!--") {
                in_comment = !line.ends_with("-->");
                if let Some((clues, comment)) = clues.last_mut().zip(line.strip_prefix("<!--")) {
                    add_comment(clues, &comment.trim_end_matches("-->").to_lowercase()).map_err(at_line)?;
                }
            } else if let Some((passage, clues)) = passages.last_mut().zip(clues.last_mut()) {
                passage
                    .text
                    .line(fill(line, facts).map_err(|name| at_line(format!("there is no fact called {{{name}}}")))?);
                clues.words.push_str(&format!(" {line}"));
            }
        }
        if passages.iter().all(|passage| passage.text.is_empty()) {
            return Err("line 1: there is no answer in it; each begins with a `## ` heading".into());
        }
        match starts.iter().zip(&clues).find(|(_, clues)| clues.words.trim().is_empty()) {
            Some((line, _)) => Err(format!("line {line}: this heading has no answer under it")),
            None => Ok(Self { passages, index: Index::new(&clues, facts.words.language, lexicon) }),
        }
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
