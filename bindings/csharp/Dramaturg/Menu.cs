#nullable enable
using System.Collections.Generic;

namespace Dramaturg
{
    /// <summary>What a menu asks for.</summary>
    public enum MenuKind
    {
        /// <summary>How to react to what has just happened.</summary>
        Reply,
        /// <summary>What to do with her turn. The last entry is "Wait".</summary>
        Turn,
        /// <summary>The next word of her sentence.</summary>
        Word,
        /// <summary>Words of her own, through <see cref="Story.Answer"/>. The one entry is a suggestion.</summary>
        Text,
        /// <summary>Whether to stop someone's action. The first entry does, and the second does not.</summary>
        Prevent,
    }

    /// <summary>One question for a human. The story gives it again until she has answered.</summary>
    public sealed class Menu : Step
    {
        internal unsafe Menu(Native.Menu it)
        {
            Kind = (MenuKind)it.kind;
            Actor = Read.Text(it.actor);
            Prompt = Read.Text(it.prompt);
            Sentence = Read.Text(it.sentence);
            Entries = Read.Each(it.entries, it.entry_count, each => new Entry(each));
            CanGoBack = it.can_go_back != 0;
            SentencePieces = Read.Texts(it.sentence_pieces);
        }

        /// <summary>What is asked for.</summary>
        public MenuKind Kind { get; }

        /// <summary>The actor who is asked.</summary>
        public string Actor { get; }

        /// <summary>The question in words.</summary>
        public string Prompt { get; }

        /// <summary>Her sentence so far. It is empty on the first menu.</summary>
        public string Sentence { get; }

        /// <summary>The text of <see cref="Sentence"/> between the words still to come.</summary>
        public IReadOnlyList<string> SentencePieces { get; }

        /// <summary>Never empty.</summary>
        public IReadOnlyList<Entry> Entries { get; }

        /// <summary>Whether <see cref="Story.Back"/> would undo a pick.</summary>
        public bool CanGoBack { get; }
    }

    /// <summary>One thing that can be picked.</summary>
    public sealed class Entry
    {
        internal unsafe Entry(Native.Entry it)
        {
            Label = Read.Text(it.label);
            About = Read.Text(it.about);
            Sentence = Read.Text(it.sentence);
            Verb = Read.OptionalText(it.verb);
            Word = Read.OptionalText(it.word);
            Completes = it.completes != 0;
            LabelPieces = Read.Texts(it.label_pieces);
            SentencePieces = Read.Texts(it.sentence_pieces);
            Waits = it.waits != 0;
        }

        /// <summary>What the menu shows.</summary>
        public string Label { get; }

        /// <summary>The author's help for the verb. It may be empty.</summary>
        public string About { get; }

        /// <summary>Her sentence as it will be with this entry.</summary>
        public string Sentence { get; }

        /// <summary>The identifier of the sentence's verb, if it has one.</summary>
        public string? Verb { get; }

        /// <summary>The identifier of the word, if it is an actor, a prop or another declared thing.</summary>
        public string? Word { get; }

        /// <summary>Whether picking it makes the decision.</summary>
        public bool Completes { get; }

        /// <summary>The text of <see cref="Label"/> between the words still to come.</summary>
        public IReadOnlyList<string> LabelPieces { get; }

        /// <summary>The text of <see cref="Sentence"/> between the words still to come.</summary>
        public IReadOnlyList<string> SentencePieces { get; }

        /// <summary>Whether it is the "Wait" that ends a turn's menu.</summary>
        public bool Waits { get; }
    }
}
