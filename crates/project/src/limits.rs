//! How much a world may hold on disk. Each is checked before anything past it is read.

/// Bytes in all the source files of one world together.
pub const SOURCE_BYTES: u64 = 32_000_000;

/// Bytes in all its catalogues together.
pub const CATALOGUE_BYTES: u64 = 64_000_000;

/// Bytes in a `.stw` file or a compiled world.
pub const WORLD_FILE_BYTES: u64 = 64_000_000;

/// Bytes in one picture or style sheet.
pub const PICTURE_BYTES: u64 = 32_000_000;

/// Files and folders of any kind below a world's folder, hidden ones aside.
pub const FOLDER_ENTRIES: usize = 100_000;

/// Bytes in a zip, and in all that it unpacks to.
pub const ARCHIVE_BYTES: u64 = 256_000_000;

/// Files in a zip, hidden ones aside.
pub const ARCHIVE_FILES: usize = 10_000;

/// Bytes in a save file.
pub const SAVE_BYTES: u64 = 1_000_000_000;
