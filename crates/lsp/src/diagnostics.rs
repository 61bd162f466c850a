//! The compiler's diagnostics, and their fixes, in the protocol's terms.

use std::collections::BTreeMap;

use dramaturg_compiler::Diagnostic;
use gen_lsp_types::{
    self as lsp, CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, DiagnosticSeverity, Position,
    PublishDiagnosticsParams, Range, TextEdit, WorkspaceEdit,
};

use crate::{
    analysis::Analysis,
    documents::{Cursor, Documents},
};

fn convert(found: &Diagnostic, range: Range) -> lsp::Diagnostic {
    let help = found.help.as_ref().map(|help| format!("\n{help}")).unwrap_or_default();
    lsp::Diagnostic {
        range,
        severity: Some(if found.is_error() { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning }),
        code: Some(found.code.to_owned().into()),
        source: Some("dramaturg".into()),
        message: format!("{}{help}", found.message).into(),
        ..lsp::Diagnostic::default()
    }
}

/// A report for each file that has diagnostics, and for each open one.
pub(crate) fn by_file(workspace: &dyn Documents, analysis: &Analysis) -> Vec<PublishDiagnosticsParams> {
    let mut files: BTreeMap<_, _> =
        analysis.files.iter().map(|file| (file.name.as_str(), (Some(file), Vec::new()))).collect();
    let first_own = analysis.files.get(analysis.bundled());
    for found in &analysis.diagnostics {
        let (file, list) = files.entry(&found.file).or_default();
        let start = Position::new(found.line as u32 - 1, found.column as u32 - 1);
        list.push(convert(found, file.map_or(Range::new(start, start), |file| file.text.range(&found.range))));
        // A fault in a library or in an unreadable file is also shown where the writer is looking.
        if let Some(own) = first_own.filter(|_| file.is_none_or(|file| !file.is_own)) {
            let mut echo = found.clone();
            echo.message = format!("{}:{}: {}", found.file, found.line, found.message);
            files.entry(&own.name).or_default().1.push(convert(&echo, Range::default()));
        }
    }
    let report = |(name, (file, diagnostics)): (&str, (Option<&crate::analysis::File>, Vec<_>))| {
        if diagnostics.is_empty() && file.is_some_and(|file| !file.is_own) {
            return None;
        }
        let (uri, version) = workspace.address(name)?;
        (version.is_some() || !diagnostics.is_empty()).then_some(PublishDiagnosticsParams { uri, version, diagnostics })
    };
    files.into_iter().filter_map(report).collect()
}

/// The fixes for the diagnostics on the lines that were asked about.
pub(crate) fn quick_fixes(start: &Cursor, asked: &CodeActionParams) -> Vec<CodeActionResponse> {
    let file = &start.analysis.files[start.file];
    let action = |found: &Diagnostic| {
        let (fix, range) = (found.fix.as_ref()?, file.text.range(&found.range));
        if range.end.line < asked.range.start.line || asked.range.end.line < range.start.line {
            return None;
        }
        let title = match fix.replacement.trim() {
            "" => format!("Remove `{}`", file.text.content.get(fix.range.clone())?),
            addition if fix.range.is_empty() => format!("Add `{addition}`"),
            replacement => format!("Change to `{replacement}`"),
        };
        let edits = vec![TextEdit::new(file.text.range(&fix.range), fix.replacement.clone())];
        let edit = WorkspaceEdit {
            changes: Some([(asked.text_document.uri.clone(), edits)].into()),
            ..WorkspaceEdit::default()
        };
        let (kind, diagnostics) = (Some(CodeActionKind::QuickFix), Some(vec![convert(found, range)]));
        Some(
            CodeAction {
                title,
                kind,
                diagnostics,
                is_preferred: Some(true),
                edit: Some(edit),
                ..CodeAction::default()
            }
            .into(),
        )
    };
    start
        .analysis
        .diagnostics
        .iter()
        .filter(|found| file.is_own && found.file == file.name)
        .filter_map(action)
        .collect()
}
