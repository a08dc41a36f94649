//! Reads what holds for the whole day: where, which day, and by what means.

use itertools::Itertools;
use serde_json::json;

use super::{Schedule, edits::Edit, list::LOCAL_KM, slot};
use crate::{
    form::{Reading, proposal},
    language::{Span, Taken, Utterance, clock, contact, cut_before, dates, say},
    message::parse_geo_uri,
    travel::{
        Place, Point,
        day::Whereabouts,
        mentions::{self, Found, Role},
    },
};

/// Other than that of "13:30".
pub(super) fn is_colon(u: &Utterance<'_>, i: usize) -> bool {
    u.word(i) == ":" && !u.is(i + 1, |t| t.glued && t.is_number)
}

/// The parts of a list: cut at signs, and before "and" and "then".
pub(super) fn segments(u: &Utterance<'_>, named: &[Span]) -> Vec<Span> {
    let cut = |clause: Span| {
        let inside = |i: usize| {
            named.iter().any(|span| span.start < i && i < span.end)
                || (u.within("errand", i) && u.at("errand", i).is_none())
                || u.within("brand", i)
        };
        cut_before(clause, |i| {
            !inside(i)
                && (is_colon(u, i)
                    || (u.at("conjunction", i).is_some() && !u.has_in("between", i.saturating_sub(5)..i))
                    || u.at("then", i).is_some()
                    || u.at("but", i).is_some())
        })
    };
    // "to the bank, but not before 10" and "to the post office, it closes at 6" are one part.
    let qualifies = |span: &Span| {
        let has = |list: &str| u.has_in(list, span.clone());
        let is_about_more =
            ["errand", "brand", "going_back", "finish", "set_off", "vehicle", "have_time"].into_iter().any(has);
        let goes_on = u.at("but", span.start).is_some() || (has("closes") && u.at("refers_back", span.start).is_some());
        goes_on && has("time_lead") && !is_about_more
    };
    let parts = u.clauses(u.all()).into_iter().flat_map(cut);
    parts
        .coalesce(|first, next| if qualifies(&next) { Ok(first.start..next.end) } else { Err((first, next)) })
        .collect()
}

fn coordinates(text: &str) -> Option<Point> {
    let linked = text.split_whitespace().find_map(parse_geo_uri);
    let (lat, lon) =
        linked.or_else(|| parse_geo_uri(&format!("geo:{text}")).filter(|_| text.matches('.').count() == 2))?;
    Point::new(lat, lon)
}

