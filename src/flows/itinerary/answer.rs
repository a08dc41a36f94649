//! Answers about the trip that change nothing in it. They come from the guide and the plan alone.

use itertools::Itertools;

use super::{Itinerary, read_edits::days_named, slot};
use crate::{
    language::{
        Taken, Utterance,
        clock::{self, hhmm},
        say,
    },
    message::Rich,
    travel::guide::Sight,
};

impl Itinerary<'_> {
    /// `is_idle` if nothing else was read from the message.
    pub(super) fn answer(&self, u: &Utterance<'_>, asked: &str, is_idle: bool) -> Option<Rich> {
        let words = self.scene.words;
        if u.has("mobility") {
            return Some(say!(words, "no-access-data"));
        }
        if !is_idle || u.has("edit") {
            return None;
        }
        if asked == slot::DESTINATION && (u.has("recommend") || u.has("hedge")) {
            return Some(say!(words, "guides-on-offer", cities = self.cities_with_a_guide()));
        }
        let plan = self.draft.plan.as_ref()?;
        if u.has("resume") {
            return Some(say!(words, "resumed"));
        }
        let named = self.sights_named(u).into_iter().find_map(|(names, _)| self.guide(u)?.sight(names.first()?));
        match (named, &days_named(u, plan.days.len().saturating_sub(1))[..]) {
            (Some(sight), _) => Some(self.about(sight)),
            (None, [(number, _)]) if u.questions().is_empty() && !clock::times(u, &Taken::none(u)).is_empty() => {
                Some(say!(words, "no-day-times", number = number.saturating_add(1)))
            }
            (None, [(number, _)]) => {
                let day = self.day(*number, plan.days.get(*number)?);
                Some(Rich::join([Rich::bold(day.title), day.body, say!(words, "hint-day", number = number + 1)], "\n"))
            }
            _ => None,
        }
    }

    pub(super) fn cities_with_a_guide(&self) -> String {
        let words = self.scene.words;
        words.all_of(self.scene.atlas.guides().map(|guide| words.fact(&guide.name)).sorted().dedup())
    }

    fn about(&self, sight: &Sight) -> Rich {
        let words = self.scene.words;
        let mut text = Rich::bold(words.fact(&sight.name)).and(format!(": {}", words.fact(&sight.why)));
        let day = self.day_of(&sight.name.en).map_or(0, |day| day + 1);
        text.sentence(say!(
            words,
            "sight-facts",
            price = sight.price as u32,
            time = words.duration(sight.minutes),
            day = day
        ));
        let hours = sight
            .hours
            .iter()
            .flat_map(|hours| &hours.0)
            .map(|(from, to)| format!("{}–{}", hhmm(*from), hhmm(*to)))
            .join(", ");
        text.sentence(if hours.is_empty() {
            say!(words, "hours-unknown")
        } else {
            say!(words, "sight-hours", hours = hours)
        });
        if !sight.closed.is_empty() {
            text.sentence(say!(
                words,
                "closed-on",
                days = words.all_of(sight.closed.iter().map(|day| words.weekday(*day)))
            ));
        }
        text
    }
}
