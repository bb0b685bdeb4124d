//! The files that a benchmark writes.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::bench::{self, Report, Sample};
use crate::cli::inputs::Inputs;
use crate::cli::output::Output;
use crate::render::Offscreen;

#[derive(Args)]
#[command(next_help_heading = "Files")]
pub struct Files {
    /// Write the summary to this file
    #[arg(long, value_name = "F")]
    json: Option<PathBuf>,
    /// Write a row for each frame to this file
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,
    /// Write a web page with the table and plots to this file
    #[arg(long, value_name = "F")]
    html: Option<PathBuf>,
    /// Write a trace for Perfetto to this file
    #[arg(long, value_name = "F")]
    trace: Option<PathBuf>,
    /// Write the last scene's last frame to this PNG file
    #[arg(long, value_name = "F")]
    screenshot: Option<PathBuf>,
}

type Format = fn(&mut dyn Write, &Report) -> Result<()>;

/// The files, known to be writable.
pub struct Outputs {
    texts: Vec<(Output, Format)>,
    screenshot: Option<Output>,
}

impl Files {
    pub fn has_picture(&self) -> bool {
        self.screenshot.is_some()
    }

    pub fn open(&self, inputs: &Inputs) -> Result<Outputs> {
        let paths = [&self.json, &self.csv, &self.html, &self.trace, &self.screenshot];
        inputs.check(paths.into_iter().filter_map(Option::as_deref))?;
        let formats: [(_, Format); 4] = [
            (&self.json, |file, report| Ok(writeln!(file, "{}", serde_json::to_string_pretty(report)?)?)),
            (&self.csv, csv),
            (&self.html, |file, report| Ok(file.write_all(bench::html(report).as_bytes())?)),
            (&self.trace, |file, report| Ok(writeln!(file, "{}", bench::trace(report))?)),
        ];
        let wanted = formats.into_iter().filter_map(|(path, format)| Some((path.as_ref()?, format)));
        Ok(Outputs {
            texts: wanted.map(|(path, format)| Ok((Output::new(path)?, format))).collect::<Result<_>>()?,
            screenshot: self.screenshot.as_deref().map(Output::for_picture).transpose()?,
        })
    }
}

impl Outputs {
    pub fn write(self, report: &Report, picture: Option<&Offscreen>) -> Result<()> {
        self.texts.into_iter().try_for_each(|(output, format)| output.write(|file| format(file, report)))?;
        self.screenshot.zip(picture).map_or(Ok(()), |(output, picture)| output.write_picture(picture.read()?))
    }
}

fn csv(file: &mut dyn Write, report: &Report) -> Result<()> {
    writeln!(file, "{}", Sample::csv_heading())?;
    for scene in &report.scenes {
        for (frame, sample) in scene.samples.iter().enumerate() {
            writeln!(file, "{}", sample.csv_row(&scene.name, frame))?;
        }
    }
    Ok(())
}
