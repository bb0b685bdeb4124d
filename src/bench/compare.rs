//! Sets a run against an earlier one.

use std::fmt;

use serde::Deserialize;
use serde_json::Value;

use super::{Report, SceneReport, Spread};

/// What a comparison needs of an earlier run's JSON.
#[derive(Debug, Deserialize)]
pub struct Baseline {
    scenes: Vec<EarlierScene>,
    #[serde(flatten)]
    circumstances: Value,
}

#[derive(Debug, Deserialize)]
struct EarlierScene {
    name: String,
    frame_ms: Spread,
    noise_ms: f64,
}

/// How one scene's median frame has moved.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The scene.
    pub name: String,
    /// The earlier median.
    pub old_ms: f64,
    /// The new one.
    pub new_ms: f64,
    /// The least move that counts: both runs' noise, plus the tolerance.
    pub margin_ms: f64,
}

/// What a change amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// By more than the margin.
    Faster,
    /// Within the margin.
    Same,
    /// By more than the margin.
    Slower,
}

impl Baseline {
    /// The scenes that it measured.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.scenes.iter().map(|scene| scene.name.as_str())
    }

    /// `None` for a scene that it did not measure. `tolerance` is a share of the earlier median.
    pub fn change(&self, scene: &SceneReport, tolerance: f64) -> Option<Change> {
        let old = self.scenes.iter().find(|old| old.name == scene.name)?;
        Some(Change {
            name: scene.name.clone(),
            old_ms: old.frame_ms.median,
            new_ms: scene.frame_ms.median,
            margin_ms: old.noise_ms + scene.noise_ms + tolerance * old.frame_ms.median,
        })
    }

    /// Each setting or piece of hardware that is not as it was, in words.
    pub fn differences(&self, report: &Report) -> Vec<String> {
        let (old, new) = (&self.circumstances, serde_json::json!(report));
        let within = |group: &'static str| {
            new[group]
                .as_object()
                .into_iter()
                .flat_map(|fields| fields.keys())
                .map(move |key| format!("/{group}/{key}"))
        };
        let places = ["/processor", "/threads", "/present_mode"].map(String::from).into_iter();
        let differing = |place: String| {
            let [old, new] = [old, &new].map(|run| run.pointer(&place).unwrap_or(&Value::Null));
            (old != new).then(|| format!("{} was {old}, and is {new}", place[1..].replace('/', ".")))
        };
        places.chain(within("adapter")).chain(within("options")).filter_map(differing).collect()
    }
}

impl Change {
    /// Whether it moved by more than its margin.
    pub fn verdict(&self) -> Verdict {
        match self.new_ms - self.old_ms {
            by if by > self.margin_ms => Verdict::Slower,
            by if by < -self.margin_ms => Verdict::Faster,
            _ => Verdict::Same,
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, old_ms, new_ms, margin_ms } = self;
        let [change, margin] = [new_ms - old_ms, *margin_ms].map(|ms| 100.0 * ms / old_ms);
        let verdict = match self.verdict() {
            Verdict::Faster => "faster",
            Verdict::Same => "no change",
            Verdict::Slower => "SLOWER",
        };
        write!(
            out,
            "{name:<8} {old_ms:>8.2} -> {new_ms:>8.2} ms {change:>+7.1}% against ±{margin:.1}%: {verdict}"
        )
    }
}
