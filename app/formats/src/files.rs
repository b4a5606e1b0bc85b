//! Bytes to and from the disk.

use std::{
    borrow::Cow,
    fs,
    io::{self, Write},
    path::Path,
};

use surfboard_sdk::{Error, Result, bad_input};

/// Larger files are refused unread.
const LARGEST_FILE: u64 = 4 << 30;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error: io::Error| bad_input!("cannot read it: {}", cause(&error));
    match fs::metadata(path).map_err(unreadable)? {
        metadata if !metadata.is_file() => Err(bad_input!("it is not a file")),
        metadata if metadata.len() > LARGEST_FILE => Err(bad_input!("it is larger than 4 GB, which is the limit")),
        _ => fs::read(path).map_err(unreadable),
    }
}

/// UTF-8, or whatever a byte order mark says.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Refuses a path that cannot be written, before the work for it is done.
pub fn check_writable(path: &Path) -> Result<()> {
    tempfile::tempfile_in(folder_of(path)).map(drop).map_err(|error| unwritable(path, &error))
}

/// Replaces a file whole or not at all. It keeps its permissions, and a link to it stays a link.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(&fs::canonicalize(path).unwrap_or_else(|_| path.into()), bytes).map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    let message = format!("{}: cannot write it: {}", path.display(), cause(error));
    match error.kind() {
        io::ErrorKind::NotFound => bad_input!("{}: its folder does not exist", path.display()),
        io::ErrorKind::PermissionDenied | io::ErrorKind::IsADirectory => Error::BadInput(message),
        _ => Error::Failed(message),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = fs::metadata(path).map(|metadata| metadata.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // Made as any new file is, so that it gets the usual permissions.
    let mut file =
        tempfile::Builder::new().prefix(".surfboard").make_in(folder_of(path), |path| fs::File::create_new(path))?;
    permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".into(),
        kind => kind.to_string(),
    }
}
