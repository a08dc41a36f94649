//! Reads refinements: "skip the Colosseum", "Tag 2 ruhiger", "swap day 1 and 3".

use itertools::Itertools;

use super::{Itinerary, edits::Edit, slot};
use crate::{
    form::Reading,
    language::{Span, Taken, Utterance, say, tokenise},
    travel::{
        gazetteer::key,
        guide::{Guide, Sight},
        itinerary::Pace,
        mentions::{self, Found},
    },
};

/// Days that are named by number, counted from 0: "day 2", "the last day", "Tag 1 und 3".
fn days_named(u: &Utterance<'_>, last: usize) -> Vec<(usize, Span)> {
    let is_day = |i: usize| u.at("unit", i).is_some_and(|hit| hit.value == "day");
    let mut found: Vec<(usize, Span)> = Vec::new();
    for i in u.all() {
        let joined =
            found.last().is_some_and(|(_, span)| span.end + 1 == i && u.is_function_word(i - 1) && !is_day(i + 1));
        let dotted = u.digits(i).filter(|_| u.word(i + 1) == ".").map(|number| (number, i + 2));
        let numbered =
            u.number(i).filter(|_| is_day(i.wrapping_sub(1)) || joined).map(|(number, end)| (number, i - 1..end));
        let ordinal = u.ordinal(i).or(dotted).or(u.at("last", i).map(|hit| (last as u32 + 1, hit.span.end)));
        let ordinal = ordinal.filter(|(_, end)| is_day(*end)).map(|(number, end)| (number, i..end + 1));
        found.extend(numbered.or(ordinal).map(|(number, span)| ((number as usize).wrapping_sub(1), span)));
    }
    found
}

