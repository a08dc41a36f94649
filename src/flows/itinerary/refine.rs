//! The changes that a traveller can make to a plan. Each touches only what it names.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Draft, Edit, Itinerary, slot};
use crate::{
    form::{Choice, Field, Kind, Problem},
    language::say,
    travel::itinerary::{Pace, Tier},
    understand::{Said, named},
};

/// Sights go by their English names, and days count from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Refinement {
    Pace(Pace, Option<usize>),
    Tier(i32),
    Picnic,
    Add(String, Option<usize>),
    Drop(String),
    /// Drops a sight, and lets others take its time.
    Replace(String),
    FreeDay(usize),
    SwapDays(usize, usize),
    MoveDay(usize, usize),
    DropDay(usize),
    /// Other sights for this day.
    RedoDay(usize),
    Resend,
    StartOver,
    Finish,
}

impl Refinement {
    /// The changes that a model may propose.
    pub fn field() -> Field {
        let schema = json!({
            "type": ["object", "null"], "additionalProperties": false, "required": ["action", "sight", "day"],
            "properties": {
                "action": {"type": "string", "enum": ["add", "drop", "relax", "free"]},
                "sight": {"type": ["string", "null"]},
                "day": {"type": ["integer", "null"]},
            },
        });
        Field::new(
            slot::EDIT,
            Kind::Own(schema),
            "a change to the plan: add or drop a sight that the message names, or relax or free a day, counted from 1",
        )
    }
}

impl Itinerary<'_> {
    /// The message must name the sight and the day, and must not refuse what is to be added.
    pub(super) fn backed_refinement(&self, proposed: &Value, said: &Said) -> Option<Refinement> {
        let day = proposed["day"].as_u64().and_then(|number| (number as usize).checked_sub(1));
        if day.is_some_and(|day| !self.plan_days(said).contains(&day)) {
            return None;
        }
        let wanted = crate::travel::gazetteer::key(proposed["sight"].as_str().unwrap_or_default());
        let is_it = |name: &&String| !wanted.is_empty() && crate::travel::gazetteer::key(name).contains(&wanted);
        let sight =
            named!(said, Sight).find_map(|(names, fact)| Some((names.iter().find(is_it)?.clone(), fact.refused)));
        match (proposed["action"].as_str()?, sight) {
            ("add", Some((name, false))) => Some(Refinement::Add(name, day)),
            ("drop", Some((name, _))) => Some(Refinement::Drop(name)),
            ("relax", _) => Some(Refinement::Pace(Pace::Relaxed, Some(day?))),
            ("free", _) => Some(Refinement::FreeDay(day?)),
            _ => None,
        }
    }

    pub(super) fn refinement_choices(&self) -> Vec<Choice> {
        let edits = [
            ("choice-relax", Refinement::Pace(Pace::Relaxed, None)),
            ("choice-premium", Refinement::Tier(1)),
            ("choice-cheaper", Refinement::Tier(-1)),
            ("choice-satisfied", Refinement::Finish),
        ];
        edits.into_iter().map(|(key, edit)| Choice::setting(self.scene.words.plain(key), Edit::Refine(edit))).collect()
    }

    pub(super) fn refine(&mut self, refinement: Refinement) -> Result<(), Problem> {
        let (words, wishes) = (self.scene.words, &mut self.draft.wishes);
        let last_day = match refinement {
            Refinement::Pace(_, Some(day))
            | Refinement::Add(_, Some(day))
            | Refinement::DropDay(day)
            | Refinement::FreeDay(day)
            | Refinement::RedoDay(day) => Some(day),
            Refinement::SwapDays(a, b) | Refinement::MoveDay(a, b) => Some(a.max(b)),
            _ => None,
        };
        if last_day.is_some_and(|day| day >= wishes.keep.len()) {
            return Err(say!(words, "no-such-day", days = wishes.days).into());
        }
        let mut order: Vec<usize> = (0..wishes.keep.len()).collect();
        match refinement {
            Refinement::Pace(pace, None)
                if pace == wishes.pace && wishes.day_pace.is_empty() && self.draft.plan.is_some() =>
            {
                return Err(say!(words, "pace-already").into());
            }
            Refinement::Pace(pace, day) => {
                match day {
                    Some(day) => wishes.day_pace.push((day, pace)),
                    None => (wishes.pace, wishes.day_pace) = (pace, Vec::new()),
                }
                wishes
                    .refill
                    .extend(order.iter().filter(|other| pace != Pace::Relaxed && day.is_none_or(|day| day == **other)));
            }
            Refinement::Tier(step) => {
                let tier = self.draft.plan.as_ref().map(|plan| plan.spending.tier);
                match () {
                    () if step > 0 && self.draft.amount.is_some() && wishes.tier_shift >= 0 && tier.is_some() => {
                        return Err(say!(words, "budget-allows-no-more").into());
                    }
                    () if tier.is_some_and(|tier| if step > 0 { tier == Tier::Lavish } else { tier <= Tier::Low }) => {
                        return Err(say!(words, "tier-already").into());
                    }
                    () => wishes.tier_shift += step,
                }
                wishes.refill.extend(order.iter().filter(|_| step < 0));
            }
            Refinement::Resend => self.draft.stale = true,
            Refinement::Picnic => wishes.picnic = true,
            Refinement::Add(name, day) => {
                wishes.skip.retain(|other| *other != name);
                wishes.wanted.retain(|(other, _)| *other != name);
                wishes.wanted.push((name, day));
            }
            Refinement::Drop(name) => {
                wishes.wanted.retain(|(other, _)| *other != name);
                wishes.skip.push(name);
            }
            Refinement::Replace(name) => {
                wishes.refill.extend(wishes.keep.iter().position(|day| day.contains(&name)));
                return self.refine(Refinement::Drop(name));
            }
            Refinement::FreeDay(day) => {
                wishes.wanted.retain(|(name, _)| !wishes.keep[day].contains(name));
                wishes.keep[day].clear();
            }
            Refinement::SwapDays(a, b) => order.swap(a, b),
            Refinement::MoveDay(from, to) => {
                let day = order.remove(from);
                order.insert(to, day);
            }
            Refinement::DropDay(_) if wishes.days == 1 => return Err(self.bad_days()),
            Refinement::DropDay(day) => {
                wishes.wanted.retain(|(name, _)| !wishes.keep[day].contains(name));
                wishes.days -= 1;
                order.remove(day);
            }
            Refinement::RedoDay(day) => {
                wishes.skip.append(&mut wishes.keep[day]);
                wishes.refill.push(day);
            }
            Refinement::StartOver => {
                *self.draft = Draft::default();
                return Ok(());
            }
            Refinement::Finish => self.draft.finished = self.draft.plan.is_some(),
        }
        // What was said of a day moves with it.
        let now_at = |day: usize| order.iter().position(|old| *old == day);
        wishes.keep = order.iter().map(|old| wishes.keep[*old].clone()).collect();
        wishes.wanted.iter_mut().for_each(|(_, day)| *day = day.and_then(now_at));
        wishes.day_pace = wishes.day_pace.iter().filter_map(|(day, pace)| Some((now_at(*day)?, *pace))).collect();
        Ok(())
    }
}
