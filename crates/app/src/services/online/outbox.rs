//! What the user has asked of a host, until the host has done it or refused. Each message has a
//! reference, so it can be sent again after any cut and is still carried out only once.

use gomoku_protocol::{ClientMessage, Envelope};
use rand::distr::{Alphanumeric, SampleString};

const REFERENCE_LENGTH: usize = 12;

/// The oldest first.
#[derive(Default)]
pub struct Outbox(Vec<Envelope>);

impl Outbox {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn messages(&self) -> impl Iterator<Item = &ClientMessage> {
        self.0.iter().map(|envelope| &envelope.message)
    }

    pub fn about<'a>(&'a self, game: &'a str) -> impl Iterator<Item = &'a ClientMessage> {
        self.messages().filter(move |message| message.game() == Some(game))
    }

    pub(super) fn envelopes(&self) -> &[Envelope] {
        &self.0
    }

    pub(super) fn add(&mut self, message: ClientMessage) -> Envelope {
        // A name is sent at each keystroke, and only the last one counts.
        if matches!(message, ClientMessage::Name { .. }) {
            self.0.retain(|old| !matches!(old.message, ClientMessage::Name { .. }));
        }
        // Not from the app's seeded generator: no two runs may share a reference.
        let reference = Some(Alphanumeric.sample_string(&mut rand::rng(), REFERENCE_LENGTH));
        let envelope = Envelope { message, reference };
        self.0.push(envelope.clone());
        envelope
    }

    /// Takes out the message that the host has answered, if it is still here.
    pub(super) fn settle(&mut self, reference: &str) -> Option<ClientMessage> {
        let place = self.0.iter().position(|it| it.reference.as_deref() == Some(reference))?;
        Some(self.0.remove(place).message)
    }
}
