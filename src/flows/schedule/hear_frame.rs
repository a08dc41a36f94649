//! The times that frame the day: setting off, being back, and a train or plane to catch.

use chrono::Timelike;
use itertools::Itertools;

use super::{Change, Edit, Schedule, Vehicle, slot};
use crate::{
    form::Reading,
    travel::naming::Found,
    understand::{Fact, Facts, Kind, Role, Time, Value, Wish, stated},
};

/// "an hour later", "push it back half an hour", in minutes.
pub(super) fn shift_in(run: &[Fact]) -> Option<i32> {
    let minutes =
        stated!(run, Duration).find(|(_, fact)| !fact.is(Role::Margin) || !run.has_any(&[Wish::Train, Wish::Plane]))?.0;
    let minutes = minutes.min(&1440).cast_signed();
    if run.has(Wish::Earlier) { Some(-minutes) } else { run.has_any(&[Wish::Move, Wish::Later]).then_some(minutes) }
}

/// One run of a message, while the day's frame is taken from it.
pub(super) struct Frame<'a> {
    pub run: &'a [Fact],
    pub message: &'a [Fact],
    pub has_task: bool,
}

impl Frame<'_> {
    /// "Leave home at 8" and "put the bank back" are no way back.
    fn goes_back(&self) -> bool {
        self.run.has(Wish::GoBack) && !(self.has_task && self.run.has_any(&[Wish::Add, Wish::Move]))
    }

    fn errands(&self) -> impl Iterator<Item = &str> {
        let is_way_back = |fact: &Fact| self.run.find(Wish::GoBack).is_some_and(|back| back.overlaps(fact));
        stated!(self.run, Errand).filter(move |(_, fact)| !is_way_back(fact)).map(|(errand, _)| errand.key.as_str())
    }
}

