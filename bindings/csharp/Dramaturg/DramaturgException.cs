#nullable enable
using System;
using static Dramaturg.Native.Library;

namespace Dramaturg
{
    /// <summary>What went wrong. Later releases may add more.</summary>
    public enum ErrorKind
    {
        /// <summary>An argument was refused.</summary>
        BadArgument = 1,
        /// <summary>The world has no actor, verb or other thing of that name.</summary>
        Unknown,
        /// <summary>A value, path or plan does not fit where it was given.</summary>
        Invalid,
        /// <summary>There is no menu to answer.</summary>
        NoDecision,
        /// <summary>The menu has no entry at that position.</summary>
        NoSuchEntry,
        /// <summary>The last step was not a pending notice.</summary>
        NothingToVeto,
        /// <summary>A world or a save is missing, faulty, too new, or of another world.</summary>
        Unreadable,
        /// <summary>The story exceeded a limit and cannot go on.</summary>
        Runaway,
        /// <summary>A bug in Dramaturg. A story that gives this can only be disposed of.</summary>
        Internal,
        /// <summary>The story has changed since the menu was given. Advance for the present one.</summary>
        MenuChanged,
        /// <summary>The offer can no longer be acted on.</summary>
        OfferWithdrawn,
    }

    /// <summary>A request that could not be carried out.</summary>
    public sealed class DramaturgException : Exception
    {
        private DramaturgException(ErrorKind kind, string message) : base(message) => Kind = kind;

        /// <summary>What went wrong.</summary>
        public ErrorKind Kind { get; }

        internal static unsafe void Check(Native.Status status)
        {
            if (status == Native.Status.Ok) return;
            throw new DramaturgException((ErrorKind)status, Read.Text(dramaturg_last_error()));
        }
    }
}
