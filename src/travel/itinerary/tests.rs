use itertools::iproduct;
use proptest::prelude::*;

use super::{checker::Fault, *};
use crate::{
    testing::{WORLD, seeded},
    travel::{
        Vehicle,
        guide::Rank,
        trip::{Budget, Length, Party, Terminal},
    },
};

const MARGINS: Margins = Margins { train: 15, flight: 120 };

fn guide(town: &str) -> &'static Guide {
    WORLD.atlas.guides().find(|guide| guide.name.en == town).unwrap()
}

fn trip(guides: &[&Guide], days: u32, month: u32) -> Trip {
    let stays = guides.iter().map(|guide| WORLD.atlas.towns_near(guide.centre).next().unwrap().into()).collect();
    Trip { stays, month: Some(month), length: Some(Length::Days(days)), ..Trip::default() }
}

fn grounds(trip: &Trip) -> Vec<Ground> {
    let ground = |(stay, days): (&crate::travel::trip::Stay, _)| {
        Ground::new(WORLD.atlas.guide(&stay.town).unwrap().clone(), days, trip.month.unwrap())
    };
    trip.stays.iter().zip(trip.spans(&WORLD.atlas)).map(ground).collect()
}

#[test]
fn every_guide_passes_the_checker_for_each_length_and_budget() {
    assert_eq!(WORLD.atlas.guides().filter(|guide| guide.sights.len() >= 25).count(), 48);
    for guide in WORLD.atlas.guides() {
        let budgets = [None, Some(guide.costs.low.total()), Some(guide.costs.high.total() * 3.0)];
        for ((days, daily), season) in iproduct!([1, 2, 6], budgets).zip(guide.seasons.iter().cycle()) {
            let month = season.months[0];
            let mut trip = trip(&[guide], days, month);
            trip.budget = daily.map(|amount| Budget { amount, per_day: true, currency: Some(guide.currency.clone()) });
            // With dates the closed days count, so half of the trips have them.
            if month % 2 == 0 {
                trip.set_start(NaiveDate::from_ymd_opt(2027, month, days + 7));
            }
            let (grounds, what) =
                (grounds(&trip), format!("{}, {days} days in month {month}, {daily:?}", guide.name.en));
            let plan = plan(&trip, &grounds, MARGINS);
            assert_eq!(check(&plan, &trip, &grounds), Ok(()), "{what}");
            assert!(plan.days.iter().take(4).all(|day| !day.stops.is_empty()), "{what}: an early day is empty");
            let has_major = |day: &PlannedDay| day.stops.iter().any(|stop| stop.major);
            assert!(days > 2 || plan.days.iter().all(has_major), "{what}: a day has no major sight");
            let is_must = |stop: &PlannedStop| guide.sight(&stop.name.en).unwrap().rank == Rank::Must;
            assert!(plan.stops().any(is_must), "{what}: no must-see");
        }
    }
}

#[test]
fn a_must_see_gets_the_one_day_on_which_it_is_open() {
    let mut trip = trip(&[guide("Rome")], 2, 5);
    // A Saturday.
    trip.set_start(NaiveDate::from_ymd_opt(2027, 5, 15));
    let plan = plan(&trip, &grounds(&trip), MARGINS);
    let day_of = |name: &str| plan.day_of(&guide("Rome").sight(name).unwrap().name.en);
    assert_eq!((day_of("Vatican Museums"), day_of("Colosseum")), (Some(0), Some(1)));
}

