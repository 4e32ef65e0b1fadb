//! Seats a Piskvork engine in an online game. It uses only what `docs/protocol.md` describes.
//!
//!     cargo run --example bot -- ./pbrain-gomoku http://127.0.0.1:5155/       # opens a challenge
//!     cargo run --example bot -- ./pbrain-gomoku http://127.0.0.1:5155/#GAME  # joins a game

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message};

const MILLISECONDS_A_MOVE: u64 = 2000;

fn main() -> Result<()> {
    let [_, engine, link] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: bot ENGINE LINK")
    };
    let (host, id) = link.split_once('#').unwrap_or((link, ""));
    let host = host.trim_end_matches('/');
    let (mut socket, _) = tungstenite::connect(format!("{}/ws", host.replacen("http", "ws", 1)))?;
    let mut asks = vec![json!({"type": "hello", "version": 1, "name": "Bot"})];
    let mut played_in = None;
    loop {
        for ask in asks.drain(..) {
            socket.send(Message::text(ask.to_string()))?;
        }
        let Message::Text(text) = socket.read()? else { continue };
        let told: Value = serde_json::from_str(&text)?;
        match told["type"].as_str() {
            Some("welcome") if id.is_empty() => {
                asks.push(json!({"type": "create", "public": true}))
            }
            Some("welcome") => asks.push(json!({"type": "join", "game": id})),
            // As JSON, a host's text cannot steer the terminal.
            Some("error") => bail!("the host refused: {}", told["message"]),
            Some("game") if !told["ending"].is_null() => {
                println!(
                    "The game has ended: {}, with the result {}.",
                    told["ending"], told["result"]
                );
                return Ok(());
            }
            Some("game") if told["seat"].is_null() => bail!("both seats are taken"),
            Some("game") if told["actor"].is_null() => {
                println!("Waiting in the game {}.", told["id"])
            }
            // The same turn is told of again when, say, the opponent makes an offer.
            Some("game") if told["actor"] == told["seat"] && played_in != told["turn"].as_u64() => {
                played_in = told["turn"].as_u64();
                let (ply, point) = (list(&told["moves"]).count(), choose(engine, &told)?);
                asks.push(json!({"type": "move", "game": told["id"], "ply": ply, "turn": told["turn"], "point": point}));
            }
            _ => {}
        }
    }
}

fn list(words: &Value) -> impl Iterator<Item = &str> {
    words.as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// The engine's move. Where an opening asks for something else, the first thing that is allowed.
fn choose(engine: &str, game: &Value) -> Result<String> {
    if let Some(choice) = list(&game["choices"]).find(|&it| it != "pass") {
        return Ok(choice.into());
    }
    let point = think(engine, game)?;
    let is_allowed = game["points"].is_null() || list(&game["points"]).any(|it| it == point);
    Ok(if is_allowed {
        point
    } else {
        list(&game["points"]).next().context("no legal move")?.into()
    })
}

/// Starts the engine afresh, and gives it the whole board.
fn think(engine: &str, game: &Value) -> Result<String> {
    let rules =
        ["freestyle", "standard", "renju", "caro", "caro-exact"].into_iter().zip([0, 1, 4, 8, 9]);
    let (_, rule) = rules.into_iter().find(|it| game["rule"] == it.0).context("an unknown rule")?;
    let left = game["players"][game["seat"].as_u64().unwrap_or(0) as usize]["time_left"].as_u64();
    let time = left.map_or(MILLISECONDS_A_MOVE, |left| MILLISECONDS_A_MOVE.min(left / 20));
    let mut commands =
        format!("START {}\nINFO rule {rule}\nINFO timeout_turn {time}\nBOARD\n", game["size"]);
    let moves = Vec::from_iter(list(&game["moves"]));
    for (ply, point) in moves.iter().enumerate().filter(|it| *it.1 != "pass") {
        let (column, row) = point.split_at_checked(1).context("no point")?;
        let (x, y) =
            (column.as_bytes()[0].saturating_sub(b'a'), row.parse::<u8>()?.saturating_sub(1));
        commands += &format!("{x},{y},{}\n", 1 + (moves.len() - ply) % 2);
    }
    let mut process = Command::new(engine).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) =
        process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
    writeln!(input, "{commands}DONE")?;
    let answer = BufReader::new(output).lines().map_while(Result::ok).find_map(|line| {
        let (x, y) = line.trim().split_once(',')?;
        Some((x.parse::<i8>().ok()?, y.parse::<i8>().ok()?))
    });
    process.kill().and_then(|()| process.wait())?;
    Ok(match answer.context("the engine gave no move")? {
        (x @ 0..26, y @ 0..26) => format!("{}{}", char::from(b'a' + x as u8), y + 1),
        _ => "pass".into(),
    })
}
