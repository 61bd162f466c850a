//! One module for each command, with its `Args` and its `run`.

mod build;
mod check;
mod completions;
mod explain;
mod fmt;
mod import;
mod lines;
mod lsp;
mod map;
mod new;
mod play;
mod publish;
mod rehearse;
mod run;
mod studio;
mod test;
mod translate;
mod web;
mod why;

/// A command's help is the doc comment of its `Args`.
#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Play(play::Args),
    New(new::Args),
    Check(check::Args),
    Explain(explain::Args),
    Run(run::Args),
    Rehearse(rehearse::Args),
    Why(why::Args),
    Test(test::Args),
    Map(map::Args),
    Studio(studio::Args),
    Fmt(fmt::Args),
    Lines(lines::Args),
    Translate(translate::Args),
    Import(import::Args),
    Build(build::Args),
    Publish(publish::Args),
    Lsp(lsp::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => play::run(args),
            Self::New(args) => new::run(args),
            Self::Check(args) => check::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Run(args) => run::run(args),
            Self::Rehearse(args) => rehearse::run(args),
            Self::Why(args) => why::run(args),
            Self::Test(args) => test::run(args),
            Self::Map(args) => map::run(args),
            Self::Studio(args) => studio::run(args),
            Self::Fmt(args) => fmt::run(args),
            Self::Lines(args) => lines::run(args),
            Self::Translate(args) => translate::run(args),
            Self::Import(args) => import::run(args),
            Self::Build(args) => build::run(args),
            Self::Publish(args) => publish::run(args),
            Self::Lsp(args) => lsp::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
