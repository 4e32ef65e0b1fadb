//! Packed files. Nothing is written to the disk, so a name in an archive is only ever shown.

use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::encoding::Choice;
use super::{ReadError, ReadLimit, scan};

/// Each file's line in a zip's directory begins with this.
const ZIP_ENTRY: &[u8] = b"PK\x01\x02";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    Zip,
    Gzip,
    /// One that we do not open, by its name.
    Other(&'static str),
}

impl Packing {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        const SIGNATURES: [(usize, &[u8], Packing); 10] = [
            (0, b"PK\x03\x04", Packing::Zip),
            (0, b"PK\x05\x06", Packing::Zip),
            (0, b"\x1f\x8b\x08", Packing::Gzip),
            (0, b"Rar!\x1a\x07", Packing::Other("RAR")),
            (0, b"7z\xbc\xaf\x27\x1c", Packing::Other("7z")),
            (0, b"\xfd7zXZ\0", Packing::Other("xz")),
            (0, b"\x28\xb5\x2f\xfd", Packing::Other("Zstandard")),
            (4, b"1AY&SY", Packing::Other("bzip2")),
            (257, b"ustar\0", Packing::Other("tar")),
            (257, b"ustar  \0", Packing::Other("tar")),
        ];
        let has = |at: usize, sign: &[u8]| bytes.get(at..).is_some_and(|it| it.starts_with(sign));
        SIGNATURES.into_iter().find(|&(at, sign, _)| has(at, sign)).map(|it| it.2)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Zip => "zip",
            Self::Gzip => "gzip",
            Self::Other(name) => name,
        }
    }
}

/// What a gzip file holds, as far as it can be read, and where that is if it is not to the end.
/// Any other file is returned as it is.
pub fn gunzip(bytes: Vec<u8>) -> (Vec<u8>, Option<usize>) {
    if Packing::of(&bytes) != Some(Packing::Gzip) {
        return (bytes, None);
    }
    let (mut content, most) = (Vec::new(), ReadLimit::File.get() as u64 + 1);
    let read = MultiGzDecoder::new(&*bytes).take(most).read_to_end(&mut content);
    let cut = read.is_err().then_some(content.len());
    (content, cut)
}

/// A file in an archive.
pub struct Member {
    pub name: String,
    pub content: Result<Vec<u8>, ReadError>,
}

/// The files of a zip, other than hidden ones. The limits are checked before anything is unpacked.
pub fn unzip(bytes: &[u8]) -> Result<Vec<Member>, ReadError> {
    // Merely listing millions of entries would take gigabytes.
    let listed =
        memchr::memmem::find_iter(bytes, ZIP_ENTRY).take(ReadLimit::Members.get() + 1).count();
    ReadLimit::Members.check(listed).map_err(|_| ReadError::TooManyMembers)?;
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| ReadError::BadZip)?;

    let (mut names, mut packed, mut unpacked) = (Vec::new(), 0_u64, 0_u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(|_| ReadError::BadZip)?;
        packed = packed.saturating_add(entry.compressed_size());
        unpacked = unpacked.saturating_add(entry.size());
        if entry.is_file() && !is_hidden(entry.name_raw()) {
            names.push((index, entry.name_raw().to_vec()));
        }
    }
    if unpacked > ReadLimit::File.get() as u64 {
        return Err(ReadError::TooLarge);
    }
    // Entries that share their bytes could keep us reading for hours.
    if packed > bytes.len() as u64 {
        return Err(ReadError::BadZip);
    }

    // Windows writes names in its own code page, and one name is too short to show which.
    let all: Vec<_> = names.iter().map(|(_, name)| &name[..]).collect();
    let encoding = Choice::new(&all.join(&b' '), None, None).encoding;
    let member = |(index, name): (usize, Vec<u8>)| Member {
        name: scan::field(&encoding.decode_without_bom_handling(&name).0),
        content: unpack(&mut archive, index),
    };
    Ok(names.into_iter().map(member).collect())
}

/// macOS adds a hidden twin of each file.
fn is_hidden(name: &[u8]) -> bool {
    let file = name.rsplit(|&byte| byte == b'/').next().unwrap_or(name);
    file.starts_with(b"._") || file == b".DS_Store"
}

fn unpack(archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize) -> Result<Vec<u8>, ReadError> {
    let entry = archive.by_index_data(index).map_err(|_| ReadError::BadZip)?;
    if entry.encrypted() {
        return Err(ReadError::Locked);
    }
    if !zip::SUPPORTED_COMPRESSION_METHODS.contains(&entry.compression()) {
        return Err(ReadError::Compression);
    }
    let file = archive.by_index(index).map_err(|_| ReadError::BadZip)?;
    // The limit was checked against the stated size, so no more than that is believed.
    let (size, mut content) = (file.size(), Vec::new());
    match file.take(size + 1).read_to_end(&mut content) {
        Ok(length) if length as u64 == size => Ok(content),
        _ => Err(ReadError::BadZip),
    }
}
