//! Reads TMX, TSX and TX files.

use roxmltree::{Document, ParsingOptions};

use super::element::Element;
use super::{
    AnimationFrame, Class, Data, Image, LayerKind, ObjectTypes, Point, Properties, RawChunk, RawLayer,
    RawMap, RawObject, RawTerrain, RawTile, Template, TileGrid, Tileset, cells,
};
use crate::map::tiled::{Result, limits};

/// What an element of one name holds.
pub trait FromXml: Sized {
    const TAG: &str;

    fn read(element: Element) -> Result<Self>;

    fn first_in(parent: Element) -> Result<Option<Self>> {
        parent.child(Self::TAG).map(Self::read).transpose()
    }

    fn all_in(parent: Element) -> Result<Vec<Self>> {
        parent.all(Self::TAG).map(Self::read).collect()
    }
}

pub fn parse<T: FromXml>(text: &str) -> Result<T> {
    // Old versions name a DTD. It is never fetched.
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|cause| format!("its XML is damaged: {cause}"))?;
    let root = Element(document.root_element());
    if root.tag() == T::TAG { T::read(root) } else { Err(format!("it holds a <{}>", root.tag())) }
}

impl FromXml for RawMap {
    const TAG: &str = "map";

    fn read(map: Element) -> Result<Self> {
        Ok(Self {
            class: map.or_default("class")?,
            properties: properties(map),
            orientation: map.required("orientation")?,
            width: map.required("width")?,
            height: map.required("height")?,
            tilewidth: map.required("tilewidth")?,
            tileheight: map.required("tileheight")?,
            infinite: map.flag("infinite")?.unwrap_or_default(),
            staggeraxis: map.optional("staggeraxis")?,
            staggerindex: map.optional("staggerindex")?,
            backgroundcolor: map.optional("backgroundcolor")?,
            parallaxoriginx: map.or_default("parallaxoriginx")?,
            parallaxoriginy: map.or_default("parallaxoriginy")?,
            tilesets: Tileset::all_in(map)?,
            layers: layers(map, 0)?,
        })
    }
}

impl FromXml for Tileset {
    const TAG: &str = "tileset";

    fn read(set: Element) -> Result<Self> {
        let offset =
            |at: Element| -> Result<_> { Ok(Point { x: at.or_default("x")?, y: at.or_default("y")? }) };
        Ok(Self {
            firstgid: set.or_default("firstgid")?,
            source: set.optional("source")?,
            name: set.or_default("name")?,
            class: set.or_default("class")?,
            tilewidth: set.or_default("tilewidth")?,
            tileheight: set.or_default("tileheight")?,
            margin: set.or_default("margin")?,
            spacing: set.or_default("spacing")?,
            sheet: Image::first_in(set)?.unwrap_or_default(),
            tileoffset: set.child("tileoffset").map(offset).transpose()?.unwrap_or_default(),
            objectalignment: set.or_default("objectalignment")?,
            tilerendersize: set.or_default("tilerendersize")?,
            fillmode: set.or_default("fillmode")?,
            grid: TileGrid::first_in(set)?.unwrap_or_default(),
            properties: properties(set),
            tiles: RawTile::all_in(set)?.into_iter().map(|tile| (tile.id, tile)).collect(),
            tileproperties: Default::default(),
            wangsets: set.all("wangsets").map(terrain).collect(),
            terrains: set.all("terraintypes").map(terrain).collect(),
        })
    }
}

impl FromXml for TileGrid {
    const TAG: &str = "grid";

    fn read(grid: Element) -> Result<Self> {
        let (width, height) = (grid.or_default("width")?, grid.or_default("height")?);
        Ok(Self { orientation: grid.or_default("orientation")?, width, height })
    }
}

impl FromXml for RawTile {
    const TAG: &str = "tile";

    fn read(tile: Element) -> Result<Self> {
        Ok(Self {
            id: tile.required("id")?,
            class: class(tile)?.unwrap_or_default(),
            image: Image::first_in(tile)?.unwrap_or_default(),
            x: tile.or_default("x")?,
            y: tile.or_default("y")?,
            width: tile.optional("width")?,
            height: tile.optional("height")?,
            animation: tile.child("animation").map(AnimationFrame::all_in).transpose()?.unwrap_or_default(),
            objectgroup: match tile.child("objectgroup") {
                Some(shapes) => Some(Box::new(layer(shapes, LayerKind::ObjectGroup, 0)?)),
                None => None,
            },
            properties: properties(tile),
        })
    }
}

impl FromXml for AnimationFrame {
    const TAG: &str = "frame";

    fn read(frame: Element) -> Result<Self> {
        Ok(Self { tileid: frame.required("tileid")?, duration: frame.required("duration")? })
    }
}

impl FromXml for Image {
    const TAG: &str = "image";

    fn read(image: Element) -> Result<Self> {
        Ok(Self {
            path: image.or_default("source")?,
            transparentcolor: image.optional("trans")?,
            embedded: cells::base64(&image.child("data").map(Element::text).unwrap_or_default())?,
        })
    }
}

impl FromXml for RawChunk {
    const TAG: &str = "chunk";

