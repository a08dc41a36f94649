//! Reads what holds for the whole day: where, which day, from and until when, and by what means.

use itertools::Itertools;
use serde_json::json;

use super::{Schedule, Vehicle, edits::Edit, slot};
use crate::{
    form::{Reading, proposal},
    language::{Span, Taken, Utterance, clock, dates, say},
    message::parse_geo_uri,
    travel::{
        Point,
        day::Whereabouts,
        mentions::{self, Found, Role},
    },
};

/// The parts of a list: cut at signs, and before "and" and "then".
pub(super) fn segments(u: &Utterance<'_>, named: &[Span]) -> Vec<Span> {
    let cut = |clause: Span| {
        let inside = |i: usize| {
            named.iter().any(|span| span.start < i && i < span.end)
                || (u.within("errand", i) && u.at("errand", i).is_none())
                || u.within("brand", i)
        };
        let colon = |i: usize| u.word(i) == ":" && !u.is(i + 1, |t| t.glued && t.is_number);
        let joints = clause.clone().filter(|&i| {
            !inside(i)
                && (colon(i)
                    || u.at("conjunction", i).is_some()
                    || u.at("then", i).is_some()
                    || u.at("but", i).is_some())
        });
        [clause.start]
            .into_iter()
            .chain(joints)
            .chain([clause.end])
            .dedup()
            .tuple_windows()
            .map(|(start, end)| start..end)
            .collect_vec()
    };
    u.clauses(u.all()).into_iter().flat_map(cut).collect()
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
        } else if asked == "location"
            && !u.has("edit")
            && !u.has("hesitation")
            && !u.has("decline")
            && u.questions().is_empty()
            && taken.unexplained(u) > 0
        {
            reading.propose(slot::EDIT, Edit::Address(self.whereabouts(u, u.skip("address_lead", 0)..u.len())));
            return reading;
        }
        if let Some((lead, clause)) = u
            .hits("address_lead")
            .find_map(|hit| Some((hit, u.sentences().into_iter().find(|s| s.contains(&hit.span.start))?)))
        {
            let postal = crate::language::contact::postal(u, &taken);
            if let Some(street) =
                postal.street.filter(|street| clause.contains(&street.start) && street.start >= lead.span.end)
            {
                let span = street.start..postal.city.map_or(street.end, |city| city.end.max(street.end));
                reading.propose(slot::EDIT, Edit::Address(self.whereabouts(u, span.clone())));
                taken.take(lead.span.start..span.end);
            }
        }
        let anew = u.has("plan_day") && self.draft.planned.is_some() && !u.has("also");
        let town = self.read_town(u, asked, &mut taken, &mut reading);
        self.read_date(u, &mut taken, &mut reading);
        let guide = town
            .as_ref()
            .or(self.draft.wishes.town.as_ref().filter(|_| !anew))
            .and_then(|town| self.scene.atlas.guide(town));
        self.read_tasks(u, asked, anew, guide, &mut taken, &mut reading);
        if anew {
            reading.proposals.insert(0, proposal(slot::EDIT, Edit::StartOver));
        }
        reading.asks = reading.is_empty() && !u.questions().is_empty() && !asked.is_empty();
        reading.unexplained |= reading.is_empty() && taken.unexplained(u) > 0;
        reading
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

    fn read_town(
        &self,
        u: &Utterance<'_>,
        asked: &str,
        taken: &mut Taken,
        reading: &mut Reading,
    ) -> Option<crate::travel::Place> {
        let meant = |mention: &mentions::Mention| {
            let led = matches!(mention.role, Role::To | Role::In) || u.before("day_trip", mention.span.start).is_some();
            // "Taipei 101" and "Kyoto Tower" are sights.
            let alone = !u.is(mention.span.end, |t| {
                t.is_number || (t.capitalised && u.language == crate::language::Language::English && t.folded != "i")
            });
            let known =
                matches!(&mention.found, Found::Town(town) if town.population > 50_000 || mention.role == Role::In);
            let is_all = asked == "tasks" && mention.span.len() == u.word_count() && !u.has("errand");
            (led || is_all)
                && alone
                && (known
                    || (u.has("day_trip")
                        && u.has_in("day_trip", mention.span.start.saturating_sub(5)..mention.span.start)))
        };
        let mention = mentions::find(u, taken, self.scene.atlas, false).into_iter().find(meant)?;
        taken.take(mention.span);
        let town = if let Found::Town(town) = &mention.found { Some(town.clone()) } else { None };
        self.scene.propose_place(reading, slot::TOWN, mention.found);
        town
    }

    fn read_date(&self, u: &Utterance<'_>, taken: &mut Taken, reading: &mut Reading) {
        let today = self
            .position
            .as_ref()
            .map_or(self.scene.today(), |position| self.scene.now.with_timezone(&position.start.timezone).date_naive());
        let mut days = dates::find(u, taken, today);
        // "um 13.05" and "bis 18.10" are times.
        days.retain(|mention| {
            u.before("time_lead", mention.span.start).is_none() || !u.tokens[mention.span.start].is_number
        });
        if let Some(mention) = days.first() {
            self.scene.propose_day(reading, slot::DATE, mention.day, today);
        }
        days.into_iter().for_each(|mention| taken.take(mention.span));
        if let Some(mode) = u.value("mode") {
            reading.propose(slot::MODE, json!(mode));
            taken.take_all(u, "mode");
        }
    }

    /// Reads a segment that is about the day and not about a task. False if it is a task's.
    pub(super) fn read_frame(
        &self,
        u: &Utterance<'_>,
        segment: &Span,
        has_task: bool,
        taken: &mut Taken,
        reading: &mut Reading,
    ) -> bool {
        // "Leave home at 8" is no way back.
        let leaves_home = u.hits_in("set_off", segment.clone()).any(|hit| u.at("going_back", hit.span.end).is_some());
        let cue = |list: &str| {
            u.hits_in(list, segment.clone()).next().filter(|_| list != "going_back" || !leaves_home).cloned()
        };
        let times =
            clock::times(u, taken).into_iter().filter(|time| segment.contains(&(time.span.end - 1))).collect_vec();
        let now = self.scene.now.time().signed_duration_since(chrono::NaiveTime::MIN).num_minutes() as u32;
        let today = !reading.proposes(slot::DATE) && self.draft.wishes.date.is_none();
        let ending = |time: &clock::Time| {
            time.not_before(
                self.draft.wishes.leave.unwrap_or(if today { now.min(12 * 60) } else { 0 }).max(9 * 60 + 30),
            )
        };
        let mut whole = false;
        if let Some(part) = cue("day_part").filter(|_| {
            times.is_empty() && (segment.start == 0 || !has_task) && u.hits("day_part").map(|hit| hit.value).all_equal()
        }) {
            let (from, to) = part.value.split_once('-').unwrap_or_default();
            from.parse().into_iter().for_each(|from| reading.propose(slot::EDIT, Edit::PartOfDay(from)));
            to.parse::<u32>().into_iter().for_each(|to| reading.propose(slot::DEADLINE, to));
            taken.take(part.span);
        }
        if let Some((minutes, span)) = clock::durations(u)
            .into_iter()
            .find(|(_, span)| segment.contains(&span.start) && u.at("margin", span.end).is_some())
        {
            reading.propose(slot::EDIT, Edit::Margin(minutes.min(600)));
            taken.take(span);
            whole = times.is_empty();
        }
        let arrives = cue("arrives");
        if let Some((vehicle, time)) = cue("vehicle").zip(times.last()).filter(|_| arrives.is_none()) {
            reading.propose(slot::DEADLINE, ending(time));
            reading.propose(
                slot::EDIT,
                Edit::LeavesBy(if vehicle.value == "train" { Vehicle::Train } else { Vehicle::Plane }),
            );
            taken.take(vehicle.span.start.min(time.span.start)..segment.end);
            return !has_task
                || u.has_in("errand", segment.clone()) && !u.has_in("errand", segment.start..vehicle.span.start);
        }
        if let Some(back) = cue("going_back") {
            reading.propose(slot::RETURNS, back.value == "yes" && !u.has_in("negation", segment.clone()));
            whole |= back.value == "yes"
                && !u.hits_in("errand", segment.clone()).any(|hit| {
                    !u.within("going_back", hit.span.start) && hit.value != "hotel" && hit.value != "station"
                });
            taken.take(back.span);
        }
        if arrives.as_ref().is_some_and(|hit| hit.value == "plane") {
            reading.propose(slot::EDIT, Edit::FromAirport);
        }
        let sets_off = arrives.is_some() || cue("set_off").is_some();
        for (i, time) in times.iter().enumerate() {
            let closes = matches!(time.lead.as_deref(), Some("by" | "before"))
                || cue("going_back").is_some()
                || cue("finish").is_some()
                || i > 0;
            let about_the_day = !has_task
                || whole
                || sets_off
                || cue("going_back").is_some()
                || (closes && segment.end == u.len() && u.within("named_time", time.span.end - 1));
            match (about_the_day, closes) {
                (false, _) => continue,
                (true, true) => reading.propose(slot::DEADLINE, ending(time)),
                (true, false) => reading.propose(slot::LEAVE, time.not_before(6 * 60)),
            }
            taken.take(time.span.clone());
            whole |= arrives.is_some() || !has_task;
        }
        whole
    }
}
