//! `quadscroll render`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use glam::UVec2;
use image::RgbaImage;

use super::inputs::Inputs;
use super::output::Output;
use super::{Flags, MapArgument, WrongCall, whole_map};
use crate::play::{Explorer, Journal};
use crate::render::{Gpu, Offscreen, Renderer};
use crate::view::View;

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    place: MapArgument,
    /// The PNG or JPEG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Run this many ticks first, with the list repairs that play would make; 60 are a second
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=1_000_000))]
    ticks: u32,
    /// Draw all of MAP at --zoom, with no player; around a Tiled map it is transparent
    #[arg(long, requires = "map", conflicts_with_all = ["ticks", "size", "center", "hour", "creatures", "perspective", "post", "view", "shaders", "storey", "walls"])]
    whole_map: bool,
}

impl Render {
    pub fn run(self, flags: &Flags) -> Result<()> {
        let backend = flags.drawing_backend()?;
        let output = Output::for_picture(&self.output)?;
        let mut inputs = Inputs::of(flags)?;
        let gpu = Gpu::headless_on(backend, flags.adapter.as_deref())?;
        if self.whole_map && output.is_jpeg() {
            return Err(
                WrongCall("--whole-map writes a PNG, for its transparency; name a .png file".into()).into()
            );
        } else if self.whole_map {
            let loaded = self.place.setting(flags).load()?;
            inputs.extend(loaded.sources);
            inputs.check([&*self.output])?;
            return whole_map::write(&gpu, loaded.map, flags, output);
        }
        output.write_picture(self.one_frame(&gpu, flags, inputs)?)
    }

    fn one_frame(&self, gpu: &Gpu, flags: &Flags, mut inputs: Inputs) -> Result<RgbaImage> {
        let size = flags.size.unwrap_or(UVec2::new(1920, 1080));
        let target = Offscreen::new(gpu, size)?;
        let mut renderer = Renderer::with_lazy_pipelines(&gpu.device, &gpu.queue, Offscreen::FORMAT);
        renderer.set_shaders(&flags.load_shaders()?)?;
        let mut explorer = Explorer::new(self.place.setting(flags), Journal::default())?;
        inputs.extend(explorer.sources.iter().cloned());
        inputs.check([&*self.output])?;
        flags.adjust(&mut explorer)?;
        explorer.fast_forward(self.ticks, size);
        let view = View { complete: true, machinery: flags.view, ..explorer.view(size, 1.0, 0.0, None) };
        renderer.draw(&mut explorer.world, &view, target.view())?;
        Ok(target.read()?)
    }
}
