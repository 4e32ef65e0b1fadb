//! Tokens, games' ids and the *seat codes* that carry a seat to another device. None of them can be
//! guessed.
//!
//! A *token* is the secret with which a client proves which player it is. The host knows the player
//! by a hash of it, the *key*, so that its database gives no seat away.

use rand::distr::{Alphanumeric, SampleString};
use rand::seq::IndexedRandom;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

/// Tokens and ids consist of letters and digits, which carry 5.95 bits each.
const TOKEN_LENGTH: usize = 32;
const ID_LENGTH: usize = 16;
const ID_ALPHABET: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const KEY_BYTES: usize = 16;
const SEAT_CODE_LENGTH: usize = 8;
/// A seat code is typed by hand, so no two of these characters look alike.
const SEAT_CODE_ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";

/// A game's id at its host, as its link has it.
pub type HostedGameId = String;
/// The hash of a player's token, in hexadecimal.
pub type PlayerKey = String;

pub fn new_token() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), TOKEN_LENGTH)
}

/// Whether `text` has the form of a token. The host keeps no list of those that it has given out.
pub fn is_token(text: &str) -> bool {
    text.len() == TOKEN_LENGTH && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

pub fn player_key(token: &str) -> PlayerKey {
    let hash = Sha256::digest(token);
    hash[..KEY_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn new_game_id() -> HostedGameId {
    Alphanumeric.sample_string(&mut rand::rng(), ID_LENGTH)
}

/// Returns the id for a game that is made by a message with a *reference*, which is the client's
/// own name for the message. The same message always gets the same id, so sending it twice makes
/// one game.
pub fn game_id_for_reference(token: &str, reference: &str) -> HostedGameId {
    let hash = Sha256::digest(format!("{token}/{reference}"));
    let to_character = |&byte: &u8| char::from(ID_ALPHABET[usize::from(byte) % ID_ALPHABET.len()]);
    hash[..ID_LENGTH].iter().map(to_character).collect()
}

pub fn new_seat_code() -> String {
    let mut rng = rand::rng();
    (0..SEAT_CODE_LENGTH)
        .filter_map(|_| SEAT_CODE_ALPHABET.choose(&mut rng))
        .map(|&byte| char::from(byte))
        .collect()
}

/// Returns a seat code as it was issued. People add spaces and dashes, and type it in lower case or
/// in full-width letters.
pub fn normalise_seat_code(typed: &str) -> String {
    typed
        .nfkc()
        .filter(char::is_ascii_alphanumeric)
        .map(|character| character.to_ascii_uppercase())
        .collect()
}
