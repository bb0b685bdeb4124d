//! A map's tile layers as one list, with what their groups do to them applied.

use glam::{IVec2, Vec2, Vec4};
use tiled::{Layer, LayerType};

use crate::iso::Rect;

/// One tile of a tileset, as a cell shows it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileRef {
    pub tileset: usize,
    pub id: u32,
    /// Diagonal, horizontal and vertical, which apply in that order.
    pub flips: [bool; 3],
}

pub struct TileLayer {
    pub name: String,
    pub style: Style,
    pub cells: Vec<(IVec2, TileRef)>,
}

/// What a layer and its groups do to each tile.
#[derive(Clone, Copy)]
pub struct Style {
    pub visible: bool,
    pub offset_px: Vec2,
    /// Multiplies red, green, blue and alpha.
    pub tint: Vec4,
}

pub fn flatten(map: &tiled::Map) -> Result<Vec<TileLayer>, String> {
    let mut layers = Vec::new();
    let plain = Style { visible: true, offset_px: Vec2::ZERO, tint: Vec4::ONE };
    map.layers().try_for_each(|layer| add(layer, plain, &mut layers))?;
    Ok(layers)
}

fn add(layer: Layer, outer: Style, layers: &mut Vec<TileLayer>) -> Result<(), String> {
    let tint = layer.tint_color.map_or([255; 4], |color| [color.red, color.green, color.blue, color.alpha]);
    let style = Style {
        visible: outer.visible && layer.visible,
        offset_px: outer.offset_px + Vec2::new(layer.offset_x, layer.offset_y),
        tint: outer.tint * Vec4::from(tint.map(f32::from)) / 255.0 * Vec4::ONE.with_w(layer.opacity),
    };
    let unsupported =
        |what: &str| Err(format!("its layer `{}` {what}, which cannot be drawn yet", layer.name));
    match layer.layer_type() {
        LayerType::Group(group) => group.layers().try_for_each(|inner| add(inner, style, layers)),
        LayerType::Tiles(tiled::TileLayer::Finite(tiles)) => {
            let all = Rect::sized(IVec2::ZERO, IVec2::new(tiles.width() as i32, tiles.height() as i32));
            let cells = all.points().filter_map(|cell| {
                let tile = tiles.get_tile_data(cell.x, cell.y)?;
                let flips = [tile.flip_d, tile.flip_h, tile.flip_v];
                Some((cell, TileRef { tileset: tile.tileset_index(), id: tile.id(), flips }))
            });
            layers.push(TileLayer { name: layer.name.clone(), style, cells: cells.collect() });
            Ok(())
        }
        LayerType::Tiles(_) => unsupported("is infinite"),
        LayerType::Image(_) if style.visible => unsupported("is an image layer"),
        LayerType::Objects(objects)
            if style.visible && objects.objects().any(|object| object.get_tile().is_some()) =>
        {
            unsupported("has tile objects")
        }
        LayerType::Image(_) | LayerType::Objects(_) => Ok(()),
    }
}
