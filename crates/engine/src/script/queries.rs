//! Queries, and the loops behind `choose` and `for`.

use dramaturg_world::{Collection, Expr, Local, Op, Query, QueryKind, Spot, bnumber};

use super::builder::{Loop, UNKNOWN};
use super::lanes::{LaneScore, Scores};
use super::source::Source;
use super::{Builder, Code, Operand, analysis, code};
use crate::raw::{FALSE, NONE, Raw, TRUE, finite, number, wide};
use crate::script::State;

/// The members of a collection that pass a test, and what each scores.
pub(crate) struct Selection {
    source: Source,
    /// Where the test and the score find the member.
    pub(crate) register: u8,
    test: Option<Code>,
    pub(crate) score: Option<Code>,
    /// A quicker way to the same scores.
    lanes: Option<LaneScore>,
    hoisted: Box<[u8]>,
    prologue: Box<[(u8, Code)]>,
    /// The cost of one member.
    steps: usize,
}

impl Selection {
    /// Calls `visit` with each member and the verdict of its test, for as long as it gives true.
    #[inline(always)]
    fn judge(
        &self,
        state: &mut State,
        backward: bool,
        mut visit: impl FnMut(&mut State, Raw, Raw) -> bool,
    ) -> Option<()> {
        self.start_afresh(state);
        let (register, steps) = (self.register, self.steps);
        self.source.walk(
            state,
            backward,
            #[inline(always)]
            |state, member| {
                state.machine.registers[register] = member;
                let verdict = self.test.as_ref().map_or(TRUE, |test| test(state));
                state.spend(steps) && visit(state, member, verdict)
            },
        )
    }

    /// Calls `visit` on each member that passes. `None` if the collection is `none`.
    #[inline(always)]
    pub(crate) fn for_each(&self, state: &mut State, mut visit: impl FnMut(&mut State, Raw)) -> Option<()> {
        self.judge(state, false, |state, member, verdict| {
            if verdict == TRUE {
                visit(state, member);
            }
            true
        })
    }

    /// The members, if they never change and there is no test. It then stands in for [`Self::for_each`].
    #[inline(always)]
    pub(crate) fn fixed_members(&self, state: &mut State) -> Option<&[Raw]> {
        let (Source::Fixed(members), None) = (&self.source, &self.test) else { return None };
        self.start_afresh(state);
        state.spend(self.steps * members.len()).then_some(members)
    }

