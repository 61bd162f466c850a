//! Lists what a world declares.

use dramaturg_world::{Nature, RelationId, Type, Verb};

use crate::data::{Declarations, Field, TraitInfo, VerbInfo};
use crate::save::{RELATION, sort_name};
use crate::story::World;

impl World {
    /// Its verbs, tags, traits, variables and kinds, with their types.
    pub fn declarations(&self) -> Declarations {
        let world = self.program.world();
        let spell = |ty: &Type| ty.spell(&|id| &world.word_types[id.index()].name.id);
        let field = |id: &String, ty: &Type| Field { id: id.clone(), value_type: spell(ty) };
        let verb = |verb: &Verb| VerbInfo {
            id: verb.name.id.clone(),
            about: verb.about.clone(),
            sockets: verb.spoken_sockets().iter().map(|socket| field(&socket.name.id, &socket.ty)).collect(),
            tags: verb.tags.iter().map(|tag| world.tags[tag.index()].clone()).collect(),
            is_ordinary: verb.nature == Nature::Ordinary,
        };
        let quality = |id: &String, sort: &str, ty: &Type, key: Option<Type>, hidden: bool| TraitInfo {
            id: id.clone(),
            sort: sort.to_owned(),
            value_type: spell(ty),
            key_type: key.map(|key| spell(&key)),
            hidden,
        };
        let traits = world.traits.iter();
        let traits = traits
            .map(|each| quality(&each.name.id, sort_name(each.sort), &each.ty, each.key.map(Type::Word), each.hidden));
        let relations = (0..).map(RelationId).zip(&world.relations);
        let relations =
            relations.map(|(id, each)| quality(&each.name.id, RELATION, &each.ty, Some(id.toward()), each.hidden));
        Declarations {
            verbs: world.verbs.iter().map(verb).collect(),
            tags: world.tags.clone(),
            traits: traits.chain(relations).collect(),
            variables: world.variables.iter().map(|each| field(&each.name.id, &each.ty)).collect(),
            kinds: world.kinds.iter().map(|kind| kind.name.id.clone()).collect(),
        }
    }
}
