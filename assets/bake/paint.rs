//! What a surface is made of. Colours stay in sRGB throughout, which shades as a painter would.

use glam::{IVec3, Vec2, Vec3, vec3};
use std::f32::consts::FRAC_PI_2;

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
enum Grain {
    Plain,
    Bedded,
    Furrowed,
    Flecked,
}

#[derive(Clone, Copy)]
pub struct Paint {
    pub color: Vec3,
    pub glow: Vec3,
    pub finish: Finish,
    mottle: f32,
    grain: Grain,
    cover_color: Vec3,
    cover_share: f32,
}

pub const fn rgb(hex: u32) -> Vec3 {
    vec3((hex >> 16) as f32 / 255.0, (hex >> 8 & 255) as f32 / 255.0, (hex & 255) as f32 / 255.0)
}

pub const fn paint(hex: u32) -> Paint {
    let (color, none) = (rgb(hex), Vec3::ZERO);
    Paint {
        color,
        glow: none,
        finish: Finish::Matte,
        mottle: 0.0,
        grain: Grain::Plain,
        cover_color: none,
        cover_share: 0.0,
    }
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

    /// Bedding planes and cracks, as in old rock.
    pub const fn weathered(self) -> Self {
        Self { grain: Grain::Bedded, mottle: 0.12, ..self }
    }

    /// Upright ridges, as in bark.
    pub const fn furrowed(self) -> Self {
        Self { grain: Grain::Furrowed, mottle: 0.12, ..self }
    }

    /// Dark level scars, as on a birch.
    pub const fn flecked(self) -> Self {
        Self { grain: Grain::Flecked, mottle: 0.08, ..self }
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
        let bare =
            self.color * self.grain.brightness(point) * (1.0 + self.mottle * (broad * 0.7 + fine * 0.6));
        if self.cover_share == 0.0 {
            return bare;
        }
        let depth = normal.z * 0.6 + broad * 0.25 + fine * 0.1 + self.cover_share - 1.0;
        bare.lerp(
            self.cover_color * (1.0 + fine * (1.0 - self.cover_color.z) * 0.25),
            (depth * 9.0).clamp(0.0, 1.0),
        )
    }
}

impl Grain {
    fn brightness(self, point: Vec3) -> f32 {
        match self {
            Self::Plain => 1.0,
            Self::Furrowed => 1.0 + noise(point * vec3(22.0, 22.0, 3.0)) * 0.3,
            Self::Flecked if noise(point * vec3(8.0, 8.0, 20.0)) > 0.35 => 0.35,
            Self::Flecked => 1.0,
            Self::Bedded => {
                let bed =
                    point.z * 3.6 + point.x * 0.7 + noise(point * 1.9) * 0.7 + noise(point * 11.0) * 0.08;
                let depth = bed.rem_euclid(1.0);
                // A dark seam between beds, with a worn, pale lip below it; in places they fade out.
                let relief = if depth < 0.11 { -0.34 } else { (depth - 0.75).max(0.0) * 0.8 };
                1.0 + relief * (0.6 + noise(point * 3.1)).clamp(0.0, 1.0)
                    + noise(Vec3::Z * bed.floor()) * 0.08
            }
        }
    }
}

/// Noise that repeats as `at` crosses the unit square, which `stretch` lays out in the noise's space.
pub fn tiled_noise(at: Vec2, stretch: impl Fn(Vec2) -> Vec3) -> f32 {
    let at = at - at.floor();
    let copy = |a: f32, b: f32| {
        let weight = ((at.x - a) * FRAC_PI_2).cos() * ((at.y - b) * FRAC_PI_2).cos();
        // A slanted slice hides the noise's own grid.
        let p = stretch(at - Vec2::new(a, b));
        weight * noise(p + Vec3::Z * (p.x * 0.37 + p.y * 0.23))
    };
    copy(0.0, 0.0) + copy(1.0, 0.0) + copy(0.0, 1.0) + copy(1.0, 1.0)
}

/// Smooth value noise in -1..1, with features one unit across.
pub fn noise(point: Vec3) -> f32 {
    let floor = point.floor();
    let (cell, part) = (floor.as_ivec3(), point - floor);
    let ease = part.smoothstep(Vec3::ZERO, Vec3::ONE);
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
