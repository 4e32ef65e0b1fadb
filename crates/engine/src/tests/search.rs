use gomoku_rules::testing::{any_game, seeded, state};
use proptest::prelude::*;

use super::*;
use crate::Score;

fn middle_game() -> State {
    state(Rule::Freestyle, "c4 e5 d7 f4 g6")
}

#[test]
fn a_node_limit_is_kept_and_gives_the_same_answer_each_time() {
    let [first, second] = [(); 2].map(|()| analyse(&middle_game()));
    assert_eq!((&first.lines, first.nodes), (&second.lines, second.nodes));
    assert!((NODES..NODES + 200).contains(&first.nodes), "{}", first.nodes);
}

#[test]
fn a_depth_limit_is_kept() {
    let request = SearchRequest::new(Limits { depth: Some(3), ..Limits::default() });
    assert_eq!(ask(&middle_game(), &request).depth, 3);
}

#[test]
fn several_lines_start_differently_and_come_best_first() {
    for nodes in (500..5000).step_by(500) {
        let request = SearchRequest { lines: 4, ..SearchRequest::new(Limits::nodes(nodes)) };
        let lines = ask(&middle_game(), &request).lines;
        let starts: std::collections::HashSet<_> = lines.iter().map(|l| l.moves[0]).collect();
        assert_eq!(starts.len(), 4);
        assert!(lines.is_sorted_by(|a, b| a.score.expectation() >= b.score.expectation()));
    }
}

#[test]
fn a_stop_ends_every_thread_and_leaves_a_move() {
    let (request, stop) =
        (SearchRequest { threads: 3, ..SearchRequest::new(Limits::default()) }, Stop::default());
    let analysis = Engine::new(0).analyse(&middle_game(), &request, &stop, |_| stop.raise());
    assert!(middle_game().check(analysis.best_move().unwrap()).is_ok());
}

#[test]
fn it_takes_the_shortest_win() {
    // The four-three at h8 wins too, but two plies later.
    for case in cases(&ANYONE, "e8 f8 g8 h9 h10 k3 l3 m3", "d8 a1 a15 o15") {
        case.assert_plays("j3 n3");
    }
}

#[test]
fn it_resists_longest() {
    // Two open threes win anyway; a four of our own puts that off.
    for case in cases(&FREESTYLE, "a1 a2 a3", "h8 i8 j8 h12 i12 j12") {
        case.assert_plays("a4 a5");
        assert_eq!(analyse(&case.state).score(), Some(Score::LossIn(6)));
    }
}

#[test]
fn it_plays_a_nearly_full_board_out_to_the_draw() {
    for rule in Rule::ALL {
        // Pairs in alternating rows make no five.
        let mut board = Board::new(Size::MIN);
        for point in Size::MIN.points().filter(|p| p.row() != 4 || p.column() > 5) {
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

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_move_of_every_line_is_legal(mut game in any_game()) {
        game.undo();
        for line in ask(game.state(), &SearchRequest { lines: 2, ..SearchRequest::new(Limits::nodes(NODES)) }).lines {
            let mut state = game.state().clone();
            for point in line.moves {
                prop_assert_eq!(state.apply(Action::Place(point)), Ok(()));
            }
        }
    }
}

#[test]
fn pondering_saves_the_next_search_most_of_its_work() {
    let (mut engine, stop, state) = (Engine::new(1 << 20), Stop::default(), middle_game());
    let guess = SearchRequest::new(Limits::nodes(Engine::GUESS_NODES));
    let reply = Engine::new(1 << 20).analyse(&state, &guess, &stop, |_| {});
    let expected = after(&state, reply.best_move().unwrap());
    let request = SearchRequest::new(Limits { depth: Some(9), ..Limits::default() });
    engine.ponder(&state, &request, &stop);
    let nodes = engine.analyse(&expected, &request, &stop, |_| {}).nodes;
    assert!(2 * nodes < ask(&expected, &request).nodes, "{nodes}");
}

#[test]
fn a_five_that_is_left_out_lends_its_score_to_no_other_move() {
    let state = state(Rule::Freestyle, "a1 h8 a2 h9 a3 h10 a4 h11");
    let request = SearchRequest::new(Limits::nodes(NODES)).leaving_out(parse_moves("a5").unwrap());
    assert_eq!(ask(&state, &request).score(), Some(Score::LossIn(2)));
}
