//! Reads the listings and district pages of a Wikivoyage article.

use std::{collections::HashMap, sync::LazyLock};

use itertools::Itertools;
use regex::Regex;

use super::{
    Point,
    guide::{Price, Sight},
    hours,
};
use crate::language::Bilingual;

#[derive(Clone, Debug)]
pub struct Listing {
    /// `see`, `do`, `sleep` and so on.
    pub kind: String,
    pub name: String,
    pub at: Option<Point>,
    pub wikidata: Option<String>,
    pub hours: String,
    pub price: String,
    pub content: String,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// Text without links, templates, tags and entities.
fn plain(markup: &str) -> String {
    static LINK: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\[\[(?:[^\[\]|]*\|)*([^\[\]|]*)\]\]|\[https?://\S+ ?([^\]]*)\]"));
    static NOISE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)<ref.*?</ref>|<[^<>]*>|\{\{[^{}]*\}\}|'{2,}"));
    let text = NOISE.replace_all(&LINK.replace_all(markup, "$1$2"), "").into_owned();
    let entities = [("&ndash;", "–"), ("&mdash;", "—"), ("&nbsp;", " "), ("&quot;", "\""), ("&amp;", "&")];
    entities.iter().fold(text, |text, (entity, sign)| text.replace(entity, sign)).split_whitespace().join(" ")
}

/// The fields of each outermost template, split at the bars that are not inside a link or another template.
fn templates(text: &str) -> Vec<Vec<&str>> {
    let (bytes, mut found, mut fields) = (text.as_bytes(), Vec::new(), Vec::new());
    let (mut i, mut start, mut depth, mut links) = (0, 0, 0usize, 0usize);
    while i < bytes.len() {
        let pair = &bytes[i..bytes.len().min(i + 2)];
        match pair {
            b"{{" if depth == 0 => (start, depth, links, fields) = (i + 2, 1, 0, Vec::new()),
            b"{{" => depth += 1,
            b"}}" if depth == 1 => {
                fields.push(&text[start..i]);
                found.push(std::mem::take(&mut fields));
                depth = 0;
            }
            b"}}" => depth = depth.saturating_sub(1),
            b"[[" => links += 1,
            b"]]" => links = links.saturating_sub(1),
            // A template that is never closed ends with its section.
            b"\n=" => depth = 0,
            [b'|', ..] if depth == 1 && links == 0 => fields.push(&text[std::mem::replace(&mut start, i + 1)..i]),
            _ => {}
        }
        i += if matches!(pair, b"{{" | b"}}" | b"[[" | b"]]") { 2 } else { 1 };
    }
    found
}

pub fn listings(article: &str) -> Vec<Listing> {
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)<!--.*?-->"));
    let listing = |parts: Vec<&str>| {
        let fields: HashMap<&str, &str> =
            parts.iter().skip(1).filter_map(|part| part.split_once('=')).map(|(k, v)| (k.trim(), v.trim())).collect();
        let field = |names: &[&str]| {
            names
                .iter()
                .find_map(|name| fields.get(name).filter(|value| !value.is_empty()))
                .map_or_else(String::new, |v| plain(v))
        };
        let kind = match parts.first()?.trim().to_lowercase().as_str() {
            "listing" | "marker" | "vcard" => field(&["type"]),
            kind @ ("see" | "do" | "buy" | "eat" | "drink" | "sleep") => kind.to_owned(),
            _ => return None,
        };
        let at =
            field(&["lat"]).parse().ok().zip(field(&["long"]).parse().ok()).and_then(|(lat, lon)| Point::new(lat, lon));
        let wikidata = Some(field(&["wikidata"]))
            .filter(|id| id.strip_prefix('Q').is_some_and(|number| number.parse::<u64>().is_ok()));
        let name = Some(field(&["name"])).filter(|name| !name.is_empty() && name.len() <= 120)?;
        Some(Listing {
            kind,
            name,
            at,
            wikidata,
            hours: field(&["hours"]),
            price: field(&["price"]),
            content: field(&["content", "description"]),
        })
    };
    templates(&COMMENT.replace_all(article, "")).into_iter().filter_map(listing).collect()
}

/// The pages on which a large city keeps its listings.
pub fn district_pages(article: &str, title: &str) -> Vec<String> {
    static TARGET: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[\[([^\[\]|#]+)"));
    let lists = templates(article)
        .into_iter()
        .filter(|parts| parts.first().is_some_and(|name| name.trim().eq_ignore_ascii_case("regionlist")));
    let targets = lists
        .flatten()
        .flat_map(|field| TARGET.captures_iter(field).map(|found| found[1].trim().replace('_', " ")).collect_vec());
    targets.filter(|page| page.starts_with(&format!("{title}/"))).unique().collect()
}

impl Listing {
    pub fn sight(&self, at: Point, district: &str, source: &str) -> Sight {
        let (hours, mut closed) =
            hours::from_prose(&self.hours).map_or((None, Vec::new()), |(hours, closed)| (Some(hours), closed));
        closed.extend(hours::closed_days(&self.content));
        // A full stop after a short word is an abbreviation's.
        let ends = self
            .content
            .match_indices(". ")
            .map(|(at, _)| at + 1)
            .find(|at| *at > 40 && self.content[..at - 1].rsplit(' ').next().is_some_and(|word| word.len() > 3));
        let sentence = Some(&self.content[..ends.unwrap_or(self.content.len())])
            .filter(|sentence| sentence.len() <= 200 && !sentence.starts_with(char::is_lowercase));
        let free = self.price.to_lowercase().starts_with("free");
        Sight {
            hours,
            closed,
            price: if free { Price::Free } else { Price::Low },
            why: Bilingual { en: sentence.unwrap_or_default().to_owned(), de: String::new() },
            ..Sight::found(&self.name, at, district, source)
        }
    }
}
