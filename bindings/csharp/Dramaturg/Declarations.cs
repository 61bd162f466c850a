#nullable enable
using System.Collections.Generic;

namespace Dramaturg
{
    /// <summary>What a world and its libraries declare, by identifier and in order.</summary>
    public sealed class Declarations
    {
        internal unsafe Declarations(Native.Declarations it)
        {
            Verbs = Read.Each(it.verbs, it.verb_count, each => new VerbInfo(each));
            Tags = Read.Texts(it.tags);
            Traits = Read.Each(it.traits, it.trait_count, each => new TraitInfo(each));
            Variables = Read.Each(it.variables, it.variable_count, each => new Field(each));
            Kinds = Read.Texts(it.kinds);
        }

        /// <summary>The verbs that can be in a deed or a subscription.</summary>
        public IReadOnlyList<VerbInfo> Verbs { get; }

        /// <summary>The tags of verbs.</summary>
        public IReadOnlyList<string> Tags { get; }

        /// <summary>Traits, moods and relations.</summary>
        public IReadOnlyList<TraitInfo> Traits { get; }

        /// <summary>The variables.</summary>
        public IReadOnlyList<Field> Variables { get; }

        /// <summary>The kinds of actor.</summary>
        public IReadOnlyList<string> Kinds { get; }
    }

    /// <summary>A verb.</summary>
    public sealed class VerbInfo
    {
        internal unsafe VerbInfo(Native.VerbInfo it)
        {
            Id = Read.Text(it.id);
            About = Read.Text(it.about);
            Sockets = Read.Each(it.sockets, it.socket_count, each => new Field(each));
            Tags = Read.Texts(it.tags);
            IsOrdinary = it.is_ordinary != 0;
        }

        /// <summary>Its identifier.</summary>
        public string Id { get; }

        /// <summary>The author's help. It may be empty.</summary>
        public string About { get; }

        /// <summary>One for each word of its deeds.</summary>
        public IReadOnlyList<Field> Sockets { get; }

        /// <summary>Its tags.</summary>
        public IReadOnlyList<string> Tags { get; }

        /// <summary>Whether it can be recorded. Travel, scenes, threads and Fate's own verbs cannot.</summary>
        public bool IsOrdinary { get; }
    }

    /// <summary>A trait, a mood or a relation.</summary>
    public sealed class TraitInfo
    {
        internal unsafe TraitInfo(Native.TraitInfo it)
        {
            Id = Read.Text(it.id);
            Sort = Read.Text(it.sort);
            ValueType = Read.Text(it.value_type);
            KeyType = Read.OptionalText(it.key_type);
            Hidden = it.hidden != 0;
        }

        /// <summary>Its identifier.</summary>
        public string Id { get; }

        /// <summary>"trait", "prop_trait", "stage_trait", "mood" or "relation".</summary>
        public string Sort { get; }

        /// <summary>Its type, as the language spells it.</summary>
        public string ValueType { get; }

        /// <summary>The type of what its path takes in parentheses, if anything.</summary>
        public string? KeyType { get; }

        /// <summary>Whether actors can be wrong about it.</summary>
        public bool Hidden { get; }
    }

    /// <summary>A variable or a socket.</summary>
    public sealed class Field
    {
        internal unsafe Field(Native.Field it)
        {
            Id = Read.Text(it.id);
            ValueType = Read.Text(it.value_type);
        }

        /// <summary>Its identifier.</summary>
        public string Id { get; }

        /// <summary>Its type, as the language spells it.</summary>
        public string ValueType { get; }
    }
}
