// Names come from users' files, and must stay text wherever they are written.
#pragma once

#include <string>
#include <string_view>

namespace slotbench::results {

// For an element's content or a quoted attribute.
std::string AsHtml(std::string_view text);

// For one line or one cell of GitHub's Markdown.
std::string AsMarkdown(std::string_view text);

// A quoted field. One that a spreadsheet would take for a formula gets an apostrophe first.
std::string AsCsv(std::string_view text);

}  // namespace slotbench::results
