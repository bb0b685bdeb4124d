//! Quarter turns of the view, and the eight ways that an object can face.

use glam::{DVec2, Vec2};

use super::{MapPos, ViewPos};

/// Quarter turns of the map, clockwise on screen.
///
/// The map turns about its origin, so the formulas hold for maps of any shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rotation(u8);

impl Rotation {
    /// Every rotation.
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// Any number of quarter turns; negative ones go anticlockwise.
    pub fn new(quarter_turns: i32) -> Self {
        Self(quarter_turns.rem_euclid(4) as u8)
    }

    /// From 0 to 3.
    pub fn quarter_turns(self) -> i32 {
        self.0.into()
    }

    /// The rotation that undoes this one.
    pub fn inverse(self) -> Self {
        Self::new(-self.quarter_turns())
    }

    /// Where the map's x axis points in view space.
    fn x_axis(self) -> Vec2 {
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][usize::from(self.0)]
    }

    /// Turns an offset or a direction.
    pub fn turn(self, offset: Vec2) -> Vec2 {
        self.x_axis().rotate(offset)
    }

    /// Map space to view space.
    pub fn view_from_map(self, point: MapPos) -> ViewPos {
        ViewPos(self.turn_precisely(point.0))
    }

    /// View space to map space.
    pub fn map_from_view(self, point: ViewPos) -> MapPos {
        MapPos(self.inverse().turn_precisely(point.0))
    }

    fn turn_precisely(self, point: DVec2) -> DVec2 {
        self.x_axis().as_dvec2().rotate(point)
    }
}

/// Eighths of a turn from the map's +x axis toward +y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facing(u8);

impl Facing {
    /// Any number of eighths.
    pub fn new(eighths: i32) -> Self {
        Self(eighths.rem_euclid(8) as u8)
    }

    /// From 0 to 7.
    pub fn eighths(self) -> u8 {
        self.0
    }

    /// The facing nearest to a direction.
    pub fn toward(direction: Vec2) -> Self {
        const TAN_22_5_DEGREES: f32 = std::f32::consts::SQRT_2 - 1.0;
        let size = direction.abs();
        let in_quadrant =
            i32::from(size.y > size.x * TAN_22_5_DEGREES) + i32::from(size.x < size.y * TAN_22_5_DEGREES);
        let in_half = if direction.x < 0.0 { 4 - in_quadrant } else { in_quadrant };
        Self::new(if direction.y < 0.0 { -in_half } else { in_half })
    }

    /// The unit vector that points this way.
    pub fn direction(self) -> Vec2 {
        let unturned =
            if self.0.is_multiple_of(2) { Vec2::X } else { Vec2::splat(std::f32::consts::FRAC_1_SQRT_2) };
        self.side().turn(unturned)
    }

    /// The whole quarter turns in this facing: how a four-sided thing stands.
    pub fn side(self) -> Rotation {
        Rotation(self.0 / 2)
    }

    /// This facing as a turned view shows it.
    pub fn turned(self, rotation: Rotation) -> Self {
        Self((self.0 + 2 * rotation.0) % 8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_turns_are_the_identity_and_each_can_be_undone() {
        let point = MapPos::new(300.25, 7.5);
        let turn = |point: MapPos| MapPos(Rotation::new(1).view_from_map(point).0);
        assert_eq!(turn(point), MapPos::new(-7.5, 300.25));
        assert_eq!(turn(turn(turn(turn(point)))), point);
        for rotation in Rotation::ALL {
            assert_eq!(rotation.map_from_view(rotation.view_from_map(point)), point);
        }
    }

    #[test]
    fn the_nearest_facing_is_within_a_sixteenth_of_a_turn() {
        for degrees in 0..360 {
            let direction = Vec2::from_angle((degrees as f32).to_radians());
            let error = Facing::toward(direction).direction().angle_to(direction).abs();
            assert!(error.to_degrees() < 22.6, "{degrees} degrees");
        }
    }
}
