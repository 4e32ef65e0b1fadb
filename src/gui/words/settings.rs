//! What the settings say of the rules and of a *trial*, which tests whether an outside engine
//! works.

use gomoku_app::services::engines::{Stage, Trial};
use gomoku_catalogue::tr;
use gomoku_rules::{OpeningRule, Rule};
use gomoku_store::{EngineRole, Preset};

use super::{engine_failure, one_line};

/// What wins under `rule`, in a few words.
pub fn rule_summary(rule: Rule) -> String {
    match rule {
        Rule::Freestyle => tr!("Five or more in a row wins"),
        Rule::Standard => tr!("Exactly five in a row wins"),
        Rule::Renju => tr!("Black may not make 3-3, 4-4 or six"),
        Rule::Caro => tr!("A five blocked at both ends does not win"),
        Rule::CaroExact => tr!("As Caro, and six does not win"),
    }
}

/// How a game begins under `rule`, in a sentence or two.
pub fn opening_rule_summary(rule: OpeningRule) -> String {
    match rule {
        OpeningRule::Free => {
            tr!("Black plays first, anywhere. That is a large advantage between strong players.")
        }
        OpeningRule::Pro => {
            tr!("Black starts in the centre, and plays the third move outside the central 5×5.")
        }
        OpeningRule::LongPro => {
            tr!("Black starts in the centre, and plays the third move outside the central 7×7.")
        }
        OpeningRule::Swap => tr!("One player places three stones, and the other chooses a colour."),
        OpeningRule::Swap1 => tr!("One player places one stone, and the other chooses a colour."),
        OpeningRule::Swap2 => tr!(
            "One player places three stones. The other chooses a colour, or adds two and lets the first choose."
        ),
        OpeningRule::Rif => tr!(
            "Three stones near the centre and a choice of colour. Black then offers two fifth moves."
        ),
        OpeningRule::Yamaguchi => {
            tr!("As RIF, but the opener declares how many fifth moves Black must offer.")
        }
        OpeningRule::Soosyrv8 => {
            tr!("As RIF, but White declares up to eight offers, and the colours may change again.")
        }
        OpeningRule::Taraguchi10 => tr!(
            "A choice of colour after each of the first five moves, or else ten fifth moves on offer."
        ),
    }
}

pub fn preset(preset: Preset) -> String {
    match preset {
        Preset::Casual => tr!("Casual"),
        Preset::GomokuTournament => tr!("Gomoku tournament"),
        Preset::RenjuTournament => tr!("Renju tournament"),
        Preset::Gomocup => tr!("Gomocup"),
        Preset::Caro => tr!("Caro"),
    }
}

pub fn engine_role(role: EngineRole) -> String {
    match role {
        EngineRole::Opponent => tr!("Your opponent"),
        EngineRole::First => tr!("First computer"),
        EngineRole::Second => tr!("Second computer"),
        EngineRole::Analyst => tr!("Analysis"),
    }
}

pub fn engine_trial(trial: &Trial) -> String {
    let name = one_line(&trial.name);
    match &trial.stage {
        Stage::Running(_) => tr!("Testing “{}”…", name),
        Stage::Passed(reply) => tr!("“{}” works: it answers the first stone with {}.", name, reply),
        Stage::Failed(error) => engine_failure(&trial.name, error),
    }
}
