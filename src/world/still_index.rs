//! What drawing asks of a region's still objects in every frame, worked out once for as long as they stay.

use super::Region;
use crate::art::Look;
use crate::map::Map;

/// A summary of one region's still objects.
#[derive(Debug, Default)]
pub(crate) struct StillIndex {
    /// The most of any of them.
    pub motion: MotionBounds,
    /// The slots of those that carry lights.
    pub lit: Vec<u32>,
}

/// What can make a still sprite change on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MotionBounds {
    /// As [`Look::sway`].
    pub sway: f32,
    /// Its longest side in pixels if it is animated, and otherwise 0.
    pub animated_px: f32,
    /// Its longest side in any case.
    pub longest_px: f32,
}

impl StillIndex {
    pub(super) fn new(region: &Region, map: &Map) -> Self {
        let mut index = Self::default();
        for slot in region.stills() {
            let look = &map.art[map.kinds[region.traits[slot].kind].look];
            index.motion = index.motion.max(MotionBounds::of(look));
            if !look.lights.is_empty() {
                index.lit.push(slot as u32);
            }
        }
        index
    }
}

impl MotionBounds {
    pub fn of(look: &Look) -> Self {
        let longest_px = look.longest_px();
        Self { sway: look.sway, animated_px: if look.frames.idle > 1 { longest_px } else { 0.0 }, longest_px }
    }

    fn max(self, other: Self) -> Self {
        Self {
            sway: self.sway.max(other.sway),
            animated_px: self.animated_px.max(other.animated_px),
            longest_px: self.longest_px.max(other.longest_px),
        }
    }
}
