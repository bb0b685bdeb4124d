//! Runs quadscroll and what it is held against alternately, and prints the ratios.

mod cases;
mod programs;
mod results;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use serde_json::Value;

use programs::Programs;
use results::{HEADING, Results};

/// Runs quadscroll, Bevy and broccoli alternately, and prints a Markdown table of the ratios
#[derive(Parser)]
struct Args {
    /// The quadscroll program to run [default: this repository's, built for release]
    #[arg(long, value_name = "PATH")]
    quadscroll: Option<PathBuf>,
    /// Use the peers' programs that are beside this one, as they are
    #[arg(long)]
    no_build: bool,
    /// Times to run everything; the median counts
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Run this many times each case's frames, which are few enough for a software driver
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1000))]
    longer: u32,
    /// The cases to run, by name or by the start of a name, such as `place-night` [default: all]
    #[arg(long, value_name = "CASE", value_delimiter = ',', value_parser = case_word)]
    only: Vec<String>,
    /// The generated world, and all randomness
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The tile that `place` circles [default: where the player starts]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    center: Option<String>,
    /// The graphics API for whole frames
    #[arg(long, default_value = "vulkan", value_parser = ["vulkan", "metal", "dx12"])]
    backend: String,
    /// Write the ratios and every run's report to this file
    #[arg(long, value_name = "F")]
    json: Option<PathBuf>,
    /// Write each program's last frame to this folder
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if let Some(folder) = &args.screenshots {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    let programs = Programs::build(&args)?;
    let mut all: Vec<_> = cases::all()
        .into_iter()
        .filter(|case| args.only.is_empty() || args.only.iter().any(|word| case.is_chosen_by(word)))
        .map(|case| Results { case, ours: Vec::new(), theirs: Vec::new() })
        .collect();
    for round in 1..=args.rounds {
        eprintln!("Round {round} of {}", args.rounds);
        for results in &mut all {
            let ours = programs.quadscroll(&results.case)?;
            results.theirs.extend(programs.reference(&results.case, &ours)?);
            results.ours.push(ours);
        }
    }

    print_table(&all, &args);
    if let Some(file) = &args.json {
        let json = Value::from_iter(all.iter().map(Results::json));
        fs::write(file, format!("{json:#}\n")).with_context(|| format!("cannot write {}", file.display()))?;
    }
    let mismatches: Vec<_> = all.iter().flat_map(Results::mismatches).collect();
    ensure!(mismatches.is_empty(), "the programs did not do the same work:\n{}", mismatches.join("\n"));
    Ok(())
}

fn case_word(word: &str) -> Result<String, String> {
    let cases = cases::all();
    if cases.iter().any(|case| case.is_chosen_by(word)) {
        return Ok(word.into());
    }
    let names = Vec::from_iter(cases.into_iter().map(|case| case.name));
    Err(format!("the cases are {}", names.join(", ")))
}

fn print_table(all: &[Results], args: &Args) {
    if let Some(drawn) = all.iter().find(|results| results.case.measure.draws()) {
        let adapter = &drawn.ours[0].report["adapter"];
        let note = if adapter["software"] == true { " (software)" } else { "" };
        print!("Adapter: {}{note}. ", adapter["name"].as_str().unwrap_or("unknown"));
    }
    let Args { seed, rounds, .. } = args;
    println!("Threads: {}. Seed: {seed}. Rounds: {rounds}.\n\n{HEADING}", rayon::current_num_threads());
    for row in all.iter().flat_map(Results::rows) {
        println!("{row}");
    }
}
