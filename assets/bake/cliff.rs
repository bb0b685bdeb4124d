//! The face of a cliff, seen flat on: beds of rock, cracked into blocks. It tiles both ways.

use crate::ground::{SIZE, texel};
use crate::paint::{noise, ramp, tiled_noise};
use crate::picture::{Picture, Rgba};
use glam::{UVec2, Vec2, Vec3, vec2, vec3};
use std::path::Path;

pub const NAME: &str = "ground/cliff";

const ROCK: &[u32] = &[0x433c3e, 0x756b60, 0x9e937e, 0xcabfa2];
/// Each bed's thickness in pixels, and how many blocks it is cracked into. They add up to `SIZE`.
const BEDS: [(f32, f32); 13] = [
    (30.0, 7.0),
    (11.0, 5.0),
    (22.0, 9.0),
    (8.0, 6.0),
    (36.0, 6.0),
    (14.0, 8.0),
    (19.0, 5.0),
    (9.0, 7.0),
    (32.0, 8.0),
    (16.0, 4.0),
    (25.0, 7.0),
    (10.0, 9.0),
    (24.0, 6.0),
];

pub fn bake(folder: &Path) -> anyhow::Result<()> {
    Picture::painted(UVec2::splat(SIZE as u32), color).save(&folder.join(format!("{NAME}.png")), 256)
}

fn color(pixel: Vec2) -> Rgba {
    let (height, tint) = rock(pixel);
    // Lit from straight above, so that it suits a cliff that faces either way.
    let ledge = (height - rock(pixel - Vec2::Y * 1.5).0).clamp(-0.3, 0.4);
    let tone = 0.16 + height * 0.56 + ledge * 0.75 + tint * 0.07 + grain(pixel, vec2(70.0, 120.0)) * 0.05;
    let warmth = 1.0 + vec3(0.04, 0.0, -0.05) * (tint + grain(pixel, vec2(3.0, 14.0)));
    texel(ramp(ROCK, tone).color * warmth, height)
}

/// Noise with so many features across and down the picture.
fn grain(pixel: Vec2, features: Vec2) -> f32 {
    tiled_noise(pixel / SIZE as f32, |at| (at * features).extend(0.0))
}

/// How far the rock stands out, in about 0..1, and the tint of the block there, in -1..1.
fn rock(pixel: Vec2) -> (f32, f32) {
    let side = SIZE as f32;
    let sag = grain(pixel, vec2(3.0, 9.0)) * 8.0 + grain(pixel, vec2(19.0, 15.0)) * 2.2;
    let (mut down, mut bed) = ((pixel.y + sag).rem_euclid(side), 0);
    while bed + 1 < BEDS.len() && down >= BEDS[bed].0 {
        down -= BEDS[bed].0;
        bed += 1;
    }
    let (thickness, blocks) = BEDS[bed];
    let shift = tiled_noise(Vec2::X * pixel.x / side, |at| vec3(at.x * blocks, bed as f32 * 3.0, 0.0)) * 0.4;
    let along = (pixel.x + grain(pixel, vec2(12.0, 26.0)) * 4.0) / side * blocks + shift + bed as f32 * 0.37;
    let block = vec3(along.floor().rem_euclid(blocks), bed as f32, 0.0);
    let to_crack = (0.5 - (along.rem_euclid(1.0) - 0.5).abs()) * side / blocks;
    let to_seam = down.min(thickness - down);
    // In places the cracks close up, and blocks run together.
    let healed = (grain(pixel, vec2(9.0, 11.0)) * 5.0).max(0.0);
    let shoulder = ((to_crack + 0.15).min(to_seam) + healed).min(4.0) / 4.0;
    let facets =
        (grain(pixel, vec2(20.0, 13.0)) * 2.5).round() * 0.075 + grain(pixel, vec2(14.0, 70.0)) * 0.05;
    let face = 0.86 + noise(block) * 0.1 + facets - down / thickness * 0.3;

    (face * shoulder.sqrt(), noise(block + Vec3::Z * 5.0) * 0.35 + noise(vec3(0.0, bed as f32, 9.0)) * 0.5)
}
