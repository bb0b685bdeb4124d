//! Tiled maps, from the files to the picture and the walk. Each test writes the files that it needs.

mod encodings;
mod files;
#[path = "../common/mutation.rs"]
mod mutation;
mod mutations;
mod objects;
mod refusals;
mod support;
mod tiles;
mod walking;
mod whole_map;
