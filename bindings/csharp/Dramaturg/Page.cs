#nullable enable
using System.Collections.Generic;

namespace Dramaturg
{
    /// <summary>One event of the history book, by display names. It may hold what no player knows.</summary>
    public sealed class Page
    {
        internal unsafe Page(Native.Page it)
        {
            Number = (int)it.page;
            Minute = (int)it.minute;
            Subject = Read.Text(it.subject);
            Verb = Read.Text(it.verb);
            Words = Read.Texts(it.words);
            Stage = Read.Text(it.stage);
            Cause = Read.OptionalNumber(it.cause);
            Witnesses = Read.Texts(it.witnesses);
            Text = Read.OptionalText(it.text);
            Line = Read.OptionalText(it.line);
            Tags = Read.Texts(it.tags);
            Spans = Read.Each(it.spans, it.span_count, each => new TextSpan(each));
            Ids = new PageIds(*it.ids);
        }

        /// <summary>The first is 0.</summary>
        public int Number { get; }

        /// <summary>When it happened.</summary>
        public int Minute { get; }

        /// <summary>Who did it.</summary>
        public string Subject { get; }

        /// <summary>What was done.</summary>
        public string Verb { get; }

        /// <summary>The sockets in order.</summary>
        public IReadOnlyList<string> Words { get; }

        /// <summary>Where it happened.</summary>
        public string Stage { get; }

        /// <summary>The page that prompted it.</summary>
        public int? Cause { get; }

        /// <summary>Who saw it.</summary>
        public IReadOnlyList<string> Witnesses { get; }

        /// <summary>As the protagonist would read it, under <see cref="Narration.Everything"/>.</summary>
        public string? Text { get; }

        /// <summary>The id of the line that was picked, unless it is a default text.</summary>
        public string? Line { get; }

        /// <summary>What the author has tagged that line with.</summary>
        public IReadOnlyList<string> Tags { get; }

        /// <summary>The text again, with its speakers and its emphasis.</summary>
        public IReadOnlyList<TextSpan> Spans { get; }

        /// <summary>The same event by identifiers, which tell namesakes apart.</summary>
        public PageIds Ids { get; }
    }

    /// <summary>An event by identifiers.</summary>
    public sealed class PageIds
    {
        internal unsafe PageIds(Native.PageIds it)
        {
            Deed = Read.Deed(*it.deed);
            Stage = Read.Text(it.stage);
            Witnesses = Read.Texts(it.witnesses);
        }

        /// <summary>Who did what.</summary>
        public Deed Deed { get; }

        /// <summary>Where it happened.</summary>
        public string Stage { get; }

        /// <summary>Who saw it.</summary>
        public IReadOnlyList<string> Witnesses { get; }
    }
}
