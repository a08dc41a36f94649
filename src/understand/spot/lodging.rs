//! Where a traveller sleeps: what follows "we're staying at" or "unser Hotel ist".

use itertools::Itertools;

use super::Mention;
use crate::{
    travel::{Atlas, naming::Found},
    understand::{Cue, Kind, Value, utterance::Utterance},
};

const LONGEST_NAME: usize = 8;
/// A town with no guide this close to one with a guide is a part of it.
const BOROUGH_KM: f64 = 12.0;

pub(super) fn find(u: &Utterance<'_>, chosen: &[Mention], atlas: &Atlas) -> Vec<Mention> {
    let at = |i: usize| chosen.iter().filter(move |mention| mention.span.start == i && !mention.latent);
    // The "Rome" of "staying in Rome near Termini" only says which stay it is.
    let town_at = |i: usize| {
        at(i).find(|mention| match &mention.value {
            Value::Place(Found::Town(town)) => {
                town.station.is_none()
                    && (atlas.has_guide(town) || atlas.guides_within(BOROUGH_KM, town.at).next().is_none())
            }
            value => matches!(value, Value::Place(Found::Area(_) | Found::Namesakes(_))),
        })
    };
    let is_other_value = |i: usize| {
        use Kind::*;
        at(i).any(|mention| matches!(mention.kind(), Day | Month | Length | Money | Party | Time | PlanDay))
            || (town_at(i).is_some() && u.within(Cue::In, i.wrapping_sub(1)))
    };
    let is_part = |i: usize| {
        let is_inner_sign = u.is(i, |t| t.is_sign() && t.glued) && u.is(i + 1, |t| t.glued);
        (u.is(i, |t| !t.is_sign()) || is_inner_sign)
            && !is_other_value(i)
            && !u.within_any(&[Cue::Conjunction, Cue::But, Cue::Because, Cue::Polite], i)
    };
    let lodging = |after: usize| {
        let mut start = u.skip(Cue::LodgedGlue, u.skip_sign(":", after));
        if let Some(town) = town_at(start) {
            start = u.skip(Cue::LodgedGlue, u.skip_sign(",", town.span.end));
            (start > u.skip_sign(",", town.span.end)).then_some(())?;
        }
        let words = (start..start + LONGEST_NAME).take_while(|i| is_part(*i));
        let end = words.filter(|i| !u.is_function_word(*i) && !u.within(Cue::LodgedGlue, *i)).last()? + 1;
        let is_name = (start..end).any(|i| {
            u.tokens[i].is_word && (u.tokens[i].capitalised || !u.is_common(i) || u.within(Cue::LodgedSpot, i))
        });
        is_name.then(|| Mention::new(Value::Lodging(u.raw(start..end).to_owned()), start..end))
    };
    // "3 days in Berlin, hotel on Alexanderplatz"
    let items = u
        .hits(Cue::Lodging)
        .filter(|hit| matches!(u.word_before(hit.span.start), "," | ".") && u.within(Cue::LodgedGlue, hit.span.end));
    let leads = u.hits(Cue::Lodged).chain(items).map(|hit| hit.span.end).take(16).sorted();
    let mut found: Vec<Mention> = leads.filter_map(lodging).collect();
    found.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    found
}
