//! A file that a game carries in its bundle, such as a card's art.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The contents of a picture or a font. A clone is another handle.
#[derive(Clone)]
pub struct Asset(Arc<Contents>);

struct Contents {
    bytes: Vec<u8>,
    digest: OnceLock<u64>,
}

impl Asset {
    pub fn new(bytes: Vec<u8>) -> Self {
        let digest = OnceLock::new();
        Self(Arc::new(Contents { bytes, digest }))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The same for equal contents while a program runs. It is worked out once.
    pub fn digest(&self) -> u64 {
        *self.0.digest.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            hasher.write(self.bytes());
            hasher.finish()
        })
    }
}

impl AsRef<[u8]> for Asset {
    fn as_ref(&self) -> &[u8] {
        self.bytes()
    }
}

impl fmt::Debug for Asset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Asset({} bytes)", self.bytes().len())
    }
}

impl PartialEq for Asset {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.bytes() == other.bytes()
    }
}

impl Eq for Asset {}

impl Hash for Asset {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.digest());
    }
}

impl Serialize for Asset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(self.bytes()))
    }
}

impl<'de> Deserialize<'de> for Asset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = STANDARD.decode(String::deserialize(deserializer)?);
        bytes.map(Self::new).map_err(serde::de::Error::custom)
    }
}
