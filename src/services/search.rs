//! The job that searches: the provider of each capability, and hotels from open data where there is none.

use chrono::Utc;
use itertools::Itertools;

use super::{Services, osm::CREDIT};
use crate::travel::{
    Gap, Point,
    search::{Answer, Capability, Hotel, Offer, Offered, Query},
};

pub(super) const OFFERS_A_PAGE: usize = 4;
const HOTELS_A_PAGE: usize = 6;

impl Services {
    pub(super) async fn search(&self, query: &Query) -> Answer {
        let offers = match query.capability {
            Capability::Trains => self.trains(query).await,
            Capability::Flights => self.flights(query).await,
            Capability::Hotels => self.hotels(query).await,
        };
        match offers.and_then(|offers| if offers.is_empty() { Err(Gap::NothingFound) } else { Ok(offers) }) {
            Ok(offers) => Answer { offers, gap: None },
            Err(gap) if query.capability == Capability::Hotels && gap != Gap::NothingFound => {
                let listed = self.listed_hotels(query).await;
                let all = if listed.is_empty() { self.mapped_hotels(query).await } else { listed };
                Answer {
                    offers: all
                        .into_iter()
                        .skip(query.options.page as usize * HOTELS_A_PAGE)
                        .take(HOTELS_A_PAGE)
                        .collect(),
                    gap: Some(gap),
                }
            }
            Err(gap) => Answer { offers: Vec::new(), gap: Some(gap) },
        }
    }

    async fn listed_hotels(&self, query: &Query) -> Vec<Offer> {
        let (pages, centre) = (self.pages(&query.destination).await.unwrap_or_default(), query.destination.at);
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

    async fn mapped_hotels(&self, query: &Query) -> Vec<Offer> {
        let centre = query.destination.at;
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
        url: Some(at.map_url()),
    })
}
