//! A scratch folder in which to run the program.

use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use tempfile::TempDir;

/// A small world with a little of everything that a player sees.
pub(crate) const MARKET: &str = include_str!("../worlds/market.drama");

/// An empty folder that is the program's current folder and its home, and is removed afterwards.
pub(crate) struct Scratch(TempDir);

/// What a run of the program gave.
#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders above it.
    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dramaturg"));
        command.args(args).current_dir(&self.0).env("DRAMATURG_SAVES", self.path("saves")).env("NO_COLOR", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Ran {
        self.run_typing(args, "")
    }

    pub(crate) fn run_typing(&self, args: &[&str], input: &str) -> Ran {
        let mut child = self.command(args).spawn().unwrap();
        // The program may rightly end before it has read everything.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let done = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: done.status.code().unwrap(), out: text(done.stdout), err: text(done.stderr) }
    }
}

impl Ran {
    /// Standard output, once the run is known to have succeeded.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    /// Standard error, once the run is known to have ended with status 1.
    #[track_caller]
    pub(crate) fn refused(self) -> String {
        assert_eq!(self.status, 1, "{}{}", self.out, self.err);
        self.err
    }
}

/// As much of a release's runtime as `publish` looks at: a label and an unpacker, in one custom section each.
pub(crate) fn runtime(version: &str) -> String {
    let label = format!("\x01xdramaturg runtime {version};");
    format!("\0asm\x01\0\0\0\0{}{label}\0\x13\x12dramaturg-unpacker", char::from(label.len() as u8))
}
