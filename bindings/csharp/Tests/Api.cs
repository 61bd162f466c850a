using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace Dramaturg.Tests
{
    // What a transcript cannot show: exceptions, disposal, values passed in, and threads.
    internal static class Api
    {
        private static readonly Budget Hour = Budget.Minutes(60);

        internal static void Run(string ferryPath, string laterPath)
        {
            using var ferry = World.Open(ferryPath);
            var tests = new Action<Story>[]
            {
                MistakesThrow, ValuesGoInAndComeOut, APlanIsNoticedAndVetoed, BudgetsClonesAndGoingBack,
                TheLanguageChangesInMidStory, AnotherProtagonistIsPicked, AGameIsInCharge,
                ARunawayThrows, DisposalIsSafe, ThreadsTakeTurns, story => ASaveReportsLosses(story, laterPath),
            };
            foreach (var test in tests)
            {
                using var story = new Story(ferry, 1);
                test(story);
            }
            Mirrors<ErrorKind>("Status");
            Mirrors<MenuKind>("MenuKind");
            Mirrors<Phase>("Phase");
            Mirrors<ActorControl>("Control");
            Mirrors<Narration>("Narration");
            Mirrors<Travel>("Travel");
            Mirrors<Pronouns>("Pronouns");
        }

        private static void AGameIsInCharge(Story story)
        {
            Expect(story.GetRecording() == null && story.StopRecording() == null && story.ReplaysUntil == null);
            var twin = story.Spawn("Cato", name: "Castor");
            Expect(story.GetName(twin) == "Castor" && story.GetActors()[^1] == twin);
            Fails(() => story.Spawn("Cato", pronouns: (Pronouns)9), ErrorKind.BadArgument, "pronouns");
            Fails(() => story.Act(null!), ErrorKind.BadArgument);
            Fails(() => story.GetOffers("Cato"), ErrorKind.Invalid);
            Fails(() => Story.Replay(story.World, story.Save()), ErrorKind.Unreadable);
            Throws<ArgumentOutOfRangeException>(() => story.ForgetBefore(-1));
            Throws<ArgumentOutOfRangeException>(() => Hour.OrSteps(0));
        }

        // The public enums are cast to and from the generated ones.
        private static void Mirrors<T>(string generated, [CallerLineNumber] int line = 0) where T : struct, Enum
        {
            var members = Enum.GetValues(typeof(World).Assembly.GetType($"Dramaturg.Native.{generated}")!).Cast<Enum>();
            var native = members.Select(it => $"{it} {it:D}").Where(it => it != "Ok 0");
            Expect(native.SequenceEqual(Enum.GetValues<T>().Select(it => $"{it} {it:D}")), line);
        }

        private static void TheLanguageChangesInMidStory(Story story)
        {
            story.Advance(Hour);
            Fails(() => story.SetLanguage("ja"), ErrorKind.Invalid, string.Join(", ", story.World.Languages));
            story.SetLanguage("fr-CA");
            Expect(story.Language is { Tag: "fr", Title: "Le dernier bac", RightToLeft: false });
            Expect(story.GetStorybook()[0].Spans[1] is { Text: "Toujours", Speaker: "Cato", Emphasis: Emphasis.Italic });
            Expect(story.GetName("Cato") == "Caton");
        }

        private static void AnotherProtagonistIsPicked(Story story)
        {
            story.SetProtagonist(story.World.Protagonists[1]);
            Expect(story.Advance(Hour.OrSteps(100000)) is Passage { Viewer: "Cato" });
            Expect(story.GetView().You.Id == "Cato" && story.World.Clock(5) == "18:05");
        }

        private static void MistakesThrow(Story story)
        {
            Fails(() => World.Open("nowhere.drama"), ErrorKind.Unreadable, "nowhere.drama");
            Fails(() => World.FromBytes(default), ErrorKind.Unreadable);
            Fails(() => Story.Load(story.World, new byte[] { 1 }), ErrorKind.Unreadable);
            Fails(() => story.Get(null!), ErrorKind.BadArgument, "path");
            Fails(() => story.SetControl("Ada", (ActorControl)9), ErrorKind.BadArgument, "control");
            Fails(() => story.GetView("Ève"), ErrorKind.Unknown, "Ève");
            Fails(() => story.Set("fare", "cheap"), ErrorKind.Invalid, "cheap");
            Fails(() => story.Choose(0), ErrorKind.NoDecision);
            Fails(() => story.Veto(""), ErrorKind.NothingToVeto);
            Next<Menu>(story, Hour);
            Fails(() => story.Choose(99), ErrorKind.NoSuchEntry, "99");
            story.Choose(0);
            Fails(() => story.Choose(0), ErrorKind.MenuChanged, "advance");

            var loop = new List<object>();
            loop.Add(loop);
            Throws<ArgumentException>(() => story.Set("aboard", loop));
            Throws<ArgumentException>(() => story.Set("fare", DateTime.MinValue));
            Throws<ArgumentException>(() => story.Get("fare\0 and more"));
            Throws<ArgumentOutOfRangeException>(() => story.GetPage(story.PageCount));
            Throws<ArgumentOutOfRangeException>(() => Budget.Minutes(-1));
        }

        private static void ValuesGoInAndComeOut(Story story)
        {
            story.Set("fare", 3);
            story.Set("Ada.Angry", 0.1f);
            story.Set("fog", true);
            story.Set("aboard", new List<string> { "Björn", "Ada" });
            story.Set("vow", new Deed(null, "greet", "Björn") { Negated = true });
            Expect(story.Get("fare") is 3.0 && story.Get("Ada.Fearful") is -0.1 && story.Get("fog") is true);
            Expect(string.Join(",", (object[])story.Get("aboard")!) == "Björn,Ada");
            Expect(story.Get("vow") is Deed { Subject: null, Negated: true } deed && deed.Words[0] is "Björn");
            story.Set("vow", null);
            story.Set("fare", 20240229.000001);
            Expect(story.Get("vow") == null && story.Get("fare") is 20240229.000001);
        }

        private static void APlanIsNoticedAndVetoed(Story story)
        {
            story.SetControl("Ada", ActorControl.Auto);
            var id = story.Subscribe(tag: "loud", stage: "Jetty", phase: Phase.Pending);
            story.GivePlan(new Deed("Björn", "ring"));
            var pending = Next<Notice>(story, Hour);
            Expect(pending.Deed.Verb == "ring" && pending.Subscriptions.Single() == id);
            story.Veto("Hush.", blocker: "Cato");
            Expect(Next<Notice>(story, Hour).Phase == Phase.Cancelled);
            Expect(Next<Passage>(story, Hour) is { Subject: "Cato" } told && told.Text.Contains("Hush."));
            Expect(story.Unsubscribe(id) && !story.Unsubscribe(id));
        }

        private static void BudgetsClonesAndGoingBack(Story story)
        {
            Next<Menu>(story, Hour);
            story.Choose(0);
            using var clone = story.Clone();
            Expect(story.Back() && !story.Back() && clone.Back());
            clone.SetControl("Ada", ActorControl.Engine);
            Next<Paused>(clone, Hour.OrEvents(2));
            Expect(clone.PageCount == story.PageCount + 2);
        }

        private static void ARunawayThrows(Story story)
        {
            story.SetControl("Ada", ActorControl.Engine);
            story.GivePlan(new Deed("Björn", "count_the_waves"));
            Fails(() => story.Advance(Hour), ErrorKind.Runaway);
        }

        private static void DisposalIsSafe(Story story)
        {
            var menu = Next<Menu>(story, Hour);
            for (var i = 0; i < 100; i++) story.Clone();
            story.Dispose();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Throws<ObjectDisposedException>(() => story.Advance(Hour));
            Expect(menu.Actor == "Ada");
        }

        private static void ThreadsTakeTurns(Story story)
        {
            story.SetControl("Ada", ActorControl.Engine);
            Parallel.For(0, 20, _ => story.Advance(Budget.Minutes(1)));
            Expect(story.Minute == 19);
        }

        private static void ASaveReportsLosses(Story story, string laterPath)
        {
            story.Set("fare", 9);
            var later = World.Open(laterPath);
            using var loaded = Story.Load(later, story.Save());
            later.Dispose();
            Expect(loaded.Losses.Any(loss => loss.Contains("fare")) && loaded.GetView().You.Id == "Ada");
        }

        private static T Next<T>(Story story, Budget budget) =>
            Enumerable.Range(0, 1000).Select(_ => story.Advance(budget)).OfType<T>().First();

        private static void Fails(Action action, ErrorKind kind, string words = "", [CallerLineNumber] int line = 0)
        {
            var error = Throws<DramaturgException>(action, line);
            Expect(error.Kind == kind && error.Message.Contains(words), line);
        }

        private static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"line {line} threw no {typeof(T).Name}");
        }

        private static void Expect(bool holds, [CallerLineNumber] int line = 0)
        {
            if (!holds) throw new InvalidOperationException($"line {line} does not hold");
        }
    }
}
