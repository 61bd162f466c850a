#nullable enable
using System;
using System.Collections.Generic;
using static Dramaturg.DramaturgException;
using static Dramaturg.Native.Library;

namespace Dramaturg
{
    // The calls of a game that owns the clock, the map and the cast.
    public sealed unsafe partial class Story
    {
        /// <summary>Whether all of the present minute has been played. Steps or events can pause before that.</summary>
        public bool IsMinuteOver
        {
            get
            {
                byte over;
                Check(dramaturg_story_is_minute_over(handle, &over));
                return over != 0;
            }
        }

        /// <summary>The minute in which the recording ends, if it is being replayed and has not ended.</summary>
        public int? ReplaysUntil => ReadReplay(it => Read.OptionalNumber(it.until));

        /// <summary>Why recorded calls have failed in this replay, as they can in an edited world.</summary>
        public IReadOnlyList<string> ReplayFaults => ReadReplay(it => Read.Texts(it.faults));

        /// <summary>
        /// The story at the start of a recording. As it advances it makes the recorded calls by itself, and pauses
        /// once where they end. Any call of yours that changes it ends the replay.
        /// </summary>
        public static Story Replay(World world, ReadOnlySpan<byte> recording)
        {
            fixed (byte* start = recording)
            {
                IntPtr story;
                Native.Texts* losses;
                Check(dramaturg_story_replay(HandleOf(world), start, (nuint)recording.Length, &story, &losses));
                return new Story(new Handle(story), world) { Losses = Read.AndFree(losses, Read.Texts) };
            }
        }

        /// <summary>
        /// Enters a deed that has been done in the game, and gives its page. Nobody can prevent it. By default it
        /// happens where its subject is, before the audience that its verb has.
        /// </summary>
        public int Record(Deed deed, string? stage = null, IEnumerable<string>? witnesses = null)
        {
            using var arguments = new Arguments();
            var seenBy = arguments.Texts(witnesses);
            uint page;
            Check(dramaturg_story_record(handle, arguments.Deed(deed), arguments.Text(stage), seenBy, &page));
            return (int)page;
        }

        /// <summary>
        /// What an actor under <see cref="ActorControl.Host"/> could do now: replies, newest first, and then
        /// initiatives. With <paramref name="toward"/>, only what is done to that, or answers him.
        /// </summary>
        public IReadOnlyList<Offer> GetOffers(string actor, string? toward = null)
        {
            using var arguments = new Arguments();
            Native.Offers* offers;
            Check(dramaturg_story_offers(handle, arguments.Text(actor), arguments.Text(toward), &offers));
            return Read.AndFree(offers, it => Read.Each(it.offers, it.offer_count, each => new Offer(each)));
        }

        /// <summary>Has its subject do what was offered, when the story next advances.</summary>
        /// <exception cref="DramaturgException">It can no longer be done, and the message says why.</exception>
        public void Act(Offer offer)
        {
            using var arguments = new Arguments();
            Check(dramaturg_story_act(handle, arguments.Text(offer?.Token)));
        }

        /// <summary>Says who takes actors from stage to stage from now on. A save keeps it.</summary>
        public void SetTravel(Travel travel) => Check(dramaturg_story_set_travel(handle, (Native.Travel)travel));

        /// <summary>Everyone who is waiting to set out or is on the road, as a game needs after a load.</summary>
        public IReadOnlyList<Journey> GetJourneys()
        {
            Native.Journeys* journeys;
            Check(dramaturg_story_journeys(handle, &journeys));
            return Read.AndFree(journeys, it => Read.Each(it.journeys, it.journey_count, each => new Journey(each)));
        }

        /// <summary>Records that an actor has left his stage for another, and gives the page.</summary>
        public int Depart(string actor, string to)
        {
            using var arguments = new Arguments();
            uint page;
            Check(dramaturg_story_depart(handle, arguments.Text(actor), arguments.Text(to), &page));
            return (int)page;
        }

        /// <summary>Records that an actor who was on the road has come to a stage, and gives the page.</summary>
        public int Arrive(string actor, string at)
        {
            using var arguments = new Arguments();
            uint page;
            Check(dramaturg_story_arrive(handle, arguments.Text(actor), arguments.Text(at), &page));
            return (int)page;
        }

        /// <summary>
        /// Makes an actor of a kind, or an actor or a prop like one that the world declares, and gives its
        /// identifier. No event tells of it.
        /// </summary>
        public string Spawn(
            string kind,
            string? name = null,
            Pronouns pronouns = Pronouns.Usual,
            string? stage = null,
            string? carrier = null)
        {
            using var arguments = new Arguments();
            var spawn = new Native.Spawn
            {
                kind = arguments.Text(kind),
                name = arguments.Text(name),
                pronouns = (Native.Pronouns)pronouns,
                stage = arguments.Text(stage),
                carrier = arguments.Text(carrier),
            };
            Native.Text* id;
            Check(dramaturg_story_spawn(handle, spawn, &id));
            return Read.AndFree(id, it => Read.Text(it.text));
        }

        /// <summary>Every actor but Fate: the world's, and then those that were spawned.</summary>
        public IReadOnlyList<string> GetActors()
        {
            Native.Texts* actors;
            Check(dramaturg_story_actors(handle, &actors));
            return Read.AndFree(actors, Read.Texts);
        }

        /// <summary>Every prop: the world's, and then those that were spawned.</summary>
        public IReadOnlyList<string> GetProps()
        {
            Native.Texts* props;
            Check(dramaturg_story_props(handle, &props));
            return Read.AndFree(props, Read.Texts);
        }

        /// <summary>Like <see cref="Veto"/>, with no event: nobody reads of it or reacts to it.</summary>
        public void VetoSilently() => Check(dramaturg_story_veto_silently(handle));

        /// <summary>
        /// Drops the pages and passages from before a minute, but for those that something still refers to. Gives how
        /// many pages went. No page changes its number.
        /// </summary>
        public int ForgetBefore(int minute)
        {
            if (minute < 0) throw new ArgumentOutOfRangeException(nameof(minute));
            uint dropped;
            Check(dramaturg_story_forget_before(handle, (uint)minute, &dropped));
            return (int)dropped;
        }

        /// <summary>Keeps a save, and from now on every call that can change what happens.</summary>
        public void StartRecording() => Check(dramaturg_story_start_recording(handle));

        /// <summary>All that has been recorded so far, as ASCII, or null if nothing is being recorded.</summary>
        public byte[]? GetRecording()
        {
            Native.Recording* recording;
            Check(dramaturg_story_recording(handle, &recording));
            return Read.AndFree(recording, BytesOf);
        }

        /// <summary>Ends the recording, and gives it.</summary>
        public byte[]? StopRecording()
        {
            Native.Recording* recording;
            Check(dramaturg_story_stop_recording(handle, &recording));
            return Read.AndFree(recording, BytesOf);
        }

        private static byte[]? BytesOf(Native.Recording it) =>
            it.bytes == null ? null : new ReadOnlySpan<byte>(it.bytes, checked((int)it.size)).ToArray();

        private T ReadReplay<T>(Func<Native.ReplayStatus, T> copy)
        {
            Native.ReplayStatus* status;
            Check(dramaturg_story_replay_status(handle, &status));
            return Read.AndFree(status, copy);
        }
    }
}
