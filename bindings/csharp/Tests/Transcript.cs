using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Dramaturg.Tests
{
    // The C# player of ../../tests/test_agreement.py, which says what it prints.
    internal static class Transcript
    {
        private static readonly StreamWriter Output = new StreamWriter(Console.OpenStandardOutput());

        internal static void Run(string compiled, string start, string menus, string save)
        {
            using var world = World.FromBytes(File.ReadAllBytes(compiled));
            var isNew = ulong.TryParse(start, out var seed);
            using var story = isNew ? new Story(world, seed) : Story.Load(world, File.ReadAllBytes(start));
            if (isNew) story.SetNarration(Narration.Everything);
            story.Subscribe();
            if (Play(story, int.Parse(menus, CultureInfo.InvariantCulture))) Review(story, world);
            File.WriteAllBytes(save, story.Save());
            Output.Flush();
        }

        private static bool Play(Story story, int menus)
        {
            while (true)
            {
                switch (story.Advance(Budget.Through(120)))
                {
                    case Passage it:
                        Show(it);
                        break;
                    case Notice it:
                        Line("notice", it.Phase, it.Stage, it.Minute, it.Page, it.Deed, it.Subscriptions);
                        if (it.Phase == Phase.Pending && story.Minute % 7 == 3) story.Veto("Not now ✋");
                        break;
                    case Menu when menus-- == 0:
                        return false;
                    case Menu it:
                        Line("menu", it.Actor, it.Kind, it.Prompt, it.Sentence, it.CanGoBack);
                        foreach (var entry in it.Entries)
                        {
                            Line("entry", entry.Label, entry.About, entry.Sentence, entry.Completes, entry.Verb,
                                entry.Word);
                        }
                        if (it.Kind == MenuKind.Text) story.Answer("Zoë 🎭");
                        else story.Choose((story.Minute + story.PageCount) % it.Entries.Count);
                        break;
                    case Ending it:
                        Line("ending", it.Reason, it.Minute);
                        return true;
                    case Paused:
                        return true;
                }
            }
        }

        private static void Review(Story story, World world)
        {
            Line("world", world.Title, world.Id, world.About, world.Picture, world.Protagonist, world.Actors,
                world.Props, world.Stages);
            Line("seed", story.Seed);
            var view = story.GetView();
            Line("view", view.Minute);
            Cards("you", new[] { view.You });
            Cards("stage", new[] { view.Stage }.OfType<Card>());
            Cards("person", view.People);
            Cards("place", view.Places);
            Cards("thing", view.Things);
            foreach (var it in view.Exits) Line("exit", it.Direction, it.To);
            foreach (var it in view.Rumours) Line("rumour", it.Text, it.Source, it.Minute, it.Belief);
            foreach (var it in view.Promises) Line("promise", it.Text, it.Yours, it.Deadline);
            foreach (var it in story.GetStorybook()) Show(it);
            foreach (var it in Enumerable.Range(0, story.PageCount).Select(story.GetPage))
            {
                Line("page", it.Number, it.Minute, it.Subject, it.Verb, it.Words, it.Stage, it.Cause, it.Witnesses,
                    it.Text);
            }
        }

        private static void Cards(string name, IEnumerable<Card> cards)
        {
            foreach (var card in cards)
            {
                Line(name, card.Id, card.Name, card.About, card.Picture, card.Here, card.Mood, card.CarriedBy,
                    card.Yours);
                foreach (var it in card.Impressions) Line("impression", it.Name, it.Words, it.Value, it.Confidence);
                foreach (var it in card.Feelings) Line("feeling", it.Name, it.Words, it.Value, it.Confidence);
            }
        }

        private static void Show(Passage it) =>
            Line("passage", it.Viewer, it.Page, it.Minute, it.Stage, it.Subject, it.Expression, it.Text);

        private static void Line(string name, params object?[] fields) => Output.Write($"\n{name}{Field(fields)}");

        private static string Field(object? field) => field switch
        {
            null => "|-",
            bool flag => flag ? "|1" : "|0",
            double real => Field((long)Math.Floor(real * 10000 + 0.5)),
            Enum member => Field(member.ToString().ToLowerInvariant()),
            Deed deed => Field(new object?[] { deed.Subject, deed.Verb, deed.Negated, deed.Words }),
            IEnumerable list and not string => string.Concat(list.Cast<object?>().Select(Field)),
            _ => FormattableString.Invariant($"|{field}"),
        };
    }
}
