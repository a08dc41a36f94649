//! A plan in words, for the chat and for `travel-plan.md`, with its calendar file and its JSON.

use chrono::{NaiveTime, TimeZone};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Itinerary;
use crate::{
    documents::{
        calendar::{self, Appointment},
        map::COLOURS,
    },
    flows::source_name,
    language::{Words, clock::hhmm, say},
    message::{Attachment, Reply, Rich},
    travel::{
        Outcome, directions_url,
        guide::Trait,
        itinerary::{NoPlan, Plan, PlannedDay, PlannedStop, Request, Tier},
    },
};

pub(super) struct Section {
    pub title: String,
    pub body: Rich,
}

/// A pause of so many minutes is shown as one.
const SHORTEST_PAUSE: u32 = 40;

/// A whole amount without ".0".
pub(super) fn number(amount: f64) -> Value {
    if amount.fract() == 0.0 { json!(amount as i64) } else { json!(amount) }
}

fn districts(day: &PlannedDay, words: Words<'_>) -> String {
    if day.stops.is_empty() {
        words.plain("free-day")
    } else {
        day.districts.iter().map(|district| words.fact(district)).join(" / ")
    }
}

pub(super) fn result(plan: &Plan, words: Words<'_>) -> Value {
    let stop = |stop: &PlannedStop| json!({"name": words.fact(&stop.name), "lat": stop.at.lat, "lon": stop.at.lon, "start": hhmm(stop.start), "end": hhmm(stop.end), "source": stop.source});
    let day = |day: &PlannedDay| json!({"district": districts(day, words), "major": day.stops.iter().filter(|stop| stop.major).count(), "stops": day.stops.iter().map(stop).collect_vec()});
    json!({
        "daily_budget": number(plan.spending.daily),
        "currency": plan.spending.currency,
        "left_out": plan.left_out.iter().map(|name| words.fact(name)).collect_vec(),
        "days": plan.days.iter().map(day).collect_vec(),
    })
}

