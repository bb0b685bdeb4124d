//! `quadscroll bench`.

mod comparing;
mod files;
mod knobs;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::flags::check_center;
use super::inputs::Inputs;
use super::{Flags, WrongCall};
use crate::app::{Showcase, WindowOptions};
use crate::bench::{self, Baseline, Options, Report, Scene, Subject, Target};
use crate::map::Map;
use crate::map::generate::Generator;
use crate::render::{Gpu, Offscreen};
use files::Files;
use knobs::{Knobs, within};

#[derive(Args)]
pub struct Bench {
    /// Scenes; a map file, alone or after `place`, is `place` on that map [default: every scene]
    #[arg(value_name = "SCENE", value_parser = subject)]
    subjects: Vec<Subject>,
    /// Name the scenes, and run none
    #[arg(long)]
    list: bool,
    /// Draw in a window
    #[arg(long, conflicts_with = "screenshot")]
    window: bool,
    /// How a window shows its frames [default: the first of these that it offers]
    #[arg(long, value_name = "MODE", requires = "window")]
    present_mode: Option<PresentMode>,
    /// Find how many objects hold --budget
    #[arg(long, conflicts_with_all = ["objects", "compare", "csv", "trace"])]
    sweep: bool,
    /// The median frame that a sweep must hold
    #[arg(long, value_name = "MS", requires = "sweep", default_value_t = 16.7, value_parser = within(0.001, 10_000.0))]
    budget: f64,
    /// Set this run against an earlier --json, and exit with 1 if a scene is slower
    #[arg(long, value_name = "OLD")]
    compare: Option<PathBuf>,
    /// What --compare allows on top of the runs' noise
    #[arg(long, value_name = "PERCENT", requires = "compare", default_value_t = 5.0, value_parser = within(0.0, 1000.0))]
    tolerance: f64,
    /// Time nothing, but record `place` in this new folder for another engine to replay
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = ["window", "sweep", "compare", "Files", "perspective", "view", "turn_every"])]
    #[arg(conflicts_with_all = ["repeats", "repaint", "only_quads", "shaders", "post"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    knobs: Knobs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum PresentMode {
    /// At once, even if that tears
    Immediate,
    /// The newest frame at each refresh
    Mailbox,
    /// One frame at each refresh
    Fifo,
}

impl Bench {
    pub fn run(self, flags: &Flags) -> Result<()> {
        if self.list {
            for scene in Scene::value_variants().iter().filter_map(Scene::to_possible_value) {
                print(format_args!(
                    "{:<8} {}",
                    scene.get_name(),
                    scene.get_help().cloned().unwrap_or_default()
                ));
            }
            return Ok(());
        }
        let needs_picture = self.files.has_picture() || self.window || self.export.is_some();
        let backend = if needs_picture { flags.drawing_backend()? } else { flags.backend() };
        let baseline = self.compare.as_deref().map(comparing::read).transpose()?;
        let subjects = self.subjects(baseline.as_ref())?;
        let mut options = self.knobs.options(flags)?;
        self.knobs.check_fit(flags, &subjects)?;
        let mut inputs = Inputs::of(flags)?;
        inputs.extend(check_maps(&subjects, &options)?);
        inputs.extend(self.compare.clone());
        let outputs = self.files.open(&inputs)?;
        if let Some(folder) = &self.export {
            let map = check_export(&subjects, folder)?;
            let gpu = Gpu::headless_on(backend, flags.adapter.as_deref())?;
            return Ok(bench::export(&gpu, map, &options, folder)?);
        }

        let (mut report, picture) = if self.window {
            let present_mode = match self.present_mode {
                Some(PresentMode::Immediate) => wgpu::PresentMode::Immediate,
                Some(PresentMode::Mailbox) => wgpu::PresentMode::Mailbox,
                Some(PresentMode::Fifo) => wgpu::PresentMode::Fifo,
                None => wgpu::PresentMode::AutoNoVsync,
            };
            let (size, adapter) = (Some(options.size), flags.adapter.clone());
            let mut window = Showcase::open(&WindowOptions {
                size,
                backend,
                adapter,
                present_mode,
                ..Default::default()
            })?;
            options.size = window.size();
            let present_mode = Some(format!("{:?}", window.present_mode()).to_lowercase());
            (Report { present_mode, ..self.measure(&mut window, &subjects, &options)? }, None)
        } else {
            let mut picture =
                Offscreen::new(&Gpu::headless_on(backend, flags.adapter.as_deref())?, options.size)?;
            (self.measure(&mut picture, &subjects, &options)?, Some(picture))
        };
        let verdict =
            baseline.map_or(Ok(()), |old| comparing::compare(&old, &mut report, self.tolerance / 100.0));
        outputs.write(&report, picture.as_ref()).and(verdict)
    }

