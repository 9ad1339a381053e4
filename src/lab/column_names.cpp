#include "lab/column_names.h"

#include <algorithm>
#include <cctype>

namespace converge {
namespace {

// Comparing every pair of names would be slow on a table of pixels.
constexpr std::size_t kWidestSearched = 64;

// "sigma_T" and "period error", whatever T and the period are called.
bool startsOrEndsAsErrors(const Column& column) {
  const auto name = column.name.substr(0, column.name.find(" ("));
  const auto first = name.find_first_of("_ (");
  if (first == std::string::npos) return false;
  return namesErrorsOf({.name = name.substr(0, first)}, "") ||
         namesErrorsOf({.name = name.substr(name.find_last_of("_ (") + 1)}, "");
}

}  // namespace

std::string plainName(const Column& column) {
  auto name = column.name.substr(0, column.name.find(" ("));
  if (const auto unit = name.find(" ["); unit != name.npos && name.find(']', unit) != name.npos) {
    name.erase(unit, name.find(']', unit) - unit);
  }
  std::string plain;
  for (const unsigned char letter : name) {
    if (letter >= 0x80 || std::isalnum(letter)) plain += static_cast<char>(std::tolower(letter));
  }
  return plain;
}

bool namesErrorsOf(const Column& column, const std::string& subject) {
  const auto name = plainName(column);
  for (const std::string word : {"sigma", "sig", "σ", "err", "error", "errors", "errorbar", "unc",
                                 "uncertainty", "sd", "std", "stdev", "stderr", "se", "sem"}) {
    if (name == word + subject || name == subject + word) return true;
  }
  for (const std::string prefix : {"d", "e", "u", "delta", "δ", "Δ"}) {
    if (!subject.empty() && name == prefix + subject) return true;
  }
  return false;
}

bool isNamedOneOf(const Column& column, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view name) {
    return std::ranges::equal(column.name, name, {},
                              [](unsigned char letter) { return std::tolower(letter); });
  });
}

bool isUnnamed(const Column& column) {
  const std::string prefix = "column ";
  return column.name.starts_with(prefix) &&
         column.name.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
}

bool hasNamedErrors(const Table& table, const Column& column) {
  return table.columns.size() <= kWidestSearched &&
         std::ranges::any_of(table.columns, [subject = plainName(column)](const Column& other) {
           return namesErrorsOf(other, subject);
         });
}

bool holdsErrors(const Table& table, const Column& column) {
  const auto isItsSubject = [&](const Column& other) {
    return namesErrorsOf(column, plainName(other));
  };
  return namesErrorsOf(column, "") || namesErrorsOf(column, "y") || startsOrEndsAsErrors(column) ||
         (table.columns.size() <= kWidestSearched &&
          std::ranges::any_of(table.columns, isItsSubject));
}

}  // namespace converge
