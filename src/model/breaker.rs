//! Keeps an outage from slowing every turn, and a busy day from costing without end.

use std::time::Duration;

use tokio::time::Instant;

const FAILURES_TO_OPEN: u32 = 3;
const REST: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(86_400);

pub(super) struct Breaker {
    failures: u32,
    rests_until: Instant,
    budget: u32,
    spent: u32,
    day_began: Instant,
}

impl Breaker {
    pub fn new(budget: u32, now: Instant) -> Self {
        Self { failures: 0, rests_until: now, budget, spent: 0, day_began: now }
    }

    pub fn admit(&mut self, now: Instant) -> bool {
        if now < self.rests_until {
            return false;
        }
        // After a rest, one call finds out whether the model is back.
        if self.failures >= FAILURES_TO_OPEN {
            self.rests_until = now + REST;
        }
        self.spend(now)
    }

    pub fn spend(&mut self, now: Instant) -> bool {
        if now - self.day_began >= DAY {
            (self.day_began, self.spent) = (now, 0);
        }
        if self.spent == self.budget {
            tracing::warn!("`llm.calls_a_day` is used up, so the rules work alone for the rest of the day");
        }
        self.spent = self.spent.saturating_add(1);
        self.spent <= self.budget
    }

    pub fn succeeded(&mut self) {
        (self.failures, self.rests_until) = (0, self.day_began);
    }

    pub fn failed(&mut self, now: Instant) {
        self.failures = self.failures.saturating_add(1);
        if self.failures >= FAILURES_TO_OPEN {
            self.rests_until = now + REST;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_rests_after_three_failures_and_then_lets_one_call_try() {
        let now = Instant::now();
        let mut breaker = Breaker::new(100, now);
        for _ in 0..3 {
            breaker.failed(now);
        }
        assert_eq!([now, now + REST, now + REST].map(|at| breaker.admit(at)), [false, true, false]);
        breaker.succeeded();
        assert!(breaker.admit(now + REST));
    }

    #[test]
    fn the_budget_starts_afresh_each_day() {
        let now = Instant::now();
        let mut breaker = Breaker::new(1, now);
        assert_eq!([now, now, now + DAY].map(|at| breaker.admit(at)), [true, false, true]);
    }
}
