namespace Dramaturg.Native
{
    // Where the functions in Native.g.cs are found. There are no callbacks, and every argument is
    // blittable or a SafeHandle, so that IL2CPP and other ahead-of-time compilers need no help.
    internal static partial class Library
    {
        // Unity links plug-ins into the player on these platforms. Define DRAMATURG_STATIC for any other.
#if !UNITY_EDITOR && (DRAMATURG_STATIC || UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL || UNITY_SWITCH)
        private const string __DllName = "__Internal";
#else
        private const string __DllName = "dramaturg_c";
#endif
    }
}