impl Itinerary<'_> {
    /// Nothing if the traveller has asked for something else since. True if a plan is presented.
    pub fn receive(&mut self, request: &Request, outcome: Outcome) -> Option<(Reply, bool)> {
        self.draft.pending.take_if(|pending| pending == request)?;
        let words = self.scene.words;
        let (plan, map) = match outcome {
            Outcome::Itinerary { plan: Ok(plan), map } => (*plan, map),
            Outcome::Itinerary { plan: Err(NoPlan::TooFewSights(gap)), .. } => {
                (self.draft.place, self.draft.confirmed) = (None, false);
                return Some((
                    say!(
                        words,
                        "too-few-sights",
                        place = self.scene.place_name(&request.place),
                        why = gap.name(),
                        cities = self.cities_with_a_guide()
                    )
                    .into(),
                    false,
                ));
            }
            _ => {
                self.draft.confirmed = self.draft.plan.is_some();
                return Some((say!(words, "job-failed").into(), false));
            }
        };
        let title = say!(
            words,
            "plan-title",
            place = words.fact(&plan.city),
            days = plan.days.len(),
            month = words.month(request.wishes.month)
        )
        .plain();
        let sections = self.sections(&plan, request);
        let mut text = self.draft.plan.as_ref().map(|old| self.changes(old, &plan, request)).unwrap_or_default();
        let mut file = format!("# {}\n", Rich::from(&title).markdown());
        text.paragraph(Rich::bold(&title));
        for Section { title, body } in sections {
            let heading =
                if title.is_empty() { String::new() } else { format!("\n## {}\n", Rich::from(&title).markdown()) };
            file.push_str(&format!("{heading}\n{}\n", body.markdown().replace('\n', "  \n")));
            text.paragraph(Rich::join([Rich::bold(title), body], "\n"));
        }
        let files = [Attachment::new("travel-plan.md", file)]
            .into_iter()
            .chain(map)
            .chain(self.calendar(&plan, &title))
            .collect();
        if !self.draft.stale {
            (self.draft.wishes.keep, self.draft.wishes.refill) = (plan.names_by_day(), Vec::new());
            self.draft.wishes.wanted.retain(|(name, _)| plan.stops().any(|stop| stop.name.en == *name));
            self.draft.settled = self.draft.settled.pop().into_iter().chain([self.draft.wishes.clone()]).collect();
        }
        self.draft.plan = Some(plan);
        Some((Reply { files, ..text.into() }, true))
    }

    fn changes(&self, old: &Plan, new: &Plan, request: &Request) -> Rich {
        let words = self.scene.words;
        let day_in = |plan: &Plan, name: &str| {
            plan.days.iter().position(|day| day.stops.iter().any(|stop| stop.name.en == name))
        };
        let only_in = |plan: &Plan, other: &Plan| {
            plan.stops()
                .filter(|stop| day_in(other, &stop.name.en).is_none())
                .map(|stop| words.fact(&stop.name).to_owned())
                .collect_vec()
        };
        let whole = |plan: &Plan| {
            plan.names_by_day().into_iter().map(|day| day.into_iter().sorted().collect_vec()).collect_vec()
        };
        let (was, is) = (whole(old), whole(new));
        // Days that move as a whole are told as one change.
        let reordered = is.iter().all(|day| was.contains(day)) && was.iter().zip(&is).any(|(a, b)| a != b);
        let moved = new
            .stops()
            .filter(|_| !reordered)
            .filter(|stop| day_in(old, &stop.name.en).is_some_and(|day| Some(day) != day_in(new, &stop.name.en)));
        let unmet = request
            .wishes
            .wanted
            .iter()
            .filter(|(name, day)| day_in(new, name).is_none() || (day.is_some() && *day != day_in(new, name)));
        let known = new.stops().map(|stop| &stop.name).chain(&new.left_out).collect_vec();
        let local_name = |name: &String| {
            known.iter().find(|known| known.en == *name).map_or(name.as_str(), |known| words.fact(known)).to_owned()
        };
        let lists = [
            ("changed-added", only_in(new, old)),
            ("changed-dropped", only_in(old, new)),
            ("changed-moved", moved.map(|stop| words.fact(&stop.name).to_owned()).collect()),
            ("changed-unmet", unmet.map(|(name, _)| local_name(name)).collect()),
        ];
        let mut text = Rich::join(
            lists
                .into_iter()
                .filter(|(_, names)| !names.is_empty())
                .map(|(key, names)| say!(words, key, names = words.all_of(names))),
            "\n",
        );
        if (old.spending.tier, old.spending.daily) != (new.spending.tier, new.spending.daily) {
            text.line(say!(
                words,
                "changed-budget",
                was = words.money(&old.spending.currency, old.spending.daily.round()),
                is = words.money(&new.spending.currency, new.spending.daily.round()),
                same = old.spending.daily == new.spending.daily
            ));
        }
        if reordered {
            text.line(say!(words, "changed-order"));
        }
        if text.is_empty() { say!(words, "changed-no-sights") } else { text }
    }

    fn sections(&self, plan: &Plan, request: &Request) -> Vec<Section> {
        let words = self.scene.words;
        let section = |key: &str, body: Rich| Section { title: words.plain(key), body };
        let bullets = |lines: Vec<Rich>| Rich::join(lines.into_iter().map(|line| Rich::from("• ").and(line)), "\n");
        let mut sections = vec![
            Section { title: String::new(), body: self.overview(plan) },
            section("title-season", self.season(plan)),
            section("title-budget", self.spending(plan, request)),
        ];
        let free_at_end = plan.days.iter().rev().take_while(|day| day.stops.is_empty()).count();
        let shown = if free_at_end > 2 { plan.days.len() - free_at_end } else { plan.days.len() };
        sections.extend(plan.days.iter().enumerate().take(shown).map(|(number, day)| self.day(number, day)));
        sections.extend((shown < plan.days.len()).then(|| Section {
            title: say!(words, "free-days-title", from = shown + 1, to = plan.days.len()).plain(),
            body: say!(words, "free-day-note"),
        }));
        let upgrade = |upgrade: &crate::travel::guide::Upgrade| {
            say!(
                words,
                "upgrade",
                name = words.fact(&upgrade.name),
                price = words.money(&plan.spending.currency, upgrade.price)
            )
        };
        let mut tips = plan.tips.iter().map(|tip| words.fact(&tip.text).into()).collect_vec();
        let is_told = |name: &&str| plan.tips.iter().any(|tip| words.fact(&tip.text).contains(name));
        let to_book = plan
            .stops()
            .filter(|stop| stop.book)
            .map(|stop| words.fact(&stop.name))
            .filter(|name| !is_told(name))
            .collect_vec();
        tips.extend((!to_book.is_empty()).then(|| say!(words, "tip-book", names = to_book.join(", "))));
        tips.extend(plan.tips.is_empty().then(|| say!(words, "tip-general")));
        let sources = plan
            .stops()
            .map(|stop| &stop.source)
            .chain(plan.temperature.iter().map(|(_, source)| source))
            .unique()
            .map(|source| source_name(source, words))
            .join("; ");
        sections.extend([
            section("title-left-out", plan.left_out.iter().map(|name| words.fact(name)).join(", ").into()),
            section("title-upgrades", bullets(plan.upgrades.iter().map(upgrade).collect())),
            section("title-tips", bullets(tips)),
            section("title-sources", say!(words, "plan-sources", sources = sources)),
        ]);
        sections.retain(|section| !section.body.is_empty());
        sections
    }

    fn overview(&self, plan: &Plan) -> Rich {
        let words = self.scene.words;
        let fame = |stop: &&PlannedStop| plan.catalogue.iter().position(|names| names[0] == stop.name.en);
        let highlights = plan.stops().sorted_by_key(fame).take(3).map(|stop| words.fact(&stop.name)).join(", ");
        let mut text = say!(
            words,
            "plan-overview",
            sights = plan.stops().count(),
            highlights = highlights,
            days = plan.days.len()
        );
        let free = plan.days.iter().filter(|day| day.stops.is_empty()).count();
        if free > 0 {
            text.sentence(say!(words, "plan-free-days", days = free));
        }
        if plan.source_down {
            text.sentence(say!(words, "plan-source-down"));
        }
        text
    }

    fn season(&self, plan: &Plan) -> Rich {
        let words = self.scene.words;
        let mut text = Rich::from(words.fact(&plan.season.note));
        if let Some((degrees, _)) = plan.temperature {
            text.sentence(say!(words, "season-temperature", degrees = degrees));
        }
        for kind in &plan.season.traits {
            let key = match kind {
                Trait::Rain => "season-rain",
                Trait::Heat => "season-heat",
                Trait::Cold => "season-cold",
                Trait::Peak => "season-peak",
            };
            text.sentence(say!(words, key));
        }
        text
    }

    fn spending(&self, plan: &Plan, request: &Request) -> Rich {
        let (words, spending) = (self.scene.words, &plan.spending);
        let money = |amount: f64| words.money(&spending.currency, amount.round());
        let days = plan.days.len() as f64;
        let mut text = if spending.estimated {
            say!(words, "budget-estimated", mid = spending.tier == Tier::Mid)
        } else {
            Rich::default()
        };
        let total = request.wishes.budget.as_ref().map_or(spending.daily * days, |budget| budget.total);
        text.sentence(say!(words, "budget-daily", daily = money(spending.daily), total = money(total)));
        text.sentence(say!(words, "budget-party", count = request.wishes.travellers.max(1)));
        text.sentence(say!(
            words,
            "budget-tier",
            tier = spending.tier.name(),
            least = money(spending.least_daily),
            needed = money(spending.least_daily * days)
        ));
        if !spending.rate.source.is_empty() {
            text.sentence(say!(
                words,
                "budget-rate",
                source = spending.rate.source,
                rate = format!("{:.*}", if spending.rate.factor < 0.1 { 4 } else { 2 }, spending.rate.factor),
                currency = spending.currency
            ));
        }
        text
    }

    pub(super) fn day(&self, number: usize, day: &PlannedDay) -> Section {
        let words = self.scene.words;
        let date = day.date.map(|date| format!(" · {}", words.day(date))).unwrap_or_default();
        let title =
            say!(words, "day-title", number = number + 1, date = date, districts = districts(day, words)).plain();
        if day.stops.is_empty() {
            return Section { title, body: say!(words, "free-day-note") };
        }
        let (mut body, mut lunch) = (Rich::default(), day.lunch);
        let lunch_line = |(start, end)| format!("{}–{} {}", hhmm(start), hhmm(end), words.plain("lunch"));
        for (i, stop) in day.stops.iter().enumerate() {
            let leg = stop.leg.map(|leg| {
                say!(words, "leg", mode = leg.mode.name(), time = words.duration(leg.minutes), routed = leg.routed)
            });
            let meal = lunch.take_if(|(start, _)| *start < stop.start);
            let eats_on_arrival = meal.zip(stop.leg).is_some_and(|((_, end), leg)| end + leg.minutes > stop.start);
            let mut between = [meal.map(|meal| lunch_line(meal).into()), leg];
            between.rotate_left(eats_on_arrival.into());
            between.into_iter().flatten().for_each(|line: Rich| body.line(line));
            let busy = meal.map_or(0, |(start, end)| end - start) + stop.leg.map_or(0, |leg| leg.minutes);
            let pause = i.checked_sub(1).map_or(0, |before| stop.start.saturating_sub(day.stops[before].end + busy));
            body.line(if pause >= SHORTEST_PAUSE {
                say!(words, "pause", time = words.duration(pause))
            } else {
                Rich::default()
            });
            body.line(Rich::from(format!("{}–{} ", hhmm(stop.start), hhmm(stop.end))).and(Rich::bold(format!(
                "{}. {}",
                i + 1,
                words.fact(&stop.name)
            ))));
            let closed = (day.date.is_none() && !stop.closed.is_empty()).then(|| {
                say!(words, "closed-on", days = words.all_of(stop.closed.iter().map(|day| words.weekday(*day))))
            });
            let unknown = (!stop.hours_known).then(|| say!(words, "hours-unknown"));
            body.line(Rich::join([words.fact(&stop.why).into()].into_iter().chain(closed).chain(unknown), " "));
        }
        lunch.into_iter().for_each(|(start, _)| body.line(say!(words, "lunch-and-free", time = hhmm(start))));
        body.line(Rich::link(
            words.plain("map-link"),
            directions_url(&day.stops.iter().map(|stop| stop.at).collect_vec()),
        ));
        Section { title: format!("{} {title}", COLOURS[number % COLOURS.len()].1), body }
    }

    fn calendar(&self, plan: &Plan, title: &str) -> Option<Attachment> {
        let words = self.scene.words;
        let appointment = |(day, stop): (&PlannedDay, &PlannedStop)| {
            let at = |minutes: u32| {
                let local = day.date?.and_time(NaiveTime::from_num_seconds_from_midnight_opt(minutes * 60, 0)?);
                Some(plan.timezone.from_local_datetime(&local).earliest()?.to_utc())
            };
            Some(Appointment {
                title: words.fact(&stop.name).to_owned(),
                note: words.fact(&stop.why).to_owned(),
                at: Some(stop.at),
                start: at(stop.start)?,
                end: at(stop.end)?,
            })
        };
        let appointments = plan
            .days
            .iter()
            .flat_map(|day| day.stops.iter().map(move |stop| (day, stop)))
            .filter_map(appointment)
            .collect_vec();
        (!appointments.is_empty())
            .then(|| Attachment::new("travel-plan.ics", calendar::ics(title, appointments, self.scene.now.to_utc())))
    }
}
