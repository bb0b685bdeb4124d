//! The ground materials. Each is a patch of real blades and pebbles, drawn so that it tiles on the screen.

use crate::frame;
use crate::lighting::{Daylight, Sky};
use crate::model::{Model, Pose, Triangle, heading, spaced, up};
use crate::paint::{Finish, Paint, paint, ramp, tiled_noise};
use crate::picture::{Picture, Rgba, rgba};
use crate::raster::{Camera, Window};
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, TAU};
use std::path::Path;

pub const SIZE: usize = quadscroll::art::MATERIAL_PX as usize;
/// The steps on the map that move the picture by its width and by its height.
const ACROSS: Vec3 = vec3(4.0, -4.0, 0.0);
const DOWN: Vec3 = vec3(8.0, 8.0, 0.0);
/// The level of the bare soil, which leaves room for hollows above z = 0.
const SOIL: f32 = 0.2;

type Build = fn(&mut Model);

pub const MATERIALS: [(&str, Build); 11] = [
    ("ground/meadow", meadow),
    ("ground/forest", forest),
    ("ground/marsh", marsh),
    ("ground/sand", sand),
    ("ground/snow", snow),
    ("ground/rock", rock),
    ("ground/dirt", dirt),
    ("ground/cobble", cobble),
    ("ground/field", field),
    ("ground/ice", ice),
    ("ground/bed", bed),
];

pub fn bake(name: &str, build: Build, folder: &Path) -> anyhow::Result<()> {
    let mut model = Model::new(name, 0, Pose::default());
    build(&mut model);
    repeat_past_edges(&mut model);
    let sky = Sky::over(&model);
    let window = Window { corner: Vec2::ZERO, width: SIZE, height: SIZE };
    let pixels = frame::draw(&model, &Daylight::new(&model, &sky, Camera::new(0.0)), window, 0.0);
    // Every material's relief gets the same mean and spread, so none always wins at a border.
    let count = pixels.len() as f32;
    let mean = pixels.iter().map(|pixel| pixel.height).sum::<f32>() / count;
    let spread = (pixels.iter().map(|pixel| (pixel.height - mean).powi(2)).sum::<f32>() / count).sqrt();
    let pixels = pixels.iter().map(|pixel| texel(pixel.color, 0.5 + (pixel.height - mean) / spread * 0.18));
    Picture { width: SIZE, pixels: pixels.collect() }.save(&folder.join(format!("{name}.png")), 256)
}

/// Relief shares the palette with colour, so it is kept to a few levels.
pub fn texel(color: Vec3, relief: f32) -> Rgba {
    rgba(color, (relief.clamp(0.05, 1.0) * 9.0).ceil() / 9.0 - 0.05)
}

/// Where `point` lies in the patch, from 0 to 1 across and down.
fn patch_position(point: Vec3) -> Vec2 {
    Vec2::new(point.dot(ACROSS) / ACROSS.length_squared(), point.dot(DOWN) / DOWN.length_squared())
}

fn repeat_past_edges(model: &mut Model) {
    let patch = std::mem::take(&mut model.triangles);
    for shift in spaced(-1.0, 1.0, 3).flat_map(|a| spaced(-1.0, 1.0, 3).map(move |b| ACROSS * a + DOWN * b)) {
        let moved =
            patch.iter().map(|old| Triangle { corners: old.corners.map(|corner| corner + shift), ..*old });
        model
            .triangles
            .extend(moved.filter(|new| (patch_position(new.corners[0]) - 0.5).abs().max_element() < 0.58));
    }
}

/// Noise in about -1..1 that repeats with the patch, with `frequency` features to a tile.
fn tiling_noise(point: Vec3, frequency: f32) -> f32 {
    tiled_noise(patch_position(point), |at| (ACROSS * at.x + DOWN * at.y) * frequency)
}

/// A place on a colour ramp that wanders about the middle.
fn dapple(point: Vec3) -> f32 {
    0.5 + tiling_noise(point, 2.9) * 0.17 + tiling_noise(point, 7.0) * 0.2
}

