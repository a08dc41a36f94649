//! The job that searches: the provider of each capability, and hotels from open data where there is none.

use chrono::Utc;
use itertools::Itertools;

use super::{Services, osm::CREDIT};
use crate::travel::{
    Gap, Place, Point,
    search::{Answer, Capability, Hotel, Offer, Offered, Query},
};

const HOTELS_A_PAGE: usize = 6;

impl Services {
    pub(super) async fn search(&self, query: &Query) -> Answer {
        let found = match query.capability {
            Capability::Trains => self.trains(query).await,
            Capability::Flights | Capability::Hotels => self.on_all_dates(query).await,
        };
        match (found, query.destination.town()) {
            (Ok(answer), _) => answer,
            (Err(gap), Some(town)) if query.capability == Capability::Hotels && gap != Gap::NothingFound => {
                let listed = self.listed_hotels(town).await;
                let all = if listed.is_empty() { self.mapped_hotels(town).await } else { listed };
                let offers =
                    all.into_iter().skip(query.options.page as usize * HOTELS_A_PAGE).take(HOTELS_A_PAGE).collect();
                Answer { offers, gap: Some(gap), ..Answer::default() }
            }
            (Err(gap), _) => Answer { gap: Some(gap), ..Answer::default() },
        }
    }

    async fn priced(&self, query: &Query) -> Result<Vec<Offer>, Gap> {
        if query.capability == Capability::Flights { self.flights(query).await } else { self.hotels(query).await }
    }

    async fn on_all_dates(&self, query: &Query) -> Result<Answer, Gap> {
        let mut answer = Answer { offers: self.priced(query).await?, ..Answer::default() };
        for shift in &query.options.shifts {
            let Ok(offers) = self.priced(&query.shifted(*shift)).await else { break };
            let lowest =
                offers.iter().filter_map(|offer| offer.what.price()).min_by(|a, b| a.amount.total_cmp(&b.amount));
            answer.lowest.extend(lowest.map(|price| (*shift, price.clone())));
        }
        answer.gap = answer.offers.is_empty().then_some(Gap::NothingFound);
        Ok(answer)
    }

    async fn listed_hotels(&self, town: &Place) -> Vec<Offer> {
        let (pages, centre) = (self.pages(town).await.unwrap_or_default(), town.at);
        let listings = pages.iter().flat_map(|page| {
            page.listings.iter().filter(|listing| listing.kind == "sleep").map(move |listing| (page, listing))
        });
        let placed = listings
            .filter_map(|(page, listing)| Some((page, listing, listing.at?)))
            .filter(|(.., at)| at.km_to(centre) < 25.0);
        let nearest = placed.sorted_by(|a, b| a.2.km_to(centre).total_cmp(&b.2.km_to(centre)));
        nearest
            .map(|(page, listing, at)| Offer {
                what: hotel(&listing.name, at, centre),
                source: "Wikivoyage (CC BY-SA 4.0)".into(),
                source_url: page.url(),
                fetched_at: page.fetched_at,
            })
            .collect()
    }

    async fn mapped_hotels(&self, town: &Place) -> Vec<Offer> {
        let centre = town.at;
        let found = self.places_of_kind(&["tourism=hotel".to_owned()], centre, 2.5).await.unwrap_or_default();
        let source_url = "https://www.openstreetmap.org/copyright";
        let offer = |name: &str, at| Offer {
            what: hotel(name, at, centre),
            source: CREDIT.into(),
            source_url: source_url.into(),
            fetched_at: Utc::now(),
        };
        found
            .iter()
            .filter(|feature| !feature.name.is_empty())
            .map(|feature| offer(&feature.name, feature.at))
            .collect()
    }
}

fn hotel(name: &str, at: Point, centre: Point) -> Offered {
    Offered::Hotel(Hotel {
        name: name.to_owned(),
        rating: None,
        nightly: None,
        total: None,
        km_from_centre: Some(at.km_to(centre)),
        at: Some(at),
        url: Some(at.map_url()),
    })
}
