//! The engine's own words in English. A catalogue replaces each by its key.

/// How a built-in word is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// A text with placeholders.
    Text,
    /// A word with its `{forms: …}`.
    Term,
    /// A rule of grammar. Another language never borrows the English one.
    Rule,
}

macro_rules! words {
    ($($sort:ident $name:ident $key:literal [$($argument:ident)*] $english:literal $note:literal;)*) => {
        /// Something that the engine says of its own accord.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Word {
            $(#[doc = $note] $name,)*
        }

        impl Word {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its id in a catalogue.
            pub fn key(self) -> &'static str {
                [$($key),*][self as usize]
            }

            pub fn sort(self) -> Sort {
                [$(Sort::$sort),*][self as usize]
            }

            pub fn english(self) -> &'static str {
                [$($english),*][self as usize]
            }

            /// For the translator.
            pub fn note(self) -> &'static str {
                [$($note),*][self as usize]
            }

            /// The names of its placeholders.
            pub fn arguments(self) -> &'static [&'static str] {
                match self {
                    $(Self::$name => &[$(stringify!($argument)),*],)*
                }
            }
        }
    };
}

words! {
    Rule LanguageName "language.name" [] "English" "What your language calls itself.";

    Term You "pronoun.you" [] "you {forms: their=your|themself=yourself}"
        "The reader. Add a form for each case. `they`, `them`, `their` and `themself` are those of the placeholders.";
    Term YouFeminine "pronoun.you.she" [] "you {forms: their=your|themself=yourself}"
        "The reader, if her pronouns are `she`. Leave it empty if it is the same.";
    Term He "pronoun.he" [] "he {forms: them=him|their=his|themself=himself}" "Add a form for each case.";
    Term She "pronoun.she" [] "she {forms: them=her|their=her|themself=herself}" "Add a form for each case.";
    Term It "pronoun.it" [] "it {forms: their=its|themself=itself}" "Add a form for each case.";
    Term They "pronoun.they" [] "they {forms: them=them|their=their|themself=themself}"
        "One person whose pronouns are `they`.";
    Term Plural "pronoun.plural" [] "they {forms: them=them|their=their|themself=themselves}" "A plural name.";
    Term PluralFeminine "pronoun.plural.she" [] "they {forms: them=them|their=their|themself=themselves}"
        "A plural name whose pronouns are `she`. Leave it empty if it is the same.";

    Rule Indefinite "form.indefinite" [x] "{x: plural={x}|vowel=an {x}|other=a {x}}"
        "How to make this form of a name that has none of its own. You can add a `form.NAME` for any form.";
    Rule Possessive "form.possessive" [x] "{x}{x: plural.sibilant='|other='s}"
        "How to make this form of a name that has none of its own.";
    Rule Vowels "grammar.vowels" []
        "a e i o u é 8 heir honest honor honour hour -eu -ewe -once -one oner -ubi -uku -uni unid unim unin -ura -uri -use -usu -ute -uti -uto"
        "The starts of words that the key `vowel` fits. One with a minus does not, and the longest decides.";
    Rule Sibilants "grammar.sibilants" [] "s" "The ends of words that the key `sibilant` fits.";
    Rule Articles "grammar.articles" [] "the a an" "Articles, which are not doubled when a name starts with its own.";
    Rule Abbreviations "grammar.abbreviations" []
        "Mr. Mrs. Ms. Mx. Messrs. Mme. Mlle. Dr. Prof. St. Rev. Fr. Hon. Capt. Col. Gen. Lt. Maj. Sgt. Insp. Mt. cf. e.g. i.e. viz. vs."
        "Words whose full stop does not end a sentence.";
    Rule VerbEndings "grammar.verb_endings" []
        "^have>has ^be>is s>ses x>xes z>zes o>oes ch>ches sh>shes ay>ays ey>eys iy>iys oy>oys uy>uys y>ies >s"
        "How a verb's name gets the form `singular`: OLD>NEW at the end of its first word, or ^OLD>NEW for all of that.";

    Text Quotes "text.quotes" [speech] "“{speech}”" "The marks around speech.";
    Text InnerQuotes "text.quotes.inner" [speech] "‘{speech}’" "The marks around speech inside speech.";
    Text FullStop "text.full_stop" [] "." "What ends a sentence.";
    Text Truth "text.truth" [x] "{x: true=true|other=false}" "A printed condition.";
    Text Clause "text.clause" [subject verb words]
        "{subject} {subject: you={verb}|plural={verb}|other={verb as singular}} {words}"
        "An event whose verb has no text of its own: Tom greets Mara.";
    Text Command "text.command" [verb words] "{verb} {words}" "A menu entry for a verb that has no `choice`.";
    Text Deed "text.deed" [deed] "{deed as lower}" "A menu entry, when it is printed inside a sentence.";
    Text DeedNot "text.deed.not" [deed] "not {deed as lower}" "The same, for what is not to be done.";
    Text Departure "text.departure" [subject place] "{subject} {set/sets} out for {place}" "Someone leaves.";
    Text Arrival "text.arrival" [subject place] "{subject} {arrive/arrives} at {place}" "Someone arrives.";
    Text Prevention "text.prevention" [subject whom] "{subject} {stop/stops} {whom}" "An action is prevented.";
    Text PreventedLeaving "text.prevention.leaving" [subject whom] "{subject} {stop/stops} {whom} from leaving"
        "A departure is prevented.";
    Text Reason "text.prevention.reason" [what reason] "{what}: {reason}" "One of those two, with its reason.";
    Text Promised "text.promise" [who to terms] "{who} {have/has} promised {to} {terms}"
        "An open promise, in the notebook. `to` may be empty.";
    Text HadPromised "text.promise.broken" [who to terms] "{who} had promised {to} {terms}"
        "A broken promise, in the notebook. `to` may be empty.";
    Text Terms "text.terms" [deed] "to {deed as lower}" "What is promised. `deed` is a menu entry.";
    Text TermsNot "text.terms.not" [deed] "not to {deed as lower}" "What is promised not to be done.";

    Text Answer "menu.answer" [] "How do you answer?" "The prompt for a reaction.";
    Text Act "menu.act" [] "What do you do?" "The prompt for a turn.";
    Text Wait "menu.wait" [] "Wait" "The last entry of a turn's menu.";
    Text DoNothing "menu.nothing" [] "Do nothing" "A menu entry.";
    Text Do "menu.do" [blank] "Do {blank}" "A menu entry whose deed is still to be picked.";
    Text Yourself "menu.yourself" [] "Yourself" "The reader, in a menu of people.";
    Text Who "menu.who" [] "Who?" "The prompt for a person.";
    Text Where "menu.where" [] "Where?" "The prompt for a place.";
    Text HowMuch "menu.how_much" [] "How much?" "The prompt for a grade.";
    Text Which "menu.which" [noun] "Which {noun}?" "The prompt for anything else.";
    Text StepIn "menu.step_in" [subject deed] "{subject} {are/is} about to {deed}. Do you step in?"
        "The prompt for preventing an action.";
    Text Stop "menu.stop" [subject] "Stop {subject}" "The answer that prevents it.";
    Text LetItHappen "menu.let" [] "Let it happen" "The answer that does not.";

    Text Mood "card.mood" [pole] "{pole as lower}" "The mood that shows on a face: angry.";
    Text Leaning "card.pole" [grade pole] "{grade: 1=slightly|2=somewhat|3=quite|4=very|5=extremely} {pole as lower}"
        "A trait with two poles: very honest.";
    Text Neither "card.neither" [low high] "neither {low as lower} nor {high as lower}" "The middle of such a trait.";
    Text Degree "card.degree" [grade name]
        "{grade: 0=not at all|1=hardly|2=not very|3=slightly|4=somewhat|5=moderately|6=fairly|7=quite|8=very|9=highly|10=extremely} {name as lower}"
        "A trait without poles, inside a sentence.";
    Text Level "card.level" [grade name]
        "{name}: {grade: 0=extremely low|1=very low|2=low|3=rather low|4=a little low|5=middling|6=a little high|7=rather high|8=high|9=very high|10=extremely high}"
        "A trait without poles, in the notebook.";
    Text Count "card.count" [name key count] "{name as lower} {key}: {count}"
        "A number that she keeps track of. `key` may be empty.";
    Text Feeling "card.feeling" [grade name]
        "{grade: 1=a little|2=some|3=real|4=strong|5=overwhelming} {name as lower}" "A relation: strong affection.";
    Text Lack "card.feeling.lack" [grade name] "{grade: 1=no|2=no|other=the opposite of} {name as lower}"
        "A relation without poles that is below 0. `grade` goes from 1 to 5.";
}
