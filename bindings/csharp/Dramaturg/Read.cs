#nullable enable
using System;
using System.Runtime.InteropServices;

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
                Native.dramaturg_free(owned);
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
            var copies = new string[texts.Count];
            for (var i = 0; i < copies.Length; i++) copies[i] = Text(texts.Items[i]);
            return copies;
        }

        internal static object? Value(Native.Value it) => it.Kind switch
        {
            Native.ValueKind.Bool => it.Boolean != 0,
            Native.ValueKind.Number => it.Number,
            Native.ValueKind.Text => Text(it.Text),
            Native.ValueKind.List => Values(it.Items, it.ItemCount),
            Native.ValueKind.Deed => Deed(*it.Deed),
            _ => null,
        };

        internal static Deed Deed(Native.Deed it) =>
            new Deed(OptionalText(it.Subject), Text(it.Verb), Values(it.Words, it.WordCount))
            {
                Negated = it.Negated != 0,
            };

        private static object?[] Values(Native.Value* items, nuint count)
        {
            var copies = new object?[count];
            for (var i = 0; i < copies.Length; i++) copies[i] = Value(items[i]);
            return copies;
        }
    }
}
