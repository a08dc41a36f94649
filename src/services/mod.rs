//! The outside travel services, and the jobs that use them. A failure is a `Gap`, never "nothing there".

mod cache;
mod day;
mod extract;
pub mod http;
mod itinerary;
mod maps;
mod osm;
mod osrm;
mod search;
mod serpapi;
mod sights;
mod transitous;
mod weather_and_rates;
mod wikimedia;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use anyhow::{Result, ensure};
use secrecy::SecretString;
use serde::Deserialize;
use tokio::sync::{Semaphore, oneshot};

use crate::{
    documents::map::Tile,
    engine::World,
    travel::{Gap, Outcome, Request},
};
use http::{Call, Http};

#[derive(Clone, Deserialize)]
pub struct Options {
    pub contact: String,
    pub osm_file: PathBuf,
    tiles_credit: String,
    pub currency: String,
    pub serpapi_key: Option<SecretString>,
    pub train_margin: u32,
    pub flight_margin: u32,
    timeout_seconds: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Service {
    Photon,
    Overpass,
    OsrmFoot,
    OsrmBike,
    OsrmCar,
    Wikivoyage,
    Wikidata,
    OpenMeteo,
    Forecast,
    Tiles,
    Frankfurter,
    Transitous,
    Serpapi,
}

#[derive(Clone, Default, Deserialize)]
pub struct Addresses(std::collections::BTreeMap<Service, String>);

impl Addresses {
    pub fn check(&self) -> Result<()> {
        for (service, address) in &self.0 {
            let valid = address.is_empty() || url::Url::parse(address).is_ok_and(|url| url.has_host());
            ensure!(valid, "write the address of {service:?} in `[services]` whole, with https://, or leave it empty");
        }
        let has_places = |address: &str| ["{z}", "{x}", "{y}"].iter().all(|place| address.contains(place));
        ensure!(
            self.of(Service::Tiles).ok().is_none_or(has_places),
            "`services.tiles` needs {{z}}, {{x}} and {{y}} in it"
        );
        Ok(())
    }

    fn of(&self, service: Service) -> Result<&str, Gap> {
        self.0.get(&service).map(String::as_str).filter(|address| !address.is_empty()).ok_or(Gap::NotConfigured)
    }

    /// Whether it may be called: the public ones want to know who asks.
    pub fn is_on(&self, service: Service, options: &Options) -> bool {
        let Some(address) = self.of(service).ok().and_then(|address| address.parse().ok()) else { return false };
        match service {
            Service::Serpapi => options.serpapi_key.is_some(),
            _ => http::spacing(&address).is_none() || !options.contact.is_empty(),
        }
    }
}

pub struct Services {
    options: Options,
    addresses: Addresses,
    http: Http,
    extract: extract::Extract,
}

impl Services {
    pub fn new(options: Options, addresses: Addresses, data_dir: &Path) -> Self {
        let http = Http::new(&options.contact, options.timeout_seconds, data_dir.join("cache"));
        Self { extract: extract::Extract::new(options.osm_file.clone()), options, addresses, http }
    }

    /// A request to a service, if it may be called.
    fn call(&self, service: Service, path: &str) -> Result<Call<'_>, Gap> {
        self.call_at(service, &format!("{}{path}", self.addresses.of(service)?.trim_end_matches('/')))
    }

    fn call_at(&self, service: Service, address: &str) -> Result<Call<'_>, Gap> {
        self.http.call(address).filter(|_| self.addresses.is_on(service, &self.options)).ok_or(Gap::NotConfigured)
    }

    pub async fn run(&self, world: Arc<World>, request: Request) -> Outcome {
        match request {
            Request::Itinerary(request) => self.plan_trip(&world, *request).await,
            Request::Day(request) => self.plan_day(&world, *request).await,
            Request::Locate(whereabouts) => Outcome::Located(self.locate(&whereabouts).await),
            Request::Search(queries) => {
                Outcome::Search(futures_util::future::join_all(queries.iter().map(|query| self.search(query))).await)
            }
        }
    }

    /// Asks each service that is on one small question.
    pub async fn probe(&self) -> Vec<(Service, Result<(), Gap>)> {
        let key = self.options.serpapi_key.as_ref();
        let mut outcomes = Vec::new();
        for &service in self.addresses.0.keys() {
            let (path, query): (&str, &[(&str, &str)]) = match service {
                Service::Photon => ("/api", &[("q", "Vaduz"), ("limit", "1")]),
                Service::Overpass => ("", &[("data", "[out:json];node(1);out;")]),
                Service::OsrmFoot | Service::OsrmBike | Service::OsrmCar => ("/nearest/v1/any/9.5215,47.1392", &[]),
                Service::Wikivoyage | Service::Wikidata => {
                    ("", &[("action", "query"), ("format", "json"), ("meta", "siteinfo")])
                }
                Service::OpenMeteo => (
                    "/v1/archive",
                    &[("latitude", "47"), ("longitude", "9"), ("start_date", "2024-01-01"), ("end_date", "2024-01-01")],
                ),
                Service::Forecast => ("/v1/forecast", &[("latitude", "47"), ("longitude", "9")]),
                Service::Tiles => {
                    let tile = self.tile(Tile { z: 0, x: 0, y: 0 }).await.map(drop);
                    outcomes.extend((tile != Err(Gap::NotConfigured)).then_some((service, tile)));
                    continue;
                }
                Service::Frankfurter => ("/v2/rate/EUR/CHF", &[]),
                Service::Transitous => ("/api/v1/geocode", &[("text", "Vaduz")]),
                Service::Serpapi => ("/account.json", &[]),
            };
            if let Ok(call) = self.call(service, path) {
                let call = call.query(query).secret("api_key", key.filter(|_| service == Service::Serpapi));
                outcomes.push((service, call.json(|_: serde_json::Value| Ok(())).await));
            }
        }
        outcomes
    }

    /// How many places the extract holds, if one is set.
    pub async fn extract_size(&self) -> Result<usize, Gap> {
        Ok(self.extract.features().await?.len())
    }

    pub fn sweep_cache(&self) {
        self.http.cache.sweep();
    }
}

/// Runs work that takes the processor for a while: one piece a core, in the order of asking, and after all that answers.
async fn compute<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    static CORES: LazyLock<Semaphore> =
        LazyLock::new(|| Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from)));
    let (core, (done, result)) = (CORES.acquire().await.ok()?, oneshot::channel());
    // A thread of its own, since its priority cannot be raised again.
    let thread = std::thread::Builder::new().name("compute".into()).spawn(move || {
        // Elsewhere it would hold for the whole process.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(10);
        let _ = done.send(work());
        drop(core);
    });
    thread.ok()?;
    result.await.ok()
}
