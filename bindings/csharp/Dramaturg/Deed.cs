#nullable enable
using System.Collections.Generic;

namespace Dramaturg
{
    /// <summary>Who does what: a sentence.</summary>
    public sealed class Deed
    {
        /// <summary>A deed with a word for each of its verb's sockets. Null leaves a place open.</summary>
        public Deed(string? subject, string verb, params object?[] words)
        {
            Subject = subject;
            Verb = verb;
            // C# takes a lone null for the array itself.
            Words = words ?? new object?[] { null };
        }

        /// <summary>The actor, unless it is left open.</summary>
        public string? Subject { get; }

        /// <summary>The verb's identifier.</summary>
        public string Verb { get; }

        /// <summary>Values as <see cref="Story.Get"/> gives them.</summary>
        public IReadOnlyList<object?> Words { get; }

        /// <summary>Whether it says that the deed is not done.</summary>
        public bool Negated { get; set; }
    }
}
