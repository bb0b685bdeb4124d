//! Turns runs into ratios, and checks that both sides did the same work.

use std::collections::BTreeMap;
use std::fmt;

use quadscroll_peers::median;
use serde_json::{Value, json};

use crate::cases::{Case, Reference};
use crate::programs::Run;

pub const HEADING: &str = "| Case | Measure | quadscroll | Against | Which is | Ratio | Target | Met |\n\
                           |---|---|--:|--:|---|--:|--:|---|";

/// Every run of one case, over all rounds.
pub struct Results {
    pub case: Case,
    pub ours: Vec<Run>,
    pub theirs: Vec<Run>,
}

/// One line of the table.
pub struct Row<'a> {
    case: &'a str,
    measure: &'a str,
    ours: f64,
    theirs: f64,
    peer: &'a str,
    target: f64,
    /// Whether the ratio is a lead over a peer, and not a cost in another of quadscroll's scenes.
    is_lead: bool,
}

impl Results {
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let time = self.row(self.case.measure.label(), self.case.target, |run| Some(run.figure));
        let memory = (self.case.memory_target)
            .and_then(|target| self.row("peak memory, MB", target, |run| run.report["peak_rss_mb"].as_f64()));
        time.into_iter().chain(memory)
    }

    fn row(&self, measure: &'static str, target: f64, figure: fn(&Run) -> Option<f64>) -> Option<Row<'_>> {
        let (_, ours) = best(&self.ours, figure)?;
        let (peer, theirs) = best(&self.theirs, figure)?;
        let is_lead = !matches!(self.case.reference, Reference::Own(_));
        Some(Row { case: &self.case.name, measure, ours, theirs, peer, target, is_lead })
    }

    /// The ways in which a peer's run did other work than quadscroll's.
    pub fn mismatches(&self) -> Vec<String> {
        let Some(ours) = self.ours.first() else { return Vec::new() };
        let mut fields = match self.case.reference {
            // A recording holds only the objects that come into view, so the totals differ.
            Reference::Bevy if self.case.job.is_place() => vec![("/visible", 0.03)],
            Reference::Bevy => vec![("/visible", 0.03), ("/objects", 0.0)],
            Reference::Broccoli => vec![("/first_contacts", 0.001), ("/objects", 0.0)],
            Reference::Own(_) => Vec::new(),
        };
        if self.case.measure.draws() {
            fields.push(("/adapter/name", 0.0));
        }
        let mut mismatches = Vec::new();
        for theirs in &self.theirs {
            for &(field, tolerance) in &fields {
                let [a, b] = [ours, theirs].map(|run| run.report.pointer(field).unwrap_or(&Value::Null));
                if !agree(a, b, tolerance) {
                    let (case, field, peer) = (&self.case.name, &field[1..], &theirs.who);
                    mismatches.push(format!("{case}: {field} is {a} in quadscroll and {b} in {peer}"));
                }
            }
        }
        mismatches
    }

    pub fn json(&self) -> Value {
        let rows = self.rows().map(|row| {
            json!({
                "measure": row.measure,
                "quadscroll": row.ours,
                "peer": row.theirs,
                "peer_name": row.peer,
                "ratio": row.ratio(),
                "target": row.target,
                "met": row.is_met(),
            })
        });
        let runs =
            self.ours.iter().chain(&self.theirs).map(|run| json!({ "who": run.who, "report": run.report }));
        json!({
            "case": self.case.name,
            "rows": Value::from_iter(rows),
            "mismatches": self.mismatches(),
            "runs": Value::from_iter(runs),
        })
    }
}

/// The set-up whose median over the rounds is least, and that median.
fn best(runs: &[Run], figure: fn(&Run) -> Option<f64>) -> Option<(&str, f64)> {
    let mut figures = BTreeMap::<_, Vec<_>>::new();
    for run in runs {
        figures.entry(run.who.as_str()).or_default().extend(figure(run));
    }
    let medians = figures.into_iter().filter_map(|(who, figures)| Some((who, median(figures)?)));
    medians.min_by(|a, b| a.1.total_cmp(&b.1))
}

/// Numbers may differ by the share `tolerance`. What is missing agrees with nothing.
fn agree(a: &Value, b: &Value, tolerance: f64) -> bool {
    match a.as_f64().zip(b.as_f64()) {
        Some((a, b)) => (a - b).abs() <= tolerance * a,
        None => !a.is_null() && a == b,
    }
}

impl Row<'_> {
    fn ratio(&self) -> f64 {
        if self.is_lead { self.theirs / self.ours } else { self.ours / self.theirs }
    }

    fn is_met(&self) -> bool {
        if self.is_lead { self.ratio() >= self.target } else { self.ratio() <= self.target }
    }
}

impl fmt::Display for Row<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { case, measure, peer, target, .. } = self;
        let [ours, theirs, ratio] = [self.ours, self.theirs, self.ratio()].map(three_figures);
        let met = if self.is_met() { "yes" } else { "**no**" };
        let (sense, bound) = if self.is_lead { ("lead", "at least") } else { ("cost", "at most") };
        write!(out, "| `{case}` | {measure} | {ours} | {theirs} | {peer} ")?;
        write!(out, "| {ratio}x {sense} | {bound} {target}x | {met} |")
    }
}

fn three_figures(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}
