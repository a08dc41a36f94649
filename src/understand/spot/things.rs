//! Kinds of shop and errand, and things with a name of their own.

use super::Mention;
use crate::{
    language::Language,
    understand::{
        Cue, Errand, Value,
        cut::Cut,
        utterance::{Cover, Utterance},
    },
};

pub(super) fn errands(u: &Utterance<'_>) -> Vec<Mention> {
    let brands = u.hits(Cue::Brand).map(|hit| (hit.value, hit.span.clone(), true));
    let kinds = u.hits(Cue::Errand).map(|hit| {
        // "toy shop" and "Anna's shop" are not the same shop.
        let before = hit.span.start.wrapping_sub(1);
        let is_particular = u.at(Cue::ShopWord, hit.span.start).is_some()
            && u.is(before, |t| t.is_word)
            && !u.is_function_word(before)
            && !u.within_any(&[Cue::TaskGlue, Cue::Edit], before);
        (hit.value, if is_particular { before } else { hit.span.start }..hit.span.end, is_particular)
    });
    let mention = |(key, span, is_particular): (&str, crate::language::Span, bool)| {
        let label = is_particular.then(|| u.raw(span.clone()).to_owned());
        Mention::new(Value::Errand(Errand { key: key.to_owned(), label }), span)
    };
    brands.chain(kinds).map(mention).collect()
}

/// In each part, a run of capitalised words with one that no list knows: "Taipei 101", "Café Schober".
pub(super) fn named(u: &Utterance<'_>, cut: &Cut, covered: &Cover) -> Vec<Mention> {
    let is_capital = |i: usize| {
        u.is(i, |t| t.capitalised)
            && !covered.has(i)
            && !u.is_function_word(i)
            && !u.within_any(
                &[Cue::TaskGlue, Cue::HalfDay, Cue::Edit, Cue::Polite, Cue::Itinerary, Cue::DayTrip, Cue::Vehicle],
                i,
            )
    };
    let is_listed = |i: usize| {
        u.is_listed_besides(&[Cue::AlsoAName, Cue::Street, Cue::StreetKind, Cue::StreetOpener, Cue::Topic], i)
    };
    let is_elided = |i: usize| {
        u.raw(i..i + 1).split_once(['\'', '’']).is_some_and(|(_, rest)| rest.starts_with(char::is_uppercase))
    };
    // "Musée d'Art Moderne de Paris", "Tower of London"
    let joins = |i: usize| {
        let is_numbered = u.is(i, |t| t.is_number && t.folded.len() == 3) && !covered.has(i);
        is_elided(i) || is_numbered || u.tokens[i].hyphenated || (u.within(Cue::NameJoint, i) && is_capital(i + 1))
    };
    let mut found = Vec::new();
    for part in cut.parts.iter().map(|part| &part.span) {
        // In English a capital inside a sentence marks a name even on an everyday word.
        let is_marked = |i: usize| {
            let stands_alone = !u.has_in(Cue::Errand, part.clone()) || (is_capital(i + 1) && is_listed(i + 1));
            !u.is_common(i) || (u.language == Language::English && i > part.start && stands_alone)
        };
        let Some(core) = part.clone().find(|&i| is_capital(i) && !is_listed(i) && is_marked(i)) else { continue };
        let before = (part.start..core)
            .rev()
            .take_while(|i| is_elided(*i) || (is_capital(*i) && (*i > 0 || u.within(Cue::Errand, *i))));
        let span = before.last().unwrap_or(core)
            ..(core + 1..part.end).find(|&i| !is_capital(i) && !joins(i)).unwrap_or(part.end);
        found.push(Mention::new(Value::Named(u.raw(span.clone()).to_owned()), span));
    }
    found
}
