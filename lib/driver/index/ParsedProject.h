// The project as the command sees it: a file is lowered when a verdict waits
// for it, unless the cache has its module.

#ifndef CUDA_TIDY_DRIVER_INDEX_PARSEDPROJECT_H
#define CUDA_TIDY_DRIVER_INDEX_PARSEDPROJECT_H

#include "driver/index/ProjectFiles.h"
#include "project/Project.h"

namespace cuda_tidy::driver {

/// Where modules come from. Both take a unit that only lowers.
struct Lowerer {
  std::function<Outcome(const Unit &)> Lower;
  /// That of its outcome in the cache, or 0 if it has none that is current.
  std::function<uint64_t(const Unit &)> StampOf;
};

class ParsedProject : public project::Project {
public:
  ParsedProject(ProjectFiles &Files, const project::NameIndex &Names,
                llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
                Lowerer Modules)
      : Files(Files), Names(Names), Disk(std::move(Disk)),
        Modules(std::move(Modules)) {}

  std::vector<std::string> find(project::Lookup Asked) override;
  project::Excerpt ask(const std::string &Source,
                       const project::Question &Asked) override;
  /// Of all that was asked since the last call.
  Trail takeTrail() { return std::exchange(Asked, {}); }

  /// Whether the same files would be asked.
  bool findsTheSame(const Trail &Earlier) const;
  /// Whether none of those has changed. It parses nothing.
  bool isUntouched(const Trail &Earlier);
  /// Whether they give the same answers all the same. If so, the trail is
  /// brought up to date.
  bool answersTheSame(Trail &Earlier);

  /// Leaves a file's modules for the plugin and the editor.
  void publish(const Store &Cache, const std::string &Source,
               project::Word Name);

private:
  struct Lowered {
    Outcome Result;
    /// It takes many times the room of its bytes, and so lives only while it is
    /// linked or recent.
    std::weak_ptr<const project::StoredModule> Module;
  };
  /// The parses of one file that show its uses of one name.
  struct Reading {
    bool Parses = true;
    std::vector<Lowered *> Usable;
    /// Those that failed too.
    std::vector<Trail::Parse> Tried;
  };

  Lowered &lower(const Unit &U);
  const Reading &read(const std::string &Source, project::Word Name);
  uint64_t planOf(const std::string &Source);
  bool isUntouched(const Trail::Import &Earlier);

  ProjectFiles &Files;
  const project::NameIndex &Names;
  const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk;
  const Lowerer Modules;
  Trail Asked;
  std::deque<std::shared_ptr<const project::StoredModule>> Recent;
  /// By the bytes of their unit.
  std::map<std::string, Lowered> Outcomes;
  std::map<std::string, uint64_t> Stamps;
  std::map<std::pair<std::string, project::Word>, Reading> Readings;
};

} // namespace cuda_tidy::driver

#endif
