//! What a surface is made of. Colours stay in sRGB throughout, which shades as a painter would.

use glam::{IVec3, Vec3, vec3};

/// How a surface answers light.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Matte,
    Metal,
    /// Lets light through, and keeps the normal of the clump it belongs to.
    Leaf,
    /// Shines by itself and casts no shadow.
    Flame,
}

#[derive(Clone, Copy)]
pub struct Paint {
    pub color: Vec3,
    pub glow: Vec3,
    pub finish: Finish,
    mottle: f32,
    cover_color: Vec3,
    cover_share: f32,
}

pub const fn rgb(hex: u32) -> Vec3 {
    vec3((hex >> 16) as f32 / 255.0, (hex >> 8 & 255) as f32 / 255.0, (hex & 255) as f32 / 255.0)
}

pub const fn paint(hex: u32) -> Paint {
    let (color, none) = (rgb(hex), Vec3::ZERO);
    Paint { color, glow: none, finish: Finish::Matte, mottle: 0.0, cover_color: none, cover_share: 0.0 }
}

/// A paint from `stops`, which are spread evenly over `at` in 0..1.
pub fn ramp(stops: &[u32], at: f32) -> Paint {
    let scaled = at.clamp(0.0, 0.999) * (stops.len() - 1) as f32;
    let index = scaled as usize;
    Paint { color: rgb(stops[index]).lerp(rgb(stops[index + 1]), scaled.fract()), ..paint(0) }
}

impl Paint {
    pub const fn finish(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    pub const fn mottled(self, mottle: f32) -> Self {
        Self { mottle, ..self }
    }

    pub const fn glowing(self, hex: u32) -> Self {
        Self { glow: rgb(hex), ..self }
    }

    /// Lays patches of moss or snow on what faces up.
    pub const fn covered(self, hex: u32, share: f32) -> Self {
        Self { cover_color: rgb(hex), cover_share: share, ..self }
    }

    pub fn times(self, brightness: f32) -> Self {
        Self { color: self.color * brightness, ..self }
    }

    pub fn color_at(&self, point: Vec3, normal: Vec3) -> Vec3 {
        if self.mottle == 0.0 && self.cover_share == 0.0 {
            return self.color;
        }
        let (broad, fine) = (noise(point * 3.1), noise(point * 13.0));
        let bare = self.color * (1.0 + self.mottle * (broad * 0.7 + fine * 0.6));
        if self.cover_share == 0.0 {
            return bare;
        }
        let depth = normal.z * 0.6 + broad * 0.4 + fine * 0.15 + self.cover_share - 1.0;
        bare.lerp(self.cover_color * (1.0 + fine * 0.05), (depth * 9.0).clamp(0.0, 1.0))
    }
}

/// Smooth value noise in -1..1, with features one unit across.
pub fn noise(point: Vec3) -> f32 {
    let floor = point.floor();
    let (cell, part) = (floor.as_ivec3(), point - floor);
    let ease = part * part * (3.0 - 2.0 * part);
    let corner = |x, y, z| {
        let spread =
            (cell + IVec3::new(x, y, z)).wrapping_mul(IVec3::new(73_856_093, 19_349_663, 83_492_791));
        let hash = (spread.x ^ spread.y ^ spread.z) as u32;
        ((hash ^ hash >> 13).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 32768.0 - 1.0
    };
    let mix = |a: f32, b: f32, t: f32| a + (b - a) * t;
    let row = |y, z| mix(corner(0, y, z), corner(1, y, z), ease.x);
    let layer = |z| mix(row(0, z), row(1, z), ease.y);
    mix(layer(0), layer(1), ease.z)
}
