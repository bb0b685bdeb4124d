//! The ways of asking for another zoom: a wheel, two fingers sliding, or two fingers pinching.

/// Notches of the wheel that double the zoom.
pub(super) const NOTCHES_PER_OCTAVE: f64 = 4.0;

/// A trackpad's points that count as one notch of a wheel.
const POINTS_PER_NOTCH: f64 = 60.0;

/// One event's request to zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ZoomInput {
    /// Notches away from the user. Fine wheels, and trackpads on Windows and X11, send fractions.
    Wheel(f64),
    /// Points slid on a trackpad.
    Slide(f64),
    /// How many times farther apart two fingers have become.
    Pinch(f64),
}

impl ZoomInput {
    /// The notches of a wheel that would zoom in as far. A pinch may be NaN, and is then worth none.
    pub fn notches(self) -> f64 {
        let notches = match self {
            Self::Wheel(notches) => notches,
            Self::Slide(points) => points / POINTS_PER_NOTCH,
            Self::Pinch(factor) => factor.log2() * NOTCHES_PER_OCTAVE,
        };
        if notches.is_finite() { notches } else { 0.0 }
    }

    /// Whether it goes by clicks, and so should land on a whole notch.
    pub(super) fn is_stepped(self) -> bool {
        matches!(self, Self::Wheel(notches) if notches.fract() == 0.0)
    }
}
