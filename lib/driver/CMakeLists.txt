# The parts that drive clang's parser, apart from the rest: they compile slowly.
cuda_tidy_library(cudaTidyFrontend OBJECT
  SOURCES
    lint/Checks.cpp
    lint/Frontend.cpp
    lint/Prefix.cpp
  PRECOMPILE <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h>
             <clang/Serialization/ASTReader.h>)
target_compile_definitions(cudaTidyFrontend PRIVATE
  CUDA_TIDY_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")

cuda_tidy_library(cudaTidyDriver
  SOURCES
    $<TARGET_OBJECTS:cudaTidyFrontend>
    Console.cpp
    Finding.cpp
    Installation.cpp
    Json.cpp
    Paths.cpp
    RawTokens.cpp
    SourceText.cpp
    cache/Inputs.cpp
    cache/Store.cpp
    commands/CommandLine.cpp
    commands/Lint.cpp
    commands/LintOptions.cpp
    commands/UnitPlan.cpp
    flags/BuildFlags.cpp
    flags/ClangArguments.cpp
    flags/CommandPlanner.cpp
    flags/CompilationDatabase.cpp
    flags/IncludeGuesser.cpp
    flags/PyTorch.cpp
    flags/Toolkit.cpp
    lint/LeadingIncludes.cpp
    lint/LintCache.cpp
    lint/Linter.cpp
    lint/PrefixChoice.cpp
    lint/ProgressBar.cpp
    lint/Workers.cpp
    project/FolderWalk.cpp
    project/IgnoreRules.cpp
    project/IncludeLines.cpp
    project/ProjectRoot.cpp
    project/SourceSearch.cpp
    project/TidyConfig.cpp
    report/Report.cpp
    report/Text.cpp
    rewrite/FixPlan.cpp
    rewrite/ReplaceFile.cpp
  LINK cudaTidyClang
  PRECOMPILE <map> <set> <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h>
             <llvm/Support/JSON.h> <llvm/Support/VirtualFileSystem.h>)
target_compile_definitions(cudaTidyDriver PRIVATE
  CUDA_TIDY_VERSION="${PROJECT_VERSION}"
  CUDA_TIDY_RESOURCE_DIR="${CUDA_TIDY_RESOURCE_DIR}")

file(GLOB_RECURSE headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/headers
  CONFIGURE_DEPENDS headers/*.h)
foreach(header IN LISTS headers)
  configure_file(headers/${header}
    ${PROJECT_BINARY_DIR}/share/cuda-tidy/include/${header} COPYONLY)
endforeach()
