#pragma once

#include "core/job/run.h"

#include <memory>
#include <span>
#include <stop_token>

struct XXH3_state_s;

namespace warpbench {

/// Of an input's content, as projects store it.
class Checksum {
public:
    Checksum();

    void add(std::span<const char> bytes);
    QString text() const;

private:
    std::shared_ptr<XXH3_state_s> m_state;
};

/// Reads a file for its size and checksum. Nothing for what is not a readable file.
std::optional<InputFile> fingerprint(const QString& path, const std::stop_token& stop);

} // namespace warpbench
