//! Large files, generated from a fixed seed.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Small enough to spell out, and the same on every machine.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    /// An index on a 15x15 board that `line` has not used, and that does not end the game.
    fn point(&mut self, line: &[usize]) -> usize {
        let fits = |point: &usize| !line.contains(point) && !makes_five(line, *point);
        std::iter::repeat_with(|| self.below(225)).find(fits).unwrap()
    }
}

/// Rows that run over the board's edge count too, which only rules out a few more points.
fn makes_five(line: &[usize], point: usize) -> bool {
    let is_own = |at: &isize| line.iter().rev().skip(1).step_by(2).any(|&it| it as isize == *at);
    let run =
        |step: isize| (1..5).map(|far| point as isize + far * step).take_while(is_own).count();
    [1, 14, 15, 16].into_iter().any(|step| run(step) + run(-step) >= 4)
}

/// A RenLib library with a label on every node, and a comment on the first.
pub fn library(nodes: usize, out: &mut impl Write) -> io::Result<()> {
    out.write_all(b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff")?;
    out.write_all("\0\x08黑棋必胜\0\0".as_bytes())?;
    let (mut dice, mut line) = (Dice(1), Vec::new());
    // Runs of siblings still to be written: their depth, and their nodes with all below.
    let mut pending = vec![(0, nodes)];
    while let Some((depth, nodes)) = pending.pop() {
        let own = match depth {
            0 => nodes,
            60.. => 1,
            _ if dice.below(2) == 0 => nodes,
            _ => 1 + dice.below(nodes),
        };
        line.truncate(depth);
        let point = dice.point(&line);
        line.push(point);
        let flags = 0x01 | u8::from(own < nodes) << 7 | u8::from(own == 1) << 6;
        out.write_all(&[(point / 15 * 16 + point % 15 + 1) as u8, flags, 0, 1, b'a', 0])?;
        pending
            .extend([(depth, nodes - own), (depth + 1, own - 1)].into_iter().filter(|it| it.1 > 0));
    }
    Ok(())
}

/// A RenjuNet database whose games have 20 to 80 moves.
pub fn database(games: usize, out: &mut impl Write) -> io::Result<()> {
    let (mut dice, players, tournaments) = (Dice(2), games / 20, games / 50);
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
        let [cup, black, white] = [tournaments, players, players].map(|count| dice.below(count));
        write!(out, r#"<game id="{id}" publisher="1" tournament="{cup}" round="3" rule="1" "#)?;
        write!(out, r#"black="{black}" white="{white}" bresult="0.5" btime="90" wtime="85" "#)?;
        write!(out, "opening=\"4\" alt=\"g7\" swap=\"R\">\r\n<move>h8 h9 i9")?;
        let mut line = vec![112, 127, 128];
        for _ in 0..17 + dice.below(61) {
            let point = dice.point(&line);
            line.push(point);
            write!(out, " {}{}", char::from(b'a' + (point % 15) as u8), point / 15 + 1)?;
        }
        write!(out, "</move>\r\n</game>\r\n")?;
    }
    writeln!(out, "</games></database>")
}

/// The moves of each game in a [`database`].
#[allow(dead_code)]
pub fn move_lists(database: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(database);
    let lists = text.split("<move>").skip(1).filter_map(|rest| rest.split('<').next());
    lists.map(str::to_owned).collect()
}

/// Saves the games of a [`database`] in `home`, as the player's own.
#[allow(dead_code)]
pub fn own_games(games: usize, home: &Path) -> anyhow::Result<()> {
    let mut text = Vec::new();
    database(games, &mut text)?;
    fs::create_dir_all(home.join("games"))?;
    for (number, list) in move_lists(&text).iter().enumerate() {
        let step = |point| format!("(action: Place(\"{point}\"), ms: 1234),\n");
        let steps: String = list.split(' ').map(step).collect();
        let started = jiff::Timestamp::from_second(1_600_000_000 + 3600 * number as i64)?;
        let text = format!(
            "Gomoku(version: 1, games: [(started: \"{started}\", first: Person(\"\"), \
            second: Computer(level: 3, style: Balanced), rule: Freestyle, size: 15, \
            steps: [{steps}])])"
        );
        fs::write(home.join(format!("games/{number}.ron")), text)?;
    }
    Ok(())
}
