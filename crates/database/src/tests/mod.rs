mod importing;
mod keeping;
mod players;
mod preparing;
mod repertoire;
mod searching;

use std::fs;
use std::path::PathBuf;

use gomoku_engine::Stop;
use gomoku_record::{ReadHints, Record};
use gomoku_rules::{Colour, Rule};

use super::*;
use crate::testing::*;

fn id(hit: &Hit) -> ImportedId {
    let GameLocation::Imported(id) = hit.location else { panic!("{:?}", hit.location) };
    id
}
