//! Reads the times that frame the day: setting off, being back, and a train or plane to catch.

use chrono::Timelike;
use itertools::Itertools;

use super::{Schedule, Vehicle, edits::Edit, slot};
use crate::{
    form::Reading,
    language::{Span, Taken, Utterance, clock},
    travel::mentions::{self, Found, Role},
};

/// "an hour later", "push it back half an hour", in minutes.
pub(super) fn shift_in(u: &Utterance<'_>, segment: &Span) -> Option<i32> {
    let (minutes, span) = clock::durations(u).into_iter().find(|(_, span)| segment.contains(&span.start))?;
    let moves = u.hits_in("edit", segment.clone()).any(|hit| hit.value == "move");
    let minutes = minutes.min(1440).cast_signed();
    if u.has_in("earlier", segment.clone()) {
        Some(-minutes)
    } else {
        (moves || u.at("later", span.end).is_some()).then_some(minutes)
    }
}

impl Schedule<'_> {
    /// "leaving in 30 minutes", "I have two hours", "start an hour later". False if the segment has none of them.
    fn read_lengths(&self, u: &Utterance<'_>, segment: &Span, reading: &mut Reading) -> bool {
        let Some((minutes, span)) = clock::durations(u).into_iter().find(|(_, span)| segment.contains(&span.start))
        else {
            return false;
        };
        let planned = self.draft.planned.as_ref().map(|(request, plan)| request.list.minutes(plan.departure(request)));
        match planned.zip(shift_in(u, segment)) {
            Some((leave, shift)) if !u.has_in("vehicle", segment.clone()) => {
                reading.propose(slot::LEAVE, (leave + shift).max(0))
            }
            // "back in 45 minutes"
            _ if u.before("in", span.start).is_some() && u.has_in("going_back", segment.clone()) => {
                reading.propose(slot::RETURNS, true);
                reading.propose(slot::EDIT, Edit::Lasts(minutes.clamp(15, 1440)))
            }
            _ if u.before("in", span.start).is_some() => {
                reading.propose(slot::LEAVE, self.local_now().num_seconds_from_midnight() / 60 + minutes.min(1440))
            }
            _ if u.has_in("have_time", segment.clone()) && u.at("margin", span.end).is_none() => {
                reading.propose(slot::EDIT, Edit::Lasts(minutes.clamp(15, 1440)))
            }
            _ => return false,
        }
        true
    }

    /// Reads a segment that is about the day and not about a task. False if it is a task's.
    pub(super) fn read_frame(
        &self,
        u: &Utterance<'_>,
        segment: &Span,
        has_task: bool,
        taken: &mut Taken,
        reading: &mut Reading,
    ) -> bool {
        if !has_task && self.read_lengths(u, segment, reading) {
            return true;
        }
        // "Leave home at 8" and "put the bank back" are no way back.
        let leaves_home = u.hits_in("set_off", segment.clone()).any(|hit| u.at("going_back", hit.span.end).is_some())
            || (has_task && u.has_in("edit", segment.clone()));
        let cue = |list: &str| {
            u.hits_in(list, segment.clone()).next().filter(|_| list != "going_back" || !leaves_home).cloned()
        };
        let times =
            clock::times(u, taken).into_iter().filter(|time| segment.contains(&(time.span.end - 1))).collect_vec();
        let now = self.local_now().num_seconds_from_midnight() / 60;
        let today = !reading.proposes(slot::DATE) && self.draft.wishes.date.is_none();
        let ending = |time: &clock::Time| {
            let minutes = time.not_before(
                self.draft.wishes.leave.unwrap_or(if today { now.min(12 * 60) } else { 0 }).max(9 * 60 + 30),
            );
            // "home by 1 am"
            if minutes < 4 * 60 { minutes + 1440 } else { minutes }
        };
        let mut whole = false;
        if let Some(part) = cue("day_part").filter(|part| {
            // "pharmacy and supermarket this evening"
            let closes_list = u.within("day_shift", part.span.start)
                && u.clauses(0..segment.end).len() == 1
                && !u.has_in("errand", part.span.end..u.len())
                && !u.has("evening_out");
            times.is_empty()
                && (!has_task
                    || ((segment.start == 0 || closes_list) && (self.draft.planned.is_none() || u.has("plan_day"))))
                && u.hits("day_part").map(|hit| hit.value).all_equal()
        }) {
            let (from, to) = part.value.split_once('-').unwrap_or_default();
            from.parse().into_iter().for_each(|from| reading.propose(slot::EDIT, Edit::PartOfDay(from)));
            to.parse::<u32>().into_iter().for_each(|to| reading.propose(slot::DEADLINE, to));
            taken.take(part.span);
        }
        if let Some((minutes, span)) = clock::durations(u)
            .into_iter()
            .find(|(_, span)| segment.contains(&span.start) && u.at("margin", span.end).is_some())
        {
            reading.propose(slot::EDIT, Edit::Margin(minutes.min(600)));
            taken.take(span);
            whole = times.is_empty();
        }
        let arrives = cue("arrives");
        if let Some((vehicle, time)) = cue("vehicle").zip(times.last()).filter(|_| arrives.is_none()) {
            reading.propose(slot::DEADLINE, ending(time));
            reading.propose(
                slot::EDIT,
                Edit::LeavesBy(if vehicle.value == "train" { Vehicle::Train } else { Vehicle::Plane }),
            );
            let from = mentions::find(u, taken, self.scene.atlas, false)
                .into_iter()
                .filter(|mention| segment.contains(&mention.span.start));
            let from = from
                .filter(|mention| mention.role == Role::From || u.before("place_suffix", mention.span.start).is_some());
            for town in
                from.filter_map(|mention| if let Found::Town(town) = mention.found { Some(town) } else { None }).take(1)
            {
                reading.propose(slot::EDIT, Edit::LeavesFrom(self.scene.words.fact(&town.name).to_owned()));
            }
            taken.take(vehicle.span.start.min(time.span.start)..segment.end);
            return !has_task
                || u.has_in("errand", segment.clone()) && !u.has_in("errand", segment.start..vehicle.span.start);
        }
        if let Some(back) = cue("going_back") {
            reading.propose(slot::RETURNS, back.value == "yes" && !u.has_in("negation", segment.clone()));
            whole |= back.value == "yes"
                && !u.hits_in("errand", segment.clone()).any(|hit| {
                    !u.within("going_back", hit.span.start) && hit.value != "hotel" && hit.value != "station"
                });
            taken.take(back.span);
        }
        if arrives.as_ref().is_some_and(|hit| hit.value == "plane") {
            reading.propose(slot::EDIT, Edit::FromAirport);
        }
        let is_free_from = cue("free_from").is_some();
        let sets_off = arrives.is_some() || cue("set_off").is_some() || is_free_from;
        // "between 9 and 12: bank, post office and pharmacy"
        let frames_list = times.len() == 2
            && u.has_in("between", segment.clone())
            && !u.has_in("errand", 0..times[1].span.end)
            && u.hits("errand").count() > 1;
        // "start from the hotel at 10"
        whole |= sets_off
            && u.has_in("errand", segment.clone())
            && u.hits_in("errand", segment.clone()).all(|hit| hit.value == "hotel" && hit.span.len() == 1);
        for (i, time) in times.iter().enumerate() {
            let closes = matches!(time.lead.as_deref(), Some("by" | "before"))
                || cue("going_back").is_some()
                || cue("finish").is_some()
                || i > 0;
            let closes = closes && !is_free_from;
            let about_the_day = !has_task
                || frames_list
                || whole
                || sets_off
                || cue("going_back").is_some()
                || (closes && segment.end == u.len() && u.within("named_time", time.span.end - 1));
            match (about_the_day, closes) {
                (false, _) => continue,
                (true, true) => reading.propose(slot::DEADLINE, ending(time)),
                (true, false) => reading.propose(slot::LEAVE, time.not_before(6 * 60)),
            }
            taken.take(time.span.clone());
            whole |= arrives.is_some() || !has_task;
        }
        whole
    }
}
