//! The tree as text. An expression is broken over lines when it is too long, or when its parts have notes, so that
//! each note stays beside what it speaks of.

use super::{Expr, Form, Item, Piece, Query};

const LINE: usize = 116;

/// How tightly a form binds, from `if` and the queries up to dots and calls.
const LOOSEST: u8 = 0;
const NOT: u8 = 4;
const SUM: u8 = 6;
const NEGATIVE: u8 = 8;
const TIGHTEST: u8 = 9;

fn binding(expr: &Expr) -> u8 {
    match expr.form {
        Form::If | Form::Query(_) => LOOSEST,
        Form::Infix("otherwise") => 1,
        Form::Infix("or") => 2,
        Form::Infix("and") => 3,
        Form::Prefix("not ") => NOT,
        Form::Infix("+" | "-") => SUM,
        Form::Infix("*" | "/") => 7,
        Form::Prefix("-") => NEGATIVE,
        Form::Infix(_) | Form::Prefix(_) => 5,
        _ => TIGHTEST,
    }
}

/// About how many characters it takes on one line.
pub(crate) fn width(expr: &Expr) -> usize {
    let count = expr.args.len();
    let own = match &expr.form {
        Form::Name(text) | Form::Local(text) | Form::Word(text, _) | Form::Prose(text) => text.len(),
        Form::Member(name) | Form::Call(name) | Form::Act(name) => name.len() + 2 * count.max(1),
        Form::Prefix(operator) => operator.len(),
        Form::Infix(operator) => (operator.len() + 2) * (count - 1),
        Form::Query(query) => query.word.len() + 6 * count,
        Form::Agreement(one, other) => one.len() + other.len(),
        Form::If | Form::Branch => 15,
        Form::List | Form::Template => 2 * count,
        Form::Number(_) | Form::Socket(_) => 4,
    };
    own + expr.args.iter().map(width).sum::<usize>()
}

/// How many separate parts of it have notes.
fn noted_parts(expr: &Expr) -> usize {
    expr.args.iter().map(noted_parts).sum::<usize>().max(usize::from(!expr.notes.is_empty()))
}

/// Text in quotation marks, without the control characters that source cannot hold.
pub(crate) fn quote(text: &str) -> String {
    let plain = text.replace("\r\n", "\n").replace(|c: char| c.is_control() && c != '\n', " ");
    dramaturg_syntax::quote(&plain)
}

/// Items as source. Those that take several lines are set apart.
pub(crate) fn print(items: &[Item]) -> String {
    let mut writer = Writer::default();
    let mut apart = false;
    for item in items {
        let text = Writer::alone(item);
        let tall = text.lines().nth(1).is_some() || item.block.is_some() && !item.heading().contains("trait ");
        if (apart || tall) && !writer.text.is_empty() {
            writer.text.push('\n');
        }
        writer.text += &text;
        apart = tall;
    }
    writer.text
}

#[derive(Default)]
struct Writer<'a> {
    text: String,
    line_start: usize,
    depth: usize,
    /// The notes for the end of this line.
    notes: Vec<&'a str>,
    /// Inside quotation marks, no line may break.
    quoted: bool,
}

impl<'a> Writer<'a> {
    fn alone(item: &'a Item) -> String {
        let mut writer = Self::default();
        writer.item(item);
        writer.end_line();
        writer.text
    }

    fn put(&mut self, text: &str) {
        if self.text.len() == self.line_start {
            self.text.extend(std::iter::repeat_n("  ", self.depth));
        }
        self.text += text;
    }

