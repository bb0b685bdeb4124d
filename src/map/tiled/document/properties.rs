//! Custom properties, of which only flags, numbers and the names of files mean anything here.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Default, Deserialize)]
#[serde(from = "Json")]
pub struct Properties {
    /// By their names in lower case. Yes is 1, and no is 0.
    numbers: BTreeMap<String, f64>,
    /// The values of the properties that name a file, or may.
    pub files: Vec<String>,
}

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
    #[serde(default, rename = "type")]
    kind: String,
    #[serde(default)]
    value: Value,
}

impl Properties {
    /// Keeps a property that reads as yes, no or a number. Old versions have only text, where an empty one is a mark.
    pub fn set(&mut self, name: &str, value: &str) {
        let number = match value.trim().to_lowercase().as_str() {
            "true" | "yes" | "" => Some(1.0),
            "false" | "no" => Some(0.0),
            other => other.parse().ok(),
        };
        self.numbers.extend(number.map(|number| (name.to_lowercase(), number)));
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.numbers.get(name).filter(|number| [0.0, 1.0].contains(number)).map(|&number| number == 1.0)
    }

    /// The number whose name is `words`, however those are separated.
    pub fn number(&self, words: &str) -> Option<f64> {
        self.numbers
            .iter()
            .find(|(name, _)| run_together(name) == run_together(words))
            .map(|(_, &value)| value)
    }

    /// Sets the flag that a name or a class stands for, unless a property says otherwise.
    pub fn imply(&mut self, name: &str) {
        self.numbers.entry(name.trim().to_lowercase()).or_insert(1.0);
    }

    /// These flags and numbers, and those of `outer` that they do not override.
    pub fn over(&self, outer: &Self) -> Self {
        let numbers = outer.numbers.clone().into_iter().chain(self.numbers.clone()).collect();
        Self { numbers, files: Vec::new() }
    }

    /// Whether they mark something as solid, or as not.
    pub fn is_solid(&self) -> Option<bool> {
        self.flag("solid").max(self.flag("collides"))
    }

    fn set_json(&mut self, name: &str, value: &Value) {
        self.set(name, &value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    }

    /// JSON gives no types for a class's members or for old properties, so any text with an extension may be a file.
    fn note_possible_files(&mut self, value: &Value) {
        match value {
            Value::String(text) if std::path::Path::new(text).extension().is_some() => {
                self.files.push(text.clone());
            }
            Value::Array(items) => items.iter().for_each(|item| self.note_possible_files(item)),
            Value::Object(members) => members.values().for_each(|member| self.note_possible_files(member)),
            _ => {}
        }
    }
}

/// A name in lower case, with nothing between its words.
pub fn run_together(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '-'], "")
}

impl From<Json> for Properties {
    fn from(json: Json) -> Self {
        let mut properties = Self::default();
        match json {
            Json::List(all) => {
                for Property { name, kind, value } in all {
                    properties.set_json(&name, &value);
                    match value {
                        Value::String(path) if kind == "file" => properties.files.push(path),
                        Value::String(_) => {}
                        compound => properties.note_possible_files(&compound),
                    }
                }
            }
            Json::ByName(all) => {
                for (name, value) in all {
                    properties.set_json(&name, &value);
                    properties.note_possible_files(&value);
                }
            }
        }
        properties
    }
}
