#include "ir/Serialization.h"

#include "ir/Fields.h"
#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cuda_tidy::ir {
namespace {

/// Change it with any fields() of the IR, and with the order of an enumeration.
constexpr uint64_t FormatVersion = 5;
constexpr size_t ChecksumBytes = sizeof(uint64_t);

/// What a module's speller said, for each of its parts.
struct StoredSpeller : Speller {
  Extent extentOf(const Node &Written) override { return Extents[Written.Id]; }
  Spelling spellingOf(const Node &Written) override {
    return Spellings[Written.Id];
  }
  std::string keyOf(const Declaration &Named) override {
    return (isa<Function>(Named) ? FunctionKeys : VariableKeys)[Named.Id];
  }
  std::string keyOf(const Class &Named) override { return ClassKeys[Named.Id]; }

  static auto fields(auto &S) {
    return std::tie(S.Extents, S.Spellings, S.VariableKeys, S.FunctionKeys,
                    S.ClassKeys);
  }

  std::vector<Extent> Extents;
  std::vector<Spelling> Spellings;
  std::vector<std::string> VariableKeys, FunctionKeys, ClassKeys;
};

template <typename T>
concept IsText = std::is_same_v<T, StringRef> || std::is_same_v<T, std::string>;

// A pointer is written as 0 for null, 1 for NoType, and else from here on.
constexpr uint64_t FirstPart = 2;

class Encoder {
public:
  explicit Encoder(raw_ostream &Bytes) : Out(Bytes) {}

  template <typename T> void write(const T &Value) {
    if constexpr (std::is_same_v<T, const Declaration *>) {
      write(dyn_cast_or_null<Variable>(Value));
      write(dyn_cast_or_null<Function>(Value));
    } else if constexpr (std::is_pointer_v<T>) {
      const bool IsNoType = static_cast<const void *>(Value) == &NoType;
      write(!Value ? 0 : IsNoType ? 1 : FirstPart + Value->Id);
    } else if constexpr (std::is_scalar_v<T>) {
      Out.write(static_cast<int64_t>(Value));
    } else if constexpr (IsText<T>) {
      Out.write(MemoryBufferRef(Value, ""));
    } else if constexpr (HasFields<T>) {
      std::apply([&](const auto &...Field) { (write(Field), ...); },
                 T::fields(Value));
    } else if constexpr (IsOptional<T>) {
      write(Value.has_value());
      write(Value.value_or(0));
    } else {
      write(Value.size());
      for (const auto &Element : Value)
        write(Element);
    }
  }

private:
  msgpack::Writer Out;
};

/// After a fault it reads only zeros, so that callers need test it only once.
class Decoder {
public:
  Decoder(StringRef Bytes, Module &Into)
      : In(Bytes), MostItems(Bytes.size()), Into(Into) {}

  bool failed() const { return Failed; }

  template <typename T> T next() {
    T Value{};
    read(Value);
    return Value;
  }

  /// Each item takes a byte at least, so a larger count is a fault.
  size_t count() {
    const auto Count = next<uint64_t>();
    return (Failed |= Count > MostItems) ? 0 : Count;
  }

  template <typename T> void read(T &Value) {
    if constexpr (std::is_same_v<T, const Declaration *>) {
      Value = next<const Variable *>();
      if (const auto *Callee = next<const Function *>())
        Value = Callee;
    } else if constexpr (std::is_pointer_v<T>) {
      readPointer(Value);
    } else if constexpr (std::is_scalar_v<T>) {
      const msgpack::Object Number = take();
      Failed |= Number.Kind != msgpack::Type::Int &&
                Number.Kind != msgpack::Type::UInt;
      Value = static_cast<T>(Failed ? 0 : Number.Int);
    } else if constexpr (IsText<T>) {
      const msgpack::Object Text = take();
      if (Failed |= Text.Kind != msgpack::Type::Binary; !Failed)
        Value = std::is_same_v<T, StringRef> ? Into.save(Text.Raw) : Text.Raw;
    } else if constexpr (HasFields<T>) {
      std::apply([&](auto &...Field) { (read(Field), ...); }, T::fields(Value));
    } else if constexpr (IsOptional<T>) {
      const bool IsSet = next<bool>();
      if (const auto Number = next<typename T::value_type>(); IsSet)
        Value = Number;
    } else if constexpr (std::is_same_v<T, ArrayRef<const Node *>>) {
      Value = Into.save(next<SmallVector<const Node *>>());
    } else {
      Value.resize(count());
      for (auto &Element : Value)
        read(Element);
    }
  }

private:
  msgpack::Object take() {
    msgpack::Object Next;
    Failed = Failed || !expectedToOptional(In.read(Next)).value_or(false);
    return Next;
  }

