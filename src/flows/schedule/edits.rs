//! The changes to a day's tasks, whether read by rules or proposed by a model.

use chrono::Timelike;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Draft, Position, Schedule, Vehicle, Wanted};
use crate::{
    form::Problem,
    language::{clock, say},
    travel::{
        Point,
        day::{Category, Priority, Task, Whereabouts},
        gazetteer::key,
    },
    understand::{Backing, stated},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    /// Adds a task, or replaces the one with its id.
    Put(Wanted),
    Drop(u32),
    Raise(u32),
    /// The first task comes before the second.
    Order(u32, u32),
    PartOfDay(u32),
    LeavesBy(Vehicle),
    /// The town of that station or airport.
    LeavesFrom(String),
    Margin(u32),
    Lasts(u32),
    FromAirport,
    At(Point),
    Address(Whereabouts),
    StartOver,
    Finish,
}

fn text<'a>(task: &'a Value, field: &str) -> &'a str {
    task[field].as_str().unwrap_or_default().trim()
}

/// The clock time of `time`, or of a task list's `time_window.earliest_time`.
fn proposed_time(task: &Value) -> Option<u32> {
    let stamped = text(&task["time_window"], "earliest_time").get(11..16);
    clock::parse_hhmm(stamped.unwrap_or(text(task, "time")))
}

/// A search term may be inferred, but each task must echo a word of the message, and its time must be in it.
pub(super) fn are_backed(tasks: &[Value], backing: &Backing<'_>) -> bool {
    let is_backed = |task: &Value| {
        backing.has_a_word_of(&format!("{} {}", text(task, "description"), text(task, "location_hint")))
            && !text(task, "location_hint").is_empty()
            && proposed_time(task)
                .is_none_or(|at| stated!(backing.said, Time).any(|(time, _)| time.minutes % 720 == at % 720))
    };
    !tasks.is_empty() && tasks.iter().all(is_backed)
}

impl Schedule<'_> {
    pub(super) fn next_id(&self) -> u32 {
        self.draft.wishes.tasks.iter().map(|wanted| wanted.task.task_id).max().unwrap_or(0) + 1
    }

    pub(super) fn change(&mut self, change: Change) -> Result<(), Problem> {
        let (now, wishes) = (self.local_now(), &mut self.draft.wishes);
        let at = |id: u32| wishes.tasks.iter().position(|wanted| wanted.task.task_id == id);
        match change {
            Change::Put(wanted)
                if let Some(over) = wanted.latest.filter(|latest| {
                    wishes.date == Some(now.date_naive()) && latest + 15 < now.num_seconds_from_midnight() / 60
                }) =>
            {
                let text =
                    say!(self.scene.words, "time-is-past", time = clock::hhmm(over), name = wanted.task.description);
                return self
                    .change(Change::Put(Wanted { earliest: None, latest: None, ..wanted }))
                    .and(Err(text.into()));
            }
            Change::Put(wanted) => match at(wanted.task.task_id) {
                Some(at) => wishes.tasks[at] = wanted,
                None if wishes.tasks.len() < self.rules.most_tasks => wishes.tasks.push(wanted),
                None => return Err(say!(self.scene.words, "too-many-tasks", most = self.rules.most_tasks).into()),
            },
            Change::Drop(id) => {
                wishes.tasks.retain(|wanted| wanted.task.task_id != id);
                for wanted in wishes.tasks.iter_mut() {
                    wanted.task.after.retain(|other| *other != id);
                }
            }
            Change::Raise(id) => {
                for Wanted { task, earliest, latest } in &mut wishes.tasks {
                    let stays = task.category == Category::Logistics || (earliest.is_some() && latest.is_some());
                    task.priority = if task.task_id == id {
                        Priority::High
                    } else if stays {
                        task.priority
                    } else {
                        task.priority.min(Priority::Medium)
                    };
                }
            }
            Change::Order(first, second) => {
                if let Some((a, b)) = at(first).zip(at(second)).filter(|(a, b)| a != b) {
                    wishes.tasks[a].task.after.retain(|other| *other != second);
                    wishes.tasks[b].task.after.retain(|other| *other != first);
                    wishes.tasks[b].task.after.push(first);
                }
            }
            Change::PartOfDay(from) => {
                // "rather in the afternoon" outdates the morning's times.
                wishes.leave.take_if(|leave| leave.abs_diff(from + 60) > 3 * 60);
                wishes.deadline.take_if(|deadline| *deadline <= from);
                wishes.part_from = Some(from);
            }
            Change::LeavesBy(vehicle) => wishes.leaves_by = Some(vehicle),
            Change::LeavesFrom(town) => wishes.leaves_from = Some(town),
            Change::Lasts(minutes) => (wishes.lasts, wishes.deadline) = (Some(minutes), None),
            Change::Margin(minutes) => wishes.margin = Some(minutes),
            Change::FromAirport => wishes.from_airport = true,
            Change::At(point) => {
                (*self.position, self.draft.address) = (Some(Position::new(point, self.scene.now)), None)
            }
            Change::Address(address) => self.draft.address = Some(address),
            Change::StartOver => *self.draft = Draft::default(),
            Change::Finish => self.draft.finished = true,
        }
        Ok(())
    }

    /// A model's tasks add to what the rules read, and give a search term to what the rules could not place.
    pub(super) fn take_proposed(&mut self, tasks: &[Value]) -> Result<(), Problem> {
        for proposed in tasks {
            let (hint, description): (String, String) = (
                text(proposed, "location_hint").chars().take(80).collect(),
                text(proposed, "description").chars().take(80).collect(),
            );
            let kind = self.scene.atlas.errands.generic(&hint);
            let same = |task: &Task| {
                key(&task.location_hint) == key(&hint)
                    || kind
                        .zip(self.scene.atlas.errands.generic(&task.location_hint))
                        .is_some_and(|(a, b)| a.key == b.key)
            };
            let vague =
                |task: &Task| task.category == Category::Other && key(&description).contains(&key(&task.location_hint));
            let known =
                self.draft.wishes.tasks.iter().find(|wanted| same(&wanted.task) || vague(&wanted.task)).cloned();
            let named = |field| json!(text(proposed, field).to_uppercase());
            let category = kind
                .map_or_else(|| serde_json::from_value(named("category")).unwrap_or_default(), |kind| kind.category);
            let service_duration_min =
                category.usual(proposed["service_duration_min"].as_u64().unwrap_or(0).min(1440) as u32);
            let time = proposed_time(proposed);
            let wanted = match known {
                Some(known) if same(&known.task) => continue,
                Some(known) => {
                    Wanted { task: Task { location_hint: hint, category, service_duration_min, ..known.task }, ..known }
                }
                None => {
                    let priority = serde_json::from_value(named("priority")).unwrap_or_default();
                    let task = Task {
                        task_id: self.next_id(),
                        category,
                        description,
                        location_hint: hint,
                        priority,
                        service_duration_min,
                        ..Task::default()
                    };
                    Wanted { task, earliest: time, latest: time }
                }
            };
            self.change(Change::Put(wanted))?;
        }
        Ok(())
    }
}
