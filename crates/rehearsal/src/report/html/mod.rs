//! A report as one web page, which needs no script and no other file.

mod charts;
mod tables;

use self::charts::{length_chart, spread_chart};
use super::{Finding, FindingKind, Lengths, Report, Scale, Spread};
use crate::Line;
use crate::prose::{decimal, grouped, markup, percent};

const STYLE: &str = include_str!("page.css");

/// Findings of one kind that are shown before the reader asks for the rest.
const FIRST_FINDINGS: usize = 3;

impl Report {
    pub fn to_html(&self) -> String {
        let sections = [
            ("Endings", self.endings_html()),
            ("Length", self.lengths_html()),
            ("Findings", self.findings_html()),
            ("Wants", self.wants_html()),
            ("Threads and acts", self.threads_and_acts_html()),
            ("Society", self.society_html()),
            ("At the end", self.spreads_html()),
            ("Verbs", self.verbs_html()),
            ("Roles and options", self.roles_html()),
        ];
        let (mut links, mut body) = (String::new(), String::new());
        for (name, content) in sections.iter().filter(|(_, content)| !content.is_empty()) {
            let id = name.to_lowercase().replace(' ', "-");
            links += &format!("<a href=\"#{id}\">{name}</a>");
            body += &format!("<section id=\"{id}\">\n<h2>{name}</h2>\n{content}</section>\n");
        }
        let (title, headline, seconds) =
            (markup(&self.world.title), markup(&self.headline()), decimal(self.seconds, 2));
        let tiles = self.coverage().into_iter().map(|part| {
            let figure = format!("{} <small>of {}</small>", grouped(part.used), grouped(part.all));
            tile(&figure, &format!("{} used", part.what), &bar(part.used, part.all))
        });
        let tiles: String =
            [tile(&grouped(self.runs), "stories", ""), tile(&grouped(self.findings.len() as u64), "findings", "")]
                .into_iter()
                .chain(tiles)
                .collect();
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}: a rehearsal</title>
<style>
{STYLE}</style>
</head>
<body>
<header>
<p class="kicker">A rehearsal of</p>
<h1>{title}</h1>
<p class="quiet">{headline}, played in {seconds} s</p>
<div class="tiles">{tiles}</div>
</header>
<nav aria-label="Sections">{links}</nav>
<main>
{body}</main>
</body>
</html>
"#
        )
    }

    fn endings_html(&self) -> String {
        let endings = self.ranked_endings();
        let most = endings.first().map_or(0, |&(_, count)| count);
        let row = |(name, count): (&str, u64)| {
            let (share, replay) = (markup(&percent(count, self.runs)), command(&self.replay(self.ending_seeds[name])));
            format!(
                "<tr><th scope=\"row\">{}</th><td class=\"wide\">{}</td><td>{share}</td><td>{}</td><td class=\"words\">{replay}</td></tr>\n",
                markup(name),
                bar(count, most),
                grouped(count)
            )
        };
        tables::table(
            &["Ending", "How often", "Share", "Stories", "To read one"],
            &endings.into_iter().map(row).collect::<String>(),
        )
    }

    fn lengths_html(&self) -> String {
        let figure = |unit: &str, lengths: &Lengths| {
            let [shortest, longest] = [lengths.shortest, lengths.longest]
                .map(|each| format!("{} (seed {})", grouped(each.length), each.seed));
            let caption = format!(
                "<b>In {unit}</b> <span>median {}, from {shortest} to {longest}</span>",
                grouped(lengths.median())
            );
            format!("<figure><figcaption>{caption}</figcaption>{}</figure>\n", length_chart(lengths, unit))
        };
        format!(
            "<div class=\"pair\">{}{}</div>\n",
            figure("events", &self.length_in_events),
            figure("minutes", &self.length_in_minutes)
        )
    }

    fn findings_html(&self) -> String {
        let card = |findings: &[Finding]| {
            let (kind, (first, rest)) = (findings[0].kind, findings.split_at(findings.len().min(FIRST_FINDINGS)));
            let list =
                |findings: &[Finding]| format!("<ul>\n{}</ul>", findings.iter().map(finding).collect::<String>());
            let rest = (!rest.is_empty()).then(|| {
                format!("<details><summary>{} more</summary>{}</details>", grouped(rest.len() as u64), list(rest))
            });
            let class = if kind <= FindingKind::StuckPlan { "card serious" } else { "card" };
            let (title, count) = (with_code(kind.title()), grouped(findings.len() as u64));
            format!(
                "<div class=\"{class}\"><h3>{title} <span class=\"count\">{count}</span></h3>{}{}</div>\n",
                list(first),
                rest.unwrap_or_default()
            )
        };
        if self.findings.is_empty() { "<p>None.</p>\n".to_owned() } else { self.findings_by_kind().map(card).collect() }
    }

    fn society_html(&self) -> String {
        let tiles: String = self
            .society_rows()
            .iter()
            .map(|(what, count)| tile(&markup(&self.per_story(count.times)), what, ""))
            .collect();
        if tiles.is_empty() {
            tiles
        } else {
            format!("<p class=\"quiet\">In the average story.</p><div class=\"tiles\">{tiles}</div>\n")
        }
    }

    fn spreads_html(&self) -> String {
        let figure = |spread: &&Spread| {
            let chart = match spread.scale {
                Scale::Bool => bar(spread.end.0.get(&100).copied().unwrap_or(0), spread.end.total()),
                _ => spread_chart(spread),
            };
            let changed = percent(spread.changed.times, spread.end.total().max(spread.start.total()));
            let (facts, movement) =
                (markup(&format!("{}, {changed} changed", spread.kind.noun())), markup(&spread.movement()));
            format!(
                "<figure><figcaption><b>{}</b> <span>{facts}</span><span>{movement}</span></figcaption>{chart}</figure>\n",
                markup(&spread.name)
            )
        };
        let (changing, still): (String, Vec<_>) = (
            self.ranked_spreads().iter().map(figure).collect(),
            self.spreads.iter().filter(|each| each.changed.times == 0).collect(),
        );
        let still: Vec<_> = still.into_iter().map(|spread| format!("<code>{}</code>", markup(&spread.name))).collect();
        let still = if still.is_empty() {
            String::new()
        } else {
            format!(
                "<details><summary>{} that no story changed</summary><p>{}</p></details>\n",
                still.len(),
                still.join(" ")
            )
        };
        format!(
            "<p class=\"quiet\">The bars show how values are spread when stories end, and the line how they start.</p>\n<div class=\"many\">{changing}</div>\n{still}"
        )
    }
}

