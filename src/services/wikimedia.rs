//! Listings from Wikivoyage, and their fame and position from Wikidata.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::Value;

use super::{Service, Services, http::DAY};
use crate::travel::{
    Gap, Place, Point,
    gazetteer::key,
    wikitext::{self, Listing},
};

const MOST_DISTRICTS: usize = 24;
const PAGES_A_CALL: usize = 8;
const IDS_A_CALL: usize = 50;
const MOST_IDS: usize = 300;

pub(super) struct Page {
    pub title: String,
    pub listings: Vec<Listing>,
    pub fetched_at: chrono::DateTime<chrono::Utc>,
}

impl Page {
    pub fn url(&self) -> String {
        let mut url = url::Url::parse("https://en.wikivoyage.org/wiki").expect("a valid address");
        url.path_segments_mut().expect("an address with a path").extend(self.title.replace(' ', "_").split('/'));
        url.into()
    }
}

/// An error arrives inside a 200.
fn checked(answer: Value) -> Result<Value, Gap> {
    if answer.get("error").is_some() { Err(Gap::Down) } else { Ok(answer) }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

impl Services {
    async fn wikivoyage(&self, query: &[(&str, &str)]) -> Result<(Value, chrono::DateTime<chrono::Utc>), Gap> {
        let call = self.call(Service::Wikivoyage, "")?.query(&[
            ("action", "query"),
            ("format", "json"),
            ("formatversion", "2"),
        ]);
        call.query(query).cached(30 * DAY).dated(checked).await
    }

    /// Each article with its text.
    async fn articles(&self, titles: &[String]) -> Result<Vec<(Page, String)>, Gap> {
        let titles = titles.join("|");
        let query = [
            ("prop", "revisions|pageprops"),
            ("rvprop", "ids|timestamp|content"),
            ("rvslots", "main"),
            ("redirects", "1"),
            ("titles", &titles),
        ];
        let (answer, fetched_at) = self.wikivoyage(&query).await?;
        let article = |page: &Value| {
            let text = page["revisions"][0]["slots"]["main"]["content"]
                .as_str()
                .filter(|_| page["pageprops"].get("disambiguation").is_none())?;
            Some((
                Page { title: page["title"].as_str()?.to_owned(), listings: wikitext::listings(text), fetched_at },
                text.to_owned(),
            ))
        };
        Ok(list(&answer["query"]["pages"]).filter_map(article).collect())
    }

    /// The town's article and its district pages. It is found by position, since "Rhodes" is also the island.
    pub(super) async fn pages(&self, town: &Place) -> Result<Vec<Page>, Gap> {
        let at = format!("{}|{}", town.at.lat, town.at.lon);
        let (near, _) = self
            .wikivoyage(&[("list", "geosearch"), ("gscoord", &at), ("gsradius", "10000"), ("gslimit", "50")])
            .await?;
        let near = list(&near["query"]["geosearch"]).filter_map(|page| page["title"].as_str()?.split('/').next());
        let named =
            near.into_iter().find(|title| key(title.split(" (").next().unwrap_or_default()) == key(&town.name.en));
        let (main, text) =
            self.articles(&[named.unwrap_or(&town.name.en).to_owned()]).await?.pop().ok_or(Gap::NothingFound)?;
        let districts = wikitext::district_pages(&text, &main.title);
        let mut pages = vec![main];
        for titles in districts[..districts.len().min(MOST_DISTRICTS)].chunks(PAGES_A_CALL) {
            pages.extend(self.articles(titles).await?.into_iter().map(|(page, _)| page));
        }
        Ok(pages)
    }

    async fn entities(&self, ids: impl Iterator<Item = &str>, properties: &str) -> Vec<(String, Value)> {
        let mut entities = Vec::new();
        for ids in ids.unique().take(MOST_IDS).collect_vec().chunks(IDS_A_CALL) {
            let Ok(call) = self.call(Service::Wikidata, "") else { break };
            let call = call.query(&[
                ("action", "wbgetentities"),
                ("format", "json"),
                ("props", properties),
                ("ids", &ids.join("|")),
            ]);
            match call.cached(90 * DAY).json(checked).await.map(|mut answer| answer["entities"].take()) {
                Ok(Value::Object(found)) => entities.extend(found),
                _ => break,
            }
        }
        entities
    }

    /// In how many languages each has an article. Without Wikidata there is none, and the article's order counts.
    pub(super) async fn fame(&self, ids: Vec<&str>) -> HashMap<String, usize> {
        let count = |(id, entity): (String, Value)| Some((id, entity["sitelinks"].as_object()?.len()));
        self.entities(ids.into_iter(), "sitelinks").await.into_iter().filter_map(count).collect()
    }

    pub(super) async fn positions(&self, ids: Vec<&str>) -> HashMap<String, Point> {
        let position = |(id, entity): (String, Value)| {
            let at = &entity["claims"]["P625"][0]["mainsnak"]["datavalue"]["value"];
            Some((id, Point::new(at["latitude"].as_f64()?, at["longitude"].as_f64()?)?))
        };
        self.entities(ids.into_iter().take(IDS_A_CALL), "claims").await.into_iter().filter_map(position).collect()
    }
}
