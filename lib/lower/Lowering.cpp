#include "lower/Lowering.h"

#include "lower/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy::lower {

Lowering::Lowering(LoweredUnit &Unit, const ErasedAsserts &Asserts)
    : Unit(Unit), Code(Unit.Code), Context(Unit.Context), Asserts(Asserts),
      Results(Unit.Syntax, Unit.Libraries.Contracts, Context) {}

ir::Node &Lowering::node(ir::Opcode Op, const Stmt &From,
                         ArrayRef<const ir::Node *> Operands,
                         const ir::Declaration *Named) {
  ir::Node &New = Code.addNode();
  NodeSyntax.push_back(&From);
  New.Op = Op;
  New.Named = Named;
  New.In = Inside;
  Code.setOperands(New, Operands);
  if (const auto *Expression = dyn_cast<Expr>(&From);
      Expression && !New.isStatement()) {
    New.Type = &lowerType(*this, Expression->getType());
    New.Flags = Expression->isGLValue() ? ir::IsPlace : 0;
  }
  return New;
}

uint32_t Lowering::fileIndex(FileID File) {
  if (const uint32_t Index = FileIndices.lookup(File))
    return Index;
  const SourceManager &Sources = Context.getSourceManager();
  Code.Files.push_back(
      {Sources.getBufferName(Sources.getLocForStartOfFile(File)).str(),
       place(Sources.getIncludeLoc(File))});
  // Other modules may have added files of theirs.
  Files.resize(Code.Files.size());
  Files.back() = File;
  return FileIndices[File] = Files.size() - 1;
}

ir::Place Lowering::place(SourceLocation At) {
  if (At.isInvalid())
    return {};
  const SourceManager &Sources = Context.getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(At));
  return {fileIndex(File), Offset, At.isMacroID() ? At.getRawEncoding() : 0};
}

SourceLocation Lowering::importedLocation(ir::Place At) {
  SourceManager &Sources = Context.getSourceManager();
  const std::string &Path = Code.Files[At.File].Path;
  const auto [Slot, IsNew] = ImportedFiles.try_emplace(Path);
  if (IsNew)
    if (const auto File = Sources.getFileManager().getOptionalFileRef(Path))
      Slot->second = Sources.createFileID(*File, {}, SrcMgr::C_User);
  // It may have changed since its module was made.
  return Slot->second.isValid() &&
                 At.Offset <= Sources.getBufferData(Slot->second).size()
             ? Sources.getComposedLoc(Slot->second, At.Offset)
             : SourceLocation();
}

SourceLocation Lowering::location(ir::Place At) {
  if (Code.isImported(At))
    return importedLocation(At);
  if (At.InMacro)
    return SourceLocation::getFromRawEncoding(At.InMacro);
  return At ? Context.getSourceManager().getComposedLoc(Files[At.File],
                                                        At.Offset)
            : SourceLocation();
}

void Lowering::finish() {
  for (; !Waiting.empty(); Waiting.pop_front())
    Waiting.front()();
}

} // namespace cuda_tidy::lower