  template <typename Part> void readPointer(const Part *&Value) {
    const std::deque<Part> &All = std::get<std::deque<Part> &>(std::tie(
        Into.Types, Into.Classes, Into.Variables, Into.Functions, Into.Nodes));
    const auto Number = next<uint64_t>();
    Value = nullptr;
    if constexpr (std::is_same_v<Part, Type>)
      if (Number == 1)
        Value = &NoType;
    if (Number >= FirstPart && Number - FirstPart < All.size())
      Value = &All[Number - FirstPart];
    Failed |= Number != 0 && !Value;
  }

  msgpack::Reader In;
  size_t MostItems;
  Module &Into;
  bool Failed = false;
};

auto contentsOf(auto &Code) {
  return std::tie(Code.Types, Code.Classes, Code.Variables, Code.Functions,
                  Code.Nodes, Code.Roots, Code.Builtin, Code.Files);
}

} // namespace

std::string serialize(const Module &Code) {
  // First, since a place in a new file adds that file to the module.
  StoredSpeller Written;
  for (const Node &Each : Code.Nodes) {
    Written.Extents.push_back(Code.Source->extentOf(Each));
    Written.Spellings.push_back(Code.Source->spellingOf(Each));
  }
  for (const Variable &Each : Code.Variables)
    Written.VariableKeys.push_back(Code.keyOf(Each));
  for (const Function &Each : Code.Functions)
    Written.FunctionKeys.push_back(Code.keyOf(Each));
  for (const Class &Each : Code.Classes)
    Written.ClassKeys.push_back(Code.keyOf(Each));

  std::string Bytes(ChecksumBytes, '\0');
  raw_string_ostream Stream(Bytes);
  Encoder Out(Stream);
  // The counts come first, so that a part may refer to a later one.
  for (const size_t Number :
       {size_t(FormatVersion), Code.Types.size(), Code.Classes.size(),
        Code.Variables.size(), Code.Functions.size(), Code.Nodes.size()})
    Out.write(Number);
  std::apply([&](const auto &...Part) { (Out.write(Part), ...); },
             contentsOf(Code));
  Out.write(Written);
  support::endian::write64le(
      Bytes.data(), xxh3_64bits(StringRef(Bytes).drop_front(ChecksumBytes)));
  return Bytes;
}

Expected<std::unique_ptr<Module>> deserialize(StringRef Bytes) {
  const StringRef Contents = Bytes.substr(ChecksumBytes);
  if (Contents.empty() ||
      support::endian::read64le(Bytes.data()) != xxh3_64bits(Contents))
    return createStringError("the module is damaged: its checksum is wrong");
  auto Code = std::make_unique<Module>();
  Decoder In(Contents, *Code);
  if (In.next<uint64_t>() != FormatVersion)
    return createStringError("the module is of another version of the format");

  const auto Add = [&](auto AddOne) {
    for (size_t Left = In.count(); Left > 0; --Left)
      std::invoke(AddOne, *Code);
  };
  Add(&Module::addType);
  Add(&Module::addClass);
  Add(&Module::addVariable);
  Add(&Module::addFunction);
  Add(&Module::addNode);
  std::apply([&](auto &...Part) { (In.read(Part), ...); }, contentsOf(*Code));
  auto Written = std::make_unique<StoredSpeller>();
  In.read(*Written);
  if (In.failed())
    return createStringError("the module is damaged: its parts do not fit");
  Code->Source = std::move(Written);
  return Code;
}

} // namespace cuda_tidy::ir
