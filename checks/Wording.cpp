#include "Wording.h"

#include "llvm/ADT/StringExtras.h"

namespace cuda_tidy {

std::string fillIn(llvm::StringRef Message, const Fields &Texts) {
  std::string Filled;
  while (!Message.empty()) {
    const size_t End =
        Message.front() == '{' ? Message.find('}') : llvm::StringRef::npos;
    const auto Field = End == llvm::StringRef::npos
                           ? Texts.end()
                           : Texts.find(Message.slice(1, End));
    if (Field == Texts.end()) {
      Filled += Message.front();
      Message = Message.drop_front();
    } else {
      Filled += Field->second;
      Message = Message.drop_front(End + 1);
    }
  }
  return Filled;
}

std::string describe(const rules::CalledHere &Hop) {
  const llvm::StringRef Callee = ir::calleeName(*Hop.Call);
  return Callee.empty()
             ? "it is reached through this call"
             : "it is reached through this call of '" + Callee.str() + "'";
}

std::string describe(const rules::Witness &Values) {
  llvm::SmallVector<std::string> Pairs;
  for (const auto &[Name, Value] : Values)
    Pairs.push_back(Name + "=" + symbolic::toString(Value));
  return llvm::join(Pairs, ", ");
}

std::string describe(const rules::LayoutShown &Note) {
  return "this shows that '" + Note.Field.name() + "' is " +
         (Note.IsPitch ? "the pitch" : "an extent") + " of the data";
}

} // namespace cuda_tidy
