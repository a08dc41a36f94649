//! Sights and places to eat from open data, for a town that has no guide or too short a one.

use itertools::Itertools;

use super::{Services, osm::CREDIT};
use crate::travel::{
    Gap, Place, Point, gazetteer,
    guide::{Eat, Rank, Sight},
    wikitext::Listing,
};

pub(super) const FEWEST_SIGHTS: usize = 4;
const MOST_EATS: usize = 80;
const MOST_SIGHTS: usize = 160;
/// A listing farther from the centre is in a namesake, or a trip of its own.
const TOWN_KM: f64 = 25.0;
const SIGHT_KINDS: [&str; 7] = [
    "tourism=museum",
    "tourism=attraction",
    "tourism=gallery",
    "tourism=zoo",
    "tourism=viewpoint",
    "historic=castle",
    "leisure=park",
];

impl Services {
    pub(super) async fn open_eats(&self, town: &Place) -> Vec<Eat> {
        let mut eats = Vec::new();
        for page in self.pages(town).await.unwrap_or_default() {
            let source = format!("Wikivoyage (CC BY-SA 4.0), {}", page.url());
            let listed = page.listings.iter().filter(|listing| listing.kind == "eat");
            eats.extend(listed.filter_map(|listing| Some(Eat::found(&listing.name, listing.at?, &source))));
        }
        if eats.is_empty() {
            let mapped =
                self.places_of_kind(&["amenity=restaurant".to_owned()], town.at, 3.0).await.unwrap_or_default();
            let eat = |feature: super::osm::Feature| {
                let week = feature.hours.as_deref().and_then(crate::travel::hours::from_osm_week);
                let mut eat = Eat::found(&feature.name, feature.at, CREDIT);
                if let Some((hours, closed)) = week {
                    eat.meals.retain(|meal| hours.covers(meal.usual_hours().0, meal.usual_hours().1));
                    eat.closed = closed;
                }
                eat
            };
            eats.extend(mapped.into_iter().filter(|feature| !feature.name.is_empty()).map(eat));
        }
        eats.truncate(MOST_EATS);
        eats
    }

    /// The best first.
    pub(super) async fn open_sights(&self, town: &Place) -> Result<Vec<Sight>, Gap> {
        let listed = self.listed_sights(town).await;
        if listed.as_ref().is_ok_and(|sights| sights.len() >= FEWEST_SIGHTS) {
            return listed.map(ranked);
        }
        match (self.mapped_sights(town).await, listed) {
            (Ok(sights), _) if sights.len() >= FEWEST_SIGHTS => Ok(ranked(sights)),
            (_, Err(gap @ (Gap::Down | Gap::QuotaSpent))) | (Err(gap @ (Gap::Down | Gap::QuotaSpent)), _) => Err(gap),
            (Err(Gap::NotConfigured), Err(gap)) => Err(gap),
            _ => Err(Gap::NothingFound),
        }
    }

    /// Each with a measure of its fame.
    async fn listed_sights(&self, town: &Place) -> Result<Vec<(Sight, usize)>, Gap> {
        let pages = self.pages(town).await?;
        let listings = pages
            .iter()
            .flat_map(|page| {
                page.listings.iter().filter(|listing| listing.kind == "see").map(move |listing| (page, listing))
            })
            .collect_vec();
        let ids = |wanted: fn(&Listing) -> bool| {
            listings
                .iter()
                .filter(|(_, listing)| wanted(listing))
                .filter_map(|(_, listing)| listing.wikidata.as_deref())
                .collect_vec()
        };
        let (fame, positions) =
            (self.fame(ids(|_| true)).await, self.positions(ids(|listing| listing.at.is_none())).await);
        // A famous sight may lack an id, so it counts as a fairly known one. Without Wikidata, a long entry says most.
        let usual = fame.values().sorted().nth(fame.len() / 3).copied().unwrap_or(0);
        let sight = |(page, listing): &(&super::wikimedia::Page, &Listing)| {
            let id = listing.wikidata.as_ref();
            let at = listing.at.or_else(|| positions.get(id?).copied()).filter(|at| at.km_to(town.at) < TOWN_KM)?;
            let district =
                page.title.split_once('/').map_or_else(|| quarter(town, at), |(_, district)| district.to_owned());
            let known = id.and_then(|id| fame.get(id)).copied().unwrap_or(usual);
            let sight = listing.sight(at, &district, &format!("Wikivoyage (CC BY-SA 4.0), {}", page.url()));
            Some((sight, known * 1000 + usize::from(id.is_some()) * 400 + listing.content.len().min(599)))
        };
        Ok(listings.iter().filter_map(sight).collect())
    }

    async fn mapped_sights(&self, town: &Place) -> Result<Vec<(Sight, usize)>, Gap> {
        let found = self.places_of_kind(&SIGHT_KINDS.map(str::to_owned), town.at, 6.0).await?;
        let sight = |feature: super::osm::Feature| {
            let fame = 2 * usize::from(feature.wikidata.is_some())
                + usize::from(feature.kinds.iter().any(|kind| kind == "tourism=museum" || kind == "historic=castle"));
            let mut sight = Sight::found(&feature.name, feature.at, &quarter(town, feature.at), CREDIT);
            if let Some((hours, closed)) = feature.hours.as_deref().and_then(crate::travel::hours::from_osm_week) {
                (sight.hours, sight.closed) = (Some(hours), closed);
            }
            (sight, fame)
        };
        Ok(found.into_iter().filter(|feature| !feature.name.is_empty()).map(sight).collect())
    }
}

/// With no districts to go by, the town or the neighbouring one that a sight lies in.
fn quarter(town: &Place, at: Point) -> String {
    let neighbour = gazetteer::town_at(at).filter(|other| at.km_to(other.at) < at.km_to(town.at) / 2.0);
    neighbour.as_ref().unwrap_or(town).name.en.clone()
}

fn ranked(sights: Vec<(Sight, usize)>) -> Vec<Sight> {
    let best = sights.into_iter().sorted_by_key(|(_, fame)| std::cmp::Reverse(*fame)).map(|(sight, _)| sight);
    let best = best.unique_by(|sight| gazetteer::key(&sight.name.en)).take(MOST_SIGHTS).collect_vec();
    let (musts, landmarks) = ((best.len() / 6).clamp(1, 6), best.len() / 2);
    let rank = |(i, sight): (usize, Sight)| match i {
        _ if i < musts => Sight { rank: Rank::Must, major: true, minutes: sight.minutes.max(60), ..sight },
        _ if i < landmarks => Sight { rank: Rank::Landmark, ..sight },
        _ => sight,
    };
    best.into_iter().enumerate().map(rank).collect()
}
