//! Which town a name stands for.

use super::{
    Atlas, Place,
    gazetteer::{self, Area},
};

#[derive(Clone, Debug)]
pub enum Found {
    Town(Place),
    Namesakes(Vec<Place>),
    Area(Area),
    /// What stands where a place should, with the towns that it may be a slip for.
    Unknown(String, Vec<Place>),
}

/// A namesake this many times larger than the next is taken without asking.
const FAR_LARGER: u32 = 3;
pub const WELL_KNOWN: u32 = 150_000;

/// What a name stands for. Three letters are tried as an airport only with `may_be_code`.
pub fn resolve(name: &str, atlas: &Atlas, may_be_code: bool) -> Option<Found> {
    let key = gazetteer::key(name);
    let mut towns = gazetteer::towns(name);
    let area =
        gazetteer::areas(name).into_iter().next().filter(|_| key.len() > 2 || matches!(key.as_str(), "uk" | "us"));
    let is_code = key.len() == 3 && !name.contains(char::is_lowercase);
    if let Some(airport) = gazetteer::by_airport(name)
        && is_code
        && towns.first().is_none_or(|town| town.population < WELL_KNOWN)
    {
        return Some(Found::Town(airport));
    }
    if let Some(place) = atlas.own_place(name).or_else(|| towns.iter().find(|town| atlas.has_guide(town)).cloned()) {
        return Some(Found::Town(place));
    }
    // "Mexico" is the country, not the small town in the Philippines; "Luxembourg" and "Washington" are their cities.
    let is_capital = |town: &Place| {
        let own_name = [&town.name.en, &town.name.de].iter().any(|own| gazetteer::key(own) == key);
        own_name
            && (town.population >= 500_000
                || area.as_ref().is_some_and(|area| area.contains(town) && area.code.is_empty()))
    };
    if let Some(area) = area.clone()
        && !towns.first().is_some_and(is_capital)
    {
        return Some(Found::Area(area));
    }
    let largest = towns.first().map_or(0, |town| town.population);
    towns.retain(|town| town.population.saturating_mul(FAR_LARGER) > largest || largest == 0);
    match towns.len() {
        0 => gazetteer::by_station(name)
            .or_else(|| gazetteer::by_airport(name).filter(|_| may_be_code || key.len() > 3))
            .map(Found::Town),
        1 => towns.pop().map(Found::Town),
        _ if largest >= 900_000 && towns[1].population * 2 < largest => Some(Found::Town(towns.swap_remove(0))),
        _ => Some(Found::Namesakes(towns.into_iter().take(5).collect())),
    }
}

impl Found {
    /// A station, or a name that no list of towns has.
    pub fn is_within_town(&self) -> bool {
        matches!(self, Self::Unknown(..)) || matches!(self, Self::Town(town) if town.station.is_some())
    }
}
