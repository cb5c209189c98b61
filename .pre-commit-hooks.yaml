# Serial, because one process lints in parallel and reports a header once.
- id: cuda-tidy
  name: cuda-tidy
  description: Finds cuBLAS, size-overflow and non-contiguous-view bugs.
  entry: cuda-tidy
  language: script
  files: \.(cu|cuh|c|cc|cpp|cxx|h|hh|hpp|hxx)$
  require_serial: true

- id: cuda-tidy-fix
  name: cuda-tidy --fix
  description: Also applies the fixes that cannot break right code.
  entry: cuda-tidy --fix
  language: script
  files: \.(cu|cuh|c|cc|cpp|cxx|h|hh|hpp|hxx)$
  require_serial: true
