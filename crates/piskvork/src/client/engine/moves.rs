//! Asks an outside engine for an ordinary move. It is sent only the opponent's last move if its own
//! board is known to match the game, and otherwise the whole position.

use gomoku_record::moves_leading_to;
use gomoku_rules::{Action, Colour, Game, Point, Size};

use super::{ActionRequest, OutsideEngine};
use crate::client::error::ProcessError;
use crate::wire::WirePoint;

/// A stone or a pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ListedMove {
    /// A pass has no point.
    point: Option<Point>,
    colour: Colour,
}

impl ListedMove {
    /// The moves up to the game's cursor, in an order in which they could have been played. Engines
    /// for Renju need that order.
    pub(super) fn all_of(game: &Game) -> Vec<Self> {
        let line = game.plain_line_to(game.cursor());
        let actions =
            moves_leading_to(line.start()).into_iter().chain(line.moves_to(line.cursor()));
        let colours = Colour::BOTH.into_iter().cycle();
        // The colours simply alternate, because the passes are in the list too.
        let listed = |(action, colour)| match action {
            Action::Place(point) => Self { point: Some(point), colour },
            _ => Self { point: None, colour },
        };
        actions.zip(colours).map(listed).collect()
    }

    fn is_pass(&self) -> bool {
        self.point.is_none()
    }

    fn wire_point(&self, size: Size) -> WirePoint {
        self.point.map_or(WirePoint::PASS, |point| WirePoint::new(point, size))
    }
}

impl OutsideEngine {
    pub(super) fn choose_move(
        &mut self,
        request: &ActionRequest,
        on_message: &mut dyn FnMut(&str),
    ) -> Result<Action, ProcessError> {
        let mut moves = ListedMove::all_of(request.game);
        if self.accepts_passes && moves.iter().any(ListedMove::is_pass) {
            match self.ask_for_move_after(moves.clone(), request, on_message) {
                // The engine does not know passes, so it is asked again below, without them.
                Err(ProcessError::BadReply(_) | ProcessError::Crashed) => {
                    self.relaunch(request.stop)?;
                    self.accepts_passes = false;
                }
                answer => return answer,
            }
        }
        moves.retain(|listed| !listed.is_pass());
        self.ask_for_move_after(moves, request, on_message)
    }

    fn ask_for_move_after(
        &mut self,
        mut moves: Vec<ListedMove>,
        request: &ActionRequest,
        on_message: &mut dyn FnMut(&str),
    ) -> Result<Action, ProcessError> {
        // `TURN` gives the opponent's last move, `BEGIN` asks for the first move of a game, and
        // `BOARD` gives a whole position.
        let colour = request.game.state().turn();
        let lines = if let Some((last, earlier)) = moves.split_last()
            && last.colour != colour
            && self.known_moves.as_deref() == Some(earlier)
        {
            vec![format!("TURN {}", last.wire_point(self.size))]
        } else if moves.is_empty() {
            self.clear_board(request.stop)?;
            vec!["BEGIN".to_owned()]
        } else {
            self.clear_board(request.stop)?;
            self.list_command("BOARD", &moves, Some(colour))
        };

        let mut reply = self.ask(&lines, request, on_message)?;
        // An engine may only suggest a move, and wait to be told to play it.
        if let Some(suggested) = reply.strip_prefix("SUGGEST ") {
            reply = self.ask(&[format!("PLAY {suggested}")], request, on_message)?;
        }
        let is_legal_pass =
            self.rule.allows_passing() && WirePoint::parse(&reply) == Some(WirePoint::PASS);
        let point = self.parse_point(&reply);
        if point.is_none() && !is_legal_pass {
            return Err(ProcessError::bad_reply(&reply));
        }
        moves.push(ListedMove { point, colour });
        self.known_moves = Some(moves);
        Ok(point.map_or(Action::Pass, Action::Place))
    }

    /// The lines of a command that lists `moves`. If the engine's colour is given, each line ends
    /// with its owner: 1 for the engine, and 2 for its opponent.
    pub(super) fn list_command(
        &self,
        command: &str,
        moves: &[ListedMove],
        engines_colour: Option<Colour>,
    ) -> Vec<String> {
        let mut lines = vec![command.to_owned()];
        for listed in moves {
            let point = listed.wire_point(self.size);
            lines.push(match engines_colour {
                None => point.to_string(),
                Some(colour) if colour == listed.colour => format!("{point},1"),
                Some(_) => format!("{point},2"),
            });
        }
        lines.push("DONE".to_owned());
        lines
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::time::Duration;

    use gomoku_engine::{Limits, SearchRequest, Stop};
    use gomoku_rules::Rule;
    use gomoku_rules::testing::{game, point};

    use super::*;
    use crate::EngineCommand;

    /// What an engine answers in a game with a pass. It plays `$move`, which starts as the top left
    /// corner, and it runs the shell command `on_a_pass` when it is told of its own pass. A pass is
    /// written `-1,-1`.
    fn answer_of_engine(on_a_pass: &str) -> Action {
        let mut game = game(Rule::Renju, "h8");
        game.play(Action::Pass).unwrap();
        game.play(Action::Place(point("i9"))).unwrap();

        let script = format!(
            "move=0,0
            while read -r line; do
                case $line in
                START*) echo OK ;;
                -1,-1,1*) {on_a_pass} ;;
                DONE*) echo $move ;;
                END*) exit ;;
                esac
            done"
        );
        let arguments = vec!["-c".to_owned(), script];
        let command = EngineCommand { path: "sh".into(), arguments, folder: None };
        let limits = Limits::nodes(1);
        let stop = &Stop::default();
        let mut engine =
            OutsideEngine::start(&command, game.state(), &SearchRequest::new(limits), stop)
                .unwrap();
        let timeout = Duration::from_secs(10);
        let request = ActionRequest { game: &game, limits, seed: 0, timeout, stop };
        engine.choose_action(&request, &mut |_| {}).unwrap()
    }

    #[test]
    fn passes_are_sent_and_taken() {
        assert_eq!(answer_of_engine("move=-1,-1"), Action::Pass);
    }

    #[test]
    fn an_engine_that_refuses_a_pass_is_asked_again_without_it() {
        assert_eq!(answer_of_engine("echo ERROR"), Action::Place(point("a15")));
    }
}
