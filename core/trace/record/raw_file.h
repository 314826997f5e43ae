#pragma once

#include "core/trace/record/raw_format.h"

#include <QFile>

#include <functional>
#include <optional>
#include <stop_token>

namespace warpbench::trace {

/// One process's file. It may be cut off anywhere, or still be growing.
class RawFile {
public:
    struct Record {
        raw::Type type;
        std::uint32_t threadId;
        std::string_view body; ///< All after the tag.
        std::size_t textBytes;

        /// Calls `use(fields, text)` if the record is of that type, and whole.
        template <typename Fields>
        void as(const auto& use) const
        {
            constexpr std::size_t fieldBytes = std::is_empty_v<Fields> ? 0 : sizeof(Fields);
            if (type != Fields::type || body.size() < fieldBytes + textBytes)
                return;
            Fields fields{};
            body.copy(reinterpret_cast<char*>(&fields), fieldBytes);
            use(fields, body.substr(fieldBytes, textBytes));
        }
    };

    /// In the order in which their processes began to record.
    static QStringList allIn(const QString& folder);

    /// Nothing if the process had not yet written it.
    static std::optional<raw::Header> headerOf(const QString& path);

    explicit RawFile(const QString& path);

    /// Each thread's records come in the order written.
    void forEach(const std::stop_token& stop, const std::function<void(const Record&)>& use);

private:
    QFile m_file;
    qint64
        m_sizeBytes; ///< As it was on opening, so that a program that goes on writing cannot hold the reader.
};

} // namespace warpbench::trace
