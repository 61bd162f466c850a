//! The full-screen game on a pseudo-terminal, which it has to leave as it found it.

use std::{
    fs::File,
    io::{Read, Write},
    os::unix::process::ExitStatusExt,
    process::{Child, ExitStatus},
};

use rustix::{
    fs::{Mode, OFlags, open},
    process::{Pid, Signal, kill_process},
    pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt},
    termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize},
};

use crate::support::{MARKET, Scratch};

/// Starts a game, lets `stop` end it once the first menu is drawn, and checks the terminal.
fn left_by(stop: impl FnOnce(&mut File, &Child)) -> ExitStatus {
    let mut keyboard = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap());
    grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
    tcsetwinsize(&keyboard, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
    let name = ptsname(&keyboard, Vec::new()).unwrap();
    let line = || open(&name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
    let modes = |keyboard: &File| tcgetattr(keyboard).unwrap().local_modes;
    let before = modes(&keyboard);

    let scratch = Scratch::new();
    scratch.write("market.drama", MARKET);
    let mut game =
        scratch.command(&["play", "market.drama"]).env("TERM", "xterm").stdin(line()).stdout(line()).spawn().unwrap();
    let mut shown = Vec::new();
    while !shown.ends_with(b"Shout") {
        let mut byte = [0];
        keyboard.read_exact(&mut byte).unwrap();
        shown.extend(byte);
    }
    assert!(!modes(&keyboard).contains(LocalModes::ECHO));

    stop(&mut keyboard, &game);
    // Once the other end is closed, reading fails instead of giving an end of file.
    let _ = keyboard.read_to_end(&mut shown);
    let shown = String::from_utf8_lossy(&shown);
    let (main_screen, cursor, plain_paste) = (("?1049l", "?1049h"), ("?25h", "?25l"), ("?2004l", "?2004h"));
    for (restored, changed) in [main_screen, cursor, plain_paste] {
        assert!(shown.rfind(restored) > shown.rfind(changed), "{restored} in {shown:?}");
    }
    assert_eq!(modes(&keyboard), before);
    game.wait().unwrap()
}

#[test]
fn quitting_restores_it() {
    assert!(left_by(|keyboard, _| keyboard.write_all(b"\x03").unwrap()).success());
}

#[test]
fn a_signal_restores_it_and_still_ends_the_program() {
    for signal in [Signal::HUP, Signal::INT, Signal::TERM] {
        let status = left_by(|_, game| kill_process(Pid::from_child(game), signal).unwrap());
        assert_eq!(status.signal(), Some(signal.as_raw()));
    }
}
