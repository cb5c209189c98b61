#include "rules/size/Limit.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::rules {

/// The symbols that make a value grow, and those that only cap it.
static void collectGrowing(Term Value, symbolic::Symbols &Growing,
                           symbolic::Symbols &Caps, unsigned Depth = 0) {
  for (const symbolic::Monomial &Part : Value->Sum)
    for (const Atom *Factor : Part.Factors) {
      if (Part.Coefficient < 0 || Depth > 4)
        continue;
      if (Factor->isSymbol()) {
        symbolic::addSymbols(Growing, Factor);
        continue;
      }
      collectGrowing(Factor->First, Growing, Caps, Depth + 1);
      if (Factor->Shape == Atom::Kind::Select)
        collectGrowing(Factor->Second, Growing, Caps, Depth + 1);
      else if (Factor->Shape == Atom::Kind::Remainder)
        symbolic::addSymbols(Caps, Factor->Second->Mentions);
    }
}

/// The least value that, given to all growing symbols alike, passes the limit.
static symbolic::Preferences threshold(const Judge &Court,
                                       const Valuation &Ranges, Term Value,
                                       Integer Limit) {
  symbolic::Symbols Growing, Caps;
  collectGrowing(Value, Growing, Caps);
  symbolic::Preferences Chosen;
  const auto Passes = [&](Integer Common) {
    Valuation Trial = Ranges;
    for (const Atom *Symbol : Value->Mentions) {
      const symbolic::Range Bounds = Ranges.of(Symbol);
      const Role Is = Court.about(Symbol).Is;
      const bool Grows = is_contained(Growing, Symbol);
      if (!Grows && Bounds.High <= 1)
        continue;
      const Integer Wanted = Is == Role::ThreadIndex          ? 0
                             : Is == Role::BlockSize && Grows ? 256
                             : is_contained(Caps, Symbol)     ? Common + 1
                             : Grows                          ? Common
                                                              : 1;
      Chosen[Symbol] = std::clamp(Wanted, Bounds.Low, Bounds.High);
      Trial.set(Symbol, symbolic::Range::of(Chosen[Symbol]));
    }
    return Trial.of(Value).High > Limit;
  };
  Integer Low = 0, High = Limit + 1;
  while (High - Low > 1) {
    const Integer Middle = Low + (High - Low) / 2;
    (Passes(Middle) ? High : Low) = Middle;
  }
  Passes(High);
  return Chosen;
}

static std::string wording(const Judge &Court, const Valuation &Values,
                           Term Value) {
  MapVector<std::string, SmallVector<std::string>,
            std::map<std::string, unsigned>>
      Groups;
  for (const Atom *Symbol : Value->Mentions) {
    const symbolic::Range Given = Values.of(Symbol);
    const std::string Name = Court.nameOf(Symbol);
    if (Name.empty() || !Given.isPoint() ||
        (Given.Low == 0 && Court.about(Symbol).Is == Role::ThreadIndex))
      continue;
    if (auto &Names = Groups[symbolic::toString(Given.Low)];
        !is_contained(Names, Name))
      Names.push_back(Name);
  }
  SmallVector<std::string> Parts;
  for (const auto &[Number, Names] : Groups)
    Parts.push_back(join(Names, " = ") + " = " + Number);
  if (Parts.empty())
    return "a value of " + symbolic::toString(Values.of(Value).Low);
  return join(Parts, ", ");
}

Excess exceeds(const Judge &Court, const Facts &Known, analysis::Path Reached,
               Term Value, Integer Limit) {
  const Valuation Ranges = Known.ranges(Value->Mentions);
  if (Ranges.of(Value).High <= Limit)
    return {};
  const bool Vetted = any_of(Value->Mentions, [&](const Atom *Symbol) {
    return Court.isVetted(Reached, Symbol);
  });
  // Unseen code that was given a tensor seldom limits its size: that is no
  // excuse for a kernel.
  if (Vetted && !Court.Strict)
    return {all_of(Value->Mentions,
                   [&](const Atom *Symbol) {
                     return Court.about(Symbol).Of ||
                            !Court.isVetted(Reached, Symbol);
                   })
                ? Verdict::Blind
                : Verdict::Safe};

  // Sizes count as non-negative until a negative one is seen to arrive.
  Facts Sized = Known;
  for (const Atom *Symbol : Value->Mentions)
    if (Ranges.of(Symbol).High > 0 &&
        Symbol->Known != symbolic::Knowledge::Lost)
      Sized.add(Court.Terms.term(Symbol) >= 0);
  const symbolic::Question How{threshold(Court, Ranges, Value, Limit),
                               /*AssignEstimates=*/true};
  const symbolic::Answer Reply = Sized.decide(Value <= Limit, How);
  using Result = symbolic::Answer::Verdict;
  if (Reply.Result == Result::Fails)
    return {Verdict::Fails, wording(Court, Reply.Counterexample, Value)};
  if (Reply.Result != Result::Holds && Court.Strict)
    return {Verdict::Fails, "a value of " + symbolic::toString(Limit + 1)};
  return {Reply.Result == Result::Blind ? Verdict::Blind : Verdict::Safe};
}

} // namespace cuda_tidy::rules
