//! Something that has been put on a map: scenery, a piece of a building, a creature.

use glam::IVec2;

use crate::iso::{Facing, MapPos, Rect};
use crate::map::{KindId, Kinds};

/// Its place is in whole 256ths, so that it can be moved, turned and saved with no rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Thing {
    /// What it is.
    pub kind: KindId,
    /// Its middle, in 256ths of a tile.
    pub at: IVec2,
    /// Its base above the ground there, in 256ths of z, up to [`Self::HIGHEST_LIFT`].
    pub lift: u16,
    /// How it is turned.
    pub facing: Facing,
}

impl Thing {
    /// Units of `at` in a tile, and of `lift` in one z.
    pub const UNIT: i32 = 256;
    /// With the highest ground under it and the highest part on it, it is still within a world's limit.
    pub const HIGHEST_LIFT: u16 = 200 * Self::UNIT as u16;

    /// A thing on the ground, unturned.
    pub fn new(kind: KindId, position: MapPos) -> Self {
        let at = (position.0 * f64::from(Self::UNIT)).round().as_ivec2();
        Self { kind, at, lift: 0, facing: Facing::default() }
    }

    /// The same thing, `z` above the ground.
    pub fn lifted(self, z: f32) -> Self {
        Self { lift: ((z * Self::UNIT as f32).round() as u16).min(Self::HIGHEST_LIFT), ..self }
    }

    /// The same thing, turned another way.
    pub fn turned_to(self, facing: Facing) -> Self {
        Self { facing, ..self }
    }

    /// Its middle.
    pub fn position(self) -> MapPos {
        MapPos(self.at.as_dvec2() / f64::from(Self::UNIT))
    }

    /// The tile that holds its middle.
    pub fn tile(self) -> IVec2 {
        self.at.div_euclid(IVec2::splat(Self::UNIT))
    }

    /// The tiles whose middles it covers, if it is a floor.
    pub fn floored_tiles(self, kinds: &Kinds) -> Rect {
        let Some(size) = kinds[self.kind].floor else { return Rect::default() };
        let half = self.facing.side().turn(size).abs() / 2.0;
        let [min, max] = [-half, half].map(|corner| self.position().offset(corner + 0.5).tile());
        Rect { min, max }
    }

    /// Its base above the ground, in z.
    pub fn height(self) -> f32 {
        f32::from(self.lift) / Self::UNIT as f32
    }
}
