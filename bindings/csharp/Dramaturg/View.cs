#nullable enable
using System.Collections.Generic;

namespace Dramaturg
{
    /// <summary>The world as one actor knows it. It holds nothing that she could not know.</summary>
    public sealed class View
    {
        internal unsafe View(Native.View it)
        {
            Minute = (int)it.Minute;
            You = new Card(*it.You);
            Stage = it.Stage == null ? null : new Card(*it.Stage);
            Exits = Read.Each(it.Exits, it.ExitCount, each => new Exit(each));
            People = Read.Each(it.People, it.PersonCount, each => new Card(each));
            Places = Read.Each(it.Places, it.PlaceCount, each => new Card(each));
            Things = Read.Each(it.Things, it.ThingCount, each => new Card(each));
            Rumours = Read.Each(it.Rumours, it.RumourCount, each => new Rumour(each));
            Promises = Read.Each(it.Promises, it.PromiseCount, each => new Pledge(each));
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
    }

    /// <summary>An actor, a prop or a stage.</summary>
    public sealed class Card
    {
        internal unsafe Card(Native.Card it)
        {
            Id = Read.Text(it.Id);
            Name = Read.Text(it.Name);
            About = Read.Text(it.About);
            Picture = Read.OptionalText(it.Picture);
            Mood = Read.OptionalText(it.Mood);
            CarriedBy = Read.OptionalText(it.CarriedBy);
            Impressions = Read.Each(it.Impressions, it.ImpressionCount, each => new Impression(each));
            Feelings = Read.Each(it.Feelings, it.FeelingCount, each => new Impression(each));
            Here = it.Here != 0;
            Yours = it.Yours != 0;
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

        /// <summary>The display name of whoever carries a prop in sight.</summary>
        public string? CarriedBy { get; }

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
            Name = Read.Text(it.Name);
            Words = Read.Text(it.Words);
            Value = it.Value;
            Confidence = it.Confidence;
        }

        /// <summary>The display name of the trait or relation.</summary>
        public string Name { get; }

        /// <summary>Such as "very honest".</summary>
        public string Words { get; }

        /// <summary>From -1 to 1, or a plain number for a hidden count.</summary>
        public double Value { get; }

        /// <summary>How sure she is, from -1 to 1.</summary>
        public double Confidence { get; }
    }

    /// <summary>A way out of a stage.</summary>
    public sealed class Exit
    {
        internal unsafe Exit(Native.Exit it)
        {
            Direction = Read.Text(it.Direction);
            To = Read.OptionalText(it.To);
        }

        /// <summary>Such as "north".</summary>
        public string Direction { get; }

        /// <summary>The display name of the stage that it leads to, if she knows it.</summary>
        public string? To { get; }
    }

    /// <summary>Something that an actor was told.</summary>
    public sealed class Rumour
    {
        internal unsafe Rumour(Native.Rumour it)
        {
            Text = Read.Text(it.Text);
            Source = Read.Text(it.Source);
            Belief = it.Belief;
            Minute = (int)it.Minute;
        }

        /// <summary>What is said to have happened.</summary>
        public string Text { get; }

        /// <summary>The display name of the teller.</summary>
        public string Source { get; }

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
            Text = Read.Text(it.Text);
            Deadline = Read.OptionalNumber(it.Deadline);
            Yours = it.Yours != 0;
        }

        /// <summary>In words.</summary>
        public string Text { get; }

        /// <summary>The minute by which it is to be kept.</summary>
        public int? Deadline { get; }

        /// <summary>Whether she is the one bound.</summary>
        public bool Yours { get; }
    }
}
