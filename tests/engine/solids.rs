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
}

impl Solid {
    /// How high the line of sight through a canvas pixel is when it enters the solid.
    pub fn hit(&self, pixel: DVec2) -> Option<f64> {
        // The line goes from the ground toward the viewer along (1, 1, 1).
        let (across, down) = (pixel.x / 32.0, pixel.y / 16.0);
        let start = DVec2::new(down + across, down - across) / 2.0 - self.base.xy();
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

    /// Whether their bounding boxes share more than a face.
    pub fn meets(&self, other: &Self) -> bool {
        let reach = (self.footprint.size() + other.footprint.size()).as_dvec2() / 2.0 - 1e-6;
        (self.base - other.base).xy().abs().cmplt(reach).all()
            && self.base.z < other.top() - 1e-6
            && other.base.z < self.top() - 1e-6
    }

    pub fn turned(&self, rotation: Rotation) -> Self {
        let base = rotation.view_from_map(quadscroll::MapPos(self.base.xy())).0.extend(self.base.z);
        Self { base, footprint: self.footprint.turned(rotation), ..*self }
    }

    /// Its silhouette from four sides, in one colour.
    pub fn look(footprint: Footprint, height: f32, color: [u8; 4]) -> Look {
        let reach = (footprint.size().element_sum() * 16.0).ceil() as i32 + 1;
        let origin = IVec2::new(reach, reach / 2 + (32.0 * height) as i32 + 2);
        let sides = Rotation::ALL.map(|side| {
            let solid = Self { base: DVec3::ZERO, footprint: footprint.turned(side), height: height.into() };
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
