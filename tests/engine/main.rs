//! Each fast path against a plain one, through the public API. The drawing tests need an adapter,
//! and fail without one.

mod art;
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
mod exploring;
mod ground;
mod light;
mod limits;
mod picking;
mod shaders;
mod solids;
mod sprites;
mod streaming;
mod support;
mod vision;
