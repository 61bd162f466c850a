//! Taking over the terminal, and giving it back however the program ends.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::Result;
use ratatui::{
    DefaultTerminal, Frame,
    crossterm::{
        event::{self, DisableBracketedPaste, EnableBracketedPaste, Event, KeyCode, KeyEventKind, KeyModifiers},
        execute,
    },
};

/// How long a request to terminate may go unnoticed.
const HEARTBEAT: Duration = Duration::from_millis(200);

/// What the player did.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Input {
    Key(KeyCode),
    /// A letter with the control key.
    Control(char),
    Paste(String),
    /// Nothing, but the screen may need drawing again.
    Redraw,
    Quit,
}

pub(crate) struct Screen {
    terminal: DefaultTerminal,
    terminated: Arc<AtomicBool>,
}

impl Screen {
    /// Also installs a panic hook that restores the terminal.
    pub(crate) fn open() -> Result<Self> {
        let terminated = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&terminated))?;
        }
        let terminal = ratatui::try_init().inspect_err(|_| _ = ratatui::try_restore())?;
        // Without this, each line break in a paste would make a choice. Some consoles lack it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(Self { terminal, terminated })
    }

    pub(super) fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> Result<()> {
        self.terminal.draw(draw)?;
        Ok(())
    }

    /// Waits for the player or, if the story is `busy`, only looks whether she did something.
    pub(super) fn input(&mut self, busy: bool) -> Result<Input> {
        loop {
            if self.terminated.load(Ordering::Relaxed) {
                return Ok(Input::Quit);
            } else if event::poll(if busy { Duration::ZERO } else { HEARTBEAT })? {
                return self.translate(event::read()?);
            } else if busy {
                return Ok(Input::Redraw);
            }
        }
    }

    fn translate(&mut self, event: Event) -> Result<Input> {
        Ok(match event {
            Event::Paste(text) => Input::Paste(text),
            Event::Key(key) if key.kind != KeyEventKind::Release => match (key.code, key.modifiers) {
                (KeyCode::Char('c' | 'q'), KeyModifiers::CONTROL) => Input::Quit,
                (KeyCode::Char('h'), KeyModifiers::CONTROL) => Input::Key(KeyCode::Backspace),
                (KeyCode::Char('j'), KeyModifiers::CONTROL) => Input::Key(KeyCode::Enter),
                (KeyCode::Char('l'), KeyModifiers::CONTROL) => self.terminal.clear().map(|()| Input::Redraw)?,
                (KeyCode::Char(letter), KeyModifiers::CONTROL) => Input::Control(letter),
                (code, _) => Input::Key(code),
            },
            _ => Input::Redraw,
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If the terminal has gone away there is nothing to restore, and nobody to tell.
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = ratatui::try_restore();
    }
}
