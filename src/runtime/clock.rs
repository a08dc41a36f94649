//! The time that conversations take for the present, and whether it can be trusted with deleting things.

use std::time::{Duration, Instant};

use chrono::{DateTime, FixedOffset, Utc};

const DAY: Duration = Duration::from_secs(86_400);

pub struct Clock {
    fixed: Option<DateTime<Utc>>,
    /// When the wall clock last agreed with the one that cannot jump.
    agreed: (DateTime<Utc>, Instant),
}

impl Clock {
    pub fn new(fixed: Option<DateTime<FixedOffset>>) -> Self {
        Self { fixed: fixed.map(|time| time.to_utc()), agreed: (Utc::now(), Instant::now()) }
    }

    pub fn now(&self) -> DateTime<Utc> {
        self.fixed.unwrap_or_else(Utc::now)
    }

    /// A long gap since the last run may be a wrong clock too, unless it has stood for a day since it was `doubted`.
    pub(super) fn last_ran(&mut self, time: DateTime<Utc>, doubted: Option<DateTime<Utc>>) {
        let (now, gap) = (self.agreed.0, DAY * 60);
        let has_stood = doubted.is_some_and(|since| (now - gap..=now - DAY).contains(&since));
        if self.fixed.is_none() && time < now - gap && !has_stood {
            self.agreed.0 = time;
        }
    }

    /// After a jump of more than a day ahead, nothing falls due for a day, so that the clock can be put right.
    pub(super) fn is_steady(&mut self, wall: DateTime<Utc>, steady: Instant) -> bool {
        let passed = steady - self.agreed.1;
        let jumped = (wall - self.agreed.0).to_std().is_ok_and(|wall| wall > passed + DAY) && passed < DAY;
        if !jumped {
            self.agreed = (wall, steady);
        }
        !jumped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_is_trusted_only_after_a_day() {
        let mut clock = Clock::new(None);
        let ((wall, steady), second) = (clock.agreed, Duration::from_secs(1));
        assert!(!clock.is_steady(wall + DAY * 4000, steady + second));
        assert!(clock.is_steady(wall + second * 2, steady + second * 2), "it was put right");
        assert!(clock.is_steady(wall - DAY * 4000, steady + second * 3), "going back deletes nothing");
        assert!(!clock.is_steady(wall, steady + second * 4));
        assert!(clock.is_steady(wall + DAY, steady + second * 4 + DAY));
    }

    #[test]
    fn a_start_long_after_the_last_run_counts_as_a_jump() {
        let steady_after = |(days, doubted): (u32, Option<u32>)| {
            let mut clock = Clock::new(None);
            clock.last_ran(Utc::now() - DAY * days, doubted.map(|days| Utc::now() - DAY * days));
            clock.is_steady(Utc::now(), Instant::now())
        };
        assert_eq!([(7, None), (4000, None)].map(steady_after), [true, false]);
        assert_eq!([(90, Some(0)), (90, Some(2))].map(steady_after), [false, true], "a restart keeps the count");
    }
}
