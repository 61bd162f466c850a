#nullable enable
using System;
using System.Runtime.InteropServices;
using static Dramaturg.Native.Library;

namespace Dramaturg
{
    // Copies the library's results into managed memory.
    internal static unsafe class Read
    {
        internal static T AndFree<TNative, T>(TNative* owned, Func<TNative, T> copy) where TNative : unmanaged
        {
            try
            {
                return copy(*owned);
            }
            finally
            {
                dramaturg_free(owned);
            }
        }

        internal static T[] Each<TNative, T>(TNative** items, nuint count, Func<TNative, T> copy)
            where TNative : unmanaged
        {
            var copies = new T[count];
            for (var i = 0; i < copies.Length; i++) copies[i] = copy(*items[i]);
            return copies;
        }

        internal static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

        internal static string? OptionalText(byte* text) => text == null ? null : Text(text);

        internal static int? OptionalNumber(long number) => number < 0 ? (int?)null : (int)number;

        internal static string[] Texts(Native.Texts texts)
        {
            var copies = new string[texts.count];
            for (var i = 0; i < copies.Length; i++) copies[i] = Text(texts.items[i]);
            return copies;
        }

        internal static object? Value(Native.Value it) => it.kind switch
        {
            Native.ValueKind.Bool => it.boolean != 0,
            Native.ValueKind.Number => it.number,
            Native.ValueKind.Text => Text(it.text),
            Native.ValueKind.List => Values(it.items, it.item_count),
            Native.ValueKind.Deed => Deed(*it.deed),
            _ => null,
        };

        internal static Deed Deed(Native.Deed it) =>
            new Deed(OptionalText(it.subject), Text(it.verb), Values(it.words, it.word_count))
            {
                Negated = it.negated != 0,
            };

        private static object?[] Values(Native.Value* items, nuint count)
        {
            var copies = new object?[count];
            for (var i = 0; i < copies.Length; i++) copies[i] = Value(items[i]);
            return copies;
        }
    }
}
