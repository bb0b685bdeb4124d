//! `quadscroll render --whole-map`.

use anyhow::Result;

use super::Flags;
use super::output::Output;
use crate::map::Map;
use crate::render::{self, Gpu};

pub fn write(gpu: &Gpu, map: Map, flags: &Flags, output: Output) -> Result<()> {
    output.write_png(&render::whole_map(gpu, map, flags.zoom, flags.rotation)?)
}
