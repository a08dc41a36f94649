//! A whole plan in words, for the chat and for `travel-plan.md`.

use itertools::Itertools;

use super::{
    Delivery, Itinerary, changes, files,
    present_day::{Detail, Teller},
};
use crate::{
    flows::source_name,
    language::say,
    message::{Attachment, Reply, Rich},
    travel::{
        Outcome,
        guide::{Trait, Upgrade},
        itinerary::{NoPlan, Plan, PlannedDay, PlannedTown, Request, Tier},
    },
};

#[derive(PartialEq)]
struct Section {
    title: String,
    body: Rich,
    /// A refinement shows it if it has changed.
    is_news: bool,
}

fn bullets(lines: impl IntoIterator<Item = Rich>) -> Rich {
    Rich::join(lines.into_iter().map(|line| Rich::from("• ").and(line)), "\n")
}

impl Itinerary<'_> {
    /// Nothing if the traveller has asked for something else since. True if a plan is presented.
    pub fn receive(&mut self, request: &Request, outcome: Outcome) -> Option<(Reply, bool)> {
        self.draft.pending.take_if(|pending| pending == request)?;
        let (words, is_whole) = (self.scene.words, self.draft.due.take_if(|due| *due == Delivery::Whole).is_some());
        let (plan, maps) = match outcome {
            Outcome::Itinerary { plan: Ok(plan), maps } => (*plan, maps),
            Outcome::Itinerary { plan: Err(why), .. } => return Some((self.give_up(request, Some(why)).into(), false)),
            _ => return Some((self.give_up(request, None).into(), false)),
        };
        let teller = Teller { plan: &plan, trip: &request.trip, words, detail: Detail::Chat };
        let (title, mut sections) = (teller.plan_title(), self.sections(teller));
        let mut text = match self.plan().filter(|_| !is_whole) {
            Some(old) => {
                let seen = self.sections(Teller {
                    plan: old,
                    trip: self.draft.settled.last().unwrap_or(&request.trip),
                    ..teller
                });
                sections.retain(|section| section.is_news && !seen.contains(section));
                changes::describe(old, &plan, !sections.is_empty(), words)
            }
            None => Rich::bold(&title),
        };
        text.paragraph(changes::unmet(&plan, words));
        for Section { title, body, .. } in sections {
            text.paragraph(Rich::join([Rich::bold(title), body], "\n"));
        }
        let markdown = self.markdown(&title, Teller { detail: Detail::File, ..teller });
        let kept = self.trips.get_mut(&mut self.draft.trip);
        let calendar = files::calendar(&mut kept.calendar, &plan, &title, words, self.scene.now.to_utc());
        if !kept.is_stale {
            let wishes = &mut kept.trip.wishes;
            wishes.keep = plan.days.iter().map(PlannedDay::kept).collect();
            wishes.wanted.retain(|wanted| plan.day_of(&wanted.name).is_some());
            for wanted in
                wishes.wanted.iter_mut().filter(|wanted| plan.unmet.iter().any(|unmet| unmet.name.en == wanted.name))
            {
                (wanted.day, wanted.when) = (None, None);
            }
            self.draft.settled = self.draft.settled.pop().into_iter().chain([kept.trip.clone()]).collect();
        }
        kept.plan = Some(plan);
        Some((Reply { files: [markdown].into_iter().chain(maps).chain(calendar).collect(), ..text.into() }, true))
    }

    /// Goes back to the last plan, or else to before the summary.
    fn give_up(&mut self, request: &Request, why: Option<NoPlan>) -> Rich {
        let (words, cities) = (self.scene.words, self.cities_with_a_guide());
        let kept = self.trips.get_mut(&mut self.draft.trip);
        self.draft.confirmed = kept.plan.is_some();
        if let Some(planned) = self.draft.settled.last() {
            (kept.trip, kept.is_stale) = (planned.clone(), false);
        }
        let Some(NoPlan::TooFewSights(stay, gap)) = why else { return say!(words, "job-failed") };
        let Some(town) = request.trip.stays.get(stay).map(|stay| &stay.town) else { return say!(words, "job-failed") };
        kept.trip.stays.retain(|stay| !stay.town.is_same_town(town));
        say!(words, "too-few-sights", place = self.scene.place_name(town), why = gap.name(), cities = cities)
    }

    fn markdown(&self, title: &str, teller: Teller<'_>) -> Attachment {
        let mut file = format!("# {}\n", Rich::from(title).markdown());
        for Section { title, body, .. } in self.sections(teller) {
            if !title.is_empty() {
                file.push_str(&format!("\n## {}\n", Rich::from(&title).markdown()));
            }
            file.push_str(&format!("\n{}\n", body.markdown().replace('\n', "  \n")));
        }
        Attachment::new("travel-plan.md", file)
    }

    fn sections(&self, teller: Teller<'_>) -> Vec<Section> {
        let Teller { plan, words, .. } = teller;
        let news = |key: &str, body: Rich| Section { title: words.plain(key), body, is_news: true };
        let aside = |key: &str, body: Rich| Section { is_news: false, ..news(key, body) };
        let mut sections = vec![
            Section { title: String::new(), body: self.overview(teller), is_news: false },
            news("title-season", teller.by_town(|town| teller.season(town))),
            news("title-budget", teller.spending()),
        ];
        let free_at_end = plan
            .days
            .iter()
            .rev()
            .take_while(|day| day.stops.is_empty() && day.notes.is_empty() && day.town + 1 == plan.towns.len())
            .count();
        let shown = if free_at_end > 2 && plan.leg_on(plan.days.len() - free_at_end).is_none() {
            plan.days.len() - free_at_end
        } else {
            plan.days.len()
        };
        sections.extend((0..shown).map(|number| Section {
            title: teller.title(number),
            body: teller.body(number),
            is_news: true,
        }));
        sections.extend((shown < plan.days.len()).then(|| Section {
            title: say!(words, "free-days-title", from = shown + 1, to = plan.days.len()).plain(),
            body: say!(words, "free-day-note"),
            is_news: true,
        }));
        let upgrade = |upgrade: &Upgrade| {
            say!(
                words,
                "upgrade",
                name = words.fact(&upgrade.name),
                price = words.money(&plan.spending.currency, upgrade.price)
            )
        };
        sections.extend([
            aside(
                "title-left-out",
                teller.by_town(|town| town.left_out.iter().map(|name| words.fact(name)).join(", ").into()),
            ),
            news("title-upgrades", bullets(plan.towns.iter().flat_map(|town| &town.upgrades).map(upgrade))),
            aside("title-tips", teller.tips()),
            aside("title-sources", teller.sources()),
        ]);
        sections.retain(|section| !section.body.is_empty());
        sections
    }

    fn overview(&self, Teller { plan, trip, words, .. }: Teller<'_>) -> Rich {
        let guides = self.guides(trip).collect_vec();
        // Guides and what a service has found are both in the order of fame.
        let fame = |name: &str| {
            let in_guide = guides.iter().find_map(|guide| guide.sights.iter().position(|sight| sight.name.en == name));
            in_guide.or_else(|| {
                let rank = plan.towns.iter().find_map(|town| town.found.iter().position(|found| found == name))?;
                Some(guides.iter().map(|guide| guide.sights.len()).sum::<usize>() + rank)
            })
        };
        let best = plan.stops().sorted_by_key(|stop| fame(&stop.name.en).unwrap_or(usize::MAX)).take(3);
        let highlights = best.map(|stop| words.fact(&stop.name)).join(", ");
        let mut text = say!(words, "plan-overview", sights = plan.stops().count(), highlights = highlights);
        let free = plan
            .days
            .iter()
            .enumerate()
            .filter(|(number, day)| day.stops.is_empty() && day.notes.is_empty() && plan.leg_on(*number).is_none())
            .count();
        if free > 0 {
            text.sentence(say!(words, "plan-free-days", days = free));
        }
        if plan.source_down {
            text.sentence(say!(words, "plan-source-down"));
        }
        text.sentence(changes::bases(&plan.towns, &[], words));
        text
    }
}

