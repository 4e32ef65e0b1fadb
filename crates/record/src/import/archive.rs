//! Unpacking gzip and zip in memory, and recognising the archives that are not unpacked here.
//!
//! Nothing is written to the disk, so a name in an archive is only ever shown.

use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use crate::reading::encoding::{EncodingChoice, decode_piece};
use crate::{ReadError, ReadLimit, scan};

/// Each file's entry in a zip's directory begins with these bytes.
const ZIP_ENTRY: &[u8] = b"PK\x01\x02";

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// The way in which a file is packed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    Zip,
    Gzip,
    /// The kind of archive with this name, which the user must unpack.
    Unsupported(&'static str),
}

impl Packing {
    /// Returns `None` for a file that is not packed.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        /// Each row has the offset of a signature, its bytes, and what it shows.
        const SIGNATURES: [(usize, &[u8], Packing); 10] = [
            (0, b"PK\x03\x04", Packing::Zip),
            (0, b"PK\x05\x06", Packing::Zip),
            (0, b"\x1f\x8b\x08", Packing::Gzip),
            (0, b"Rar!\x1a\x07", Packing::Unsupported("RAR")),
            (0, b"7z\xbc\xaf\x27\x1c", Packing::Unsupported("7z")),
            (0, b"\xfd7zXZ\0", Packing::Unsupported("xz")),
            (0, b"\x28\xb5\x2f\xfd", Packing::Unsupported("Zstandard")),
            (4, b"1AY&SY", Packing::Unsupported("bzip2")),
            (257, b"ustar\0", Packing::Unsupported("tar")),
            (257, b"ustar  \0", Packing::Unsupported("tar")),
        ];
        SIGNATURES.into_iter().find_map(|(offset, signature, packing)| {
            bytes.get(offset..)?.starts_with(signature).then_some(packing)
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Zip => "zip",
            Self::Gzip => "gzip",
            Self::Unsupported(name) => name,
        }
    }
}

/// What a gzip file holds, as far as it could be read.
pub struct Unpacked {
    pub bytes: Vec<u8>,
    pub is_cut_short: bool,
}

/// Unpacks a gzip file, up to one byte past the limit. Any other file is returned as it is.
pub fn gunzip(bytes: Vec<u8>) -> Unpacked {
    if Packing::of(&bytes) != Some(Packing::Gzip) {
        return Unpacked { bytes, is_cut_short: false };
    }
    let mut decoder = MultiGzDecoder::new(bytes.as_slice()).take(ReadLimit::File.get() as u64 + 1);
    let mut content = Vec::new();
    let is_cut_short = decoder.read_to_end(&mut content).is_err();
    Unpacked { bytes: content, is_cut_short }
}

/// A file in an archive.
pub struct Member {
    pub name: String,
    pub content: Result<Vec<u8>, ReadError>,
}

/// A file as a zip's directory lists it.
struct ListedFile {
    index: usize,
    raw_name: Vec<u8>,
}

/// Unpacks the files of a zip, other than hidden ones. The limits are checked before any is
/// unpacked.
pub fn unzip(bytes: &[u8]) -> Result<Vec<Member>, ReadError> {
    // Merely listing millions of entries would take gigabytes, so their signatures are counted
    // first.
    if memchr::memmem::find_iter(bytes, ZIP_ENTRY).nth(ReadLimit::Members.get()).is_some() {
        return Err(ReadError::TooManyMembers);
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| ReadError::BadZip)?;
    let files = list_files(&zip, bytes.len())?;

    // Windows writes names in its own code page. One name is too short to show which, so the
    // encoding is guessed from all names together.
    let raw_names: Vec<_> = files.iter().map(|file| file.raw_name.as_slice()).collect();
    let encoding = EncodingChoice::new(&raw_names.join(&b' '), None, None).encoding;

    let mut members = Vec::new();
    for file in files {
        let name = scan::clean_field(&decode_piece(&file.raw_name, encoding));
        members.push(Member { name, content: unpack(&mut zip, file.index) });
    }
    Ok(members)
}

/// Lists the files that are not hidden, and checks the sizes that the directory states.
fn list_files(zip: &Zip, zip_size: usize) -> Result<Vec<ListedFile>, ReadError> {
    let mut files = Vec::new();
    let mut packed_size: u64 = 0;
    let mut unpacked_size: u64 = 0;
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(|_| ReadError::BadZip)?;
        packed_size = packed_size.saturating_add(entry.compressed_size());
        unpacked_size = unpacked_size.saturating_add(entry.size());
        if entry.is_file() && !is_hidden(entry.name_raw()) {
            files.push(ListedFile { index, raw_name: entry.name_raw().to_vec() });
        }
    }
    if unpacked_size > ReadLimit::File.get() as u64 {
        return Err(ReadError::TooLarge);
    }
    // Packed sizes can exceed the archive's own only if entries share their bytes, which could keep
    // us reading for hours.
    if packed_size > zip_size as u64 {
        return Err(ReadError::BadZip);
    }
    Ok(files)
}

/// Whether `path` is one of the files that macOS adds to an archive, such as a twin of each real
/// one.
fn is_hidden(path: &[u8]) -> bool {
    let name = path.rsplit(|&byte| byte == b'/').next().unwrap_or(path);
    name.starts_with(b"._") || name == b".DS_Store"
}

/// The content of the file at `index` in the zip's directory.
fn unpack(zip: &mut Zip, index: usize) -> Result<Vec<u8>, ReadError> {
    let entry = zip.by_index_data(index).map_err(|_| ReadError::BadZip)?;
    if entry.encrypted() {
        return Err(ReadError::Locked);
    }
    if !zip::SUPPORTED_COMPRESSION_METHODS.contains(&entry.compression()) {
        return Err(ReadError::Compression);
    }
    let file = zip.by_index(index).map_err(|_| ReadError::BadZip)?;
    // The limit was checked against the stated size, so a file that turns out longer is refused.
    let stated_size = file.size();
    let mut content = Vec::new();
    match file.take(stated_size + 1).read_to_end(&mut content) {
        Ok(length) if length as u64 == stated_size => Ok(content),
        _ => Err(ReadError::BadZip),
    }
}
