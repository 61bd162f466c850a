#nullable enable

namespace Dramaturg
{
    /// <summary>How a span is stressed.</summary>
    public enum Emphasis
    {
        /// <summary>Written <c>*…*</c>.</summary>
        Italic = 1,
        /// <summary>Written <c>**…**</c>.</summary>
        Bold,
        /// <summary>Both at once.</summary>
        BoldItalic,
    }

    /// <summary>A stretch of text that has one speaker and one emphasis throughout.</summary>
    public sealed class TextSpan
    {
        internal unsafe TextSpan(Native.Span it)
        {
            Text = Read.Text(it.text);
            Speaker = Read.OptionalText(it.speaker);
            Emphasis = it.emphasis == Native.Emphasis.None ? (Emphasis?)null : (Emphasis)it.emphasis;
        }

        /// <summary>Plain text.</summary>
        public string Text { get; }

        /// <summary>The actor who says it, unless it is narration. Quotation marks are narration.</summary>
        public string? Speaker { get; }

        /// <summary>How it is stressed, if it is.</summary>
        public Emphasis? Emphasis { get; }
    }

    /// <summary>The language that a story is read in.</summary>
    public sealed class StoryLanguage
    {
        internal unsafe StoryLanguage(Native.Language it)
        {
            Tag = Read.Text(it.tag);
            Name = Read.Text(it.name);
            Title = Read.Text(it.title);
            About = Read.Text(it.about);
            RightToLeft = it.right_to_left != 0;
        }

        /// <summary>Such as "de".</summary>
        public string Tag { get; }

        /// <summary>What it calls itself, such as "Deutsch".</summary>
        public string Name { get; }

        /// <summary>The world's title in it.</summary>
        public string Title { get; }

        /// <summary>The world's description in it.</summary>
        public string About { get; }

        /// <summary>Whether it is written from right to left.</summary>
        public bool RightToLeft { get; }
    }
}
