#include "rules/objects/Layouts.h"

#include "domain/Thresholds.h"
#include "rules/blas/Wrappers.h"

using namespace llvm;

namespace cuda_tidy::rules {

using domain::LayoutUse;
using domain::OwningObject;
using Field = OwningObject::Integer;

/// The one field that passes a test, if that is so of no other.
static const Field *onlyField(const OwningObject &Of,
                              function_ref<bool(const Field &)> Test) {
  const Field *Found = nullptr;
  for (const Field &Each : Of.Integers)
    if (!Each.Number.constant() && Test(Each) && std::exchange(Found, &Each))
      return nullptr;
  return Found;
}

static ArrayRef<StringRef> variantOf(const OwningObject &Of) {
  return Of.Data->Parent->ArgumentNames;
}

/// The outermost text that gives an operand's pointer.
static const ir::Node *textOf(const CallModel &Model,
                              const MatrixOperand &Matrix) {
  const auto Chain = argumentChain(Model.Call, Matrix.Contract->Name);
  return Chain.empty() ? nullptr : Chain.back().Text;
}

void Layouts::learnFromOperand(const CallModel &Model,
                               const MatrixOperand &Matrix,
                               const ir::Node &Written) {
  const OwningObject &Of = *Matrix.Data->KeptIn;
  Votes &Into = ByData[idOf(*Of.Data)];
  const auto Add = [&](std::vector<Vote> &To, Term Value) {
    const Field *Same =
        onlyField(Of, [&](const Field &Each) { return Each.Number == Value; });
    if (!Same)
      Same = onlyField(Of, [&](const Field &Each) {
        return Model.areEqual(Each.Number, Value, Matrix.Used);
      });
    if (Same)
      To.push_back(
          {idOf(Same->Field), &Written, /*IsUse=*/true, 0, variantOf(Of)});
  };
  if (Matrix.Contract->IsVector) {
    if (Matrix.LeadingDim.is(1) && !Matrix.Stride)
      Add(Into.Length, Matrix.Columns);
    return;
  }
  // A leading dimension that is a size of the call may be a width, or a slip.
  const bool IsOwnField = any_of(Of.Integers, [&](const Field &Each) {
    return Each.Number == Matrix.LeadingDim;
  });
  if (!IsOwnField || Model.isTied(Matrix.LeadingDim) ||
      Model.areEqual(Matrix.LeadingDim, Matrix.Rows, Matrix.Used) ||
      Model.areEqual(Matrix.LeadingDim, Matrix.Columns, Matrix.Used))
    return;
  Add(Into.Pitch, Matrix.LeadingDim);
  Add(Into.Width, Matrix.Rows);
  Add(Into.Height, Matrix.Columns);
}

void Layouts::learnFromCalls(RuleContext &Ctx) {
  std::set<std::pair<ir::Place, std::vector<StringRef>>> Voted;
  const auto HasObject = [](const auto &Given) { return Given.second.KeptIn; };
  // A function's own trace comes first, since callers may pass equal sizes.
  for (unsigned Depth = 0; Depth <= threshold::CallDepth; ++Depth)
    for (const FunctionTrace *In :
         Ctx.Traces.tracesAbout(analysis::Topic::Blas))
      for (const BlasCall &Call : In->BlasCalls) {
        if (Call.Where->Depth != Depth || none_of(Call.Arguments, HasObject))
          continue;
        const CallModel Model(Ctx, *In, Call);
        for (const MatrixOperand &Matrix : Model.Operands)
          if (const ir::Node *Written = textOf(Model, Matrix);
              Written && Matrix.Data->KeptIn && !Matrix.Indirect &&
              Voted.emplace(Written->place(), variantOf(*Matrix.Data->KeptIn))
                  .second)
            learnFromOperand(Model, Matrix, *Written);
      }
  for (const ir::Node &Each : Ctx.Traces.Code.Nodes)
    if (Each.In && Each.Named && Each.Named->isField())
      Users[idOf(*cast<ir::Variable>(Each.Named))].insert(Each.In);
}

/// As in "p[i * pitch + j]", where tests may show what i and j stay below.
void Layouts::learnFromStep(const FunctionTrace &In, const LayoutUse &Step) {
  const OwningObject &Of = *Step.Of;
  Votes &Into = ByData[idOf(*Of.Data)];
  symbolic::Algebra &Terms = *Step.Offset->Owner;
  const Facts Known(Step.Path.facts());
  const auto AddBound = [&](std::vector<Vote> &To, std::optional<Term> Index) {
    if (const Field *Bound = onlyField(Of, [&](const Field &Each) {
          return Index && !Index->constant() &&
                 Known.prove(*Index < Each.Number);
        }))
      To.push_back({idOf(Bound->Field), Step.At, false, 0, variantOf(Of)});
  };
  const Field *Pitch = nullptr;
  Term Lines = Terms.number(0);
  Integer Unit = 0;
  for (const symbolic::Monomial &Part : Step.Offset->Sum) {
    const auto IsField = [&](const Atom *Factor) {
      return any_of(Of.Integers, [&](const Field &Each) {
        return Each.Number == Factor->Alone;
      });
    };
    const size_t Fields = count_if(Part.Factors, IsField);
    if (Fields == 0 || Fields == Part.Factors.size())
      continue;
    const Field *Its = onlyField(Of, [&](const Field &Each) {
      return is_contained(Part.Factors, Each.Number.atom());
    });
    // Either of a tensor's two strides may be the one that BLAS is given.
    if (Pitch && Its && Pitch != Its &&
        Pitch->Field.Variable == Its->Field.Variable)
      return Into.Strides.push_back({idOf(*Its->Field.Variable), Step.At});
    Into.IsNoMatrix |= Fields > 1 || (Pitch && Its && Pitch != Its);
    if (!Its || Into.IsNoMatrix)
      return;
    Term Product = Terms.number(Part.Coefficient);
    for (const Atom *Factor : Part.Factors)
      Product = Product * Factor->Alone;
    Pitch = Its;
    Lines = Lines + Product;
    Unit = Unit ? std::min(Unit, Part.Coefficient) : Part.Coefficient;
  }
  if (!Pitch) {
    if (Step.Offset->Sum.size() == 1)
      AddBound(Into.Length,
               divideExactly(Step.Offset,
                             Terms.number(Step.Offset->Sum[0].Coefficient)));
    return;
  }
  if (Unit < 1 || Unit > threshold::ElementBytes)
    return;
  for (const Condition Fact : Known.all())
    Into.HasEitherOrder |= all_of(Fact->Mentions, [&](const Atom *Symbol) {
      return In.about(Symbol).From &&
             Symbol->Bounds.High - Symbol->Bounds.Low <= threshold::FlagRange;
    });
  const bool IsPattern = Step.Where->Function->IsPattern;
  // In a template with open arguments, an element has no size.
  Into.Pitch.push_back({idOf(Pitch->Field), Step.At, false,
                        IsPattern ? 0 : static_cast<int64_t>(Unit)});
  AddBound(Into.Height, divideExactly(Lines, Pitch->Number * Unit));
  AddBound(Into.Width, divideExactly(Step.Offset - Lines, Terms.number(Unit)));
}

/// The constant by which Whole is a multiple of Part, or 0.
static Integer multipleOf(Term Whole, Term Part) {
  if (Whole->Sum.empty() || Part->Sum.empty())
    return 0;
  const Integer Times =
      Whole->Sum.back().Coefficient / Part->Sum.back().Coefficient;
  return Times > 0 && Whole == Part * Times ? Times : 0;
}

/// As in "rows * step" elements, where step is made from a third field.
void Layouts::learnFromAllocation(const LayoutUse &Left) {
  const OwningObject &Of = *Left.Of;
  Votes &Into = ByData[idOf(*Of.Data)];
  const domain::Buffer &Region = *Left.Allocated;
  const Term Bytes = Region.Bytes->Number;
  const auto Add = [&](std::vector<Vote> &To, const Field *Which,
                       Integer Unit = 0) {
    if (Which)
      To.push_back({idOf(Which->Field), Left.At, false,
                    static_cast<int64_t>(Unit), variantOf(Of)});
  };
  const auto Dividing = [&](Term Whole) {
    return onlyField(
        Of, [&](const Field &Each) { return multipleOf(Whole, Each.Number); });
  };
  if (const Int *Padded = Region.Pitch) {
    const Field *Pitch = onlyField(Of, [&](const Field &Each) {
      return is_contained(Each.Number->Mentions, Padded->Number.atom());
    });
    if (!Pitch)
      return;
    Into.IsAllocatedPadded = true;
    Add(Into.Pitch, Pitch, Pitch->Number == Padded->Number);
    Add(Into.Width, Dividing(Region.Width->Number));
    Add(Into.Height, onlyField(Of, [&](const Field &Each) {
          return Each.Number * Padded->Number == Bytes;
        }));
    return;
  }
  if (Of.Integers.size() == 1)
    Add(Into.Length, Dividing(Bytes));
  for (const Field &Pitch : Of.Integers)
    for (const Field &Height : Of.Integers) {
      const Integer Unit = multipleOf(Bytes, Pitch.Number * Height.Number);
      const Field *Width = onlyField(Of, [&](const Field &Each) {
        return Each.Number.atom() && Each.Number.atom()->isSymbol() &&
               is_contained(Pitch.Number->Mentions, Each.Number.atom()) &&
               Each.Number != Pitch.Number && Each.Number != Height.Number;
      });
      if (!Unit || !Width || Height.Number.constant() ||
          shareSymbol(Pitch.Number->Mentions, Height.Number->Mentions))
        continue;
      Into.IsAllocatedPadded = true;
      Add(Into.Pitch, &Pitch, Unit);
      Add(Into.Width, Width);
      Add(Into.Height, &Height);
    }
}

void Layouts::learnFromClass(RuleContext &Ctx, const ir::Variable &Data) {
  const project::Program &Program = Ctx.Traces.Program;
  for (const ir::Function *Each : Data.Parent->Constructors)
    if (!Each->Body)
      Program.ask(project::Need::Body, *Each);
  SmallSetVector<const ir::Function *, 4> Near = Users[idOf(Data)];
  for (const ir::Function *Each : Users[idOf(Data)])
    if (Each->Type->isPointer() || Each->Parent == Data.Parent)
      Near.insert(Program.callersOf(*Each).begin(),
                  Program.callersOf(*Each).end());
  SmallVector<std::pair<size_t, const ir::Function *>> BySize;
  for (const ir::Function *Each : Near)
    if (const size_t Size = countNodes(Each->Body);
        Program.isRoot(*Each) && Size <= threshold::NodesOfWitness)
      // The class's own methods come first.
      BySize.emplace_back(Size + (Each->This ? 0 : threshold::NodesOfWitness),
                          Each);
  stable_sort(BySize, less_first());

  std::set<std::pair<ir::Place, std::vector<StringRef>>> Visited;
  for (const ir::Function *Each : make_second_range(BySize)) {
    if (Visited.size() == threshold::LayoutWitnesses)
      break;
    if (!Visited
             .emplace(Each->At, Each->Parent ? Each->Parent->ArgumentNames
                                             : std::vector<StringRef>())
             .second)
      continue;
    const auto Trace = Ctx.Traces.run(*Each, {.RecordsLayouts = true});
    for (const LayoutUse &Use : Trace->LayoutUses)
      if (idOf(*Use.Of->Data) == idOf(Data) && Use.Allocated)
        learnFromAllocation(Use);
      else if (idOf(*Use.Of->Data) == idOf(Data))
        learnFromStep(*Trace, Use);
  }
  if (Votes &All = ByData[idOf(Data)]; All.IsAllocatedPadded)
    for (Vote &Each : All.Pitch)
      Each.IsUse |= Each.Evidence->In && Each.Evidence->In->IsKernel;
}

/// The class's own code has to agree. Where it says nothing, two in three of
/// the other BLAS calls do. If there is only one, and this call says otherwise,
/// either may be the mistake.
const Layouts::Vote *Layouts::winner(ArrayRef<Vote> All, Exclusion IsJudged) {
  const bool HasOwn = any_of(
      All, [&](const Vote &Each) { return !Each.IsUse && !IsJudged(Each); });
  std::map<FieldId, std::pair<size_t, const Vote *>> Tally;
  size_t Total = 0;
  for (const Vote *Each : make_pointer_range(All))
    if (!IsJudged(*Each) && !(HasOwn && Each->IsUse)) {
      ++Tally.try_emplace(Each->Field, 0, Each).first->second.first;
      ++Total;
    }
  if (!HasOwn && Total == 1 && any_of(All, [&](const Vote &Each) {
        return !Tally.contains(Each.Field);
      }))
    return nullptr;
  for (const auto &[Count, First] : make_second_range(Tally))
    if (HasOwn ? Count == Total : Count * 3 > Total * 2)
      return First;
  return nullptr;
}

ObjectShape Layouts::shapeOf(const CallModel &Model,
                             const MatrixOperand &Matrix) {
  if (!Matrix.Data->KeptIn || Matrix.Indirect)
    return {};
  const ir::Node *Own = textOf(Model, Matrix);
  const OwningObject &Of = *Matrix.Data->KeptIn;
  const ObjectShape Shape = shapeOf(
      Model.Ctx, Of,
      Matrix.ElementBytes ? Matrix.ElementBytes.constant().value_or(0) : 0,
      [&](const Vote &Each) {
        return Each.IsUse && Own && Each.Evidence->place() == Own->place();
      });
  const std::vector<Vote> &Strides = ByData[idOf(*Of.Data)].Strides;
  return Strides.empty() || Now != Phase::Ready
             ? Shape
             : shapeOfStrided(Model, Matrix, Strides[0]);
}

/// Where one of two strides is known to be 1, the other is the pitch. The only
/// other array of two has the sizes, in the same order.
ObjectShape Layouts::shapeOfStrided(const CallModel &Model,
                                    const MatrixOperand &Matrix,
                                    const Vote &Strides) {
  const OwningObject &Of = *Matrix.Data->KeptIn;
  const auto IsStride = [&](const Field &Each) {
    return idOf(*Each.Field.Variable) == Strides.Field;
  };
  const Field *Pitch = onlyField(Of, [&](const Field &Each) {
    return IsStride(Each) && !Model.prove(equals(Each.Number, 1), Matrix.Used);
  });
  if (!Pitch)
    return {};
  const auto SizeAt =
      [&](unsigned Element) -> std::optional<ObjectShape::Side> {
    const Field *Size = onlyField(Of, [&](const Field &Each) {
      return !IsStride(Each) && Each.Field.Element == Element;
    });
    return Size ? std::optional(ObjectShape::Side{*Size, Strides.Evidence})
                : std::nullopt;
  };
  return {.Pitch = ObjectShape::Side{*Pitch, Strides.Evidence},
          .Width = SizeAt(1 - *Pitch->Field.Element),
          .Height = SizeAt(*Pitch->Field.Element)};
}

ObjectShape Layouts::shapeOf(RuleContext &Ctx, const domain::FlatUse &Use) {
  return shapeOf(Ctx, *Use.Of, Use.ElementBytes, [&](const Vote &Each) {
    const ir::Function *Voter = Each.Evidence->In;
    return Use.Kernel && Voter && Voter->At == Use.Kernel->At;
  });
}

ObjectShape Layouts::shapeOf(RuleContext &Ctx, const OwningObject &Of,
                             Integer ElementBytes, Exclusion IsJudged) {
  if (Now == Phase::Learning)
    return {};
  if (Now == Phase::Unstarted) {
    Now = Phase::Learning;
    learnFromCalls(Ctx);
    Now = Phase::Ready;
  }
  Votes &All = ByData[idOf(*Of.Data)];
  if (!std::exchange(All.IsSurveyed, true))
    learnFromClass(Ctx, *Of.Data);
  if (All.IsNoMatrix)
    return {};

  const auto Side = [&](const Vote *Won) -> std::optional<ObjectShape::Side> {
    for (const Field &Each : Of.Integers)
      if (Won && idOf(Each.Field) == Won->Field)
        return ObjectShape::Side{Each, Won->Evidence};
    return std::nullopt;
  };
  if (All.Pitch.empty())
    return {.Length = Side(winner(All.Length, IsJudged))};
  const Vote *Pitch = winner(All.Pitch, IsJudged);
  // Votes come from any instantiation, so a unit only tells bytes from
  // elements.
  const bool InBytes = Pitch && Pitch->Unit == 1 && ElementBytes > 1;
  const int64_t Declared = Of.Data->Type->pointee().Bytes;
  if (!Pitch || (Declared > 1 && ElementBytes && Declared != ElementBytes))
    return {};
  if (All.HasEitherOrder)
    return {.Pitch = Side(Pitch), .PitchInBytes = InBytes};
  const auto Extent = [&](std::vector<Vote> Cast) {
    erase_if(Cast, [&](const Vote &Each) {
      return !Each.Variant.empty() && Each.Variant != variantOf(Of);
    });
    return Side(winner(Cast, IsJudged));
  };
  return {.Pitch = Side(Pitch),
          .Width = Extent(All.Width),
          .Height = Extent(All.Height),
          .PitchInBytes = InBytes,
          .IsAllocatedPadded = All.IsAllocatedPadded};
}

} // namespace cuda_tidy::rules
