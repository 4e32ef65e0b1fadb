//! The limits that a client has to know. A host has more, which `docs/server.md` lists.

/// The longest JSON text that a client may send.
pub const MESSAGE_BYTES: usize = 4096;
/// The longest *reference* that a message may have. That is the client's own id for the message.
pub const REFERENCE_BYTES: usize = 32;
/// How many of a player's references a host remembers in each game. A client should have no more
/// messages unanswered at once, or one that it sends again might be carried out twice.
pub const REMEMBERED_REFERENCES: usize = 8;
/// A host cuts a player's name to this length.
pub const NAME_CHARACTERS: usize = 40;
/// A host refuses a longer line of chat.
pub const CHAT_CHARACTERS: usize = 300;
/// How many lines a host keeps of each game's chat.
pub const CHAT_LINES: usize = 50;
/// The most games in each of the [lists](crate::GameLists).
pub const GAMES_PER_LIST: usize = 50;
