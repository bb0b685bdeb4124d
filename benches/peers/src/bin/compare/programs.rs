//! Builds and runs quadscroll and the peers.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::Args;
use crate::cases::{Case, Job, Measure, Reference};

/// What one program reported for one case.
pub struct Run {
    /// The program, and how it was set up.
    pub who: String,
    /// What the case measures.
    pub figure: f64,
    pub report: Value,
}

pub struct Programs<'a> {
    args: &'a Args,
    quadscroll: PathBuf,
    bevy: PathBuf,
    broccoli: PathBuf,
}

impl<'a> Programs<'a> {
    pub fn build(args: &'a Args) -> Result<Self> {
        let peers = Path::new(env!("CARGO_MANIFEST_DIR"));
        let quadscroll = match &args.quadscroll {
            Some(path) => path.clone(),
            None => build(&peers.join("../.."), "quadscroll")?,
        };
        let peer = |name: &str| match args.no_build {
            true => Ok(env::current_exe()?.with_file_name(format!("{name}{EXE_SUFFIX}"))),
            false => build(peers, name),
        };
        Ok(Self { args, quadscroll, bevy: peer("bevy-scenes")?, broccoli: peer("broccoli-collide")? })
    }

    /// quadscroll's side of a case.
    pub fn quadscroll(&self, case: &Case) -> Result<Run> {
        let report = self.bench(case, &case.job, "quadscroll")?;
        Run::new("quadscroll".into(), case, case.measure, report)
    }

    /// The other side of `ours`: a run for each way to set it up.
    pub fn reference(&self, case: &Case, ours: &Run) -> Result<Vec<Run>> {
        let reports = match &case.reference {
            Reference::Bevy => {
                self.bevy(case, case.job.bevy_paths(ours.report["adapter"]["software"] == true))?
            }
            Reference::Broccoli => vec![("broccoli".into(), self.broccoli(&case.job)?)],
            Reference::Own(job) => {
                let who = job.objects.map_or(job.scene.into(), |objects| format!("{}-{objects}", job.scene));
                let report = self.bench(case, job, &who)?;
                vec![(who, report)]
            }
        };
        let measure = case.measure.of_reference();
        reports.into_iter().map(|(who, report)| Run::new(who, case, measure, report)).collect()
    }

    /// One scene's report from `quadscroll bench`, with the adapter added.
    fn bench(&self, case: &Case, job: &Job, who: &str) -> Result<Value> {
        let file = scratch_path("report.json");
        let mut command = self.bench_command(job);
        self.add_drawing(&mut command, case, who);
        output(command.arg("--json").arg(&file))?;
        let mut summary: Value = serde_json::from_slice(&fs::read(&file)?)?;
        fs::remove_file(&file)?;
        let mut report = summary["scenes"][0].take();
        report["adapter"] = summary["adapter"].take();
        Ok(report)
    }

    fn bench_command(&self, job: &Job) -> Command {
        let mut command = Command::new(&self.quadscroll);
        command.args(["bench", job.scene]);
        self.add_frames(&mut command, job);
        self.add_objects(&mut command, job);
        // A scene refuses a flag that it has no use for.
        if job.zoom != 1.0 {
            add_flag(&mut command, "--zoom", job.zoom);
        }
        if job.is_place() {
            add_flag(&mut command, "--hour", job.hour);
            if let Some(center) = &self.args.center {
                add_flag(&mut command, "--center", center);
            }
        }
        command
    }

    /// A report from each of Bevy's set-ups. For `place`, quadscroll first records the scene.
    fn bevy(&self, case: &Case, paths: &[&str]) -> Result<Vec<(String, Value)>> {
        if !case.job.is_place() {
            return self.bevy_set_ups(case, paths, None);
        }
        let folder = scratch_path("recording");
        let mut export = self.bench_command(&case.job);
        output(export.args(["--backend", &self.args.backend, "--export"]).arg(&folder))?;
        let reports = self.bevy_set_ups(case, paths, Some(&folder));
        fs::remove_dir_all(&folder)?;
        reports
    }

    fn bevy_set_ups(
        &self,
        case: &Case,
        paths: &[&str],
        recording: Option<&Path>,
    ) -> Result<Vec<(String, Value)>> {
        let mut reports = Vec::new();
        for &path in paths {
            for (pipelined, suffix) in [("false", ""), ("true", "-pipelined")] {
                let who = format!("bevy-{path}{suffix}");
                let mut command = Command::new(&self.bevy);
                command.args([case.job.scene, "--path", path, "--pipelined", pipelined]);
                self.add_frames(&mut command, &case.job);
                self.add_drawing(&mut command, case, &who);
                if let Some(folder) = recording {
                    command.arg("--recording").arg(folder);
                } else {
                    self.add_objects(&mut command, &case.job);
                    add_flag(&mut command, "--zoom", case.job.zoom);
                }
                reports.push((who, serde_json::from_str(&output(&mut command)?)?));
            }
        }
        Ok(reports)
    }

    fn broccoli(&self, job: &Job) -> Result<Value> {
        let mut command = Command::new(&self.broccoli);
        self.add_frames(&mut command, job);
        self.add_objects(&mut command, job);
        Ok(serde_json::from_str(&output(&mut command)?)?)
    }

    fn add_frames(&self, command: &mut Command, job: &Job) {
        add_flag(command, "--frames", job.frames * self.args.longer);
        add_flag(command, "--warm-up", job.warm_up * self.args.longer);
    }

    /// Adds the flags that say how many objects there are, and where.
    fn add_objects(&self, command: &mut Command, job: &Job) {
        add_flag(command, "--seed", self.args.seed);
        if let Some(objects) = job.objects {
            add_flag(command, if job.is_place() { "--creatures" } else { "--objects" }, objects);
        }
    }

    /// Adds the backend, and where the screenshot goes.
    fn add_drawing(&self, command: &mut Command, case: &Case, who: &str) {
        let draws = case.measure.draws();
        command.args(["--backend", if draws { &self.args.backend } else { "noop" }]);
        if draws && let Some(folder) = &self.args.screenshots {
            let name = format!("{}-{who}.png", case.name.replace('/', "_"));
            command.arg("--screenshot").arg(folder.join(name));
        }
    }
}

impl Run {
    fn new(who: String, case: &Case, measure: Measure, report: Value) -> Result<Self> {
        let figure =
            measure.read(&report).with_context(|| format!("{who} gave no time for {}", case.name))?;
        eprintln!("{:<21} {who:<22} {figure:>9.2}  {}", case.name, measure.label());
        Ok(Self { who, figure, report })
    }
}

fn add_flag(command: &mut Command, flag: &str, value: impl ToString) {
    command.args([flag, &value.to_string()]);
}

/// A temporary path that no other `compare` is using.
fn scratch_path(name: &str) -> PathBuf {
    env::temp_dir().join(format!("quadscroll-compare-{}-{name}", process::id()))
}

/// Builds one of a package's programs for release, and says where it is.
fn build(package: &Path, program: &str) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["build", "--release", "--message-format=json-render-diagnostics", "--bin", program]);
    let messages = output(cargo.arg("--manifest-path").arg(package.join("Cargo.toml")))?;
    let executable = |line| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into());
    messages.lines().rev().find_map(executable).with_context(|| format!("cargo built no {program}"))
}

fn output(command: &mut Command) -> Result<String> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
