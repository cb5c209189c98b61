#include "project/Excerpt.h"

#include "disk/Serialization.h"
#include "ir/Fields.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace cuda_tidy::project {

std::string questionKey(const ir::Module &Code, const ir::Declaration &Named) {
  return Named.isField() ? Code.keyOf(*Named.Parent) + "." + Named.Name.str()
                         : Code.keyOf(Named);
}

StoredModule::StoredModule(std::unique_ptr<ir::Module> Read)
    : Code(std::move(Read)) {
  for (const ir::Function &Each : Code->Functions)
    if (Each.IsExternal)
      ByKey.try_emplace(Code->keyOf(Each), &Each);
  for (const ir::Variable &Each : Code->Variables)
    if (Each.Is == ir::Declaration::Kind::Global) {
      if (Each.IsExternal)
        ByKey.try_emplace(Code->keyOf(Each), &Each);
      index(Each.Initialiser, Each);
    } else if (Each.isField() && !Each.IsLibrary &&
               Each.Visibility != ir::Access::Private) {
      ByKey.try_emplace(questionKey(*Code, Each), &Each);
    }
  for (const ir::Function *Root : Code->Roots)
    index(Root->Body, *Root);
}

void StoredModule::index(const ir::Node *Part, const ir::Declaration &Around) {
  forEachNode(Part, [&](const ir::Node &Use) {
    if (!Use.Named || Use.Named->IsLibrary || Use.Named == &Around ||
        (!isa<ir::Function>(Use.Named) && !Use.Named->isStatic() &&
         (!Use.is(ir::Opcode::Member) || Use.has(ir::IsOnlyRead))) ||
        Use.has(ir::IsGuess) ||
        (Use.is(ir::Opcode::Name) && Use.has(ir::IsOnlyRead) &&
         Use.Type->isInteger()))
      return;
    if (auto &Of = Users[Use.Named]; Of.empty() || Of.back() != &Around)
      Of.push_back(&Around);
  });
}

static bool overrides(const ir::Function &Body, const ir::Declaration &Base) {
  return &Body == &Base ||
         any_of(Body.Overrides, [&](const ir::Function *Each) {
           return overrides(*Each, Base);
         });
}

/// Their own callers too, since no question can name a static one.
std::vector<const ir::Declaration *>
StoredModule::callersOf(const ir::Declaration &Callee) const {
  SetVector<const ir::Declaration *> All;
  All.insert(&Callee);
  for (size_t Next = 0; Next < All.size(); ++Next)
    for (const ir::Declaration *Each : Users.lookup(All[Next]))
      All.insert(Each);
  return All.getArrayRef().drop_front().vec();
}

std::vector<const ir::Declaration *>
StoredModule::answer(const Question &Asked) const {
  const ir::Declaration *Named = find(Asked.Key);
  std::vector<const ir::Declaration *> Found;
  if (!Named)
    return Found;
  switch (Asked.For) {
  case Need::Body:
    if (cast<ir::Function>(Named)->Body)
      Found.push_back(Named);
    break;
  case Need::Overriders:
    for (const ir::Function *Root : Code->Roots)
      if (overrides(*Root, *Named))
        Found.push_back(Root);
    break;
  case Need::Writers:
    Found.push_back(Named);
    append_range(Found, Users.lookup(Named));
    break;
  case Need::Stores:
    append_range(Found, Users.lookup(Named));
    break;
  case Need::Callers:
    Found = callersOf(*Named);
    if (cast<ir::Function>(Named)->HasUnseenCalls)
      Found.push_back(Named);
  }
  return Found;
}

void Excerpt::add(std::shared_ptr<const StoredModule> From,
                  const Question &Asked) {
  const ir::Declaration *Named = From->find(Asked.Key);
  const bool Defines =
      Named && !Named->IsCopied &&
      (isa<ir::Function>(Named) ? cast<ir::Function>(Named)->Body != nullptr
                                : cast<ir::Variable>(Named)->IsDefinedHere);
  std::vector<const ir::Declaration *> Answers = From->answer(Asked);
  Parts.push_back({std::move(From), std::move(Answers), Defines});
}

namespace {

/// Writes all that some declarations lead to. A part is numbered when it is
/// first met, so the rest of its module makes no difference.
class Transcript {
public:
  explicit Transcript(std::string &Bytes) : Bytes(Bytes) {}

  void writeAll(const ir::Module &Code,
                ArrayRef<const ir::Declaration *> Declarations) {
    write(Declarations);
    for (; !Waiting.empty(); Waiting.pop_front())
      std::visit([&](const auto *Part) { writePart(Code, *Part); },
                 Waiting.front());
  }

private:
  template <typename T> void writePart(const ir::Module &Code, const T &Part) {
    std::apply([&](const auto &...Field) { (write(Field), ...); },
               T::fields(Part));
    if constexpr (std::is_same_v<T, ir::Node>) {
      write(Part.spelling());
      write(Part.extent().InLibraryMacro);
    } else if constexpr (std::is_same_v<T, ir::Class>) {
      write(Code.keyOf(Part));
    } else if constexpr (!std::is_same_v<T, ir::Type>) {
      // The key of what is not external holds its place.
      if (Part.IsExternal)
        write(Code.keyOf(Part));
    }
  }

  template <typename T> void write(const T &Value) {
    if constexpr (std::is_same_v<T, const ir::Declaration *>) {
      write(dyn_cast_or_null<ir::Variable>(Value));
      write(dyn_cast_or_null<ir::Function>(Value));
    } else if constexpr (std::is_pointer_v<T>) {
      const auto [Slot, IsNew] = Numbers.try_emplace(Value, Numbers.size());
      if (IsNew && Value)
        Waiting.emplace_back(Value);
      write(Value ? Slot->second : ~0U);
    } else if constexpr (std::is_scalar_v<T>) {
      detail::append(Bytes, Value);
    } else if constexpr (std::is_same_v<T, ir::Place>) {
      write(static_cast<bool>(Value));
    } else if constexpr (ir::HasFields<T>) {
      std::apply([&](const auto &...Field) { (write(Field), ...); },
                 T::fields(Value));
    } else if constexpr (ir::IsOptional<T>) {
      write(Value.has_value());
      write(Value.value_or(0));
    } else {
      write(Value.size());
      for (const auto &Element : Value)
        write(Element);
    }
  }

  std::string &Bytes;
  DenseMap<const void *, unsigned> Numbers;
  std::deque<ir::AnyPart> Waiting;
};

} // namespace

uint64_t StoredModule::digestOf(
    const std::vector<const ir::Declaration *> &Answers) const {
  const auto [Slot, IsNew] = Digests.try_emplace(Answers);
  if (IsNew) {
    std::string Bytes;
    Transcript(Bytes).writeAll(*Code, Answers);
    Slot->second = xxh3_64bits(Bytes);
  }
  return Slot->second;
}

uint64_t Excerpt::digest() const {
  std::string Bytes = serialize(Is);
  for (const Part &Each : Parts) {
    Bytes += serialize(Each.Defines);
    Bytes += serialize(Each.From->digestOf(Each.Answers));
  }
  return xxh3_64bits(Bytes);
}

} // namespace cuda_tidy::project
