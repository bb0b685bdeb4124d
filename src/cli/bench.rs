//! `quadscroll bench`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};

use super::output::Output;
use super::{Flags, WrongCall};
use crate::bench::{self, MOST_OBJECTS, Options, Report, Sample, Scene};
use crate::render::Gpu;

#[derive(Args)]
pub struct Bench {
    /// The scenes to run [default: all]
    #[arg(value_name = "SCENE")]
    scenes: Vec<Scene>,
    /// Name the scenes, and run none
    #[arg(long)]
    list: bool,
    /// Objects in place of each scene's own count
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_OBJECTS)))]
    objects: Option<u32>,
    /// About how many objects `world` has in view
    #[arg(long, value_name = "N", default_value_t = Options::default().visible, value_parser = value_parser!(u32).range(1..))]
    visible: u32,
    /// Frames to measure [default: 120, and 1200 for `tour`]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Turn the view a quarter once in this many frames
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    turn_every: Option<u32>,
    /// Write the summary to this file
    #[arg(long, value_name = "F")]
    json: Option<PathBuf>,
    /// Write a row for each frame to this file
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,
    /// Write the last scene's last frame to this PNG file
    #[arg(long, value_name = "F")]
    screenshot: Option<PathBuf>,
}

impl Bench {
    pub fn run(self, flags: &Flags) -> Result<()> {
        // A reader that has gone, as `head` does, is no reason to lose the files.
        let print = |line: &dyn std::fmt::Display| drop(writeln!(std::io::stdout(), "{line}"));
        if self.list {
            for scene in Scene::ALL.iter().filter_map(Scene::to_possible_value) {
                print(&format_args!(
                    "{:<8} {}",
                    scene.get_name(),
                    scene.get_help().cloned().unwrap_or_default()
                ));
            }
            return Ok(());
        }
        if let Some(flag) = flags.first_for_exploring() {
            return Err(
                WrongCall(format!("{flag} is for `play` and `render`; each scene sets its own")).into()
            );
        }
        let backend = if self.screenshot.is_some() { flags.drawing_backend()? } else { flags.backend() };
        let open = |path: &Option<PathBuf>| path.as_deref().map(Output::new).transpose();
        let (json, csv, screenshot) = (
            open(&self.json)?,
            open(&self.csv)?,
            self.screenshot.as_deref().map(Output::for_picture).transpose()?,
        );
        let Self { objects, visible, frames, turn_every, .. } = self;
        let &Flags { seed, relink, .. } = flags;
        let (zoom, rotation) = (flags.zoom.unwrap_or(1.0), flags.rotation.unwrap_or_default());
        let usual = Options::default();
        let options = Options {
            shaders: flags.load_shaders()?,
            seed,
            size: flags.size.unwrap_or(usual.size),
            zoom,
            rotation,
            relink,
            objects,
            visible,
            frames,
            turn_every,
            ..usual
        };

        let gpu = Gpu::headless(backend)?;
        let mut report = Report::new(&gpu);
        print(&report.heading());
        let (mut rows, mut last_picture) = (vec![Sample::csv_heading()], None);
        for &scene in if self.scenes.is_empty() { &Scene::ALL[..] } else { &self.scenes } {
            let outcome = bench::run(&gpu, scene, &options)?;
            print(&outcome.report);
            rows.extend(
                outcome.samples.iter().enumerate().map(|(frame, sample)| sample.csv_row(scene, frame)),
            );
            report.scenes.push(outcome.report);
            last_picture = screenshot.as_ref().map(|_| outcome.picture);
        }
        if let Some(json) = json {
            json.write(|file| Ok(writeln!(file, "{}", serde_json::to_string_pretty(&report)?)?))?;
        }
        if let Some(csv) = csv {
            csv.write(|file| Ok(writeln!(file, "{}", rows.join("\n"))?))?;
        }
        screenshot.zip(last_picture).map_or(Ok(()), |(output, picture)| output.write_picture(picture.read()?))
    }
}
