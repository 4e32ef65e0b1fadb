//! Tokens, games' ids and seat codes, none of which can be guessed.

use rand::distr::{Alphanumeric, SampleString};
use rand::seq::IndexedRandom;
use sha2::{Digest, Sha256};

/// In letters and digits, which carry 5.95 bits each.
const TOKEN_LENGTH: usize = 32;
const ID_LENGTH: usize = 16;
const ID_ALPHABET: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const CODE_LENGTH: usize = 8;
/// A code is typed by hand, so no two of these look alike.
const CODE_ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";

pub fn new_token() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), TOKEN_LENGTH)
}

pub fn is_token(text: &str) -> bool {
    text.len() == TOKEN_LENGTH && text.bytes().all(|it| it.is_ascii_alphanumeric())
}

/// What the host knows a player by. A token is its own proof, so only this hash of it is stored.
pub fn key(token: &str) -> String {
    Sha256::digest(token)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn new_id() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), ID_LENGTH)
}

/// The same message always asks for the same id, so sending it twice makes one game.
pub fn id_for(token: &str, reference: &str) -> String {
    let hash = Sha256::new().chain_update(token).chain_update("/").chain_update(reference);
    let letter = |&byte: &u8| char::from(ID_ALPHABET[usize::from(byte) % ID_ALPHABET.len()]);
    hash.finalize()[..ID_LENGTH].iter().map(letter).collect()
}

pub fn new_code() -> String {
    let letters = std::iter::repeat_with(|| CODE_ALPHABET.choose(&mut rand::rng()));
    letters.take(CODE_LENGTH).flatten().map(|&letter| char::from(letter)).collect()
}

/// A code as it was issued, from the way that someone has typed it.
pub fn read_code(typed: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    typed.nfkc().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_uppercase()).collect()
}
