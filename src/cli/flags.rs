//! The flags that every command takes.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};
use glam::{DVec2, IVec2, UVec2};

use crate::app::WindowOptions;
use crate::iso::{MapPos, Rect, Rotation, WORLD_TILES};
use crate::map::generate::DEFAULT_SEED;
use crate::map::{Bounds, Map};
use crate::play::{Explorer, MOST_CREATURES, Overrides, WallMode};
use crate::render::Shaders;
use crate::view::{Camera, Machinery};

const ANY_PLACE: &str = "Options for play, render, edit and bench place";
const EXPLORING: &str = "Options for play, render and bench place";
const LONGEST_SIDE_PX: u32 = 32_768;

/// A call that clap could not know to be wrong. It exits with 2, as clap's own errors do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(pub String);

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Flags {
    /// The generated world, and all randomness
    #[arg(long, global = true, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub seed: u64,
    /// The window or picture, in pixels
    #[arg(long, global = true, value_name = "WxH", value_parser = size_up_to(LONGEST_SIDE_PX))]
    pub size: Option<UVec2>,
    /// The tile in the middle of the view [default: where the player starts]
    #[arg(long, global = true, value_name = "X,Y", value_parser = tile, help_heading = ANY_PLACE)]
    pub center: Option<DVec2>,
    /// From 0.0625 to 4 [default: 1]
    #[arg(long, global = true, value_name = "Z", value_parser = zoom)]
    pub zoom: Option<f64>,
    /// Quarter turns clockwise, from 0 to 3 [default: 0]
    #[arg(long, global = true, value_name = "R", value_parser = rotation)]
    pub rotation: Option<Rotation>,
    /// The time of day, from 0 to 24 [default: 10]
    #[arg(long, global = true, value_name = "H", value_parser = hour, help_heading = ANY_PLACE)]
    pub hour: Option<f32>,
    /// Lift off everything above this storey; the ground floor is 0
    #[arg(long, global = true, value_name = "N", help_heading = ANY_PLACE)]
    pub storey: Option<u8>,
    /// How walls stand when a building is open [default: auto]
    #[arg(long, global = true, value_name = "MODE", help_heading = ANY_PLACE)]
    pub walls: Option<WallMode>,
    /// Draw the bottom of the picture slightly larger than the top
    #[arg(long, global = true, help_heading = EXPLORING)]
    pub perspective: bool,
    /// Your own sprites, over the built-in ones; a window reloads them on save
    #[arg(long, global = true, value_name = "DIR")]
    pub art: Option<PathBuf>,
    /// Take WGSL from this folder; a window reloads it on save
    #[arg(long, global = true, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
    /// A post effect: crt, fog, outline, rain, tilt_shift, or one of yours in DIR/post
    #[arg(long, global = true, value_name = "NAME")]
    pub post: Option<String>,
    /// Show a part of the machinery
    #[arg(long, global = true, value_name = "NAME", help_heading = EXPLORING)]
    pub view: Option<Machinery>,
    /// Add this many creatures to the map
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MOST_CREATURES)), help_heading = EXPLORING)]
    pub creatures: Option<u32>,
    /// Depth-list nodes repaired in each region each frame; 0 never repairs [default: 1]
    #[arg(long, global = true, value_name = "N")]
    pub relink: Option<u32>,
    /// Worker threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The graphics API; `noop` does no GPU work, and is for `bench` [default: the best there is]
    #[arg(long, global = true, value_name = "B")]
    backend: Option<Backend>,
    /// The graphics adapter, by any part of its name [default: the most powerful]
    #[arg(long, global = true, value_name = "NAME")]
    pub adapter: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Backend {
    Vulkan,
    Metal,
    Dx12,
    Gl,
    Noop,
}

impl Flags {
    pub fn backend(&self) -> Option<wgpu::Backend> {
        self.backend.map(|backend| match backend {
            Backend::Vulkan => wgpu::Backend::Vulkan,
            Backend::Metal => wgpu::Backend::Metal,
            Backend::Dx12 => wgpu::Backend::Dx12,
            Backend::Gl => wgpu::Backend::Gl,
            Backend::Noop => wgpu::Backend::Noop,
        })
    }

    /// Refuses a flag that `edit` would not heed.
    pub fn check_fit_for_edit(&self) -> Result<(), WrongCall> {
        let flags = [
            ("--perspective", self.perspective),
            ("--creatures", self.creatures.is_some()),
            ("--view", self.view.is_some()),
            ("--relink", self.relink.is_some()),
        ];
        match flags.into_iter().find(|&(_, is_given)| is_given) {
            Some((flag, _)) => {
                Err(WrongCall(format!("{flag} is only for play, render, bench; leave it out of edit")))
            }
            None => Ok(()),
        }
    }

