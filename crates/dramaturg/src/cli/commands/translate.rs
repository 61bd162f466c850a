//! `dramaturg translate`.

use std::{fs, io::Write, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use dramaturg_compiler::{
    Source, render,
    translation::{Wanted, language_tag, update},
};
use dramaturg_project::{LOCALE, Project};
use dramaturg_sitting::words;

use crate::{
    destination,
    output::{self, Reported, safe},
    world,
};

/// Write or update the catalogue that translates a world
///
/// It is `locale/TAG.po` in the world's folder, for any gettext editor. No translation is ever
/// dropped: one whose original has changed is marked fuzzy, and one whose original is gone is
/// kept at the end.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg translate harbour --language ru
  dramaturg translate harbour --language de --built-in")]
pub(crate) struct Args {
    /// A .drama file, a folder of them, or a Storytron .stw file
    world: PathBuf,
    /// The language to translate into, such as `ru` or `pt-BR`
    #[arg(long, value_name = "TAG", value_parser = tag)]
    language: String,
    /// Also list the engine's and the players' own words, to replace those that come with the program
    #[arg(long)]
    built_in: bool,
}

fn tag(written: &str) -> Result<String, &'static str> {
    language_tag(written).ok_or("a language goes by its tag, such as `ru` or `pt-BR`")
}

pub(crate) fn run(args: Args) -> Result<()> {
    let project = world::open(&args.world)?;
    let script = world::script(&project)?;
    let (path, file) = catalogue(&project, &args.language)?;
    let mut wanted = script.wanted(&args.language, args.built_in);
    wanted.extend(words::english().map(|(key, english, note)| Wanted {
        id: format!("player.{key}"),
        text: english.to_owned(),
        notes: Vec::from_iter((!note.is_empty()).then(|| note.to_owned())),
        place: None,
        is_supplied: words::ships(&args.language) && !args.built_in,
        suggestion: String::new(),
    }));
    let (text, tally) = update(&file, &script.title, &args.language, &wanted).map_err(|faults| {
        output::diagnostics(|coloured| render(&faults, std::slice::from_ref(&file), coloured));
        Reported
    })?;
    if text != file.text {
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder `{}`", folder.display()))?;
        destination::replace_whole(&path, text.as_bytes())?;
    }
    let mut out = output::stdout();
    write!(
        out,
        "{}: {} translated, {} fuzzy, {} missing",
        safe(&file.name),
        tally.translated,
        tally.fuzzy,
        tally.missing
    )?;
    if tally.obsolete > 0 {
        write!(out, ", {} no longer used", tally.obsolete)?;
    }
    writeln!(out)?;
    Ok(out.flush()?)
}

/// The language's catalogue, however its name is spelt, or an empty one.
fn catalogue(project: &Project, language: &str) -> Result<(PathBuf, Source)> {
    let Some(folder) = project.folder() else { bail!("a bundled world cannot be changed; name a world of your own") };
    let is_it = |file: &&Source| {
        PathBuf::from(&file.name).file_stem().and_then(|stem| language_tag(stem.to_str()?)).as_deref() == Some(language)
    };
    if let Some(file) = project.catalogues().iter().find(is_it) {
        return Ok((PathBuf::from(&file.name), file.clone()));
    }
    let locale = folder.join(LOCALE);
    ensure!(!locale.is_symlink(), "`{}` is a link; make it a folder inside the world's own", locale.display());
    let path = locale.join(format!("{language}.po"));
    Ok((path.clone(), Source { name: path.display().to_string(), text: String::new() }))
}
