//! Seeing inside: which storeys are lifted off, and which walls are lowered.

use glam::Vec2;

use crate::iso::MapPos;
use crate::map::STOREY;

/// How buildings are opened up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cutaway {
    /// Everything above this storey is lifted off; the ground floor is 0. `None` leaves buildings whole.
    pub top_storey: Option<u8>,
    /// What happens to the walls of that storey.
    pub walls: Walls,
}

/// How high the top storey's walls stand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Walls {
    /// All at full height.
    #[default]
    Full,
    /// All lowered.
    Low,
    /// Lowered where they would hide something.
    Automatic {
        /// Walls in front of this are lowered.
        player: MapPos,
        /// So are those around this.
        cursor: Option<MapPos>,
    },
}

/// The storey of something whose base is `height` above the ground. A floor's slab, which lies just
/// under its storey, belongs to it.
pub fn storey_at(height: f32) -> u8 {
    ((height + 0.2) / STOREY) as u8
}

impl Walls {
    /// No wall that is lowered automatically is farther than this from one of [`Self::centers`], in tiles.
    pub(super) const REACH: f32 = 2.0 * STOREY + 3.0;

    /// The points around which walls are lowered automatically.
    pub(super) fn centers(self) -> impl Iterator<Item = MapPos> {
        let centers = match self {
            Self::Automatic { player, cursor } => [Some(player), cursor],
            Self::Full | Self::Low => [None; 2],
        };
        centers.into_iter().flatten()
    }

    /// Whether a wall at `position` is lowered. `diagonals` is [`super::Viewport::diagonals`].
    pub(super) fn lowers(self, position: MapPos, diagonals: impl Fn(Vec2) -> Vec2) -> bool {
        let Self::Automatic { player, cursor } = self else { return self == Self::Low };
        // Rounded to the edge itself, so that the two faces of a wall drop together.
        let edge = MapPos((position.0 * 2.0).round() / 2.0);
        let Vec2 { x: across, y: nearer } = diagonals(player.to(edge));
        let hides_player = across.abs() < 3.0 && (0.0..2.0 * STOREY + 2.0).contains(&nearer);
        hides_player || cursor.is_some_and(|cursor| cursor.to(edge).length() < 1.8)
    }
}
