#nullable enable
using System;
using Microsoft.Win32.SafeHandles;
using static Dramaturg.Native.Library;

namespace Dramaturg
{
    // A native world or story. It is made here rather than by the marshaller, whose use of a
    // constructor Unity's code stripping cannot see.
    internal sealed class Handle : SafeHandleZeroOrMinusOneIsInvalid
    {
        internal Handle(IntPtr owned) : base(ownsHandle: true) => SetHandle(owned);

        protected override unsafe bool ReleaseHandle()
        {
            dramaturg_free((void*)handle);
            return true;
        }
    }
}
