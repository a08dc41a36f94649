//! Answers about the trip that change nothing in it. They come from the guide and the plan alone.

use itertools::Itertools;

use super::{Itinerary, slot};
use crate::{
    language::{clock::hhmm, say},
    message::Rich,
    travel::guide::Sight,
    understand::{Facts, Kind, Said, Wish, named},
};

impl Itinerary<'_> {
    pub(super) fn answer_about(&self, about: &Said, asked: &str) -> Option<Rich> {
        let words = self.scene.words;
        if about.has(Wish::Mobility) {
            return Some(say!(words, "no-access-data"));
        }
        if asked == slot::DESTINATION && about.has(Wish::Recommend) {
            return Some(say!(words, "guides-on-offer", cities = self.cities_with_a_guide()));
        }
        let plan = self.draft.plan.as_ref()?;
        let guide = self.scene.atlas.guide(self.draft.place.as_ref()?);
        if let Some(sight) = named!(about, Sight).find_map(|(names, _)| guide?.sight(names.first()?)) {
            return Some(self.about(sight));
        }
        let [number] = self.plan_days(about)[..] else { return None };
        if about.names(&[Kind::Time]) {
            return Some(say!(words, "no-day-times", number = number.saturating_add(1)));
        }
        let day = self.day(number, plan.days.get(number)?);
        Some(Rich::join([Rich::bold(day.title), day.body, say!(words, "hint-day", number = number + 1)], "\n"))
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
