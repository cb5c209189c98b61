#include "rules/blas/CallModel.h"

#include "domain/Thresholds.h"
#include "rules/blas/Wrappers.h"

using namespace llvm;

namespace cuda_tidy::rules {

using Op = kb::Formula::Op;

const domain::Pointer *MatrixOperand::address() const {
  const domain::Pointer *Only = nullptr;
  unsigned Count = 0;
  forEachAlternative(Data->Holds, Used->Owner->truth(true),
                     [&](const domain::Value *One, Condition) {
                       const auto *Address = dyn_cast<domain::Pointer>(One);
                       if (!Address || Address->Target) {
                         Only = Address;
                         ++Count;
                       }
                     });
  return Count == 1 ? Only : nullptr;
}

CallModel::CallModel(RuleContext &Ctx, const FunctionTrace &In,
                     const BlasCall &Call, Replacements Changed)
    : Ctx(Ctx), In(In), Call(Call), Assumed(Ctx.factsAt(In, Call.Path)),
      Changed(std::move(Changed)) {
  for (const kb::Formula &Size : Call.Contract->Sizes)
    if (const Term Value = evaluate(Size))
      Sizes.push_back(Value);
  if (Call.Contract->Batch)
    Batch = evaluate(*Call.Contract->Batch);
  if (!Batch)
    Batch = In.terms().number(1);
  RowMajor = holds(Call.Contract->RowMajorWhen, false);
  for (const kb::Operand &Each : Call.Contract->Operands)
    addOperand(Each);
  for (Term Size :
       llvm::concat<const Term>(std::as_const(Sizes), ArrayRef(Batch)))
    if (Size->Bounds.High >= 1)
      Assumed.add(Size >= 1);
  assumeUsualFlags();
  if (Ctx.Strict)
    assumeNoNegativeSizes();
}

/// StrictMode also judges values that are not sizes of the call. Without this,
/// its examples would give them negative values.
void CallModel::assumeNoNegativeSizes() {
  SmallVector<Term> Values(Sizes.begin(), Sizes.end());
  for (const MatrixOperand &Matrix : Operands) {
    const domain::Pointer *Address = Matrix.address();
    const Int *Bytes =
        Address && Address->Region ? Address->Region->Bytes : nullptr;
    Values.append({Matrix.LeadingDim, Matrix.Stride,
                   Address ? Address->Offset : Term(),
                   Bytes ? Bytes->Number : Term()});
  }
  for (const Term Value : Values)
    for (const Atom *Symbol :
         Value ? ArrayRef(Value->Mentions) : ArrayRef<const Atom *>())
      if (Symbol->Source == Provenance::Input &&
          Assumed.rangeOf(Symbol->Alone).High > 0)
        Assumed.add(Symbol->Alone >= 0);
}

CallModel CallModel::with(const Replacements &More) const {
  Replacements All = More;
  All.insert(Changed.begin(), Changed.end());
  return {Ctx, In, Call, std::move(All)};
}

static bool comparesWithPlain(const kb::Formula &Written, StringRef Name) {
  if (Written.Operator == Op::Equal)
    return Written.Operands[0].Name == Name &&
           Written.Operands[1].Number == 'N';
  return llvm::any_of(Written.Operands, [&](const kb::Formula &Each) {
    return comparesWithPlain(Each, Name);
  });
}

bool CallModel::isTranspositionFlag(StringRef Name) const {
  return llvm::any_of(Call.Contract->Operands,
                      [&](const kb::Operand &Each) {
                        return Each.TransposedBy == Name ||
                               comparesWithPlain(Each.Columns, Name);
                      }) ||
         llvm::any_of(Call.Contract->Requirements,
                      [&](const kb::Requirement &Each) {
                        return comparesWithPlain(Each.Condition, Name);
                      });
}

/// Assumes that a free flag is "N" or "T", in one case of letters. Code is
/// blamed for mishandling a conjugate only if a caller is seen to pass one.
void CallModel::assumeUsualFlags() {
  Condition Upper = In.terms().truth(true), Lower = Upper;
  for (const auto &Entry : Call.Arguments) {
    const Term Flag = argument(Entry.first());

    if (!Flag || !Flag.atom() || !Flag.atom()->isSymbol() ||
        !isTranspositionFlag(Entry.first()))
      continue;
    if (!Entry.second.Type->isChar()) {
      // CBLAS numbers its flags from 111.
      const Integer Plain = std::max<Integer>(Flag->Bounds.Low, 0);
      Assumed.add(Flag >= Plain && Flag <= Plain + 1);
      continue;
    }
    Upper = Upper && (equals(Flag, 'N') || equals(Flag, 'T'));
    Lower = Lower && (equals(Flag, 'n') || equals(Flag, 't'));
  }
  for (Condition Each : {Upper, Lower})
    if (!llvm::is_contained(Spellings, Each) &&
        (Each.isTrue() || !Assumed.prove(!Each)))
      Spellings.push_back(Each);
}

Term CallModel::argument(StringRef Name) const {
  if (const auto Found = Changed.find(Name); Found != Changed.end())
    return Found->second;
  const domain::Value *Given = Call.Arguments.lookup(Name).Holds;
  if (const auto *Number = dyn_cast_or_null<Int>(Given))
    return Number->Number;
  return {};
}

/// An operand's name stands for a number that only operands at the same address
/// share.
static Term identityOf(const CallModel &Model, StringRef Name) {
  const auto &Operands = Model.Call.Contract->Operands;
  const auto AddressOf = [&](StringRef Operand) {
    return dyn_cast_or_null<domain::Pointer>(
        Model.Call.Arguments.lookup(Operand).Holds);
  };
  const domain::Pointer *Own = AddressOf(Name);
  for (const auto [Index, Each] : enumerate(Operands))
    if (const domain::Pointer *Other = AddressOf(Each.Name);
        Each.Name == Name ||
        (Own && Other && Own->Target && Own->Target == Other->Target &&
         Own->Route == Other->Route && Own->Offset == Other->Offset))
      return Model.In.terms().number(Index);
  return {};
}

const Int *CallModel::integerOf(const kb::Formula &Written) const {
  return dyn_cast_or_null<Int>(Call.Arguments.lookup(Written.Name).Holds);
}

Term CallModel::evaluate(const kb::Formula &Written) const {
  if (Written.Operator == Op::Number)
    return In.terms().number(Written.Number);
  if (Written.isName()) {
    const Term Number = argument(Written.Name);
    return Number || !Call.Arguments.contains(Written.Name)
               ? Number
               : identityOf(*this, Written.Name);
  }
  SmallVector<Term, 3> Values;
  for (const kb::Formula &Each : Written.Operands)
    if (!Values.emplace_back(evaluate(Each)))
      return {};
  const auto Holds = [&](size_t At) { return !equals(Values[At], 0); };
  const Term Left = Values.front(), Right = Values.back();
  switch (Written.Operator) {
  case Op::Add:
    return Left + Right;
  case Op::Subtract:
    return Left - Right;
  case Op::Multiply:
    return Left * Right;
  case Op::Divide:
    return Left / Right;
  case Op::Min:
    return minimum(Left, Right);
  case Op::Max:
    return maximum(Left, Right);
  case Op::Equal:
    return asTerm(equals(Left, Right));
  case Op::AtMost:
    return asTerm(Left <= Right);
  case Op::Not:
    return asTerm(!Holds(0));
  case Op::And:
    return asTerm(Holds(0) && Holds(1));
  case Op::Or:
    return asTerm(Holds(0) || Holds(1));
  default:
    return select(Holds(0), Values[1], Values[2]);
  }
}

Condition CallModel::holds(const std::optional<kb::Formula> &Written,
                           bool IfAbsent) const {
  const Term Value = Written ? evaluate(*Written) : Term();
  if (!Value)
    return In.terms().truth(IfAbsent);
  const Condition Test = !equals(Value, 0);
  const std::optional<bool> Decided = Call.Path.decides(Test);
  return Decided ? In.terms().truth(*Decided) : Test;
}

Term CallModel::elementBytes(const kb::Operand &Contract,
                             const ir::Type &Element) const {
  if (const Term Given =
          Contract.ElementBytes ? evaluate(*Contract.ElementBytes) : Term())
    return Given;
  if (const Term Code =
          Contract.DataType ? evaluate(*Contract.DataType) : Term()) {
    const auto &Table = Ctx.Traces.Libraries.Contracts.DataTypeBytes;
    const auto Found = Table.find(Code.constant().value_or(-1));
    if (Found != Table.end())
      return In.terms().number(Found->second);
    // A wrapper may keep the type in a member, and take a "void *".
    for (const Spelled &Link : argumentChain(Call, Contract.Name))
      if (const int64_t Bytes =
              Link.Text->ignoreImplicit().Type->pointee().Bytes;
          Bytes > 1 && !Code.constant())
        return In.terms().number(Bytes);
    return {};
  }
  return Element.Bytes ? In.terms().number(Element.Bytes) : Term();
}

SmallVector<const Atom *> workspaceSizesIn(const FunctionTrace &In,
                                           Term Value) {
  SmallVector<const Atom *> Found;
  if (Value)
    copy_if(Value->Mentions, std::back_inserter(Found), [&](const Atom *Each) {
      return In.about(Each).Is == Role::Workspace;
    });
  return Found;
}

bool isOwnWorkspaceSize(const CallModel &Model, const kb::Operand &Contract,
                        const Atom *Answer) {
  return ir::calleeName(*Model.In.about(Answer).Read) ==
         Model.Call.Callee->Name.str() + Contract.SizedBy;
}

/// For a routine that is not told the size of its workspace: the answer to its
/// own query, if the buffer was sized by that.
static Term impliedWorkspace(const CallModel &Model,
                             const kb::Operand &Contract,
                             const domain::Value *Data) {
  const auto *Address = dyn_cast<domain::Pointer>(Data);
  if (Address && Address->Region && Address->Region->Bytes)
    for (const Atom *Each :
         workspaceSizesIn(Model.In, Address->Region->Bytes->Number))
      if (isOwnWorkspaceSize(Model, Contract, Each))
        return Each->Alone;
  return Model.In.terms().number(0);
}

void CallModel::addOperand(const kb::Operand &Contract) {
  const auto Data = Call.Arguments.find(Contract.Name);
  const Term LeadingDim = evaluate(Contract.LeadingDim);
  const Term Rows = evaluate(Contract.Rows);
  Term Columns = evaluate(Contract.Columns);
  if (Data == Call.Arguments.end())
    return;
  if (!Columns && !Contract.SizedBy.empty())
    Columns = impliedWorkspace(*this, Contract, Data->second.Holds);
  if (!LeadingDim || !Rows || !Columns) {
    HasUnknownOperand = true;
    return;
  }
  const ir::Type &Element = Data->second.Type->pointee();
  const Condition Flag = holds(Contract.Transposed, false);
  const Condition Transposed =
      Contract.IsVector ? Flag : select(RowMajor, !Flag, Flag);
  const Condition Validated = holds(Contract.When, true);
  Operands.push_back({&Contract, LeadingDim, select(Transposed, Columns, Rows),
                      select(Transposed, Rows, Columns),
                      Contract.Stride ? evaluate(*Contract.Stride) : Term(),
                      elementBytes(Contract, Element), Transposed, Validated,
                      Validated && holds(Contract.UsedWhen, true),
                      &Data->second, Element.isPointer()});
  MatrixOperand &New = Operands.back();
  New.Shape = Ctx.Learnt.shapeOf(*this, New);
  if (New.Shape.Pitch && New.Shape.Width && !New.Shape.PitchInBytes)
    Assumed.add(New.Shape.Pitch->Number >= New.Shape.Width->Number);
}

bool CallModel::prove(Condition Claim, Condition Given) const {
  return Assumed.prove(implies(Given, Claim));
}

/// The search changes the latest symbols first, and runs out of steps before it
/// comes to the factors of an older product. This starts those larger.
static symbolic::Preferences againstClaim(Condition Claim) {
  symbolic::Preferences Larger;
  if (Claim->Shape != symbolic::Predicate::Kind::NonNegative)
    return Larger;
  for (const bool Helps : {false, true})
    for (const symbolic::Monomial &Part : Claim->Value->Sum)
      if ((Part.Coefficient > 0) == Helps)
        for (const Atom *Factor : Part.Factors)
          for (const Atom *Symbol : Factor->Alone->Mentions)
            if (Symbol->Bounds.High > threshold::FlagRange)
              Larger[Symbol] = Helps ? 1 : 2;
  return Larger;
}

std::optional<Valuation> CallModel::refute(Condition Claim,
                                           Condition Given) const {
  using Verdict = symbolic::Answer::Verdict;
  std::optional<Valuation> Found;
  for (Condition Spelling : llvm::reverse(Spellings)) {
    const Facts Known = Assumed.with(Spelling);
    symbolic::Question How{.Free = In.Measures};
    symbolic::Answer Reply = Known.decide(implies(Given, Claim), How);
    if (Reply.Result != Verdict::Holds && Reply.Result != Verdict::Fails) {
      How.Preferred = againstClaim(Claim);
      if (!How.Preferred.empty())
        Reply = Known.decide(implies(Given, Claim), How);
    }
    if (Reply.Result != Verdict::Fails)
      return std::nullopt;
    Found = std::move(Reply.Counterexample);
  }
  const bool MaybeChecked =
      llvm::any_of(Claim->Mentions, [&](const Atom *Symbol) {
        return checkerOf(In, Call.Path, Symbol);
      });
  return MaybeChecked && !prove(!Claim, Given) ? std::nullopt : Found;
}

std::optional<Valuation> CallModel::refuteAtMost(Term Less, Term More,
                                                 Condition Given) const {
  std::optional<Valuation> Values = refute(Less <= More, Given);
  if (!Values)
    return std::nullopt;
  SmallVector<const Atom *> Symbols(Less->Mentions.begin(),
                                    Less->Mentions.end());
  llvm::append_range(Symbols, More->Mentions);
  return Assumed.with(Given).completed(std::move(*Values), Symbols);
}

bool CallModel::isTied(Term Value) const {
  return llvm::all_of(Value->Mentions, [&](const Atom *Symbol) {
    const auto Mentions = [&](Term Size) {
      return llvm::is_contained(Size->Mentions, Symbol);
    };
    return Symbol->Bounds.High - Symbol->Bounds.Low <= threshold::FlagRange ||
           In.about(Symbol).Is == Role::Counter || Mentions(Batch) ||
           llvm::any_of(Sizes, Mentions) ||
           llvm::any_of(Operands, [&](const MatrixOperand &Each) {
             return Mentions(Each.Columns);
           });
  });
}

bool CallModel::hasCounter(Term Value) const {
  return llvm::any_of(Value->Mentions, [&](const Atom *Symbol) {
    return In.about(Symbol).Is == Role::Counter;
  });
}

Witness CallModel::witness(const Valuation &Values,
                           ArrayRef<std::pair<std::string, Term>> Shown) const {
  SmallVector<const Atom *> Symbols;
  Witness OfTerms;
  for (const auto &[Name, Value] : Shown) {
    llvm::append_range(Symbols, Value->Mentions);
    const symbolic::Range Bounds = Values.of(Value);
    const NamedValue Pair{Name, Bounds.Low};
    if (!Name.empty() && Bounds.isPoint() && !llvm::is_contained(OfTerms, Pair))
      OfTerms.push_back(Pair);
  }
  Witness OfSymbols = witnessOf(In, Values, Symbols, Call.Scope);
  // What a getter's loop has gathered so far means nothing to its caller.
  const bool IsInternal = any_of(Symbols, [&](const Atom *Each) {
    const domain::SymbolInfo Info = In.about(Each);
    return Info.Is == Role::Gathered && Info.Variable &&
           Info.Variable->isLocal();
  });
  return OfSymbols.empty() || (IsInternal && !OfTerms.empty()) ? OfTerms
                                                               : OfSymbols;
}

} // namespace cuda_tidy::rules
