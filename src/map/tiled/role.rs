//! Classifies each layer once. What its pictures are to walkers follows from that, and from their outlines.

use super::grid::CellGrid;
use super::ground::GroundPlane;
use super::height::Height;
use super::layers::{Content, MapLayer};

/// Things are drawn on top of a floor that is thinner than this, and in the cells of a thicker one's cubes.
const THIN_FLOOR: Height = Height(32);

/// What a layer is to walkers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LayerRole {
    /// The floor layer, or an image that serves as one.
    Floor,
    /// A layer in the plane of the floor layer, such as paths, trees or walls. It may add to the floor.
    Dressing,
    /// A layer straight above or below the floor layer, whose floors are at its own height.
    Level,
    /// A layer that is drawn before the floor layer, such as a sky or a sea. It holds no floor.
    Backdrop,
    /// A later layer that holds no floor, such as clouds or shadows.
    Decoration,
    /// A later layer that is sunk into holes in the floor layer, and is not walked on.
    Pond,
    /// A layer that is drawn over every walker.
    Overhead,
}

/// A layer's role, and the heights that go with it.
#[derive(Clone, Copy)]
pub struct LayerClass {
    pub role: LayerRole,
    /// Whether everything in the layer lies under walkers, or stands, whatever its outline.
    pub lies: Option<bool>,
    /// Whether the layer or its groups were given an offset. Without one, it says nothing of heights.
    pub has_offset: bool,
    /// The height of the layer's cells, going by its offset alone.
    pub cell_height: Height,
    /// How far the tops of the floor layer's tiles are above their cells.
    pub floor_thickness: Height,
    /// Whether the map says outright where walkers cannot go, by a collision layer.
    pub map_has_collision_layer: bool,
    above_floor_layer: Height,
}

/// The class of each of a map's layers, which must have the offsets that their file gives.
pub fn classify(layers: &[MapLayer], ground: &GroundPlane, grid: CellGrid) -> Vec<LayerClass> {
    let map_has_collision_layer = layers.iter().any(MapLayer::is_solid);
    let class = |(index, layer): (usize, &MapLayer)| {
        let above_floor_layer = ground.height_above_floor_layer(layer, layers, grid);
        let role = LayerRole::of(layer, index, ground, above_floor_layer);
        LayerClass {
            role,
            lies: role.lies(layer, above_floor_layer),
            has_offset: layer.has_offset(),
            cell_height: (ground.floor_layer_height() + above_floor_layer).min(Height::MAX)
                - ground.thickness,
            floor_thickness: ground.thickness,
            map_has_collision_layer,
            above_floor_layer,
        }
    };
    layers.iter().enumerate().map(class).collect()
}

impl LayerRole {
    fn of(layer: &MapLayer, index: usize, ground: &GroundPlane, above_floor_layer: Height) -> Self {
        if layer.is_overhead() {
            return Self::Overhead;
        }
        if ground.layer == Some(index) {
            return Self::Floor;
        }
        if ground.is_unwalked(index) {
            return Self::Pond;
        }
        let is_image = matches!(layer.content, Content::Image { .. });
        let is_behind_floor = ground.layer.is_some_and(|floor| index < floor);
        let holds_floor = layer.ground_flag().unwrap_or_else(|| match is_image {
            true => ground.layer.is_none(),
            false => !is_behind_floor && !layer.is_named_like_sky(),
        });
        match (holds_floor, is_image) {
            (false, _) if is_behind_floor => Self::Backdrop,
            (false, _) => Self::Decoration,
            (true, true) => Self::Floor,
            (true, false) if above_floor_layer.is_slight() => Self::Dressing,
            (true, false) => Self::Level,
        }
    }

    fn lies(self, layer: &MapLayer, above_floor_layer: Height) -> Option<bool> {
        match self {
            Self::Pond => Some(true),
            // What is sunk under the floor hides nobody. A false `ground` only says that a backdrop is no floor.
            Self::Backdrop => (above_floor_layer < -Height::SLACK).then_some(true),
            _ => layer.ground_flag(),
        }
    }

    pub fn holds_floor(self) -> bool {
        matches!(self, Self::Floor | Self::Dressing | Self::Level)
    }
}

impl LayerClass {
    /// Whether an offset puts the layer above or below the floor layer.
    pub fn is_lifted(self) -> bool {
        !self.above_floor_layer.is_slight()
    }

    /// Whether the layer is a backdrop that is sunk under the floor, where it stops nobody.
    pub fn is_buried(self) -> bool {
        self.role == LayerRole::Backdrop && self.above_floor_layer < -Height::SLACK
    }

    /// How far above its cell the base of a thing in this layer is usually drawn.
    pub fn base_rise(self) -> Height {
        let is_on_thin_floor = self.floor_thickness < THIN_FLOOR && !self.is_lifted();
        if self.role == LayerRole::Floor || is_on_thin_floor { self.floor_thickness } else { Height::ZERO }
    }

    /// The class for one of the layer's pictures that is too faint to show as a floor of its own.
    pub fn for_faint_picture(self) -> Self {
        match self.role {
            LayerRole::Dressing | LayerRole::Level if self.lies != Some(true) => {
                Self { role: LayerRole::Decoration, ..self }
            }
            _ => self,
        }
    }
}
