#include "model/check/history/chip_knowledge.h"

namespace vusim {

void ChipKnowledge::learn(unsigned core, const Clock& clock) {
  pages_.resize(std::max<std::size_t>(pages_.size(), core / page_cores + 1));
  std::shared_ptr<Page>& page = pages_[core / page_cores];
  if (page.use_count() != 1) page = std::make_shared<Page>(page ? *page : Page{});
  advance((*page)[core % page_cores], clock);
}

void ChipKnowledge::learn(const ChipKnowledge& other) {
  pages_.resize(std::max(pages_.size(), other.pages_.size()));
  for (std::size_t index = 0; index < other.pages_.size(); ++index) {
    const std::shared_ptr<Page>& theirs = other.pages_[index];
    std::shared_ptr<Page>& own = pages_[index];
    if (!own) own = theirs;
    if (!theirs || own == theirs) continue;
    Page both = *own;
    for (unsigned core = 0; core < page_cores; ++core) advance(both[core], (*theirs)[core]);
    if (both != *own) own = both == *theirs ? theirs : std::make_shared<Page>(both);
  }
}

}  // namespace vusim
