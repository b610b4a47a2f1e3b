//! Reading a source file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::support::decode::decode;

/// The text of the file at `path`, or else why it cannot be had.
pub(crate) fn read_file(path: &Path, most_mebibytes: u64) -> Result<String, String> {
    let (mut bytes, most) = (Vec::new(), most_mebibytes << 20);
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read it: {error}"))?;
    if bytes.len() as u64 > most {
        return Err(format!("it is over {most_mebibytes} MiB, too large for a solution"));
    }
    Ok(decode(&bytes))
}
