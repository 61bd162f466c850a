#nullable enable

namespace Dramaturg
{
    /// <summary>A whole sentence that an actor under <see cref="ActorControl.Host"/> could do now.</summary>
    public sealed class Offer
    {
        internal readonly string Token;

        internal unsafe Offer(Native.Offer it)
        {
            Label = Read.Text(it.label);
            About = Read.Text(it.about);
            Deed = Read.Deed(*it.deed);
            IsReply = it.is_reply != 0;
            Cause = Read.OptionalNumber(it.cause);
            Minute = (int)it.minute;
            Token = Read.Text(it.token);
        }

        /// <summary>What her menu shows.</summary>
        public string Label { get; }

        /// <summary>The author's help for the verb. It may be empty.</summary>
        public string About { get; }

        /// <summary>What she would do.</summary>
        public Deed Deed { get; }

        /// <summary>Whether it answers something that has just happened, and so will lapse.</summary>
        public bool IsReply { get; }

        /// <summary>The page that it follows from.</summary>
        public int? Cause { get; }

        /// <summary>The minute in which it was offered.</summary>
        public int Minute { get; }
    }
}
