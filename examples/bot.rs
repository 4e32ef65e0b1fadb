//! Seats a Piskvork engine in an online game. It uses only what `docs/protocol.md` describes.
//!
//!     cargo run --example bot -- ./pbrain-gomoku http://127.0.0.1:5155/       # opens a challenge
//!     cargo run --example bot -- ./pbrain-gomoku http://127.0.0.1:5155/#GAME  # joins a game

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::stream::MaybeTlsStream;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

/// The longest that the engine may think.
const MOST_MILLISECONDS_A_MOVE: u64 = 2000;
/// With a clock, the bot thinks as if it had this many moves still to make.
const MOVES_TO_PLAN_FOR: u64 = 20;

/// The fields of a `game` message that the bot needs.
#[derive(Deserialize)]
struct Game {
    id: String,
    rule: String,
    size: u32,
    /// The stones and passes so far, Black's first.
    moves: Vec<String>,
    /// A counter that grows whenever the position changes. A move quotes it to say which position
    /// it answers.
    turn: u32,
    /// The bot's own seat as an index into `players`, or `None` if it only watches.
    seat: Option<usize>,
    /// The seat that must act, or `None` before the game has begun and after its end.
    actor: Option<usize>,
    players: Vec<Option<Player>>,
    /// The legal points, where an opening rule narrows them.
    points: Option<Vec<String>>,
    /// The legal steps that are not points, such as `pass` or an opening's choice of colour.
    choices: Vec<String>,
    /// How the game has ended, once it has.
    ending: Option<String>,
    result: Option<String>,
}

#[derive(Deserialize)]
struct Player {
    /// The milliseconds on the player's clock, if the game has one.
    time_left: Option<u64>,
}

struct Connection {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
}

impl Connection {
    fn open(host: &str) -> Result<Self> {
        let url = format!("{}/ws", host.trim_end_matches('/').replacen("http", "ws", 1));
        let (socket, _response) = tungstenite::connect(url)?;
        Ok(Self { socket })
    }

    fn send(&mut self, message: Value) -> Result<()> {
        Ok(self.socket.send(Message::text(message.to_string()))?)
    }

    /// Waits for the next message of this type, and skips all others but errors.
    fn receive(&mut self, wanted_type: &str) -> Result<Value> {
        loop {
            let Message::Text(text) = self.socket.read()? else { continue };
            let message: Value = serde_json::from_str(&text)?;
            // The host's text is printed as JSON, which escapes codes that could steer the
            // terminal.
            ensure!(message["type"] != "error", "the host refused: {}", message["message"]);
            if message["type"] == wanted_type {
                return Ok(message);
            }
        }
    }
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [engine, link] = arguments.as_slice() else { bail!("usage: bot ENGINE LINK") };
    let (host, game_id) = link.split_once('#').unwrap_or((link, ""));

    let mut connection = Connection::open(host)?;
    connection.send(json!({"type": "hello", "version": 1, "name": "Bot"}))?;
    connection.receive("welcome")?;
    if game_id.is_empty() {
        connection.send(json!({"type": "create", "public": true}))?;
    } else {
        connection.send(json!({"type": "join", "game": game_id}))?;
    }
    play(&mut connection, engine)
}

/// Answers each position in which the bot must act, until the game ends.
fn play(connection: &mut Connection, engine: &str) -> Result<()> {
    // The host sends the same position again when, say, the opponent offers a draw. The bot must
    // answer it only once.
    let mut last_turn_played = None;
    loop {
        let game: Game = serde_json::from_value(connection.receive("game")?)?;
        if let Some(ending) = &game.ending {
            println!(
                "The game has ended: {}, with the result {}.",
                json!(ending),
                json!(game.result)
            );
            return Ok(());
        }
        ensure!(game.seat.is_some(), "both seats are taken");
        if game.actor.is_none() {
            println!("Waiting in the game {}.", json!(game.id));
        } else if game.actor == game.seat && last_turn_played != Some(game.turn) {
            last_turn_played = Some(game.turn);
            connection.send(json!({
                "type": "move",
                "game": game.id,
                "ply": game.moves.len(),
                "turn": game.turn,
                "point": choose_step(engine, &game)?,
            }))?;
        }
    }
}

/// Returns the engine's move. Where an opening asks for something else, the first legal step will
/// do.
fn choose_step(engine: &str, game: &Game) -> Result<String> {
    if let Some(choice) = game.choices.iter().find(|&choice| choice != "pass") {
        return Ok(choice.clone());
    }
    let best = ask_engine(engine, game)?;
    match &game.points {
        Some(legal) if !legal.contains(&best) => legal.first().cloned().context("no legal move"),
        _ => Ok(best),
    }
}

/// Starts the engine afresh, gives it the whole board, and returns its move.
fn ask_engine(engine: &str, game: &Game) -> Result<String> {
    let commands = piskvork_commands(game)?;
    let mut process = Command::new(engine).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = process.stdin.take().context("no pipe to the engine")?;
    let output = process.stdout.take().context("no pipe from the engine")?;
    input.write_all(commands.as_bytes())?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    let best = lines.find_map(|line| read_piskvork_move(&line));
    process.kill()?;
    process.wait()?;
    best.context("the engine gave no move")
}

/// Returns the lines that start an engine, give it the board, and ask for its move.
fn piskvork_commands(game: &Game) -> Result<String> {
    let rule_number = match game.rule.as_str() {
        "freestyle" => 0,
        "standard" => 1,
        "renju" => 4,
        "caro" => 8,
        "caro-exact" => 9,
        _ => bail!("an unknown rule"),
    };
    let mut commands = format!("START {}\nINFO rule {rule_number}\n", game.size);
    commands += &format!("INFO timeout_turn {}\nBOARD\n", thinking_time(game));
    for (ply, point) in game.moves.iter().enumerate() {
        if point == "pass" {
            continue;
        }
        // The engine's own stones are marked 1, and its opponent's 2.
        let is_own = (game.moves.len() - ply).is_multiple_of(2);
        let owner = if is_own { 1 } else { 2 };
        commands += &format!("{},{owner}\n", to_piskvork_point(point).context("no point")?);
    }
    Ok(commands + "DONE\n")
}

/// Returns the milliseconds for this move.
fn thinking_time(game: &Game) -> u64 {
    let player = game.seat.and_then(|seat| game.players.get(seat)?.as_ref());
    match player.and_then(|player| player.time_left) {
        Some(time_left) => MOST_MILLISECONDS_A_MOVE.min(time_left / MOVES_TO_PLAN_FOR),
        None => MOST_MILLISECONDS_A_MOVE,
    }
}

/// Turns a point such as `h8` into `7,7`.
fn to_piskvork_point(point: &str) -> Option<String> {
    let (letter, number) = point.split_at_checked(1)?;
    let x = letter.as_bytes()[0].checked_sub(b'a')?;
    let y = number.parse::<u8>().ok()?.checked_sub(1)?;
    Some(format!("{x},{y}"))
}

/// Turns a line such as `7,7` into `h8`. An engine passes by naming a point off the board.
fn read_piskvork_move(line: &str) -> Option<String> {
    let (x, y) = line.trim().split_once(',')?;
    let x: i8 = x.parse().ok()?;
    let y: i8 = y.parse().ok()?;
    let letters = 0..26;
    if !letters.contains(&x) || !letters.contains(&y) {
        return Some("pass".into());
    }
    Some(format!("{}{}", char::from(b'a' + x as u8), y + 1))
}
