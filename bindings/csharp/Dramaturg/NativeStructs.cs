#pragma warning disable CS0649 // The library fills these in.

namespace Dramaturg
{
    // The structs of dramaturg.h, field for field. A C bool is a byte.
    internal static unsafe partial class Native
    {
        internal enum ValueKind : uint { None, Bool, Number, Text, List, Deed }

        internal struct Texts
        {
            public byte** Items;
            public nuint Count;
        }

        internal struct WorldInfo
        {
            public byte* Title, Id, About, Picture, Protagonist;
            public Texts Actors, Props, Stages;
        }

        internal struct Save
        {
            public byte* Bytes;
            public nuint Size;
        }

        internal struct Progress
        {
            public ulong Seed;
            public uint Minute, PageCount;
        }

        internal struct Budget
        {
            public uint Minutes, Events;
            public byte Through;
        }

        internal struct Step
        {
            public uint Kind;
            public Passage* Passage;
            public Menu* Menu;
            public Notice* Notice;
            public Ending* Ending;
        }

        internal struct Passage
        {
            public byte* Text, Viewer, Stage, Subject, Expression;
            public uint Page, Minute;
        }

        internal struct Ending
        {
            public byte* Reason;
            public uint Minute;
        }

        internal struct Menu
        {
            public MenuKind Kind;
            public byte* Actor, Prompt, Sentence;
            public Entry** Entries;
            public nuint EntryCount;
            public byte CanGoBack;
        }

        internal struct Entry
        {
            public byte* Label, About, Sentence, Verb, Word;
            public byte Completes;
        }

        internal struct Subscription
        {
            public byte* Verb, Tag, Stage;
            public Phase Phase;
        }

        internal struct Notice
        {
            public Phase Phase;
            public uint Minute;
            public Deed* Deed;
            public byte* Stage;
            public long Page;
            public uint* Subscriptions;
            public nuint SubscriptionCount;
        }

        internal struct Value
        {
            public ValueKind Kind;
            public byte Boolean;
            public double Number;
            public byte* Text;
            public Value* Items;
            public nuint ItemCount;
            public Deed* Deed;
        }

        internal struct Deed
        {
            public byte* Subject, Verb;
            public Value* Words;
            public nuint WordCount;
            public byte Negated;
        }

        internal struct Page
        {
            public uint Number, Minute;
            public long Cause;
            public byte* Subject, Verb;
            public Texts Words;
            public byte* Stage;
            public Texts Witnesses;
            public byte* Text;
        }

        internal struct Storybook
        {
            public Passage** Passages;
            public nuint PassageCount;
        }

        internal struct View
        {
            public uint Minute;
            public Card* You, Stage;
            public Exit** Exits;
            public nuint ExitCount;
            public Card** People;
            public nuint PersonCount;
            public Card** Places;
            public nuint PlaceCount;
            public Card** Things;
            public nuint ThingCount;
            public Rumour** Rumours;
            public nuint RumourCount;
            public Pledge** Promises;
            public nuint PromiseCount;
        }

        internal struct Card
        {
            public byte* Id, Name, About, Picture, Mood, CarriedBy;
            public Impression** Impressions;
            public nuint ImpressionCount;
            public Impression** Feelings;
            public nuint FeelingCount;
            public byte Here, Yours;
        }

        internal struct Impression
        {
            public byte* Name, Words;
            public double Value, Confidence;
        }

        internal struct Exit
        {
            public byte* Direction, To;
        }

        internal struct Rumour
        {
            public byte* Text, Source;
            public double Belief;
            public uint Minute;
        }

        internal struct Pledge
        {
            public byte* Text;
            public long Deadline;
            public byte Yours;
        }
    }
}
