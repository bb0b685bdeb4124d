//! What Tiled's files say, as plain data.
//!
//! Fields are named as in the JSON format, which serde reads directly; [`xml`] fills in the same types.

mod cells;
mod color;
mod element;
mod properties;
mod references;
mod xml;

use std::collections::BTreeMap;

use glam::DVec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

pub use cells::Data;
pub use color::HexColor;
pub use properties::{Properties, run_together};
pub use references::References;
pub use xml::FromXml;

use super::Result;

/// Reads a map, a tileset or a template in either format.
pub fn parse<T: FromXml + DeserializeOwned>(text: &str) -> Result<T> {
    match text.chars().next() {
        Some('<') => xml::parse(text),
        Some('{' | '[') => serde_json::from_str(text).map_err(|error| error.to_string()),
        _ => Err("it is neither XML nor JSON".into()),
    }
    .map_err(|cause| format!("{cause}; give a {} as Tiled saves it", T::TAG))
}

/// Reads a file that is only ever JSON. `what` names its sort.
pub fn parse_json<T: DeserializeOwned>(text: &str, what: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| format!("{cause}; give a {what} as Tiled saves it"))
}

#[derive(Deserialize)]
pub struct RawMap {
    #[serde(default)]
    pub class: String,
    #[serde(default)]
    pub properties: Properties,
    pub orientation: String,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    #[serde(default)]
    pub infinite: bool,
    pub staggeraxis: Option<String>,
    pub staggerindex: Option<String>,
    pub backgroundcolor: Option<HexColor>,
    #[serde(default)]
    pub parallaxoriginx: f64,
    #[serde(default)]
    pub parallaxoriginy: f64,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<RawLayer>,
}

/// A tileset, or with `source` a reference to one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub class: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    #[serde(flatten)]
    pub sheet: Image,
    pub tileoffset: Point,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub grid: TileGrid,
    pub properties: Properties,
    #[serde(deserialize_with = "tiles_by_id")]
    pub tiles: BTreeMap<u32, RawTile>,
    /// Where JSON kept tiles' properties before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
    pub wangsets: Vec<RawTerrain>,
    pub terrains: Vec<RawTerrain>,
}

/// A terrain, or a set of them. Only the files that its properties name matter here.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RawTerrain {
    pub properties: Properties,
    pub colors: Vec<RawTerrain>,
}

/// The grid that a tileset's collision shapes are drawn on.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TileGrid {
    pub orientation: String,
    pub width: u32,
    pub height: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RawTile {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
    #[serde(flatten)]
    pub image: Image,
    /// With the next three, the part of its image that it shows.
    pub x: u32,
    pub y: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub animation: Vec<AnimationFrame>,
    /// Its collision shapes.
    pub objectgroup: Option<Box<RawLayer>>,
    pub properties: Properties,
}

#[derive(Deserialize)]
pub struct AnimationFrame {
    pub tileid: u32,
    /// In milliseconds.
    pub duration: u32,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default)]
pub struct Image {
    #[serde(rename = "image")]
    pub path: String,
    pub transparentcolor: Option<HexColor>,
    /// The file's bytes, where XML holds them in place of a path.
    #[serde(skip)]
    pub embedded: Vec<u8>,
}

/// A layer of any kind. The fields of the other kinds stay empty.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RawLayer {
    #[serde(rename = "type")]
    pub kind: Option<LayerKind>,
    pub name: String,
    pub class: String,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub tintcolor: Option<HexColor>,
    pub mode: Option<String>,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub properties: Properties,
    /// Old versions' offset: in cells for tiles, and in pixels for an image.
    pub x: f64,
    pub y: f64,

    pub width: Option<u32>,
    pub height: Option<u32>,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<RawChunk>,

    pub draworder: String,
    pub objects: Vec<RawObject>,

    #[serde(flatten)]
    pub image: Image,
    pub repeatx: bool,
    pub repeaty: bool,

    pub layers: Vec<RawLayer>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LayerKind {
    TileLayer,
    ObjectGroup,
    ImageLayer,
    Group,
}

/// A rectangle of cells.
#[derive(Deserialize)]
pub struct RawChunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

/// An object. What it leaves out comes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct RawObject {
    pub template: Option<String>,
    pub name: Option<String>,
    #[serde(alias = "type")]
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// Degrees clockwise.
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub properties: Properties,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: RawObject,
}

/// A class of a project, with the default values of its members.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Class {
    pub name: String,
    #[serde(alias = "properties")]
    pub members: Properties,
}

/// The file that held a project's classes before Tiled 1.9.
#[derive(Deserialize)]
pub struct ObjectTypes(pub Vec<Class>);

#[derive(Clone, Copy, Default, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Image {
    pub fn is_given(&self) -> bool {
        !self.path.is_empty() || !self.embedded.is_empty()
    }
}

impl From<Point> for DVec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

fn tiles_by_id<'de, D: Deserializer<'de>>(json: D) -> Result<BTreeMap<u32, RawTile>, D::Error> {
    let tiles = match serde_json::Value::deserialize(json)? {
        // Before Tiled 1.2.
        by_id @ serde_json::Value::Object(_) => serde_json::from_value(by_id),
        list => serde_json::from_value(list)
            .map(|tiles: Vec<RawTile>| tiles.into_iter().map(|tile| (tile.id, tile)).collect()),
    };
    tiles.map_err(serde::de::Error::custom)
}
