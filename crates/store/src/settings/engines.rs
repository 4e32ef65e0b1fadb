//! The outside engines that the user has added, and the job that each has. The app runs no other
//! program.

use serde::{Deserialize, Serialize};

/// An engine's program on the user's disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownEngine {
    /// The name by which games know the engine. No two engines have the same.
    pub name: String,
    /// The path of the program.
    pub path: String,
}

/// A job that an outside engine can do in the built-in one's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Role")]
pub enum EngineRole {
    /// It plays against the user.
    Opponent,
    /// It has the first seat in a game between computers.
    First,
    /// It has the second seat in a game between computers.
    Second,
    /// It analyses the position in a study.
    Analyst,
}

impl EngineRole {
    /// Every role, in the order of their declaration.
    pub const ALL: [Self; 4] = [Self::Opponent, Self::First, Self::Second, Self::Analyst];
}

/// The user's outside engines, and their roles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredEngines", into = "StoredEngines")]
pub struct KnownEngines {
    /// The engines, in the order in which they were added.
    pub known: Vec<KnownEngine>,
    /// The name of the engine in each role, or `None` for the built-in one.
    name_by_role: [Option<String>; EngineRole::ALL.len()],
}

impl KnownEngines {
    /// Returns the engine that has this name.
    pub fn named(&self, name: &str) -> Option<&KnownEngine> {
        self.known.iter().find(|engine| engine.name == name)
    }

    /// Returns the engine that has `role`, unless the built-in one has it.
    pub fn in_role(&self, role: EngineRole) -> Option<&KnownEngine> {
        let name = self.name_by_role[role as usize].as_ref()?;
        self.named(name)
    }

    /// Gives `role` to the engine at `index`, or to the built-in one if there is none.
    pub fn assign(&mut self, role: EngineRole, index: Option<usize>) {
        let engine = index.and_then(|index| self.known.get(index));
        self.name_by_role[role as usize] = engine.map(|engine| engine.name.clone());
    }

    /// Adds an engine unless its path is known, and returns the name that it has in the list.
    pub fn add(&mut self, wanted_name: &str, path: String) -> String {
        if let Some(engine) = self.known.iter().find(|engine| engine.path == path) {
            return engine.name.clone();
        }
        let mut name = wanted_name.to_owned();
        let mut number = 2;
        while self.named(&name).is_some() {
            name = format!("{wanted_name} {number}");
            number += 1;
        }
        self.known.push(KnownEngine { name: name.clone(), path });
        name
    }

    /// Removes the engine at `index`, and gives its roles back to the built-in one.
    pub fn remove(&mut self, index: usize) {
        if index >= self.known.len() {
            return;
        }
        let removed = self.known.remove(index);
        for name in &mut self.name_by_role {
            if name.as_ref() == Some(&removed.name) {
                *name = None;
            }
        }
    }
}

/// The engines as the settings' file has them: each with its name, its path and its roles.
type StoredEngines = Vec<(String, String, Vec<EngineRole>)>;

impl From<StoredEngines> for KnownEngines {
    fn from(stored: StoredEngines) -> Self {
        let mut engines = Self::default();
        for (name, path, roles) in stored {
            let name = engines.add(&name, path);
            for role in roles {
                engines.name_by_role[role as usize] = Some(name.clone());
            }
        }
        engines
    }
}

impl From<KnownEngines> for StoredEngines {
    fn from(engines: KnownEngines) -> Self {
        let mut stored = Self::new();
        for engine in &engines.known {
            let has_role = |&role: &EngineRole| engines.in_role(role) == Some(engine);
            let roles = EngineRole::ALL.into_iter().filter(has_role).collect();
            stored.push((engine.name.clone(), engine.path.clone(), roles));
        }
        stored
    }
}