    fn read(chunk: Element) -> Result<Self> {
        Ok(Self {
            x: chunk.required("x")?,
            y: chunk.required("y")?,
            width: chunk.required("width")?,
            height: chunk.required("height")?,
            data: data(chunk)?.unwrap_or(Data::Ids(Vec::new())),
        })
    }
}

impl FromXml for RawObject {
    const TAG: &str = "object";

    fn read(object: Element) -> Result<Self> {
        Ok(Self {
            template: object.optional("template")?,
            name: object.optional("name")?,
            class: class(object)?,
            x: object.or_default("x")?,
            y: object.or_default("y")?,
            width: object.optional("width")?,
            height: object.optional("height")?,
            rotation: object.optional("rotation")?,
            gid: object.optional("gid")?,
            visible: object.flag("visible")?,
            opacity: object.optional("opacity")?,
            ellipse: object.child("ellipse").is_some(),
            capsule: object.child("capsule").is_some(),
            polygon: object.child("polygon").map(points).transpose()?,
            polyline: object.child("polyline").map(points).transpose()?,
            properties: properties(object),
        })
    }
}

impl FromXml for Template {
    const TAG: &str = "template";

    fn read(template: Element) -> Result<Self> {
        let object = RawObject::first_in(template)?.ok_or_else(|| template.fault("has no <object>"))?;
        Ok(Self { tileset: Tileset::first_in(template)?, object })
    }
}

impl FromXml for ObjectTypes {
    const TAG: &str = "objecttypes";

    fn read(types: Element) -> Result<Self> {
        let class =
            |class: Element| Ok(Class { name: class.required("name")?, members: members(class, "default") });
        types.all("objecttype").map(class).collect::<Result<_>>().map(Self)
    }
}

/// All that is inside `list`, as one terrain.
fn terrain(list: Element) -> RawTerrain {
    RawTerrain { properties: members(list, "value"), colors: Vec::new() }
}

fn layers(parent: Element, depth: u64) -> Result<Vec<RawLayer>> {
    limits::GROUP_DEPTH.check(depth)?;
    let each = parent.children().filter_map(|child| {
        let kind = match child.tag() {
            "layer" => LayerKind::TileLayer,
            "objectgroup" => LayerKind::ObjectGroup,
            "imagelayer" => LayerKind::ImageLayer,
            "group" => LayerKind::Group,
            _ => return None,
        };
        Some(layer(child, kind, depth))
    });
    each.collect()
}

fn layer(layer: Element, kind: LayerKind, depth: u64) -> Result<RawLayer> {
    let mut read = RawLayer {
        kind: Some(kind),
        name: layer.or_default("name")?,
        class: layer.or_default("class")?,
        visible: layer.flag("visible")?,
        opacity: layer.optional("opacity")?,
        tintcolor: layer.optional("tintcolor")?,
        mode: layer.optional("mode")?,
        offsetx: layer.or_default("offsetx")?,
        offsety: layer.or_default("offsety")?,
        parallaxx: layer.optional("parallaxx")?,
        parallaxy: layer.optional("parallaxy")?,
        properties: properties(layer),
        x: layer.or_default("x")?,
        y: layer.or_default("y")?,
        width: layer.optional("width")?,
        height: layer.optional("height")?,
        draworder: layer.or_default("draworder")?,
        objects: RawObject::all_in(layer)?,
        image: Image::first_in(layer)?.unwrap_or_default(),
        repeatx: layer.flag("repeatx")?.unwrap_or_default(),
        repeaty: layer.flag("repeaty")?.unwrap_or_default(),
        ..RawLayer::default()
    };
    if let Some(cells) = layer.child("data") {
        (read.encoding, read.compression) = (cells.or_default("encoding")?, cells.or_default("compression")?);
        (read.data, read.chunks) = (data(cells)?, RawChunk::all_in(cells)?);
    }
    if let LayerKind::Group = kind {
        read.layers = layers(layer, depth + 1)?;
    }
    Ok(read)
}

fn data(holder: Element) -> Result<Option<Data>> {
    if holder.child("tile").is_some() {
        let ids: Result<_> = holder.all("tile").map(|tile| tile.or_default("gid")).collect();
        return ids.map(Data::Ids).map(Some);
    }
    Ok(Some(holder.text()).filter(|text| !text.trim().is_empty()).map(Data::Text))
}

/// Tiled 1.9 alone calls it `class`.
fn class(element: Element) -> Result<Option<String>> {
    Ok(element.optional("type")?.or(element.optional("class")?))
}

fn points(shape: Element) -> Result<Vec<Point>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let points: Option<_> = shape.required::<String>("points")?.split_whitespace().map(point).collect();
    points.ok_or_else(|| shape.fault("has points that are not pairs such as 3,4"))
}

fn properties(owner: Element) -> Properties {
    owner.child("properties").map(|list| members(list, "value")).unwrap_or_default()
}

/// The `<property>` elements in `list`, whose values are in `attribute`. Files count at any depth.
fn members(list: Element, attribute: &str) -> Properties {
    let mut properties = Properties::default();
    for Element(node) in list.all("property") {
        if let Some((name, value)) = node.attribute("name").zip(node.attribute(attribute)) {
            properties.set(name, value);
        }
    }
    let files = list.0.descendants().filter(|node| node.attribute("type") == Some("file"));
    properties.files.extend(files.filter_map(|node| node.attribute(attribute)).map(str::to_owned));
    properties
}
