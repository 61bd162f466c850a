//! Taking over the terminal, and giving it back however the program ends.

use std::{collections::VecDeque, io, thread, time::Duration};

use anyhow::Result;
use ratatui::{
    DefaultTerminal, Frame,
    crossterm::{
        cursor::Show,
        event::{self, DisableBracketedPaste, EnableBracketedPaste, Event, KeyCode, KeyEventKind, KeyModifiers},
        execute,
    },
};

use super::paste;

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
    /// What came together with the last input.
    waiting: VecDeque<Input>,
}

impl Screen {
    /// Also installs a panic hook that restores the terminal.
    pub(crate) fn open() -> Result<Self> {
        #[cfg(unix)]
        restore_on_signal()?;
        let terminal = ratatui::try_init().inspect_err(|_| _ = ratatui::try_restore())?;
        // A console that lacks this sends a paste as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(Self { terminal, waiting: VecDeque::new() })
    }

    pub(super) fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> Result<()> {
        self.terminal.draw(draw)?;
        Ok(())
    }

    /// Waits for the player or, if the story is `busy`, only looks whether she did something.
    pub(super) fn input(&mut self, busy: bool) -> Result<Input> {
        if self.waiting.is_empty() && (!busy || event::poll(Duration::ZERO)?) {
            self.waiting = self.burst()?.into();
        }
        Ok(self.waiting.pop_front().unwrap_or(Input::Redraw))
    }

    /// The next input, with any text that came together with it.
    fn burst(&mut self) -> Result<Vec<Input>> {
        let mut burst = vec![self.translate(event::read()?)?];
        while burst.last().and_then(paste::character).is_some() && event::poll(paste::patience(&burst))? {
            // Windows also reports each key's release.
            burst.extend(Some(self.translate(event::read()?)?).filter(|input| *input != Input::Redraw));
        }
        if let Some(text) = paste::pasted(&burst, cfg!(windows)) {
            burst.splice(..text.chars().count(), [Input::Paste(text)]);
        }
        Ok(burst)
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
        restore();
    }
}

/// If the terminal has gone away there is nothing to restore and nobody to tell, so errors are ignored.
fn restore() {
    let _ = execute!(io::stdout(), DisableBracketedPaste, Show);
    // The panic hook has left the screen already, and to leave again would move the cursor over its message.
    if !thread::panicking() {
        let _ = ratatui::try_restore();
    }
}

/// Lets a signal end the program as it would have, once the terminal is usable again. A save opens
/// wherever its writing stops, so no moment is a bad one.
#[cfg(unix)]
fn restore_on_signal() -> io::Result<()> {
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // Held to the end, so that the game draws nothing more.
            let _screen = io::stdout().lock();
            restore();
            let _ = emulate_default_handler(signal);
        }
    });
    Ok(())
}
