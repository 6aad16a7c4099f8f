// A compiler's product, which is kept for as long as nothing that it read changes.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace vusim {

class KeptBuild {
 public:
  /// `key` stands for all that the product depends on, apart from the files that it reads.
  KeptBuild(std::string key, std::string extension);

  /// Gives the product's path, which is new whenever its contents are. If it must, it calls `make` to write
  /// that file, alone in a scratch folder. Of processes that want the same product, only the first does.
  std::filesystem::path product(const std::function<void(const std::filesystem::path& file)>& make);
  /// For `make` to say what a compiler read, and in which folders it searched.
  void watch(std::vector<std::filesystem::path> read, const std::vector<std::filesystem::path>& folders);
  /// The files of the latest build, and the places where a new one would be found first.
  std::vector<std::filesystem::path> watched() const;

 private:
  std::filesystem::path shelf() const;
  std::filesystem::path watch_list() const { return shelf() / "watched.txt"; }
  /// Where the product lies if it was built from the files as they now are.
  std::filesystem::path current() const;

  std::string key_;
  std::string extension_;
  std::set<std::string> watched_;
};

}  // namespace vusim
