#nullable enable
using System;
using System.Collections.Generic;

namespace Dramaturg
{
    /// <summary>How far an action has come.</summary>
    public enum Phase
    {
        /// <summary>In a subscription, every phase.</summary>
        Any,
        /// <summary>It is about to happen, and <see cref="Story.Veto"/> can stop it.</summary>
        Pending,
        /// <summary>Nothing can stop it now.</summary>
        Committed,
        /// <summary>It has happened, and had its consequences.</summary>
        Done,
        /// <summary>It has been prevented. A subscription to <see cref="Pending"/> gets this too.</summary>
        Cancelled,
    }

    /// <summary>An action that the game subscribed to has reached a phase.</summary>
    public sealed class Notice : Step
    {
        internal unsafe Notice(Native.Notice it)
        {
            Phase = (Phase)it.phase;
            Deed = Read.Deed(*it.deed);
            Stage = Read.Text(it.stage);
            Minute = (int)it.minute;
            Page = Read.OptionalNumber(it.page);
            Subscriptions = new ReadOnlySpan<int>(it.subscriptions, (int)it.subscription_count).ToArray();
        }

        /// <summary>The phase.</summary>
        public Phase Phase { get; }

        /// <summary>Who does what.</summary>
        public Deed Deed { get; }

        /// <summary>The identifier of the stage that it takes place on.</summary>
        public string Stage { get; }

        /// <summary>The present minute.</summary>
        public int Minute { get; }

        /// <summary>Its page, once it is done.</summary>
        public int? Page { get; }

        /// <summary>The subscriptions that it matches. It comes once, however many they are.</summary>
        public IReadOnlyList<int> Subscriptions { get; }
    }
}
