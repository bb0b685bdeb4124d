//! Each fast path against a plain one, through the public API. The drawing tests need an adapter,
//! and fail without one.

mod behaviour;
mod collision;
mod command_line;
mod depth_lists;
mod depth_order;
mod ground;
mod limits;
mod solids;
mod sprites;
mod streaming;
mod support;
mod vision;
