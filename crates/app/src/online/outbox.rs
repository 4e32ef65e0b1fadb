//! The messages that the user has sent to a host, until the host has carried each out or refused
//! it.
//!
//! Each message has a random reference. It can therefore be sent again after the connection has
//! been lost, and the host still carries it out only once.

use gomoku_protocol::{ClientMessage, Envelope};
use rand::distr::{Alphanumeric, SampleString};

/// How many letters and digits a reference has.
const REFERENCE_LENGTH: usize = 12;

#[derive(Default)]
pub struct Outbox {
    /// Each message with its reference. The oldest comes first.
    envelopes: Vec<Envelope>,
}

impl Outbox {
    pub fn is_empty(&self) -> bool {
        self.envelopes.is_empty()
    }

    pub(super) fn envelopes(&self) -> &[Envelope] {
        &self.envelopes
    }

    pub(super) fn messages(&self) -> impl Iterator<Item = &ClientMessage> {
        self.envelopes.iter().map(|envelope| &envelope.message)
    }

    /// Keeps `message`, and returns it with its reference, ready to be sent.
    pub(super) fn add(&mut self, message: ClientMessage) -> Envelope {
        // A name is sent at each keystroke, and only the last one counts.
        if matches!(message, ClientMessage::Name { .. }) {
            self.envelopes.retain(|old| !matches!(old.message, ClientMessage::Name { .. }));
        }
        // The app's seeded generator would not do, since no two runs may share a reference.
        let reference = Alphanumeric.sample_string(&mut rand::rng(), REFERENCE_LENGTH);
        let envelope = Envelope { message, reference: Some(reference) };
        self.envelopes.push(envelope.clone());
        envelope
    }

    /// Takes out the message that the host has answered, if it is still here.
    pub(super) fn remove(&mut self, reference: &str) -> Option<ClientMessage> {
        let has_reference = |envelope: &Envelope| envelope.reference.as_deref() == Some(reference);
        let index = self.envelopes.iter().position(has_reference)?;
        Some(self.envelopes.remove(index).message)
    }
}
