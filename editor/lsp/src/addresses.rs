//! Paths as the protocol's addresses, and back.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use evc_driver::BUILT_IN;
use evc_host::Scratch;
use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b':')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// The folder that texts without a file seem to lie in.
const UNSAVED: &str = "<unsaved>";

#[derive(Default)]
pub struct Addresses {
    /// An editor can open only files, so those that are built in are copied here.
    copies: OnceCell<Option<Scratch>>,
}

impl Addresses {
    pub fn path(&self, Uri(address): &Uri) -> PathBuf {
        let Some(rest) = address.strip_prefix("file:") else {
            let name = utf8_percent_encode(address, NON_ALPHANUMERIC).to_string();
            return Path::new(UNSAVED).join(name).join("cards.evc");
        };
        let path = local_path(&percent_decode_str(rest).decode_utf8_lossy());
        let copies = self.copies.get().and_then(Option::as_ref);
        match copies.and_then(|copies| path.strip_prefix(copies.path()).ok()) {
            Some(inner) => Path::new(BUILT_IN).join(inner),
            None => path,
        }
    }

    /// `text` is what the file holds.
    pub fn uri(&self, path: &Path, text: &str) -> Option<Uri> {
        let Ok(inner) = path.strip_prefix(BUILT_IN) else {
            return Some(file_uri(path));
        };
        let copies = self
            .copies
            .get_or_init(|| Scratch::new("evc-built-in-").ok());
        Some(file_uri(&copies.as_ref()?.show(inner, text).ok()?))
    }
}

/// `///home/a`, `/home/a`, `///c:/a` or `//server/share`
fn local_path(address: &str) -> PathBuf {
    let address = address.strip_prefix("//localhost").unwrap_or(address);
    let local = address
        .strip_prefix("//")
        .filter(|rest| rest.starts_with('/'));
    let path = local.unwrap_or(address);
    match cfg!(windows) && path.get(2..3) == Some(":") {
        true => path[1..].into(),
        false => path.into(),
    }
}

fn file_uri(path: &Path) -> Uri {
    let mut path = path.to_string_lossy();
    if cfg!(windows) {
        path = path.replace('\\', "/").into();
    }
    let slashes = match path.bytes().take_while(|&byte| byte == b'/').count() {
        0 => "///",
        1 => "//",
        _ => "",
    };
    Uri(format!(
        "file:{slashes}{}",
        utf8_percent_encode(&path, ESCAPED)
    ))
}
