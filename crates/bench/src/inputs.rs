//! Large files for the benchmarks, generated from fixed seeds.
//!
//! A point is an index on a 15x15 board, counted row by row. A *line* is the points that were
//! played.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

const BOARD_SIDE: usize = 15;

/// A random generator that is small enough to spell out, and so the same on every machine for ever.
struct Dice {
    state: u64,
}

impl Dice {
    /// A random number from 0 up to but not including `limit`, by a linear congruential step.
    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % limit
    }

    /// A point that `line` has not used, and that does not end the game.
    fn next_move(&mut self, line: &[usize]) -> usize {
        loop {
            let point = self.below(BOARD_SIDE * BOARD_SIDE);
            if !line.contains(&point) && !makes_five(line, point) {
                return point;
            }
        }
    }
}

/// Whether the next move of `line` makes five at `point`. Rows that wrap around the board's edge
/// count too, which only rules out a few more points.
fn makes_five(line: &[usize], point: usize) -> bool {
    // The last stone is the opponent's, and every other one before it is the mover's.
    let own_stones = line.iter().rev().skip(1).step_by(2);
    let is_own = |index: isize| own_stones.clone().any(|&stone| stone as isize == index);
    let stones_along =
        |stride: isize| (1..5).take_while(|steps| is_own(point as isize + steps * stride)).count();
    // These differences of index lead along a row, one diagonal, a column and the other diagonal.
    let strides = [1, BOARD_SIDE - 1, BOARD_SIDE, BOARD_SIDE + 1].map(|stride| stride as isize);
    strides.into_iter().any(|stride| stones_along(stride) + stones_along(-stride) >= 4)
}

/// Some siblings of a library that are still to be written.
struct Siblings {
    depth: usize,
    /// How many nodes there are in all: the siblings, and everything below them.
    nodes: usize,
}

/// Writes a RenLib library with a label on every node, and a comment on its root.
pub fn library(nodes: usize, out: &mut impl Write) -> io::Result<()> {
    // These are RenLib's flags of a node.
    const HAS_MORE_FLAGS: u8 = 0x01;
    const IS_LEAF: u8 = 0x40;
    const HAS_SIBLING: u8 = 0x80;
    const FLAG_AND_TEXT_OF_LABEL: &[u8] = b"\0\x01a\0";

    // The file's header comes first, and then the root with its comment.
    out.write_all(b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff")?;
    out.write_all("\0\x08黑棋必胜\0\0".as_bytes())?;
    let mut dice = Dice { state: 1 };
    let mut line = Vec::new();
    let mut pending = vec![Siblings { depth: 0, nodes }];
    while let Some(Siblings { depth, nodes }) = pending.pop() {
        let in_branch = nodes_in_first_branch(depth, nodes, &mut dice);
        line.truncate(depth);
        let point = dice.next_move(&line);
        line.push(point);

        let mut flags = HAS_MORE_FLAGS;
        if in_branch < nodes {
            flags |= HAS_SIBLING;
            pending.push(Siblings { depth, nodes: nodes - in_branch });
        }
        if in_branch == 1 {
            flags |= IS_LEAF;
        } else {
            pending.push(Siblings { depth: depth + 1, nodes: in_branch - 1 });
        }
        let point_byte = 16 * (point / BOARD_SIDE) + point % BOARD_SIDE + 1;
        out.write_all(&[point_byte as u8, flags])?;
        out.write_all(FLAG_AND_TEXT_OF_LABEL)?;
    }
    Ok(())
}

/// How many of some siblings' `nodes` go to the first sibling's branch, that sibling included.
fn nodes_in_first_branch(depth: usize, nodes: usize, dice: &mut Dice) -> usize {
    const DEEPEST: usize = 60;
    if depth >= DEEPEST {
        return 1;
    }
    let is_only_move = depth == 0 || dice.below(2) == 0;
    if is_only_move { nodes } else { 1 + dice.below(nodes) }
}

/// Writes a RenjuNet database whose games have 20 to 80 moves.
pub fn database(games: usize, out: &mut impl Write) -> io::Result<()> {
    let mut dice = Dice { state: 2 };
    let players = games / 20;
    let tournaments = games / 50;
    writeln!(out, "<?xml version=\"1.0\"?>\n<database version=\"1.0\">")?;
    writeln!(out, r#"<rules><rule id="1" name="RIF" category="1"/></rules><players>"#)?;
    for id in 0..players {
        writeln!(out, r#"<player id="{id}" name="Jüri" surname="Player {id}" country="1"/>"#)?;
    }
    writeln!(out, "</players><tournaments>")?;
    for id in 0..tournaments {
        writeln!(out, r#"<tournament id="{id}" name="Cup {id}" start="2020-01-02" rule="1"/>"#)?;
    }
    writeln!(out, "</tournaments><games>")?;
    for id in 0..games {
        let cup = dice.below(tournaments);
        let black = dice.below(players);
        let white = dice.below(players);
        write!(out, r#"<game id="{id}" publisher="1" tournament="{cup}" round="3" rule="1" "#)?;
        write!(out, r#"black="{black}" white="{white}" bresult="0.5" btime="90" wtime="85" "#)?;
        write!(out, "opening=\"4\" alt=\"g7\" swap=\"R\">\r\n<move>h8 h9 i9")?;
        // These are the indices of h8, h9 and i9.
        let mut line = vec![112, 127, 128];
        // With the three above, that makes 20 to 80 moves.
        for _ in 0..17 + dice.below(61) {
            let point = dice.next_move(&line);
            line.push(point);
            let column = char::from(b'a' + (point % BOARD_SIDE) as u8);
            write!(out, " {column}{}", point / BOARD_SIDE + 1)?;
        }
        write!(out, "</move>\r\n</game>\r\n")?;
    }
    writeln!(out, "</games></database>")
}

/// The moves of each game in a [`database`].
pub fn move_lists(database: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(database);
    let lists = text.split("<move>").skip(1).filter_map(|rest| rest.split('<').next());
    lists.map(str::to_owned).collect()
}

/// Saves the games of a [`database`] in `home`, as the player's own.
pub fn own_games(games: usize, home: &Path) -> anyhow::Result<()> {
    let mut text = Vec::new();
    database(games, &mut text)?;
    fs::create_dir_all(home.join("games"))?;
    for (number, list) in move_lists(&text).iter().enumerate() {
        let step = |point| format!("(action: Place(\"{point}\"), ms: 1234),\n");
        let steps: String = list.split(' ').map(step).collect();
        let started = jiff::Timestamp::from_second(1_600_000_000 + 3600 * number as i64)?;
        let saved_game = format!(
            "Gomoku(version: 1, games: [(started: \"{started}\", first: Person(\"\"), \
            second: Computer(level: 3, style: Balanced), rule: Freestyle, size: 15, \
            steps: [{steps}])])"
        );
        fs::write(home.join(format!("games/{number}.ron")), saved_game)?;
    }
    Ok(())
}
