//! The ground of one tile.

use crate::map::{Elevation, Material, Side, Surface, TerrainSample};

/// What a [`super::Document`] knows about a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// What it is made of.
    pub material: Material,
    /// As in [`TerrainSample::water`].
    pub water: u8,
    /// How high it is.
    pub elevation: Elevation,
    /// What it is like to walk on, if not what its material and water make it.
    pub surface: Option<Surface>,
}

impl Default for Tile {
    fn default() -> Self {
        Self { material: Material::Meadow, water: Self::DRY, elevation: Elevation::default(), surface: None }
    }
}

impl Tile {
    /// A value of `water` for land.
    pub const DRY: u8 = 28;
    /// One that can be waded.
    pub const SHALLOW: u8 = 102;
    /// One that cannot.
    pub const DEEP: u8 = 150;

    /// Level sand or sea floor, under this much water.
    pub fn of_water(water: u8) -> Self {
        Self {
            material: if water < TerrainSample::DEEP { Material::Sand } else { Material::Bed },
            water,
            ..Self::default()
        }
    }

    /// Whether water shows on it.
    pub fn is_wet(self) -> bool {
        self.water >= TerrainSample::SHORE
    }

    /// The same tile after a quarter turn clockwise.
    pub fn turned(self) -> Self {
        let ramp = self.elevation.ramp.map(|side| Side::ALL[(side as usize + 1) % 4]);
        Self { elevation: Elevation { ramp, ..self.elevation }, ..self }
    }
}
