#include "kb/Contracts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::kb {

Error NameSet::add(StringRef Pattern) {
  constexpr size_t MaxAlternatives = 1024;
  auto Text = std::make_shared<std::string>(Pattern);
  Expected<GlobPattern> Glob = GlobPattern::create(*Text, MaxAlternatives);
  if (!Glob)
    return Glob.takeError();
  Patterns.emplace_back(std::move(Text), std::move(*Glob));
  return Error::success();
}

bool NameSet::contains(StringRef Name) const {
  return any_of(Patterns, [&](const auto &Pattern) {
    return Pattern.second.match(Name);
  });
}

StringRef TensorType::spelling(StringRef Purpose) const {
  const auto Found = Spellings.find(Purpose);
  return Found == Spellings.end() ? StringRef() : Found->second;
}

template <typename Contract>
static const Contract *findLatest(const std::vector<Contract> &All,
                                  StringRef Name) {
  for (const Contract &Candidate : reverse(All))
    if (Candidate.Names.contains(Name))
      return &Candidate;
  return nullptr;
}

std::vector<const Routine *> Contracts::routines(StringRef Name) const {
  std::vector<const Routine *> Found;
  for (const Routine &Candidate : reverse(Routines))
    if (Candidate.Names.contains(Name))
      Found.push_back(&Candidate);
  return Found;
}

const Function *Contracts::function(StringRef Name) const {
  return findLatest(Functions, Name);
}

const TensorType *Contracts::tensorType(StringRef Name) const {
  return findLatest(TensorTypes, Name);
}

const TensorType *Contracts::tensorType(StringRef Name,
                                        ArrayRef<StringRef> Arguments) const {
  for (const TensorType &Each : reverse(TensorTypes))
    if (Each.Names.contains(Name) &&
        (!Each.TemplateArgument || any_of(Arguments, [&](StringRef Given) {
          return Each.TemplateArgument->contains(Given);
        })))
      return &Each;
  return nullptr;
}

void Contracts::noteGaps(size_t First, size_t NewTypes) {
  using enum Effect;
  // A function that is no tensor's member may be about any of them.
  bool OfAny = false;
  std::vector<StringRef> Classes;
  const auto Note = [&](const Function &Each, bool IsNew) {
    if (is_contained({Stride, IsDense, IsGapless, HasDenseRows, RequireDense,
                      DenseCopy, Transpose, Permute, Slice, Select, Split,
                      Restride, MoveDims, Subscript, Unfold, Diagonal},
                     Each.Does))
      for (const StringRef Name : Each.Names.patterns()) {
        Classes.push_back(Name.rsplit("::").first);
        OfAny |= IsNew && !tensorType(Classes.back());
      }
  };
  for (const auto [Index, Each] : enumerate(Functions))
    if (NewTypes > 0 || Index >= First)
      Note(Each, Index >= First);
  for (TensorType &New : MutableArrayRef(TensorTypes).take_back(NewTypes))
    New.AlwaysDense = !New.ByteStrides && !New.UnitInnerStride &&
                      !New.Spellings.contains("is_dense") &&
                      !New.Spellings.contains("stride");
  for (TensorType &Each : TensorTypes)
    Each.AlwaysDense =
        Each.IsStatedDense ||
        (Each.AlwaysDense && !OfAny && none_of(Classes, [&](StringRef Name) {
           return Each.Names.contains(Name);
         }));
}

std::optional<unsigned>
Contracts::findParameter(StringRef Name, ArrayRef<StringRef> Parameters) const {
  SmallVector<StringRef> Spellings{Name};
  if (const auto Others = ParameterSpellings.find(Name);
      Others != ParameterSpellings.end())
    append_range(Spellings, Others->second);
  if (const StringRef *Exact = find(Parameters, Name);
      Exact != Parameters.end())
    return Exact - Parameters.begin();
  for (StringRef Spelling : Spellings)
    for (auto [Position, Parameter] : enumerate(Parameters))
      if (Parameter.ltrim('_').equals_insensitive(Spelling))
        return Position;
  return std::nullopt;
}

void Routine::forEachName(function_ref<void(StringRef)> Visit) const {
  const auto VisitAll =
      makeVisitor([&](const Formula &Part) { Part.forEachName(Visit); },
                  [&](const std::optional<Formula> &Part) {
                    if (Part)
                      Part->forEachName(Visit);
                  });
  for (const Formula &Size : Sizes)
    VisitAll(Size);
  VisitAll(Batch);
  VisitAll(RowMajorWhen);
  if (!Groups.empty())
    Visit(Groups);
  for (const Operand &Each : Operands) {
    Visit(Each.Name);
    for (const Formula *Part : {&Each.LeadingDim, &Each.Rows, &Each.Columns})
      VisitAll(*Part);
    for (const std::optional<Formula> *Part :
         {&Each.Transposed, &Each.When, &Each.UsedWhen, &Each.Stride,
          &Each.DataType, &Each.ElementBytes})
      VisitAll(*Part);
  }
  for (const Requirement &Each : Requirements)
    VisitAll(Each.Condition);
  if (RowMajor) {
    for (const auto &[First, Second] : RowMajor->Swapped)
      for_each(std::array{First, Second}, Visit);
    for_each(RowMajor->Flipped, Visit);
  }
}

std::optional<std::string>
Contracts::missingParameter(const Routine &Contract,
                            ArrayRef<StringRef> Parameters) const {
  std::optional<std::string> Missing;
  const auto Need = [&](StringRef Name) {
    Name = Name.split('.').first;
    if (!Missing && !is_contained(Contract.Optional, Name) &&
        !findParameter(Name, Parameters))
      Missing = Name;
  };
  Contract.forEachName(Need);
  return Missing;
}

bool Contracts::isLibraryHeader(StringRef Searched, StringRef Written) const {
  if (any_of(GeneratedHeaders,
             [&](StringRef End) { return Written.ends_with(End); }))
    return true;
  return any_of(LibraryHeaders, [&](const std::string &Folder) {
    const auto Marks = Landmarks.find(Folder);
    return Written.starts_with(Folder) &&
           (Marks == Landmarks.end() ||
            any_of(Marks->second, [&](StringRef Mark) {
              return sys::fs::exists(Searched + "/" + Folder + Mark);
            }));
  });
}

} // namespace cuda_tidy::kb
