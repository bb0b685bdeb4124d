//! Bakes the art in `assets/art` from small 3D models: `cargo run --release --example bake [NAME-PREFIX...]`.
//!
//! Each function in `models` builds one thing from `solids`. `sheets` draws it at every facing and pose
//! through the game's camera, under one sun, and `manifest` records what the engine needs to place it.
//! `ground` draws the tiling ground materials the same way; their names start with `ground/`.

mod entry;
mod frame;
mod ground;
mod lighting;
mod manifest;
mod model;
mod models;
mod paint;
mod palette;
mod picture;
mod quantize;
mod raster;
mod shadow;
mod sheets;
mod solids;

use rayon::prelude::*;
use std::path::Path;

fn main() -> anyhow::Result<()> {
    let prefixes: Vec<_> = std::env::args().skip(1).collect();
    let wanted = |name: &str| prefixes.is_empty() || prefixes.iter().any(|prefix| name.starts_with(prefix));
    let catalog = models::catalog();
    let entries: Vec<_> = catalog.iter().filter(|entry| wanted(&entry.name)).collect();
    let materials: Vec<_> = ground::MATERIALS.iter().filter(|(name, _)| wanted(name)).collect();
    anyhow::ensure!(entries.len() + materials.len() > 0, "no name starts with any of {prefixes:?}");

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/art");
    std::fs::create_dir_all(folder.join("ground"))?;
    materials.par_iter().try_for_each(|(name, build)| ground::bake(name, *build, &folder))?;
    let mut tables: Vec<_> =
        entries.par_iter().map(|entry| sheets::bake(entry, &folder)).collect::<Result<_, _>>()?;
    tables.extend(models::GROUPS.map(|(name, parts)| manifest::group(name, parts)));
    let names = catalog.iter().map(|entry| entry.name.as_str()).chain(models::GROUPS.map(|(name, _)| name));
    manifest::update(&folder.join("art.toml"), names, &tables)?;
    println!(
        "Baked {} entries and {} ground materials into {}",
        entries.len(),
        materials.len(),
        folder.display()
    );
    Ok(())
}
