//! `travel.osm_file`: its places and addresses, read once when they are first needed, and its streets for each map.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use osmpbf::{Element, ElementReader};
use tokio::sync::OnceCell;

use super::{
    compute,
    osm::{Feature, KIND_KEYS},
};
use crate::{
    documents::map::{Outline, View},
    travel::{Gap, Point},
};

/// Each map reads the whole file, which takes too long for a larger one.
const LARGEST_DRAWN: u64 = 100 << 20;

pub(super) struct Extract {
    path: PathBuf,
    features: OnceCell<Vec<Feature>>,
}

impl Extract {
    pub fn new(path: PathBuf) -> Self {
        Self { path, features: OnceCell::new() }
    }

    pub async fn features(&self) -> Result<&[Feature], Gap> {
        if self.path.as_os_str().is_empty() {
            return Err(Gap::NotConfigured);
        }
        let load = || async {
            let path = self.path.clone();
            let features = compute(move || read(&path)).await.ok_or(Gap::Down)?;
            features
                .inspect_err(|error| tracing::error!("`travel.osm_file` cannot be read: {error}"))
                .map_err(|_| Gap::Down)
        };
        self.features.get_or_try_init(load).await.map(Vec::as_slice)
    }

    /// Nothing if the extract does not cover the view.
    pub async fn outlines(&self, view: View) -> Option<Vec<(Outline, Vec<Point>)>> {
        let path = self.path.clone();
        if tokio::fs::metadata(&path).await.ok()?.len() > LARGEST_DRAWN {
            return None;
        }
        compute(move || read_outlines(&path, view)).await?.ok().filter(|outlines| !outlines.is_empty())
    }
}

fn outline(tag: (&str, &str)) -> Option<Outline> {
    Some(match tag {
        ("highway", "motorway" | "trunk" | "primary" | "secondary") => Outline::MainRoad,
        ("highway", "tertiary" | "residential" | "unclassified" | "living_street" | "pedestrian") => Outline::Street,
        ("highway", "footway" | "path" | "steps" | "cycleway") => Outline::Path,
        ("railway", "rail") => Outline::Railway,
        ("waterway", "river" | "canal") | ("natural", "coastline") => Outline::River,
        ("natural", "water") | ("waterway", "riverbank") => Outline::Water,
        ("leisure", "park" | "garden") | ("landuse", "forest") | ("natural", "wood") => Outline::Green,
        _ => return None,
    })
}

/// One pass, since an extract lists its nodes before its ways.
fn read_outlines(path: &Path, view: View) -> osmpbf::Result<Vec<(Outline, Vec<Point>)>> {
    let (mut nodes, mut outlines) = (HashMap::new(), Vec::new());
    ElementReader::from_path(path)?.for_each(|element| {
        let (id, at) = match element {
            Element::Node(node) => (node.id(), Point::new(node.lat(), node.lon())),
            Element::DenseNode(node) => (node.id(), Point::new(node.lat(), node.lon())),
            Element::Way(way) => {
                let points = || way.refs().filter_map(|id| nodes.get(&id).copied()).collect::<Vec<_>>();
                let found = way.tags().find_map(outline).map(|kind| (kind, points()));
                return outlines.extend(found.filter(|(_, points)| points.len() > 1));
            }
            Element::Relation(_) => return,
        };
        nodes.extend(at.filter(|at| view.is_near(*at)).map(|at| (id, at)));
    })?;
    Ok(outlines)
}

fn feature<'a>(at: Option<Point>, tags: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> Option<Feature> {
    let of_use = tags.clone().any(|(name, _)| name == "addr:housenumber" || KIND_KEYS.contains(&name));
    Some(Feature::new(at.filter(|_| of_use)?, |wanted| {
        tags.clone().find(|(name, _)| *name == wanted).map(|(_, value)| value)
    }))
}

/// Two passes, so that only the nodes of the wanted buildings are held in memory.
fn read(path: &Path) -> osmpbf::Result<Vec<Feature>> {
    let (mut features, mut ways) = (Vec::new(), Vec::new());
    ElementReader::from_path(path)?.for_each(|element| match element {
        Element::Node(node) => features.extend(feature(Point::new(node.lat(), node.lon()), node.tags())),
        Element::DenseNode(node) => features.extend(feature(Point::new(node.lat(), node.lon()), node.tags())),
        Element::Way(way) => {
            // Two opposite corners are enough to find the middle.
            let corners = way.refs().next().zip(way.refs().nth(way.refs().len() / 2));
            ways.extend(corners.and_then(|corners| Some((feature(Some(Point::default()), way.tags())?, corners))));
        }
        Element::Relation(_) => {}
    })?;
    let mut corners: HashMap<i64, Option<(f64, f64)>> =
        ways.iter().flat_map(|(_, (a, b))| [(*a, None), (*b, None)]).collect();
    ElementReader::from_path(path)?.for_each(|element| {
        let (id, at) = match element {
            Element::Node(node) => (node.id(), (node.lat(), node.lon())),
            Element::DenseNode(node) => (node.id(), (node.lat(), node.lon())),
            _ => return,
        };
        corners.entry(id).and_modify(|corner| *corner = Some(at));
    })?;
    let placed = |(feature, (a, b)): (Feature, (i64, i64))| {
        let (a, b) = corners[&a].zip(corners[&b])?;
        Some(Feature { at: Point::new(a.0.midpoint(b.0), a.1.midpoint(b.1))?, ..feature })
    };
    features.extend(ways.into_iter().filter_map(placed));
    Ok(features)
}
