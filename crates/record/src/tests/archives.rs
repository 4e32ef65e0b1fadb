//! Zip archives are read, and other kinds of archive are refused by name.
//!
//! A `report` has a line for each game's moves or error, and a line after `!` for each warning.
//!
//! `SGF`, `PSQ` and `MOVES` are the game `h8 i9 j10` in three formats. In `PSQ`, `8,8` is h8, and
//! `9,7` is i9.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::*;
use crate::{Format, ReadLimit};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Overwrites the field at the offset `field` with `value`, in the first file's entry in the zip's
/// directory.
fn forge(mut bytes: Vec<u8>, field: usize, value: &[u8]) -> Vec<u8> {
    let entry = memchr::memmem::find(&bytes, b"PK\x01\x02").unwrap();
    bytes[entry + field..][..value.len()].copy_from_slice(value);
    bytes
}

// The offsets of some fields of an entry.
const FLAGS: usize = 8;
const METHOD: usize = 10;
const PACKED_SIZE: usize = 20;
const SIZE: usize = 24;

#[test]
fn every_game_inside_is_read_and_all_else_is_reported() {
    let archive = zip(&[
        ("cup/one.sgf", SGF.as_bytes()),
        ("__MACOSX/cup/._one.sgf", b"\0\x05\x16\x07"),
        ("cup/notes.doc", b"Round 1 is in room b2, and round 2 in c3"),
        ("cup/bad.psq", PSQ.replace("9,7,", "8,8,").as_bytes()),
        ("cup/more.zip", &zip(&[("two.sgf", SGF.as_bytes())])),
        ("cup/typed.txt", b"h8 h9\nwell played"),
    ]);
    let expected = "h8 i9 j10
! files such as \"cup/notes.doc\" hold no game in a known format (files: 1)
error: cup/bad.psq: line 3, column 1: h8 is occupied
error: cup/more.zip: this is a zip archive; unpack it first
h8 h9
! cup/typed.txt: line 2, column 1: \"well played\" is no part of a game; it is left out";
    assert_eq!(report(&archive), expected);
    let last = read_all(&archive).pop().unwrap().unwrap();
    assert_eq!(&*last.record.title, "typed");
    assert_eq!(last.format, Format::Moves);
}

#[test]
fn a_board_is_found_under_any_name() {
    // The second file has only five of the nine rows, which is no whole board.
    let board = ".........\n".repeat(9);
    let archive = zip(&[("a.kif", board.as_bytes()), ("ruler.c", &board.as_bytes()[..50])]);
    // The board has no moves, so its line of the report is empty.
    assert!(report(archive).starts_with("\n! files such as \"ruler.c\""));
}

#[test]
fn a_library_alone_in_an_archive_is_that_library() {
    let bytes = write(ExportFormat::Lib, &read(MOVES)).bytes;
    let source = Source::new(zip(&[("d4.lib", &bytes)]), ReadHints::default()).unwrap();
    assert_eq!(source.as_renlib(), Some(&bytes[..]));
}

#[test]
fn a_bad_archive_is_refused_for_its_true_cause() {
    let sound = || zip(&[("a.sgf", SGF.as_bytes())]);
    let too_much = (ReadLimit::File.get() as u32 + 1).to_le_bytes();
    // `PK\x01\x02` starts each entry of a zip's directory.
    let too_many = [&sound()[..4], &b"PK\x01\x02".repeat(ReadLimit::Members.get() + 1)].concat();
    // The flag 1 marks a file as encrypted, and the method 14 is LZMA.
    for (bytes, cause) in [
        (forge(sound(), SIZE, &too_much), "the limit is 512 MB in a file"),
        (forge(sound(), SIZE, &[9, 0, 0, 0]), "a.sgf: the zip archive is damaged or cut short"),
        (forge(sound(), PACKED_SIZE, &too_much), "the zip archive is damaged or cut short"),
        (
            forge(sound(), FLAGS, &[1, 0]),
            "a.sgf: the file is protected by a password; unpack it first",
        ),
        (
            forge(sound(), METHOD, &[14, 0]),
            "a.sgf: the file is compressed in an unusual way; unpack it first",
        ),
        (sound()[..60].into(), "the zip archive is damaged or cut short"),
        (too_many, "the limit is 200000 files in an archive"),
        (
            zip(&[("photo.jpg", b"\xff\xd8\xff\xe0\0\0")]),
            "the file holds no game in a known format",
        ),
        (b"Rar!\x1a\x07\x01\0{[C6]".into(), "this is a RAR archive; unpack it first"),
        (b"7z\xbc\xaf\x27\x1c\0\x04".into(), "this is a 7z archive; unpack it first"),
    ] {
        assert_eq!(report(bytes), format!("error: {cause}"));
    }
}

#[test]
fn no_damage_to_an_archive_panics() {
    let sound = zip(&[("a.sgf", SGF.as_bytes()), ("b.psq", PSQ.as_bytes())]);
    for offset in 0..sound.len() {
        let mut damaged = sound.clone();
        damaged[offset] ^= 0xff;
        assert!(!read_all(damaged).is_empty());
    }
}
