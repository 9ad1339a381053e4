#include "numerics/fitting/rehearsal.h"

namespace converge::fitting {
namespace {

// About 8 ms.
constexpr std::size_t kEffortOfAttempt = 80'000;

struct BrokenOff {};

Rehearsal*& attempting() {
  static Rehearsal* present = nullptr;
  return present;
}

}  // namespace

bool Rehearsal::attempt(const std::function<void()>& work) {
  struct Scope {
    ~Scope() { attempting() = nullptr; }
  } const scope;
  attempting() = this;
  passesBegun_ = spent_ = 0;
  try {
    work();
  } catch (const BrokenOff&) {
    return false;
  }
  passes_.clear();
  return true;
}

Rehearsal::Pass& Rehearsal::nextPass(Pass& outsideAttempts) {
  Rehearsal* present = attempting();
  if (present == nullptr) return outsideAttempts;
  if (present->passesBegun_ == present->passes_.size()) present->passes_.emplace_back();
  return present->passes_[present->passesBegun_++];
}

void Rehearsal::spend(std::size_t effort) {
  Rehearsal* present = attempting();
  if (present == nullptr) return;
  if (present->spent_ >= kEffortOfAttempt) throw BrokenOff{};
  present->spent_ += effort;
}

}  // namespace converge::fitting
