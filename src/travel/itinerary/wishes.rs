//! What a traveller wants of the days. Sights go by their English names, and days count from 0.

use serde::{Deserialize, Serialize};

use crate::travel::guide::{Interest, Rank, Sight};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wishes {
    /// Tiers up or down from what the budget gives.
    pub tier_shift: i32,
    pub interests: Vec<Interest>,
    pub dislikes: Vec<Dislike>,
    pub picnic: bool,
    pub pace: Pace,
    pub day_pace: Vec<(usize, Pace)>,
    /// Each for one day, or for all.
    pub hours: Vec<(Option<usize>, Hours)>,
    pub stays_in_town: bool,
    pub skip: Vec<String>,
    pub wanted: Vec<Wanted>,
    /// The days of the plan that is being refined. They stay as they are, as far as the rules allow.
    pub keep: Vec<KeptDay>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    Relaxed,
    #[default]
    Normal,
    Packed,
}

/// Times are minutes since midnight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hours {
    From(u32),
    Until(u32),
    Busy(u32, u32),
    Free,
    /// They are to be spent indoors.
    Wet,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dislike {
    pub interest: Interest,
    /// Museums of any subject.
    pub is_of_museums: bool,
    /// "Fewer" spares the must-sees.
    pub is_mild: bool,
}

impl Dislike {
    pub fn covers(self, sight: &Sight) -> bool {
        // A church is one even if it is listed for its art.
        let mut telling = sight.interests.iter().take(if self.interest == Interest::Religion { 2 } else { 1 });
        let is_kind = if self.is_of_museums { sight.is_museum() } else { telling.any(|own| *own == self.interest) };
        is_kind && !(self.is_mild && sight.rank == Rank::Must)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wanted {
    pub name: String,
    pub day: Option<usize>,
    pub when: Option<When>,
    /// When it ends, if it has a time to begin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<u32>,
    /// No guide has it, so it is to be looked up.
    pub is_own: bool,
}

impl Wanted {
    pub fn minutes(&self) -> Option<u32> {
        let Some(When::At(start)) = self.when else { return None };
        self.until?.checked_sub(start).filter(|minutes| *minutes > 0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    At(u32),
    /// It begins between these.
    Between(u32, u32),
}

impl When {
    pub fn starts(self) -> (u32, u32) {
        match self {
            Self::At(time) => (time, time),
            Self::Between(from, to) => (from, to),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct KeptDay {
    pub sights: Vec<String>,
    /// The places to eat.
    pub meals: Vec<String>,
    /// It takes no more sights.
    pub is_complete: bool,
}

impl Wishes {
    pub fn pace_on(&self, day: usize) -> Pace {
        self.day_pace.iter().rfind(|(other, _)| *other == day).map_or(self.pace, |(_, pace)| *pace)
    }

    /// The later ones overrule the earlier.
    pub fn hours_on(&self, day: usize) -> impl Iterator<Item = Hours> {
        self.hours.iter().filter(move |(on, _)| on.is_none_or(|on| on == day)).map(|(_, hours)| *hours)
    }

    pub fn wanted(&self, sight: &str) -> Option<&Wanted> {
        self.wanted.iter().find(|wanted| wanted.name == sight)
    }

    pub fn wants(&self, sight: &str) -> bool {
        self.wanted(sight).is_some()
    }

    pub fn rules_out(&self, sight: &Sight) -> bool {
        let is_disliked = self.dislikes.iter().any(|dislike| dislike.covers(sight));
        self.skip.contains(&sight.name.en) || (is_disliked && !self.wants(&sight.name.en))
    }

    pub fn day_of(&self, sight: &str) -> Option<usize> {
        self.keep.iter().position(|day| day.sights.iter().any(|name| name == sight))
    }

    /// Lets these days take more sights.
    pub fn refill(&mut self, days: impl IntoIterator<Item = usize>) {
        for day in days {
            if let Some(kept) = self.keep.get_mut(day) {
                kept.is_complete = false;
            }
        }
    }

    pub fn refill_all(&mut self) {
        self.refill(0..self.keep.len());
    }

    /// Lets every day choose anew what depends on the budget.
    pub fn reprice(&mut self) {
        for day in &mut self.keep {
            (day.meals, day.is_complete) = (Vec::new(), false);
        }
    }

    /// `order` has, for each day, the number that it had before. What was said of a day moves with it.
    pub fn reorder(&mut self, order: &[Option<usize>]) {
        let now_at = |day: usize| order.iter().position(|old| *old == Some(day));
        if !self.keep.is_empty() {
            self.keep =
                order.iter().map(|old| old.and_then(|old| self.keep.get(old).cloned()).unwrap_or_default()).collect();
        }
        for wanted in &mut self.wanted {
            wanted.day = wanted.day.and_then(now_at);
        }
        self.day_pace = self.day_pace.iter().filter_map(|(day, pace)| Some((now_at(*day)?, *pace))).collect();
        let moved = |(day, hours): &(Option<usize>, Hours)| match day {
            Some(day) => Some((Some(now_at(*day)?), *hours)),
            None => Some((None, *hours)),
        };
        self.hours = self.hours.iter().filter_map(moved).collect();
    }

    /// Those that hold in any town.
    pub fn in_general(&self) -> Self {
        let hours = self.hours.iter().filter(|(day, _)| day.is_none()).copied().collect();
        Self { hours, day_pace: Vec::new(), skip: Vec::new(), wanted: Vec::new(), keep: Vec::new(), ..self.clone() }
    }
}
