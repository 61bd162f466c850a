using System;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;

namespace Dramaturg.Tests
{
    // Loads the wrapper from memory, as Godot does, with the C library only beside the assemblies.
    internal sealed class FromMemory : AssemblyLoadContext
    {
        internal static void Run()
        {
            if (OpensInMemory(locate: false)) throw new InvalidOperationException("the library was found unaided");
            if (!OpensInMemory(locate: true)) throw new InvalidOperationException("the library was not found");
        }

        protected override Assembly? Load(AssemblyName name)
        {
            var path = Path.Combine(AppContext.BaseDirectory, $"{name.Name}.dll");
            return File.Exists(path) ? LoadFromStream(new MemoryStream(File.ReadAllBytes(path))) : null;
        }

        private static bool OpensInMemory(bool locate)
        {
            var copy = new FromMemory().LoadFromAssemblyName(typeof(FromMemory).Assembly.GetName());
            var opens = copy.GetType(typeof(FromMemory).FullName!)!
                .GetMethod(nameof(Opens), BindingFlags.NonPublic | BindingFlags.Static)!;
            return opens.Invoke(null, new object[] { locate }) is true;
        }

        private static bool Opens(bool locate)
        {
            if (locate) DramaturgLibrary.Locate();
            try
            {
                using var world = World.Open("inquest");
                return world.Actors.Count > 0;
            }
            catch (DllNotFoundException)
            {
                return false;
            }
        }
    }
}
