//! The search's limits, lines and threads.
//!
//! `cases` gives a position in all eight symmetries, from the engine's stones and then its
//! opponent's. `assert_plays` accepts any of the points that it is given. `analyse` searches
//! `NODES` nodes with a new engine.

use std::collections::HashSet;
use std::time::Duration;

use gomoku_rules::testing::{any_game, seeded, state};
use proptest::prelude::*;

use super::*;
use crate::engine::PONDER_GUESS_NODES;
use crate::{ClockReading, Score};

fn middle_game() -> State {
    state(Rule::Freestyle, "c4 e5 d7 f4 g6")
}

fn to_depth(depth: usize) -> SearchRequest {
    SearchRequest::new(Limits { depth: Some(depth), ..Limits::default() })
}

#[test]
fn a_node_limit_is_kept_and_gives_the_same_answer_each_time() {
    let first = analyse(&middle_game());
    let second = analyse(&middle_game());
    assert_eq!(first.lines, second.lines);
    assert_eq!(first.nodes, second.nodes);
    assert!((NODES..NODES + 200).contains(&first.nodes), "{}", first.nodes);
}

#[test]
fn a_depth_limit_is_kept() {
    assert_eq!(search(&middle_game(), &to_depth(3)).depth, 3);
}

#[test]
fn several_lines_start_differently_and_come_best_first() {
    for nodes in (500..5000).step_by(500) {
        let request = SearchRequest { lines: 4, ..SearchRequest::new(Limits::nodes(nodes)) };
        let lines = search(&middle_game(), &request).lines;
        let first_moves: HashSet<_> = lines.iter().map(|line| line.moves[0]).collect();
        assert_eq!(first_moves.len(), 4);
        assert!(lines.is_sorted_by(|a, b| a.score.expectation() >= b.score.expectation()));
    }
}

#[test]
fn a_stop_ends_every_thread_and_leaves_a_move() {
    let request = SearchRequest { threads: 3, ..SearchRequest::new(Limits::default()) };
    let stop = Stop::default();
    let result = Engine::new(0).analyse(&middle_game(), &request, &stop, |_| stop.raise());
    assert!(middle_game().check(result.best_move().unwrap()).is_ok());
}

#[test]
fn it_takes_the_shortest_win() {
    // The four-three at h8 wins too, but two plies later.
    for case in cases(ANYONE, "e8 f8 g8 h9 h10 k3 l3 m3", "d8 a1 a15 o15") {
        case.assert_plays("j3 n3");
    }
}

#[test]
fn it_resists_longest() {
    // Their two open threes win anyway, but a four of our own puts that off.
    for case in cases(FREESTYLE, "a1 a2 a3", "h8 i8 j8 h12 i12 j12") {
        case.assert_plays("a4 a5");
        assert_eq!(analyse(&case.state).score(), Some(Score::LossIn(6)));
    }
}

#[test]
fn it_plays_a_nearly_full_board_out_to_the_draw() {
    for rule in Rule::ALL {
        // Pairs in alternating rows make no five.
        let mut board = Board::new(Size::MIN);
        for point in Size::MIN.points().filter(|point| point.row() != 4 || point.column() > 5) {
            board.set(point, Some(Colour::BOTH[(point.column() / 2 + point.row()) % 2]));
        }
        let mut state = State::set_up(rule, board, Colour::Black);
        while let Some(best) = analyse(&state).best_move() {
            state = after(&state, best);
        }
        assert!(state.board().is_full());
        assert_eq!(state.outcome().unwrap().winner(), None);
    }
}

#[test]
fn pondering_saves_the_next_search_most_of_its_work() {
    const LARGE_TABLE_BYTES: usize = 1 << 20;
    let stop = Stop::default();
    let state = middle_game();
    let guess = SearchRequest::new(Limits::nodes(PONDER_GUESS_NODES));
    let reply = Engine::new(LARGE_TABLE_BYTES).analyse(&state, &guess, &stop, |_| {});
    let expected = after(&state, reply.best_move().unwrap());

    let request = to_depth(9);
    let mut engine = Engine::new(LARGE_TABLE_BYTES);
    engine.ponder(&state, &request, &stop);
    let nodes = engine.analyse(&expected, &request, &stop, |_| {}).nodes;
    assert!(2 * nodes < search(&expected, &request).nodes, "{nodes}");
}

#[test]
fn a_five_that_is_left_out_lends_its_score_to_no_other_move() {
    // Both sides have four. Black may not make its five at a5, so White's five comes first.
    let state = state(Rule::Freestyle, "a1 h8 a2 h9 a3 h10 a4 h11");
    let request = SearchRequest::new(Limits::nodes(NODES)).leaving_out(parse_moves("a5").unwrap());
    assert_eq!(search(&state, &request).score(), Some(Score::LossIn(2)));
}

#[test]
fn a_request_and_its_result_survive_serialisation() {
    let clock = ClockReading { left: Duration::from_secs(600), increment: Duration::from_secs(2) };
    let limits = Limits { clock: Some(clock), ..Limits::nodes(NODES) };
    let request = SearchRequest::new(limits).leaving_out(parse_moves("a1 h8 v22").unwrap());
    let json = serde_json::to_string(&request).unwrap();
    assert_eq!(serde_json::from_str::<SearchRequest>(&json).unwrap(), request);

    let result = search(&middle_game(), &request);
    let json = serde_json::to_string(&result).unwrap();
    assert_eq!(serde_json::from_str::<SearchResult>(&json).unwrap(), result);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_move_of_every_line_is_legal(mut game in any_game()) {
        // The last move may have ended the game.
        game.undo();
        let request = SearchRequest { lines: 2, ..SearchRequest::new(Limits::nodes(NODES)) };
        for line in search(game.state(), &request).lines {
            let mut state = game.state().clone();
            for point in line.moves {
                prop_assert_eq!(state.apply(Action::Place(point)), Ok(()));
            }
        }
    }
}
