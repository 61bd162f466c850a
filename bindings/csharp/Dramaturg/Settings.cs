#nullable enable
using System;

namespace Dramaturg
{
    /// <summary>Who decides for an actor.</summary>
    public enum ActorControl
    {
        /// <summary>The actor is one of the cast.</summary>
        Engine,
        /// <summary>The game is given the actor's passages and menus.</summary>
        Human,
        /// <summary>The game is given the passages, and a stand-in decides by inclination.</summary>
        Auto,
        /// <summary>The game is given the passages, and a stand-in picks evenly from each menu.</summary>
        Random,
        /// <summary>The game is given the passages, and acts through <see cref="Story.GetOffers"/>. The story never waits.</summary>
        Host,
    }

    /// <summary>For whom text is rendered. It makes no difference to what happens.</summary>
    public enum Narration
    {
        /// <summary>Nobody, which is fastest.</summary>
        Off,
        /// <summary>Players, for what they witness. A story starts so.</summary>
        Players,
        /// <summary>Players, and also every <see cref="Page"/>.</summary>
        Everything,
        /// <summary>Players, with only what is said aloud.</summary>
        Speech,
    }

    /// <summary>Who takes actors from stage to stage.</summary>
    public enum Travel
    {
        /// <summary>The story does, in the time that the distance takes. A story starts so.</summary>
        Story,
        /// <summary>The game is given a <see cref="Journey"/>, and says when the traveller departs and arrives.</summary>
        Host,
    }

    /// <summary>How text refers to an actor.</summary>
    public enum Pronouns
    {
        /// <summary>Those of his kind.</summary>
        Usual,
        /// <summary>He, him, his.</summary>
        He,
        /// <summary>She, her, hers.</summary>
        She,
        /// <summary>They, them, theirs.</summary>
        They,
        /// <summary>It, its.</summary>
        It,
    }

    /// <summary>How far one call of <see cref="Story.Advance"/> may play before it pauses.</summary>
    public readonly struct Budget
    {
        internal readonly Native.Budget Raw;

        // 0 for no limit.
        internal readonly uint Steps;

        private Budget(uint minutes, uint events, byte through, uint steps = 0) =>
            (Raw, Steps) = (new Native.Budget { minutes = minutes, events = events, through = through }, steps);

        /// <summary>Pause once the call has finished so many storyminutes.</summary>
        public static Budget Minutes(int minutes) => new Budget(AtLeast(0, minutes, nameof(minutes)), 0, 0);

        /// <summary>Pause once this minute of the story is through, however many calls that takes.</summary>
        public static Budget Through(int minute) => new Budget(AtLeast(0, minute, nameof(minute)), 0, 1);

        /// <summary>Also pause, in mid-minute if need be, once the call has added so many events.</summary>
        public Budget OrEvents(int events) =>
            new Budget(Raw.minutes, AtLeast(1, events, nameof(events)), Raw.through, Steps);

        /// <summary>Also pause, in mid-minute if need be, once the call has taken about so many script steps.</summary>
        public Budget OrSteps(int steps) =>
            new Budget(Raw.minutes, Raw.events, Raw.through, AtLeast(1, steps, nameof(steps)));

        private static uint AtLeast(int least, int number, string name) =>
            number >= least ? (uint)number : throw new ArgumentOutOfRangeException(name, $"must be at least {least}");
    }
}
