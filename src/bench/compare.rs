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
    /// Both runs' noise.
    pub noise_ms: f64,
}

/// What a change amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// By more than the margin.
    Faster,
    /// Within the tolerance, wherever in the noise the truth lies.
    Same,
    /// The noise leaves it open whether the tolerance has been passed.
    TooNoisy,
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
        let noise_ms = old.noise_ms + scene.noise_ms;
        Some(Change {
            name: scene.name.clone(),
            old_ms: old.frame_ms.median,
            new_ms: scene.frame_ms.median,
            margin_ms: noise_ms + tolerance * old.frame_ms.median,
            noise_ms,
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
    /// What can be said of it for certain.
    pub fn verdict(&self) -> Verdict {
        let tolerance_ms = self.margin_ms - self.noise_ms;
        match self.new_ms - self.old_ms {
            by if by > self.margin_ms => Verdict::Slower,
            by if by < -self.margin_ms => Verdict::Faster,
            by if by.abs() + self.noise_ms <= tolerance_ms => Verdict::Same,
            _ => Verdict::TooNoisy,
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, old_ms, new_ms, margin_ms, .. } = self;
        let [change, margin] = [new_ms - old_ms, *margin_ms].map(|ms| 100.0 * ms / old_ms);
        let verdict = match self.verdict() {
            Verdict::Faster => "faster",
            Verdict::Same => "no change",
            Verdict::TooNoisy => "too noisy to tell; measure more --frames",
            Verdict::Slower => "SLOWER",
        };
        write!(
            out,
            "{name:<8} {old_ms:>8.2} -> {new_ms:>8.2} ms {change:>+7.1}% against ±{margin:.1}%: {verdict}"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_change_is_said_only_where_the_noise_could_not_hide_one() {
        for (percent, noise, verdict) in [
            (82.0, 129.0, "too noisy to tell"),
            (0.0, 129.0, "too noisy to tell"),
            (-6.0, 2.0, "too noisy to tell"),
            (2.0, 2.0, "no change"),
            (8.0, 2.0, "SLOWER"),
            (-8.0, 2.0, "faster"),
        ] {
            let change = Change {
                name: "crowd".into(),
                old_ms: 100.0,
                new_ms: 100.0 + percent,
                margin_ms: noise + 5.0,
                noise_ms: noise,
            };
            assert!(change.to_string().contains(verdict), "{change}");
        }
    }
}
