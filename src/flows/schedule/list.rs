//! From what the user said to the task list: the start, the day, and the times that were left unsaid.

use chrono::{DateTime, Days, Duration, NaiveDate, NaiveTime, TimeZone, Timelike};
use chrono_tz::Tz;

use super::{Schedule, Vehicle, Wanted};
use crate::travel::{
    day::{Category, GlobalInfo, PlanType, Priority, Request, Start, Task, TaskList, TimeWindow, USER_LOCATION},
    gazetteer,
};

const MORNING: u32 = 9 * 60;
/// A town this close to the user is where they are, not a trip.
pub(super) const LOCAL_KM: f64 = 12.0;
const ROUGH_LEG: u32 = 15;

impl Wanted {
    /// The first and last minute at which it can begin, if it is bound to a time.
    fn bounds(&self) -> Option<(u32, u32)> {
        self.earliest.map(|earliest| (earliest, self.latest.unwrap_or(1440))).or(self.task.meal_time)
    }
}

impl Schedule<'_> {
    /// The name of the start, and where it is.
    pub(super) fn start(&self) -> Option<(String, Start)> {
        let here = self.position.as_ref().map(|position| &position.start);
        let away =
            self.draft.wishes.town.as_ref().filter(|town| here.is_none_or(|here| here.at.km_to(town.at) > LOCAL_KM));
        let Some(town) = away else { return here.map(|here| (USER_LOCATION.to_owned(), here.clone())) };
        let airport =
            town.airports.first().and_then(|code| gazetteer::airport(code)).filter(|_| self.draft.wishes.from_airport);
        let of_guide = self
            .scene
            .atlas
            .guide(town)
            .and_then(|guide| guide.station.as_ref())
            .map(|station| (self.scene.words.fact(&station.name).to_owned(), station.at));
        let named = airport
            .map(|(name, at)| (name.to_owned(), at))
            .or(town.station.clone())
            .or(of_guide)
            .or_else(|| gazetteer::main_station(town));
        let (name, at) = named.unwrap_or_else(|| {
            (
                crate::language::say!(self.scene.words, "town-centre", town = self.scene.words.fact(&town.name))
                    .plain(),
                town.at,
            )
        });
        Some((name, Start { at, timezone: town.timezone }))
    }

    /// Today, unless what is wanted can no longer be done today.
    fn date(&self, now: DateTime<Tz>, is_trip: bool) -> NaiveDate {
        let (wishes, clock) = (&self.draft.wishes, now.num_seconds_from_midnight() / 60);
        let bounds = || wishes.tasks.iter().filter_map(Wanted::bounds);
        let missed = bounds()
            .map(|(_, last)| last)
            .chain(wishes.deadline)
            .chain(wishes.leave.map(|leave| leave + 30))
            .any(|last| last <= clock);
        let unbound =
            bounds().count() == 0 && wishes.deadline.is_none() && wishes.leave.is_none() && wishes.part_from.is_none();
        let too_late =
            missed || (unbound && clock >= 19 * 60) || (is_trip && wishes.leave.is_none() && clock >= 11 * 60);
        wishes.date.unwrap_or(now.date_naive() + Days::new(too_late.into()))
    }

    /// Late enough that nobody waits for hours, early enough for the first fixed time.
    fn leave(&self) -> u32 {
        let wishes = &self.draft.wishes;
        let flexible: u32 = wishes
            .tasks
            .iter()
            .filter(|wanted| wanted.bounds().is_none())
            .map(|wanted| wanted.task.service_duration_min + ROUGH_LEG)
            .sum();
        let first = wishes
            .tasks
            .iter()
            .filter_map(|wanted| Some((wanted.bounds()?.0.saturating_sub(30), wanted)))
            .min_by_key(|(from, _)| *from);
        let inferred = match first {
            Some((from, _)) if from <= MORNING => from,
            Some((from, wanted))
                if wanted.earliest.is_none()
                    && from < 12 * 60
                    && flexible <= 180
                    && wishes.deadline.is_none()
                    && wanted.task.after.is_empty() =>
            {
                from
            }
            Some((from, _)) => from.saturating_sub(flexible).clamp(MORNING, if flexible > 0 { 15 * 60 } else { 1440 }),
            None => wishes
                .deadline
                .map_or(MORNING, |deadline| deadline.saturating_sub(flexible + 30).clamp(7 * 60, MORNING)),
        };
        let due =
            wishes.tasks.iter().filter(|wanted| wanted.earliest.is_none()).filter_map(|wanted| wanted.latest).min();
        let inferred = due.map_or(inferred, |due| inferred.min(due.saturating_sub(45)));
        wishes.leave.unwrap_or(wishes.part_from.map_or(inferred, |from| inferred.max(from)) / 5 * 5)
    }

    pub(super) fn request(&self, start_location: String, start: Start) -> Request {
        let (wishes, now) = (&self.draft.wishes, self.scene.now.with_timezone(&start.timezone));
        let is_trip = start_location != USER_LOCATION;
        let date = self.date(now, is_trip);
        let time = |minutes: u32| {
            let local = date.and_time(NaiveTime::MIN) + Duration::minutes(minutes.into());
            // The hour that a change to summer time skips is taken as the next.
            let exact = [0, 1]
                .into_iter()
                .find_map(|hours| start.timezone.from_local_datetime(&(local + Duration::hours(hours))).earliest());
            exact.unwrap_or(now).fixed_offset()
        };
        let task = |wanted: &Wanted| Task {
            time_window: TimeWindow { earliest_time: wanted.earliest.map(time), latest_time: wanted.latest.map(time) },
            ..wanted.task.clone()
        };
        let mut tasks: Vec<Task> = wishes.tasks.iter().map(task).collect();
        let is_kind = |task: &Task, key: &str| {
            self.scene.atlas.errands.generic(&task.location_hint).is_some_and(|kind| kind.key == key)
        };
        let mut returns = wishes.returns.unwrap_or(is_trip || tasks.iter().any(|task| is_kind(task, "car_rental")));
        let mut margin = 0;
        if let Some((vehicle, departs)) = wishes.leaves_by.zip(wishes.deadline) {
            let (usual, kind) = if vehicle == Vehicle::Train {
                (self.rules.train_margin, "station")
            } else {
                (self.rules.flight_margin, "airport")
            };
            margin = wishes.margin.unwrap_or(usual);
            returns = is_trip && wishes.from_airport == (vehicle == Vehicle::Plane);
            let name = self.scene.atlas.errands.get(kind).map_or(kind, |kind| self.scene.words.fact(&kind.name));
            tasks.retain(|task| !is_kind(task, kind));
            let name = wishes.leaves_from.as_ref().map_or_else(|| name.to_owned(), |town| format!("{name} in {town}"));
            let arrive_by = departs.saturating_sub(margin);
            let last = Task {
                task_id: self.next_id(),
                category: Category::Logistics,
                description: name.clone(),
                location_hint: name,
                priority: Priority::High,
                service_duration_min: margin.clamp(1, 15),
                time_window: TimeWindow {
                    earliest_time: Some(time(arrive_by.saturating_sub(30))),
                    latest_time: Some(time(arrive_by)),
                },
                after: tasks.iter().map(|task| task.task_id).collect(),
                ..Task::default()
            };
            tasks.extend((!returns).then_some(last));
        }
        let global_info = GlobalInfo {
            language: self.scene.words.language,
            plan_type: if is_trip { PlanType::Trip } else { PlanType::Schedule },
            return_to_start: returns,
            start_location,
            departure_time: time(self.leave()).max(if date == now.date_naive() { now.fixed_offset() } else { time(0) }),
            deadline: wishes.deadline.map(time),
        };
        let mut list = TaskList { global_info, tasks };
        list.enforce(now, &self.scene.atlas.errands);
        let info = &mut list.global_info;
        info.deadline =
            info.deadline.or(wishes.lasts.map(|minutes| info.departure_time + Duration::minutes(minutes.into())));
        let (may_leave_later, leaves_at_once) =
            (wishes.leave.is_none() && wishes.lasts.is_none(), info.departure_time <= now + Duration::minutes(5));
        Request { list, start, mode: wishes.mode, margin, may_leave_later, leaves_at_once }
    }
}
