//! The formats, as [`Source`] and [`Exporter`] show them.

mod archives;
mod damage;
mod formats;
mod guesses;
mod html;
mod pictures;
mod problems;
mod real_files;
mod round_trip;
mod saved_again;
mod sgf;

use gomoku_rules::{Action, Colour, NodeId, WalkedNode};

use super::loss::Losses;
use super::{ExportFormat, Exporter, ParsedRecord, ReadError, ReadHints, Record, Source};

/// One game, or two, in each text format: made up here, after the real writers' habits.
const SGF: &str = "(;GM[1]SZ[15]PB[Ann]PW[Bo]RE[W+R]\n;B[hh]\n;W[ig]\n;B[jf])\n";
const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,15\n10,6,900\nAnn\nBo\n-1\n2,Renju\n";
const REC: &str = "Ann\nBo\n7,12,0\n8,11,15\n9,10,900\n";
const SAV: &str = "15\n15\n3\n7 7\n6 8\n5 9\n";
const CONTEST: &str =
    "{[C5][Ann][Bo][后手胜][2024.05.01 重庆][联赛];B(H,8);W(I,9)MARK[-1];B(J,10)}\n";
const MOVES: &str = "1. h8 i9\n2. j10\n";
const PLAYOK: &str = r#"[Event "?"]
[Black "Bo"]
[White "Ann"]
[Result "1-0"]
[GameType "61,15"]

1. h8 i9 2.
j10 black 1-0
"#;
const RIF: &str = r#"<?xml version="1.0"?>
<database version="1.0">
<cities><city id="4" name="Tartu"/></cities>
<rules><rule id="2" name="Soosyrv-8" category="1"><info>Swap &amp; offer</info></rule></rules>
<players><player id="1" name="Ann" surname=""/><player id="2" name="Bo"/></players>
<tournaments><tournament id="9" name="Cup &amp; Plate" city="4" start="2020-02-03"/></tournaments>
<games>
<!-- <game id="0"><move>a1</move></game> -->
<game id="1" tournament="9" round="3" rule="2" black="1" white="2" bresult="0" swap="R">
<move>h8 i9 j10</move><info>1 &lt; 2</info>
</game>
</games>
</database>
"#;

fn read_with(bytes: impl AsRef<[u8]>, hints: ReadHints) -> Vec<Result<ParsedRecord, ReadError>> {
    Source::new(bytes.as_ref().into(), hints)
        .map_or_else(|error| vec![Err(error)], |it| it.games().collect())
}

/// The only game, which must read without a warning.
#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Record {
    let [found] = read_with(bytes, ReadHints::default()).try_into().unwrap();
    let ParsedRecord { record, warnings, .. } = found.unwrap();
    assert_eq!(warnings, []);
    record
}

/// Each game's tree and warnings, or its error, on a line each.
fn report(bytes: impl AsRef<[u8]>) -> String {
    let games = read_with(bytes, ReadHints::default()).into_iter().flat_map(|game| match game {
        Ok(ParsedRecord { record, warnings, .. }) => {
            [tree(&record)].into_iter().chain(warnings.iter().map(|it| format!("! {it}"))).collect()
        }
        Err(error) => vec![format!("error: {error}")],
    });
    games.collect::<Vec<_>>().join("\n")
}

/// The only game, whatever is said about it.
fn read_despite_warnings(bytes: impl AsRef<[u8]>) -> Record {
    let [found] = read_with(bytes, ReadHints::default()).try_into().unwrap();
    found.unwrap().record
}

fn write(target: ExportFormat, record: &Record) -> (Vec<u8>, Losses) {
    let file = record.export(target).unwrap();
    (file.bytes, file.losses)
}

fn word(action: Action) -> String {
    match action {
        Action::Resign(_) => "resign".into(),
        _ => action.notation().unwrap_or(format!("{action:?}")),
    }
}

fn main_line(record: &Record) -> String {
    record.main_line().filter_map(|it| it.action.notation()).collect::<Vec<_>>().join(" ")
}

/// Depth first, with the move number where a variation begins: `h8 i9 2:h9`.
fn tree(record: &Record) -> String {
    let mut last = 0;
    let words = record.game.tree().walk().map(|WalkedNode { depth, step, .. }| {
        let forks = depth <= std::mem::replace(&mut last, depth);
        if forks { format!("{depth}:{}", word(step.action)) } else { word(step.action) }
    });
    words.collect::<Vec<_>>().join(" ")
}

fn nodes(record: &Record) -> Vec<NodeId> {
    [NodeId::ROOT].into_iter().chain(record.game.tree().walk().map(|it| it.id)).collect()
}

fn names(record: &Record) -> [String; 2] {
    Colour::BOTH.map(|colour| record.player(colour).to_string())
}
