// A game's loop around a story: it shows events, answers menus, hears notices and vetoes an action.
// Give it the path of gate.drama, or of what `dramaturg build` makes of that.

using System;
using Dramaturg;

const double Toll = 2;

using var world = World.Open(args.Length > 0 ? args[0] : "gate.drama");
using var story = new Story(world, seed: 7);
story.Subscribe(verb: "pass_the_gate");

while (true)
{
    // A game would do this in each frame until the story pauses, with a budget that suits its clock.
    switch (story.Advance(Budget.Minutes(60)))
    {
        case Passage passage:
            Console.WriteLine(passage.Text);
            break;
        case Menu menu:
            Console.WriteLine($"  > {menu.Entries[0].Label}");
            story.Choose(0);
            break;
        case Notice { Phase: Phase.Pending } when story.Get("coins") is double and < Toll:
            story.Veto("The toll is two coins.", blocker: "Keeper");
            break;
        case Notice { Phase: Phase.Cancelled }:
            Console.WriteLine("  (the game rattles the bar)");
            break;
        case Notice { Phase: Phase.Committed }:
            Console.WriteLine("  (the game raises the bar)");
            break;
        case Ending ending:
            Console.WriteLine($"The end: {ending.Reason}.");
            return;
    }
}