    /// The subjects on the command line, where `place MAP` is one: the map.
    fn named_subjects(&self) -> Vec<Subject> {
        let mut named = Vec::new();
        let mut words = self.subjects.iter().peekable();
        while let Some(word) = words.next() {
            let map_follows = words.peek().is_some_and(|next| next.map().is_some());
            if !(*word == Subject::Scene(Scene::Place) && map_follows) {
                named.push(word.clone());
            }
        }
        named
    }

    /// Those named, or else those that the comparison or the sweep can use, or else all.
    fn subjects(&self, baseline: Option<&Baseline>) -> Result<Vec<Subject>, WrongCall> {
        let unfit = |subject: &Subject| match baseline {
            Some(old) => {
                old.names().all(|name| name != subject.to_string()).then_some("is not in the earlier run")
            }
            None => (self.sweep && subject.counted_scene().is_none())
                .then_some("has no count of objects to sweep"),
        };
        let named = self.named_subjects();
        if let Some((subject, cause)) = named.iter().find_map(|subject| Some((subject, unfit(subject)?))) {
            return Err(WrongCall(format!("{subject} {cause}; leave it out")));
        }
        match baseline {
            _ if !named.is_empty() => Ok(named),
            Some(old) => old
                .names()
                .map(|name| subject(name).map_err(|cause| WrongCall(format!("{name}: {cause}"))))
                .collect(),
            None => Ok(Scene::value_variants()
                .iter()
                .copied()
                .map(Subject::Scene)
                .filter(|subject| unfit(subject).is_none())
                .collect()),
        }
    }

    fn measure(&self, target: &mut dyn Target, subjects: &[Subject], options: &Options) -> Result<Report> {
        let mut report = Report::new(target.gpu(), options);
        let name_width =
            subjects.iter().map(|subject| subject.to_string().chars().count()).fold(7, usize::max);
        print(report.hardware());
        if !self.sweep {
            print(Report::heading(name_width));
        }
        for subject in subjects {
            let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len} frames")?;
            let bar = ProgressBar::new(0).with_style(style).with_message(subject.to_string());
            let progress = |done, all| {
                bar.set_length(all);
                bar.set_position(done);
            };
            let mut bench = bench::Bench { target, progress: &progress };
            let line = if let Some(scene) = subject.counted_scene().filter(|_| self.sweep) {
                report.sweeps.push_mut(bench.sweep(scene, options, self.budget)?).to_string()
            } else {
                report.scenes.push_mut(bench.run(subject, options)?).row(name_width)
            };
            bar.finish_and_clear();
            print(line);
        }
        Ok(report)
    }
}

/// Opens each map, since a fault in the last must not cost the results of the others. It gives the files that they read.
fn check_maps(subjects: &[Subject], options: &Options) -> Result<Vec<PathBuf>> {
    if subjects.contains(&Subject::Scene(Scene::Place)) {
        check_center(options.center, Generator::bounds())?;
    }
    let mut files = Vec::new();
    for subject in subjects {
        let Subject::Map(path) = subject else { continue };
        let opened = Map::open_with(path, options.art.as_deref(), false)?;
        if !opened.map.turns && (options.turn_every.is_some() || options.rotation != Default::default()) {
            let path = path.display();
            return Err(
                WrongCall(format!("{path} cannot turn; leave out --rotation and --turn-every")).into()
            );
        }
        check_center(options.center, opened.map.bounds)?;
        files.extend(opened.files);
    }
    Ok(files)
}

/// Refuses what `--export` cannot record, or a folder that it would write over. It gives the map file, if any.
fn check_export<'a>(subjects: &'a [Subject], folder: &Path) -> Result<Option<&'a Path>, WrongCall> {
    if folder.exists() {
        return Err(WrongCall(format!("{} exists already; give --export a new folder", folder.display())));
    }
    match subjects {
        [subject] if subject.scene() == Scene::Place => Ok(subject.map()),
        _ => Err(WrongCall("--export records only place; name it alone, or with one map".into())),
    }
}

fn subject(text: &str) -> Result<Subject, String> {
    Scene::from_str(text, true).map(Subject::Scene).or_else(|_| {
        let names: Vec<_> = Scene::value_variants().iter().map(Scene::to_string).collect();
        let map = Path::new(text).is_file().then(|| Subject::Map(text.into()));
        map.ok_or_else(|| format!("there is no such map file or scene; the scenes are {}", names.join(", ")))
    })
}

/// A reader that has gone, as `head` does, is no reason to lose the files.
fn print(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stdout(), "{line}");
}