    fn end_line(&mut self) {
        if !self.notes.is_empty() {
            let notes = std::mem::take(&mut self.notes).join(" / ");
            self.text += "  // ";
            self.text += &notes.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        }
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    fn gap(&mut self, broken: bool) {
        if broken { self.end_line() } else { self.put(" ") }
    }

    fn fits(&self, width: usize) -> bool {
        (self.text.len() - self.line_start).max(2 * self.depth) + width <= LINE
    }

    fn must_break(&self, expr: &Expr) -> bool {
        !self.quoted && (!self.fits(width(expr)) || noted_parts(expr) > 1)
    }

    /// Whether what comes next needs a line of its own.
    fn must_move(&self, next: &Expr) -> bool {
        !self.quoted && (!self.fits(width(next) + 6) || (!self.notes.is_empty() && noted_parts(next) > 0))
    }

    /// Whether this line has a note, which would seem to speak of anything else put on it.
    fn is_noted(&self) -> bool {
        !self.quoted && !self.notes.is_empty()
    }

    fn comment(&mut self, note: &str) {
        for paragraph in note.lines().filter(|line| !line.trim().is_empty()) {
            self.put("//");
            for word in paragraph.split(is_gap).filter(|word| !word.is_empty()) {
                if !self.fits(word.len()) {
                    self.end_line();
                    self.put("//");
                }
                self.put(" ");
                self.put(word);
            }
            self.end_line();
        }
    }

    fn item(&mut self, item: &'a Item) {
        item.notes.iter().for_each(|note| self.comment(note));
        if item.pieces.is_empty() {
            self.text.pop();
        }
        let first_line = self.line_start;
        for piece in &item.pieces {
            match piece {
                Piece::Words(words) if words == " when " && self.line_start > first_line => {
                    self.end_line();
                    self.put("  when ");
                }
                Piece::Words(words) => self.words(words),
                // A function's heading is long enough already.
                Piece::Value(body) if item.heading().starts_with("fn ") && self.must_break(body) => {
                    self.text.pop();
                    self.end_line();
                    self.depth += 1;
                    self.expr(body, LOOSEST, true);
                    self.depth -= 1;
                }
                Piece::Value(expr) | Piece::Place(expr) => self.expr(expr, LOOSEST, true),
            }
        }
        if let Some(block) = &item.block {
            self.block(block, self.line_start == first_line);
        }
    }

    /// The lines of a long text are indented with the item that holds them.
    fn words(&mut self, words: &str) {
        for (index, line) in words.split('\n').enumerate() {
            if index > 0 {
                self.end_line();
            }
            if !line.is_empty() {
                self.put(line);
            }
        }
    }

    fn block(&mut self, block: &'a [Item], short_heading: bool) {
        self.put(" {");
        let widths: Option<Vec<usize>> = block.iter().map(width_on_one_line).collect();
        let few = block.len() <= 1 || block.iter().all(|item| item.pieces.len() == 1);
        if widths.is_some_and(|all| short_heading && few && self.fits(all.iter().sum()) || block.is_empty()) {
            for (index, item) in block.iter().enumerate() {
                self.put(if index == 0 { " " } else { "; " });
                self.item(item);
            }
            return self.put(" }");
        }
        self.depth += 1;
        for (index, item) in block.iter().enumerate() {
            self.end_line();
            if index > 0 && starts_section(item) && !(starts_section(&block[index - 1]) && item.block.is_none()) {
                self.end_line();
            }
            self.item(item);
        }
        self.end_line();
        self.depth -= 1;
        self.put("}");
    }

    /// `last` says that nothing follows which a query would swallow.
    fn expr(&mut self, expr: &'a Expr, least: u8, last: bool) {
        self.notes.extend(expr.notes.iter().map(String::as_str));
        let bare = match expr.form {
            Form::Query(_) => last && least < SUM,
            Form::If => last && least == LOOSEST,
            _ => binding(expr) >= least,
        };
        if bare {
            return self.bare(expr, last);
        }
        self.put("(");
        self.bare(expr, true);
        self.put(")");
    }

    fn bare(&mut self, expr: &'a Expr, last: bool) {
        let (args, broken) = (&expr.args[..], self.must_break(expr));
        match &expr.form {
            Form::Name(name) | Form::Local(name) | Form::Word(name, _) => self.put(name),
            Form::Number(bits) => self.put(&f32::from_bits(*bits).to_string()),
            Form::Socket(slot) => self.put(&format!("socket_{}", slot.index + 1)),
            Form::Member(name) => {
                self.expr(&args[0], TIGHTEST, false);
                self.put(".");
                self.call(name, &args[1..], false);
            }
            Form::Act(name) => self.call(name, args, broken),
            Form::Call(name) => {
                self.put(name);
                self.arguments(["(", ")"], args, broken);
            }
            Form::List => self.arguments(["[", "]"], args, broken),
            Form::Prefix(operator) => {
                self.put(operator);
                let least = if *operator == "not " && binding(&args[0]) == LOOSEST { NOT } else { TIGHTEST };
                self.expr(&args[0], least, last);
            }
            Form::Infix(operator) => self.infix(expr, operator, broken, last),
            Form::If => self.clauses(&["if", "then", "else"], args, broken),
            Form::Query(query) => self.query(query, args, broken),
            Form::Template | Form::Prose(_) | Form::Branch | Form::Agreement(..) => {
                let outer = std::mem::replace(&mut self.quoted, true);
                self.put("\"");
                self.text_part(expr);
                self.put("\"");
                self.quoted = outer;
            }
        }
    }

    fn call(&mut self, name: &str, args: &'a [Expr], broken: bool) {
        self.put(name);
        if !args.is_empty() {
            self.arguments(["(", ")"], args, broken);
        }
    }

    /// When broken, plain words share a line and anything larger has its own.
    fn arguments(&mut self, [open, close]: [&str; 2], args: &'a [Expr], broken: bool) {
        let broken = broken && args.len() > 1;
        let small = |arg: &Expr| width(arg) <= 24 && noted_parts(arg) == 0;
        self.put(open);
        self.depth += usize::from(broken);
        for (index, arg) in args.iter().enumerate() {
            if index > 0 {
                self.put(",");
                let follows_on = small(arg) && width(&args[index - 1]) <= 60 && !self.must_move(arg);
                self.gap(broken && !follows_on);
            } else if broken && !small(arg) {
                self.end_line();
            }
            self.expr(arg, LOOSEST, true);
        }
        self.depth -= usize::from(broken);
        self.put(close);
    }

    fn infix(&mut self, expr: &'a Expr, operator: &str, broken: bool, last: bool) {
        let level = binding(expr);
        let is_word = level < NOT;
        // `and` inside `or` gets parentheses that only the reader needs.
        let least = if is_word { NOT } else { level + 1 };
        self.expr(&expr.args[0], if level >= SUM { level } else { least }, false);
        self.depth += 1;
        for (index, operand) in expr.args.iter().enumerate().skip(1) {
            let moved = broken && (is_word || level >= SUM) && (self.must_move(operand) || self.is_noted());
            self.gap(moved && is_word);
            self.put(operator);
            self.gap(moved && !is_word);
            self.expr(operand, least, last && is_word && index + 1 == expr.args.len());
        }
        self.depth -= 1;
    }

    fn query(&mut self, query: &Query, args: &'a [Expr], broken: bool) {
        let opening = format!("{} {} in", query.word, query.name);
        self.clauses(&[&opening, if query.tested { "where" } else { "by" }, "by"], args, broken);
    }

    fn clauses(&mut self, words: &[&str], args: &'a [Expr], broken: bool) {
        let start = self.line_start;
        for (index, (word, arg)) in words.iter().zip(args).enumerate() {
            let moved = index > 0 && broken && (self.must_move(arg) || self.line_start > start);
            self.depth += usize::from(moved);
            if index > 0 {
                self.gap(moved);
            }
            self.put(word);
            self.put(" ");
            self.expr(arg, LOOSEST, index + 1 == args.len());
            self.depth -= usize::from(moved);
        }
    }

    fn text_part(&mut self, part: &'a Expr) {
        match &part.form {
            Form::Template => part.args.iter().for_each(|inner| self.text_part(inner)),
            Form::Prose(prose) => {
                let quoted = quote(prose);
                self.put(&quoted[1..quoted.len() - 1]);
            }
            Form::Agreement(one, other) => {
                self.notes.extend(part.notes.iter().map(String::as_str));
                self.put(&format!("{{{one}/{other}}}"));
            }
            Form::Branch => {
                self.notes.extend(part.args[1..].iter().flat_map(|branch| &branch.notes).map(String::as_str));
                self.placeholder("{if ", &part.args[0]);
                self.text_part(&part.args[1]);
                if !part.args[2].args.is_empty() {
                    self.put("{else}");
                    self.text_part(&part.args[2]);
                }
                self.put("{end}");
            }
            _ => self.placeholder("{", part),
        }
    }

    fn placeholder(&mut self, opening: &str, expr: &'a Expr) {
        self.put(opening);
        self.expr(expr, LOOSEST + 1, true);
        self.put("}");
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character.is_control()
}

fn starts_section(item: &Item) -> bool {
    ["role ", "fate role ", "any role "].iter().any(|word| item.heading().starts_with(word))
}

fn width_on_one_line(item: &Item) -> Option<usize> {
    let piece = |piece: &Piece| match piece {
        Piece::Words(words) => (!words.contains('\n')).then_some(words.len()),
        Piece::Value(expr) | Piece::Place(expr) => (noted_parts(expr) == 0).then(|| width(expr)),
    };
    let total = item.pieces.iter().map(piece).sum::<Option<usize>>()?;
    (item.notes.is_empty() && item.block.is_none()).then_some(total + 4)
}
