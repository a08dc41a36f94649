//! Which sights a message names: by name, by a word of it, or by kind.

use itertools::Itertools;

use super::Itinerary;
use crate::{
    language::{Hit, Span, Taken, Utterance, tokenise},
    travel::{
        gazetteer::key,
        guide::{Guide, Interest, Price, Rank, Sight},
        mentions::{self, Found},
    },
};

impl Itinerary<'_> {
    /// The guide of the destination, or of the town that the message names.
    pub(super) fn guide(&self, u: &Utterance<'_>) -> Option<&Guide> {
        let atlas = self.scene.atlas;
        let named = || {
            mentions::find(u, &Taken::none(u), atlas, false)
                .into_iter()
                .find_map(|mention| if let Found::Town(town) = mention.found { atlas.guide(&town) } else { None })
        };
        self.draft.place.as_ref().map_or_else(named, |place| atlas.guide(place))
    }

    fn catalogue(&self, guide: Option<&Guide>) -> Vec<Vec<String>> {
        let of_guide =
            || guide.iter().flat_map(|guide| &guide.sights).map(|sight| sight.names().cloned().collect()).collect();
        self.draft.plan.as_ref().map_or_else(of_guide, |plan| plan.catalogue.clone())
    }

    /// "No churches" means every sight of that kind, whatever it is called; "fewer" spares the must-sees.
    pub(super) fn of_unwanted_kinds(&self, u: &Utterance<'_>, part: &Span) -> Vec<String> {
        // "I don't like museums or churches"
        let leads_on =
            |i: &usize| ["article", "liking", "interest", "or", "conjunction"].iter().any(|list| u.within(list, *i));
        let is_unwanted = |hit: &&Hit<'_>| {
            (part.start..hit.span.start).rfind(|i| !leads_on(i)).is_some_and(|i| u.within("rules_out", i))
        };
        let unwanted = u.hits_in("interest", part.clone()).filter(is_unwanted).collect_vec();
        let sights =
            (!unwanted.is_empty()).then(|| self.guide(u)).flatten().into_iter().flat_map(|guide| &guide.sights);
        let is_kind = |sight: &&Sight| {
            unwanted.iter().any(|hit| {
                let is_museum = sight.name.en.to_lowercase().contains("museum")
                    || (sight.indoor
                        && sight.price > Price::Free
                        && matches!(sight.interests.first(), Some(Interest::Art | Interest::Science)));
                let has = |interest: &Interest| serde_json::json!(interest) == hit.value;
                match u.word(hit.span.start).starts_with("muse") {
                    true => is_museum,
                    false => {
                        sight.interests.first().is_some_and(has)
                            || (hit.value == "religion" && sight.interests.iter().take(2).any(has))
                    }
                }
            })
        };
        let spared = |sight: &&Sight| u.has_in("fewer", part.clone()) && sight.rank == Rank::Must;
        sights.filter(is_kind).filter(|sight| !spared(sight)).map(|sight| sight.name.en.clone()).collect()
    }

    pub(super) fn day_of(&self, sight: &str) -> Option<usize> {
        self.draft.wishes.keep.iter().position(|day| day.iter().any(|name| name == sight))
    }

    /// Each mention, with the sights that it may mean. One word will do ("Louvre"); a plural means all ("museums").
    pub(super) fn sights_named(&self, u: &Utterance<'_>) -> Vec<(Vec<String>, Span)> {
        let guide = self.guide(u);
        let catalogue = self.catalogue(guide);
        let keys = catalogue.iter().map(|names| names.iter().map(|name| key(name)).collect_vec()).collect_vec();
        let parts = catalogue
            .iter()
            .map(|names| names.iter().flat_map(|name| tokenise(name)).map(|token| token.folded).collect_vec())
            .collect_vec();
        let town = self
            .draft
            .place
            .iter()
            .map(|place| &place.name)
            .chain(guide.map(|guide| &guide.name))
            .flat_map(|name| [key(&name.en), key(&name.de)])
            .collect_vec();
        let (mut found, mut i) = (Vec::new(), 0);
        while i < u.len().min(300) {
            let whole = (i + 1..=u.len().min(i + 8)).rev().filter(|end| !u.tokens[end - 1].is_sign()).find_map(|end| {
                let typed = key(u.raw(i..end));
                keys.iter().position(|names| names.contains(&typed)).map(|sight| (vec![sight], end))
            });
            let by_words = || {
                let usable = |j: &usize| {
                    u.is(*j, |t| t.is_word && t.folded.len() > 3)
                        && !u.is_function_word(*j)
                        && !u.within("edit", *j)
                        && !town.iter().any(|name| name == u.word(*j))
                };
                let has = |sight: usize, j: usize| {
                    let singular = if u.word(j) == "museen" { "museum" } else { u.word(j).trim_end_matches('s') };
                    parts[sight].iter().any(|part| {
                        part == u.word(j)
                            || part.ends_with(singular)
                            || (part.len() > 6 && strsim::osa_distance(part, u.word(j)) == 1)
                    })
                };
                // The "Palace" of "Moon Palace" is not just any palace.
                let is_tail = i > 1
                    && u.tokens[i - 1].capitalised
                    && usable(&(i - 1))
                    && found.last().is_none_or(|(_, span): &(_, Span)| span.end != i);
                let ends = (i..if is_tail { i } else { i + 4 }).take_while(usable).map(|j| j + 1).collect_vec();
                // "The Tower" is first of all what is called so, not what has it in a second name.
                let is_called = |sight: &usize| keys[*sight][0].contains(u.word(i));
                let matching = |end: usize| {
                    let sights = (0..parts.len()).filter(|sight| (i..end).all(|j| has(*sight, j)));
                    (sights.sorted_by_key(|sight| !is_called(sight)).collect_vec(), end)
                };
                ends.into_iter().rev().map(matching).find(|(sights, end)| {
                    !sights.is_empty() && (u.within("interest", i) || end - i > 1 || !u.is_common(i))
                })
            };
            match whole.filter(|_| !u.tokens[i].is_sign()).or_else(by_words) {
                Some((sights, end)) => found.push((
                    sights.into_iter().map(|sight| catalogue[sight][0].clone()).collect(),
                    std::mem::replace(&mut i, end)..end,
                )),
                None => i += 1,
            }
        }
        found
    }
}