    /// Every member with its score, if they can be had at once. It then stands in for gathering and scoring them.
    #[inline(always)]
    pub(crate) fn scores_at_once(&self, state: &mut State) -> Option<Scores<'_>> {
        let lanes = self.lanes.as_ref()?;
        lanes.scores(state).filter(|_| state.spend(self.steps * lanes.len()))
    }

    /// Like [`Self::for_each`], without even testing the members that are not `eligible`.
    pub(crate) fn for_each_among(
        &self,
        state: &mut State,
        eligible: impl Fn(&State, Raw) -> bool,
        mut visit: impl FnMut(&mut State, Raw),
    ) {
        self.start_afresh(state);
        self.source.walk(state, false, |state, member| {
            state.machine.registers[self.register] = member;
            if eligible(state, member) && self.test.as_ref().is_none_or(|test| test(state) == TRUE) {
                visit(state, member);
            }
            state.spend(self.steps)
        });
    }

    #[inline(always)]
    fn start_afresh(&self, state: &mut State) {
        for &at in &self.hoisted {
            state.machine.registers[at] = UNKNOWN;
        }
        for (at, value) in &self.prologue {
            state.machine.registers[*at] = value(state);
        }
    }

    /// A member's score, or `none`. Only straight after [`Self::for_each`], whose values it shares.
    #[inline]
    pub(crate) fn score_of(&self, state: &mut State, member: Raw) -> Raw {
        state.machine.registers[self.register] = member;
        self.score.as_ref().map_or(0, |score| score(state))
    }

    #[inline(always)]
    fn for_each_score(&self, state: &mut State, mut visit: impl FnMut(Raw, f64)) -> Option<()> {
        let score = self.score.as_ref()?;
        self.for_each(state, |state, member| match score(state) {
            NONE => {}
            score => visit(member, wide(score)),
        })
    }

    /// The first member, from either end, whose test gives `wanted`; else `none`.
    fn find(&self, state: &mut State, backward: bool, wanted: Raw) -> Option<Raw> {
        let mut found = NONE;
        self.judge(state, backward, |_, member, verdict| {
            if verdict == wanted {
                found = member;
            }
            verdict != wanted
        })?;
        Some(found)
    }

    #[inline(always)]
    fn is_counted_by_index(&self) -> bool {
        matches!((&self.source, &self.test), (Source::Events(search), None) if search.is_keyed_history())
    }

    #[inline]
    fn count(&self, state: &mut State) -> Option<u32> {
        if let (Source::Events(search), true) = (&self.source, self.is_counted_by_index()) {
            return Some(search.count(state, u32::MAX));
        }
        let mut count = 0;
        self.for_each(state, |_, _| count += 1)?;
        Some(count)
    }

    /// For a selection that [`is_counted_by_index`](Self::is_counted_by_index).
    #[inline(always)]
    fn is_any_indexed(&self, state: &mut State) -> bool {
        matches!(&self.source, Source::Events(search) if search.count(state, 1) > 0)
    }

    /// How many of an event's causes pass, up to `most`. It spares such a query the general walk.
    #[inline(always)]
    fn count_causes(&self, state: &mut State, most: u32) -> Option<u32> {
        if self.source.has_no_such_cause(state) { Some(0) } else { self.walk_causes(state, most) }
    }

    #[inline(never)]
    fn walk_causes(&self, state: &mut State, most: u32) -> Option<u32> {
        self.start_afresh(state);
        let (mut causes, mut count) = (self.source.causes(state)?, 0);
        while count < most
            && let Some(cause) = causes.next(state)
        {
            state.machine.registers[self.register] = cause;
            count += u32::from(self.test.as_ref().is_none_or(|test| test(state) == TRUE));
            if !state.spend(self.steps) {
                break;
            }
        }
        Some(count)
    }

    fn sum<T: Copy + Default + Into<f64>>(&self, state: &mut State, add: impl Fn(T, f64) -> T) -> Raw {
        let mut total = T::default();
        self.for_each_score(state, |_, score| total = add(total, score)).map_or(NONE, |()| number(total))
    }

    fn best(&self, state: &mut State) -> Raw {
        let mut best = (NONE, f64::NEG_INFINITY);
        self.for_each_score(state, |member, score| {
            if score > best.1 {
                best = (member, score);
            }
        });
        best.0
    }

    /// The best members, in order, and the earlier first on a tie.
    fn top(&self, state: &mut State, count: usize) -> Raw {
        let mut scored = Vec::new();
        if self.for_each_score(state, |member, score| scored.push((member, score + 0.0))).is_none() {
            return NONE;
        }
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        let start = state.machine.stack.len();
        state.machine.stack.extend(scored.into_iter().take(count).map(|(member, _)| member));
        state.pop_list(start)
    }

    fn list(&self, state: &mut State) -> Raw {
        let mut members = smallvec::SmallVec::<[Raw; 16]>::new();
        if self.for_each(state, |_, member| members.push(member)).is_none() {
            return NONE;
        }
        let start = state.machine.stack.len();
        state.machine.stack.extend_from_slice(&members);
        state.pop_list(start)
    }
}

