#nullable enable

namespace Dramaturg
{
    /// <summary>One leg of an actor's travel. As a step, it says that he wants to set out.</summary>
    public sealed class Journey : Step
    {
        internal unsafe Journey(Native.Journey it)
        {
            Actor = Read.Text(it.actor);
            From = Read.Text(it.from);
            To = Read.Text(it.to);
            Goal = Read.Text(it.goal);
            IsUnderWay = it.is_under_way != 0;
        }

        /// <summary>The traveller.</summary>
        public string Actor { get; }

        /// <summary>The stage that he leaves.</summary>
        public string From { get; }

        /// <summary>The next stage on his way.</summary>
        public string To { get; }

        /// <summary>Where he is bound for. Exits may lead him through other stages first.</summary>
        public string Goal { get; }

        /// <summary>Whether he has departed, and has yet to arrive.</summary>
        public bool IsUnderWay { get; }
    }
}
