use itertools::iproduct;

use super::{checker::Fault, *};
use crate::{
    testing::WORLD,
    travel::guide::{Guide, Rank},
};

type Spoil = fn(&mut Plan);

fn planned(guide: &Guide, wishes: &Wishes) -> Plan {
    plan(
        guide,
        wishes,
        guide.seasons.iter().find(|season| season.months.contains(&wishes.month)).unwrap().clone(),
        Rate::same(),
    )
}

#[test]
fn every_guide_passes_the_checker_for_each_length_season_and_budget() {
    assert_eq!(WORLD.atlas.guides().filter(|guide| guide.sights.len() >= 25).count(), 24);
    for guide in WORLD.atlas.guides() {
        let budgets = [None, Some(guide.costs.low.total()), Some(guide.costs.high.total() * 3.0)];
        for (days, season, daily) in iproduct!([1, 2, 5, 10], &guide.seasons, budgets) {
            let (month, budget) = (
                season.months[0],
                daily.map(|daily| Budget { total: daily * f64::from(days), currency: guide.currency.clone() }),
            );
            // With dates the closed days count, so half of the trips have them.
            let start = NaiveDate::from_ymd_opt(2027, month, days).filter(|_| month % 2 == 0);
            let wishes = Wishes { days, month, start, budget, ..Wishes::default() };
            let (plan, what) =
                (planned(guide, &wishes), format!("{}, {days} days in month {month}, {daily:?}", guide.name.en));
            assert_eq!(check(&plan, guide, &wishes), Ok(()), "{what}");
            assert!(plan.days.iter().take(5).all(|day| !day.stops.is_empty()), "{what}: an early day is empty");
            assert!(
                days > 2 || plan.days.iter().all(|day| day.stops.iter().any(|stop| stop.major)),
                "{what}: a day has no major sight"
            );
            assert!(
                plan.stops().any(|stop| guide.sight(&stop.name.en).unwrap().rank == Rank::Must),
                "{what}: no must-see"
            );
        }
    }
}

#[test]
fn the_checker_catches_a_broken_plan_of_each_kind() {
    let guide = WORLD.atlas.guides().find(|guide| guide.name.en == "Paris").unwrap();
    let wishes = Wishes {
        days: 3,
        month: 5,
        budget: Some(Budget { total: 900.0, currency: "EUR".into() }),
        ..Wishes::default()
    };
    let good = planned(guide, &wishes);
    let breaks: [(_, Spoil); 8] = [
        (Fault::Length, |plan| drop(plan.days.pop())),
        (Fault::UnknownPlace, |plan| plan.days[0].stops[0].name.en = "Tower of Nowhere".into()),
        (Fault::Repeat, |plan| plan.days[1] = plan.days[0].clone()),
        (Fault::Overlap, |plan| plan.days[0].stops.swap(0, 1)),
        (Fault::NoTimeToTravel, |plan| plan.days.iter_mut().for_each(rush)),
        (Fault::Closed, |plan| plan.days[0].stops.iter_mut().for_each(|stop| (stop.start, stop.end) = (60, 300))),
        (Fault::Meal, |plan| plan.days[0].lunch = None),
        (Fault::Budget, |plan| plan.spending.daily *= 2.0),
    ];
    for (fault, spoil) in breaks {
        let mut plan = good.clone();
        spoil(&mut plan);
        assert_eq!(check(&plan, guide, &wishes), Err(fault));
    }
    assert_eq!(check(&good, guide, &Wishes { pace: Pace::Relaxed, ..wishes }), Err(Fault::Density));
}

/// Lets the first stop last until the second begins.
fn rush(day: &mut PlannedDay) {
    if day.lunch.is_some_and(|(start, _)| start > day.stops[1].start) {
        day.stops[0].end = day.stops[1].start;
    }
}
