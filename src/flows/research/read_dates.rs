//! Reads when a search is for: which day is the departure, which the return, and for how many nights.

use chrono::Datelike;
use itertools::Itertools;

use super::{Research, slot};
use crate::{
    flows::places::anchor_of_return,
    form::Reading,
    language::{
        Taken, Utterance,
        dates::{self, Day},
    },
    travel::search::Capability,
};

impl Research<'_> {
    pub(super) fn read_dates(&self, u: &Utterance<'_>, asked: &str, taken: &mut Taken, reading: &mut Reading) {
        let today = self.scene.today();
        if let Some(hit) = u.hits("one_way").next() {
            reading.propose(slot::ONE_WAY, !u.is_negated(hit.span.start) && hit.value == "yes");
            // "Hin- und Rückflug" asks for a flight too.
            let says_more = |i: &usize| hit.value == "no" && u.within("capability", *i);
            hit.span.clone().filter(|i| !says_more(i)).for_each(|i| taken.take(i..i + 1));
        }
        if let Some((hit, back)) = u.hits("day_more").next().zip(self.draft.back) {
            taken.take(hit.span.clone());
            return reading
                .propose(slot::RETURN, back + chrono::Duration::days(if hit.value == "more" { 1 } else { -1 }));
        }
        let mut found = dates::find(u, taken, today);
        if found.is_empty() && u.has("soonest") {
            reading.propose(slot::DEPART, today);
        }
        found.iter().for_each(|mention| taken.take(mention.span.clone()));
        found.retain(|mention| !u.is_negated(mention.span.start));
        // One leaves a hotel at the end, and home at the start.
        let is_a_stay = !self.draft.travels() && u.hits("capability").all(|hit| hit.value == "hotels");
        let is_a_stay = is_a_stay && (self.draft.wants(Capability::Hotels) || u.has("capability"));
        let starts = [0].into_iter().chain(found.iter().map(|mention| mention.span.end));
        let cues = found.iter().zip(starts).map(|(mention, since)| {
            let clause = u.clause_at(mention.span.start);
            let before = u
                .hits_in("return_lead", since.max(clause.start).min(mention.span.start)..mention.span.start)
                .filter(|hit| !u.within("one_way", hit.span.start))
                .last();
            let after = u.at("return_lead", mention.span.end).filter(|hit| hit.span.end + 1 >= clause.end);
            before.or(after).map(|hit| {
                hit.value == "back"
                    || (hit.value == "leave" && is_a_stay && (self.draft.depart.is_some() || found.len() == 2))
            })
        });
        let mut cues = cues.collect_vec();
        // Of "Freitag bis Sonntag", only one is the return.
        if let [first @ Some(true), None | Some(true)] = &mut cues[..] {
            *first = None;
        }
        let returns = |i: usize| match (cues[i], found.len()) {
            (Some(true), _) => true,
            (cue, 1) => {
                (asked == slot::RETURN && (cue.is_none() || !u.has("rather")))
                    || (matches!(found[0].day, Day::Later(0..)) && asked != "results")
            }
            _ => i > 0 && cues[0] != Some(true),
        };
        let mut depart = self.draft.depart;
        if let Some(i) = (0..found.len()).find(|i| !returns(*i)) {
            let from = match (found[i].day, self.draft.month.filter(|_| depart.is_none())) {
                (Day::Later(_), _) => depart,
                // "Saturday instead" is the one nearest to the day so far.
                (Day::Weekday(_), _) if asked == "results" && !u.has("which_weekday") && !u.has("capability") => {
                    depart.map(|depart| (depart - chrono::Days::new(4)).max(today))
                }
                (Day::Calendar(dates::Written { month: None, .. }), month @ Some(_)) => {
                    dates::Written { day: 1, month, ..Default::default() }
                        .next(today)
                        .filter(|first| (*first - today).num_days() < 335)
                }
                _ => None,
            };
            let from = from.unwrap_or(today);
            depart = self.scene.propose_day(reading, slot::DEPART, found[i].day, from);
            // "a week later" moves the whole trip.
            if let (Day::Later(_), Some(back), 1) =
                (found[i].day, self.draft.back.filter(|_| self.draft.nights.is_none()), found.len())
            {
                self.scene.propose_day(reading, slot::RETURN, found[i].day, back);
            }
        }
        if let Some((month, _, span)) =
            dates::months(u, taken).into_iter().next().filter(|_| depart.is_none() || found.is_empty())
        {
            taken.take(span);
            self.propose_month(reading, month);
        }
        // "returning in the evening"
        let is_back_by_night = u
            .hits("return_lead")
            .any(|hit| hit.value == "back" && u.has_in("day_part", hit.span.end..u.len().min(hit.span.end + 3)));
        if let Some(depart) = depart.filter(|_| is_back_by_night && !(0..found.len()).any(returns)) {
            reading.propose(slot::RETURN, depart);
        }
        if let Some(i) = (0..found.len()).find(|i| returns(*i)) {
            match (found[i].day, depart) {
                (Day::Later(days @ 1..), _) if self.draft.back.is_none() => reading.propose(slot::NIGHTS, days),
                (day @ Day::Later(_), _) if let Some(back) = self.draft.back => {
                    self.scene.propose_day(reading, slot::RETURN, day, back);
                }
                // "in a week", to "when do you return?", counts from the departure.
                (Day::Fixed(day), Some(depart))
                    if day < depart && day > today && u.at("in", found[i].span.start).is_some() =>
                {
                    reading.propose(slot::NIGHTS, (day - today).num_days())
                }
                (day, depart) => drop(self.scene.propose_day(
                    reading,
                    slot::RETURN,
                    day,
                    depart.map_or(today, |depart| anchor_of_return(day, depart, today)),
                )),
            }
        } else if let Some(length) = dates::length(u, taken).filter(|length| {
            u.at("named_length", length.span.start).is_none() || asked == slot::RETURN || u.has("weekend")
        }) {
            taken.take(length.span);
            // From Saturday, a weekend is one night.
            reading.propose(
                slot::NIGHTS,
                if u.has("weekend") && length.count == 2 && !length.in_nights { 1 } else { length.count },
            );
        } else if let Some((nights, _)) =
            u.number(0).filter(|_| asked == slot::RETURN && u.word_count() == 1 && self.draft.wants(Capability::Hotels))
        {
            reading.propose(slot::NIGHTS, nights);
        }
    }

    /// A month alone moves the days so far into it.
    fn propose_month(&self, reading: &mut Reading, month: u32) {
        let Some(old) = self.draft.depart else { return reading.propose(slot::MONTH, month) };
        let day = Day::Calendar(dates::Written { day: old.day(), month: Some(month), ..Default::default() });
        if let Some((new, back)) =
            self.scene.propose_day(reading, slot::DEPART, day, self.scene.today()).zip(self.draft.back)
        {
            reading.propose(slot::RETURN, back + (new - old));
        }
    }
}
