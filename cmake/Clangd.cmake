# Defines cudaTidyClangd, which links all of clangd with our hooks in place, if
# this LLVM ships clangd's libraries.

cuda_tidy_clang_libraries(tweaks clangDaemonTweaks)
cuda_tidy_clang_libraries(server
  clangdMain clangDaemon clangdSupport clangIncludeCleaner clangQuery)
if(NOT server OR NOT tweaks)
  message(STATUS "No clangd libraries in ${LLVM_LIBRARY_DIRS}: skipping cuda-tidy-clangd")
  return()
endif()
# Only LLVM 19 has the pseudo-parser in libraries of its own.
file(GLOB modules
  ${LLVM_LIBRARY_DIRS}/libclangTidy*Module.a ${LLVM_LIBRARY_DIRS}/libclangPseudo*.a)
cuda_tidy_clang_libraries(tidy clangTidyUtils clangTidy)

add_library(cudaTidyClangd INTERFACE)
# Tweaks register themselves, so nothing refers to them.
target_link_libraries(cudaTidyClangd INTERFACE
  -Wl,--whole-archive ${tweaks} -Wl,--no-whole-archive
  -Wl,--start-group ${server} ${modules} ${tidy} -Wl,--end-group
  cudaTidyClang)

# A function whose signature changes gets another symbol, and the link fails.
function(cuda_tidy_hook macro symbol)
  target_compile_definitions(cudaTidyClangd INTERFACE ${macro}="${symbol}")
  target_link_options(cudaTidyClangd INTERFACE -Wl,--wrap=${symbol})
endfunction()

cuda_tidy_hook(CLANGD_ADJUST_COMMAND
  _ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE)
cuda_tidy_hook(CLANGD_TIDY_OPTIONS
  _ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_)
cuda_tidy_hook(CLANGD_IS_FAST_CHECK
  _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE)
cuda_tidy_hook(CLANGD_DIAGNOSTICS_TO_JSON
  _ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE)
cuda_tidy_hook(CLANGD_REMOTE_INDEX
  _ZN5clang6clangd6remote9getClientEN4llvm9StringRefES3_)
