//! `pbrain-gomoku`, as a manager meets it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

struct Brain {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Brain {
    /// A 15x15 game with short searches.
    fn start() -> Self {
        Self::run(Command::new(env!("CARGO_BIN_EXE_pbrain-gomoku")))
    }

    fn run(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut brain = Self { child, output };
        assert_eq!(brain.ask("INFO timeout_turn 9999999;INFO max_node 1000;START 15"), "OK");
        brain
    }

    /// Sends lines, which have `;` between them, and returns the messages and the reply.
    fn converse(&mut self, lines: &str) -> (Vec<String>, String) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{}", lines.replace(';', "\r\n")).unwrap();
        let mut messages = Vec::new();
        loop {
            match self.output.next().expect("the engine is alive").unwrap() {
                message if message.starts_with("MESSAGE") => messages.push(message),
                reply => return (messages, reply),
            }
        }
    }

    fn ask(&mut self, lines: &str) -> String {
        self.converse(lines).1
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        assert!(self.child.wait().unwrap().success(), "it exits when its input closes");
    }
}

fn is_point(text: &str) -> bool {
    text.split_once(',').is_some_and(|(x, y)| x.parse::<u8>().is_ok() && y.parse::<u8>().is_ok())
}

#[test]
fn it_plays_takes_back_and_restarts() {
    let mut brain = Brain::start();
    assert!(brain.ask("ABOUT").starts_with(r#"name="Gomoku""#));
    assert_eq!(brain.ask("BEGIN"), "7,7");
    let reply = brain.ask("TURN 8,8");
    assert!(is_point(&reply));
    assert_eq!(brain.ask(&format!("TAKEBACK {reply}")), "OK");
    assert_eq!(brain.ask("RESTART"), "OK");
    assert_eq!(brain.ask("BOARD;0,0,2;9,9,1;1,0,2;9,3,1;2,0,2;3,9,1;3,0,2;DONE"), "4,0");
}

#[test]
fn a_wrong_line_is_refused_and_changes_nothing() {
    let mut brain = Brain::start();
    assert_eq!(brain.ask("BEGIN"), "7,7");
    let wrong = [
        "START 3",
        "START 99999999999999999999",
        "RECTSTART 15,20",
        "TURN 7,7",
        "TURN 15,0",
        "TURN -1,x",
        "TAKEBACK 1,1",
        "BOARD;1,1,1;1,1,2;DONE",
        "SWAP2BOARD;1,1;DONE",
        "DONE",
        "INFO max_node many;TURN 1,1",
        "INFO rule 64;TURN 1,1",
    ];
    for lines in wrong {
        let reply = brain.ask(lines);
        assert!(reply.starts_with("ERROR "), "{lines}: {reply}");
    }
    assert!(brain.ask("\u{0}五子棋").starts_with("UNKNOWN "));
    assert!(is_point(&brain.ask("INFO rule 0;TURN 1,1")));
    assert_eq!(brain.ask("TAKEBACK 7,7"), "OK");
}

#[test]
fn it_opens_and_answers_swap2() {
    let mut brain = Brain::start();
    let opening = brain.ask("SWAP2BOARD;DONE");
    assert_eq!(opening.split(' ').filter(|stone| is_point(stone)).count(), 3);
    assert_eq!(brain.ask("RESTART"), "OK");
    assert_eq!(brain.ask("SWAP2BOARD;7,7;0,0;8,7;DONE"), "SWAP");
    assert_eq!(brain.ask("RESTART"), "OK");
    assert!(is_point(&brain.ask("SWAP2BOARD;0,0;7,7;14,14;DONE")));
}

#[test]
fn it_shows_yixin_board_the_fouls_and_several_lines_and_stops_when_told() {
    let mut brain = Brain::start();
    let cross = "YXBOARD;6,7,1;0,0,2;8,7,1;0,2,2;7,6,1;0,4,2;7,8,1;14,14,2;DONE";
    assert_eq!(brain.ask(&format!("INFO rule 4;{cross};YXSHOWFORBID")), "FORBID 0707.");
    let (messages, reply) = brain.converse("YXNBEST 3");
    assert!(is_point(&reply) && reply != "7,7");
    assert_eq!(messages.iter().filter(|line| line.starts_with("MESSAGE line")).count(), 3);
    let endless = "INFO max_node 0;INFO thread_num 2;INFO hash_size 1024;BOARD;2,2,2;DONE";
    assert!(is_point(&brain.ask(&format!("{endless};YXSTOP"))));
}

#[test]
fn a_new_game_is_played_as_by_a_new_engine() {
    let game = "INFO rule 0;BOARD;2,11,2;4,10,1;3,8,2;DONE";
    let thoughts = |brain: &mut Brain| {
        let (messages, reply) = brain.converse(game);
        (messages[0].split(" ms ").next().unwrap().to_owned(), reply)
    };
    let mut used = Brain::start();
    for (rule, size) in [(4, 15), (1, 20), (0, 15)] {
        assert_eq!(used.ask(&format!("START {size}")), "OK");
        assert!(is_point(&used.ask(&game.replace("rule 0", &format!("rule {rule}")))));
    }
    assert_eq!(used.ask("RESTART"), "OK");
    assert_eq!(thoughts(&mut used), thoughts(&mut Brain::start()));
}

#[test]
fn under_renju_the_first_stone_is_blacks_whoever_has_passed() {
    // The engine is White, and wins with a row of six.
    let white = "2,7,1;3,7,1;4,7,1;6,7,1;7,7,1";
    let mut brain = Brain::start();
    assert_eq!(brain.ask(&format!("INFO rule 5;BOARD;0,0,2;{white};DONE")), "5,7");
    assert_eq!(brain.ask(&format!("RESTART;BOARD;-1,-1,2;{white};DONE")), "OK");
    assert_eq!(brain.ask(""), "5,7");
    assert_eq!(brain.ask("RESTART"), "OK");
    assert!(is_point(&brain.ask("TURN -1,-1")));
}

#[test]
fn yixin_board_gets_lines_in_its_own_coordinates() {
    let row = "BOARD;2,0,1;2,1,1;2,2,1;2,3,1;9,9,2;DONE";
    let (messages, reply) = Brain::start().converse(&format!("YXSHOWINFO;{row}"));
    assert!(reply == "2,4" && messages.last().unwrap().ends_with("moves e13"), "{messages:?}");
}

#[test]
fn no_move_follows_the_end() {
    let mut brain = Brain::start();
    assert_eq!(
        brain.ask("INFO max_node 0;ABOUT;BOARD;2,2,2;DONE;END").split('=').next(),
        Some("name")
    );
    assert_eq!(brain.output.by_ref().count(), 0);
}

/// White has an open three on the sixth row, from the third column to the fifth.
const OPEN_THREE: &str = "START 15;YXBOARD;9,9,1;2,5,2;12,2,1;3,5,2;12,12,1;4,5,2;DONE";

#[test]
fn blocked_points_outlast_a_start_until_they_are_freed() {
    let mut brain = Brain::start();
    let mut defence = |before: &str| {
        assert_eq!(brain.ask(&format!("{before};{OPEN_THREE};YXNBEST 1")), "OK");
        brain.ask("")
    };
    assert_eq!(defence("YXBLOCK;5,5;DONE"), "1,5");
    assert_eq!(defence("YXBLOCK;1,5;DONE;YXBLOCKUNDO;5,5;DONE"), "5,5");
    assert!(!["1,5", "5,5"].contains(&&*defence("YXBLOCK;5,5;DONE")));
    assert!(["1,5", "5,5"].contains(&&*defence("YXBLOCKRESET")));
}

#[test]
fn a_scan_marks_each_losing_point_once_and_shows_the_best_move_as_it_goes() {
    let mut brain = Brain::start();
    assert_eq!(brain.ask(&format!("YXSHOWINFO;INFO max_node 9000;{OPEN_THREE}")), "OK");
    let (messages, reply) = brain.converse("YXSEARCHDEFEND");
    let told = |kind| Vec::from_iter(messages.iter().filter_map(|it| it.strip_prefix(kind)));
    let (lost, best) = (told("MESSAGE REALTIME LOSE "), told("MESSAGE REALTIME BEST "));
    assert!(lost.len() == 225 - 6 - 2 && !lost.contains(&"1,5") && !lost.contains(&"5,5"));
    assert!(best.len() > 2 && best.last() == Some(&&*reply), "{best:?}");
}

#[test]
fn it_balances_a_position_towards_a_score() {
    let mut brain = Brain::start();
    for wanted in [0, 300] {
        let stones = "INFO max_node 9000;YXBOARD;7,7,1;7,6,2;DONE";
        let (messages, _) = brain.converse(&format!("{stones};YXBALANCEONE {wanted}"));
        let score: i32 = messages[0].split(' ').nth(6).unwrap().parse().unwrap();
        assert!(score.abs_diff(wanted) < 100, "{messages:?}");
    }
}

#[test]
fn it_takes_each_step_of_yixin_boards_swap2() {
    let mut brain = Brain::start();
    let mut step = |lines: &str| brain.converse(&format!("{lines};ABOUT")).0;
    let opening = step("YXSWAP2STEP1");
    let numbers = Vec::from_iter(opening.iter().map(|it| it.split(' ').nth(2).unwrap()));
    assert_eq!(numbers, ["MOVE1", "MOVE2", "MOVE3"]);
    for (stones, number, answer) in [
        ("7,7,2;0,0,1;8,7,2", 2, "SWAP1 YES"),
        ("0,0,2;7,7,1;14,14,2", 2, "SWAP1 NO"),
        ("7,7,2;0,0,1;8,7,2;14,0,1;8,8,2", 3, "SWAP2 YES"),
        ("0,0,2;7,7,1;14,14,2;8,7,1;0,14,2", 3, "SWAP2 NO"),
    ] {
        let told = step(&format!("YXBOARD;{stones};DONE;YXSWAP2STEP{number}"));
        assert_eq!(told, [format!("MESSAGE SWAP2 {answer}")]);
    }
    assert!(brain.ask("YXSWAP2STEP2").starts_with("ERROR "));
}

#[test]
fn pondering_gives_way_to_any_command() {
    let mut brain = Brain::start();
    assert!(is_point(&brain.ask("INFO pondering 1;BOARD;2,2,2;DONE")));
    assert!(brain.ask("INFO max_node 0;ABOUT").starts_with("name="));
    assert!(is_point(&brain.ask("INFO max_node 1000;TURN 14,14")));
    assert!(brain.ask("INFO max_node 0;ABOUT").starts_with("name="));
}

#[test]
fn yixin_boards_database_queries_pass_quietly_and_its_other_lists_get_one_answer() {
    let mut brain = Brain::start();
    assert_eq!(brain.ask("yxquerydatabaseall;7,7;8,8;done;RESTART"), "OK");
    for command in ["yxdeletedatabaseall wl;7,7;8,8;done", "yxsetdatabase;my games.db"] {
        assert!(brain.ask(command).starts_with("UNKNOWN"));
        assert_eq!(brain.ask("RESTART"), "OK");
    }
}

#[test]
fn it_takes_every_step_of_soosyrv() {
    let mut brain = Brain::start();
    let mut step = |lines: &str| {
        let (messages, reply) =
            brain.converse(&format!("INFO rule 4;yxsoosorvstep{lines};RESTART"));
        assert_eq!(reply, "OK", "{lines}");
        let words = messages.iter().map(|it| it.strip_prefix("MESSAGE SOOSORV ").unwrap());
        words.map(String::from).collect::<Vec<_>>()
    };
    let point = |message: &String| message.split(' ').skip(1).take(2).collect::<Vec<_>>().join(",");
    let opening = step("1");
    assert!(opening[0] == "MOVE1 7 7" && opening[2].starts_with("MOVE3 "), "{opening:?}");
    let three = opening.iter().map(point).collect::<Vec<_>>().join(";");
    assert!(matches!(&*step(&format!("2;{three};done"))[0], "SWAP1 YES" | "SWAP1 NO"));
    let fourth = step(&format!("3;{three};done")).remove(0);
    assert!(fourth.starts_with("MOVE4 ") && fourth.split(' ').count() == 4, "{fourth}");
    let four = format!("{three};{}", point(&fourth));
    let offers = step(&format!("5 3;{four};done"));
    assert_eq!((offers.len(), &*offers[0], &*offers[4]), (5, "MOVE5 REFRESH", "MOVE5 DONE"));
    let offers: Vec<_> = offers[1..4].iter().map(point).collect();
    let picked = step(&format!("6;{four};{};done", offers.join(";"))).remove(0);
    assert!(picked.starts_with("MOVE5C ") && offers.contains(&point(&picked)), "{picked}");
    // White's fourth is in a corner, so Black keeps its colour.
    assert_eq!(step("4 1;7,7;7,6;8,6;0,0;done"), ["SWAP2 NO"]);
    assert!(brain.ask("yxsoosorvstep2;7,7;0,0;1,1;done").starts_with("ERROR these 3 stones"));
}

#[cfg(target_os = "linux")]
#[test]
fn more_threads_than_its_memory_allows_are_not_started() {
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -v 524288; exec \"$0\"", env!("CARGO_BIN_EXE_pbrain-gomoku")]);
    let mut brain = Brain::run(command);
    assert!(is_point(&brain.ask("INFO thread_num 256;TURN 7,7")));
    assert!(is_point(&brain.ask("INFO hash_size 500000;TURN 0,0")));
}
