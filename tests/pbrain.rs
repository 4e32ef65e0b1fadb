//! `pbrain-gomoku`, as a *manager* meets it, which is a program that runs engines by the Piskvork
//! protocol. The commands that start with `YX` are those of the manager Yixin-Board.
//!
//! The tests write several lines as one string, with `;` between them. A point is `x,y` from the
//! top left. In a list of stones, a third number says whose it is: 1 the engine's, and 2 its
//! opponent's. `-1,-1` is a pass. `INFO rule` is 0 for freestyle, 1 for standard, and 4 or 5 for
//! Renju, which managers write in both ways. `INFO max_node 0` lifts the limit on a search. `INFO`
//! gets no reply, so a test that needs one adds `ABOUT` or `RESTART`.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

const PBRAIN: &str = env!("CARGO_BIN_EXE_pbrain-gomoku");

struct Pbrain {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

/// A reply, and the `MESSAGE` lines that came before it.
struct Response {
    messages: Vec<String>,
    reply: String,
}

impl Pbrain {
    /// Starts the engine on a 15x15 game with short searches.
    fn start() -> Self {
        Self::start_with(Command::new(PBRAIN))
    }

    fn start_with(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut engine = Self { child, output };
        assert_eq!(engine.ask("INFO timeout_turn 9999999;INFO max_node 1000;START 15"), "OK");
        engine
    }

    /// Sends `lines`, and reads up to the first reply.
    fn exchange(&mut self, lines: &str) -> Response {
        let mut input = self.child.stdin.as_ref().unwrap();
        writeln!(input, "{}", lines.replace(';', "\r\n")).unwrap();
        let mut messages = Vec::new();
        loop {
            let line = self.output.next().expect("the engine is alive").unwrap();
            if !line.starts_with("MESSAGE") {
                return Response { messages, reply: line };
            }
            messages.push(line);
        }
    }

    /// Sends `lines`, and returns the first reply without the messages before it.
    fn ask(&mut self, lines: &str) -> String {
        self.exchange(lines).reply
    }

    /// The next reply to lines that have already been sent. The engine ignores the blank line that
    /// this sends.
    fn next_reply(&mut self) -> String {
        self.ask("")
    }

    #[track_caller]
    fn assert_moves_after(&mut self, lines: &str) {
        let reply = self.ask(lines);
        assert!(is_point(&reply), "{lines}: {reply}");
    }
}

impl Drop for Pbrain {
    fn drop(&mut self) {
        self.child.stdin = None;
        assert!(self.child.wait().unwrap().success(), "it exits when its input closes");
    }
}

fn is_point(text: &str) -> bool {
    text.split_once(',').is_some_and(|(x, y)| x.parse::<u8>().is_ok() && y.parse::<u8>().is_ok())
}

/// What follows `prefix`, in each message that starts with it.
fn after_prefix<'a>(messages: &'a [String], prefix: &str) -> Vec<&'a str> {
    messages.iter().filter_map(|message| message.strip_prefix(prefix)).collect()
}

