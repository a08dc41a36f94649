//! `lotse plan` and `lotse solve`.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, bail};

use crate::{
    flows::schedule,
    message::parse_geo_uri,
    optimiser::{self, Budget, Problem},
    runtime::Clock,
    services::Services,
    settings::{Settings, files, load_world},
    travel::{
        self, Atlas, Mode, Outcome, Point,
        day::{PlanType, Request, Start, TaskList, Whereabouts},
        gazetteer,
        naming::{self, Found},
    },
};

const LARGEST_PROBLEM_MEGABYTES: u64 = 64;

#[derive(clap::Args)]
pub struct Solve {
    file: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 1000)]
    time_limit_ms: u32,
    /// Stop after this many steps instead, which makes the result reproducible
    #[arg(long, value_name = "N", conflicts_with = "time_limit_ms")]
    iterations: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Run this many searches side by side, and take the best
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=256))]
    threads: u64,
}

pub fn point(text: &str) -> Result<Point, &'static str> {
    parse_geo_uri(&format!("geo:{text}")).and_then(|(lat, lon)| Point::new(lat, lon)).ok_or("write it as 47.14,9.52")
}

pub fn solve(Solve { file, time_limit_ms, iterations, seed, threads }: &Solve) -> Result<()> {
    let (began, bytes) = (Instant::now(), files::bytes(file, LARGEST_PROBLEM_MEGABYTES)?);
    let mut json = serde_json::Deserializer::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes));
    let problem: Result<Problem, _> = serde_path_to_error::deserialize(&mut json).map_err(|error| error.to_string());
    let problem = problem
        .and_then(|problem| problem.check().map(|()| problem))
        .map_err(|error| anyhow!("mend {}: {error}", file.display()))?;
    let time_left = Duration::from_millis((*time_limit_ms).into()).saturating_sub(began.elapsed());
    let solution =
        optimiser::solve_on(*threads, &problem, iterations.map_or(Budget::Time(time_left), Budget::Iterations), *seed);
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(&solution)?)?)
}

/// A station, an airport or a town that is known without asking a service.
fn known_place(name: &str, atlas: &Atlas) -> Option<Point> {
    let is_named = |station: &&travel::guide::Station| {
        [&station.name.en, &station.name.de].iter().any(|own| gazetteer::key(own) == gazetteer::key(name))
    };
    let of_guide = atlas.guides().find_map(|guide| guide.station.as_ref().filter(is_named)).map(|station| station.at);
    of_guide.or_else(|| {
        match naming::resolve(name, atlas, true).or_else(|| naming::resolve(name.rsplit_once(' ')?.0, atlas, true))? {
            Found::Town(town) if name.to_lowercase().ends_with("airport") => {
                gazetteer::airport(town.airports.first()?).map(|(_, at)| at)
            }
            Found::Town(town) => {
                Some(town.station.clone().or_else(|| gazetteer::main_station(&town)).map_or(town.at, |(_, at)| at))
            }
            _ => None,
        }
    })
}

pub async fn plan(settings: Settings, file: &Path, from: Option<Point>, in_words: bool) -> Result<()> {
    let mend = |error: String| anyhow!("mend {}: {error}", file.display());
    let (mut list, unknown) = TaskList::parse(&files::read(file)?).map_err(mend)?;
    for key in unknown {
        tracing::warn!("`{key}` in {} is no key of a task list, and is left out; check its spelling", file.display());
    }
    list.check(settings.limits.tasks_a_day).map_err(mend)?;
    let (world, info) = (Arc::new(load_world(&settings)?.world), &list.global_info);
    let services = Services::new(settings.travel, settings.services, &settings.data_dir);
    let at = match from
        .or_else(|| known_place(&info.start_location, &world.atlas).filter(|_| info.plan_type == PlanType::Trip))
    {
        Some(at) => at,
        None if info.plan_type == PlanType::Schedule => {
            bail!("this day starts where the user is; say where with --from LAT,LON")
        }
        None => match services
            .run(world.clone(), travel::Request::Locate(Whereabouts { text: info.start_location.clone(), town: None }))
            .await
        {
            Outcome::Located(Ok(start)) => start.at,
            _ => bail!("`global_info.start_location` was not found; say where it is with --from LAT,LON"),
        },
    };
    let start = Start { at, timezone: at.timezone().unwrap_or(settings.timezone) };
    let given = list.global_info.departure_time;
    list.enforce(Clock::new(settings.now).now().with_timezone(&start.timezone), &world.atlas.errands);
    if list.global_info.departure_time != given {
        tracing::warn!(
            "`global_info.departure_time` is past, so the day begins at {}",
            list.global_info.departure_time
        );
    }
    let (words, request) = (
        world.wording.of(list.global_info.language),
        Request { list, start, mode: Mode::Walk, margin: 0, may_leave_later: false, leaves_at_once: false },
    );
    let Outcome::Day { plan, .. } = services.run(world.clone(), travel::Request::Day(Box::new(request.clone()))).await
    else {
        bail!("the day could not be planned; try fewer tasks");
    };
    let text = if in_words {
        schedule::describe(&request, &plan, words).plain()
    } else {
        format!("{:#}", schedule::result(&request, &plan, words))
    };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}
