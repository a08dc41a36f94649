//! A month's usual weather and the forecast from Open-Meteo, and exchange rates from Frankfurter. Each falls back on a bundled table.

use chrono::{Datelike, Months, NaiveDate};
use serde::Deserialize;

use super::{Service, Services, http::DAY};
use crate::travel::{
    Gap, Point, gazetteer,
    guide::{Season, Trait},
    itinerary::Rate,
};

/// Few, because Open-Meteo counts each fortnight as a call.
const YEARS: i32 = 5;
/// A forecast for later says little.
const FORECAST_DAYS: u64 = 10;
/// From so many millimetres, a day is planned indoors.
const WET_DAY: f64 = 5.0;

#[derive(Deserialize)]
struct Archive {
    daily: Days,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Days {
    time: Vec<NaiveDate>,
    temperature_2m_max: Vec<Option<f64>>,
    temperature_2m_min: Vec<Option<f64>>,
    precipitation_sum: Vec<Option<f64>>,
}

#[derive(Deserialize)]
struct Quote {
    date: String,
    rate: f64,
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

impl Services {
    async fn month_of(&self, at: Point, year: i32, month: u32) -> Result<Days, Gap> {
        let first = NaiveDate::from_ymd_opt(year, month, 1).ok_or(Gap::NothingFound)?;
        let query = [
            ("latitude", format!("{:.2}", at.lat)),
            ("longitude", format!("{:.2}", at.lon)),
            ("start_date", first.to_string()),
            ("end_date", (first + Months::new(1) - chrono::Days::new(1)).to_string()),
            ("daily", "temperature_2m_max,temperature_2m_min,precipitation_sum".into()),
            ("timezone", "auto".into()),
        ];
        self.call(Service::OpenMeteo, "/v1/archive")?
            .query(&query)
            .cached(90 * DAY)
            .json(|archive: Archive| Ok(archive.daily))
            .await
    }

    /// The season, and the mean temperature with its source. Being measured, it minds the hemisphere by itself.
    pub(super) async fn season(&self, at: Point, month: u32, today: NaiveDate) -> (Season, Option<(i32, String)>) {
        let mut years = Vec::new();
        for year in (today.year() - YEARS..today.year()).rev() {
            let Ok(days) = self.month_of(at, year, month).await else { break };
            years.push(days);
        }
        let over = |series: fn(&Days) -> &Vec<Option<f64>>| years.iter().flat_map(series).flatten().copied();
        let measured = mean(over(|days| &days.temperature_2m_max)).zip(mean(over(|days| &days.temperature_2m_min)));
        let measured = measured.map(|(high, low)| (high.midpoint(low), "Open-Meteo (CC BY 4.0)"));
        let temperature = measured.or_else(|| Some((gazetteer::mean_temperature(at, month)?, "Lotse climate table")));
        let wet_share = mean(over(|days| &days.precipitation_sum).map(|mm| f64::from(u8::from(mm >= 2.0))));
        let traits = [
            (Trait::Rain, wet_share.is_some_and(|share| share >= 0.45)),
            (Trait::Heat, temperature.is_some_and(|(degrees, _)| degrees >= 25.0)),
            (Trait::Cold, temperature.is_some_and(|(degrees, _)| degrees <= 6.0)),
        ];
        let season = Season {
            months: vec![month],
            traits: traits.into_iter().filter(|(_, holds)| *holds).map(|(kind, _)| kind).collect(),
            ..Season::default()
        };
        (season, temperature.map(|(degrees, source)| (degrees.round() as i32, source.to_owned())))
    }

    /// Those of these days for which much rain is forecast.
    pub(super) async fn wet_days(
        &self,
        at: Point,
        first: NaiveDate,
        last: NaiveDate,
        today: NaiveDate,
    ) -> Result<Vec<NaiveDate>, Gap> {
        let (first, last) = (first.max(today), last.min(today + chrono::Days::new(FORECAST_DAYS)));
        if first > last {
            return Ok(Vec::new());
        }
        let query = [
            ("latitude", format!("{:.2}", at.lat)),
            ("longitude", format!("{:.2}", at.lon)),
            ("start_date", first.to_string()),
            ("end_date", last.to_string()),
            ("daily", "precipitation_sum".into()),
            ("timezone", "auto".into()),
        ];
        // An operator's own Open-Meteo serves both.
        let own = self.call(Service::OpenMeteo, "/v1/forecast").ok().filter(|call| !call.is_public());
        let call = own.map_or_else(|| self.call(Service::Forecast, "/v1/forecast"), Ok)?;
        let days = call.query(&query).cached(DAY / 8).json(|forecast: Archive| Ok(forecast.daily)).await?;
        Ok(days
            .time
            .into_iter()
            .zip(days.precipitation_sum)
            .filter(|(_, rain)| *rain >= Some(WET_DAY))
            .map(|(day, _)| day)
            .collect())
    }

    pub(super) async fn rate(&self, from: &str, to: &str) -> Option<Rate> {
        if from == to {
            return Some(Rate::same());
        }
        let live = async {
            let call =
                self.call(Service::Frankfurter, "/v2/rates")?.query(&[("base", from), ("quotes", to)]).cached(DAY);
            call.json(|quotes: Vec<Quote>| quotes.into_iter().find(|quote| quote.rate > 0.0).ok_or(Gap::NothingFound))
                .await
        };
        let live =
            live.await.ok().map(|quote| Rate { factor: quote.rate, source: format!("Frankfurter, {}", quote.date) });
        live.or_else(|| {
            Some(Rate {
                factor: gazetteer::exchange_rate(from, to)?,
                source: format!("Lotse, {}", gazetteer::rates_year()),
            })
        })
    }
}
