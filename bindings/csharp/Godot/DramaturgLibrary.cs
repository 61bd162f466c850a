using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Dramaturg
{
    /// <summary>
    /// Copy this file into a Godot project. Godot loads assemblies from memory, so they have no
    /// folder in which .NET would look for the C library.
    /// </summary>
    internal static class DramaturgLibrary
    {
        private static bool located;

        /// <summary>Call it before opening the first world.</summary>
        internal static void Locate()
        {
            // .NET takes only one resolver for an assembly.
            if (!located) NativeLibrary.SetDllImportResolver(typeof(World).Assembly, Resolve);
            located = true;
        }

        private static IntPtr Resolve(string name, Assembly assembly, DllImportSearchPath? searchPath)
        {
            var file = OperatingSystem.IsWindows() ? $"{name}.dll"
                : OperatingSystem.IsMacOS() ? $"lib{name}.dylib"
                : $"lib{name}.so";
            var path = Path.Combine(AppContext.BaseDirectory, file);
            // Zero has .NET go on with its usual search.
            return File.Exists(path) ? NativeLibrary.Load(path) : IntPtr.Zero;
        }
    }
}