impl Itinerary<'_> {
    /// The guide of the destination, or of the town that the message names.
    fn guide(&self, u: &Utterance<'_>) -> Option<&Guide> {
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

    /// "No churches" means every sight that is mainly of that kind, whatever it is called.
    fn of_unwanted_kinds(&self, u: &Utterance<'_>, part: &Span) -> Vec<String> {
        let unwanted = u
            .hits_in("interest", part.clone())
            .filter(|hit| u.before("rules_out", u.skip_back("article", hit.span.start)).is_some())
            .collect_vec();
        let sights =
            (!unwanted.is_empty()).then(|| self.guide(u)).flatten().into_iter().flat_map(|guide| &guide.sights);
        let is_kind = |sight: &&Sight| {
            unwanted.iter().any(|hit| {
                sight.interests.first().is_some_and(|interest| serde_json::json!(interest) == hit.value)
                    || (u.word(hit.span.start).starts_with("muse") && sight.name.en.to_lowercase().contains("museum"))
            })
        };
        sights.filter(is_kind).map(|sight| sight.name.en.clone()).collect()
    }

    fn day_of(&self, sight: &str) -> Option<usize> {
        self.draft.wishes.keep.iter().position(|day| day.iter().any(|name| name == sight))
    }

    /// Each mention, with the sights that it may mean. One word will do ("Louvre"); a plural means all ("museums").
    fn sights_named(&self, u: &Utterance<'_>) -> Vec<(Vec<String>, Span)> {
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
                let ends = (i..i + 4).take_while(usable).map(|j| j + 1).collect_vec();
                let matching =
                    |end: usize| ((0..parts.len()).filter(|sight| (i..end).all(|j| has(*sight, j))).collect_vec(), end);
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

    pub(super) fn read_edits(&self, u: &Utterance<'_>, taken: &mut Taken, reading: &mut Reading) {
        let planned = self.draft.plan.is_some();
        if planned
            && (u.is_plain_no()
                || (u.is_only("satisfied", &["polite", "yes", "with_yes", "no", "function", "smalltalk"])
                    && !u.has("but")
                    && !u.has("not")
                    && !u.text.contains('?')))
        {
            taken.take(u.all());
            return reading.propose(slot::EDIT, Edit::Finish);
        }
        let days = if planned { days_named(u, self.draft.wishes.keep.len().saturating_sub(1)) } else { Vec::new() };
        days.iter().for_each(|(_, span)| taken.take(span.clone()));
        let sights = if u.has("edit") || u.has("rules_out") { self.sights_named(u) } else { Vec::new() };
        let mut edits = Vec::new();
        for part in parts(u) {
            let days = days.iter().filter(|(_, span)| part.contains(&span.start)).map(|(day, _)| *day).collect_vec();
            let sights = sights.iter().filter(|(_, span)| part.contains(&span.start)).collect_vec();
            let negated = u.has_in("rules_out", part.clone());
            let verb = u.hits_in("edit", part.clone()).map(|hit| hit.value).min_by_key(|verb| *verb == "add");
            let verb = match verb {
                Some("drop")
                    if u.hits_in("edit", part.clone()).any(|hit| {
                        u.before("negation", hit.span.start).is_some()
                            || u.at("negation", hit.span.end).is_some() && hit.span.end + 1 == part.end
                    }) =>
                {
                    Some("add")
                }
                None | Some("add") if negated => Some("drop"),
                verb => verb,
            };
            edits.extend(self.of_unwanted_kinds(u, &part).into_iter().map(Edit::Drop));
            let before = edits.len();
            for hit in u.hits_in("pace", part.clone()) {
                let pace =
                    if (hit.value == "relaxed") != u.is_negated(hit.span.start) { Pace::Relaxed } else { Pace::Packed };
                edits.extend(
                    days.iter()
                        .map(|day| Edit::Pace(pace, Some(*day)))
                        .chain(days.is_empty().then_some(Edit::Pace(pace, None))),
                );
            }
            edits.extend(
                u.hits_in("tier", part.clone()).take(1).map(|hit| Edit::Tier(if hit.value == "up" { 1 } else { -1 })),
            );
            if edits.len() > before {
                continue;
            }
            let is_kind = |span: &Span| u.within("interest", span.start) && span.len() == 1;
            let one = |(names, _): &&(Vec<String>, Span)| {
                names
                    .iter()
                    .find(|name| verb != Some("add") && self.day_of(name).is_some())
                    .unwrap_or(&names[0])
                    .clone()
            };
            let named = sights.iter().filter(|(_, span)| !is_kind(span)).map(one).collect_vec();
            let strange = |i: &usize| {
                u.tokens[*i].is_word
                    && !u.is_common(*i)
                    && !["edit", "month", "polite"].iter().any(|list| u.within(list, *i))
                    && !sights.iter().any(|(_, span)| span.contains(i))
            };
            let unknown =
                part.clone().filter(strange).minmax().into_option().map(|(first, last)| u.raw(first..last + 1));
            match (verb, &named[..], &days[..]) {
                (Some("swap"), [a, b], _) => match (self.day_of(a), self.day_of(b)) {
                    (Some(day_a), Some(day_b)) => {
                        edits.extend([Edit::Add(a.clone(), Some(day_b)), Edit::Add(b.clone(), Some(day_a))])
                    }
                    (Some(day), None) => edits.extend([Edit::Drop(a.clone()), Edit::Add(b.clone(), Some(day))]),
                    (None, day) => edits.extend([Edit::Drop(b.clone()), Edit::Add(a.clone(), day)]),
                },
                (Some("drop"), ..) if !sights.is_empty() => {
                    let is_meant = |span: &Span| {
                        is_kind(span)
                            && (u.before("rules_out", u.skip_back("article", span.start)).is_some()
                                || u.has_in("edit", part.clone()))
                    };
                    let kinds = sights.iter().filter(|(_, span)| is_meant(span)).flat_map(|(names, _)| names.clone());
                    edits.extend(named.iter().cloned().chain(kinds).map(Edit::Drop));
                }
                (Some("swap"), [_], []) if unknown.is_some() => {
                    reading
                        .problems
                        .extend(unknown.map(|name| say!(self.scene.words, "unknown-sight", name = name).into()));
                    taken.take(part.clone());
                }
                (Some("swap" | "change"), [only], []) => edits.push(Edit::Drop(only.clone())),
                (Some(_), [_, ..], _) => {
                    edits.extend(named.iter().map(|name| Edit::Add(name.clone(), days.last().copied())))
                }
                (Some("swap"), [], [a, b]) => edits.push(Edit::SwapDays(*a, *b)),
                (Some("move"), [], [from, to]) => edits.push(Edit::MoveDay(*from, *to)),
                (Some("drop"), [], [day]) if taken.unexplained(u) <= 1 => edits.push(Edit::DropDay(*day)),
                (Some("change" | "swap"), [], [day]) => edits.push(Edit::RedoDay(*day)),
                (Some("add" | "drop"), [], _)
                    if planned && !u.has("interest") && !u.has("budget") && (!u.has("unit") || !days.is_empty()) =>
                {
                    if let Some(name) = unknown.filter(|_| !u.has("itinerary")) {
                        reading.problems.push(say!(self.scene.words, "unknown-sight", name = name).into());
                        taken.take(part.clone());
                    }
                }
                _ => {}
            }
            if edits.len() > before {
                sights.iter().for_each(|(_, span)| taken.take(span.clone()));
            }
        }
        if let Some(hit) = u.hits("day_more").next().filter(|_| self.draft.wishes.days > 0) {
            reading.propose(slot::DAYS, i64::from(self.draft.wishes.days) + if hit.value == "more" { 1 } else { -1 });
            taken.take(u.all());
        }
        edits.extend((planned && u.has("resend")).then_some(Edit::Resend));
        edits.extend(u.has("picnic").then_some(Edit::Picnic));
        ["edit", "pace", "tier"].iter().for_each(|list| taken.take_all(u, list));
        edits.into_iter().dedup().for_each(|edit| reading.propose(slot::EDIT, edit));
    }
}

/// Sentences, cut again before a second verb: "skip the Forum and add the Pantheon".
fn parts(u: &Utterance<'_>) -> Vec<Span> {
    let cut = |sentence: Span| {
        let joints = sentence.clone().filter(|i| u.word(*i) == "," || u.within("conjunction", *i)).collect_vec();
        let acts = |span: Span| ["edit", "pace", "tier", "rules_out"].iter().any(|list| u.has_in(list, span.clone()));
        let mut starts = vec![sentence.start];
        for (joint, next) in joints.iter().copied().chain([sentence.end]).tuple_windows() {
            starts.extend((acts(starts[starts.len() - 1]..joint) && acts(joint..next)).then_some(joint));
        }
        starts.into_iter().chain([sentence.end]).tuple_windows().map(|(start, end)| start..end).collect_vec()
    };
    u.sentences().into_iter().flat_map(cut).collect()
}
