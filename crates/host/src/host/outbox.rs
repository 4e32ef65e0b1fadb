//! The messages that the host has yet to send.
//!
//! A message is *held* until the changes that it reports are on the disk, and is then *ready*.

use gomoku_protocol::HostMessage;

/// Tells a host's connections apart. No two may ever have the same number.
pub type ClientId = u64;

/// A message on its way to a client.
pub struct Outgoing {
    /// The connection to send it on.
    pub client: ClientId,
    /// The text to send.
    pub json: String,
}

#[derive(Default)]
pub struct Outbox {
    held: Vec<Outgoing>,
    ready: Vec<Outgoing>,
}

impl Outbox {
    /// Queues a message, to leave after the next successful save.
    pub fn send(&mut self, client: ClientId, message: &HostMessage) {
        self.held.push(Outgoing { client, json: message.to_json() });
    }

    /// Queues one message for several clients, to leave after the next successful save.
    pub fn send_to_all(&mut self, clients: impl Iterator<Item = ClientId>, message: &HostMessage) {
        let mut json = None;
        for client in clients {
            let json = json.get_or_insert_with(|| message.to_json());
            self.held.push(Outgoing { client, json: json.clone() });
        }
    }

    /// Queues a message that reports no change, to leave whether or not saving works.
    pub fn send_without_saving(&mut self, client: ClientId, message: &HostMessage) {
        self.ready.push(Outgoing { client, json: message.to_json() });
    }

    /// Lets the held messages go, now that everything is saved.
    pub fn release_held(&mut self) {
        self.ready.append(&mut self.held);
    }

    pub fn discard_held_for(&mut self, client: ClientId) {
        self.held.retain(|message| message.client != client);
    }

    pub fn take_ready(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.ready)
    }
}
