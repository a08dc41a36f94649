//! One day of errands or a day trip: from a request to a task list, and from the route to a reply.

mod edits;
mod hear;
mod hear_frame;
mod hear_tasks;
mod list;
mod present;
mod things;

pub use present::{describe, result};

use chrono::{DateTime, Duration, NaiveDate, Utc};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::edits::Change;
use super::{Scene, places::Where};
use crate::{
    documents::calendar::Series,
    form::{Choice, Field, Flow, Kind, Next, Problem, Proposal, Question, Reading, Slots, put},
    language::{clock::hhmm, say},
    message::{Buttons, Reply, Rich},
    travel::{
        self, Mode, Place, Point,
        day::{Plan, Request, Start, Task, Whereabouts},
    },
    understand::{Backing, Focus, Said},
};

mod slot {
    pub const TASKS: &str = "tasks";
    pub const DATE: &str = "date";
    pub const TOWN: &str = "town";
    pub const LEAVE: &str = "departure_time";
    pub const DEADLINE: &str = "deadline";
    pub const RETURNS: &str = "return_to_start";
    pub const MODE: &str = "mode";

    // Questions that ask for no one slot.
    pub const LOCATION: &str = "location";
    pub const REFINEMENT: &str = "refinement";
}

/// Clock times are minutes since midnight.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Edit {
    /// As a model proposes them. None removes all.
    Tasks(Option<Vec<Value>>),
    Date(Option<NaiveDate>),
    Town(Option<Where>),
    DepartureTime(Option<u32>),
    Deadline(Option<u32>),
    ReturnToStart(Option<bool>),
    Mode(Option<Mode>),
    #[serde(rename = "edit")]
    Change(Change),
}

/// Where a user last said they were.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Position {
    pub start: Start,
    pub since: DateTime<Utc>,
}

impl Position {
    pub fn new(at: Point, now: DateTime<chrono_tz::Tz>) -> Self {
        Self { start: Start { at, timezone: at.timezone().unwrap_or(now.timezone()) }, since: now.to_utc() }
    }

    pub fn expires(&self) -> DateTime<Utc> {
        self.since + Duration::hours(12)
    }
}

/// A task as the user put it. Its times are clock times, since the day and the time zone may come later.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Wanted {
    task: Task,
    earliest: Option<u32>,
    latest: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Vehicle {
    Train,
    Plane,
}

/// What the user has said about the day. Clock times are minutes since midnight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Wishes {
    tasks: Vec<Wanted>,
    date: Option<NaiveDate>,
    town: Option<Place>,
    from_airport: bool,
    leave: Option<u32>,
    /// The start of "the afternoon", as against a stated time.
    part_from: Option<u32>,
    deadline: Option<u32>,
    /// The deadline is this vehicle's departure.
    leaves_by: Option<Vehicle>,
    leaves_from: Option<String>,
    /// The minutes that there are, if no deadline is given.
    lasts: Option<u32>,
    margin: Option<u32>,
    returns: Option<bool>,
    mode: Mode,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    wishes: Wishes,
    /// A typed address that is to be looked up.
    address: Option<Whereabouts>,
    /// The wishes and the start of the last request.
    requested: Option<(Wishes, Start)>,
    /// The wishes of the request before that.
    earlier: Option<Wishes>,
    pending: Option<travel::Request>,
    planned: Option<(Request, Plan)>,
    calendar: Series,
    finished: bool,
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub most_tasks: usize,
    pub train_margin: u32,
    pub flight_margin: u32,
}

pub struct Schedule<'a> {
    pub draft: &'a mut Draft,
    pub scene: Scene<'a>,
    pub rules: Rules,
    pub position: &'a mut Option<Position>,
    pub job: &'a mut Option<travel::Request>,
}

