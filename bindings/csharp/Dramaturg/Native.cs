#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Dramaturg
{
    // The functions of dramaturg.h. There are no callbacks, and every argument is blittable or a
    // SafeHandle, so that IL2CPP and other ahead-of-time compilers need no help.
    internal static unsafe partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "dramaturg_c";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)]
        internal static extern byte* dramaturg_last_error();

        [DllImport(Library, CallingConvention = C)]
        internal static extern void dramaturg_free(void* owned);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_world_open(byte* path, out IntPtr world);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_world_from_bytes(byte* bytes, nuint size, out IntPtr world);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_world_info(Handle world, out WorldInfo* info);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_new(Handle world, ulong seed, out IntPtr story);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_load(
            Handle world, byte* bytes, nuint size, out IntPtr story, out Texts* losses);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_save(Handle story, out Save* save);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_clone(Handle story, out IntPtr clone);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_progress(Handle story, out Progress progress);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_advance(Handle story, Budget budget, out Step* step);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_choose(Handle story, nuint index);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_answer(Handle story, byte* words);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_back(Handle story, out byte undone);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_subscribe(Handle story, Subscription subscription, out uint id);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_unsubscribe(Handle story, uint id, out byte found);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_veto(Handle story, byte* blocker, byte* reason);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_get(Handle story, byte* path, out Value* value);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_set(Handle story, byte* path, Value* value);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_give_plan(Handle story, Deed* deed);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_set_control(Handle story, byte* actor, ActorControl control);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_set_narration(Handle story, Narration narration);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_view(Handle story, byte* actor, out View* view);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_storybook(Handle story, byte* actor, out Storybook* storybook);

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint dramaturg_story_page(Handle story, uint number, out Page* page);
    }
}
