//! Writes `art.toml`. It is handled as text, a paragraph a table, so that a partial bake keeps the rest.

use crate::entry::{Entry, Footprint, Group, Kind, Role};
use crate::model::{Light, Model};
use crate::picture::Crop;
use crate::raster::{ENGINE_Z_PER_TILE, Window};
use glam::{IVec2, UVec2, Vec3};
use std::path::Path;

const HEADER: &str = "# Written by `cargo run --release --example bake`, from the models in assets/bake.";

/// The size of a frame, and where the model's origin lies in it.
pub struct Cell {
    size: UVec2,
    origin: IVec2,
}

impl Cell {
    pub fn new(window: Window, crop: Crop) -> Self {
        Self { size: crop.size(), origin: -window.corner.as_ivec2() - crop.start.as_ivec2() }
    }
}

pub fn table(entry: &Entry, model: &Model, footprint: Footprint, cell: Cell, shadow: Option<Cell>) -> String {
    let top = model.corners().fold(0.0, |top, corner| corner.z.max(top));
    let mut lines = vec![
        format!("[{}]", entry.name),
        format!("cell = {}", cell.size),
        format!("origin = {}", cell.origin),
        format!("facings = {}", entry.facings),
    ];
    lines.extend((entry.idle_frames > 1).then(|| format!("idle = {}", entry.idle_frames)));
    if let Kind::Creature { stride } = entry.kind {
        lines.push(format!("walk = {}\nstride = {stride:.2}", entry.walk_frames()));
    }
    lines.push(match footprint {
        Footprint::Circle(radius) => format!("radius = {radius:.2}"),
        Footprint::Rectangle(x, y) => format!("size = [{}, {}]", exact(x), exact(y)),
    });
    let height = entry.height.map_or_else(|| format!("{:.2}", top * ENGINE_Z_PER_TILE), exact);
    lines.push(format!("height = {height}"));
    lines.extend((entry.role != Role::Thing).then(|| format!("role = \"{:?}\"", entry.role).to_lowercase()));
    lines.extend(entry.low.as_ref().map(|low| format!("low = \"{low}\"")));
    lines.extend(entry.kind.is_flat().then(|| "flat = true".into()));
    lines.extend((entry.sway > 0.0).then(|| format!("sway = {:.2}", entry.sway)));
    lines.extend(shadow.map(|cell| format!("shadow = {{ cell = {}, origin = {} }}", cell.size, cell.origin)));
    if !model.lights.is_empty() {
        lines.push(format!("lights = {}", list(model.lights.iter().map(light))));
    }
    lines.join("\n")
}

/// The table of a single picture that floats over everything, with its origin in the middle.
pub fn overhead(name: &str, size: UVec2) -> String {
    format!("[{name}]\ncell = {size}\norigin = {}\nfacings = 1\noverhead = true", size / 2)
}

pub fn group(Group { name, parts }: &Group) -> String {
    let parts = parts.iter().map(|(entry, [x, y, z])| {
        let lift = if *z == 0.0 { String::new() } else { format!(", z = {z:?}") };
        format!("{{ entry = \"{entry}\", at = [{x:?}, {y:?}]{lift} }}")
    });
    format!("[{name}]\nparts = {}", list(parts))
}

/// Writes a table for each of `names`: the fresh one if there is one, or else the one already in the file.
pub fn update<'a>(
    path: &Path,
    names: impl Iterator<Item = &'a str>,
    fresh: &[String],
) -> std::io::Result<()> {
    let old = std::fs::read_to_string(path).unwrap_or_default();
    let known: Vec<_> = fresh.iter().map(String::as_str).chain(old.trim_end().split("\n\n")).collect();
    let find = |name| known.iter().copied().find(|table| table.starts_with(&format!("[{name}]")));
    let tables: Vec<_> = [HEADER].into_iter().chain(names.filter_map(find)).collect();
    quadscroll::replace_file(path, (tables.join("\n\n") + "\n").as_bytes())
}

/// Two decimals, or as many as it takes: pieces that are a hair off would not butt.
fn exact(value: f32) -> String {
    let short = format!("{value:.2}");
    if short.parse() == Ok(value) { short } else { value.to_string() }
}

fn light(light: &Light) -> String {
    let at = light.at.with_z(light.at.z * ENGINE_Z_PER_TILE);
    // Adding zero turns -0.00 into 0.00.
    let at: Vec3 = (at * 100.0).round() / 100.0 + 0.0;
    format!("{{ at = {at:.2}, color = {:.2}, radius = {:.1} }}", light.color, light.radius)
}

fn list(items: impl Iterator<Item = String>) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [only] => format!("[{only}]"),
        several => format!("[\n    {},\n]", several.join(",\n    ")),
    }
}
