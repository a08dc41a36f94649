//! The task list. Rules, a model or a file may draft it; `enforce` then holds it to the same rules.

use chrono::{DateTime, Datelike, Duration, DurationRound, TimeZone, Timelike};
use chrono_tz::Tz;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Errands, Time};
use crate::{
    language::Language,
    travel::{gazetteer::key, hours::Daily},
};

pub const USER_LOCATION: &str = "USER LOCATION";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskList {
    pub global_info: GlobalInfo,
    pub tasks: Vec<Task>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GlobalInfo {
    #[serde(deserialize_with = "any_language")]
    pub language: Language,
    pub plan_type: PlanType,
    pub return_to_start: bool,
    pub start_location: String,
    pub departure_time: Time,
    pub deadline: Option<Time>,
}

fn any_language<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Language, D::Error> {
    Ok(Language::from_code(&String::deserialize(deserializer)?).unwrap_or(Language::English))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum PlanType {
    Schedule,
    Trip,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub task_id: u32,
    pub category: Category,
    pub description: String,
    pub location_hint: String,
    pub priority: Priority,
    pub service_duration_min: u32,
    pub time_window: TimeWindow,
    /// The tasks that come before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<u32>,
    /// When it may begin by the nature of the thing, as against by the user's word.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub meal_time: Option<(u32, u32)>,
    /// The branches that the user has turned down.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub not_at: Vec<crate::travel::Point>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE", from = "String")]
pub enum Category {
    Logistics,
    Errand,
    Shopping,
    Meal,
    Leisure,
    #[default]
    Other,
}

/// However it is typed: "Meal", " ERRAND.".
impl From<String> for Category {
    fn from(name: String) -> Self {
        match key(&name).as_str() {
            "logistics" => Self::Logistics,
            "errand" => Self::Errand,
            "shopping" => Self::Shopping,
            "meal" => Self::Meal,
            "leisure" => Self::Leisure,
            _ => Self::Other,
        }
    }
}

impl Category {
    /// The minutes that a task takes unless the user states them.
    pub fn usual(self, minutes: u32) -> u32 {
        match self {
            Self::Logistics | Self::Errand => minutes.clamp(15, 30),
            Self::Shopping => minutes.clamp(45, 60),
            Self::Meal => minutes.clamp(60, 90),
            Self::Leisure => minutes.clamp(45, 90),
            Self::Other => 60,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Priority {
    #[serde(alias = "low")]
    Low,
    #[default]
    #[serde(alias = "medium")]
    Medium,
    #[serde(alias = "high")]
    High,
}

/// Bounds the arrival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TimeWindow {
    pub earliest_time: Option<Time>,
    pub latest_time: Option<Time>,
}

impl Task {
    pub fn is_fixed(&self) -> bool {
        let TimeWindow { earliest_time, latest_time } = self.time_window;
        earliest_time.zip(latest_time).is_some_and(|(earliest, latest)| latest - earliest <= Duration::minutes(30))
    }
}

impl TaskList {
    /// Reads the JSON, also between `@@@@@` lines after some prose. The error names the field.
    /// Beside the list, the paths of the keys that it does not know.
    pub fn parse(text: &str) -> Result<(Self, Vec<String>), String> {
        let json = text.split("@@@@@").nth(1).unwrap_or(text).trim().trim_start_matches("```json").trim_matches('`');
        let (mut json, mut unknown) = (serde_json::Deserializer::from_str(json), Vec::new());
        let mut note = |path: serde_ignored::Path<'_>| unknown.push(path.to_string());
        let list = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(&mut json, &mut note));
        list.map(|list| (list, unknown)).map_err(|error| match error.path().to_string().as_str() {
            "." | "?" => error.inner().to_string(),
            path if (path.ends_with("_time") || path.ends_with("deadline")) && error.inner().is_data() => {
                format!("`{path}` must be a time such as 2027-03-02T09:00:00+01:00")
            }
            path => format!("`{path}`: {}", error.inner()).replace("u32", "a whole number from 0 up"),
        })
    }

    /// What cannot be mended. The error names the field.
    pub fn check(&self, most_tasks: usize) -> Result<(), String> {
        if self.tasks.len() > most_tasks || !self.tasks.iter().map(|task| task.task_id).all_unique() {
            return Err(format!("`tasks` may have at most {most_tasks} entries, each with a `task_id` of its own"));
        }
        let windows = self.tasks.iter().flat_map(|task| [task.time_window.earliest_time, task.time_window.latest_time]);
        let mut times = windows.chain([Some(self.global_info.departure_time), self.global_info.deadline]).flatten();
        if let Some(time) = times.find(|time| !(1970..2200).contains(&time.year())) {
            return Err(format!("the year of {time} must be from 1970 to 2199"));
        }
        if self.global_info.deadline.is_some_and(|deadline| deadline <= self.global_info.departure_time) {
            return Err("`global_info.deadline` must be after `departure_time`".into());
        }
        for (i, task) in self.tasks.iter().enumerate() {
            if task.service_duration_min > 1440 {
                return Err(format!("`tasks[{i}].service_duration_min` must be at most 1440"));
            }
            if task
                .time_window
                .earliest_time
                .zip(task.time_window.latest_time)
                .is_some_and(|(earliest, latest)| earliest > latest)
            {
                return Err(format!("`tasks[{i}].time_window`: `earliest_time` must be before `latest_time`"));
            }
        }
        Ok(())
    }

    /// `now` is in the time zone of the place.
    pub fn enforce(&mut self, now: DateTime<Tz>, errands: &Errands) {
        let info = &mut self.global_info;
        if info.plan_type == PlanType::Schedule || info.start_location == USER_LOCATION {
            info.plan_type = PlanType::Schedule;
            USER_LOCATION.clone_into(&mut info.start_location);
        }
        // A day that is over moves, whole, to the next on which its clock times lie ahead.
        let zone = now.timezone();
        let ends = info.deadline.unwrap_or(info.departure_time + Duration::hours(3));
        let behind = if ends <= now { (now.fixed_offset() - info.departure_time).num_days() + 1 } else { 0 };
        let place = |time: Time| {
            let local = time.with_timezone(&zone).naive_local() + Duration::days(behind);
            zone.from_local_datetime(&local).earliest().map_or(time, |time| time.fixed_offset())
        };
        let soonest = now.duration_round_up(Duration::minutes(5)).unwrap_or(now).fixed_offset();
        info.departure_time = place(info.departure_time).max(soonest);
        info.deadline = info.deadline.map(place);
        let start = key(&info.start_location);
        let is_start = |task: &Task| {
            [start.as_str(), "userlocation", "home", "zuhause"].contains(&key(&task.location_hint).as_str())
        };
        let goes_back = self.tasks.last().is_some_and(|task| is_start(task) && self.tasks.len() > 1);
        self.tasks.retain(|task| !is_start(task));
        info.return_to_start |= goes_back;
        for task in &mut self.tasks {
            let window = &mut task.time_window;
            (window.earliest_time, window.latest_time) =
                (window.earliest_time.map(place), window.latest_time.map(place));
            if window.earliest_time.is_some() && window.earliest_time == window.latest_time {
                window.latest_time = window.earliest_time.map(|time| time + Duration::minutes(15));
            }
            if task.service_duration_min == 0 {
                task.service_duration_min = task.category.usual(0);
            }
            if task.is_fixed() {
                task.priority = Priority::High;
            }
            if task.category == Category::Meal && task.meal_time.is_none() {
                let named = task
                    .description
                    .split_whitespace()
                    .chain([task.location_hint.as_str()])
                    .find_map(|word| errands.generic(word)?.meal_time.as_ref());
                task.meal_time = named.and_then(|Daily(times)| times.first().copied());
            }
        }
        self.limit_high_priorities();
    }

    /// Of five tasks at most three are high, unless they are fixed. Logistics are lowered last.
    fn limit_high_priorities(&mut self) {
        let allowed = (self.tasks.len() * 3 / 5).max(3);
        let high = self.tasks.iter().filter(|task| task.priority == Priority::High).count();
        let flexible = self.tasks.iter_mut().rev().filter(|task| task.priority == Priority::High && !task.is_fixed());
        for task in
            flexible.sorted_by_key(|task| task.category == Category::Logistics).take(high.saturating_sub(allowed))
        {
            task.priority = Priority::Medium;
        }
    }

    /// A time as minutes since the midnight before the departure.
    pub fn minutes(&self, time: Time) -> i32 {
        let departure = self.global_info.departure_time;
        ((time - departure).num_minutes() + i64::from(departure.num_seconds_from_midnight() / 60)).clamp(-1, 2880)
            as i32
    }

    pub fn time(&self, minutes: i32) -> Time {
        let departure = self.global_info.departure_time;
        departure + Duration::minutes((minutes - self.minutes(departure)).into())
    }

    pub fn task(&self, id: u32) -> Option<&Task> {
        self.tasks.iter().find(|task| task.task_id == id)
    }
}
