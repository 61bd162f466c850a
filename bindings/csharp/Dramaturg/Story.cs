#nullable enable
using System;
using System.Collections.Generic;
using static Dramaturg.DramaturgException;
using static Dramaturg.Native.Library;

namespace Dramaturg
{
    /// <summary>
    /// One telling of a world, which the game pulls along with <see cref="Advance"/>. The same world, seed
    /// and choices always give the same story. Calls from several threads take turns.
    /// </summary>
    public sealed unsafe partial class Story : IDisposable
    {
        private readonly Handle handle;

        /// <summary>A story about to start, with a human as its protagonist.</summary>
        public Story(World world, ulong seed)
        {
            IntPtr story;
            Check(dramaturg_story_new(HandleOf(world), seed, &story));
            (World, handle) = (world, new Handle(story));
        }

        private Story(Handle story, World world) => (World, handle) = (world, story);

        /// <summary>The world that it is a story of.</summary>
        public World World { get; }

        /// <summary>The seed that it was started with.</summary>
        public ulong Seed => Progress.seed;

        /// <summary>The present storyminute. The first is 0.</summary>
        public int Minute => (int)Progress.minute;

        /// <summary>How many pages the history book has.</summary>
        public int PageCount => (int)Progress.page_count;

        /// <summary>For a loaded story, a line for each thing in the save that the world no longer has.</summary>
        public IReadOnlyList<string> Losses { get; private set; } = Array.Empty<string>();

        /// <summary>The actor whose story it is.</summary>
        public string Protagonist
        {
            get
            {
                Native.Text* actor;
                Check(dramaturg_story_protagonist(handle, &actor));
                return Read.AndFree(actor, it => Read.Text(it.text));
            }
        }

        /// <summary>The language that it is read in.</summary>
        public StoryLanguage Language
        {
            get
            {
                Native.Language* language;
                Check(dramaturg_story_language(handle, &language));
                return Read.AndFree(language, it => new StoryLanguage(it));
            }
        }

        private Native.Progress Progress
        {
            get
            {
                Native.Progress progress;
                Check(dramaturg_story_progress(handle, &progress));
                return progress;
            }
        }

        /// <summary>Goes on from a save, without its subscriptions.</summary>
        public static Story Load(World world, ReadOnlySpan<byte> save)
        {
            fixed (byte* start = save)
            {
                var size = (nuint)save.Length;
                IntPtr story;
                Native.Texts* losses;
                Check(dramaturg_story_load(HandleOf(world), start, size, &story, &losses));
                return new Story(new Handle(story), world) { Losses = Read.AndFree(losses, Read.Texts) };
            }
        }

        /// <summary>Saves the story at any point, in the middle of a decision too. The bytes are ASCII.</summary>
        public byte[] Save()
        {
            Native.Save* save;
            Check(dramaturg_story_save(handle, &save));
            return Read.AndFree(save, it => new ReadOnlySpan<byte>(it.bytes, checked((int)it.size)).ToArray());
        }

        /// <summary>A story that goes its own way from here, with the same subscriptions. Keep one to undo.</summary>
        public Story Clone()
        {
            IntPtr clone;
            Check(dramaturg_story_clone(handle, &clone));
            return new Story(new Handle(clone), World);
        }

        /// <summary>Picks one of the world's <see cref="World.Protagonists"/>, before the story starts.</summary>
        public void SetProtagonist(string actor)
        {
            using var arguments = new Arguments();
            Check(dramaturg_story_set_protagonist(handle, arguments.Text(actor)));
        }

        /// <summary>
        /// Goes on in the nearest of the world's <see cref="World.Languages"/>. The storybook and a pending menu
        /// are worded anew. Nothing that happens depends on it, and no save holds it.
        /// </summary>
        public void SetLanguage(string tag)
        {
            using var arguments = new Arguments();
            Check(dramaturg_story_set_language(handle, arguments.Text(tag)));
        }

        /// <summary>What an actor is called in the story's language, as for a span's speaker.</summary>
        public string GetName(string actor)
        {
            using var arguments = new Arguments();
            Native.Text* name;
            Check(dramaturg_story_name(handle, arguments.Text(actor), &name));
            return Read.AndFree(name, it => Read.Text(it.text));
        }

        /// <summary>Plays on until there is something for the game, or the budget is spent.</summary>
        /// <exception cref="DramaturgException">The story has exceeded a limit, and cannot go on.</exception>
        public Step Advance(Budget budget)
        {
            Native.Step* step;
            Check(budget.Steps == 0
                ? dramaturg_story_advance(handle, budget.Raw, &step)
                : dramaturg_story_advance_in_steps(handle, budget.Raw, budget.Steps, &step));
            return Read.AndFree(step, it => Step.Of(it));
        }

        /// <summary>Picks an entry of the last menu, counting from 0.</summary>
        public void Choose(int index)
        {
            if (index < 0) throw new ArgumentOutOfRangeException(nameof(index));
            Check(dramaturg_story_choose(handle, (nuint)index));
        }

