using System;
using System.IO;
using System.Linq;
using System.Text;
using static Dramaturg.Tests.Transcript;

namespace Dramaturg.Tests
{
    // The C# host of ../../tests/test_hosted.py, which says what it prints.
    internal static class Hosted
    {
        internal static void Run(string compiled)
        {
            using var world = World.FromBytes(File.ReadAllBytes(compiled));
            Show("declarations", world.GetDeclarations());
            using var story = new Story(world, 5);
            story.SetControl("Pia", ActorControl.Host);
            story.SetTravel(Travel.Host);
            story.SetNarration(Narration.Speech);
            story.StartRecording();
            Host(story);
            Show("last", story.GetPage(story.PageCount - 1));
            var recording = story.StopRecording()!;
            Show("recording", Encoding.ASCII.GetString(recording));

            using var replay = Story.Replay(world, recording);
            Show("until", replay.ReplaysUntil);
            while (replay.ReplaysUntil != null) replay.Advance(Budget.Minutes(60));
            Show("faults", replay.ReplayFaults);
            Show("last", replay.GetPage(replay.PageCount - 1));

            using var loaded = Story.Load(world, story.Save());
            Play(loaded, 55);
            Show("save", Encoding.ASCII.GetString(loaded.Save()));
            Output.Flush();
        }

        private static void Host(Story story)
        {
            var zoe = story.Spawn("Villager", "Zoë 🎭", Pronouns.They, "Mill");
            Show("spawned", story.Spawn("coin", carrier: "Pia"));
            story.Subscribe(verb: "strike", phase: Phase.Pending);
            Play(story, 0);
            Show("page", story.GetPage(story.Record(new Deed("Hans", "strike", zoe), "Inn", new[] { zoe, "Greta" })));
            story.Record(new Deed("Hans", "greet", "Pia"));
            story.GivePlan(new Deed("Other_Hans", "strike", "Hans"));
            Play(story, 1);
            var offers = story.GetOffers("Pia", toward: "Hans");
            Show("offers", offers);
            story.Act(offers[0]);
            Refused(ErrorKind.OfferWithdrawn, () => story.Act(offers[0]));
            Refused(ErrorKind.Invalid, () => story.Arrive("Pia", "Inn"));
            Refused(ErrorKind.Unknown, () => story.Spawn("Dragon"));
            Refused(ErrorKind.NothingToVeto, story.VetoSilently);
            for (var minute = 3; minute <= 48; minute += 3)
            {
                Play(story, minute);
                foreach (var it in story.GetJourneys().Where(it => it.IsUnderWay))
                {
                    Show("journey", it);
                    Show("arrived", story.Arrive(it.Actor, it.To));
                }
            }
            Show("offers", story.GetOffers("Pia"));
            Show("view", story.GetView("Pia"));
            Show("forgot", story.ForgetBefore(30));
            Show("actors", story.GetActors());
            Show("props", story.GetProps());
        }

        private static void Play(Story story, int minute)
        {
            while (true)
            {
                switch (story.Advance(Budget.Through(minute).OrSteps(300)))
                {
                    case Passage it:
                        Show("witnessed", it);
                        break;
                    case Journey it:
                        Show("journey", it);
                        Show("departed", story.Depart(it.Actor, it.To));
                        break;
                    case Notice { Phase: Phase.Pending } it:
                        Show("vetoed", it);
                        story.VetoSilently();
                        break;
                    case Notice:
                        break;
                    case Paused when story.Minute == minute && story.IsMinuteOver:
                        return;
                    case Paused:
                        Show("paused", story.PageCount);
                        break;
                    case var other:
                        throw new InvalidOperationException($"{other} was not expected");
                }
            }
        }

        private static void Refused(ErrorKind kind, Action call)
        {
            try
            {
                call();
            }
            catch (DramaturgException error) when (error.Kind == kind)
            {
                Show("refused", error.Message);
            }
        }
    }
}