impl Builder<'_> {
    /// Charges a `choose` to its line, if lines are being counted. Its caller walks it, so each member is charged.
    pub(crate) fn choice_on_line(&self, spot: Spot, mut selection: Selection) -> Selection {
        let Some(counter) = self.counter(spot) else { return selection };
        let test = selection.test.unwrap_or_else(|| Box::new(|_| TRUE));
        selection.test = Some(counter.charging(selection.steps, test));
        (selection.score, selection.lanes) = (selection.score.map(|score| counter.charging(0, score)), None);
        let count_run: Code = Box::new(move |_| {
            counter.count_run();
            NONE
        });
        selection.prologue = selection.prologue.into_iter().chain([(super::register::UNREAD, count_run)]).collect();
        selection
    }

    pub(super) fn query(&mut self, query: &Query) -> Operand {
        let Some(precondition) = self.steady_precondition(query) else { return self.whole_query(query) };
        let (precondition, query) = (self.expr(&precondition).into_code(), self.whole_query(query).into_code());
        code(move |state| match precondition(state) {
            TRUE => query(state),
            verdict => verdict,
        })
    }

    /// For an `any` over events inside a loop: the same query with just the tests that the loop does
    /// not change. It is hoisted, and where it finds nothing, no turn of the loop has to search.
    fn steady_precondition(&self, query: &Query) -> Option<Expr> {
        let innermost = self.loops.last().filter(|_| self.optimise && self.can_hoist())?;
        let varies =
            |expr: &Expr| analysis::reads(expr, &|local| self.scope[innermost.outer_locals..].contains(&local));
        let is_of_events = matches!(
            query.from,
            Expr::Apply(Op::Collection(Collection::History | Collection::Memories | Collection::Heard), _)
        );
        let test = query.filter.as_ref().filter(|_| query.kind == QueryKind::Any && is_of_events)?;
        let (varying, steady): (Vec<_>, Vec<_>) = analysis::conjuncts(test).into_iter().partition(|test| varies(test));
        // Nested queries would be copied again and again.
        let steady: Vec<Expr> = steady.into_iter().filter(|test| !analysis::searches(test)).cloned().collect();
        // It then reads no more events than one turn of the loop would.
        let pays =
            !steady.is_empty() && !varying.is_empty() && !varying.iter().any(|test| self.narrows(query.local, test));
        (pays && !varies(&query.from) && !self.draws(test) && !self.draws(&query.from))
            .then(|| Expr::Query(Box::new(Query { filter: Some(Expr::And(steady)), ..query.clone() })))
    }

    fn whole_query(&mut self, query: &Query) -> Operand {
        let Query { kind, local, from, filter, score } = query;
        // `all` has to see the members that fail, so it cannot be narrowed to those that pass.
        let narrow = self.optimise && *kind != QueryKind::All;
        let members = self.scoped(|builder| builder.select(*local, from, filter.as_ref(), score.as_ref(), narrow));
        // With nothing drawn, the order of a search does not show, and recent events tend to match.
        let newest_first =
            self.optimise && members.source.is_newest_last() && filter.as_ref().is_none_or(|test| !self.draws(test));
        let is_of_causes = self.optimise && matches!(members.source, Source::Causes(..));
        match kind {
            QueryKind::Any if is_of_causes => code(move |state| members.count_causes(state, 1).map_or(NONE, Raw::from)),
            QueryKind::Count if is_of_causes => {
                code(move |state| members.count_causes(state, u32::MAX).map_or(NONE, finite))
            }
            QueryKind::Any if members.is_counted_by_index() => code(move |state| members.is_any_indexed(state).into()),
            QueryKind::Any => code(move |state| {
                members.find(state, newest_first, TRUE).map_or(NONE, |found| Raw::from(found != NONE))
            }),
            QueryKind::All => {
                code(move |state| members.find(state, false, FALSE).map_or(NONE, |found| Raw::from(found == NONE)))
            }
            QueryKind::First => code(move |state| members.find(state, false, TRUE).unwrap_or(NONE)),
            QueryKind::Last => code(move |state| members.find(state, true, TRUE).unwrap_or(NONE)),
            QueryKind::Count => code(move |state| members.count(state).map_or(NONE, finite)),
            QueryKind::Sum if self.layout.policy.numbers_are_wide => {
                code(move |state| members.sum(state, |a: f64, b| a + b))
            }
            QueryKind::Sum => code(move |state| members.sum(state, |a: f32, b| (f64::from(a) + b) as f32)),
            QueryKind::BoundedSum => code(move |state| members.sum(state, |a, b| bnumber::add(a, b as f32))),
            QueryKind::Best => code(move |state| members.best(state)),
            &QueryKind::Top(count) => code(move |state| members.top(state, count as usize)),
            QueryKind::Each => code(move |state| members.list(state)),
        }
    }

    /// Translates a loop that is not inside an expression. Its local stays in scope.
    pub(crate) fn selection(
        &mut self,
        local: Local,
        from: &Expr,
        test: Option<&Expr>,
        score: Option<&Expr>,
    ) -> Selection {
        let parts: Vec<&Expr> = [from].into_iter().chain(test).chain(score).collect();
        self.roots(&parts, |builder, parts| {
            let (test, score) = (test.map(|_| parts[1]), score.map(|_| parts[parts.len() - 1]));
            let mut selection = builder.select(local, parts[0], test, score, builder.optimise);
            if let (Source::Fixed(words), None, Some(score), true) = (&selection.source, test, score, builder.optimise)
            {
                selection.lanes = builder.lane_score(words, local, score);
            }
            selection
        })
    }

    fn select(
        &mut self,
        local: Local,
        from: &Expr,
        test: Option<&Expr>,
        score: Option<&Expr>,
        narrow: bool,
    ) -> Selection {
        let mut tests = test.map_or(Vec::new(), analysis::conjuncts);
        let mut source = self.source(from);
        if narrow {
            source = self.narrowed(source, local, &mut tests);
        }
        let prologue = source.is_seldom_empty().then(Vec::new);
        self.loops.push(Loop { outer_locals: self.locals_in_scope(), hoisted: Vec::new(), prologue });
        let (register, before) = (self.bind(local), self.nodes);
        let test = match self.chain::<TRUE>(tests) {
            Operand::Constant(TRUE) => None,
            test => Some(test.into_code()),
        };
        let score = score.map(|score| self.expr(score).into_code());
        let (hoisted, prologue) = self.loops.pop().map(|each| (each.hoisted, each.prologue)).unwrap_or_default();
        let (hoisted, prologue) = (hoisted.into(), prologue.unwrap_or_default().into());
        Selection { source, register, test, score, lanes: None, hoisted, prologue, steps: 1 + self.nodes - before }
    }

    /// Moves tests into the collection, where they are look-ups.
    fn narrowed(&mut self, mut source: Source, local: Local, tests: &mut Vec<&Expr>) -> Source {
        // A test after one that draws must not keep a member from reaching that draw.
        let movable = tests.iter().take_while(|test| !self.draws(test)).count();
        let asked =
            tests[..movable].iter().enumerate().find_map(|(at, test)| Some((at, member_asked_for(test, local)?)));
        if let Some((at, member)) = asked.filter(|_| source.is_set()) {
            let member = self.expr(member);
            tests.remove(at);
            return Source::Only(Box::new(source), member);
        }
        let candidates: Vec<&Expr> = tests.drain(..movable).collect();
        let mut is_needed = |test: &&Expr| match &mut source {
            Source::Events(search) => !self.narrow(search, local, test, &candidates),
            Source::Causes(_, search) => !self.narrow_by_key(search, local, test, &candidates),
            _ => true,
        };
        let mut needed: Vec<&Expr> = candidates.iter().copied().filter(&mut is_needed).collect();
        // Small tests go first. One that calls or searches stays behind all that may be guarding it.
        needed.sort_by_key(|test| if analysis::searches(test) { usize::MAX } else { analysis::size(test) });
        tests.splice(..0, needed);
        if let Source::Events(query) = &source {
            self.routines.searches().extend(query.search());
        }
        source
    }
}

/// For `x == VALUE`, either way round.
fn member_asked_for(test: &Expr, local: Local) -> Option<&Expr> {
    let Expr::Apply(Op::Equal(ty), sides) = test else { return None };
    match &sides[..] {
        _ if *ty == dramaturg_world::Type::Thing => None,
        [Expr::Local(each), value] | [value, Expr::Local(each)]
            if *each == local && !analysis::reads(value, &|each| each == local) =>
        {
            Some(value)
        }
        _ => None,
    }
}
