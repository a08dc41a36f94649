//! The changes that a traveller can make to a plan. Each touches only what it names.

use serde::{Deserialize, Serialize};

use super::{Draft, Itinerary, slot};
use crate::{
    form::{Choice, Problem},
    language::say,
    travel::itinerary::{Pace, Tier},
};

/// Sights go by their English names, and days count from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Edit {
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

impl Itinerary<'_> {
    pub(super) fn refinement_choices(&self) -> Vec<Choice> {
        let edits = [
            ("choice-relax", Edit::Pace(Pace::Relaxed, None)),
            ("choice-premium", Edit::Tier(1)),
            ("choice-cheaper", Edit::Tier(-1)),
            ("choice-satisfied", Edit::Finish),
        ];
        edits.into_iter().map(|(key, edit)| Choice::setting(self.scene.words.plain(key), slot::EDIT, edit)).collect()
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<(), Problem> {
        let (words, wishes) = (self.scene.words, &mut self.draft.wishes);
        let last_day = match edit {
            Edit::Pace(_, Some(day))
            | Edit::Add(_, Some(day))
            | Edit::DropDay(day)
            | Edit::FreeDay(day)
            | Edit::RedoDay(day) => Some(day),
            Edit::SwapDays(a, b) | Edit::MoveDay(a, b) => Some(a.max(b)),
            _ => None,
        };
        if last_day.is_some_and(|day| day >= wishes.keep.len()) {
            return Err(say!(words, "no-such-day", days = wishes.days).into());
        }
        let mut order: Vec<usize> = (0..wishes.keep.len()).collect();
        match edit {
            Edit::Pace(pace, None)
                if pace == wishes.pace && wishes.day_pace.is_empty() && self.draft.plan.is_some() =>
            {
                return Err(say!(words, "pace-already").into());
            }
            Edit::Pace(pace, day) => {
                match day {
                    Some(day) => wishes.day_pace.push((day, pace)),
                    None => (wishes.pace, wishes.day_pace) = (pace, Vec::new()),
                }
                wishes
                    .refill
                    .extend(order.iter().filter(|other| pace != Pace::Relaxed && day.is_none_or(|day| day == **other)));
            }
            Edit::Tier(step) => {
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
            Edit::Resend => self.draft.stale = true,
            Edit::Picnic => wishes.picnic = true,
            Edit::Add(name, day) => {
                wishes.skip.retain(|other| *other != name);
                wishes.wanted.retain(|(other, _)| *other != name);
                wishes.wanted.push((name, day));
            }
            Edit::Drop(name) => {
                wishes.wanted.retain(|(other, _)| *other != name);
                wishes.skip.push(name);
            }
            Edit::Replace(name) => {
                wishes.refill.extend(wishes.keep.iter().position(|day| day.contains(&name)));
                return self.edit(Edit::Drop(name));
            }
            Edit::FreeDay(day) => {
                wishes.wanted.retain(|(name, _)| !wishes.keep[day].contains(name));
                wishes.keep[day].clear();
            }
            Edit::SwapDays(a, b) => order.swap(a, b),
            Edit::MoveDay(from, to) => {
                let day = order.remove(from);
                order.insert(to, day);
            }
            Edit::DropDay(_) if wishes.days == 1 => return Err(say!(words, "bad-days", most = self.most_days).into()),
            Edit::DropDay(day) => {
                wishes.wanted.retain(|(name, _)| !wishes.keep[day].contains(name));
                wishes.days -= 1;
                order.remove(day);
            }
            Edit::RedoDay(day) => {
                wishes.skip.append(&mut wishes.keep[day]);
                wishes.refill.push(day);
            }
            Edit::StartOver => {
                *self.draft = Draft::default();
                return Ok(());
            }
            Edit::Finish => self.draft.finished = self.draft.plan.is_some(),
        }
        // What was said of a day moves with it.
        let now_at = |day: usize| order.iter().position(|old| *old == day);
        wishes.keep = order.iter().map(|old| wishes.keep[*old].clone()).collect();
        wishes.wanted.iter_mut().for_each(|(_, day)| *day = day.and_then(now_at));
        wishes.day_pace = wishes.day_pace.iter().filter_map(|(day, pace)| Some((now_at(*day)?, *pace))).collect();
        Ok(())
    }
}
