//! The tree as text, with the parentheses and comments that it needs. The formatter then lays it out.
//!
//! An expression is broken over lines here only so that each note stays beside what it speaks of.

use super::{Expr, Form, Item, Piece, Query};

/// The formatter leaves comments as they are, so they are wrapped here, with room to be indented.
const COMMENT_WIDTH: usize = 108;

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

/// Items as a file. Those that take several lines are set apart.
pub(crate) fn print(items: &[Item]) -> String {
    let (mut file, mut apart) = (String::new(), false);
    for item in items {
        // What the formatter refuses, such as too deep a script, is for the compiler to report.
        let spelt = spell(item);
        let text = dramaturg_syntax::format(&spelt).unwrap_or(spelt);
        let tall = text.lines().nth(1).is_some() || item.block.is_some() && !item.heading().contains("trait ");
        if (apart || tall) && !file.is_empty() {
            file.push('\n');
        }
        file += &text;
        apart = tall;
    }
    file
}

/// An item as source that is not laid out.
pub(crate) fn spell(item: &Item) -> String {
    let mut writer = Writer::default();
    writer.item(item);
    writer.end_line();
    writer.text
}

#[derive(Default)]
struct Writer<'a> {
    text: String,
    /// The notes for the end of this line.
    notes: Vec<&'a str>,
    /// Inside quotation marks, no line may break.
    quoted: bool,
}

impl<'a> Writer<'a> {
    fn put(&mut self, text: &str) {
        self.text += text;
    }

    fn end_line(&mut self) {
        if !self.notes.is_empty() {
            let notes = std::mem::take(&mut self.notes).join(" / ");
            self.text += "  // ";
            self.text += &notes.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        }
        self.text.push('\n');
    }

    fn gap(&mut self, ends_line: bool) {
        if ends_line { self.end_line() } else { self.put(" ") }
    }

    /// Whether this line has a note, which would seem to speak of `next` too.
    fn must_move(&self, next: &Expr, among_notes: bool) -> bool {
        !self.quoted && !self.notes.is_empty() && (among_notes || noted_parts(next) > 0)
    }

    fn comment(&mut self, note: &str) {
        for paragraph in note.lines().filter(|line| !line.trim().is_empty()) {
            let mut width = 0;
            self.put("//");
            for word in paragraph.split(is_gap).filter(|word| !word.is_empty()) {
                if width > 0 && width + word.len() > COMMENT_WIDTH {
                    self.end_line();
                    self.put("//");
                    width = 0;
                }
                self.put(" ");
                self.put(word);
                width += word.len() + 1;
            }
            self.end_line();
        }
    }

    fn item(&mut self, item: &'a Item) {
        item.notes.iter().for_each(|note| self.comment(note));
        if item.pieces.is_empty() {
            self.text.pop();
        }
        for piece in &item.pieces {
            match piece {
                Piece::Words(words) if words == " when " && !self.notes.is_empty() => {
                    self.end_line();
                    self.put("when ");
                }
                Piece::Words(words) => self.put(words),
                Piece::Value(expr) | Piece::Place(expr) => self.expr(expr, LOOSEST, true),
            }
        }
        if let Some(block) = &item.block {
            self.block(block);
        }
    }

    fn block(&mut self, block: &'a [Item]) {
        self.put(" {");
        let few = block.len() <= 1 || block.iter().all(|item| item.pieces.len() == 1);
        let on_one_line = few && block.iter().all(can_share_a_line);
        for (index, item) in block.iter().enumerate() {
            if on_one_line {
                self.put(if index == 0 { " " } else { "; " });
            } else {
                self.end_line();
            }
            if index > 0 && starts_section(item) && !(starts_section(&block[index - 1]) && item.block.is_none()) {
                self.end_line();
            }
            self.item(item);
        }
        self.gap(!on_one_line);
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
        let (args, among_notes) = (&expr.args[..], noted_parts(expr) > 1);
        match &expr.form {
            Form::Name(name) | Form::Local(name) | Form::Word(name, _) => self.put(name),
            Form::Number(bits) => self.put(&f32::from_bits(*bits).to_string()),
            Form::Socket(slot) => self.put(&format!("socket_{}", slot.index + 1)),
            Form::Member(name) => {
                self.expr(&args[0], TIGHTEST, false);
                self.put(".");
                self.call(name, &args[1..], false);
            }
            Form::Act(name) => self.call(name, args, among_notes),
            Form::Call(name) => {
                self.put(name);
                self.arguments(["(", ")"], args, among_notes);
            }
            Form::List => self.arguments(["[", "]"], args, among_notes),
            Form::Prefix(operator) => {
                self.put(operator);
                let least = if *operator == "not " && binding(&args[0]) == LOOSEST { NOT } else { TIGHTEST };
                self.expr(&args[0], least, last);
            }
            Form::Infix(operator) => self.infix(expr, operator, among_notes, last),
            Form::If => self.clauses(&["if", "then", "else"], args, among_notes),
            Form::Query(query) => self.query(query, args, among_notes),
            Form::Template | Form::Prose(_) | Form::Branch | Form::Agreement(..) => {
                let outer = std::mem::replace(&mut self.quoted, true);
                self.put("\"");
                self.text_part(expr);
                self.put("\"");
                self.quoted = outer;
            }
        }
    }

    fn call(&mut self, name: &str, args: &'a [Expr], among_notes: bool) {
        self.put(name);
        if !args.is_empty() {
            self.arguments(["(", ")"], args, among_notes);
        }
    }

    fn arguments(&mut self, [open, close]: [&str; 2], args: &'a [Expr], among_notes: bool) {
        self.put(open);
        for (index, arg) in args.iter().enumerate() {
            if index > 0 {
                self.put(",");
                self.gap(self.must_move(arg, among_notes));
            }
            self.expr(arg, LOOSEST, true);
        }
        self.put(close);
    }

    fn infix(&mut self, expr: &'a Expr, operator: &str, among_notes: bool, last: bool) {
        let level = binding(expr);
        let is_word = level < NOT;
        // `and` inside `or` gets parentheses that only the reader needs.
        let least = if is_word { NOT } else { level + 1 };
        self.expr(&expr.args[0], if level >= SUM { level } else { least }, false);
        for (index, operand) in expr.args.iter().enumerate().skip(1) {
            let moved = (is_word || level >= SUM) && self.must_move(operand, among_notes);
            self.gap(moved && is_word);
            self.put(operator);
            self.gap(moved && !is_word);
            self.expr(operand, least, last && is_word && index + 1 == expr.args.len());
        }
    }

    fn query(&mut self, query: &Query, args: &'a [Expr], among_notes: bool) {
        let opening = format!("{} {} in", query.word, query.name);
        self.clauses(&[&opening, if query.tested { "where" } else { "by" }, "by"], args, among_notes);
    }

    fn clauses(&mut self, words: &[&str], args: &'a [Expr], among_notes: bool) {
        for (index, (word, arg)) in words.iter().zip(args).enumerate() {
            if index > 0 {
                self.gap(self.must_move(arg, among_notes));
            }
            self.put(word);
            self.put(" ");
            self.expr(arg, LOOSEST, index + 1 == args.len());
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

fn can_share_a_line(item: &Item) -> bool {
    let is_plain = |piece: &Piece| match piece {
        Piece::Words(words) => !words.contains('\n'),
        Piece::Value(expr) | Piece::Place(expr) => noted_parts(expr) == 0,
    };
    item.notes.is_empty() && item.block.is_none() && item.pieces.iter().all(is_plain)
}
