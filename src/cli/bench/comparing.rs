//! `bench --compare`.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use super::print;
use crate::bench::{Baseline, Report, Verdict};

pub fn read(path: &Path) -> Result<Baseline> {
    let read = || -> Result<Baseline> {
        let baseline: Baseline =
            serde_json::from_str(std::fs::read_to_string(path)?.trim_start_matches('\u{feff}'))?;
        ensure!(baseline.names().next().is_some(), "it has no scenes");
        Ok(baseline)
    };
    read().map_err(|error| {
        anyhow!(
            "cannot compare with {}: {error}; give a file that `bench --json` wrote without --sweep",
            path.display()
        )
    })
}

/// Prints the comparison and adds it to the report. It fails if a scene is slower.
pub fn compare(baseline: &Baseline, report: &mut Report, tolerance: f64) -> Result<()> {
    let changes: Vec<_> =
        report.scenes.iter().filter_map(|scene| baseline.change(scene, tolerance)).collect();
    let notes = baseline.differences(report).into_iter().map(|difference| format!("note: {difference}"));
    report.comparison = notes.chain(changes.iter().map(ToString::to_string)).collect();
    print(format_args!("\n{}", report.comparison.join("\n")));
    let slower = changes.iter().filter(|change| change.verdict() == Verdict::Slower);
    let slower: Vec<_> = slower.map(|change| change.name.as_str()).collect();
    ensure!(slower.is_empty(), "slower than before: {}", slower.join(", "));
    Ok(())
}