#[test]
fn it_plays_takes_back_and_restarts() {
    let mut engine = Pbrain::start();
    assert!(engine.ask("ABOUT").starts_with(r#"name="Gomoku""#));
    assert_eq!(engine.ask("BEGIN"), "7,7");
    let reply = engine.ask("TURN 8,8");
    assert!(is_point(&reply));
    assert_eq!(engine.ask(&format!("TAKEBACK {reply}")), "OK");
    assert_eq!(engine.ask("RESTART"), "OK");
    // The opponent has four in the top row, which must be blocked.
    assert_eq!(engine.ask("BOARD;0,0,2;9,9,1;1,0,2;9,3,1;2,0,2;3,9,1;3,0,2;DONE"), "4,0");
}

#[test]
fn a_wrong_line_is_refused_and_changes_nothing() {
    let mut engine = Pbrain::start();
    assert_eq!(engine.ask("BEGIN"), "7,7");
    let wrong = [
        // The board is too small, too large, or not square.
        "START 3",
        "START 99999999999999999999",
        "RECTSTART 15,20",
        // The point is taken, off the board, or no point at all.
        "TURN 7,7",
        "TURN 15,0",
        "TURN -1,x",
        // There is no stone to take back.
        "TAKEBACK 1,1",
        // Two stones are on one point.
        "BOARD;1,1,1;1,1,2;DONE",
        // No step of Swap2 has a single stone.
        "SWAP2BOARD;1,1;DONE",
        // No list is open.
        "DONE",
        // The setting is no number, or no rule.
        "INFO max_node many;TURN 1,1",
        "INFO rule 64;TURN 1,1",
    ];
    for lines in wrong {
        let reply = engine.ask(lines);
        assert!(reply.starts_with("ERROR "), "{lines}: {reply}");
    }
    assert!(engine.ask("\u{0}五子棋").starts_with("UNKNOWN "));

    // The game is as it was: 1,1 is free, and the first stone is still there.
    engine.assert_moves_after("INFO rule 0;TURN 1,1");
    assert_eq!(engine.ask("TAKEBACK 7,7"), "OK");
}

#[test]
fn it_opens_and_answers_swap2() {
    let mut engine = Pbrain::start();
    let opening = engine.ask("SWAP2BOARD;DONE");
    assert_eq!(opening.split(' ').filter(|stone| is_point(stone)).count(), 3);
    assert_eq!(engine.ask("RESTART"), "OK");
    // The engine takes the colour whose stones are in the centre: Black by `SWAP`, or White by
    // playing a move.
    assert_eq!(engine.ask("SWAP2BOARD;7,7;0,0;8,7;DONE"), "SWAP");
    assert_eq!(engine.ask("RESTART"), "OK");
    engine.assert_moves_after("SWAP2BOARD;0,0;7,7;14,14;DONE");
}

#[test]
fn it_shows_yixin_board_the_fouls_and_several_lines_and_stops_when_told() {
    let mut engine = Pbrain::start();
    // The engine has Black, and a stone on each side of 7,7 along both its row and its column.
    let double_three = "YXBOARD;6,7,1;0,0,2;8,7,1;0,2,2;7,6,1;0,4,2;7,8,1;14,14,2;DONE";
    // `FORBID` writes each point as four digits, so 7,7 is 0707.
    assert_eq!(engine.ask(&format!("INFO rule 4;{double_three};YXSHOWFORBID")), "FORBID 0707.");

    // It gives three variations, and does not play the foul.
    let Response { messages, reply } = engine.exchange("YXNBEST 3");
    assert!(is_point(&reply));
    assert_ne!(reply, "7,7");
    assert_eq!(after_prefix(&messages, "MESSAGE line").len(), 3);

    // A search with no limit ends with a move when it is stopped.
    let endless = "INFO max_node 0;INFO thread_num 2;INFO hash_size 1024;BOARD;2,2,2;DONE";
    engine.assert_moves_after(&format!("{endless};YXSTOP"));
}

#[test]
fn a_new_game_is_played_as_by_a_new_engine() {
    let position = "BOARD;2,11,2;4,10,1;3,8,2;DONE";
    let mut used = Pbrain::start();
    for (rule, size) in [(4, 15), (1, 20), (0, 15)] {
        assert_eq!(used.ask(&format!("START {size}")), "OK");
        used.assert_moves_after(&format!("INFO rule {rule};{position}"));
    }
    assert_eq!(used.ask("RESTART"), "OK");

    let from_used = used.exchange(position);
    let from_new = Pbrain::start().exchange(position);
    assert_eq!(from_used.reply, from_new.reply);
    let up_to_the_time = |response: &Response| {
        let (depth_score_and_nodes, _) = response.messages[0].split_once(" ms ").unwrap();
        depth_score_and_nodes.to_owned()
    };
    assert_eq!(up_to_the_time(&from_used), up_to_the_time(&from_new));
}

#[test]
fn under_renju_whoever_moves_first_has_black_even_if_that_move_is_a_pass() {
    // Only as White can the engine win at 5,7, with a row of six.
    let engines_stones = "2,7,1;3,7,1;4,7,1;6,7,1;7,7,1";
    let mut engine = Pbrain::start();
    assert_eq!(engine.ask(&format!("INFO rule 5;BOARD;0,0,2;{engines_stones};DONE")), "5,7");
    assert_eq!(engine.ask("RESTART"), "OK");
    assert_eq!(engine.ask(&format!("BOARD;-1,-1,2;{engines_stones};DONE")), "5,7");
    assert_eq!(engine.ask("RESTART"), "OK");
    engine.assert_moves_after("TURN -1,-1");
}

#[test]
fn yixin_board_gets_variations_in_its_own_coordinates() {
    let four = "BOARD;2,0,1;2,1,1;2,2,1;2,3,1;9,9,2;DONE";
    let Response { messages, reply } = Pbrain::start().exchange(&format!("YXSHOWINFO;{four}"));
    assert_eq!(reply, "2,4");
    // The point 2,4 is our c11. Yixin-Board takes the row first, so it shows that as e13.
    assert!(messages.last().unwrap().ends_with("moves e13"), "{messages:?}");
}

#[test]
fn no_move_follows_the_end() {
    let mut engine = Pbrain::start();
    assert!(engine.ask("INFO max_node 0;ABOUT;BOARD;2,2,2;DONE;END").starts_with("name="));
    assert_eq!(engine.output.by_ref().count(), 0);
}

/// Starts a game, which is answered with `OK`. In it the opponent has an open three, which only 1,5
/// and 5,5 stop.
const OPEN_THREE: &str = "START 15;YXBOARD;9,9,1;2,5,2;12,2,1;3,5,2;12,12,1;4,5,2;DONE";
const DEFENCES: [&str; 2] = ["1,5", "5,5"];

#[test]
fn blocked_points_outlast_a_start_until_they_are_freed() {
    let mut engine = Pbrain::start();
    let mut move_after = |lines: &str| {
        assert_eq!(engine.ask(&format!("{lines};{OPEN_THREE};YXNBEST 1")), "OK");
        engine.next_reply()
    };
    // `YXBLOCK` bars points to the engine. First 5,5 is barred, then only 1,5, then both, then
    // none.
    assert_eq!(move_after("YXBLOCK;5,5;DONE"), "1,5");
    assert_eq!(move_after("YXBLOCK;1,5;DONE;YXBLOCKUNDO;5,5;DONE"), "5,5");
    assert!(!DEFENCES.contains(&move_after("YXBLOCK;5,5;DONE").as_str()));
    assert!(DEFENCES.contains(&move_after("YXBLOCKRESET").as_str()));
}

#[test]
fn a_search_for_defences_marks_each_losing_point_once_and_shows_the_best_move_as_it_goes() {
    let mut engine = Pbrain::start();
    assert_eq!(engine.ask(&format!("YXSHOWINFO;INFO max_node 9000;{OPEN_THREE}")), "OK");
    let Response { messages, reply } = engine.exchange("YXSEARCHDEFEND");

    let losing = after_prefix(&messages, "MESSAGE REALTIME LOSE ");
    let free_points = 15 * 15 - 6;
    assert_eq!(losing.len(), free_points - DEFENCES.len());
    assert!(DEFENCES.iter().all(|defence| !losing.contains(defence)));

    let best_so_far = after_prefix(&messages, "MESSAGE REALTIME BEST ");
    assert!(best_so_far.len() > 2, "{best_so_far:?}");
    assert_eq!(best_so_far.last(), Some(&reply.as_str()));
}

#[test]
fn it_balances_a_position_towards_a_score() {
    let mut engine = Pbrain::start();
    let position = "INFO max_node 9000;YXBOARD;7,7,1;7,6,2;DONE";
    for wanted in [0, 300] {
        let messages = engine.exchange(&format!("{position};YXBALANCEONE {wanted}")).messages;
        let mut from_score = messages[0].split(' ').skip_while(|&word| word != "score");
        let score: i32 = from_score.nth(1).unwrap().parse().unwrap();
        assert!(score.abs_diff(wanted) < 100, "{messages:?}");
    }
}

#[test]
fn it_takes_each_step_of_yixin_boards_swap2() {
    let mut engine = Pbrain::start();
    // A step is answered only with messages, so `ABOUT` marks their end.
    let mut messages_after = |lines: &str| engine.exchange(&format!("{lines};ABOUT")).messages;

    let opening = messages_after("YXSWAP2STEP1");
    let moves: Vec<_> = opening.iter().map(|message| message.split(' ').nth(2).unwrap()).collect();
    assert_eq!(moves, ["MOVE1", "MOVE2", "MOVE3"]);
    // The engine wants the colour whose stones are in the centre. Step 2 follows three stones, and
    // step 3 five.
    for (stones, step, answer) in [
        ("7,7,2;0,0,1;8,7,2", 2, "SWAP1 YES"),
        ("0,0,2;7,7,1;14,14,2", 2, "SWAP1 NO"),
        ("7,7,2;0,0,1;8,7,2;14,0,1;8,8,2", 3, "SWAP2 YES"),
        ("0,0,2;7,7,1;14,14,2;8,7,1;0,14,2", 3, "SWAP2 NO"),
    ] {
        let messages = messages_after(&format!("YXBOARD;{stones};DONE;YXSWAP2STEP{step}"));
        assert_eq!(messages, [format!("MESSAGE SWAP2 {answer}")]);
    }
    // Five stones are too many for step 2.
    assert!(engine.ask("YXSWAP2STEP2").starts_with("ERROR "));
}

#[test]
fn pondering_gives_way_to_any_command() {
    let mut engine = Pbrain::start();
    // With the limit lifted, the engine would ponder for ever if a command did not stop it.
    engine.assert_moves_after("INFO pondering 1;BOARD;2,2,2;DONE");
    assert!(engine.ask("INFO max_node 0;ABOUT").starts_with("name="));
    engine.assert_moves_after("INFO max_node 1000;TURN 14,14");
    assert!(engine.ask("INFO max_node 0;ABOUT").starts_with("name="));
}

#[test]
fn yixin_boards_database_queries_pass_quietly_and_an_unsupported_command_of_several_lines_gets_one_answer()
 {
    let mut engine = Pbrain::start();
    assert_eq!(engine.ask("yxquerydatabaseall;7,7;8,8;done;RESTART"), "OK");
    for command in ["yxdeletedatabaseall wl;7,7;8,8;done", "yxsetdatabase;my games.db"] {
        assert!(engine.ask(command).starts_with("UNKNOWN"));
        assert_eq!(engine.ask("RESTART"), "OK");
    }
}

/// Asks for a step of Soosyrv-8, and returns its messages without their common start. Step 1 opens,
/// 2 and 4 ask whether to swap, 3 asks for the fourth stone and a number of fifth moves, 5 offers
/// those, and 6 picks one. The protocol spells the rule "Soosorv".
fn soosyrv_step(engine: &mut Pbrain, step_and_stones: &str) -> Vec<String> {
    let response = engine.exchange(&format!("INFO rule 4;yxsoosorvstep{step_and_stones};RESTART"));
    assert_eq!(response.reply, "OK", "{step_and_stones}");
    let text = |message: &String| message.strip_prefix("MESSAGE SOOSORV ").unwrap().to_owned();
    response.messages.iter().map(text).collect()
}

/// The point of a message such as `MOVE1 7 7`, as a list has it: `7,7`.
fn point_in(message: &str) -> String {
    let words: Vec<_> = message.split(' ').collect();
    format!("{},{}", words[1], words[2])
}

#[test]
fn it_takes_every_step_of_soosyrv() {
    let mut engine = Pbrain::start();
    let opening = soosyrv_step(&mut engine, "1");
    assert_eq!(opening[0], "MOVE1 7 7");
    assert!(opening[2].starts_with("MOVE3 "), "{opening:?}");
    let three: Vec<_> = opening.iter().map(|message| point_in(message)).collect();
    let three = three.join(";");

    // It answers its own three stones with a choice.
    let choice = soosyrv_step(&mut engine, &format!("2;{three};done"));
    assert!(matches!(choice[0].as_str(), "SWAP1 YES" | "SWAP1 NO"));

    // The message has its name, the two coordinates and the number of fifth moves.
    let fourth = soosyrv_step(&mut engine, &format!("3;{three};done")).remove(0);
    assert!(fourth.starts_with("MOVE4 "), "{fourth}");
    assert_eq!(fourth.split(' ').count(), 4, "{fourth}");
    let four = format!("{three};{}", point_in(&fourth));

    // Asked for three fifth moves, it sends them between two other messages.
    let offering = soosyrv_step(&mut engine, &format!("5 3;{four};done"));
    assert_eq!(offering.len(), 5);
    assert_eq!(offering[0], "MOVE5 REFRESH");
    assert_eq!(offering[4], "MOVE5 DONE");
    let offers: Vec<_> = offering[1..4].iter().map(|message| point_in(message)).collect();

    // It picks one of those.
    let picked =
        soosyrv_step(&mut engine, &format!("6;{four};{};done", offers.join(";"))).remove(0);
    assert!(picked.starts_with("MOVE5C "), "{picked}");
    assert!(offers.contains(&point_in(&picked)), "{picked}");

    // Step 4 comes with the number of fifth moves, which is 1. White's fourth is in a corner, so
    // Black declines the second swap.
    assert_eq!(soosyrv_step(&mut engine, "4 1;7,7;7,6;8,6;0,0;done"), ["SWAP2 NO"]);
    // These stones are too far apart to open a game.
    assert!(engine.ask("yxsoosorvstep2;7,7;0,0;1,1;done").starts_with("ERROR these 3 stones"));
}

#[cfg(target_os = "linux")]
#[test]
fn more_threads_than_its_memory_allows_are_not_started() {
    let mut command = Command::new("sh");
    // The process may have 512 MiB of memory.
    command.args(["-c", "ulimit -v 524288; exec \"$0\"", PBRAIN]);
    let mut engine = Pbrain::start_with(command);
    engine.assert_moves_after("INFO thread_num 256;TURN 7,7");
    engine.assert_moves_after("INFO hash_size 500000;TURN 0,0");
}