fn finding(finding: &Finding) -> String {
    let source =
        finding.line.as_ref().map(|line| format!("<p class=\"source\">{} {}</p>", place(line), markup(&line.text)));
    format!(
        "<li><p>{}</p>{}{}</li>\n",
        with_code(&finding.message),
        source.unwrap_or_default(),
        command(&finding.replay)
    )
}

fn tile(figure: &str, caption: &str, extra: &str) -> String {
    format!("<div class=\"tile\"><b>{figure}</b><span>{caption}</span>{extra}</div>")
}

/// A bar beside a figure that says the same.
fn bar(part: u64, whole: u64) -> String {
    let width = if part == 0 { 0.0 } else { (100.0 * part as f64 / whole as f64).clamp(0.5, 100.0) };
    format!("<div class=\"bar\" aria-hidden=\"true\"><i style=\"width:{width:.1}%\"></i></div>")
}

fn command(command: &str) -> String {
    format!("<code class=\"command\">{}</code>", markup(command))
}

fn place(line: &Line) -> String {
    format!("<span class=\"place\">{}</span>", markup(&line.to_string()))
}

/// A message, with what is between backticks set as code.
fn with_code(message: &str) -> String {
    let parts = message.split('`').map(markup).enumerate();
    parts.map(|(at, part)| if at % 2 == 1 { format!("<code>{part}</code>") } else { part }).collect()
}
