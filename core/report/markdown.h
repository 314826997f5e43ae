#pragma once

#include "core/report/document.h"

namespace warpbench {

/// In the dialect of GitHub and GitLab. It is for pasting, so it has no plots, and long lists are folded.
QString toMarkdown(const Document& document);

} // namespace warpbench
