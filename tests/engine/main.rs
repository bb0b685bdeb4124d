//! Each fast path against a plain one, through the public API. The drawing tests need an adapter,
//! and fail without one.

mod art;
mod art_folders;
mod behaviour;
#[cfg(feature = "app")]
mod benchmark;
mod buildings;
mod collision;
#[cfg(feature = "app")]
mod command_line;
mod depth_lists;
mod depth_order;
#[cfg(feature = "app")]
mod editing;
#[cfg(feature = "app")]
mod exploring;
#[cfg(feature = "app")]
mod fuzzing;
mod ground;
mod layering;
mod library;
mod light;
mod limits;
#[cfg(feature = "app")]
mod map_files;
#[cfg(feature = "app")]
#[path = "../common/mutation.rs"]
mod mutation;
#[cfg(feature = "app")]
mod outputs;
mod picking;
mod rasterizers;
mod scenery;
mod shaders;
mod solids;
mod sprites;
mod streaming;
mod support;
#[cfg(all(feature = "app", target_os = "linux"))]
mod video_memory;
mod vision;
mod world_state;
