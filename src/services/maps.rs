//! Draws a map on the best ground there is: tiles, else the operator's extract, else paper.
//!
//! As OpenStreetMap's tile policy asks, only the tiles of a map that is being sent are fetched, one at a time, under our
//! own name, and each is kept for more than a week.

use std::time::Duration;

use super::{Service, Services, compute, http::DAY, osm::CREDIT};
use crate::{
    documents::map::{Backdrop, Map, Tile, View},
    message::Attachment,
    travel::Gap,
};

/// A plan is not held up longer than this for the tiles of one map.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

impl Services {
    pub(super) async fn picture(&self, name: &str, map: Map) -> Option<Attachment> {
        let view = map.view()?;
        let backdrop = match tokio::time::timeout(LONGEST_WAIT, self.tiles(view)).await {
            Ok(Ok(tiles)) => Backdrop::Tiles(tiles, self.options.tiles_credit.clone()),
            _ => self
                .extract
                .outlines(view)
                .await
                .map_or(Backdrop::Paper, |outlines| Backdrop::Outlines(outlines, CREDIT.into())),
        };
        Some(Attachment::new(name, compute(move || map.png(view, &backdrop)).await??))
    }

    async fn tiles(&self, view: View) -> Result<Vec<(Tile, Vec<u8>)>, Gap> {
        let mut tiles = Vec::new();
        for tile in view.tiles() {
            tiles.push((tile, self.tile(tile).await?));
        }
        Ok(tiles)
    }

    pub(super) async fn tile(&self, Tile { z, x, y }: Tile) -> Result<Vec<u8>, Gap> {
        let template = self.addresses.of(Service::Tiles)?;
        let address =
            template.replace("{z}", &z.to_string()).replace("{x}", &x.to_string()).replace("{y}", &y.to_string());
        let is_picture =
            |bytes: &[u8]| [&b"\x89PNG"[..], b"\xff\xd8", b"RIFF"].iter().any(|magic| bytes.starts_with(magic));
        let read = |bytes: &[u8]| is_picture(bytes).then(|| bytes.to_vec()).ok_or(Gap::Down);
        Ok(self.call_at(Service::Tiles, &address)?.cached(30 * DAY).bytes(read).await?.0)
    }
}
