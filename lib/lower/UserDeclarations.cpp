#include "lower/UserDeclarations.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy::lower {

/// A file's index also holds the parts and the instances of its templates.
static bool standsAtFileScope(const Decl &Declaration) {
  const auto *Function = dyn_cast<FunctionDecl>(&Declaration);
  const auto *Class = dyn_cast<CXXRecordDecl>(&Declaration);
  return Declaration.getLexicalDeclContext()->isTranslationUnit() &&
         !Declaration.getDescribedTemplate() &&
         !(Function && Function->isTemplateInstantiation()) &&
         !(Class &&
           isTemplateInstantiation(Class->getTemplateSpecializationKind()));
}

static std::vector<const Decl *> precompiled(ASTContext &Context,
                                             const LibraryFiles &Libraries) {
  const SourceManager &Sources = Context.getSourceManager();
  SmallVector<Decl *> Indexed;
  // The entries for files and macro expansions are numbered from last to first.
  for (int64_t Next = Sources.loaded_sloc_entry_size(); Next-- > 0;) {
    const SrcMgr::SLocEntry &Entry = Sources.getLoadedSLocEntry(Next);
    if (!Entry.isFile())
      continue;
    const auto Start = SourceLocation::getFromRawEncoding(Entry.getOffset());
    const FileID File = Sources.getFileID(Start);
    if (Libraries.contains(Start))
      Next -= std::max(Sources.getNumCreatedFIDsForFileID(File), 1U) - 1;
    else
      Context.getExternalSource()->FindFileRegionDecls(
          File, 0, Sources.getFileIDSize(File), Indexed);
  }
  std::vector<const Decl *> Found;
  llvm::copy_if(Indexed, std::back_inserter(Found),
                [](const Decl *Each) { return standsAtFileScope(*Each); });
  llvm::stable_sort(Found, [&](const Decl *Left, const Decl *Right) {
    return Sources.isBeforeInTranslationUnit(Left->getLocation(),
                                             Right->getLocation());
  });
  return Found;
}

std::vector<const Decl *> userDeclarations(ASTContext &Context,
                                           const LibraryFiles &Libraries) {
  std::vector<const Decl *> Found;
  if (Context.getExternalSource())
    Found = precompiled(Context, Libraries);
  for (const Decl *Each : Context.getTranslationUnitDecl()->noload_decls())
    if (!Each->isFromASTFile())
      Found.push_back(Each);
  llvm::erase_if(Found, [&](const Decl *Each) {
    return Each->isImplicit() || Libraries.contains(Each->getLocation());
  });
  return Found;
}

} // namespace cuda_tidy::lower
