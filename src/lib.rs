//! A GPU renderer for huge, crowded, scrolling isometric worlds.
//!
//! A [`World`] is a [`Map`] with things happening on it, a [`Simulation`] ticks it, and a
//! [`Renderer`] draws it into a texture on your own wgpu device.
//!
//! ```
//! use quadscroll::{Camera, Gpu, Offscreen, Renderer, Simulation, View, World};
//!
//! let mut world = World::new(quadscroll::Map::generate(7)?);
//! Simulation::default().tick(&mut world);
//!
//! let gpu = Gpu::headless(None)?;
//! let camera = Camera::new(world.map().start, (640, 360).into());
//! let target = Offscreen::new(&gpu, camera.size)?;
//! let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
//! let counters = renderer.draw(&mut world, &View::new(camera), target.view())?;
//!
//! assert_eq!(counters.ground_quads, 4);
//! assert_eq!(target.read()?.dimensions(), (640, 360));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each module uses only those before it: [`iso`], [`art`], [`map`], [`world`], [`sim`], [`view`],
//! [`render`], and with the default feature `play`, `bench`, `editor`, `ui`, `app` and `cli`.

#[cfg(feature = "app")]
pub mod app;
pub mod art;
#[cfg(feature = "app")]
pub mod bench;
#[cfg(feature = "app")]
pub mod cli;
#[cfg(feature = "app")]
pub mod editor;
mod files;
mod headroom;
pub mod iso;
pub mod map;
#[cfg(feature = "app")]
pub mod play;
pub mod render;
pub mod sim;
#[cfg(feature = "app")]
mod ui;
pub mod view;
pub mod world;

pub use files::replace as replace_file;
pub use iso::MapPos;
pub use map::Map;
pub use render::{Gpu, Offscreen, Renderer};
pub use sim::{Clock, Simulation};
pub use view::{Camera, View};
pub use world::{Object, ObjectId, Report, World};
pub use {glam, image, wgpu};