impl Schedule<'_> {
    pub(super) fn read_message(&self, u: &Utterance<'_>, asked: &str) -> Reading {
        let (mut reading, mut taken) = (Reading::default(), Taken::none(u));
        if asked == "refinement"
            && (u.is_plain_yes()
                || (u.is_only("satisfied", &["polite", "yes", "with_yes", "function", "smalltalk"]) && !u.has("not")))
        {
            reading.propose(slot::EDIT, Edit::Finish);
            return reading;
        }
        if asked == "refinement" && u.is_plain_no() {
            reading.problems.push(say!(self.scene.words, "hint-day-refinement").into());
            return reading;
        }
        if u.has("no_deadline") {
            reading.propose(slot::DEADLINE, ());
            taken.take_all(u, "no_deadline");
        }
        if let Some(point) = coordinates(u.text) {
            reading.propose(slot::EDIT, Edit::At(point));
            let link = u.text.find("geo:").map_or(0..u.text.len(), |at| {
                at..u.text[at..].find(char::is_whitespace).map_or(u.text.len(), |end| at + end)
            });
            taken.take(u.span_of(link));
        } else if asked == "location" && self.is_address(u) {
            reading.propose(slot::EDIT, Edit::Address(self.whereabouts(u, u.skip("address_lead", 0)..u.len())));
            return reading;
        }
        if let Some(answer) = self.answer_on_plan(u).filter(|_| {
            !u.questions().is_empty() && !u.has("edit") && !u.has("request") && clock::times(u, &taken).is_empty()
        }) {
            return Reading { answer: Some(answer), ..reading };
        }
        reading
            .problems
            .extend(clock::impossible(u).map(|time| say!(self.scene.words, "odd-time", time = time).into()));
        self.read_whereabouts(u, &mut taken, &mut reading);
        let names_day = u.at("request", 0).is_some_and(|hit| {
            dates::find(u, &taken, self.scene.today())
                .iter()
                .any(|day| day.span.start == u.skip("article", hit.span.end))
        });
        let anew =
            (u.has("plan_day") || names_day) && self.draft.planned.is_some() && !u.has("also") && !u.has("resume");
        let town = self.read_town(u, asked, &mut taken, &mut reading);
        self.read_date(u, anew, &mut taken, &mut reading);
        let guide = town
            .as_ref()
            .or(self.draft.wishes.town.as_ref().filter(|_| !anew))
            .and_then(|town| self.scene.atlas.guide(town));
        self.read_tasks(u, asked, anew, guide, &mut taken, &mut reading);
        if anew {
            reading.proposals.insert(0, proposal(slot::EDIT, Edit::StartOver));
        }
        if reading.is_empty() && asked == "refinement" {
            reading.answer = if u.has("resume") {
                Some(say!(self.scene.words, "resumed"))
            } else {
                self.answer_on_plan(u).filter(|_| u.has("errand"))
            };
        }
        reading.asks = reading.is_empty() && !u.questions().is_empty() && !asked.is_empty();
        reading.unexplained |= reading.is_empty() && taken.unexplained(u) > 0;
        reading
    }

    /// The answer to "where do you start?" may be more about the day instead.
    fn is_address(&self, u: &Utterance<'_>) -> bool {
        let free = Taken::none(u);
        let goes_on = ["edit", "also", "hesitation", "decline"].iter().any(|list| u.has(list))
            || u.hits("errand").map(|hit| hit.value).unique().count() > 1
            || (!u.has("street") && !u.has("address_lead") && !dates::find(u, &free, self.scene.today()).is_empty())
            || !clock::times(u, &free).is_empty();
        !goes_on && u.questions().is_empty() && free.unexplained(u) > 0
    }

    /// "I'm at Bahnhofstrasse 3", "ich bin in Schaan". A bare "at" says where a task is.
    fn read_whereabouts(&self, u: &Utterance<'_>, taken: &mut Taken, reading: &mut Reading) {
        let postal = contact::postal(u, taken);
        for lead in u.hits("address_lead").filter(|hit| {
            hit.span.len() > 1 || u.at("at_place", hit.span.start).is_none() || u.word(hit.span.start) == "from"
        }) {
            let street =
                postal.street.clone().filter(|street| (lead.span.end..lead.span.end + 3).contains(&street.start));
            let street = street
                .map(|street| street.start..postal.city.as_ref().map_or(street.end, |city| city.end.max(street.end)));
            // Someone whose place is known, and who "is in Bern" tomorrow, goes on a trip.
            let is_start = lead.span.len() > 1 && (self.position.is_none() || u.has_in("set_off", lead.span.clone()));
            let town = || {
                mentions::find(u, taken, self.scene.atlas, false)
                    .into_iter()
                    .find(|town| town.span.start == lead.span.end && matches!(town.found, Found::Town(_)))
            };
            if let Some(span) = street.or_else(|| Some(is_start.then(town)??.span)) {
                reading.propose(slot::EDIT, Edit::Address(self.whereabouts(u, span.clone())));
                return taken.take(lead.span.start..span.end);
            }
        }
    }

    fn whereabouts(&self, u: &Utterance<'_>, span: Span) -> Whereabouts {
        let part = u.part(span);
        let towns =
            mentions::find(&part, &Taken::none(&part), self.scene.atlas, true).into_iter().filter_map(|mention| {
                match mention.found {
                    Found::Town(town) => Some(town),
                    _ => None,
                }
            });
        Whereabouts { text: part.text.chars().take(200).collect(), town: towns.into_iter().next_back() }
    }

    fn read_town(&self, u: &Utterance<'_>, asked: &str, taken: &mut Taken, reading: &mut Reading) -> Option<Place> {
        let meant = |mention: &mentions::Mention| {
            let is_there = u.before("address_lead", mention.span.start).is_some_and(|hit| hit.span.len() > 1);
            let led = matches!(mention.role, Role::To | Role::In)
                || is_there
                || u.before("day_trip", mention.span.start).is_some();
            // "Migros in Schaan" says which branch.
            let is_near =
                |town: &Place| self.position.as_ref().is_some_and(|here| here.start.at.km_to(town.at) <= LOCAL_KM);
            let is_branch = matches!(&mention.found, Found::Town(town) if is_near(town))
                && ["errand", "brand"].iter().any(|list| u.within(list, mention.span.start.wrapping_sub(2)));
            // "Taipei 101" and "Kyoto Tower" are sights.
            let alone = !u.is(mention.span.end, |t| {
                t.is_number || (t.capitalised && u.language == crate::language::Language::English && t.folded != "i")
            });
            let known = matches!(&mention.found, Found::Town(town) if town.population > 50_000 || mention.role == Role::In || is_there);
            let is_all = asked == "tasks" && mention.span.len() == u.word_count() && !u.has("errand");
            (led || is_all)
                && alone
                && !is_branch
                && (known
                    || (u.has("day_trip")
                        && u.has_in("day_trip", mention.span.start.saturating_sub(5)..mention.span.start)))
        };
        let found = mentions::find(u, taken, self.scene.atlas, false);
        let origins =
            found.iter().filter(|mention| mention.role == Role::From).map(|mention| mention.span.clone()).collect_vec();
        let mention = found.into_iter().find(meant)?;
        // Where a day trip sets out from is no stop on it.
        origins.into_iter().filter(|span| span.end + 1 == mention.span.start).for_each(|span| taken.take(span));
        taken.take(mention.span);
        let town = if let Found::Town(town) = &mention.found { Some(town.clone()) } else { None };
        self.scene.propose_place(reading, slot::TOWN, mention.found);
        town
    }

    fn read_date(&self, u: &Utterance<'_>, anew: bool, taken: &mut Taken, reading: &mut Reading) {
        let today = self.local_now().date_naive();
        let mut days = dates::find(u, taken, today);
        // "um 13.05" and "bis 18.10" are times.
        days.retain(|mention| {
            u.before("time_lead", mention.span.start).is_none() || !u.tokens[mention.span.start].is_number
        });
        days.iter().for_each(|mention| taken.take(mention.span.clone()));
        days.retain(|mention| !u.is_negated(mention.span.start));
        let planned = self
            .draft
            .planned
            .as_ref()
            .filter(|_| !anew)
            .map(|(request, _)| request.list.global_info.departure_time.date_naive());
        let mut chosen = None;
        for mention in days {
            let segment =
                segments(u, &[]).into_iter().find(|segment| segment.contains(&mention.span.start)).unwrap_or_default();
            let other = mention.day.single(today).filter(|day| chosen.or(planned).is_some_and(|own| own != *day));
            if let Some(day) = other.filter(|_| u.has_in("errand", segment.clone())) {
                reading
                    .problems
                    .push(say!(self.scene.words, "one-day-at-a-time", day = self.scene.words.day(day)).into());
                taken.take(segment);
            } else if chosen.is_none() {
                chosen = self.scene.propose_day(reading, slot::DATE, mention.day, today);
            }
        }
        if let Some(mode) = u.hits("mode").next() {
            let is_off = u.has_in("rules_out", mode.span.start.saturating_sub(1)..mode.span.end);
            reading.propose(slot::MODE, json!(if is_off { "walk" } else { mode.value }));
            taken.take_all(u, "mode");
        }
    }

    pub(super) fn local_now(&self) -> chrono::DateTime<chrono_tz::Tz> {
        self.position.as_ref().map_or(self.scene.now, |position| self.scene.now.with_timezone(&position.start.timezone))
    }
}
