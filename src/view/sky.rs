//! The light of each hour.

use glam::Vec3;

/// The hour, the light on everything, and how brightly lamps burn.
const DAY: [(f32, Vec3, f32); 10] = [
    (0.0, NIGHT, 1.0),
    (4.5, NIGHT, 1.0),
    (5.75, Vec3::new(0.66, 0.56, 0.68), 0.7),
    (6.75, Vec3::new(1.0, 0.88, 0.8), 0.0),
    (8.0, Vec3::ONE, 0.0),
    (16.5, Vec3::ONE, 0.0),
    (18.0, Vec3::new(1.04, 0.9, 0.75), 0.0),
    (19.0, Vec3::new(0.62, 0.52, 0.62), 0.8),
    (20.5, NIGHT, 1.0),
    (24.0, NIGHT, 1.0),
];
const NIGHT: Vec3 = Vec3::new(0.24, 0.3, 0.5);

/// The light at some time of day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// Multiplies the art, which is painted as it looks at noon.
    pub ambient: Vec3,
    /// How brightly lights and glows burn, from 0 to 1.
    pub lamps: f32,
}

impl Sky {
    /// The art as it is.
    pub const NOON: Self = Self { ambient: Vec3::ONE, lamps: 0.0 };

    /// The sky at an hour from 0 to 24. Other hours wrap round.
    pub fn at(hour: f32) -> Self {
        let hour = hour.rem_euclid(24.0);
        let Some([from, to]) = DAY.array_windows().find(|[_, to]| hour <= to.0) else { return Self::NOON };
        let share = (hour - from.0) / (to.0 - from.0);
        Self { ambient: from.1 + (to.1 - from.1) * share, lamps: from.2 + (to.2 - from.2) * share }
    }
}