impl Flow for Schedule<'_> {
    fn fields(&self) -> Vec<Field> {
        let choice = |values: &[&str]| json!({"type": "string", "enum": values});
        let tasks = json!({"type": ["array", "null"], "items": {
            "type": "object", "additionalProperties": false,
            "required": ["description", "location_hint", "category", "priority", "service_duration_min", "time"],
            "properties": {
                "description": {"type": "string"},
                "location_hint": {"type": "string"},
                "category": choice(&["logistics", "errand", "shopping", "meal", "leisure", "other"]),
                "priority": choice(&["high", "medium", "low"]),
                "service_duration_min": {"type": "integer"},
                "time": {"type": ["string", "null"]},
            },
        }});
        vec![
            Field {
                grows: true,
                ..Field::new(
                    slot::TASKS,
                    Kind::Own(tasks),
                    "each new task in the message; `time` is HH:MM, only for a fixed appointment",
                )
            },
            Field::new(slot::DATE, Kind::Date, "the day, YYYY-MM-DD"),
        ]
    }

    fn focus(&self, asked: Option<&str>) -> Focus {
        self.focus_on(asked)
    }

    fn hear(&self, said: &Said, asked: Option<&str>) -> Reading {
        self.edits_for(said, asked)
    }

    fn answer(&self, about: &Said, _: Option<&str>) -> Option<Rich> {
        self.answer_on_plan(about)
    }

    fn set(&mut self, proposal: &Proposal) -> Result<(), Problem> {
        let (wishes, within_day) = (&mut self.draft.wishes, |minutes: u32| minutes.min(28 * 60));
        let backwards = || Err(say!(self.scene.words, "day-ends-before-start").into());
        match proposal.edit() {
            Some(Edit::Date(day)) => wishes.date = self.scene.checked_day(day)?,
            Some(Edit::Town(town)) => wishes.town = self.scene.checked_place(town, Edit::Town)?,
            Some(Edit::DepartureTime(Some(leave))) if wishes.deadline.is_some_and(|deadline| leave >= deadline) => {
                return backwards();
            }
            Some(Edit::Deadline(deadline @ Some(_))) if deadline <= wishes.leave => return backwards(),
            Some(Edit::DepartureTime(leave)) => wishes.leave = leave.map(within_day),
            Some(Edit::Deadline(deadline)) => {
                (wishes.deadline, wishes.leaves_by) =
                    (deadline.map(within_day), wishes.leaves_by.filter(|_| deadline.is_some()));
            }
            Some(Edit::ReturnToStart(returns)) => wishes.returns = returns,
            Some(Edit::Mode(mode)) => wishes.mode = mode.unwrap_or_default(),
            Some(Edit::Tasks(None)) => wishes.tasks.clear(),
            Some(Edit::Tasks(Some(tasks))) => return self.take_proposed(&tasks),
            Some(Edit::Change(change)) => return self.change(change),
            None => {}
        }
        Ok(())
    }

    fn backed(&self, _: &str, value: &Value, backing: &Backing<'_>) -> Option<Proposal> {
        let tasks = value.as_array().filter(|tasks| edits::are_backed(tasks, backing))?;
        Some(Proposal::of(Edit::Tasks(Some(tasks.clone()))))
    }

    fn slots(&self) -> Slots {
        let (wishes, mut slots) = (&self.draft.wishes, Slots::new());
        put(&mut slots, slot::TASKS, wishes.tasks.iter().map(|wanted| &wanted.task.description).collect_vec());
        put(&mut slots, slot::DATE, wishes.date);
        put(&mut slots, slot::TOWN, wishes.town.as_ref().map(|town| &town.name.en));
        put(&mut slots, slot::LEAVE, wishes.leave.map(hhmm));
        put(&mut slots, slot::DEADLINE, wishes.deadline.map(hhmm));
        put(&mut slots, slot::RETURNS, wishes.returns);
        put(&mut slots, slot::MODE, Some(wishes.mode).filter(|mode| *mode != Mode::Walk));
        slots
    }

    fn acknowledge(&self, before: &Slots) -> Rich {
        let tasks = &self.draft.wishes.tasks;
        if tasks.is_empty()
            || before.get(slot::TASKS) == self.slots().get(slot::TASKS)
            || !matches!(self.next(), Next::Ask(_))
        {
            return Rich::default();
        }
        say!(
            self.scene.words,
            "tasks-noted",
            tasks = self.scene.words.all_of(tasks.iter().map(|wanted| &wanted.task.description))
        )
    }

    fn recap(&self) -> Rich {
        self.scene.words.all_of(self.draft.wishes.tasks.iter().map(|wanted| &wanted.task.description)).into()
    }

    fn undo(&mut self) -> bool {
        self.draft.earlier.take().map(|earlier| self.draft.wishes = earlier).is_some()
    }

    fn rest(&mut self) -> bool {
        self.draft.finished = false;
        self.draft.planned.is_some() && !self.draft.wishes.tasks.is_empty()
    }

    fn next(&self) -> Next {
        let (draft, words) = (&*self.draft, self.scene.words);
        let ask = |step, key: &str, hint| Question {
            step,
            slot: step,
            text: say!(words, key),
            hint,
            why: "why-day",
            is_idle: step != slot::LOCATION,
            ..Question::default()
        };
        let locating = draft.address.clone().map(travel::Request::Locate);
        match self.start() {
            _ if draft.finished => Next::Complete(say!(words, "day-farewell")),
            _ if locating.is_some() && locating == draft.pending => Next::Wait(slot::LOCATION),
            _ if locating.is_some() => Next::Act,
            _ if draft.wishes.tasks.is_empty() => Next::Ask(ask(slot::TASKS, "ask-tasks", "hint-tasks")),
            None => Next::Ask(Question {
                share: Some(Buttons::ShareLocation(words.plain("share-location"))),
                ..ask(slot::LOCATION, "ask-location", "hint-location")
            }),
            Some((_, start))
                if draft.requested.as_ref().is_none_or(|(wishes, from)| (wishes, from) != (&draft.wishes, &start)) =>
            {
                Next::Act
            }
            Some(_) if draft.pending.is_some() => Next::Wait(slot::REFINEMENT),
            Some(_) => {
                let choices = vec![Choice::setting(words.plain("choice-satisfied"), Edit::Change(Change::Finish))];
                Next::Ask(Question { choices, ..ask(slot::REFINEMENT, "ask-day-refinement", "hint-day-refinement") })
            }
        }
    }

    fn act(&mut self) -> Reply {
        let (request, key) = match (self.draft.address.clone(), self.start()) {
            (Some(address), _) => (travel::Request::Locate(address), "locating"),
            (None, start) => {
                let (name, start) = start.expect("a day is planned only from a start");
                self.draft.earlier =
                    self.draft.requested.replace((self.draft.wishes.clone(), start.clone())).map(|(wishes, _)| wishes);
                (travel::Request::Day(Box::new(self.request(name, start))), "planning-day")
            }
        };
        (self.draft.pending, *self.job) = (Some(request.clone()), Some(request));
        say!(self.scene.words, key).into()
    }

    fn result(&self) -> Value {
        self.draft
            .planned
            .as_ref()
            .filter(|_| !self.draft.wishes.tasks.is_empty())
            .map_or(Value::Null, |(request, plan)| result(request, plan, self.scene.words))
    }
}
