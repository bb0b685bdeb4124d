//! Builds and runs quadscroll and the peers.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::Args;
use crate::cases::{Case, Work};

/// What one program reported for one case.
pub struct Run {
    /// The program, and how it was set up.
    pub who: String,
    pub ms: f64,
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

    pub fn quadscroll(&self, case: &Case) -> Result<Run> {
        let file = env::temp_dir().join(format!("quadscroll-compare-{}.json", process::id()));
        let mut command = Command::new(&self.quadscroll);
        output(self.scene(command.arg("bench"), case, "quadscroll").arg("--json").arg(&file))?;
        let mut summary: Value = serde_json::from_slice(&fs::read(&file)?)?;
        fs::remove_file(&file)?;
        let mut report = summary["scenes"][0].take();
        report["adapter"] = summary["adapter"].take();
        Run::new("quadscroll".into(), case, report)
    }

    /// A run for each way to set the peer up.
    pub fn peer(&self, case: &Case) -> Result<Vec<Run>> {
        let run = |who, command: &mut Command| Run::new(who, case, serde_json::from_str(&output(command)?)?);
        if case.work == Work::Tick {
            return Ok(vec![run("broccoli".into(), sized(&mut Command::new(&self.broccoli), case))?]);
        }
        let mut runs = Vec::new();
        for &path in case.bevy_paths() {
            for (pipelined, suffix) in [("false", ""), ("true", "-pipelined")] {
                let (who, mut command) = (format!("bevy-{path}{suffix}"), Command::new(&self.bevy));
                self.scene(&mut command, case, &who).args(["--path", path, "--pipelined", pipelined]);
                runs.push(run(who, command.args(["--warm-up", &case.bevy_warm_up().to_string()]))?);
            }
        }
        Ok(runs)
    }

    /// Adds the arguments that `quadscroll bench` and `bevy-scenes` share.
    fn scene<'c>(&self, command: &'c mut Command, case: &Case, who: &str) -> &'c mut Command {
        let draws = case.work == Work::Frame;
        sized(command.arg(case.scene), case).args(["--zoom", &case.zoom.to_string()]);
        if draws && let Some(folder) = &self.args.screenshots {
            command.arg("--screenshot").arg(folder.join(format!("{}-{who}.png", case.name)));
        }
        command.args(["--backend", if draws { &self.args.backend } else { "noop" }])
    }
}

impl Run {
    fn new(who: String, case: &Case, report: Value) -> Result<Self> {
        let ms = report.pointer(case.work.pointer()).and_then(Value::as_f64);
        let ms = ms.with_context(|| format!("{who} gave no time for {}", case.name))?;
        eprintln!("{:<15} {who:<22} {ms:>9.2} ms", case.name);
        Ok(Self { who, ms, report })
    }
}

fn sized<'c>(command: &'c mut Command, case: &Case) -> &'c mut Command {
    command.args(["--objects", &case.objects.to_string(), "--frames", &case.frames.to_string()])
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
