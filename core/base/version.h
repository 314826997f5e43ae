#pragma once

namespace warpbench {

const char* programVersion();

} // namespace warpbench
