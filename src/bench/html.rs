//! A run as one web page, which needs no other file.

use glam::DVec2;
use html_escape::encode_text;

use super::plot::Plot;
use super::table::COLUMNS;
use super::{Report, SceneReport, StageTimes, Sweep};

const STYLE: &str = "body{font:15px sans-serif;max-width:60em;margin:2em auto;padding:0 1em;color:#222;background:#fff}\
    table{border-collapse:collapse}td,th{padding:.2em .6em;text-align:right;border-bottom:1px solid #ddd}\
    td:first-child,th:first-child{text-align:left}dt{float:left;width:6em;font-weight:bold}";

/// The hardware, the table, and a plot of each scene's frames and of any sweeps.
pub fn html(report: &Report) -> String {
    let options = serde_json::json!(report.options);
    let given = options.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let options =
        Vec::from_iter(given.map(|(name, value)| format!("{} {value}", name.replace('_', " ")))).join("; ");
    let mut parts = vec![
        format!(
            r#"<!doctype html><html lang="en"><meta charset="utf-8"><title>quadscroll bench</title><style>{STYLE}</style>"#
        ),
        format!(
            "<h1>quadscroll bench</h1><p>{}</p><p>{}</p>",
            encode_text(&report.hardware()),
            encode_text(&options)
        ),
    ];
    parts.extend((!report.scenes.is_empty()).then(|| table(&report.scenes)));
    let comparison = encode_text(&report.comparison.join("\n")).into_owned();
    parts.extend(
        (!comparison.is_empty()).then(|| format!("<h2>Against the earlier run</h2><pre>{comparison}</pre>")),
    );
    parts.extend(report.scenes.iter().map(frames));
    parts.extend((!report.sweeps.is_empty()).then(|| scaling(&report.sweeps)));
    parts.join("\n") + "\n</html>\n"
}

fn table(scenes: &[SceneReport]) -> String {
    let headings = COLUMNS.map(|(heading, _)| format!("<th>{heading}")).concat();
    let row = |scene: &SceneReport| {
        format!("<tr><td>{}<td>{}", encode_text(&scene.name), scene.cells().join("<td>"))
    };
    let meanings = COLUMNS.map(|(heading, meaning)| format!("<dt>{heading}<dd>{meaning}")).concat();
    format!(
        "<table><tr><th>scene{headings}{}</table><dl>{meanings}</dl>",
        String::from_iter(scenes.iter().map(row))
    )
}

fn frames(scene: &SceneReport) -> String {
    let times = |time: &dyn Fn(&super::Sample) -> f64| {
        scene
            .samples
            .iter()
            .enumerate()
            .map(|(frame, sample)| DVec2::new(frame as f64, time(sample)))
            .collect()
    };
    let stages = StageTimes::NAMES.into_iter().enumerate();
    let mut lines = vec![("whole frame", times(&|sample| sample.frame_ms))];
    lines.extend(stages.map(|(stage, name)| (name, times(&|sample| sample.stages.in_order()[stage]))));
    let passes = scene.pass_ms.iter().map(|(pass, ms)| format!(" GPU {pass}: {:.2} ms.", ms.median));
    format!(
        "<h2>{}</h2><p>Simulated: {}. Uploaded: {} bytes. Ground painted: {} texels. List nodes out of place: {:.1}%.{}</p>\n{}",
        encode_text(&scene.name),
        scene.totals.simulated,
        scene.bytes_uploaded,
        scene.ground_texels_painted,
        100.0 * scene.totals.nodes_out_of_place,
        String::from_iter(passes),
        Plot { axis_names: ["frame", "ms"], is_logarithmic: false, lines }.svg()
    )
}

fn scaling(sweeps: &[Sweep]) -> String {
    let points =
        |sweep: &Sweep| sweep.points.iter().map(|&(objects, ms)| DVec2::new(objects.into(), ms)).collect();
    let mut lines: Vec<(_, Vec<_>)> =
        sweeps.iter().map(|sweep| (sweep.name.as_str(), points(sweep))).collect();
    let budget =
        lines.iter().flat_map(|(_, points)| points).map(|point: &DVec2| point.with_y(sweeps[0].budget_ms));
    lines.push(("budget", budget.collect()));
    let findings: String =
        sweeps.iter().map(|sweep| format!("<li>{}", encode_text(&sweep.to_string()))).collect();
    let plot = Plot { axis_names: ["objects", "median frame, ms"], is_logarithmic: true, lines };
    format!("<h2>Scaling</h2><ul>{findings}</ul>\n{}", plot.svg())
}
