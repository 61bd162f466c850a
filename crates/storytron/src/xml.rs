//! Bytes to a tree of elements. The tree is built without recursion and its depth is limited, so that the passes
//! after it may recurse.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::limits;
use crate::refusal::{Fault, Refusal, Result};

#[derive(Default)]
pub(crate) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// The byte offset of its `<`.
    pub at: usize,
}

impl Element {
    pub(crate) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub(crate) fn required_attribute(&self, name: &str) -> Result<&str> {
        self.attribute(name).ok_or_else(|| self.fault(format!("`<{}>` has no `{name}` attribute", self.name)))
    }

    pub(crate) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(crate) fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.name == name)
    }

    pub(crate) fn required(&self, name: &str) -> Result<&Element> {
        self.child(name).ok_or_else(|| self.fault(format!("`<{}>` has no `<{name}>`", self.name)))
    }

    /// The children of a child that may be missing.
    pub(crate) fn list(&self, name: &str) -> &[Element] {
        self.child(name).map_or(&[], |list| &list.children)
    }

    pub(crate) fn text_of(&self, name: &str) -> String {
        self.child(name).map(|child| child.text.clone()).unwrap_or_default()
    }

    pub(crate) fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.at, message)
    }
}

/// The file's text, composed so that labels match however their accents were typed.
pub(crate) fn decode(bytes: &[u8]) -> std::result::Result<Cow<'_, str>, Refusal> {
    limits::BYTES.check(bytes.len(), 0).map_err(|fault| fault.placed_in(""))?;
    let declared = match Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoding().and_then(|label| label.ok()).map(Cow::into_owned),
        _ => None,
    };
    let encoding = declared.and_then(|label| Encoding::for_label(label.as_bytes())).unwrap_or(UTF_8);
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    let (text, encoding, malformed) = encoding.output_encoding().decode(bytes);
    if malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let fault = Fault::new(at, format!("the bytes here are not {} text", encoding.name()));
        return Err(fault.help("save the file as UTF-8, or name its encoding in the first line").placed_in(&text));
    }
    Ok(if text.is_ascii() || is_nfc(&text) { text } else { Cow::Owned(text.nfc().collect()) })
}

/// The root element.
pub(crate) fn parse(text: &str) -> Result<Element> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let mut current = Element::default();
    let mut elements = 0;
    loop {
        let at = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| match error {
            quick_xml::Error::Syntax(_) if reader.buffer_position() as usize >= text.len() => cut_short(text, &current),
            _ => Fault::new(reader.error_position() as usize, format!("the XML is damaged: {error}")),
        })?;
        match event {
            Event::Start(tag) => {
                elements += 1;
                limits::ELEMENTS.check(elements, at)?;
                limits::NESTING.check(open.len() + 1, at)?;
                open.push(std::mem::replace(&mut current, start(&tag, at)?));
            }
            Event::End(_) => {
                let parent = open.pop().ok_or_else(|| Fault::new(at, "this tag closes nothing"))?;
                let child = std::mem::replace(&mut current, parent);
                current.children.push(child);
            }
            Event::Text(words) if open.is_empty() && !words.trim().is_empty() => {
                return Err(Fault::new(at, "this text is outside any XML element").help(WHAT_IT_IS));
            }
            Event::Text(words) => current.text += &words.xml10_content(),
            Event::CData(words) => current.text += &words.xml10_content(),
            Event::GeneralRef(reference) => push_reference(&mut current.text, &reference, at)?,
            Event::DocType(_) => {
                let fault = Fault::new(at, "a `<!DOCTYPE>` can declare entities that expand without limit");
                return Err(fault.help("Storytron never writes one: remove it"));
            }
            Event::Eof if open.is_empty() => return only_root(current),
            Event::Eof => return Err(cut_short(text, &current)),
            _ => {}
        }
    }
}

const WHAT_IT_IS: &str = "a `.stw` file is one XML document, whose root is `<dictionary>`";

fn only_root(document: Element) -> Result<Element> {
    let mut roots = document.children.into_iter();
    match (roots.next(), roots.next()) {
        (None, _) => Err(Fault::new(0, "the file holds no storyworld").help(WHAT_IT_IS)),
        (_, Some(second)) => Err(second.fault("this comes after the end of the storyworld").help(WHAT_IT_IS)),
        (Some(root), _) if root.name == "dictionary" => Ok(root),
        (Some(root), _) => Err(root.fault(format!("`<{}>` is not a storyworld", root.name)).help(WHAT_IT_IS)),
    }
}

fn cut_short(text: &str, inside: &Element) -> Fault {
    let place = if inside.name.is_empty() { "a tag".to_owned() } else { format!("`<{}>`", inside.name) };
    Fault::new(text.len(), format!("the file is cut short: it ends inside {place}"))
        .help("copy or download the file again")
}

fn start(tag: &BytesStart, at: usize) -> Result<Element> {
    let damaged = |error: quick_xml::Error| Fault::new(at, format!("an attribute is damaged: {error}"));
    let mut attributes = Vec::new();
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| damaged(error.into()))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?;
        attributes.push((attribute.key.0.to_owned(), value.into_owned()));
        limits::ATTRIBUTES.check(attributes.len(), at)?;
    }
    Ok(Element { name: tag.name().0.to_owned(), attributes, at, ..Element::default() })
}

fn push_reference(text: &mut String, reference: &BytesRef, at: usize) -> Result<()> {
    match (reference.resolve_char_ref(), resolve_predefined_entity(reference)) {
        (Ok(Some(character)), _) => text.push(character),
        (_, Some(replacement)) => text.push_str(replacement),
        _ => return Err(Fault::new(at, format!("`&{};` is not an entity that XML defines", &**reference))),
    }
    Ok(())
}
