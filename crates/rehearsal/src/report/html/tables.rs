//! The page's tables of every verb, role, option, want, thread and act.

use super::{bar, place};
use crate::prose::{counted, grouped, markup, percent};
use crate::report::{Count, OptionCounts, Report, RoleCounts, RoleKind, VerbCounts, WantCounts};

/// Verbs that are listed before the reader asks for the rest.
const FIRST_VERBS: usize = 15;

pub(super) fn table(heads: &[&str], rows: &str) -> String {
    let heads: String = heads.iter().map(|head| format!("<th scope=\"col\">{head}</th>")).collect();
    format!(
        "<div class=\"scroll\" tabindex=\"0\"><table>\n<thead><tr>{heads}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table></div>\n"
    )
}

/// A row that starts with a name, its place and a bar. It is marked if the bar is empty.
fn row(name: &str, place: &str, (part, whole): (u64, u64), figures: &[String]) -> String {
    let cells: String = figures.iter().map(|figure| format!("<td>{}</td>", markup(figure))).collect();
    let class = if part == 0 { " class=\"never\"" } else { "" };
    format!(
        "<tr{class}><th scope=\"row\"><code>{}</code> {place}</th><td class=\"wide\">{}</td>{cells}</tr>\n",
        markup(name),
        bar(part, whole)
    )
}

impl Report {
    pub(super) fn verbs_html(&self) -> String {
        let verbs = self.ranked_verbs();
        let most = verbs.first().map_or(0, |verb| verb.performed.times);
        let one = |verb: &&VerbCounts| {
            let counts =
                [verb.performed.times, verb.considered, verb.planned.times, verb.prevented.times, verb.dropped.times]
                    .map(grouped);
            let shares = [percent(verb.stories, self.runs), percent(verb.unanswered.times, verb.performed.times)];
            row(&verb.name, &place(&verb.line), (verb.performed.times, most), &[&counts[..], &shares[..]].concat())
        };
        let heads = [
            "Verb",
            "How often",
            "Performed",
            "Considered",
            "Planned",
            "Prevented",
            "Dropped",
            "In stories",
            "Unanswered",
        ];
        let list = |verbs: &[&VerbCounts]| table(&heads, &verbs.iter().map(one).collect::<String>());
        match verbs.split_at(verbs.len().min(FIRST_VERBS)) {
            (first, []) => list(first),
            (first, rest) => format!(
                "{}<details><summary>{} more</summary>{}</details>\n",
                list(first),
                grouped(rest.len() as u64),
                list(rest)
            ),
        }
    }

    pub(super) fn wants_html(&self) -> String {
        let wants = self.ranked_wants();
        let one = |want: &&WantCounts| {
            row(&want.name, &place(&want.line), (want.met.times, want.arose.times), &self.figures_of(want))
        };
        let routes = |want: &&WantCounts| {
            let one = |(route, count): (&String, &Count)| {
                let seed = count.first.as_ref().map(|first| first.seed.to_string()).unwrap_or_default();
                row(route, "", (count.times, want.met.times), &[grouped(count.times), seed])
            };
            let rows: String = want.ranked_routes().into_iter().map(one).collect();
            let table = table(&["Route", "How often", "Times", "First seed"], &rows);
            format!("<details><summary>How <code>{}</code> was met</summary>{table}</details>\n", markup(&want.name))
        };
        if wants.is_empty() {
            return String::new();
        }
        let heads =
            ["Want", "How often met", "Arose", "In stories", "Met", "Failed steps", "Searches", "Imagined", "At most"];
        let routes: String = wants.iter().filter(|want| want.met.times > 0).map(routes).collect();
        table(&heads, &wants.iter().map(one).collect::<String>()) + &routes
    }

    pub(super) fn threads_and_acts_html(&self) -> String {
        let one = |verb: &&VerbCounts| {
            let figures = [percent(verb.stories, self.runs), grouped(verb.performed.times)];
            row(&verb.name, &place(&verb.line), (verb.stories, self.runs), &figures)
        };
        let tables = [("Thread", "Finished", self.ranked_threads()), ("Act", "Began", self.acts())];
        (tables.into_iter().filter(|(.., verbs)| !verbs.is_empty()))
            .map(|(what, done, verbs)| {
                table(&[what, "How often", "In stories", done], &verbs.iter().map(one).collect::<String>())
            })
            .collect()
    }

    /// One fold for each verb that has roles, and for each initiative.
    pub(super) fn roles_html(&self) -> String {
        let mut options = vec![Vec::new(); self.roles.len()];
        self.options.iter().for_each(|option| options[option.role].push(option));
        let roles: Vec<_> = self.roles.iter().zip(options).collect();
        let fold = |roles: &[(&RoleCounts, Vec<&OptionCounts>)]| {
            let name = roles[0].0.verb.map_or(&roles[0].0.name, |verb| &self.verbs[verb].name);
            let all: Vec<_> = roles.iter().flat_map(|(_, options)| options).collect();
            let never = all.iter().filter(|option| option.taken.times == 0).count();
            let never = if never > 0 { format!(", <em>{never} never taken</em>") } else { String::new() };
            let content: String = roles.iter().map(|(role, options)| self.role_html(role, options)).collect();
            let options = counted(all.len() as u64, "option");
            format!(
                "<details class=\"fold\"><summary><code>{}</code> <span class=\"quiet\">{options}{never}</span></summary>\n{content}</details>\n",
                markup(name)
            )
        };
        let folds: String =
            roles.chunk_by(|(one, _), (next, _)| one.verb.is_some() && one.verb == next.verb).map(fold).collect();
        if folds.is_empty() { folds } else { format!("<div class=\"folds\">\n{folds}</div>\n") }
    }

    fn role_html(&self, role: &RoleCounts, options: &[&OptionCounts]) -> String {
        let taken = match role.kind {
            RoleKind::Replies => String::new(),
            _ => format!(": taken {} of {}", grouped(role.taken.times), counted(role.considered.times, "time")),
        };
        let heading = format!("<h3>{}{taken} {}</h3>\n", super::with_code(&self.role_title(role)), place(&role.line));
        let one = |option: &&OptionCounts| {
            let counts = [option.taken.times, option.considered.times, option.withdrawn.total()].map(grouped);
            row(&option.name, &place(&option.line), (option.taken.times, option.considered.times), &counts)
        };
        let rows: String = options.iter().map(one).collect();
        if rows.is_empty() {
            heading
        } else {
            heading + &table(&["Option", "How often", "Taken", "Considered", "Withdrawn"], &rows)
        }
    }
}
