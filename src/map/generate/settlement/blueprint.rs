//! How a house of pieces is described.
//!
//! Places count in tiles from a back corner: x toward the street, so that [`Side::East`] is the front,
//! and y along it.

use glam::IVec2;

use crate::map::Side;

/// One design of house.
pub struct Blueprint {
    /// Its depth and its width.
    pub size: IVec2,
    /// The y of the tile behind its front door.
    pub door: i32,
    /// The chance that the door stands open.
    pub open: f32,
    /// What stands beside the door to say what the house is.
    pub sign: Option<&'static str>,
    /// The styles of the ground floor's outside and of the others', with their odds.
    pub outsides: &'static [([&'static str; 2], f32)],
    /// The family of its roof, without the size.
    pub roof: &'static str,
    /// Who is found in it.
    pub dweller: &'static str,
    /// From the ground up.
    pub storeys: &'static [Storey],
}

/// What one storey holds.
pub struct Storey {
    /// The stairs to the next: the tile before their foot, and the way that they climb.
    pub stairs: Option<(IVec2, Side)>,
    /// Its inner walls.
    pub partitions: &'static [Partition],
    /// Its furniture.
    pub furniture: &'static [Furniture],
    /// Where somebody may be standing.
    pub people: &'static [(f64, f64)],
}

/// A tile, the side of it that has an inner wall, and whether that is a `wall` or a `doorway`.
pub type Partition = (i32, i32, Side, &'static str);

/// A piece of furniture: its family, its x and y, and the way that it faces.
#[derive(Clone, Copy)]
pub enum Furniture {
    /// With its middle there.
    At(&'static str, f64, f64, Side),
    /// With its back to the wall there.
    Against(&'static str, f64, f64, Side),
}

impl Storey {
    /// An empty room.
    pub const BARE: Self = Self { stairs: None, partitions: &[], furniture: &[], people: &[] };

    /// Whether its stairs stand on a tile, so that the floor above must be open there.
    pub fn has_stairs_on(&self, tile: IVec2) -> bool {
        self.stairs
            .is_some_and(|(landing, up)| [1, 2].iter().any(|&steps| landing + steps * up.step() == tile))
    }
}