    /// The shaders that were asked for.
    pub fn load_shaders(&self) -> anyhow::Result<Shaders> {
        let mut shaders = self.shaders.as_deref().map(Shaders::load).transpose()?.unwrap_or_default();
        if let Some(unknown) = self.post.as_ref().filter(|name| !shaders.has_effect(name)) {
            return Err(WrongCall(format!(
                "--post {unknown} is no effect; choose from {}",
                Vec::from_iter(shaders.effects()).join(", ")
            ))
            .into());
        }
        shaders.effect.clone_from(&self.post);
        Ok(shaders)
    }

    /// The rotation, which must be one that the map's art can show.
    pub fn rotation_of(&self, map: &Map) -> Result<Option<Rotation>, WrongCall> {
        match self.rotation {
            Some(turned) if turned != Rotation::default() && !map.turns => {
                Err(WrongCall("--rotation cannot turn this map, whose art has one side; leave it out".into()))
            }
            rotation => Ok(rotation),
        }
    }

    /// Sets whatever was asked for, and leaves the rest as it is.
    pub fn adjust(&self, explorer: &mut Explorer) -> Result<(), WrongCall> {
        let &Self { center, zoom, hour, storey, walls, perspective, relink, .. } = self;
        let rotation = self.rotation_of(explorer.world.map())?;
        check_center(center, explorer.world.map().bounds)?;
        Overrides { center, zoom, rotation, hour, storey, walls, perspective, relink }.apply_to(explorer);
        Ok(())
    }

    /// How a window is to open.
    pub fn window(&self) -> Result<WindowOptions, WrongCall> {
        Ok(WindowOptions {
            size: self.size,
            backend: self.drawing_backend()?,
            shaders: self.shaders.clone(),
            effect: self.post.clone(),
            machinery: self.view,
            adapter: self.adapter.clone(),
            present_mode: wgpu::PresentMode::Fifo,
        })
    }

    /// The backend, for a command that needs a picture.
    pub fn drawing_backend(&self) -> Result<Option<wgpu::Backend>, WrongCall> {
        match self.backend() {
            Some(wgpu::Backend::Noop) => {
                Err(WrongCall("--backend noop draws no picture; choose another".into()))
            }
            backend => Ok(backend),
        }
    }
}

/// Refuses a `--center` that is off the map, where there would be nothing to see.
pub fn check_center(center: Option<DVec2>, bounds: Bounds) -> Result<(), WrongCall> {
    let Some(tile) = center.filter(|tile| !bounds.contains(MapPos(tile.floor() + 0.5))) else {
        return Ok(());
    };
    let words = |tile: IVec2| format!("{},{}", tile.x, tile.y);
    let Rect { min, max } = bounds.tiles();
    Err(WrongCall(format!(
        "--center {},{} is off the map, which lies within the tiles from {} to {}; its middle is {}",
        tile.x,
        tile.y,
        words(min),
        words(max - 1),
        words(bounds.center().tile()),
    )))
}

fn pair<T: std::str::FromStr>(text: &str, separators: &[char]) -> Option<[T; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

/// A parser of sizes.
pub fn size_up_to(longest: u32) -> impl Fn(&str) -> Result<UVec2, String> + Clone {
    move |text| {
        let size = pair(text, &['x', 'X', '×'])
            .filter(|sides| sides.iter().all(|side| (1..=longest).contains(side)));
        size.map(UVec2::from)
            .ok_or_else(|| format!("give a width and a height from 1 to {longest}, such as 320x200"))
    }
}

fn tile(text: &str) -> Result<DVec2, String> {
    let tile =
        pair::<f64>(text, &[',']).filter(|axes| axes.iter().all(|axis| axis.abs() <= WORLD_TILES.into()));
    tile.map(DVec2::from)
        .ok_or_else(|| format!("give a tile's x and y, each within {WORLD_TILES} of 0, such as 40,25"))
}

fn zoom(text: &str) -> Result<f64, &'static str> {
    let zoom = text.parse().ok().or_else(|| pair::<f64>(text, &['/']).map(|[over, under]| over / under));
    zoom.filter(|zoom| Camera::ZOOMS.contains(zoom)).ok_or("give a zoom from 0.0625 to 4, such as 0.5 or 1/2")
}

fn rotation(text: &str) -> Result<Rotation, &'static str> {
    text.parse()
        .ok()
        .filter(|turns| (0..4).contains(turns))
        .map(Rotation::new)
        .ok_or("give 0, 1, 2 or 3 quarter turns")
}

fn hour(text: &str) -> Result<f32, &'static str> {
    let by_clock = || {
        pair::<u8>(text, &[':'])
            .filter(|&[_, minutes]| minutes < 60)
            .map(|[hours, minutes]| f32::from(hours) + f32::from(minutes) / 60.0)
    };
    let hour = text.parse().ok().or_else(by_clock).filter(|hour| (0.0..=24.0).contains(hour));
    hour.map(|hour| hour % 24.0).ok_or("give an hour from 0 to 24, such as 18.5 or 18:30")
}
