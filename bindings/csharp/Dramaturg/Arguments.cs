#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Dramaturg
{
    // Holds one call's arguments in native memory. A null is passed on, for the library to judge.
    internal sealed unsafe class Arguments : IDisposable
    {
        // A list that holds itself would otherwise overflow the stack.
        private const int Deepest = 64;

        private readonly List<IntPtr> blocks = new List<IntPtr>();

        public void Dispose() => blocks.ForEach(Marshal.FreeHGlobal);

        internal byte* Text(string? text)
        {
            if (text == null) return null;
            if (text.Contains('\0')) throw new ArgumentException("a string for Dramaturg cannot hold a NUL");
            return Keep(Encoding.UTF8.GetBytes(text + '\0'));
        }

        internal Native.Texts* Texts(IEnumerable<string>? texts)
        {
            if (texts == null) return null;
            var items = texts.Select(text => (IntPtr)Text(text)).ToArray();
            return Keep(new[] { new Native.Texts { items = (byte**)Keep(items), count = (nuint)items.Length } });
        }

        internal Native.Value Value(object? value, int depth = 0)
        {
            if (depth > Deepest) throw new ArgumentException($"a value is nested more than {Deepest} deep");
            switch (value)
            {
                case null:
                    return default;
                case bool flag:
                    return new Native.Value { kind = Native.ValueKind.Bool, boolean = Convert.ToByte(flag) };
                case double or float or decimal or int or uint or long or ulong or short or ushort or byte or sbyte:
                    var number = Convert.ToDouble(value, CultureInfo.InvariantCulture);
                    return new Native.Value { kind = Native.ValueKind.Number, number = number };
                case string text:
                    return new Native.Value { kind = Native.ValueKind.Text, text = Text(text) };
                case Deed deed:
                    return new Native.Value { kind = Native.ValueKind.Deed, deed = Deed(deed, depth) };
                case IEnumerable list:
                    var items = Values(list, depth, out var count);
                    return new Native.Value { kind = Native.ValueKind.List, items = items, item_count = count };
                default:
                    throw new ArgumentException($"a story cannot hold a {value.GetType()}");
            }
        }

        internal Native.Deed* Deed(Deed? deed, int depth = 0)
        {
            if (deed == null) return null;
            var made = new Native.Deed { subject = Text(deed.Subject), verb = Text(deed.Verb) };
            made.words = Values(deed.Words, depth, out made.word_count);
            made.negated = Convert.ToByte(deed.Negated);
            return Keep(new[] { made });
        }

        private Native.Value* Values(IEnumerable list, int depth, out nuint count)
        {
            var items = list.Cast<object?>().Select(item => Value(item, depth + 1)).ToArray();
            count = (nuint)items.Length;
            return Keep(items);
        }

        private T* Keep<T>(T[] items) where T : unmanaged
        {
            var block = Marshal.AllocHGlobal(checked(sizeof(T) * items.Length));
            blocks.Add(block);
            items.CopyTo(new Span<T>((void*)block, items.Length));
            return (T*)block;
        }
    }
}
