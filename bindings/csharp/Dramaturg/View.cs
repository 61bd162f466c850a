#nullable enable
using System.Collections.Generic;

namespace Dramaturg
{
    /// <summary>The world as one actor knows it. It holds nothing that she could not know.</summary>
    public sealed class View
    {
        internal unsafe View(Native.View it)
        {
            Minute = (int)it.minute;
            You = new Card(*it.you);
            Stage = it.stage == null ? null : new Card(*it.stage);
            Exits = Read.Each(it.exits, it.exit_count, each => new Exit(each));
            People = Read.Each(it.people, it.person_count, each => new Card(each));
            Places = Read.Each(it.places, it.place_count, each => new Card(each));
            Things = Read.Each(it.things, it.thing_count, each => new Card(each));
            Rumours = Read.Each(it.rumours, it.rumour_count, each => new Rumour(each));
            Promises = Read.Each(it.promises, it.promise_count, each => new Pledge(each));
            BrokenPromises = Read.Each(it.broken_promises, it.broken_promise_count, each => new Pledge(each));
            Clock = Read.OptionalText(it.clock);
            Wants = Read.Texts(it.wants);
        }

        /// <summary>The present minute.</summary>
        public int Minute { get; }

        /// <summary>Herself.</summary>
        public Card You { get; }

        /// <summary>Where she is, unless she is on the road.</summary>
        public Card? Stage { get; }

        /// <summary>The ways out of there.</summary>
        public IReadOnlyList<Exit> Exits { get; }

        /// <summary>The other actors whom she knows.</summary>
        public IReadOnlyList<Card> People { get; }

        /// <summary>The stages that she knows.</summary>
        public IReadOnlyList<Card> Places { get; }

        /// <summary>The props that she knows.</summary>
        public IReadOnlyList<Card> Things { get; }

        /// <summary>What she has been told, oldest first. Truth and lies look alike.</summary>
        public IReadOnlyList<Rumour> Rumours { get; }

        /// <summary>The promises that she has made or been made, and takes to be open.</summary>
        public IReadOnlyList<Pledge> Promises { get; }

        /// <summary>Those that she knows to have been broken, oldest first.</summary>
        public IReadOnlyList<Pledge> BrokenPromises { get; }

        /// <summary>The time of day, such as "18:05", if the world has a clock.</summary>
        public string? Clock { get; }

        /// <summary>What she wants, in words.</summary>
        public IReadOnlyList<string> Wants { get; }
    }

    /// <summary>An actor, a prop or a stage.</summary>
    public sealed class Card
    {
        internal unsafe Card(Native.Card it)
        {
            Id = Read.Text(it.id);
            Name = Read.Text(it.name);
            About = Read.Text(it.about);
            Picture = Read.OptionalText(it.picture);
            Mood = Read.OptionalText(it.mood);
            MoodId = Read.OptionalText(it.mood_id);
            CarriedBy = Read.OptionalText(it.carried_by);
            CarrierId = Read.OptionalText(it.carrier_id);
            Impressions = Read.Each(it.impressions, it.impression_count, each => new Impression(each));
            Feelings = Read.Each(it.feelings, it.feeling_count, each => new Impression(each));
            Here = it.here != 0;
            Yours = it.yours != 0;
        }

        /// <summary>Its identifier.</summary>
        public string Id { get; }

        /// <summary>Its display name.</summary>
        public string Name { get; }

        /// <summary>Its background.</summary>
        public string About { get; }

        /// <summary>A path from the world's folder. For an actor in sight, the portrait for his mood.</summary>
        public string? Picture { get; }

        /// <summary>The strongest mood of an actor in sight, such as "angry".</summary>
        public string? Mood { get; }

        /// <summary>The pole of that mood as the source spells it, such as "Angry".</summary>
        public string? MoodId { get; }

        /// <summary>The display name of whoever carries a prop in sight.</summary>
        public string? CarriedBy { get; }

        /// <summary>The identifier of that actor.</summary>
        public string? CarrierId { get; }

        /// <summary>Its traits as she perceives them.</summary>
        public IReadOnlyList<Impression> Impressions { get; }

        /// <summary>Her own relations toward it.</summary>
        public IReadOnlyList<Impression> Feelings { get; }

        /// <summary>Whether she can see it now.</summary>
        public bool Here { get; }

        /// <summary>Whether it is a prop that she carries.</summary>
        public bool Yours { get; }
    }

    /// <summary>One trait or relation, as an actor has it in mind.</summary>
    public sealed class Impression
    {
        internal unsafe Impression(Native.Impression it)
        {
            Name = Read.Text(it.name);
            Words = Read.Text(it.words);
            Value = it.value;
            Confidence = it.confidence;
            Id = Read.Text(it.id);
            IsCount = it.is_count != 0;
        }

        /// <summary>The display name of the trait or relation.</summary>
        public string Name { get; }

        /// <summary>Such as "very honest".</summary>
        public string Words { get; }

        /// <summary>From -1 to 1, or a plain number for a hidden count.</summary>
        public double Value { get; }

        /// <summary>How sure she is, from -1 to 1.</summary>
        public double Confidence { get; }

        /// <summary>The identifier of the trait or relation.</summary>
        public string Id { get; }

        /// <summary>Whether <see cref="Value"/> is a plain number.</summary>
        public bool IsCount { get; }
    }

    /// <summary>A way out of a stage.</summary>
    public sealed class Exit
    {
        internal unsafe Exit(Native.Exit it)
        {
            Direction = Read.Text(it.direction);
            To = Read.OptionalText(it.to);
            ToId = Read.OptionalText(it.to_id);
        }

        /// <summary>Such as "north".</summary>
        public string Direction { get; }

        /// <summary>The display name of the stage that it leads to, if she knows it.</summary>
        public string? To { get; }

        /// <summary>The identifier of that stage.</summary>
        public string? ToId { get; }
    }

    /// <summary>Something that an actor was told.</summary>
    public sealed class Rumour
    {
        internal unsafe Rumour(Native.Rumour it)
        {
            Text = Read.Text(it.text);
            Source = Read.Text(it.source);
            SourceId = Read.Text(it.source_id);
            Belief = it.belief;
            Minute = (int)it.minute;
        }

        /// <summary>What is said to have happened.</summary>
        public string Text { get; }

        /// <summary>The display name of the teller.</summary>
        public string Source { get; }

        /// <summary>The identifier of the teller.</summary>
        public string SourceId { get; }

        /// <summary>How far she believes it, from -1 to 1.</summary>
        public double Belief { get; }

        /// <summary>The minute in which she heard it.</summary>
        public int Minute { get; }
    }

    /// <summary>A promise.</summary>
    public sealed class Pledge
    {
        internal unsafe Pledge(Native.Pledge it)
        {
            Text = Read.Text(it.text);
            Deadline = Read.OptionalNumber(it.deadline);
            Yours = it.yours != 0;
        }

        /// <summary>In words.</summary>
        public string Text { get; }

        /// <summary>The minute by which it is to be kept.</summary>
        public int? Deadline { get; }

        /// <summary>Whether she is the one bound.</summary>
        public bool Yours { get; }
    }
}
