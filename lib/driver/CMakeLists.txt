# The parts that drive clang's parser, apart from the rest: they compile slowly.
cuda_tidy_library(cudaTidyFrontend OBJECT CLANG
  SOURCES
    lint/AssertSwitches.cpp
    lint/Checks.cpp
    lint/Dialect.cpp
    lint/FileVisits.cpp
    lint/Frontend.cpp
    lint/LibraryBodies.cpp
    lint/Prefix.cpp
  PRECOMPILE <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>
             <clang/Serialization/ASTReader.h>)

cuda_tidy_library(cudaTidyDriver CLANG
  SOURCES
    $<TARGET_OBJECTS:cudaTidyFrontend>
    Console.cpp
    Finding.cpp
    Installation.cpp
    Json.cpp
    LineDiff.cpp
    RawTokens.cpp
    SourceText.cpp
    commands/Clangd.cpp
    commands/CommandLine.cpp
    commands/Compdb.cpp
    commands/Doctor.cpp
    commands/Dump.cpp
    commands/ImportedFindings.cpp
    commands/Index.cpp
    commands/Lint.cpp
    commands/LintOptions.cpp
    commands/Reading.cpp
    commands/UnitPlan.cpp
    editor/BackgroundIndex.cpp
    editor/EditorCommands.cpp
    flags/BuildFlags.cpp
    flags/ClangArguments.cpp
    flags/CommandPlanner.cpp
    flags/CompilationDatabase.cpp
    flags/IncludeGuesser.cpp
    flags/NvccOptions.cpp
    flags/PyTorch.cpp
    flags/Toolkit.cpp
    index/Heading.cpp
    index/OutlineScan.cpp
    index/ParsedProject.cpp
    index/ProjectFiles.cpp
    lint/LeadingIncludes.cpp
    lint/LintCache.cpp
    lint/Linter.cpp
    lint/PrefixChoice.cpp
    lint/ProgressBar.cpp
    lint/UnitRunner.cpp
    lint/UnreadCode.cpp
    lint/Workers.cpp
    project/Branches.cpp
    project/FolderWalk.cpp
    project/Git.cpp
    project/IgnoreRules.cpp
    project/IncludeLines.cpp
    project/ProjectRoot.cpp
    project/SiteScan.cpp
    project/SourceSearch.cpp
    project/TidyConfig.cpp
    report/GitHub.cpp
    report/GitLab.cpp
    report/Html.cpp
    report/Json.cpp
    report/Report.cpp
    report/Sarif.cpp
    report/Sites.cpp
    report/Text.cpp
    rewrite/Drafts.cpp
    rewrite/FixPlan.cpp
    rewrite/Fixer.cpp
    rewrite/Patch.cpp
    rewrite/Reformat.cpp
    rewrite/ReplaceFile.cpp
    select/Baseline.cpp
    select/Fingerprint.cpp
    select/Revision.cpp
    select/Since.cpp
  LINK cudaTidyAnalysis cudaTidyClang cudaTidyKb
  PRECOMPILE <map> <set> <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h>
             <llvm/Support/JSON.h> <llvm/Support/VirtualFileSystem.h>)
target_compile_definitions(cudaTidyDriver PRIVATE
  CUDA_TIDY_VERSION="${PROJECT_VERSION}"
  CUDA_TIDY_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang"
  CUDA_TIDY_RESOURCE_DIR="${CUDA_TIDY_RESOURCE_DIR}")

if(TARGET cudaTidyClangd)
  cuda_tidy_library(cudaTidyClangdHooks OBJECT CLANG SOURCES editor/ClangdHooks.cpp
    LINK cudaTidyClangd)
endif()

file(GLOB_RECURSE headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/headers
  CONFIGURE_DEPENDS headers/*.h headers/*.cuh)
foreach(header IN LISTS headers)
  configure_file(headers/${header}
    ${PROJECT_BINARY_DIR}/share/cuda-tidy/include/${header} COPYONLY)
endforeach()
