//! Where thin walls stand.
//!
//! A tile holds up to four wall faces on each storey, one along the inside of each edge. Each is a
//! still object that looks into its own tile, so the two sides of a wall are two faces, in two
//! tiles, and can have different wallpaper.

use glam::{IVec2, Vec2};

use crate::iso::{Facing, MapPos};

/// From one floor to the next, in z.
pub const STOREY: f32 = 2.25;

/// The thickness of one face, in tiles.
pub const WALL_FACE: f32 = 0.0625;

/// One of a tile's four edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Toward +x.
    East,
    /// Toward +y.
    South,
    /// Toward -x.
    West,
    /// Toward -y.
    North,
}

impl Side {
    /// Every side, clockwise.
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// The step to the tile beyond this edge.
    pub fn step(self) -> IVec2 {
        self.facing().direction().as_ivec2()
    }

    /// The facing that looks toward this edge.
    pub fn facing(self) -> Facing {
        Facing::new(2 * self as i32)
    }

    /// The same edge, as the tile beyond it names it.
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The position and facing of the wall face on this side of `tile`.
    pub fn face_of(self, tile: IVec2) -> (MapPos, Facing) {
        let from_middle: Vec2 = self.step().as_vec2() * (0.5 - WALL_FACE / 2.0);
        (MapPos::center_of(tile).offset(from_middle), self.opposite().facing())
    }
}
