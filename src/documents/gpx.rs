//! A GPX 1.1 file, for a phone's map app.

use itertools::Itertools;

use super::drawing::xml_text;
use crate::travel::Point;

pub struct Route {
    pub name: String,
    pub points: Vec<(String, Point)>,
}

/// Each point is a waypoint as well, since many apps show no routes.
pub fn gpx(routes: &[Route]) -> String {
    let point = |tag: &str, (name, at): &(String, Point)| {
        format!("<{tag} lat=\"{}\" lon=\"{}\"><name>{}</name></{tag}>\n", at.lat, at.lon, xml_text(name))
    };
    let route = |route: &Route| {
        format!(
            "<rte><name>{}</name>\n{}</rte>\n",
            xml_text(&route.name),
            route.points.iter().map(|own| point("rtept", own)).join("")
        )
    };
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<gpx version=\"1.1\" creator=\"Lotse\" xmlns=\"http://www.topografix.com/GPX/1/1\">\n{}{}</gpx>\n",
        routes.iter().flat_map(|route| &route.points).map(|own| point("wpt", own)).join(""),
        routes.iter().map(route).join("")
    )
}
