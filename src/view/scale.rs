//! How many art pixels one texel or screen pixel spans.

use crate::art::MIP_LEVELS;

/// Art pixels for each texel, in 65,536ths. Being a whole number, it puts every texel in the same
/// place on the canvas wherever a strip begins. Being even, it does so for their middles too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scale(u32);

impl Default for Scale {
    fn default() -> Self {
        Self(Self::ONE)
    }
}

impl Scale {
    /// [`Self::step`] where a texel is one art pixel.
    pub const ONE: u32 = 1 << 16;

    /// The scale nearest to a zoom: within 0.007% of it, at any zoom that can be drawn.
    pub fn of_zoom(zoom: f64) -> Self {
        Self(((f64::from(Self::ONE / 2) / zoom).round() as u32).saturating_mul(2))
    }

    /// Texels for each art pixel.
    pub fn zoom(self) -> f64 {
        f64::from(Self::ONE) / f64::from(self.0)
    }

    /// Art pixels for each texel, in 65,536ths.
    pub fn step(self) -> u32 {
        self.0
    }

    /// How many texels at `other` one texel at this scale spans.
    pub fn texels_in(self, other: Self) -> f64 {
        f64::from(self.0) / f64::from(other.0)
    }

    /// The nearest mip level, whose texels are 2^level art pixels.
    pub fn level(self) -> u32 {
        ((-self.zoom().log2()).round() as u32).min(MIP_LEVELS - 1)
    }

    /// Whether the texels of that level line up with these, so that nothing needs filtering.
    pub fn is_pixel_aligned(self) -> bool {
        self.0.is_power_of_two() && self.0 < Self::ONE << MIP_LEVELS
    }
}
