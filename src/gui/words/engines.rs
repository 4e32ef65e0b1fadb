//! What can go wrong with an outside engine, which is a program that the user has added.

use std::io::{self, ErrorKind};

use gomoku_catalogue::tr;
use gomoku_piskvork::{OutsideEngineError, ProcessError};

use super::{illegal_move, one_line};

/// A sentence on how the engine called `name` has failed.
pub fn engine_failure(name: &str, failure: &OutsideEngineError) -> String {
    let name = one_line(name);
    match failure {
        OutsideEngineError::NotRegistered => {
            tr!("“{}” is not among your engines. Add it in the settings.", name)
        }
        OutsideEngineError::Process(ProcessError::Launch(error)) => {
            tr!("“{}” cannot be started: {}.", name, why_not_started(error))
        }
        OutsideEngineError::Process(ProcessError::Crashed) => {
            tr!("“{}” quit without an answer.", name)
        }
        OutsideEngineError::Process(ProcessError::Timeout) => {
            tr!("“{}” did not answer in time, and was stopped.", name)
        }
        OutsideEngineError::Process(ProcessError::Flood) => {
            tr!("“{}” flooded its output, and was stopped.", name)
        }
        OutsideEngineError::Process(ProcessError::BadReply(reply)) => {
            tr!("“{}” answered “{}”, which is not what was asked for.", name, one_line(reply))
        }
        OutsideEngineError::IllegalAction(error) => {
            tr!("“{}” played an illegal move: {}.", name, illegal_move(error))
        }
    }
}

fn why_not_started(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => tr!("there is no such file"),
        ErrorKind::PermissionDenied => tr!("it is not marked as a program"),
        _ => one_line(&error.to_string()).into(),
    }
}