        /// <summary>Answers a <see cref="MenuKind.Text"/> menu in the player's own words.</summary>
        public void Answer(string words)
        {
            using var arguments = new Arguments();
            Check(dramaturg_story_answer(handle, arguments.Text(words)));
        }

        /// <summary>Takes back the last pick of an unfinished decision. Gives whether there was one.</summary>
        public bool Back()
        {
            byte undone;
            Check(dramaturg_story_back(handle, &undone));
            return undone != 0;
        }

        /// <summary>
        /// Has <see cref="Advance"/> give a <see cref="Notice"/> for each action that matches. What is left
        /// out matches all. Gives the subscription's number.
        /// </summary>
        public int Subscribe(string? verb = null, string? tag = null, string? stage = null, Phase phase = Phase.Any)
        {
            using var arguments = new Arguments();
            var subscription = new Native.Subscription
            {
                verb = arguments.Text(verb),
                tag = arguments.Text(tag),
                stage = arguments.Text(stage),
                phase = (Native.Phase)phase,
            };
            uint id;
            Check(dramaturg_story_subscribe(handle, subscription, &id));
            return (int)id;
        }

        /// <summary>Ends a subscription. Gives whether there was one.</summary>
        public bool Unsubscribe(int subscription)
        {
            byte found;
            Check(dramaturg_story_unsubscribe(handle, (uint)subscription, &found));
            return found != 0;
        }

        /// <summary>Prevents the action whose pending notice has just come, as an actor or else as Fate.</summary>
        public void Veto(string reason, string? blocker = null)
        {
            using var arguments = new Arguments();
            Check(dramaturg_story_veto(handle, arguments.Text(blocker), arguments.Text(reason)));
        }

        /// <summary>
        /// Reads story state by a path such as <c>score</c> or <c>Tom.Fondness(Mara)</c>. It is null, a bool,
        /// a double, a string (a text or an identifier), a <see cref="Deed"/>, or an array of those.
        /// </summary>
        public object? Get(string path)
        {
            using var arguments = new Arguments();
            Native.Value* value;
            Check(dramaturg_story_get(handle, arguments.Text(path), &value));
            return Read.AndFree(value, it => Read.Value(it));
        }

        /// <summary>Writes story state. Any kind of number or collection will do.</summary>
        public void Set(string path, object? value)
        {
            using var arguments = new Arguments();
            var native = arguments.Value(value);
            Check(dramaturg_story_set(handle, arguments.Text(path), &native));
        }

        /// <summary>Hands the deed's subject a plan, due at once and ahead of his others.</summary>
        public void GivePlan(Deed deed)
        {
            using var arguments = new Arguments();
            Check(dramaturg_story_give_plan(handle, arguments.Deed(deed)));
        }

        /// <summary>Says who decides for an actor from now on, a pending decision included.</summary>
        public void SetControl(string actor, ActorControl control)
        {
            using var arguments = new Arguments();
            Check(dramaturg_story_set_control(handle, arguments.Text(actor), (Native.Control)control));
        }

        /// <summary>Says for whom text is rendered from now on.</summary>
        public void SetNarration(Narration narration) =>
            Check(dramaturg_story_set_narration(handle, (Native.Narration)narration));

        /// <summary>What an actor knows now. By default, the protagonist.</summary>
        public View GetView(string? actor = null)
        {
            using var arguments = new Arguments();
            Native.View* view;
            Check(dramaturg_story_view(handle, arguments.Text(actor ?? Protagonist), &view));
            return Read.AndFree(view, it => new View(it));
        }

        /// <summary>A view of only the people and things in sight, at a cost that does not grow with the story.</summary>
        public View Glance(string? actor = null)
        {
            using var arguments = new Arguments();
            Native.View* view;
            Check(dramaturg_story_glance(handle, arguments.Text(actor ?? Protagonist), &view));
            return Read.AndFree(view, it => new View(it));
        }

        /// <summary>All that a player's actor has been shown, oldest first. By default, the protagonist.</summary>
        public IReadOnlyList<Passage> GetStorybook(string? actor = null)
        {
            using var arguments = new Arguments();
            Native.Storybook* book;
            Check(dramaturg_story_storybook(handle, arguments.Text(actor ?? Protagonist), &book));
            return Read.AndFree(book, it => Read.Each(it.passages, it.passage_count, each => new Passage(each)));
        }

        /// <summary>A page of the history book. The first is 0. One that has been forgotten throws.</summary>
        public Page GetPage(int number)
        {
            if (number < 0 || number >= PageCount) throw new ArgumentOutOfRangeException(nameof(number));
            Native.Page* page;
            Check(dramaturg_story_page(handle, (uint)number, &page));
            return Read.AndFree(page, it => new Page(it));
        }

        /// <summary>Releases the story. What it has given out stays valid.</summary>
        public void Dispose() => handle.Dispose();

        private static Handle HandleOf(World world) => world?.Handle ?? throw new ArgumentNullException(nameof(world));
    }
}
