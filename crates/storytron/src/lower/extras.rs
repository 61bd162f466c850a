//! What Storytron always has, and a project declares only if its scripts use it.

use super::Lowering;
use crate::names::snake_case;
use crate::sappho::{Kind, Type};
use crate::source::Expr;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Extra {
    /// A box of this reach, as in `Op::Box`.
    Box(&'static str, Type),
    /// A variable that is always `none`.
    Missing(Type),
    /// The function that tells a direct object in the third socket from one in a later socket.
    DirObject,
    /// The prop `nothing`.
    Nothing,
    StageOwner,
    OnThePhoneWith,
    SpyingUntil,
    /// Each actor's index, as a trait.
    CastNumber,
}

impl Lowering<'_> {
    /// Has it declared, and gives its name.
    pub(crate) fn need(&mut self, extra: Extra) -> String {
        let word = |ty: Type| if ty == Type::BNumber { ty.keyword() } else { snake_case(&ty.label()) };
        let names = &mut self.names;
        let name = self.extras.entry(extra).or_insert_with(|| match extra {
            Extra::Box("", _) => names.top.claim("score", "box"),
            Extra::Box(reach, ty) => names.top.claim(&format!("{reach}_{}_box", word(ty)), ""),
            Extra::Missing(ty) => names.top.claim(&format!("missing_{}", word(ty)), ""),
            Extra::DirObject => names.top.claim("dir_object", "of"),
            Extra::Nothing => names.word(Kind::Prop, 0).to_owned(),
            Extra::StageOwner => "Stage_owner".to_owned(),
            Extra::OnThePhoneWith => "On_the_phone_with".to_owned(),
            Extra::SpyingUntil => "Spying_until".to_owned(),
            Extra::CastNumber => "Cast_number".to_owned(),
        });
        name.clone()
    }

    /// A value that is always `none`.
    pub(super) fn missing(&mut self, ty: Type) -> Expr {
        Expr::name(&self.need(Extra::Missing(ty)), ty).failing(true)
    }

    pub(super) fn story_box(&mut self, reach: &'static str, ty: Type) -> Expr {
        let starts_empty = matches!(reach, "" | "global") || ty == Type::EVENT;
        if !starts_empty && ty == Type::Word(Kind::Prop) {
            self.need(Extra::Nothing);
        }
        Expr::name(&self.need(Extra::Box(reach, ty)), ty).failing(starts_empty)
    }
}
