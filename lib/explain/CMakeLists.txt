cuda_tidy_library(cudaTidyExplain
  SOURCES
    ArgumentRule.cpp
    Candidates.cpp
    Command.cpp
    Decoration.cpp
    Json.cpp
    Log.cpp
    LoggedCalls.cpp
    Markdown.cpp
    PageBuilder.cpp
    Pages.cpp
    ParameterNumbers.cpp
    Terminal.cpp
  LINK cudaTidyKb)
