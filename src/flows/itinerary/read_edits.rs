//! Reads refinements: "skip the Colosseum", "Tag 2 ruhiger", "swap day 1 and 3".

use itertools::Itertools;

use super::{Itinerary, edits::Edit, slot};
use crate::{
    form::Reading,
    language::{Hit, Span, Taken, Utterance, say},
    travel::itinerary::Pace,
};

/// Days that are named by number, counted from 0: "day 2", "the last day", "Tag 1 und 3".
pub(super) fn days_named(u: &Utterance<'_>, last: usize) -> Vec<(usize, Span)> {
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
        let sights = if ["edit", "rules_out", "tier"].iter().any(|list| u.has(list)) {
            self.sights_named(u)
        } else {
            Vec::new()
        };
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
            let kinds = self.of_unwanted_kinds(u, &part);
            let has_kinds = !kinds.is_empty();
            edits.extend(kinds.into_iter().map(Edit::Replace));
            let before = edits.len();
            // "I don't need more relaxation" asks for nothing, while "not so packed" and "not too expensive" do.
            let declined = |hit: &&Hit<'_>| {
                u.has_in("negation", hit.span.start.saturating_sub(4).max(part.start)..hit.span.start)
                    && hit.value != "packed"
                    && !u.within("too", hit.span.start)
                    && u.before("conjunction", hit.span.start).is_none()
                    && u.word_before(hit.span.start) != ","
            };
            if u.hits_in("pace", part.clone()).chain(u.hits_in("tier", part.clone())).any(|hit| declined(&hit)) {
                reading.answer = planned.then(|| say!(self.scene.words, "kept"));
                continue;
            }
            // "the Louvre is too expensive"
            if let ([(names, _)], None, true) =
                (&sights[..], verb, u.hits_in("tier", part.clone()).any(|hit| u.within("too", hit.span.start)))
            {
                edits.push(Edit::Replace(names[0].clone()));
                continue;
            }
            if let ([day], true) = (&days[..], u.has_in("day_off", part.clone())) {
                edits.push(Edit::FreeDay(*day));
                continue;
            }
            if u.has_in("shorter", part.clone()) {
                edits.extend(days.iter().map(|day| Edit::Pace(Pace::Relaxed, Some(*day))));
            }
            for hit in u.hits_in("pace", part.clone()) {
                let pace = if hit.value == "relaxed" || negated { Pace::Relaxed } else { Pace::Packed };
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
            // "the British Museum" is a name, however common its words.
            let titled = part
                .clone()
                .skip(1)
                .filter(|i| u.tokens[*i].capitalised && !u.is_function_word(*i) && !u.within("month", *i))
                .collect_vec();
            let titled = titled
                .iter()
                .tuple_windows()
                .find(|(a, b)| **a + 1 == **b)
                .map(|(first, _)| *first..first + 2)
                .filter(|_| sights.is_empty());
            let unknown = titled
                .clone()
                .or(part.clone().filter(strange).minmax().into_option().map(|(first, last)| first..last + 1))
                .map(|span| u.raw(span));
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
                            && !has_kinds
                            && (u.before("rules_out", u.skip_back("article", span.start)).is_some()
                                || u.has_in("edit", part.clone()))
                    };
                    let kinds = sights.iter().filter(|(_, span)| is_meant(span)).flat_map(|(names, _)| names.clone());
                    edits.extend(named.iter().cloned().map(Edit::Drop).chain(kinds.map(Edit::Replace)));
                }
                (Some("swap"), [_], []) if unknown.is_some() => {
                    reading
                        .problems
                        .extend(unknown.map(|name| say!(self.scene.words, "unknown-sight", name = name).into()));
                    taken.take(part.clone());
                }
                (Some("swap" | "change"), [only], []) => edits.push(Edit::Replace(only.clone())),
                (Some(_), [_, ..], _) => {
                    edits.extend(named.iter().map(|name| Edit::Add(name.clone(), days.last().copied())))
                }
                (Some("swap"), [], [a, b]) => edits.push(Edit::SwapDays(*a, *b)),
                (Some("move"), [], [from, to]) => edits.push(Edit::MoveDay(*from, *to)),
                (Some("drop"), [], [day]) if taken.unexplained(u) <= 1 => edits.push(Edit::DropDay(*day)),
                (Some("change" | "swap"), [], [day]) => edits.push(Edit::RedoDay(*day)),
                // "unbedingt Versailles", before there is a plan
                (Some("add"), [], []) if !planned && self.guide(u).is_some() => {
                    let wanted = u
                        .hits_in("edit", part.clone())
                        .map(|hit| u.skip("article", hit.span.end))
                        .find(|i| u.is(*i, |t| t.capitalised) && strange(i) && !u.within("interest", *i));
                    reading.answer = wanted.map(|i| say!(self.scene.words, "unknown-sight", name = u.raw(i..i + 1)));
                }
                (Some("add" | "drop"), [], _)
                    if planned
                        && (titled.is_some() || !u.has("interest"))
                        && !u.has("budget")
                        && (!u.has("unit") || !days.is_empty()) =>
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
            // "with the Colosseum, but no museums" rules out only what follows.
            let objects = u.hits_in("rules_out", joint..next).any(|hit| {
                (hit.span.end..next)
                    .any(|i| u.within("interest", i) || (u.tokens[i].capitalised && !u.is_function_word(i)))
            });
            starts.extend((objects || (acts(starts[starts.len() - 1]..joint) && acts(joint..next))).then_some(joint));
        }
        starts.into_iter().chain([sentence.end]).tuple_windows().map(|(start, end)| start..end).collect_vec()
    };
    u.sentences().into_iter().flat_map(cut).collect()
}
