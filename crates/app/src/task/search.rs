//! Tasks that need only the processor.

use gomoku_coach::analysis::{AnalysisUpdate, WinVerdict};
use gomoku_coach::position_graph::PositionGraph;
use gomoku_coach::problem::{Answer, RightMove};
use gomoku_coach::{Hint, Reason};
use gomoku_rules::Action;

use crate::job::{self, ReviewProgress};
use crate::pending::Ticket;

/// One of the engine's or the coach's [jobs](crate::job), with the ticket for its replies.
pub enum SearchTask {
    FindMove(job::FindMove, Ticket<Action>),
    Ponder(job::Ponder, Ticket<()>),
    Analyse(job::Analyse, Ticket<AnalysisUpdate>),
    SearchDeeply(job::SearchDeeply, Ticket<AnalysisUpdate>),
    ProveWin(job::ProveWin, Ticket<WinVerdict>),
    ReviewGame(job::ReviewGame, Ticket<ReviewProgress>),
    FindHint(job::FindHint, Ticket<Option<Hint>>),
    CheckMove(job::CheckMove, Ticket<Option<Reason>>),
    WeighDraw(job::WeighDraw, Ticket<bool>),
    Adjudicate(job::Adjudicate, Ticket<bool>),
    JudgeAttempt(job::JudgeAttempt, Ticket<Answer>),
    RevealAnswer(job::RevealAnswer, Ticket<Option<RightMove>>),
    BuildGraph(job::BuildGraph, Ticket<PositionGraph>),
}
