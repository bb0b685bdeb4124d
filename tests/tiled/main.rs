//! Tiled maps, from the files to the picture and the walk. Each test writes the files that it needs.

mod blocks;
mod encodings;
mod files;
mod floors;
mod footprints;
mod levels;
#[path = "../common/mutation.rs"]
mod mutation;
mod mutations;
mod objects;
mod projects;
mod refusals;
mod scene;
mod sunken;
mod support;
mod tiles;
mod walker_scale;
mod walking;
mod whole_map;
mod worlds;
