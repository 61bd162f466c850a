using System;
using System.Globalization;
using System.IO;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Dramaturg.Tests
{
    // The C# player of ../../tests/test_agreement.py, which says what it prints.
    internal static class Transcript
    {
        internal static readonly StreamWriter Output = new StreamWriter(Console.OpenStandardOutput());

        private static readonly JsonSerializerOptions Json = new JsonSerializerOptions
        {
            Converters = { new JsonStringEnumConverter(JsonNamingPolicy.SnakeCaseLower) },
        };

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
                        Show("witnessed", it);
                        break;
                    case Notice it:
                        Show("notice", it);
                        if (it.Phase == Phase.Pending && story.Minute % 7 == 3) story.Veto("Not now ✋");
                        break;
                    case Menu when menus-- == 0:
                        return false;
                    case Menu it:
                        Show("decision", it);
                        if (it.Kind == MenuKind.Text) story.Answer("Zoë 🎭");
                        else story.Choose((story.Minute + story.PageCount) % it.Entries.Count);
                        break;
                    case Ending it:
                        Show("ended", it);
                        return true;
                    case Paused:
                        return true;
                }
            }
        }

        private static void Review(Story story, World world)
        {
            var names = new[] { world.Actors, world.Props, world.Stages };
            Show("world", new object?[] { world.Title, world.Id, world.About, world.Picture, world.Protagonist, names });
            Show("seed", story.Seed.ToString(CultureInfo.InvariantCulture));
            Show("view", story.GetView());
            Show("glance", story.Glance());
            foreach (var it in story.GetStorybook()) Show("witnessed", it);
            for (var number = 0; number < story.PageCount; number++) Show("page", story.GetPage(number));
        }

        internal static void Show(string name, object? value) =>
            Output.WriteLine(JsonSerializer.Serialize(new[] { name, value }, Json));
    }
}
