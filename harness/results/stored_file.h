// A JSON file that slotbench wrote. If it is damaged or of a newer format, a UsageError names it.
#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>

namespace slotbench::results {

class StoredFile {
 public:
  StoredFile(const std::string& text, std::string name);
  explicit StoredFile(const std::filesystem::path& file);

  const std::string& name() const { return name_; }
  const nlohmann::json& content() const { return content_; }

  // Whatever `read` throws is damage. It may keep `where` up to date, such as " in row 3".
  void Read(int newest_format, const std::string& where,
            const std::function<void(const nlohmann::json&)>& read) const;

 private:
  [[noreturn]] void Refuse(const std::string& where, const std::exception& error) const;

  std::string name_;
  nlohmann::json content_;
};

}  // namespace slotbench::results