#[test]
fn the_checker_catches_a_broken_plan_of_each_kind() {
    let mut trip = trip(&[guide("Paris"), guide("Brussels")], 5, 5);
    trip.budget = Some(Budget { amount: 1500.0, per_day: false, currency: Some("EUR".into()) });
    let grounds = grounds(&trip);
    let good = plan(&trip, &grounds, MARGINS);
    let breaks: [(_, fn(&mut Plan)); 8] = [
        (Fault::Length, |plan| drop(plan.days.pop())),
        (Fault::UnknownPlace, |plan| plan.days[0].stops[0].name.en = "Tower of Nowhere".into()),
        (Fault::Repeat, |plan| plan.days[1] = plan.days[0].clone()),
        (Fault::Overlap, |plan| plan.days[0].stops.swap(0, 1)),
        (Fault::NoTimeToTravel, |plan| plan.days[0].meals[0].at = Some(guide("Brussels").centre)),
        (Fault::Meal, |plan| plan.days[0].meals.clear()),
        (Fault::Budget, |plan| plan.spending.daily *= 2.0),
        (Fault::Journey, |plan| plan.legs.clear()),
    ];
    for (fault, spoil) in breaks {
        let mut plan = good.clone();
        spoil(&mut plan);
        assert_eq!(check(&plan, &trip, &grounds), Err(fault));
    }
    let mut at_night = good.clone();
    let gated = at_night.days[0].stops.iter_mut().find(|stop| stop.book).unwrap();
    (gated.start, gated.end) = (60, 300);
    assert_eq!(check(&at_night, &trip, &grounds), Err(Fault::Closed));
    let ticket = Wanted { name: good.days[0].stops[0].name.en.clone(), day: Some(1), ..Wanted::default() };
    let unheeded = [
        (Fault::Density, Wishes { pace: Pace::Relaxed, ..Wishes::default() }),
        (Fault::Hours, Wishes { hours: vec![(Some(0), Hours::Free)], ..Wishes::default() }),
        (Fault::Rain, Wishes { hours: vec![(None, Hours::Wet)], ..Wishes::default() }),
        (Fault::Ticket, Wishes { wanted: vec![ticket], ..Wishes::default() }),
    ];
    for (fault, wishes) in unheeded {
        assert_eq!(check(&good, &Trip { wishes, ..trip.clone() }, &grounds), Err(fault));
    }
}

fn hours() -> impl Strategy<Value = (Option<usize>, Hours)> {
    let kinds = prop_oneof![
        (8..14u32).prop_map(|hour| Hours::From(hour * 60)),
        (14..23u32).prop_map(|hour| Hours::Until(hour * 60)),
        (8..19u32, 1..5u32).prop_map(|(hour, long)| Hours::Busy(hour * 60, (hour + long) * 60)),
        Just(Hours::Wet),
        Just(Hours::Free),
    ];
    (prop::option::weighted(0.7, 0..6usize), kinds)
}

fn terminal() -> impl Strategy<Value = Option<Terminal>> {
    let by = prop::option::of(prop::sample::select(vec![Vehicle::Plane, Vehicle::Train]));
    prop::option::of((0..288u32, by).prop_map(|(time, by)| Terminal { minutes: time * 5, by }))
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn any_trip_passes_the_checker(
        towns in prop::collection::vec(0..48usize, 1..4),
        (days, first_day) in (3..9u32, 1..366u32),
        (arrival, departure) in (terminal(), terminal()),
        hours in prop::collection::vec(hours(), 0..3),
        (has_small_children, pace) in (any::<bool>(), prop::sample::select(vec![Pace::Relaxed, Pace::Normal, Pace::Packed])),
        ticket in prop::option::of((0..20usize, prop::option::of(0..3usize), prop::option::of(8..22u32))),
    ) {
        let guides = towns.iter().map(|town| WORLD.atlas.guides().nth(*town).unwrap()).collect_vec();
        let wanted = ticket.map(|(sight, day, hour)| {
            let (name, when) = (guides[0].sights[sight].name.en.clone(), hour.map(|hour| When::At(hour * 60)));
            Wanted { name, day, when, ..Wanted::default() }
        });
        let wishes = Wishes { hours, pace, wanted: Vec::from_iter(wanted), ..Wishes::default() };
        let party = Party { has_small_children, ..Party::default() };
        let mut trip = Trip { arrival, departure, wishes, party, ..trip(&guides, days, 1) };
        trip.set_start(NaiveDate::from_yo_opt(2027, first_day));
        let grounds = grounds(&trip);
        let plan = plan(&trip, &grounds, MARGINS);
        prop_assert_eq!(check(&plan, &trip, &grounds), Ok(()));
        for day in &plan.days {
            prop_assert!(day.meals.iter().filter(|meal| meal.venue == Venue::Named).map(|meal| &meal.name.en).all_unique());
        }
    }
}
