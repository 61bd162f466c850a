#nullable enable
using System.Collections.Generic;

namespace Dramaturg
{
    /// <summary>
    /// Why a story has stopped for the game: a <see cref="Passage"/>, a <see cref="Menu"/>, a
    /// <see cref="Notice"/>, a <see cref="Journey"/>, <see cref="Paused"/> or an <see cref="Ending"/>.
    /// Later releases may add more.
    /// </summary>
    public abstract class Step
    {
        private protected Step() { }

        internal static unsafe Step Of(Native.Step it)
        {
            if (it.passage != null) return new Passage(*it.passage);
            if (it.menu != null) return new Menu(*it.menu);
            if (it.notice != null) return new Notice(*it.notice);
            if (it.journey != null) return new Journey(*it.journey);
            if (it.ending != null) return new Ending(*it.ending);
            return Paused.Instance;
        }
    }

    /// <summary>The budget is spent.</summary>
    public sealed class Paused : Step
    {
        // An idle frame then leaves nothing for the garbage collector.
        internal static readonly Paused Instance = new Paused();

        private Paused() { }
    }

    /// <summary>An event as one player reads it.</summary>
    public sealed class Passage : Step
    {
        internal unsafe Passage(Native.Passage it)
        {
            Text = Read.Text(it.text);
            Viewer = Read.Text(it.viewer);
            Stage = Read.OptionalText(it.stage);
            Subject = Read.OptionalText(it.subject);
            Expression = Read.OptionalText(it.expression);
            Page = (int)it.page;
            Minute = (int)it.minute;
            Line = Read.OptionalText(it.line);
            Tags = Read.Texts(it.tags);
            Spans = Read.Each(it.spans, it.span_count, each => new TextSpan(each));
        }

        /// <summary>The author's text. Turn off rich text, or escape it, when you show it.</summary>
        public string Text { get; }

        /// <summary>The player's actor.</summary>
        public string Viewer { get; }

        /// <summary>The display name of the stage that she was on, unless she was on the road.</summary>
        public string? Stage { get; }

        /// <summary>The actor who did it, if she could see him.</summary>
        public string? Subject { get; }

        /// <summary>The face that he made, if the verb names one.</summary>
        public string? Expression { get; }

        /// <summary>The newest page of the history book when she was shown it.</summary>
        public int Page { get; }

        /// <summary>The minute in which she was shown it.</summary>
        public int Minute { get; }

        /// <summary>The id of the line that was picked, unless it is a default text.</summary>
        public string? Line { get; }

        /// <summary>What the author has tagged that line with.</summary>
        public IReadOnlyList<string> Tags { get; }

        /// <summary>The text again, with its speakers and its emphasis.</summary>
        public IReadOnlyList<TextSpan> Spans { get; }
    }

    /// <summary>The story is over. It gives this from now on.</summary>
    public sealed class Ending : Step
    {
        internal unsafe Ending(Native.Ending it)
        {
            Reason = Read.Text(it.reason);
            Caption = Read.OptionalText(it.caption);
            Minute = (int)it.minute;
        }

        /// <summary>The name given to <c>end</c>, or one of the engine's, such as "time limit".</summary>
        public string Reason { get; }

        /// <summary>That name in the reader's language, unless it is one of the engine's.</summary>
        public string? Caption { get; }

        /// <summary>The last minute.</summary>
        public int Minute { get; }
    }
}
