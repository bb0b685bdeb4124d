//! Boxes and cylinders, and a ray cast that shares nothing with the engine's depth rule.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use image::{Rgba, RgbaImage};
use quadscroll::art::{Footprint, Frames, Look, Sprite};
use quadscroll::iso::Rotation;

/// In view space, in tiles and z.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub base: DVec3,
    pub footprint: Footprint,
    pub height: f64,
    /// What the picture has beyond the solid that the engine is told of.
    pub overhang: Overhang,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overhang {
    None,
    /// A ball of this radius in place of the top of a trunk.
    Canopy(f64),
    /// A hand on each side, along this axis.
    Limbs(DVec2),
}

/// The line of sight through a canvas pixel goes from this point of the ground, along (1, 1, 1).
pub fn line_of_sight(pixel: DVec2) -> DVec2 {
    let (across, down) = (pixel.x / 32.0, pixel.y / 16.0);
    DVec2::new(down + across, down - across) / 2.0
}

/// How high that line is when it enters a ball. A tile's length is 1.2247 z.
fn hit_ball(start: DVec2, center: DVec3, radius: f64) -> Option<f64> {
    let scale = DVec3::new(1.0, 1.0, 1.0 / 1.2247);
    let from_center = (start.extend(0.0) - center) * scale;
    let nearest = -from_center.dot(scale) / scale.length_squared();
    let half_chord_squared =
        (radius * radius - (from_center + scale * nearest).length_squared()) / scale.length_squared();
    (half_chord_squared > 0.0).then(|| nearest + half_chord_squared.sqrt())
}

impl Solid {
    /// How high the line of sight through a canvas pixel is when it enters the solid.
    pub fn hit(&self, pixel: DVec2) -> Option<f64> {
        let start = line_of_sight(pixel);
        let ball = |offset: DVec3, radius| hit_ball(start, self.base + offset, radius);
        let extras = match self.overhang {
            Overhang::None => [None; 2],
            Overhang::Canopy(radius) => [ball(DVec3::Z * (self.height - 1.2247 * radius), radius), None],
            Overhang::Limbs(axis) => {
                [1.0, -1.0].map(|side| ball((axis * side * 0.28).extend(0.6 * self.height), 0.09))
            }
        };
        extras.into_iter().chain([self.hit_solid(start - self.base.xy())]).flatten().reduce(f64::max)
    }

    fn hit_solid(&self, start: DVec2) -> Option<f64> {
        let (enters, leaves) = match self.footprint {
            Footprint::Box(size) => {
                let half = size.as_dvec2() / 2.0;
                ((-half - start).max_element(), (half - start).min_element())
            }
            Footprint::Circle(radius) => {
                let nearest = -start.element_sum() / 2.0;
                let half_chord_squared =
                    (f64::from(radius).powi(2) - (start + nearest).length_squared()) / 2.0;
                let half_chord = (half_chord_squared > 0.0).then(|| half_chord_squared.sqrt())?;
                (nearest - half_chord, nearest + half_chord)
            }
        };
        let (low, high) = (enters.max(self.base.z), leaves.min(self.base.z + self.height));
        (low < high).then_some(high)
    }

    pub fn top(&self) -> f64 {
        self.base.z + self.height
    }

    /// Whether their bounding boxes share more than a face. Canopies count, and limbs do not.
    pub fn meets(&self, other: &Self) -> bool {
        self.boxes().any(|own| other.boxes().any(|other| own.box_meets(&other)))
    }

    fn boxes(&self) -> impl Iterator<Item = Self> {
        let Overhang::Canopy(radius) = self.overhang else {
            return [Some(*self), None].into_iter().flatten();
        };
        let height = 2.0 * 1.2247 * radius;
        let canopy = Self {
            base: self.base.with_z(self.top() - height),
            footprint: Footprint::Circle(radius as f32),
            height,
            ..*self
        };
        [Some(*self), Some(canopy)].into_iter().flatten()
    }

    fn box_meets(&self, other: &Self) -> bool {
        let reach = (self.footprint.size() + other.footprint.size()).as_dvec2() / 2.0 - 1e-6;
        (self.base - other.base).xy().abs().cmplt(reach).all()
            && self.base.z < other.top() - 1e-6
            && other.base.z < self.top() - 1e-6
    }

    pub fn turned(&self, rotation: Rotation) -> Self {
        let base = rotation.view_from_map(quadscroll::MapPos(self.base.xy())).0.extend(self.base.z);
        let overhang = match self.overhang {
            Overhang::Limbs(axis) => Overhang::Limbs(rotation.turn(axis.as_vec2()).as_dvec2()),
            round => round,
        };
        Self { base, footprint: self.footprint.turned(rotation), overhang, ..*self }
    }

    /// Its silhouette from four sides, in one colour.
    pub fn look(&self, color: [u8; 4]) -> Look {
        let (footprint, height) = (self.footprint, self.height as f32);
        let reach = (footprint.size().element_sum() * 16.0).ceil() as i32
            + if self.overhang == Overhang::None { 1 } else { 60 };
        let origin = IVec2::new(reach, reach / 2 + (32.0 * height) as i32 + 2);
        let sides = Rotation::ALL.map(|side| {
            let solid = self.turned(side);
            let image = RgbaImage::from_fn(2 * reach as u32, (origin.y + reach / 2 + 2) as u32, |x, y| {
                let pixel = (IVec2::new(x as i32, y as i32) - origin).as_dvec2() + 0.5;
                Rgba(if solid.hit(pixel).is_some() { color } else { [0; 4] })
            });
            Sprite::new(&image, origin)
        });
        let look = Look::new("solid", sides[0].clone(), footprint, height);
        Look { frames: Frames { facings: 4, ..Frames::SINGLE }, sprites: sides.into(), ..look }
    }
}
