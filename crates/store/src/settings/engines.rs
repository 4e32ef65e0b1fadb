//! The outside engines that the user has chosen. No other program is ever run.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownEngine {
    /// No two have the same. Games know an engine by it.
    pub name: String,
    pub path: String,
}

/// What an outside engine can do in the built-in one's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Role")]
pub enum EngineRole {
    Opponent,
    /// The two seats of a game between computers.
    First,
    Second,
    Analyst,
}

impl EngineRole {
    pub const ALL: [Self; 4] = [Self::Opponent, Self::First, Self::Second, Self::Analyst];
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Engines {
    pub known: Vec<KnownEngine>,
    /// The name of the engine in each role.
    cast: [Option<String>; EngineRole::ALL.len()],
}

/// Each engine with its name, its path and its roles.
type Stored = Vec<(String, String, Vec<EngineRole>)>;

impl From<Stored> for Engines {
    fn from(stored: Stored) -> Self {
        let mut engines = Self::default();
        for (name, path, roles) in stored {
            let name = Some(engines.add(&name, path));
            roles.into_iter().for_each(|role| engines.cast[role as usize] = name.clone());
        }
        engines
    }
}

impl From<Engines> for Stored {
    fn from(engines: Engines) -> Self {
        let describe = |engine: &KnownEngine| {
            let roles =
                EngineRole::ALL.into_iter().filter(|&role| engines.in_role(role) == Some(engine));
            (engine.name.clone(), engine.path.clone(), roles.collect())
        };
        engines.known.iter().map(describe).collect()
    }
}

impl Engines {
    pub fn named(&self, name: &str) -> Option<&KnownEngine> {
        self.known.iter().find(|engine| engine.name == name)
    }

    pub fn in_role(&self, role: EngineRole) -> Option<&KnownEngine> {
        self.named(self.cast[role as usize].as_ref()?)
    }

    /// Gives the role to the engine at `index`, or else to the built-in one.
    pub fn assign(&mut self, role: EngineRole, index: Option<usize>) {
        self.cast[role as usize] = index.and_then(|at| Some(self.known.get(at)?.name.clone()));
    }

    /// Adds the engine unless its path is known, and returns its name in the list.
    pub fn add(&mut self, name: &str, path: String) -> String {
        if let Some(known) = self.known.iter().find(|engine| engine.path == path) {
            return known.name.clone();
        }
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|n| format!("{name} {n}")));
        let name = names.find(|name| self.named(name).is_none()).unwrap_or_default();
        self.known.push(KnownEngine { name: name.clone(), path });
        name
    }

    pub fn remove(&mut self, index: usize) {
        let gone = (index < self.known.len()).then(|| self.known.remove(index).name);
        self.cast.iter_mut().filter(|name| **name == gone).for_each(|name| *name = None);
    }
}
