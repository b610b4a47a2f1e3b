//! Reading a source file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::support::decode::decoder;

/// The limit on the size of a source file.
const MOST_MEBIBYTES: u64 = 1;

/// The bytes of the source file at `path`, or else why they cannot be had. Only a byte-order mark,
/// UTF-16 and line ends are changed, so the toolchain reads any other encoding as it would at home.
pub(crate) fn read_source(path: &Path) -> Result<Vec<u8>, String> {
    read(path, MOST_MEBIBYTES)
}

/// The text of the file at `path`, or else why it cannot be had.
pub(crate) fn read_file(path: &Path, most_mebibytes: u64) -> Result<String, String> {
    Ok(String::from_utf8_lossy(&read(path, most_mebibytes)?).into_owned())
}

fn read(path: &Path, most_mebibytes: u64) -> Result<Vec<u8>, String> {
    let (mut bytes, most) = (Vec::new(), most_mebibytes << 20);
    File::open(path)
        .and_then(|file| decoder(file).take(most + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read it: {error}"))?;
    if bytes.len() as u64 > most {
        return Err(format!("it is over {most_mebibytes} MiB, too large for a solution"));
    }
    Ok(bytes)
}