/// The soil, in cells about two pixels across.
fn soil(m: &mut Model, colors: &[u32], height: impl Fn(Vec3) -> f32) {
    let (columns, rows) = (128, 192);
    let vertex = |x: usize, y: usize| {
        let point = ACROSS * x as f32 / columns as f32 + DOWN * y as f32 / rows as f32;
        point + up(SOIL + height(point))
    };
    let grid: Vec<Vec<_>> = (0..=rows).map(|y| (0..=columns).map(|x| vertex(x, y)).collect()).collect();
    for pair in grid.windows(2) {
        for (a, b) in pair[0].windows(2).zip(pair[1].windows(2)) {
            // Hollows take the first colour and crests the last.
            let tone = dapple(a[0]) + (a[0].z - SOIL) * 7.0 + m.jitter(0.1);
            m.face(&[a[0], a[1], b[1], b[0]], ramp(colors, tone));
        }
    }
}

fn bumps(frequency: f32, height: f32) -> impl Fn(Vec3) -> f32 {
    move |point| (tiling_noise(point, frequency) + tiling_noise(point, frequency * 2.7) * 0.3) * height
}

/// Wavy ridges, `count` of them down the patch.
fn ripples(count: f32, height: f32) -> impl Fn(Vec3) -> f32 {
    move |point| {
        let at = patch_position(point);
        let wave = ((at.y * count + at.x * 6.0) * TAU + tiling_noise(point, 1.1) * 4.0).sin();
        wave * height * (0.7 + tiling_noise(point, 1.7) * 0.6)
    }
}

/// Spreads things evenly, by the R2 sequence shaken a little: chance clusters would betray the repeat.
fn scatter(m: &mut Model, count: usize, build: impl Fn(&mut Model, Vec3)) {
    let (start, shake) = (m.range(0.0, 1.0), 0.5 / (count as f32).sqrt());
    for i in 0..count {
        let [across, down] = [0.754_877_7, 0.569_840_3]
            .map(|step| (start + step * i as f32 + m.jitter(shake)).rem_euclid(1.0));
        build(m, ACROSS * across + DOWN * down + up(SOIL));
    }
}

fn turf(m: &mut Model, tufts: usize, height: f32, colors: &[u32]) {
    scatter(m, tufts, |m, at| tuft(m, at, height, colors));
}

fn tuft(m: &mut Model, at: Vec3, height: f32, colors: &[u32]) {
    let (tone, height) = (dapple(at) + m.jitter(0.16), height * m.range(0.6, 1.2));
    for _ in 0..5 {
        let (lean, side) = (m.in_disc(0.07), heading(m.any_angle()) * 0.024);
        let blade = [at + lean * 0.6 - side, at + lean * 0.6 + side, at + lean * 1.6 + up(height)];
        m.face_lit_as(&blade, Vec3::Z + lean * 3.0, ramp(colors, tone + m.jitter(0.1)).finish(Finish::Leaf));
    }
}

fn pebbles(m: &mut Model, count: usize, size: f32, paint: Paint) {
    scatter(m, count, |m, at| {
        let radii = vec3(m.range(0.7, 1.3), m.range(0.7, 1.3), 0.55) * size * m.range(0.5, 1.2);
        m.stone(at, radii, m.varied(paint, 0.12));
    });
}

/// Leaves, petals or glints lying `lift` above the soil.
fn flecks(m: &mut Model, count: usize, size: f32, lift: f32, colors: &[u32]) {
    scatter(m, count, |m, at| {
        let along = heading(m.any_angle()) * size * m.range(1.2, 2.2);
        m.leaf(at + up(lift), along, Vec3::Z + m.in_disc(0.3), ramp(colors, m.range(0.0, 1.0)));
    });
}

fn meadow(m: &mut Model) {
    soil(m, &[0x5a803c, 0x729344], bumps(2.0, 0.012));
    turf(m, 6500, 0.11, &[0x4e7940, 0x6c9444, 0x93ac52]);
    flecks(m, 50, 0.04, 0.1, &[0xb9c95e, 0xe3e2a0]);
}

fn forest(m: &mut Model) {
    soil(m, &[0x59583a, 0x506e3c, 0x628442], bumps(2.5, 0.025));
    turf(m, 3000, 0.1, &[0x3d663f, 0x567f42, 0x7a994c]);
    flecks(m, 800, 0.07, 0.03, &[0x5e6038, 0x77703c, 0x958046]);
    flecks(m, 600, 0.06, 0.07, &[0x3f7040, 0x679647]);
}

