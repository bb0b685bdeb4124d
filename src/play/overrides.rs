//! What a command line can set in an explorer that has just been opened.

use glam::DVec2;

use super::{Explorer, WallMode};
use crate::iso::{MapPos, Rotation};

/// Settings that win over an explorer's own. `None` leaves one as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    /// The tile to put in the middle of the view, which frees the camera from the player.
    pub center: Option<DVec2>,
    /// The camera's zoom.
    pub zoom: Option<f64>,
    /// The camera's rotation.
    pub rotation: Option<Rotation>,
    /// The time of day, from 0 to 24.
    pub hour: Option<f32>,
    /// The top storey shown.
    pub storey: Option<u8>,
    /// How walls stand when a building is open.
    pub walls: Option<WallMode>,
    /// Whether to turn perspective on.
    pub perspective: bool,
    /// Depth-list nodes repaired in each region each frame.
    pub relink: Option<u32>,
}

impl Overrides {
    /// Sets whatever was asked for, and leaves the rest as it is.
    pub fn apply_to(self, explorer: &mut Explorer) {
        explorer.rig.rotation = self.rotation.unwrap_or(explorer.rig.rotation);
        explorer.rig.set_zoom(self.zoom.unwrap_or(explorer.rig.wanted_zoom()));
        explorer.hour = self.hour.unwrap_or(explorer.hour);
        explorer.top_storey = self.storey.or(explorer.top_storey);
        explorer.preferences.walls = self.walls.unwrap_or(explorer.preferences.walls);
        explorer.preferences.perspective |= self.perspective;
        explorer.relink = self.relink.unwrap_or(explorer.relink);
        if let Some(tile) = self.center {
            explorer.look_at(MapPos(tile + 0.5));
        }
    }
}
