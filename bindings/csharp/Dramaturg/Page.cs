#nullable enable
using System.Collections.Generic;

namespace Dramaturg
{
    /// <summary>One event of the history book, by display names. It may hold what no player knows.</summary>
    public sealed class Page
    {
        internal unsafe Page(Native.Page it)
        {
            Number = (int)it.Number;
            Minute = (int)it.Minute;
            Subject = Read.Text(it.Subject);
            Verb = Read.Text(it.Verb);
            Words = Read.Texts(it.Words);
            Stage = Read.Text(it.Stage);
            Cause = Read.OptionalNumber(it.Cause);
            Witnesses = Read.Texts(it.Witnesses);
            Text = Read.OptionalText(it.Text);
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
    }
}