fn marsh(m: &mut Model) {
    // Water stands level in the hollows, and sedge grows on the hummocks between them.
    const WATER_LEVEL: f32 = -0.035;
    let hummocks = bumps(3.6, 0.065);
    soil(m, &[0x5c8280, 0x4e6a5c, 0x526040, 0x5e6c40], |point| hummocks(point).max(WATER_LEVEL));
    scatter(m, 4200, |m, at| {
        if hummocks(at) > WATER_LEVEL / 2.0 {
            tuft(m, at + up(hummocks(at)), 0.12, &[0x486644, 0x647d48, 0x879452]);
        }
    });
    flecks(m, 500, 0.04, WATER_LEVEL + 0.01, &[0x55794a, 0x7d9a4e]);
}

fn sand(m: &mut Model) {
    soil(m, &[0xbfa476, 0xd4bf92], ripples(22.0, 0.028));
    pebbles(m, 60, 0.035, paint(0xbfa87e));
}

fn snow(m: &mut Model) {
    soil(m, &[0xb8c9e6, 0xcad6ea], bumps(2.2, 0.06));
    flecks(m, 260, 0.022, 0.04, &[0xe0ecff, 0xffffff]);
}

fn rock(m: &mut Model) {
    soil(m, &[0x6f7060, 0x878272], bumps(3.0, 0.015));
    scatter(m, 230, |m, at| {
        let radii = vec3(m.range(0.13, 0.36), m.range(0.13, 0.36), m.range(0.06, 0.11));
        m.stone(at, radii, m.varied(paint(0x86857f).mottled(0.08), 0.06));
    });
    pebbles(m, 600, 0.055, paint(0x8a877e));
    turf(m, 900, 0.09, &[0x68764e, 0x888e60]);
}

fn dirt(m: &mut Model) {
    soil(m, &[0x8d7350, 0xaf956c], bumps(3.6, 0.026));
    pebbles(m, 1100, 0.04, paint(0xa48c68));
    pebbles(m, 110, 0.065, paint(0xa39884));
}

fn cobble(m: &mut Model) {
    soil(m, &[0x6c7058, 0x827a6c], |_| 0.0);
    // Courses run along map x. Twelve of them, each 16 tiles long, wrap round to cover the patch once.
    for course in 0..12 {
        let (y, mut x) = (course as f32 / 3.0, m.range(0.0, 0.4));
        let lengths: Vec<_> = (0..44).map(|_| m.range(0.7, 1.4)).collect();
        let scale = 16.0 / lengths.iter().sum::<f32>();
        for length in lengths.iter().map(|length| length * scale) {
            let center = vec3(x + length / 2.0, y + m.jitter(0.025), SOIL);
            let whole = patch_position(center).floor();
            let radii = vec3(length / 2.0 - 0.008, m.range(0.145, 0.165), m.range(0.04, 0.06));
            let stone = m.varied(m.any_of(&[paint(0x9a948a), paint(0x95928e), paint(0x9d9588)]), 0.05);
            let at = center - ACROSS * whole.x - DOWN * whole.y;
            m.placed(at, m.jitter(0.1), |m| m.cushion(Vec3::ZERO, radii, stone));
            x += length;
        }
    }
    turf(m, 90, 0.06, &[0x66803f, 0x84984c]);
}

fn field(m: &mut Model) {
    let clods = bumps(6.0, 0.014);
    soil(m, &[0x5f4834, 0x7c6044], |point| (point.y * 2.0 * TAU).sin() * 0.055 + clods(point));
    pebbles(m, 900, 0.05, paint(0x745a40));
}

fn ice(m: &mut Model) {
    soil(m, &[0x86b0d2, 0xa6c8e2], bumps(1.5, 0.004));
    scatter(m, 110, |m, mut at| {
        let mut angle = m.any_angle();
        for _ in 0..4 {
            angle += m.jitter(0.8);
            let next = at + heading(angle) * m.range(0.1, 0.3);
            m.bar(at, next, [heading(angle + FRAC_PI_2) * 0.016, up(0.016)], paint(0xbcd8ee));
            at = next;
        }
    });
    flecks(m, 240, 0.025, 0.01, &[0xb8d8ee, 0xd5e8f8]);
}

fn bed(m: &mut Model) {
    soil(m, &[0x9c906e, 0xb4a884], ripples(20.0, 0.016));
    pebbles(m, 420, 0.06, paint(0xa59a80));
    pebbles(m, 150, 0.1, paint(0x8f8f84));
}
