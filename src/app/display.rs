//! An open window, with all that draws in it.

use std::path::Path;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wgpu::SurfaceTexture;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::KeyCode;
use winit::window::Fullscreen;

use super::WindowOptions;
use super::overlay::Overlay;
use super::save::unused_path;
use super::screen::{HIDDEN_PAUSE, Screen};
use crate::art::Catalog;
use crate::render::{Offscreen, Renderer};
use crate::view::View;
use crate::world::World;

/// A driver that is being reset refuses for a while.
const REOPENING_TRIES: u32 = 8;

pub struct Display {
    pub screen: Screen,
    pub renderer: Renderer,
    pub overlay: Overlay,
    /// When the next frame is wanted, if nothing happens before.
    pub wake_at: Option<Instant>,
    pub is_closed: bool,
    /// Devices that have been lost since the last picture was shown.
    pub losses: u32,
    is_occluded: bool,
    /// Whether a frame has been asked for, and the system has yet to give it a turn.
    is_frame_owed: bool,
    /// Whether the frame under way was given one.
    has_turn: bool,
    /// What was last shown.
    art: Weak<Catalog>,
    title: String,
}

impl Display {
    pub fn open(events: &ActiveEventLoop, options: &WindowOptions) -> Result<Self> {
        let screen = Screen::open(events, options)?;
        Ok(Self {
            renderer: renderer_for(&screen),
            overlay: Overlay::new(&screen),
            wake_at: None,
            is_closed: false,
            losses: 0,
            is_occluded: false,
            is_frame_owed: false,
            has_turn: true,
            art: Weak::new(),
            title: String::new(),
            screen,
        })
    }

    /// The same window and interface, on a new device.
    pub fn reopen(self, events: &ActiveEventLoop, options: &WindowOptions) -> Result<Self> {
        // A window has one surface at a time, and Direct3D opens no device while anything holds the lost one.
        let (window, overlay_on) = (Arc::clone(&self.screen.window), self.overlay.without_device());
        drop((self.screen, self.renderer));
        let mut tries = 1..REOPENING_TRIES;
        let screen = loop {
            match Screen::on(Arc::clone(&window), events, options) {
                Ok(screen) => break screen,
                Err(_) if tries.next().is_some() => std::thread::sleep(Duration::from_secs(1)),
                Err(error) => {
                    anyhow::bail!("the graphics device was lost, and cannot be opened again: {error}")
                }
            }
        };
        let renderer = renderer_for(&screen);
        Ok(Self {
            overlay: overlay_on(&screen),
            screen,
            renderer,
            art: Weak::new(),
            losses: self.losses + 1,
            ..self
        })
    }

    pub fn begin_frame(&mut self, has_turn: bool) {
        (self.wake_at, self.has_turn) = (None, has_turn);
        self.is_frame_owed &= !has_turn;
    }

    pub fn is_frame_owed(&self) -> bool {
        self.is_frame_owed
    }

    /// Sees each event first, and says whether it was meant for the interface alone.
    pub fn handle(&mut self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::Occluded(is_occluded) => self.is_occluded = *is_occluded,
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.physical_key == KeyCode::F11 && event.state.is_pressed() && !event.repeat =>
            {
                let window = &self.screen.window;
                window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
            }
            _ => {}
        }
        self.overlay.handle(&self.screen.window, event)
    }

    pub fn request_frame(&mut self) {
        self.is_frame_owed = true;
        self.screen.window.request_redraw();
    }

    /// Asks for a frame after a while, or sooner.
    pub fn request_frame_after(&mut self, delay: Duration) {
        if delay.is_zero() {
            self.request_frame();
        }
        self.wake_at = self
            .wake_at
            .into_iter()
            .chain(Instant::now().checked_add(delay).filter(|_| !delay.is_zero()))
            .min();
    }

    /// The image to draw the next frame in, or `None` if nothing would be seen.
    pub fn acquire(&mut self) -> Result<Option<SurfaceTexture>> {
        // Wayland gives the next turn only for a picture, and the last may have gone with the device.
        let lacks_turn = !self.has_turn && self.losses == 0;
        let is_hidden = lacks_turn || self.is_occluded || self.screen.window.is_minimized() == Some(true);
        let image = if is_hidden { None } else { self.screen.acquire()? };
        if image.is_none() {
            self.request_frame_after(HIDDEN_PAUSE);
        }
        Ok(image)
    }

    /// Draws the interface that was last laid out over `image`, and shows that.
    pub fn present(&mut self, image: SurfaceTexture) {
        let delay = self.overlay.paint(&self.screen, &image.texture.create_view(&Default::default()));
        self.screen.present(image);
        if !self.screen.is_device_lost() {
            self.losses = 0;
        }
        self.request_frame_after(delay);
        // New art, or a new device: only now has the last of the old been let go.
        if let Some(art) = self.renderer.frame().map(|frame| Arc::downgrade(&frame.map.art))
            && !std::mem::replace(&mut self.art, art).ptr_eq(&self.art)
        {
            super::memory::trim();
        }
    }

    /// Whether the last frame lacks ground or regions that are on their way.
    pub fn is_filling_in(&self, world: &World) -> bool {
        world.is_loading() || self.renderer.frame().is_some_and(|frame| !frame.ground.settled)
    }

    pub fn set_title(&mut self, title: String) {
        if self.title != title {
            self.screen.window.set_title(&title);
            self.title = title;
        }
    }

    /// Saves the last frame, without the interface, among the user's pictures. It says where.
    pub fn screenshot(&mut self, world: &mut World) -> Result<String> {
        let view = self.renderer.frame().map(|frame| frame.view).context("nothing has been drawn yet")?;
        let picture = Offscreen::with_format(&self.screen.gpu, view.camera.size, self.screen.format())?;
        self.renderer.draw(world, &View { complete: true, ..view }, picture.view())?;
        let folders = directories::UserDirs::new();
        let folder =
            folders.as_ref().and_then(|folders| folders.picture_dir()).filter(|folder| folder.is_dir());
        let path =
            std::path::absolute(unused_path(&folder.unwrap_or(Path::new(".")).join("quadscroll"), "png"))?;
        crate::files::write_png(&path, &picture.read()?)?;
        Ok(format!("Saved {}", path.display()))
    }
}

fn renderer_for(screen: &Screen) -> Renderer {
    let mut renderer = Renderer::new(&screen.gpu.device, &screen.gpu.queue, screen.format());
    renderer.warm_up();
    renderer
}
