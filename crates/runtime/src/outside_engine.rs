//! Runs the engines that the user has added, each on a thread of its own.

use gomoku_app::task::{EngineReply, OutsideEngineTask, ProcessHandle};
use gomoku_piskvork::{MoveRequest, Supervisor};

use crate::Runtime;
use crate::worker::{Replier, Worker};

/// The outside engines that are running.
#[derive(Default)]
pub(crate) struct Processes {
    running: Vec<Process>,
}

struct Process {
    handle: ProcessHandle,
    /// The engine's process ends when this is dropped.
    worker: Worker<Supervisor>,
}

impl Processes {
    /// Ends the engines that the app has let go of.
    pub fn end_unwanted(&mut self) {
        self.running.retain(|process| process.handle.is_wanted());
    }

    /// The thread that talks to the engine with this handle. It is started if need be.
    fn worker(&mut self, handle: ProcessHandle) -> &Worker<Supervisor> {
        let known = self.running.iter().position(|process| process.handle == handle);
        if let Some(index) = known {
            return &self.running[index].worker;
        }
        let worker = Worker::spawn(Supervisor::default);
        &self.running.push_mut(Process { handle, worker }).worker
    }
}

impl Runtime {
    pub(crate) fn start_outside_engine_task(&mut self, task: OutsideEngineTask) {
        match task {
            OutsideEngineTask::Ask { process, request, ticket } => {
                let replier = self.replier(ticket);
                let worker = self.outside_engines.worker(process);
                worker
                    .run_streaming(replier, move |engine, replier| ask(engine, &request, replier));
            }
            OutsideEngineTask::Try { path, ticket } => {
                self.replier(ticket).spawn(move |stop| gomoku_piskvork::try_out(&path, stop));
            }
        }
    }
}

/// Asks the engine for its action, and replies with what it says meanwhile and with its answer.
fn ask(engine: &mut Supervisor, request: &MoveRequest, replier: &Replier<EngineReply>) {
    // The request may have been withdrawn while the engine was busy with an earlier one.
    if replier.stop().is_raised() {
        return;
    }
    let report = |info| replier.send(EngineReply::Thinking(info));
    match engine.ask(request, replier.stop(), &report) {
        Ok(action) => replier.send(EngineReply::Acted(action)),
        Err(failure) => replier.send(EngineReply::Failed(failure)),
    }
}
