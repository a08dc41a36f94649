//! The guides and kinds of errand that this installation knows: the operator's, then the bundled ones.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::{Place, day::Errands, gazetteer, guide::Guide};

static BUNDLED: LazyLock<Vec<Guide>> = LazyLock::new(|| {
    static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/config/guides");
    let parse = |file: &include_dir::File<'_>| {
        Guide::parse(file.contents_utf8().unwrap_or_default())
            .unwrap_or_else(|error| panic!("{}: {error}", file.path().display()))
    };
    FILES.files().map(parse).collect()
});

pub struct Atlas {
    pub own_guides: Vec<Guide>,
    pub errands: Errands,
}

impl Atlas {
    pub fn guides(&self) -> impl Iterator<Item = &Guide> {
        self.own_guides.iter().chain(BUNDLED.iter())
    }

    pub fn guide(&self, place: &Place) -> Option<&Guide> {
        let named = |guide: &Guide| guide.is_called(&place.name.en) || place.name.en.starts_with(&guide.name.en);
        self.guides().find(|guide| guide.centre.km_to(place.at) < 25.0 && named(guide))
    }

    /// The town of an operator's guide, which the gazetteer need not know.
    pub fn own_place(&self, name: &str) -> Option<Place> {
        self.own_guides.iter().find(|guide| guide.is_called(name)).map(|guide| Place {
            name: guide.name.clone(),
            country: guide.country.clone(),
            region: String::new(),
            at: guide.centre,
            population: 0,
            timezone: guide.timezone,
            airports: gazetteer::town_at(guide.centre).map(|town| town.airports).unwrap_or_default(),
            station: None,
        })
    }
}
