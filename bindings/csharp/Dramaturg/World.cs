#nullable enable
using System;
using System.Collections.Generic;
using static Dramaturg.DramaturgException;
using static Dramaturg.Native.Library;

namespace Dramaturg
{
    /// <summary>
    /// A storyworld, ready for play. It never changes, and any number of stories and threads can share it.
    /// Actors, props, stages and verbs go by their identifiers in the source.
    /// </summary>
    public sealed unsafe class World : IDisposable
    {
        internal readonly Handle Handle;

        private World(Handle handle, Native.WorldInfo it)
        {
            Handle = handle;
            Title = Read.Text(it.title);
            Id = Read.Text(it.id);
            About = Read.Text(it.about);
            Picture = Read.OptionalText(it.picture);
            Protagonist = Read.Text(it.protagonist);
            Actors = Read.Texts(it.actors);
            Props = Read.Texts(it.props);
            Stages = Read.Texts(it.stages);
            Languages = Read.Texts(it.languages);
            Protagonists = Read.Texts(it.protagonists);
        }

        /// <summary>The title.</summary>
        public string Title { get; }

        /// <summary>What saves know the world by.</summary>
        public string Id { get; }

        /// <summary>The author's description.</summary>
        public string About { get; }

        /// <summary>The cover's path from the world's folder.</summary>
        public string? Picture { get; }

        /// <summary>The actor whom a new story has a human play.</summary>
        public string Protagonist { get; }

        /// <summary>Every actor but Fate.</summary>
        public IReadOnlyList<string> Actors { get; }

        /// <summary>Every prop.</summary>
        public IReadOnlyList<string> Props { get; }

        /// <summary>Every stage but Nowhere.</summary>
        public IReadOnlyList<string> Stages { get; }

        /// <summary>The tags of its languages. The one that it is written in comes first.</summary>
        public IReadOnlyList<string> Languages { get; }

        /// <summary>Those whom a player may pick from, the usual one first.</summary>
        public IReadOnlyList<string> Protagonists { get; }

        /// <summary>
        /// Opens a .drama file, a folder of them, a Storytron .stw file, a compiled world, or the bundled
        /// world of that name. If it has errors, the exception's message lists them all.
        /// </summary>
        public static World Open(string path)
        {
            using var arguments = new Arguments();
            IntPtr world;
            Check(dramaturg_world_open(arguments.Text(path), &world));
            return Describe(new Handle(world));
        }

        /// <summary>Reads a world that <c>dramaturg build</c> compiled, such as a TextAsset's bytes.</summary>
        public static World FromBytes(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* start = bytes)
            {
                IntPtr world;
                Check(dramaturg_world_from_bytes(start, (nuint)bytes.Length, &world));
                return Describe(new Handle(world));
            }
        }

        /// <summary>The time of day in a minute of the story, such as "18:05", if the world has a clock.</summary>
        public string? Clock(int minute)
        {
            if (minute < 0) throw new ArgumentOutOfRangeException(nameof(minute));
            Native.Text* clock;
            Check(dramaturg_world_clock(Handle, (uint)minute, &clock));
            return Read.AndFree(clock, it => Read.OptionalText(it.text));
        }

        /// <summary>Its verbs, tags, traits, variables and kinds, with their types.</summary>
        public Declarations GetDeclarations()
        {
            Native.Declarations* declarations;
            Check(dramaturg_world_declarations(Handle, &declarations));
            return Read.AndFree(declarations, it => new Declarations(it));
        }

        /// <summary>Releases the world. Its stories go on.</summary>
        public void Dispose() => Handle.Dispose();

        private static World Describe(Handle handle)
        {
            Native.WorldInfo* info;
            Check(dramaturg_world_info(handle, &info));
            return Read.AndFree(info, it => new World(handle, it));
        }
    }
}