impl Teller<'_> {
    fn plan_title(&self) -> String {
        let words = self.words;
        let place = words.all_of(self.plan.towns.iter().map(|town| words.fact(&town.name)));
        say!(
            words,
            "plan-title",
            place = place,
            days = self.plan.days.len(),
            month = words.month(self.trip.month.unwrap_or(1))
        )
        .plain()
    }

    /// A line for each town that has one, with its name if there are several.
    fn by_town(&self, line: impl Fn(&PlannedTown) -> Rich) -> Rich {
        let named = |town: &PlannedTown| match line(town) {
            line if line.is_empty() || self.plan.towns.len() == 1 => line,
            line => Rich::from(format!("{}: ", self.words.fact(&town.name))).and(line),
        };
        Rich::join(self.plan.towns.iter().unique_by(|town| &town.name.en).map(named), "\n")
    }

    pub fn season(&self, town: &PlannedTown) -> Rich {
        let words = self.words;
        let mut text = Rich::from(words.fact(&town.season.note));
        if let Some((degrees, _)) = town.temperature {
            text.sentence(say!(words, "season-temperature", degrees = degrees));
        }
        let earlier = || self.plan.towns.iter().take_while(|other| other.name != town.name);
        for kind in town.season.traits.iter().filter(|kind| earlier().all(|other| !other.season.traits.contains(kind)))
        {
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

    pub fn spending(&self) -> Rich {
        let (words, spending) = (self.words, &self.plan.spending);
        let money = |amount: f64| words.money(&spending.currency, amount.round());
        let needed = spending.least_daily * self.plan.days.len() as f64;
        let rate = format!("{:.*}", if spending.rate.factor < 0.1 { 4 } else { 2 }, spending.rate.factor);
        let is_converted = !spending.rate.source.is_empty();
        let sentences = [
            spending.estimated.then(|| say!(words, "budget-estimated", mid = spending.tier == Tier::Mid)),
            Some(say!(words, "budget-daily", daily = money(spending.daily), total = money(spending.total))),
            Some(say!(
                words,
                "budget-party",
                count = spending.travellers,
                each = money(spending.total / f64::from(spending.travellers.max(1)))
            )),
            Some(say!(
                words,
                "budget-tier",
                tier = spending.tier.name(),
                least = money(spending.least_daily),
                needed = money(needed)
            )),
            Some(say!(words, "budget-covers")),
            (is_converted && self.plan.towns.len() == 1).then(|| {
                say!(words, "budget-rate", source = spending.rate.source, rate = rate, currency = spending.currency)
            }),
            (is_converted && self.plan.towns.len() > 1)
                .then(|| say!(words, "budget-rates", source = spending.rate.source)),
        ];
        Rich::join(sentences.into_iter().flatten(), " ")
    }

    pub fn tips(&self) -> Rich {
        let (words, plan) = (self.words, self.plan);
        let told = || {
            plan.towns
                .iter()
                .flat_map(|town| town.tips.iter().map(move |tip| (town, words.fact(&tip.text))))
                .unique_by(|(_, tip)| *tip)
        };
        let tip = |(town, tip): (&PlannedTown, &str)| {
            if plan.towns.len() > 1 { format!("{}: {tip}", words.fact(&town.name)).into() } else { Rich::from(tip) }
        };
        let to_book = plan.stops().filter(|stop| stop.book).map(|stop| words.fact(&stop.name));
        let to_book = to_book.filter(|name| !told().any(|(_, tip)| tip.contains(name))).join(", ");
        let more = [
            (!to_book.is_empty()).then(|| say!(words, "tip-book", names = to_book)),
            told().next().is_none().then(|| say!(words, "tip-general")),
        ];
        bullets(told().map(tip).chain(more.into_iter().flatten()))
    }

    fn sources(&self) -> Rich {
        let Plan { towns, days, legs, .. } = self.plan;
        let sources = (self.plan.stops().map(|stop| &stop.source))
            .chain(days.iter().flat_map(|day| &day.meals).filter_map(|meal| meal.source.as_ref()))
            .chain(legs.iter().filter_map(|leg| leg.source.as_ref()))
            .chain(towns.iter().filter_map(|town| Some(&town.temperature.as_ref()?.1)));
        say!(
            self.words,
            "plan-sources",
            sources = sources.unique().map(|source| source_name(source, self.words)).join("; ")
        )
    }
}