impl Schedule<'_> {
    fn minute_now(&self) -> u32 {
        self.local_now().num_seconds_from_midnight() / 60
    }

    /// Takes what a run says about the day. The facts that are left for its tasks; none if it is only about the day.
    pub(super) fn hear_frame(&self, frame: &Frame<'_>, reading: &mut Reading) -> Vec<Fact> {
        let run = frame.run;
        if !frame.has_task && self.hear_lengths(run, reading) {
            return Vec::new();
        }
        let mut rest = run.to_vec();
        if self.hear_day_part(frame, reading) {
            rest.retain(|fact| fact.value.kind() != Kind::DayPart);
        }
        if let Some((minutes, _)) = stated!(run, Duration).find(|(_, fact)| {
            fact.is(Role::Margin)
                && !(frame.has_task
                    && run.has(Wish::Earlier)
                    && !run.has_any(&[Wish::Train, Wish::Plane])
                    && self.draft.wishes.leaves_by.is_none())
        }) {
            reading.propose(Edit::Change(Change::Margin(*minutes.min(&600))));
            rest.retain(|fact| fact.value.kind() != Kind::Duration && run.names(&[Kind::Time]));
        }
        let arrives = run.has_any(&[Wish::Lands, Wish::Arrives]);
        let vehicle = run.find(Wish::Train).or(run.find(Wish::Plane)).filter(|_| !arrives);
        if let Some((vehicle, (time, _))) = vehicle.zip(stated!(run, Time).last()) {
            self.hear_vehicle(run, vehicle, time, reading);
            rest.retain(|fact| fact.precedes(vehicle) && matches!(fact.value.kind(), Kind::Errand | Kind::Sight));
            return rest;
        }
        if frame.goes_back() || run.has(Wish::NoWayBack) || run.refuses(Wish::GoBack) {
            reading.propose(Edit::ReturnToStart(Some(frame.goes_back())));
        }
        // Checking out is when the day begins, and no stop on it.
        if let Some((time, _)) = stated!(run, Time).next()
            && run.has(Wish::CheckOut)
        {
            reading.propose(Edit::DepartureTime(Some(time.not_before(6 * 60))));
            return Vec::new();
        }
        if run.has(Wish::Lands) {
            reading.propose(Edit::Change(Change::FromAirport));
        }
        let sets_off = arrives || run.has_any(&[Wish::SetOff, Wish::FreeFrom]);
        // "back to the hotel", "start from the hotel at 10"
        let is_whole = (frame.goes_back() && frame.errands().all(|key| matches!(key, "hotel" | "station")))
            || (sets_off && frame.errands().all_equal_value() == Ok("hotel") && !run.has(Wish::NoWayBack));
        let frames = self.hear_times(frame, is_whole || sets_off || frame.goes_back(), reading);
        if frames {
            rest.retain(|fact| fact.value.kind() != Kind::Time);
        }
        if is_whole || (frames && (arrives || !frame.has_task)) { Vec::new() } else { rest }
    }

    /// "leaving in 30 minutes", "I have two hours", "start an hour later". False if the run has none of them.
    fn hear_lengths(&self, run: &[Fact], reading: &mut Reading) -> bool {
        let Some((&minutes, fact)) = stated!(run, Duration).next() else { return false };
        let planned = self.draft.planned.as_ref().map(|(request, plan)| request.list.minutes(plan.departure(request)));
        let lasts = Edit::Change(Change::Lasts(minutes.clamp(15, 1440)));
        match planned.zip(shift_in(run)) {
            Some((leave, shift)) if !run.has_any(&[Wish::Train, Wish::Plane]) => {
                reading.propose(Edit::DepartureTime(Some((leave + shift).max(0).cast_unsigned())));
            }
            // "back in 45 minutes"
            _ if fact.is(Role::Within) && run.has(Wish::GoBack) => {
                reading.propose(Edit::ReturnToStart(Some(true)));
                reading.propose(lasts);
            }
            _ if fact.is(Role::Within) => {
                reading.propose(Edit::DepartureTime(Some(self.minute_now() + minutes.min(1440))))
            }
            _ if run.has(Wish::HaveTime) && !fact.is(Role::Margin) => reading.propose(lasts),
            _ => return false,
        }
        true
    }

    /// A part of the day that opens or closes the list holds for all of it.
    fn hear_day_part(&self, Frame { run, message, has_task }: &Frame<'_>, reading: &mut Reading) -> bool {
        let Some((part, fact)) = stated!(run, DayPart).next() else { return false };
        let is_thing = |other: &&Fact| matches!(other.value.kind(), Kind::Errand | Kind::Sight);
        let opens = !message.iter().filter(is_thing).any(|thing| thing.part < fact.part);
        // "pharmacy and supermarket this evening"
        let closes = stated!(run, Day).any(|(_, day)| day.overlaps(fact))
            && !message.iter().filter(is_thing).any(|thing| fact.precedes(thing))
            && !message.has(Wish::EveningOut);
        let is_new = self.draft.planned.is_none() || message.has(Wish::NewDay);
        let is_only = stated!(message, DayPart).map(|(part, _)| part).all_equal();
        let frames = !run.names(&[Kind::Time]) && is_only && (!has_task || ((opens || closes) && is_new));
        if frames {
            reading.propose(Edit::Change(Change::PartOfDay(part.from)));
            if part.until.is_some() {
                reading.propose(Edit::Deadline(part.until));
            }
        }
        frames
    }

    fn hear_vehicle(&self, run: &[Fact], vehicle: &Fact, time: &Time, reading: &mut Reading) {
        reading.propose(Edit::Deadline(Some(self.ending(time, reading))));
        reading.propose(Edit::Change(Change::LeavesBy(if vehicle.is_wish(Wish::Train) {
            Vehicle::Train
        } else {
            Vehicle::Plane
        })));
        if let Some(Value::Place(Found::Town(town))) =
            stated!(run, Place).find(|(_, fact)| fact.is(Role::From)).map(|(_, fact)| &fact.value)
        {
            reading.propose(Edit::Change(Change::LeavesFrom(self.scene.words.fact(&town.name).to_owned())));
        }
    }

    /// A time as the end of the day: "by six" is in the evening, and "by 1 am" in the night after.
    fn ending(&self, time: &Time, reading: &Reading) -> u32 {
        let is_today = !reading.proposes(slot::DATE) && self.draft.wishes.date.is_none();
        let begins = self.draft.wishes.leave.unwrap_or(if is_today { self.minute_now().min(12 * 60) } else { 0 });
        let minutes = time.not_before(begins.max(9 * 60 + 30));
        if minutes < 4 * 60 { minutes + 1440 } else { minutes }
    }

    /// True if the run's times are the day's, not a task's.
    fn hear_times(&self, frame: &Frame<'_>, is_about_day: bool, reading: &mut Reading) -> bool {
        let (run, times) = (frame.run, stated!(frame.run, Time).collect_vec());
        // "between 9 and 12: bank, post office and pharmacy"
        let frames_list = times.len() == 2
            && run.has(Wish::Between)
            && stated!(frame.message, Errand).count() > 1
            && stated!(frame.message, Errand).all(|(_, errand)| times[1].1.precedes(errand));
        // "bank and pharmacy before lunchtime"
        let closes_list = matches!(times[..], [(_, time)] if time.is(Role::Until) && frame.message.iter().all(|other| !time.precedes(other)));
        if times.is_empty() || (frame.has_task && !is_about_day && !frames_list && !closes_list) {
            return false;
        }
        for (number, (time, fact)) in times.into_iter().enumerate() {
            let ends = fact.is(Role::Before) || frame.goes_back() || run.has(Wish::Finish) || number > 0;
            if ends && !run.has(Wish::FreeFrom) {
                reading.propose(Edit::Deadline(Some(self.ending(time, reading))));
            } else {
                reading.propose(Edit::DepartureTime(Some(time.not_before(6 * 60))));
            }
        }
        true
    }
}
