//! Custom properties, of which only the yes-or-no ones mean anything here.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

/// Flags by their names in lower case.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Json")]
pub struct Properties(BTreeMap<String, bool>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "a list of properties")]
enum Json {
    List(Vec<Property>),
    /// Before Tiled 1.2.
    ByName(BTreeMap<String, Value>),
}

#[derive(Deserialize)]
struct Property {
    name: String,
    #[serde(default)]
    value: Value,
}

impl Properties {
    /// Keeps those that read as yes or no. Old versions have only text, where an empty one is a mark.
    pub fn new<N: AsRef<str>, V: AsRef<str>>(all: impl Iterator<Item = (N, V)>) -> Self {
        let flags = all.filter_map(|(name, value)| {
            let flag = match value.as_ref().trim().to_lowercase().as_str() {
                "true" | "yes" | "1" | "" => true,
                "false" | "no" | "0" => false,
                _ => return None,
            };
            Some((name.as_ref().to_lowercase(), flag))
        });
        Self(flags.collect())
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.0.get(name).copied()
    }

    /// Sets the flag that a name or a class stands for, unless a property says otherwise.
    pub fn imply(&mut self, name: &str) {
        self.0.entry(name.trim().to_lowercase()).or_insert(true);
    }

    /// These, and those of `outer` that they do not override.
    pub fn over(&self, outer: &Self) -> Self {
        Self(outer.0.clone().into_iter().chain(self.0.clone()).collect())
    }
}

impl From<Json> for Properties {
    fn from(json: Json) -> Self {
        let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match json {
            Json::List(all) => Self::new(all.into_iter().map(|Property { name, value }| (name, text(value)))),
            Json::ByName(all) => Self::new(all.into_iter().map(|(name, value)| (name, text(value)))),
        }
    }
}
