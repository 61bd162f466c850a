//! What is known of a language before any world says so: from CLDR, and from the catalogues that ship with the compiler.

use dramaturg_world::Language;
use icu_decimal::options::GroupingStrategy;
use icu_decimal::{DecimalFormatter, input::Decimal};
use icu_locale::{LanguageIdentifier, LocaleDirectionality};

/// The engine's own words and the names that every world has.
const SHIPPED: [(&str, &str); 6] = [
    ("ar", include_str!("../../locale/ar.po")),
    ("de", include_str!("../../locale/de.po")),
    ("es", include_str!("../../locale/es.po")),
    ("fr", include_str!("../../locale/fr.po")),
    ("ja", include_str!("../../locale/ja.po")),
    ("ru", include_str!("../../locale/ru.po")),
];

/// The usual spelling of a language's tag: `pt-BR` for `pt_br`. `None` if it is no tag.
pub fn language_tag(written: &str) -> Option<String> {
    let tag: LanguageIdentifier = written.trim().replace('_', "-").parse().ok()?;
    (!tag.language.is_unknown() && tag.language.as_str().len() <= 3).then(|| tag.to_string())
}

fn base(tag: &str) -> &str {
    tag.split('-').next().unwrap_or(tag)
}

pub(super) fn is_english(tag: &str) -> bool {
    base(tag) == "en"
}

/// Whether the engine's own words come in this language.
pub fn is_shipped(tag: &str) -> bool {
    is_english(tag) || shipped(tag).is_some()
}

pub(super) fn shipped(tag: &str) -> Option<&'static str> {
    SHIPPED.iter().find(|(each, _)| *each == base(tag)).map(|(_, catalogue)| *catalogue)
}

/// A language with its direction and its numerals, and no words yet. The engine then needs no tables of these.
pub(super) fn language(tag: &str) -> Language {
    let id: LanguageIdentifier = tag.parse().unwrap_or(LanguageIdentifier::UNKNOWN);
    let formatter = DecimalFormatter::try_new((&id).into(), GroupingStrategy::Never.into()).ok();
    let written = |number: &str| Some(formatter.as_ref()?.format(&number.parse::<Decimal>().ok()?).to_string());
    let numerals = || {
        let digits: Vec<String> = (0..10).map(|digit| written(&digit.to_string())).collect::<Option<_>>()?;
        let (minus, mark) = (written("-1")?.replace(&digits[1], ""), written("1.1")?.replace(&digits[1], ""));
        Some([vec![minus, mark], digits].concat())
    };
    Language {
        tag: tag.to_owned(),
        right_to_left: LocaleDirectionality::new_common().is_right_to_left(&id),
        numerals: numerals().filter(|signs| signs.concat() != "-.0123456789").unwrap_or_default(),
        ..Language::default()
    }
}
