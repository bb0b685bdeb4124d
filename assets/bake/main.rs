//! Bakes the art in `assets/art` from small 3D models: `cargo run --release --example bake [NAME-PREFIX...]`.
//!
//! Each function in `models` builds one thing from `solids`. `sheets` draws it at every facing and pose
//! through the game's camera, under one sun, and `manifest` records what the engine needs to place it.
//! `ground` draws the tiling ground materials the same way; their names start with `ground/`.
//! `cliff` and `clouds` are painted flat, with no model.

mod cliff;
mod clip;
mod clouds;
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
    let clouds: Vec<_> = clouds::CLOUDS.iter().filter(|(name, _)| wanted(name)).collect();
    let count = entries.len() + materials.len() + clouds.len() + usize::from(wanted(cliff::NAME));
    anyhow::ensure!(count > 0, "no name starts with any of {prefixes:?}");

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/art");
    std::fs::create_dir_all(folder.join("ground"))?;
    materials.par_iter().try_for_each(|(name, build)| ground::bake(name, *build, &folder))?;
    if wanted(cliff::NAME) {
        cliff::bake(&folder)?;
    }
    let mut tables: Vec<_> =
        entries.par_iter().map(|entry| sheets::bake(entry, &folder)).collect::<Result<_, _>>()?;
    for (name, layer) in clouds {
        tables.push(clouds::bake(name, *layer, &folder)?);
    }
    let groups = models::groups();
    tables.extend(groups.iter().map(manifest::group));
    let names = catalog
        .iter()
        .map(|entry| entry.name.as_str())
        .chain(clouds::CLOUDS.map(|(name, _)| name))
        .chain(groups.iter().map(|group| group.name.as_str()));
    manifest::update(&folder.join("art.toml"), names, &tables)?;
    println!("Baked {count} entries and ground materials into {}", folder.display());
    Ok(())
}
