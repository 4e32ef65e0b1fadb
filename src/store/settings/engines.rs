//! The outside engines that the user has chosen. No other program is ever run.

use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownEngine {
    /// No two have the same. Games know an engine by it.
    pub name: String,
    pub path: String,
}

/// What an outside engine can do in the built-in one's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Opponent,
    /// The two seats of a game between computers.
    First,
    Second,
    Analyst,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Opponent, Self::First, Self::Second, Self::Analyst];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Engines {
    pub known: Vec<KnownEngine>,
    /// The name of the engine in each role.
    pub(super) cast: [Option<String>; Role::ALL.len()],
    /// For a move where there is no clock, and for the analysis of a position.
    pub move_time: Duration,
}

impl Default for Engines {
    fn default() -> Self {
        Self { known: Vec::new(), cast: Default::default(), move_time: Duration::from_secs(2) }
    }
}

impl Engines {
    pub fn named(&self, name: &str) -> Option<&KnownEngine> {
        self.known.iter().find(|engine| engine.name == name)
    }

    pub fn in_role(&self, role: Role) -> Option<&KnownEngine> {
        self.named(self.cast[role as usize].as_ref()?)
    }

    /// Gives the role to the engine at `index`, or else to the built-in one.
    pub fn cast(&mut self, role: Role, index: Option<usize>) {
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
